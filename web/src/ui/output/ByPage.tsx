import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { DocumentView } from "../../view";
import { stepKeys, useFollowing } from "../following";
import type { Job } from "../state/job";
import { textTarget } from "../state/selection";
import { isInView, useVirtual, VirtualList } from "../widgets/VirtualList";

// A short document is all there, for the browser's own search and for copying. A longer one would be slow to lay out.
const WHOLE_UP_TO = { pages: 40, words: 24_000, cells: 2500 };
export const GUESSED_HEIGHT = 1200; // pixels a page; one guess for good, or the text would jump when the conversion ends

interface Props {
  job: Job;
  class: string;
  label: string;
  children: (number: number, index: number) => ComponentChildren;
}

/** Output that scrolls in step with the pages. */
export function ByPage({ job, children, ...names }: Props) {
  const numbers = job.numbers.value;
  const virtual = useVirtual({
    count: numbers.length,
    size: () => GUESSED_HEIGHT,
    overscan: isShort(job.result.value?.view) ? numbers.length : 1,
    padding: 12,
  });
  const { list } = virtual;
  const onScroll = useFollowing(job, list, "text");

  useSignalEffect(() => {
    const target = textTarget.value;
    const index = target ? job.numbers.peek().indexOf(target.page) : -1;
    if (index < 0) return;
    // A chosen block scrolls to itself as soon as its page is there.
    if (target?.selected && isInView(list, index)) return;
    list.scrollElement?.scrollTo({ top: index && list.measurementsCache[index]?.start });
    if (!target?.selected) textTarget.value = null;
  });

  return (
    <VirtualList virtual={virtual} measured {...names} onScroll={onScroll} onKeyDown={stepKeys(job)}>
      {(index) => children(numbers[index] ?? 0, index)}
    </VirtualList>
  );
}

function isShort(view: DocumentView | undefined) {
  if (!view || view.pages.length > WHOLE_UP_TO.pages || view.ledger.output > WHOLE_UP_TO.words) return false;
  return view.tables.reduce((cells, table) => cells + table.rowCount * table.columnCount, 0) <= WHOLE_UP_TO.cells;
}
