/** One open file. The page holds all that it takes to convert it again, so workers are free to forget it, or to die. */

import type { PDFDocumentProxy } from "pdfjs-dist";
import type { Views } from "../view";
import type { Bytes } from "./calls";
import { Copies, type Watch } from "./copies";
import { clearEasel, onEasel } from "./easel";
import type { EngineWorker } from "./engine-worker";
import { ocrLanguages } from "./ocr/languages";
import { claim, idleWorkers, limits, release } from "./pool";
import { Reporter } from "./progress";
import { outlivingWorkers, watched } from "./recovery";
import { forget, mayWaitAside, remember } from "./residents";
import { analysePages } from "./sharing";
import {
  EngineError,
  type Format,
  type Illustrated,
  type Options,
  type OutputFile,
  type Result,
  type RunControl,
  type TableText,
} from "./types";

const OPENED_AHEAD = 32 * 2 ** 20; // bytes: idle workers open a smaller file at once, before its length is known

const cancelled = () => new EngineError("cancelled", "The conversion was cancelled.");

let jobs = 0;

export class Conversion {
  readonly #job = ++jobs;
  #home: EngineWorker | null = null;
  #password: string | null | undefined;
  #lastFinished: { options: Partial<Options>; ocr: boolean | undefined } | null = null;
  #running: { stop: AbortController; result: Promise<Result> } | null = null;
  /** Pages as OCR read them, which are too slow to read twice. */
  #scans = { languages: ocrLanguages.peek(), pages: new Map<number, Bytes>() };
  #closed = false;

  constructor(readonly file: File) {}

  /** Converts the file, in place of any run in progress. Pages that the options leave as they were are kept. */
  run(options: Partial<Options> = {}, control: RunControl = {}): Promise<Result> {
    this.#running?.stop.abort(cancelled());
    const stop = new AbortController();
    const cancel = () => stop.abort(cancelled());
    if (control.signal?.aborted || this.#closed) cancel();
    control.signal?.addEventListener("abort", cancel);

    const result = new Promise<Result>((resolve, reject) => {
      stop.signal.throwIfAborted();
      stop.signal.addEventListener("abort", () => reject(stop.signal.reason));
      outlivingWorkers(() => this.#convert(options, control, stop.signal)).then(resolve, reject);
    }).finally(() => {
      control.signal?.removeEventListener("abort", cancel);
      if (this.#running?.stop === stop) this.#running = null;
    });
    this.#running = { stop, result };
    return result;
  }

  view<Name extends keyof Views>(name: Name, ...args: Parameters<Views[Name]>): Promise<ReturnType<Views[Name]>> {
    return this.#atHome((home) => home.call("view", this.#job, name, args)) as Promise<ReturnType<Views[Name]>>;
  }

  export(format: Format): Promise<OutputFile[]> {
    return this.#whenWhole((home) => home.call("export_files", this.#job, format, this.file.name));
  }

  illustrated(folder = "images"): Promise<Illustrated> {
    return this.#whenWhole((home) => home.call("illustrate", this.#job, folder));
  }

  tableText(block: number): Promise<TableText> {
    return this.#atHome((home) => home.call("table_text", this.#job, block));
  }

  /** The tables in the engine's own form, for `stackTables`. */
  tables(): Promise<Bytes> {
    return this.#whenWhole((home) => home.call("tables", this.#job));
  }

  /** Lends the file in pdf.js, for drawing a page. */
  withPictures<T>(draw: (pictures: PDFDocumentProxy) => Promise<T>): Promise<T> {
    if (this.#closed) return Promise.reject(cancelled());
    const open = async () => (await import("./pictures")).openForDisplay(this.file, this.#password);
    return onEasel(this, open, draw);
  }

  close(): void {
    this.#closed = true;
    this.#running?.stop.abort(cancelled());
    this.#leaveHome();
    clearEasel(this);
  }

  async #convert(options: Partial<Options>, control: RunControl, run: AbortSignal): Promise<Result> {
    const job = this.#job;
    const over = new AbortController();
    const signal = AbortSignal.any([run, over.signal]);
    const watch = <T>(worker: EngineWorker, call: Promise<T>) => watched(worker, call, signal, control.signal);
    const progress = new Reporter(control.onProgress, signal);

    this.#dropOutdatedScans();
    const copies = new Copies(this.file, options, watch);
    const { home, planning } = await this.#occupyHome(options, signal, watch, copies);
    let occupied = true;
    try {
      const plan = await watch(home, planning);
      progress.pageCount = plan.pageCount;
      let done = 0;
      progress.report("reading", done, plan.missing.length);
      const onPages = (numbers: number[]) => {
        done += numbers.length;
        progress.report("reading", done, plan.missing.length, numbers);
      };
      const reading = { job, file: this.file, options, home, signal, watch, onPages };
      await analysePages(reading, plan.missing, copies);
      copies.closeAll();

      const scanned = await watch(home, home.call("pages_for_ocr", job));
      const unread = scanned.filter(({ number }) => !this.#scans.pages.has(number));
      for (const { number } of scanned) {
        const content = this.#scans.pages.get(number);
        if (content) await watch(home, home.call("use_scan", job, content));
      }
      if (unread.length && control.ocr !== false) {
        occupied = !mayWaitAside(this.file.size, signal);
        if (!occupied) release(home);
        const ocr = await import("./ocr/scans").catch(() => null); // without it, the engine's warnings stand
        await ocr?.readScans(reading, unread, this.#scans.pages, (read, finished) =>
          progress.report("ocr", read, unread.length, finished),
        );
      }

      progress.report("assembling", 0, 1);
      const result = await watch(home, home.call("finish", job));
      this.#lastFinished = { options, ocr: control.ocr };
      return result;
    } finally {
      over.abort(); // whatever is left of a failed attempt
      copies.closeAll();
      if (occupied) release(home);
      if (home === this.#home) remember(this, home, this.file.size, progress.pageCount, () => this.#evict());
    }
  }

  /** A worker that has the file open, and is planning the run. The caller releases it. */
  async #occupyHome(options: Partial<Options>, signal: AbortSignal, watch: Watch, copies: Copies) {
    signal.throwIfAborted();
    if (this.#home?.alive) {
      this.#home.users++;
      return { home: this.#home, planning: this.#home.call("plan", this.#job, options) };
    }
    const worker = await claim(signal, true);
    try {
      signal.throwIfAborted();
      if (this.file.size > limits.maxFileBytes) {
        throw new EngineError("limit", `The file is larger than the limit of ${limits.maxFileBytes >> 20} MB.`);
      }
      const opening = watch(worker, worker.call("open_file", this.#job, this.file, options));
      if (this.file.size < OPENED_AHEAD) for (const idle of idleWorkers()) copies.openIn(idle).catch(() => {});
      const planning = worker.call("plan", this.#job, options);
      planning.catch(() => {}); // a file that does not open has said why
      await opening;
      this.#home = worker;
      this.#password = options.password;
      return { home: worker, planning };
    } catch (error) {
      worker.call("close_file", this.#job).catch(() => {});
      copies.closeAll();
      release(worker);
      throw error;
    }
  }

  /** Calls the home worker, first converting the file again if that worker has forgotten it or died. */
  #atHome<T>(call: (home: EngineWorker) => Promise<T>): Promise<T> {
    return outlivingWorkers(async () => {
      while (!this.#home?.alive) {
        if (this.#running) await this.#running.result.catch(() => {});
        else await this.#restore();
      }
      return call(this.#home);
    });
  }

  async #restore(): Promise<void> {
    if (this.#closed || !this.#lastFinished) throw cancelled();
    const { options, ocr } = this.#lastFinished;
    await this.run(options, { ocr }).catch((error) => {
      if (!this.#running) throw error; // otherwise the user's own run has taken over
    });
  }

  async #whenWhole<T>(call: (home: EngineWorker) => Promise<T>): Promise<T> {
    while (this.#running) await this.#running.result.catch(() => {});
    return this.#atHome(call);
  }

  #dropOutdatedScans(): void {
    if (this.#scans.languages === ocrLanguages.peek()) return;
    if (this.#scans.pages.size) this.#leaveHome();
    this.#scans = { languages: ocrLanguages.peek(), pages: new Map() };
  }

  #evict(): void {
    if (!this.#running) this.#leaveHome();
  }

  #leaveHome(): void {
    this.#home?.call("close_file", this.#job).catch(() => {});
    this.#home = null;
    forget(this);
  }
}
