/** The two panes keep to the same page, led by the one that the user is scrolling. */

import { useSignalEffect } from "@preact/signals";
import type { Job } from "./state/job";
import { currentPage, stepSelection } from "./state/selection";
import { indexInView, isInView, type VirtualWindow } from "./widgets/VirtualList";

type Pane = "pages" | "text";

let leader: Pane | null = null;

export function noteLeader({ target }: Event) {
  const scroller = (target as Element).closest(".scroller");
  leader = scroller ? (scroller.closest(".pages-pane") ? "pages" : "text") : null;
}

/** Follows the current page. Returns the handler that sets it as this pane scrolls. */
export function useFollowing(job: Job, list: VirtualWindow, pane: Pane) {
  useSignalEffect(() => {
    const index = job.numbers.peek().indexOf(currentPage.value);
    const start = list.measurementsCache[index]?.start;
    if (leader !== pane && start !== undefined && !isInView(list, index)) list.scrollElement?.scrollTo({ top: start });
  });
  return () => {
    if (leader === pane) currentPage.value = job.numbers.peek()[indexInView(list)] ?? 1;
  };
}

/** The left and right arrows step through the blocks. Up and down scroll, as anywhere. */
export function stepKeys(job: Job) {
  return (event: KeyboardEvent) => {
    const by = ({ ArrowLeft: -1, ArrowRight: 1 } as const)[event.key];
    if (!by || event.target !== event.currentTarget || event.altKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    leader = null;
    void stepSelection(job, by);
  };
}
