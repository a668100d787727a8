/** Bounds a worker's memory over a long batch: it forgets the files that it converted longest ago. */

import type { EngineWorker } from "./engine-worker";

const BUDGET = 200 * 2 ** 20; // bytes for each worker
const BYTES_PER_PAGE = 200_000; // a full page of text, analysed and assembled

const residents = new Map<object, { home: EngineWorker; bytes: number; evict(): void }>();
let bytesAside = 0;

export function remember(key: object, home: EngineWorker, fileBytes: number, pages: number, evict: () => void): void {
  forget(key);
  let held = fileBytes + pages * BYTES_PER_PAGE;
  const resident = { home, bytes: held, evict };
  for (const earlier of [...residents.values()].reverse()) {
    if (earlier.home !== home) continue;
    held += earlier.bytes;
    if (held > BUDGET) earlier.evict();
  }
  residents.set(key, resident);
}

export function forget(key: object): void {
  residents.delete(key);
}

/** OCR has workers of its own, so the files behind a scan can go ahead, as long as there is room to keep it open. */
export function mayWaitAside(fileBytes: number, until: AbortSignal): boolean {
  if (bytesAside + fileBytes > BUDGET / 2) return false;
  bytesAside += fileBytes;
  until.addEventListener("abort", () => (bytesAside -= fileBytes));
  return true;
}
