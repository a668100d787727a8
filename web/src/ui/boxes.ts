/** Boxes, for pointing at things and placing them on screen. */

import type { Box } from "../view";

export type Point = readonly [x: number, y: number];
export interface Size {
  width: number;
  height: number;
}

export const EDGES = ["Left", "Top", "Right", "Bottom"];

export const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export const area = (box: Box) => (box[2] - box[0]) * (box[3] - box[1]);

export const centre = (box: Box): Point => [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];

export const grown = (box: Box, by: number): Box => [box[0] - by, box[1] - by, box[2] + by, box[3] + by];

export const holds = (box: Box, [x, y]: Point) => box[0] <= x && x <= box[2] && box[1] <= y && y <= box[3];

export function between([ax, ay]: Point, [bx, by]: Point): Box {
  return [Math.min(ax, bx), Math.min(ay, by), Math.max(ax, bx), Math.max(ay, by)];
}

export function lineAcross(frame: Box, axis: "x" | "y", at: number): Box {
  return axis === "x" ? [at, frame[1], at, frame[3]] : [frame[0], at, frame[2], at];
}

/** Shared area over joint area: 1 for equal boxes, 0 for boxes apart. */
function likeness(a: Box, b: Box): number {
  const width = Math.min(a[2], b[2]) - Math.max(a[0], b[0]);
  const height = Math.min(a[3], b[3]) - Math.max(a[1], b[1]);
  return width > 0 && height > 0 ? (width * height) / (area(a) + area(b) - width * height) : 0;
}

/** The item that lies most nearly on the box, if any touches it. */
export function closest<Item>(items: readonly Item[], box: Box, boxesOf: (item: Item) => readonly Box[]) {
  let best: Item | undefined;
  let bestLikeness = 0;
  for (const item of items) {
    const value = Math.max(0, ...boxesOf(item).map((each) => likeness(grown(each, 1), grown(box, 1))));
    if (value > bestLikeness) [best, bestLikeness] = [item, value];
  }
  return best;
}

export const percent = (value: number, whole: number) => `${(100 * value) / whole}%`;

/** The style that lays an element over a box of the page, at any zoom. */
export function over(box: Box, page: Size) {
  return {
    left: percent(box[0], page.width),
    top: percent(box[1], page.height),
    width: percent(box[2] - box[0], page.width),
    height: percent(box[3] - box[1], page.height),
  };
}

/** Where a pointer is on the sheet under it, in points. */
export function pointOn(event: MouseEvent, page: Size): Point {
  const sheet = (event.currentTarget as Element).closest(".sheet") as Element;
  const { left, top, width, height } = sheet.getBoundingClientRect();
  const along = (share: number, length: number) => Math.round(clamp(share, 0, 1) * length * 10) / 10;
  return [along((event.clientX - left) / width, page.width), along((event.clientY - top) / height, page.height)];
}
