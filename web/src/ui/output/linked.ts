import { useComputed } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { BlockView } from "../../view";
import type { Job } from "../state/job";
import { point, pointed, sameBlock, selectedBlock, selection, textTarget } from "../state/selection";

/** Ties an element of the output to its block on the pages. The element's key must change with the block's number. */
export function useLinked<Kind extends Element>(job: Job, block: BlockView, page: number) {
  const ref = useRef<Kind>(null);
  const isPointed = useComputed(() => sameBlock(pointed.value?.block, block)).value;
  const chosen = useComputed(() => (sameBlock(selectedBlock(job), block) ? selection.value : null)).value;
  useReveal(ref, chosen !== null && (!block.grid || chosen.page === page));
  return {
    chosen,
    marks: `${isPointed ? "pointed" : ""} ${chosen ? "chosen" : ""}`,
    props: { ref, onPointerEnter: () => point({ block }), onPointerLeave: () => point(null) },
  };
}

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
