/** Passes on a run's progress, but not so often that redrawing it takes the processor from the workers. */

import type { Progress } from "./types";

const INTERVAL = 100; // ms

export class Reporter {
  pageCount = 0;
  #latest: Omit<Progress, "finished" | "pageCount"> | null = null;
  #finished: number[] = [];
  #timer: number | undefined;

  constructor(
    private readonly listener: ((progress: Progress) => void) | undefined,
    private readonly signal: AbortSignal,
  ) {}

  report(stage: Progress["stage"], done: number, total: number, finished: number[] = []): void {
    const isNews = stage !== this.#latest?.stage || (finished.length > 0 && this.#latest.done === 0);
    this.#latest = { stage, done, total };
    this.#finished.push(...finished);
    if (isNews) this.#pass();
    else this.#timer ??= window.setTimeout(() => this.#pass(), INTERVAL);
  }

  #pass(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.signal.aborted || !this.#latest) return;
    this.listener?.({ ...this.#latest, pageCount: this.pageCount, finished: this.#finished.splice(0) });
  }
}
