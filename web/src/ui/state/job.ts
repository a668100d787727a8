import { batch, computed, signal } from "@preact/signals";
import { Conversion, EngineError, type Options, type Progress, type Result } from "../../engine";
import { messageOf, runName, runsOf } from "../words";
import { History } from "./history";
import { PageViews } from "./pageViews";

// A conversion that ends within these times has the processor to itself.
const EARLY_TEXT_MS = 700;
const EARLY_PICTURES_MS = 1500;
const LONG_FILE_PAGES = 50; // it will take longer, so its text need not wait

export type Status = "working" | "done" | "locked" | "failed" | "cancelled";
export type Edits = Pick<Options, "corrections" | "template_page_size">;

let jobsMade = 0;

/** One open file: its options, its corrections and its latest result. */
export class Job {
  readonly id = ++jobsMade;
  readonly conversion: Conversion;
  readonly pages = new PageViews((page) => this.conversion.view("page", page));
  readonly edits = new History<Edits>({ corrections: [], template_page_size: null });
  readonly settings = signal<Partial<Options>>({});
  readonly status = signal<Status>("working");
  readonly problem = signal("");
  readonly progress = signal<Progress | null>(null);
  /** Stays through later runs, so that a failed one loses nothing. */
  readonly result = signal<Result | null>(null);
  readonly panesAllowed = signal(false);
  readonly picturesAllowed = signal(false);
  readonly ocrStopped = signal(false);
  readonly passwordTyped = signal(false);
  /** There is a result, and no newer one is on its way. */
  readonly hasOutput = computed(() => this.result.value !== null && this.status.value !== "working");

  private readonly pageCount = computed(() => this.progress.value?.pageCount ?? 0);
  /** The numbers of the pages to show. */
  readonly numbers = computed(
    () =>
      this.result.value?.view.pages.map((page) => page.number) ??
      Array.from({ length: this.pageCount.value }, (_, index) => index + 1),
  );

  private password: string | null = null;
  private finished = new Set<number>();
  private running = new AbortController();

  constructor(
    readonly file: File,
    settings: Partial<Options>,
  ) {
    this.conversion = new Conversion(file);
    this.settings.value = settings;
    setTimeout(() => (this.panesAllowed.value = true), EARLY_TEXT_MS);
  }

  get name() {
    return this.file.name;
  }

  /** Everything that a template holds. */
  get options(): Partial<Options> {
    return { ...this.settings.value, ...this.edits.present.value };
  }

  get finishedCount() {
    return this.finished.size;
  }

  configure(settings: Partial<Options>) {
    this.settings.value = settings;
    void this.run();
  }

  correct(edits: Edits) {
    this.edits.push(edits);
    void this.run();
  }

  /** Takes the settings and corrections of a template, or of another file. */
  adopt({ corrections = [], template_page_size = null, password: _, ...settings }: Partial<Options>) {
    this.settings.value = settings;
    this.correct({ corrections, template_page_size });
  }

  undo(by: -1 | 1 = -1) {
    if (this.edits.step(by)) void this.run();
  }

  unlock(password: string) {
    this.password = password;
    void this.run();
  }

  /** Stopping OCR still gives the pages that have text of their own. */
  setOcr(wanted: boolean) {
    this.ocrStopped.value = !wanted;
    void this.run();
  }

  cancel() {
    if (this.status.value !== "working") return;
    this.running.abort();
    this.stop("cancelled");
  }

  keepFinishedPages() {
    const runs = runsOf([...this.finished].sort((a, b) => a - b));
    this.configure({ ...this.settings.value, pages: runs.map((run) => runName(run, "-")).join(",") });
  }

  close() {
    this.running.abort();
    this.conversion.close();
  }

  async run() {
    const running = new AbortController();
    this.running = running;
    this.pages.hold();
    this.status.value = "working";
    const superseded = () => this.running !== running || running.signal.aborted;
    try {
      const result = await this.conversion.run(
        { ...this.options, password: this.password },
        { signal: running.signal, ocr: !this.ocrStopped.value, onProgress: this.reporter(superseded) },
      );
      if (!superseded()) this.finish(result);
    } catch (error) {
      if (!superseded()) this.fail(error);
    }
  }

  private reporter(superseded: () => boolean) {
    let began: number | undefined;
    return (progress: Progress) => {
      if (superseded()) return;
      began ??= performance.now();
      const slow = performance.now() - began > EARLY_PICTURES_MS || progress.stage === "ocr";
      for (const page of progress.finished) this.finished.add(page);
      this.pages.offer(progress.finished);
      batch(() => {
        this.progress.value = progress;
        if (progress.total > LONG_FILE_PAGES) this.panesAllowed.value = true;
        if (slow) this.picturesAllowed.value = true;
      });
    };
  }

  private finish(result: Result) {
    batch(() => {
      this.result.value = result;
      this.pages.renew(this.numbers.value, result.view.opening);
      this.panesAllowed.value = this.picturesAllowed.value = true;
      this.status.value = "done";
    });
  }

  private fail(error: unknown) {
    this.problem.value = messageOf(error);
    this.stop(error instanceof EngineError && error.code === "password" ? "locked" : "failed");
  }

  /** Ends a run without a new result. What there is stays on show. */
  private stop(status: Status) {
    if (this.result.value) this.pages.offer(this.numbers.value);
    if (this.progress.value) this.picturesAllowed.value = true;
    this.status.value = status;
  }
}
