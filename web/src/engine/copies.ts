/** The copies of one file that are open in workers other than its home. */

import type { EngineWorker } from "./engine-worker";
import type { Options } from "./types";

/** Sees that a worker which a cancelled call holds up is ended. */
export type Watch = <T>(worker: EngineWorker, call: Promise<T>) => Promise<T>;

let copiesMade = 0;

export class Copies {
  readonly #open = new Map<EngineWorker, { job: number; opened: Promise<unknown> }>();

  constructor(
    private readonly file: Blob,
    private readonly options: Partial<Options>,
    private readonly watch: Watch,
  ) {}

  /** The number of the copy. It is not the file's own, since this worker may yet become its home. */
  async openIn(worker: EngineWorker): Promise<number> {
    let copy = this.#open.get(worker);
    if (!copy) {
      const job = -++copiesMade;
      copy = { job, opened: this.watch(worker, worker.call("open_file", job, this.file, this.options)) };
      this.#open.set(worker, copy);
    }
    await copy.opened;
    return copy.job;
  }

  closeIn(worker: EngineWorker): void {
    const copy = this.#open.get(worker);
    if (copy) worker.call("close_file", copy.job).catch(() => {});
    this.#open.delete(worker);
  }

  closeAll(): void {
    for (const worker of this.#open.keys()) this.closeIn(worker);
  }
}
