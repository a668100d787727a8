/** Starts the workers, lends them out, and replaces any that die. */

import { signal } from "@preact/signals";
import { loadAsset } from "./assets";
import { EngineWorker } from "./engine-worker";
import { EngineError, type Options } from "./types";

const MOST_BY_DEFAULT = 4; // each holds its own Python, and assembling a document uses only one
const MOST_ON_REQUEST = 16;
const WARM_UPS = 32; // under a second in all, by when the browser has optimised the busy parts of Python
const REST_AFTER = 150; // ms without work, in which the page has asked for what it shows

interface Claim {
  /** A file that has no worker yet goes before help with another. */
  urgent: boolean;
  accepts(worker: EngineWorker): boolean;
  grant(worker: EngineWorker): void;
  refuse(error: unknown): void;
}

export const engine = {
  state: signal<"loading" | "ready" | "failed">("loading"),
  failure: signal(""),
  /** How many workers have died and been replaced. */
  restarts: signal(0),
  defaults: signal<Options | null>(null),
};

export const poolSize = chooseSize();
export const limits = { maxFileBytes: Number.POSITIVE_INFINITY };

const workers = new Set<EngineWorker>();
const claims = new Set<Claim>();
let starting = 0;

function chooseSize(): number {
  const asked = Math.floor(Number(new URLSearchParams(location.search).get("workers")));
  if (asked >= 1) return Math.min(asked, MOST_ON_REQUEST);
  const { hardwareConcurrency, deviceMemory = MOST_BY_DEFAULT } = navigator as Navigator & { deviceMemory?: number };
  return Math.max(1, Math.floor(Math.min(hardwareConcurrency, deviceMemory, MOST_BY_DEFAULT)));
}

/** The first worker starts alone, so that the page is ready sooner. */
export async function startPool(): Promise<void> {
  await addWorker(WARM_UPS);
  if (workers.size) await Promise.all(Array.from({ length: poolSize - 1 }, () => addWorker(WARM_UPS)));
  performance.mark("broadsheet:pool-started");
}

async function addWorker(warmUps = 0): Promise<void> {
  starting++;
  try {
    const [[worker, facts], sample] = await Promise.all([EngineWorker.start(), loadAsset("sample")]);
    warmUp(worker, sample, warmUps).catch(() => {});
    worker.onDeath = (cause) => {
      workers.delete(worker);
      if (cause) engine.restarts.value++;
      addWorker();
    };
    workers.add(worker);
    limits.maxFileBytes = facts.maxFileBytes;
    engine.defaults.value ??= facts.defaults;
    engine.state.value = "ready";
  } catch (error) {
    if (!workers.size && starting === 1) fail(error);
  } finally {
    starting--;
    settleClaims();
  }
}

/** It stops as soon as there is real work. */
async function warmUp(worker: EngineWorker, sample: Blob, rounds: number): Promise<void> {
  for (let round = 0; round < rounds && !claims.size && !worker.users; round++) await worker.call("warm_up", sample);
}

function fail(error: unknown): void {
  engine.failure.value =
    error instanceof EngineError && error.code === "unavailable"
      ? error.message
      : "Broadsheet could not start. It needs a recent browser, with WebAssembly switched on.";
  engine.state.value = "failed";
}

/** Waits for an idle worker. The caller gives it back with `release`. */
export function claim(signal: AbortSignal, urgent: boolean, accepts: Claim["accepts"] = () => true) {
  return new Promise<EngineWorker>((grant, refuse) => {
    signal.throwIfAborted();
    const claimed = { urgent, accepts, grant, refuse };
    claims.add(claimed);
    signal.addEventListener("abort", () => claims.delete(claimed) && refuse(signal.reason), { once: true });
    settleClaims();
  });
}

export function release(worker: EngineWorker): void {
  worker.users--;
  settleClaims();
  setTimeout(() => worker.users || worker.call("rest").catch(() => {}), REST_AFTER);
}

/** For a short call, which can go between the pages of a busy worker. */
export async function anyWorker(): Promise<EngineWorker> {
  const [leastBusy] = [...workers].sort((a, b) => a.users - b.users);
  if (leastBusy) return leastBusy;
  const worker = await claim(new AbortController().signal, true);
  release(worker);
  return worker;
}

export function idleWorkers(): EngineWorker[] {
  return [...workers].filter((worker) => !worker.users);
}

export function othersAreWaiting(): boolean {
  return [...claims].some((each) => each.urgent);
}

function settleClaims(): void {
  if (engine.state.peek() === "failed") {
    for (const each of claims) each.refuse(new EngineError("unavailable", engine.failure.peek()));
    claims.clear();
  }
  for (const worker of workers) {
    if (worker.users) continue;
    const able = [...claims].filter((each) => each.accepts(worker));
    const chosen = able.find((each) => each.urgent) ?? able[0];
    if (!chosen) continue;
    claims.delete(chosen);
    worker.users++;
    chosen.grant(worker);
  }
}
