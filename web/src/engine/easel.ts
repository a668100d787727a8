/** The one file that is open for drawing. pdf.js's renderer takes one at a time, and each holds its fonts and images. */

import type { PDFDocumentProxy } from "pdfjs-dist";

let current: { owner: object; opened: Promise<PDFDocumentProxy>; drawings: Set<Promise<unknown>> } | null = null;
let cleared: Promise<unknown> = Promise.resolve();

/** If another owner's file is open, this waits until its drawings have ended. */
export function onEasel<T>(
  owner: object,
  open: () => Promise<PDFDocumentProxy>,
  draw: (pictures: PDFDocumentProxy) => Promise<T>,
): Promise<T> {
  if (current?.owner !== owner) {
    if (current) clearEasel(current.owner);
    const opened = cleared.then(open);
    opened.catch(() => current?.opened === opened && clearEasel(owner)); // so that a later call tries again
    current = { owner, opened, drawings: new Set() };
  }
  const { opened, drawings } = current;
  const drawing = opened.then(draw).finally(() => drawings.delete(drawing));
  drawings.add(drawing);
  return drawing;
}

export function clearEasel(owner: object): void {
  if (current?.owner !== owner) return;
  const { opened, drawings } = current;
  current = null;
  cleared = Promise.allSettled(drawings)
    .then(async () => (await opened).loadingTask.destroy())
    .catch(() => {});
}
