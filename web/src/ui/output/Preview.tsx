import { useSignalEffect } from "@preact/signals";
import { memo } from "preact/compat";
import type { BlockView, PageSummary } from "../../view";
import { stepKeys, useFollowing } from "../following";
import type { Job } from "../state/job";
import { textTarget } from "../state/selection";
import { isInView, useVirtual, VirtualList } from "../widgets/VirtualList";
import { readingNote } from "../words";
import { Grid } from "./Grid";
import { TextBlock } from "./TextBlock";

const WHOLE_UP_TO = 40; // pages; a shorter document is all there, for the browser's own search and for copying
const guessHeight = (words = 300) => 60 + 2.4 * words;

/** The output as it reads, page by page. */
export function Preview({ job }: { job: Job }) {
  const numbers = job.numbers.value;
  const summaries = job.result.value?.view.pages;
  const virtual = useVirtual({
    count: numbers.length,
    size: (index) => guessHeight(summaries?.[index]?.words),
    overscan: summaries && numbers.length <= WHOLE_UP_TO ? WHOLE_UP_TO : 1,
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

const PageText = memo(({ job, number, summary }: { job: Job; number: number; summary: PageSummary | undefined }) => {
  const view = job.pages.of(number).value;
  const blocks = view?.blocks.filter((block) => block.grid || block.page === number) ?? [];
  const note = summary && readingNote(summary);
  const show = (block: BlockView) =>
    block.grid ? (
      <Grid key={`${block.page}:${block.id}`} job={job} block={block} grid={block.grid} page={number} />
    ) : (
      <TextBlock key={block.id} job={job} block={block} />
    );
  return (
    <div class="page-text" style={view ? undefined : { height: `${guessHeight(summary?.words)}px` }}>
      {/* Drawn by the style sheet, so that copied text leaves it out. */}
      <div class="page-mark" data-page={number} data-note={note ? ` · ${note}` : ""} />
      {!view && <div class="skeleton" />}
      {withLists(blocks).map((each) =>
        Array.isArray(each) ? <ul key={`list ${each[0]?.id}`}>{each.map(show)}</ul> : show(each),
      )}
    </div>
  );
});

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
