import { useComputed } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import type { BlockView, Box, CellView, GridView } from "../../view";
import type { Job } from "../state/job";
import { type CellAddress, point, pointed, sameBlock, select, selectedBlock, selection } from "../state/selection";
import { textOf } from "../words";
import { useReveal } from "./linked";
import { styled } from "./styled";

const UNBROKEN = 16; // characters: a date or an amount stays on one line

interface Props {
  job: Job;
  block: BlockView;
  grid: GridView;
  page: number;
}

/** The rows of a table that lie on one page. Its key must change with the block's number. */
export function Grid({ job, block, grid, page }: Props) {
  const frame = useRef<HTMLElement>(null);
  const chosen = useComputed(() => selection.value?.page === page && sameBlock(selectedBlock(job), block)).value;
  useReveal(frame, chosen);
  const rows = useMemo(
    () =>
      rowsOf(grid).map((cells, index) => (
        <Row key={index} {...{ job, block, grid, cells }} row={grid.firstRow + index} />
      )),
    [job, block, grid],
  );

  function choose(event: Event) {
    if (!getSelection()?.isCollapsed) return;
    const cell = addressOf(event);
    const box = block.boxes[0] as Box;
    const spot = grid.cells.find(({ row, column }) => row === cell?.[0] && column === cell[1])?.box ?? box;
    select({ kind: "block", page, box, cell }, { pages: { page, box: spot } });
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls, so it must take the keyboard
    <figure ref={frame} class={chosen ? "grid lit" : "grid"} tabIndex={0} aria-label={`Table on page ${page}`}>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the pane's arrow keys choose blocks */}
      <table
        onPointerOver={(event) => point({ block, cell: addressOf(event) })}
        onPointerLeave={() => point(null)}
        onClick={choose}
      >
        <tbody>{rows}</tbody>
      </table>
    </figure>
  );
}

function addressOf({ target }: Event): CellAddress | null {
  const cell = (target as Element).closest<HTMLElement>("[data-column]");
  return cell && [Number(cell.parentElement?.dataset.row), Number(cell.dataset.column)];
}

/** Each row's cells from the left, with null for a blank place that no cell covers. */
function rowsOf({ cells, firstRow, rowCount, columnCount }: GridView) {
  const rows = Array.from({ length: rowCount }, () => Array<CellView | null | "covered">(columnCount).fill(null));
  for (const cell of cells) {
    const spanned = rows.slice(cell.row - firstRow, cell.row - firstRow + cell.rowSpan);
    for (const row of spanned) row.fill("covered", cell.column, cell.column + cell.columnSpan);
    spanned[0]?.splice(cell.column, 1, cell);
  }
  return rows.map((row) => row.filter((cell) => cell !== "covered"));
}

function Row({ job, block, grid, row, cells }: Omit<Props, "page"> & { row: number; cells: (CellView | null)[] }) {
  const columnOf = (owner: BlockView | undefined, cell?: CellAddress | null) =>
    cell?.[0] === row && sameBlock(owner, block) ? cell[1] : null;
  const pointedColumn = useComputed(() => columnOf(pointed.value?.block, pointed.value?.cell)).value;
  const chosenColumn = useComputed(() =>
    selection.value?.kind === "block" ? columnOf(selectedBlock(job), selection.value.cell) : null,
  ).value;
  const Cell = row < grid.headerRows ? "th" : "td";
  return (
    <tr data-row={row} class={row > 0 && row === grid.headerRows ? "first" : undefined}>
      {cells.map((cell, index) =>
        cell ? (
          <Cell
            key={index}
            dir="auto"
            data-column={cell.column}
            data-align={cell.columnSpan > 1 && Cell === "th" ? "center" : grid.alignments[cell.column]}
            data-short={textOf(cell.spans).length <= UNBROKEN || undefined}
            class={cell.column === chosenColumn ? "chosen" : cell.column === pointedColumn ? "pointed" : undefined}
            colSpan={cell.columnSpan > 1 ? cell.columnSpan : undefined}
            rowSpan={cell.rowSpan > 1 ? cell.rowSpan : undefined}
          >
            {styled(cell.spans)}
          </Cell>
        ) : (
          <td key={index} />
        ),
      )}
    </tr>
  );
}
