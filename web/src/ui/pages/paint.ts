import type { PDFPageProxy } from "pdfjs-dist";
import type { Place } from "../../view";
import { area } from "../boxes";
import type { Job } from "../state/job";

const MAX_PIXELS = 12e6; // phones refuse a canvas past 16 million

/** A picture of a box of a page, at `wanted` pixels to the point. */
export function paint(job: Job, { page, box }: Place, wanted: number, signal?: AbortSignal) {
  return job.conversion.withPictures(async (pictures) => paintBox(await pictures.getPage(page), box, wanted, signal));
}

async function paintBox(page: PDFPageProxy, box: Place["box"], wanted: number, signal?: AbortSignal) {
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
