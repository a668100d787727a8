import { useSignal } from "@preact/signals";
import type { Box, PageView, TableView } from "../../view";
import { EDGES, lineAcross, over, percent, pointOn, type Size } from "../boxes";
import { addAt, type Dividers, extent, gridOf, guttersOf } from "../state/dividers";
import type { Job } from "../state/job";
import { selectedBlock, selection } from "../state/selection";
import { Handle } from "./Handle";

/** The movable lines of the chosen table, or of the page's columns. */
export function Editors({ job, view }: { job: Job; view: PageView }) {
  if (selection.value?.page !== view.number) return null;
  if (selection.value.kind === "gutters") {
    return (
      <div class="editor gutters">
        <Lines name="Gutter" dividers={guttersOf(job, view).gutters} page={view} />
      </div>
    );
  }
  const block = selectedBlock(job);
  const table = block && view.tables.find((each) => each.block === block.id);
  return table ? <TableEditor job={job} view={view} table={table} /> : null;
}

function TableEditor({ job, view, table }: { job: Job; view: PageView; table: TableView }) {
  const { frame, columns, rows, resize } = gridOf(job, view, table);
  const limits: [number, number][] = [
    [0, frame[2]],
    [0, frame[3]],
    [frame[0], view.width],
    [frame[1], view.height],
  ];
  return (
    <div class="editor">
      <Lines name="Column divider" dividers={columns} page={view} />
      {limits.map((range, side) => (
        <Handle
          key={side}
          label={`${EDGES[side]} edge`}
          axis={side % 2 ? "y" : "x"}
          at={frame[side] ?? 0}
          limits={range}
          frame={frame}
          page={view}
          onMove={(at) => resize(frame.with(side, at) as unknown as Box)}
        />
      ))}
      <Lines name="Row divider" dividers={rows} page={view} />
    </div>
  );
}

/** Lines across a frame, and a ruler along its side where a click adds one. */
function Lines({ name, dividers, page }: { name: string; dividers: Dividers; page: Size }) {
  const { axis, lines, frame, change } = dividers;
  const ghost = useSignal<number | null>(null);
  const [low, high] = extent(frame, axis);
  const along = (event: MouseEvent) => pointOn(event, page)[axis === "x" ? 0 : 1];
  const length =
    axis === "x" ? { width: percent(high - low, page.width) } : { height: percent(high - low, page.height) };
  return (
    <>
      {/* The keyboard adds lines with the buttons below the page. */}
      <div
        class={`ruler ${axis}`}
        aria-hidden="true"
        title={`Click to add a ${name.toLowerCase()}`}
        style={{ left: percent(frame[0], page.width), top: percent(frame[1], page.height), ...length }}
        onPointerMove={(event) => (ghost.value = along(event))}
        onPointerLeave={() => (ghost.value = null)}
        onClick={(event) => addAt(dividers, along(event))}
      />
      {ghost.value !== null && <div class="ghost" style={over(lineAcross(frame, axis, ghost.value), page)} />}
      {lines.map((line, index) => (
        <Handle
          key={index}
          label={`${name} ${index + 1}`}
          axis={axis}
          at={line}
          limits={[lines[index - 1] ?? low, lines[index + 1] ?? high]}
          frame={frame}
          page={page}
          onMove={(to) => change(lines.with(index, to))}
          onRemove={() => change(lines.toSpliced(index, 1))}
        />
      ))}
    </>
  );
}
