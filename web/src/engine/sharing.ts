/** Phase one for one file: its home worker and any idle ones take pages from a queue. */

import type { EngineWorker } from "./engine-worker";
import { claim, othersAreWaiting, poolSize, release } from "./pool";
import type { Options } from "./types";

const LARGEST_SHARE = 6; // pages in one call: few enough that a view or a cancel never waits long behind it
const SHARE_RAMP = 6; // shares start small, to show text soon, and end small, so that the workers finish together
const WORTH_HELPING = 3; // with fewer pages left, opening the file a second time costs more than it saves

export interface Reading {
  job: number;
  file: Blob;
  options: Partial<Options>;
  home: EngineWorker;
  signal: AbortSignal;
  /** Sees that a worker which a cancelled call holds up is ended. */
  watch<T>(worker: EngineWorker, call: Promise<T>): Promise<T>;
  onPages(numbers: number[]): void;
}

let helpings = 0;

export async function analysePages(reading: Reading, numbers: number[]): Promise<void> {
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

  async function workAtHome(): Promise<void> {
    while (queue.length && !helpWanted.aborted) {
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
    const helping = -++helpings; // not the job's own number, since this worker may become its home
    const lane = async () => {
      while (queue.length && !helpWanted.aborted && !othersAreWaiting()) await lend(helper, helping);
    };
    try {
      await watch(helper, helper.call("open_file", helping, reading.file, reading.options));
      await inTwoLanes(lane);
    } finally {
      helper.call("close_file", helping).catch(() => {});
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

/** With a second call always waiting, a worker does not idle while the page is busy. */
function inTwoLanes(work: () => Promise<void>): Promise<unknown> {
  return Promise.all([work(), work()]);
}
