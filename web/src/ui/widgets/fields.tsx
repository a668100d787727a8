import type { ComponentChildren } from "preact";

interface Field<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

export function Check({ label, value, onChange, children }: Field<boolean> & { children?: ComponentChildren }) {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
      {children}
    </label>
  );
}

export function NumberField({
  label,
  value,
  onChange,
  ...range
}: Field<number> & Record<"min" | "max" | "step", number>) {
  const commit = (input: HTMLInputElement) => input.reportValidity() && onChange(input.valueAsNumber);
  return (
    <label class="field">
      {label}
      {/* The value is set as a default, so that redrawing never overwrites what is being typed. */}
      <input
        type="number"
        required
        {...range}
        defaultValue={value}
        ref={(input) => {
          if (input && input !== document.activeElement) input.value = `${value}`;
        }}
        onChange={(event) => commit(event.currentTarget)}
      />
    </label>
  );
}

export function Choice<Value extends string>(props: Field<Value> & { choices: Record<Value, string> }) {
  return (
    <label class="field">
      {props.label}
      <select value={props.value} onChange={(event) => props.onChange(event.currentTarget.value as Value)}>
        {Object.entries<string>(props.choices).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
