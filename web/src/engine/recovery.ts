/** What is done about a worker that dies, and about one that will not stop. */

import { type EngineWorker, WorkerGone } from "./engine-worker";

const CANCEL_GRACE = 1000; // ms that a cancelled call may take to return before its worker is ended

/** A worker may have died of another file's doing, so one death is forgiven. */
export async function outlivingWorkers<T>(attempt: () => Promise<T>): Promise<T> {
  for (let deaths = 0; ; ) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof WorkerGone) || (!error.onPurpose && ++deaths > 1)) throw error;
    }
  }
}

/** Python cannot be interrupted, so a worker that outstays the user's cancel is ended. */
export async function watched<T>(
  worker: EngineWorker,
  call: Promise<T>,
  run: AbortSignal,
  user?: AbortSignal,
): Promise<T> {
  let timer: number | undefined;
  const startTimer = () => {
    timer = window.setTimeout(() => worker.stop(), CANCEL_GRACE);
  };
  user?.addEventListener("abort", startTimer);
  try {
    const value = await call;
    run.throwIfAborted();
    return value;
  } finally {
    user?.removeEventListener("abort", startTimer);
    clearTimeout(timer);
  }
}
