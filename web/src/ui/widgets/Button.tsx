import type { LucideIcon } from "lucide-preact";
import type { ComponentProps } from "preact";

type Props = Pick<
  ComponentProps<"button">,
  "children" | "disabled" | "onClick" | "popovertarget" | "aria-pressed" | "aria-expanded" | "type"
> & {
  icon?: LucideIcon;
  /** The name of a button that shows no words, or drops them where space is short. */
  label?: string;
  look?: "plain" | "primary" | "quiet" | "link";
};

export function Button({ icon: Icon, label, look = "plain", children, ...rest }: Props) {
  return (
    <button type="button" class={`button ${look}`} aria-label={label} title={label} {...rest}>
      {Icon && <Icon size={16} strokeWidth={1.75} aria-hidden="true" />}
      {children && <span>{children}</span>}
    </button>
  );
}
