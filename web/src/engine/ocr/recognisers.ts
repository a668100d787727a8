/** Lends out recognisers, as many as the pool has workers. They start on demand and end when they have stood idle. */

import { poolSize } from "../pool";
import { languageData, ocrLanguages } from "./languages";
import { Recogniser } from "./recogniser";

const IDLE_LIFE = 30_000; // ms

const idle = new Map<Recogniser, number>();
const waiting: (() => void)[] = [];
let lent = 0;

export async function withRecogniser(signal: AbortSignal, use: (recogniser: Recogniser) => Promise<void>) {
  if (lent < poolSize) lent++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    signal.throwIfAborted();
    const recogniser = takeIdle() ?? (await Recogniser.start(ocrLanguages.peek(), languageData));
    const stop = () => recogniser.stop(signal.reason);
    signal.addEventListener("abort", stop);
    try {
      signal.throwIfAborted();
      await use(recogniser);
    } finally {
      signal.removeEventListener("abort", stop);
      rest(recogniser);
    }
  } finally {
    const next = waiting.shift();
    if (next) next();
    else lent--;
  }
}

function takeIdle(): Recogniser | undefined {
  for (const [recogniser, timer] of idle) {
    clearTimeout(timer);
    idle.delete(recogniser);
    if (recogniser.alive && recogniser.languages === ocrLanguages.peek()) return recogniser;
    recogniser.stop();
  }
}

function rest(recogniser: Recogniser): void {
  const end = () => idle.delete(recogniser) && recogniser.stop();
  idle.set(recogniser, window.setTimeout(end, IDLE_LIFE));
}
