import type { ComponentChildren, ComponentProps } from "preact";
import { useId } from "preact/hooks";
import { clamp } from "../boxes";
import { Button } from "./Button";

const WIDTH = 264;
const EDGE = 8;

type Props = Pick<ComponentProps<typeof Button>, "icon" | "label" | "look" | "disabled"> & {
  text?: string;
  children: ComponentChildren;
};

/** A button that opens a small sheet of choices. The browser closes it on Escape or on a click elsewhere. */
export function Menu({ text, children, ...button }: Props) {
  const id = useId();
  function place({ currentTarget }: Event) {
    const menu = currentTarget as HTMLElement;
    const { left: start, right, bottom } = (menu.previousElementSibling as Element).getBoundingClientRect();
    const left = clamp(start < innerWidth / 2 ? start : right - WIDTH, EDGE, innerWidth - WIDTH - EDGE);
    Object.assign(menu.style, { left: `${left}px`, top: `${bottom + 6}px`, width: `${WIDTH}px` });
    menu.style.maxHeight = `${innerHeight - bottom - 2 * EDGE}px`;
  }
  return (
    <>
      <Button {...button} popovertarget={id}>
        {text}
      </Button>
      <div id={id} class="menu" popover="auto" onBeforeToggle={place}>
        {children}
      </div>
    </>
  );
}

interface ItemProps {
  note?: string;
  disabled?: boolean;
  onClick: () => void;
  children: ComponentChildren;
}

export function MenuItem({ note, disabled, onClick, children }: ItemProps) {
  function choose({ currentTarget }: Event) {
    (currentTarget as Element).closest<HTMLElement>("[popover]")?.hidePopover();
    onClick();
  }
  return (
    <button type="button" class="menu-item" disabled={disabled} onClick={choose}>
      {children} {note && <small>{note}</small>}
    </button>
  );
}
