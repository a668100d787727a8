import type { Place } from "../../view";
import { area } from "../boxes";
import type { Job } from "../state/job";

const MAX_PIXELS = 12e6; // phones refuse a canvas past 16 million

/** A picture of a box of a page, at `wanted` pixels to the point. */
export async function paint(job: Job, { page: number, box }: Place, wanted: number, signal?: AbortSignal) {
  const page = await (await job.conversion.pictures()).getPage(number);
  signal?.throwIfAborted();
  const scale = Math.min(wanted, Math.sqrt(MAX_PIXELS / area(box)));
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(Math.round((box[2] - box[0]) * scale), 1);
  canvas.height = Math.max(Math.round((box[3] - box[1]) * scale), 1);
  // pdf.js multiplies by a page's own unit of length, which the engine's boxes leave out.
  const viewport = page.getViewport({
    scale: scale / page.userUnit,
    offsetX: -box[0] * scale,
    offsetY: -box[1] * scale,
  });
  const task = page.render({ canvas, viewport });
  signal?.addEventListener("abort", () => task.cancel());
  try {
    await task.promise;
  } finally {
    page.cleanup();
  }
  return canvas;
}
