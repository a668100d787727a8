import type { BlockView, Box, PageView } from "../../view";
import { closest, grown, over } from "../boxes";
import { Histogram } from "../details/Histogram";
import type { Job } from "../state/job";
import { type CellAddress, draft, pointed, sameBlock, selectedBlock, selection } from "../state/selection";

/** What is pointed at or chosen. It redraws with the pointer, so it stands apart from the layers. */
export function Highlights({ job, view }: { job: Job; view: PageView }) {
  const chosen = selection.value;
  const here = chosen?.page === view.number;
  const block = selectedBlock(job);
  const band = here && chosen.kind === "band" && closest(view.bands, chosen.box, ({ box }) => [box]);
  const draw = (name: string, boxes: readonly Box[], margin = 0) =>
    boxes.map((box, index) => <div key={index} class={name} style={over(grown(box, margin), view)} />);
  return (
    <div class="layers" aria-hidden="true">
      {pointed.value && draw("pointed", boxesOf(view, pointed.value.block, pointed.value.cell), 1.5)}
      {chosen?.kind === "block" && block && (
        <>
          {!block.grid && draw("chosen", boxesOf(view, block), 2.5)}
          {draw("corridor", view.tables.find((table) => table.block === block.id)?.corridors ?? [])}
          {chosen.cell && draw("marked", boxesOf(view, block, chosen.cell))}
          {draw(
            "marked",
            chosen.quotation?.places.filter(({ page }) => page === view.number).map(({ box }) => box) ?? [],
            1,
          )}
        </>
      )}
      {here && (chosen.kind === "aside" || chosen.kind === "spot") && draw("chosen marked", [chosen.box], 2.5)}
      {band && (
        <div class="chosen projection" style={over(band.box, view)}>
          <Histogram band={band} />
        </div>
      )}
      {draft.value?.page === view.number && draw("draft", [draft.value.box])}
    </div>
  );
}

function boxesOf(view: PageView, wanted: BlockView, cell?: CellAddress | null): readonly Box[] {
  const block = view.blocks.find((each) => sameBlock(wanted, each));
  if (!block || !cell) return block?.boxes ?? [];
  return (
    block.grid?.cells.filter(({ row, column }) => row === cell[0] && column === cell[1]).map(({ box }) => box) ?? []
  );
}
