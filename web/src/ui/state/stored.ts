/** The only use of browser storage. Nothing from a document may be passed here. */

import { computed, signal } from "@preact/signals";

const VERSION = 1;

/** A record that outlives the visit. Where the browser refuses storage, it lasts for the visit alone. */
export function stored<Value extends object>(name: string, initial: Value) {
  const key = `broadsheet.${name}`;
  const read = (): Value => ({ ...initial, ...attempt(() => JSON.parse(localStorage.getItem(key) ?? "{}").value) });
  const state = signal(read());
  return {
    current: computed(() => state.value),
    /** Applies the change to what is stored now, which another tab may have written. */
    update(change: (value: Value) => Partial<Value>) {
      const latest = attempt(() => localStorage.getItem(key)) ? read() : state.value;
      const value = { ...latest, ...change(latest) };
      state.value = value;
      attempt(() => localStorage.setItem(key, JSON.stringify({ version: VERSION, value })));
    },
    clear() {
      state.value = initial;
      attempt(() => localStorage.removeItem(key));
    },
  };
}

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
