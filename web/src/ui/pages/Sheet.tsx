import { useRef } from "preact/hooks";
import type { Box, PageSummary, PageView } from "../../view";
import { area, between, grown, holds, type Point, pointOn, type Size } from "../boxes";
import { applyTool } from "../state/corrections";
import type { Job } from "../state/job";
import { preferences } from "../state/preferences";
import { chooseTool, draft, point, select, tool } from "../state/selection";
import { readingNote } from "../words";
import { Editors } from "./Editors";
import { Highlights } from "./Highlights";
import { Layers } from "./Layers";
import { Picture } from "./Picture";

const REACH = 2; // points around a block that still count as pointing at it
const SMALLEST_DRAG = 6; // points; less is a slip of the hand

interface Props {
  job: Job;
  number: number;
  summary: PageSummary | undefined;
  size: Size;
  scale: number;
}

/** One page: its picture, what was found on it, and the means to correct that. */
export function Sheet({ job, number, summary, size: expected, scale }: Props) {
  const view = job.pages.of(number).value;
  const size = view ?? expected;
  const fitted = scale * Math.min(expected.width / size.width, expected.height / size.height);
  const drawing = useDrawing(job, number, size);
  const pointing = view && {
    onPointerMove: (event: PointerEvent) => point(isControl(event) ? null : blockUnder(view, pointOn(event, size))),
    onPointerLeave: () => point(null),
    onClick: (event: MouseEvent) => isControl(event) || selectAt(view, pointOn(event, size)),
  };
  return (
    <div class="leaf" style={{ height: `${Math.round(expected.height * scale)}px` }}>
      <div
        class="sheet"
        data-page={number}
        data-tool={tool.value}
        style={{ width: `${size.width * fitted}px`, height: `${size.height * fitted}px` }}
        {...(tool.value === "select" ? pointing : drawing)}
      >
        {view && <Picture job={job} place={{ page: number, box: [0, 0, size.width, size.height] }} scale={fitted} />}
        {view && <Layers view={view} />}
        {view && <Highlights job={job} view={view} />}
        {view && job.result.value && <Editors job={job} view={view} />}
        <p class="folio">{[`Page ${number}`, summary && readingNote(summary)].filter(Boolean).join(" · ")}</p>
      </div>
    </div>
  );
}

const isControl = ({ target }: Event) => (target as Element).closest("button, .ruler, .gutters, .edge") !== null;

function smallestAt<Item>(items: readonly Item[], at: Point, boxOf: (item: Item) => Box) {
  const hits = items.filter((item) => holds(grown(boxOf(item), REACH), at));
  return hits.sort((a, b) => area(boxOf(a)) - area(boxOf(b)))[0];
}

function blockUnder(view: PageView, at: Point) {
  const parts = view.blocks.flatMap((block) => block.boxes.map((box) => ({ block, box })));
  const part = smallestAt(parts, at, ({ box }) => box);
  const cell = part?.block.grid?.cells.find((each) => holds(each.box, at));
  return part ? { ...part, cell: cell && ([cell.row, cell.column] as const) } : null;
}

function selectAt(view: PageView, at: Point) {
  const page = view.number;
  const found = blockUnder(view, at);
  const aside = preferences.value.layers.includes("aside") && smallestAt(view.aside, at, ({ box }) => box);
  if (aside && (!found || area(aside.box) < area(found.box))) select({ kind: "aside", page, box: aside.box });
  else if (!found) chooseTool("select");
  else
    select(
      { kind: "block", page, box: found.box, cell: found.cell },
      { text: found.block.grid ? page : found.block.page },
    );
}

function useDrawing(job: Job, page: number, size: Size) {
  const start = useRef<Point | null>(null);
  return {
    onPointerDown(event: PointerEvent) {
      if (event.button) return;
      start.current = pointOn(event, size);
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    onPointerMove(event: PointerEvent) {
      if (start.current) draft.value = { page, box: between(start.current, pointOn(event, size)) };
    },
    onPointerCancel() {
      start.current = draft.value = null;
    },
    onPointerUp(event: PointerEvent) {
      const box = start.current && between(start.current, pointOn(event, size));
      start.current = draft.value = null;
      if (!box || Math.min(box[2] - box[0], box[3] - box[1]) < SMALLEST_DRAG) return;
      setTimeout(() => applyTool(job, { page, box })); // after the click, which must not land on the next tool
    },
  };
}
