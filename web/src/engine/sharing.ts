/** Phase one for one file: its home worker and any idle ones take pages from a queue. */

import type { Copies, Watch } from "./copies";
import type { EngineWorker } from "./engine-worker";
import { claim, othersAreWaiting, poolSize, release } from "./pool";
import type { Options } from "./types";

const LARGEST_SHARE = 6; // pages in one call: few enough that a view or a cancel never waits long behind it
const SHARE_RAMP = 6; // shares start small, to show text soon, and end small, so that the workers finish together
const WORTH_HELPING = 2; // with fewer pages left, reading the fonts a second time costs more than it saves
const LAST_PAGES = 6; // for each other worker

export interface Reading {
  job: number;
  file: Blob;
  options: Partial<Options>;
  home: EngineWorker;
  signal: AbortSignal;
  watch: Watch;
  onPages(numbers: number[]): void;
}

export async function analysePages(reading: Reading, numbers: number[], copies: Copies): Promise<void> {
  const { job, home, signal, watch, onPages } = reading;
  const queue = [...numbers];
  const lent = new Set<Promise<void>>();
  const over = new AbortController();
  const helpWanted = AbortSignal.any([signal, over.signal]);

  function take(): number[] {
    const taken = numbers.length - queue.length;
    const fromNearerEnd = Math.min(taken, queue.length);
    return queue.splice(0, Math.min(1 + Math.floor(fromNearerEnd / (SHARE_RAMP * poolSize)), LARGEST_SHARE));
  }

  async function workAtHome(leaving: number): Promise<void> {
    while (queue.length > leaving && !helpWanted.aborted) {
      const share = take();
      await watch(home, home.call("analyse_pages", job, share));
      onPages(share);
    }
  }

  /** Pages that a helper fails on go back into the queue. */
  async function lend(helper: EngineWorker, helping: number): Promise<void> {
    const share = take();
    const analysed = watch(helper, helper.call("analyse_for_home", helping, share));
    const delivered = analysed
      .then(async (pages) => {
        helpWanted.throwIfAborted();
        await home.call("receive_pages", job, pages);
        onPages(share);
      })
      .catch(() => void queue.unshift(...share))
      .finally(() => lent.delete(delivered));
    lent.add(delivered);
    await analysed;
  }

  async function help(helper: EngineWorker): Promise<void> {
    try {
      const helping = await copies.openIn(helper);
      await inTwoLanes(async (leaving) => {
        while (queue.length > leaving && !helpWanted.aborted && !othersAreWaiting()) await lend(helper, helping);
      });
    } finally {
      copies.closeIn(helper);
    }
  }

  async function recruit(): Promise<void> {
    while (queue.length >= WORTH_HELPING) {
      const helper = await claim(helpWanted, false, (worker) => worker !== home && queue.length >= WORTH_HELPING);
      await help(helper).finally(() => release(helper));
    }
  }

  try {
    for (let helper = 1; helper < poolSize; helper++) recruit().catch(() => {}); // home does whatever is left
    while (queue.length || lent.size) {
      await inTwoLanes(workAtHome);
      await Promise.all(lent);
      signal.throwIfAborted();
    }
  } finally {
    over.abort();
  }
}

/**
 * With a second call always waiting, a worker does not idle while the page is busy.
 * That lane leaves the last pages alone: one could wait behind a slow page while other workers are free.
 */
function inTwoLanes(work: (leaving: number) => Promise<void>): Promise<unknown> {
  return Promise.all([work(0), work(LAST_PAGES * (poolSize - 1))]);
}
