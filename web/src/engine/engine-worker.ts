/** The page's handle on one Python worker. */

import { isSingleFile, loadPack, startModuleWorker } from "./assets";
import type { Calls, Facts } from "./calls";
import { EngineError, type ErrorCode } from "./types";
import type { Reply, Request, Setup } from "./worker/messages";

interface Waiting {
  resolve(value: unknown): void;
  reject(error: EngineError): void;
}

export class WorkerGone extends EngineError {
  constructor(readonly onPurpose: boolean) {
    super("crashed", "The converter stopped while reading this file, most likely for lack of memory.");
  }
}

export class EngineWorker {
  /** Conversions that are using it now. */
  users = 0;
  onDeath = (_cause: string | null) => {};
  #gone: WorkerGone | null = null;
  readonly #waiting: Waiting[] = [];

  private constructor(private readonly worker: Worker) {
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = (event) => this.stop(event.message ?? "the worker failed");
  }

  static async start(): Promise<[EngineWorker, Facts]> {
    const [worker, wasm, stdlib, ...packages] = await Promise.all([
      startModuleWorker("engine-worker"),
      loadPack("python-wasm"),
      loadPack("python-stdlib"),
      loadPack("python-packages"),
      loadPack("python-engine"),
    ]);
    // No event tells of a worker that the browser has ended, but the locks that it held come free.
    const lifeline = !isSingleFile && navigator.locks ? crypto.randomUUID() : null;
    const started = new EngineWorker(worker);
    worker.postMessage({ wasm, stdlib, packages, lifeline } satisfies Setup);
    const facts = await started.call("start");
    if (lifeline) navigator.locks.request(lifeline, () => started.stop("the worker was ended")).catch(() => {});
    return [started, facts];
  }

  get alive(): boolean {
    return !this.#gone;
  }

  call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>): Promise<ReturnType<Calls[Name]>> {
    return new Promise((resolve, reject) => {
      if (this.#gone) return reject(this.#gone);
      const attachments: Request["attachments"] = [];
      const json = JSON.stringify([name, ...args], (_, value) =>
        value instanceof Blob || value instanceof Uint8Array ? { $bytes: attachments.push(value) - 1 } : value,
      );
      this.worker.postMessage({ json, attachments } satisfies Request);
      this.#waiting.push({ resolve, reject });
    });
  }

  /** With a cause, the worker died. With none, it is ended on purpose. */
  stop(cause: string | null = null): void {
    if (this.#gone) return;
    this.#gone = new WorkerGone(cause === null);
    this.worker.terminate();
    if (cause) console.warn(`A Broadsheet worker stopped: ${cause}`);
    this.onDeath(cause);
    for (const call of this.#waiting.splice(0)) call.reject(this.#gone);
  }

  #receive(reply: Reply): void {
    if ("fatal" in reply) this.stop(reply.fatal);
    else if ("code" in reply) this.#waiting.shift()?.reject(new EngineError(reply.code as ErrorCode, reply.message));
    else this.#waiting.shift()?.resolve(reply.value);
  }
}
