import { useSignalEffect } from "@preact/signals";
import type { BlockView, DocumentView, PageSummary } from "../../view";
import { stepKeys, useFollowing } from "../following";
import type { Job } from "../state/job";
import { textTarget } from "../state/selection";
import { isInView, useVirtual, VirtualList } from "../widgets/VirtualList";
import { readingNote } from "../words";
import { Grid } from "./Grid";
import { TextBlock } from "./TextBlock";

// A short document is all there, for the browser's own search and for copying. A longer one would be slow to lay out.
const WHOLE_UP_TO = { pages: 40, words: 24_000, cells: 2500 };
const GUESSED_HEIGHT = 1200; // pixels a page; one guess for good, or the text would jump when the conversion ends

/** The output as it reads, page by page. */
export function Preview({ job }: { job: Job }) {
  const numbers = job.numbers.value;
  const summaries = job.result.value?.view.pages;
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
    <VirtualList virtual={virtual} measured class="prose" label="Text" onScroll={onScroll} onKeyDown={stepKeys(job)}>
      {(index) => <PageText job={job} number={numbers[index] ?? 0} summary={summaries?.[index]} />}
    </VirtualList>
  );
}

function PageText({ job, number, summary }: { job: Job; number: number; summary: PageSummary | undefined }) {
  const view = job.pages.of(number).value;
  const blocks = view?.blocks.filter((block) => block.grid || block.page === number) ?? [];
  const note = summary && readingNote(summary);
  const show = (block: BlockView) =>
    block.grid ? (
      <Grid key={`${block.page}:${block.id}`} job={job} block={block} grid={block.grid} page={number} />
    ) : (
      <TextBlock key={`${block.page}:${block.id}`} job={job} block={block} />
    );
  return (
    <div class="page-text" style={view ? undefined : { height: `${GUESSED_HEIGHT}px` }}>
      {/* Drawn by the style sheet, so that copied text leaves it out. */}
      <div class="page-mark" data-page={number} data-note={note ? ` · ${note}` : ""} />
      {!view && <div class="skeleton" />}
      {withLists(blocks).map((each) =>
        Array.isArray(each) ? <ul key={`list ${each[0]?.id}`}>{each.map(show)}</ul> : show(each),
      )}
    </div>
  );
}

function isShort(view: DocumentView | undefined) {
  if (!view || view.pages.length > WHOLE_UP_TO.pages || view.ledger.output > WHOLE_UP_TO.words) return false;
  return view.tables.reduce((cells, table) => cells + table.rowCount * table.columnCount, 0) <= WHOLE_UP_TO.cells;
}

function withLists(blocks: BlockView[]) {
  const grouped: (BlockView | BlockView[])[] = [];
  for (const block of blocks) {
    const last = grouped.at(-1);
    if (block.role !== "list_item" && block.role !== "contents") grouped.push(block);
    else if (Array.isArray(last)) last.push(block);
    else grouped.push([block]);
  }
  return grouped;
}
