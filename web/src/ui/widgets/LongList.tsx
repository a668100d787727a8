import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { figure } from "../words";
import { Button } from "./Button";

const AT_A_TIME = 100;

interface Props<Item> {
  items: readonly Item[];
  class?: string;
  children: (item: Item, index: number) => ComponentChildren;
}

/** A list that shows its first items, and more on request. */
export function LongList<Item>({ items, class: name = "", children }: Props<Item>) {
  const shown = useSignal(AT_A_TIME);
  const hidden = items.length - shown.value;
  return (
    <>
      <ul class={`list ${name}`}>{items.slice(0, shown.value).map(children)}</ul>
      {hidden > 0 && (
        <Button look="link" onClick={() => (shown.value += AT_A_TIME)}>
          Show more ({figure(hidden)} left)
        </Button>
      )}
    </>
  );
}
