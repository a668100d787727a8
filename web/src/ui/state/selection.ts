/** What the user points at and has chosen, shared by the pages and the output. */

import { batch, signal } from "@preact/signals";
import type { BlockView, Box, PageView, Place } from "../../view";
import { closest } from "../boxes";
import type { Job } from "./job";
import { tab, uncover } from "./shell";

export type CellAddress = readonly [row: number, column: number];

/** A stretch of a block's text, and the lines where it is printed. */
export interface Quotation {
  start: number;
  stop: number;
  places: Place[];
}

/** Choices are held by place, as blocks are numbered anew after every correction. */
export type Selection = Place &
  (
    | { kind: "block"; cell?: CellAddress | null; quotation?: Quotation }
    | { kind: "band" | "aside" | "gutters" }
    | { kind: "spot"; message: string }
  );

export interface Pointed {
  block: BlockView;
  cell?: CellAddress | null;
}

export type Tool = "select" | "table" | "exclude";

export const selection = signal<Selection | null>(null);
export const pointed = signal<Pointed | null>(null);
export const tool = signal<Tool>("select");
/** The box being drawn with a tool. */
export const draft = signal<Place | null>(null);
export const currentPage = signal(1);

/** Requests to scroll. Each pane clears its own once it has done so. */
export const pagesTarget = signal<{ page: number; box?: Box } | null>(null);
export const textTarget = signal<{ page: number; selected: boolean } | null>(null);

export function resetViewer() {
  selection.value = pointed.value = draft.value = pagesTarget.value = textTarget.value = null;
  tool.value = "select";
  currentPage.value = 1;
}

export function chooseTool(chosen: Tool) {
  batch(() => {
    tool.value = chosen;
    selection.value = pointed.value = draft.value = null;
  });
}

/** Before a conversion ends, blocks are numbered within their page. */
export const sameBlock = (a: BlockView | undefined, b: BlockView) => a?.id === b.id && a.page === b.page;

export function point(next: Pointed | null) {
  const now = pointed.value;
  const unchanged = next ? sameBlock(now?.block, next.block) && `${now?.cell}` === `${next.cell}` : !now;
  if (!unchanged) pointed.value = next;
}

export const blockAt = (view: PageView | null, box: Box) => closest(view?.blocks ?? [], box, (block) => block.boxes);

export function selectedBlock(job: Job): BlockView | undefined {
  const chosen = selection.value;
  return chosen?.kind === "block" ? blockAt(job.pages.of(chosen.page).value, chosen.box) : undefined;
}

/** Chooses something, and brings it into view wherever it is given a place to scroll to. */
export function select(chosen: Selection, scroll: { pages?: Place; text?: number } = {}) {
  batch(() => {
    chooseTool("select");
    selection.value = chosen;
    currentPage.value = (scroll.pages ?? chosen).page;
    if (scroll.pages) pagesTarget.value = scroll.pages;
    if (scroll.text) textTarget.value = { page: scroll.text, selected: true };
  });
}

/** From a panel to a block of the output. */
export function visitBlock(chosen: Selection, textPage: number, place: Place = chosen) {
  if (tab.value === "tables") tab.value = "preview";
  select(chosen, { pages: place, text: textPage });
  uncover("text");
}

/** From a panel to something that only the page shows. */
export function visitSpot(chosen: Selection) {
  select(chosen, { pages: chosen });
  uncover("pages");
}

export function visitPage(page: number) {
  batch(() => {
    currentPage.value = page;
    pagesTarget.value = { page };
    textTarget.value = { page, selected: false };
  });
}

/** Moves the choice to the next or the previous block in reading order. */
export async function stepSelection(job: Job, by: -1 | 1) {
  const from = selectedBlock(job);
  const start = (from && selection.value?.page) ?? currentPage.value;
  const numbers = by > 0 ? job.numbers.value : job.numbers.value.toReversed();
  for (const page of numbers.slice(Math.max(numbers.indexOf(start), 0))) {
    const view = await job.pages.load(page);
    if (!view) return;
    const blocks = by > 0 ? view.blocks : view.blocks.toReversed();
    const passed = page === start ? blocks.findIndex((block) => sameBlock(from, block)) + 1 : 0;
    const block = blocks[passed];
    if (block?.boxes[0]) {
      const place = { page, box: block.boxes[0] };
      return select({ kind: "block", ...place }, { pages: place, text: block.grid ? page : block.page });
    }
  }
}
