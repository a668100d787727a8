/** The lines that the user can move: a table's dividers and a page's gutters. */

import type { Box, PageView, TableView } from "../../view";
import { closest } from "../boxes";
import { onPage, revise } from "./corrections";
import type { Job } from "./job";

export type Axis = "x" | "y";

/** Parallel lines across a frame, in the coordinates of the page. */
export interface Dividers {
  /** The direction in which they move. */
  axis: Axis;
  lines: number[];
  frame: Box;
  change: (lines: number[]) => void;
}

const RULER_ROOM = 16; // points above the gutters

const ascending = (lines: number[]) => lines.sort((a, b) => a - b);

export const extent = (box: Box, axis: Axis) =>
  axis === "x" ? ([box[0], box[2]] as const) : ([box[1], box[3]] as const);

export const addAt = ({ lines, change }: Dividers, at: number) => change(ascending([...lines, at]));

/** For adding by keyboard: the new line starts in the middle of the widest space. */
export function addAnother(dividers: Dividers) {
  const [from, to] = extent(dividers.frame, dividers.axis);
  const spaces = [...dividers.lines, to].map((end, index) => ({
    end,
    width: end - (dividers.lines[index - 1] ?? from),
  }));
  const widest = spaces.reduce((a, b) => (b.width > a.width ? b : a));
  addAt(dividers, Math.round(widest.end - widest.width / 2));
}

/** A sideways table counts its dividers in its own upright frame. `flip` leads from there to the page, and back. */
function direction(kind: "columns" | "rows", angle: number, page: PageView) {
  const axis: Axis = (kind === "columns") === (angle % 180 === 0) ? "x" : "y";
  const reversed = angle === 180 || angle === (axis === "x" ? 90 : 270);
  const length = axis === "x" ? page.width : page.height;
  return { axis, flip: (lines: number[]) => ascending(lines.map((line) => (reversed ? length - line : line))) };
}

/** The frame and dividers of a table: as the user last left them, or else as detected. */
export function gridOf(job: Job, view: PageView, table: TableView) {
  const drawn = closest(onPage(job, view.number, "draw_table"), table.box, (each) => [each.box]);
  const frame = drawn && !drawn.follow ? drawn.box : table.box;
  const columns = drawn?.columns ?? table.columnEdges.slice(1, -1);

  /** Rows stay detected, and the frame free, until the user sets them: other pages differ in both. */
  function change(edit: Partial<{ box: Box; columns: number[]; rows: number[] }>) {
    const next = { box: frame, columns, rows: drawn?.rows ?? null, ...edit };
    const follow = (drawn?.follow ?? true) && !edit.box && !next.rows;
    revise(job, [drawn], [{ kind: "draw_table", page: drawn ? drawn.page : view.number, ...next, follow }]);
  }
  function dividers(kind: "columns" | "rows", upright: number[]): Dividers {
    const { axis, flip } = direction(kind, table.angle, view);
    const [from, to] = extent(frame, axis);
    const lines = flip(upright).filter((line) => from < line && line < to);
    return { axis, lines, frame, change: (next) => change({ [kind]: flip(next) }) };
  }
  return {
    drawn,
    frame,
    columns: dividers("columns", columns),
    rows: dividers("rows", drawn?.rows ?? table.rowEdges.slice(1, -1)),
    resize: (box: Box) => change({ box }),
  };
}

/** The gutters of a page: as the user last left them, or else those of its tallest band in columns. */
export function guttersOf(job: Job, view: PageView) {
  const set = onPage(job, view.number, "set_gutters").at(-1);
  const height = ({ box }: { box: Box }) => box[3] - box[1];
  const [band] = view.bands.filter((each) => each.gutters.length).sort((a, b) => height(b) - height(a));
  const gutters: Dividers = {
    axis: "x",
    lines: set?.gutters ?? band?.gutters.map(([from, to]) => (from + to) / 2) ?? [],
    frame: [0, RULER_ROOM, view.width, view.height],
    change: (lines) =>
      revise(job, [set], [{ kind: "set_gutters", page: set ? set.page : view.number, gutters: lines }]),
  };
  return { gutters, set };
}
