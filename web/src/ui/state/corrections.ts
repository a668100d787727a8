/** What the user's gestures mean, as the corrections that the engine applies. */

import type { Correction } from "../../engine";
import type { AsideView, Box, PageView, Place, Role, TableView } from "../../view";
import { centre, closest, grown, holds } from "../boxes";
import type { Job } from "./job";
import { select, tool } from "./selection";

type Of<Kind> = Correction & { kind: Kind };

const SLACK = 1; // points around a detected box, so that rounding leaves nothing outside

export const correctionsOf = (job: Job) => job.edits.present.value.corrections;

function onPage<Kind extends Correction["kind"]>(job: Job, page: number, kind: Kind) {
  return correctionsOf(job).filter((each): each is Of<Kind> => each.kind === kind && (each.page ?? page) === page);
}

/** Takes out some corrections and adds others, as one step of the history. */
export function revise(job: Job, removed: readonly (Correction | undefined)[], added: readonly Correction[] = []) {
  const kept = correctionsOf(job).filter((each) => !removed.includes(each));
  const at = removed[0] && added.length ? correctionsOf(job).indexOf(removed[0]) : kept.length;
  const corrections = kept.toSpliced(at, 0, ...added);
  const page = job.result.value?.view.pages.find((each) => each.number === added[0]?.page);
  const size = job.edits.present.value.template_page_size ?? (page ? ([page.width, page.height] as const) : null);
  job.correct({ corrections, template_page_size: corrections.length && size ? [...size] : null });
}

/** Corrections of this page alone that lie on the box, and that a new one there overrules. */
function overruled(job: Job, { page, box }: Place, ...kinds: Correction["kind"][]) {
  return correctionsOf(job).filter(
    (each) =>
      kinds.includes(each.kind) &&
      each.page === page &&
      "box" in each &&
      (holds(box, centre(each.box)) || holds(each.box, centre(box))),
  );
}

export function drawTable(job: Job, place: Place) {
  const table = { kind: "draw_table", page: place.page, box: place.box, columns: null, rows: null } as const;
  revise(job, overruled(job, place, "draw_table", "not_table"), [{ ...table, follow: false }]);
}

export function markNotTable(job: Job, { page, box }: Place) {
  revise(job, overruled(job, { page, box }, "draw_table"), [{ kind: "not_table", page, box: grown(box, SLACK) }]);
}

export function exclude(job: Job, { page, box }: Place) {
  revise(job, [], [{ kind: "exclude", page, box }]);
}

/** Ends a drawing, and leaves its outcome chosen. */
export function applyTool(job: Job, place: Place) {
  if (tool.value === "select") return;
  const isTable = tool.value === "table";
  (isTable ? drawTable : exclude)(job, place);
  select({ kind: isTable ? "block" : "aside", ...place });
}

export function restore(job: Job, { page, box, reason }: AsideView) {
  const exclusion = reason === "excluded" && closest(onPage(job, page, "exclude"), box, (each) => [each.box]);
  if (exclusion && exclusion.page === page) revise(job, [exclusion]);
  else revise(job, [], [{ kind: "restore", page, box: grown(box, SLACK) }]);
}

export function setRole(job: Job, { page, box }: Place, role: Role, level: number) {
  revise(job, overruled(job, { page, box }, "set_role"), [{ kind: "set_role", page, box, role, level }]);
}

const within = (lines: number[], from: number, to: number) => lines.filter((line) => from < line && line < to);

/** The frame and dividers of a table: as the user last left them, or else as detected. */
export function gridOf(job: Job, page: number, table: TableView) {
  const drawn = closest(onPage(job, page, "draw_table"), table.box, (each) => [each.box]);
  const [x0, top, x1, bottom] = drawn?.box ?? table.box;
  const box: Box = drawn?.follow ? [x0, table.box[1], x1, table.box[3]] : [x0, top, x1, bottom];
  const columns = drawn?.columns ?? table.columnEdges.slice(1, -1);
  const rows = drawn?.rows ?? table.rowEdges.slice(1, -1);

  /** Rows stay detected, and the table's length free, until the user sets them: other pages differ in both. */
  function change(edit: Partial<{ box: Box; columns: number[]; rows: number[] }>) {
    const next = { box, columns, rows: drawn?.rows ?? null, ...edit };
    next.columns = within(next.columns, next.box[0], next.box[2]);
    next.rows &&= within(next.rows, next.box[1], next.box[3]);
    const sameLength = next.box[1] === box[1] && next.box[3] === box[3];
    const follow = (drawn?.follow ?? true) && sameLength && !next.rows;
    revise(job, [drawn], [{ kind: "draw_table", page: drawn ? drawn.page : page, ...next, follow }]);
  }
  return { box, columns, rows, drawn, change };
}

/** The gutters of a page: as the user last left them, or else those of its tallest band in columns. */
export function guttersOf(job: Job, view: PageView) {
  const set = onPage(job, view.number, "set_gutters").at(-1);
  const [band] = view.bands
    .filter((each) => each.gutters.length)
    .toSorted((a, b) => b.box[3] - b.box[1] - (a.box[3] - a.box[1]));
  const gutters = set?.gutters ?? band?.gutters.map(([from, to]) => (from + to) / 2) ?? [];
  const change = (next: number[]) =>
    revise(job, [set], [{ kind: "set_gutters", page: set ? set.page : view.number, gutters: next }]);
  return { gutters, set, change };
}

export const withDivider = (dividers: readonly number[], at: number) => [...dividers, at].sort((a, b) => a - b);

/** For adding by keyboard: the new divider starts in the middle of the widest space. */
export function withAnotherDivider(dividers: readonly number[], from: number, to: number) {
  const edges = [from, ...dividers, to];
  const spaces = edges.slice(1).map((edge, index) => ({ edge, width: edge - (edges[index] ?? from) }));
  const widest = spaces.reduce((a, b) => (b.width > a.width ? b : a));
  return withDivider(dividers, Math.round(widest.edge - widest.width / 2));
}
