/** Bounds a worker's memory over a long batch: it forgets the files that it converted longest ago. */

import type { EngineWorker } from "./engine-worker";

const BUDGET = 256 * 2 ** 20; // bytes for each worker
const BYTES_PER_PAGE = 200_000; // a full page of text, analysed and assembled

const residents = new Map<object, { home: EngineWorker; bytes: number; evict(): void }>();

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
