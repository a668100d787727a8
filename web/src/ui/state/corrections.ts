/** What the user's gestures mean, as the corrections that the engine applies. */

import type { Correction } from "../../engine";
import type { AsideView, Place, Role } from "../../view";
import { centre, closest, grown, holds } from "../boxes";
import type { Job } from "./job";
import { select, tool } from "./selection";

type Of<Kind> = Correction & { kind: Kind };

const SLACK = 1; // points around a detected box, so that rounding leaves nothing outside

export const correctionsOf = (job: Job) => job.edits.present.value.corrections;

export function onPage<Kind extends Correction["kind"]>(job: Job, page: number, kind: Kind) {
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
