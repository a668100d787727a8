import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";
import { textTarget } from "../state/selection";

/** Scrolls the element into view, if it is the chosen one and the choice was made elsewhere. */
export function useReveal(element: RefObject<Element | null>, chosen: boolean) {
  const asked = chosen && textTarget.value?.selected ? textTarget.value : null;
  useEffect(() => {
    const target = element.current?.querySelector("mark, .chosen") ?? element.current;
    const frame = target?.closest(".scroller")?.getBoundingClientRect();
    if (!asked || !target || !frame) return;
    const { top, bottom, height } = target.getBoundingClientRect();
    const inView = top >= frame.top && bottom <= frame.bottom;
    target.scrollIntoView({
      block: inView ? "nearest" : height > frame.height ? "start" : "center",
      inline: "nearest",
    });
    textTarget.value = null;
  }, [asked]);
}
