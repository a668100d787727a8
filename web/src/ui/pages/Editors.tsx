import { useSignal } from "@preact/signals";
import type { Box, PageView, TableView } from "../../view";
import { over, percent, pointOn, type Size } from "../boxes";
import { gridOf, guttersOf, withDivider } from "../state/corrections";
import type { Job } from "../state/job";
import { selectedBlock, selection } from "../state/selection";
import { Handle } from "./Handle";

const EDGES = ["Left", "Top", "Right", "Bottom"];

/** The movable lines of the chosen table, or of the page's columns. */
export function Editors({ job, view }: { job: Job; view: PageView }) {
  if (selection.value?.page !== view.number) return null;
  if (selection.value.kind === "gutters") {
    const { gutters, change } = guttersOf(job, view);
    const frame: Box = [0, 16, view.width, view.height];
    return (
      <div class="editor gutters">
        <Dividers name="Gutter" axis="x" lines={gutters} frame={frame} page={view} onChange={change} />
      </div>
    );
  }
  const block = selectedBlock(job);
  const table = block && view.tables.find((each) => each.block === block.id);
  return table && !table.angle ? <TableEditor job={job} view={view} table={table} /> : null;
}

function TableEditor({ job, view, table }: { job: Job; view: PageView; table: TableView }) {
  const { box, columns, rows, change } = gridOf(job, view.number, table);
  const limits: [number, number][] = [
    [0, box[2]],
    [0, box[3]],
    [box[0], view.width],
    [box[1], view.height],
  ];
  const moveEdge = (side: number, at: number) => change({ box: box.with(side, at) as unknown as Box });
  const shared = { frame: box, page: view };
  return (
    <div class="editor">
      <Dividers name="Row divider" axis="y" lines={rows} {...shared} onChange={(rows) => change({ rows })} />
      <Dividers
        name="Column divider"
        axis="x"
        lines={columns}
        {...shared}
        onChange={(columns) => change({ columns })}
      />
      {limits.map((range, side) => (
        <Handle
          key={side}
          label={`${EDGES[side]} edge`}
          axis={side % 2 ? "y" : "x"}
          at={box[side] ?? 0}
          limits={range}
          {...shared}
          onMove={(at) => moveEdge(side, at)}
        />
      ))}
    </div>
  );
}

interface DividersProps {
  name: string;
  axis: "x" | "y";
  lines: readonly number[];
  frame: Box;
  page: Size;
  onChange: (lines: number[]) => void;
}

/** Lines across a frame, and a ruler along its side where a click adds one. */
function Dividers({ name, axis, lines, frame, page, onChange }: DividersProps) {
  const ghost = useSignal<number | null>(null);
  const [x0, top, x1, bottom] = frame;
  const [low, high] = axis === "x" ? [x0, x1] : [top, bottom];
  const along = (event: MouseEvent) => pointOn(event, page)[axis === "x" ? 0 : 1];
  const at = ghost.value;
  return (
    <>
      {/* The keyboard adds lines with the buttons below the page. */}
      <div
        class={`control ruler ${axis}`}
        aria-hidden="true"
        title={`Click to add a ${name.toLowerCase()}`}
        style={{
          left: percent(x0, page.width),
          top: percent(top, page.height),
          ...(axis === "x" ? { width: percent(x1 - x0, page.width) } : { height: percent(bottom - top, page.height) }),
        }}
        onPointerMove={(event) => (ghost.value = along(event))}
        onPointerLeave={() => (ghost.value = null)}
        onClick={(event) => onChange(withDivider(lines, along(event)))}
      />
      {at !== null && <div class="ghost" style={over(axis === "x" ? [at, top, at, bottom] : [x0, at, x1, at], page)} />}
      {lines.map((line, index) => (
        <Handle
          key={index}
          label={`${name} ${index + 1}`}
          axis={axis}
          at={line}
          limits={[lines[index - 1] ?? low, lines[index + 1] ?? high]}
          frame={frame}
          page={page}
          onMove={(to) => onChange(lines.with(index, to))}
          onRemove={() => onChange(lines.toSpliced(index, 1))}
        />
      ))}
    </>
  );
}
