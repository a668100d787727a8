import type { BlockView, PageSummary } from "../../view";
import type { Job } from "../state/job";
import { readingNote } from "../words";
import { ByPage, GUESSED_HEIGHT } from "./ByPage";
import { Grid } from "./Grid";
import { TextBlock } from "./TextBlock";

/** The output as it reads. */
export function Preview({ job }: { job: Job }) {
  const summaries = job.result.value?.view.pages;
  return (
    <ByPage job={job} class="prose" label="Text">
      {(number, index) => <PageText job={job} number={number} summary={summaries?.[index]} />}
    </ByPage>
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
