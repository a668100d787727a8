/** Reads pages by OCR. pdf.js draws them and Tesseract finds the words; all that is decided is decided in Python. */

import type { PDFDocumentProxy } from "pdfjs-dist";
import type { Bytes, ScannedPage } from "../calls";
import { WorkerGone } from "../engine-worker";
import { openPictures } from "../pictures";
import type { Reading } from "../sharing";
import type { Recogniser } from "./recogniser";
import { withRecogniser } from "./recognisers";

const ROWS_AT_A_TIME = 256; // of a picture, so that the page is never held up for long

/** A page that OCR fails on keeps the engine's warning that it could not be read. */
export async function readScans(
  { job, file, options, home, signal, watch }: Reading,
  pages: ScannedPage[],
  contents: Map<number, Bytes>,
  onProgress: (done: number, finished: number[]) => void,
): Promise<void> {
  const shares = new Map<number, number>();
  let opened: Promise<PDFDocumentProxy> | undefined;

  function advance(number: number, share: number, finished: number[] = []): void {
    shares.set(number, Math.max(share, shares.get(number) ?? 0));
    onProgress(
      [...shares.values()].reduce((sum, each) => sum + each),
      finished,
    );
  }

  async function read(page: ScannedPage, recogniser: Recogniser): Promise<void> {
    const { number } = page;
    opened ??= openPictures(file, options.password);
    const { grey, width } = await drawGrey(await opened, page);
    let step = await watch(home, home.call("begin_scan", job, number, grey, width));
    while ("picture" in step) {
      const tsv = await recogniser.read(step.picture, (share) => advance(number, Math.min(share, 0.95)));
      step = await watch(home, home.call("continue_scan", job, number, tsv));
    }
    contents.set(number, step.content);
    await watch(home, home.call("use_scan", job, step.content));
    advance(number, 1, [number]);
  }

  function giveUp(page: ScannedPage, error: unknown): void {
    signal.throwIfAborted();
    if (error instanceof WorkerGone) throw error;
    console.warn(`OCR failed on page ${page.number}: ${error}`);
    advance(page.number, 1);
  }

  onProgress(0, []);
  try {
    await Promise.all(
      pages.map((page) => withRecogniser(signal, (each) => read(page, each)).catch((error) => giveUp(page, error))),
    );
  } finally {
    opened?.then((pictures) => pictures.loadingTask.destroy()).catch(() => {});
  }
}

async function drawGrey(pictures: PDFDocumentProxy, { number, scale }: ScannedPage) {
  const page = await pictures.getPage(number);
  const viewport = page.getViewport({ scale: scale / page.userUnit });
  const canvas = document.createElement("canvas");
  const width = Math.ceil(viewport.width);
  const height = Math.ceil(viewport.height);
  Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true, alpha: false }) as CanvasRenderingContext2D;
  // Drawing for display waits for animation frames, which a tab in the background does not get.
  await page.render({ canvas, viewport, intent: "print" }).promise;
  page.cleanup();

  const grey = new Uint8Array(width * height);
  for (let top = 0; top < height; top += ROWS_AT_A_TIME) {
    const { data } = context.getImageData(0, top, width, Math.min(ROWS_AT_A_TIME, height - top));
    const pixels = new Uint32Array(data.buffer);
    for (let index = 0; index < pixels.length; index++) grey[top * width + index] = luma(pixels[index] as number);
    await nextTask();
  }
  canvas.width = 0; // frees its memory now
  return { grey, width };
}

function luma(abgr: number): number {
  return (77 * (abgr & 255) + 150 * ((abgr >> 8) & 255) + 29 * ((abgr >> 16) & 255)) >> 8;
}

/** A timer would be slowed to once a second in the background. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  });
}
