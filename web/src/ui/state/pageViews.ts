import { batch, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { PageView } from "../../view";

const KEPT_PAGES = 60;

/** The detail of pages, fetched one at a time and only while something on screen reads it. */
export class PageViews {
  private readonly slots = new Map<number, Signal<PageView | null>>();
  private readonly watched = new Set<number>();
  private readonly fresh = new Set<number>();
  private available = new Set<number>();
  private edition = 0;
  private fetching = false;
  private paused = false;

  constructor(private readonly fetch: (page: number) => Promise<PageView | null>) {}

  of(page: number): ReadonlySignal<PageView | null> {
    return this.slot(page);
  }

  /** These pages can be asked for, ahead of the finished document. */
  offer(pages: readonly number[]) {
    for (const page of pages) this.available.add(page);
    void this.fetchWatched();
  }

  /** A new conversion has begun. What is on screen stays until it ends. */
  hold() {
    this.edition++;
    this.available.clear();
  }

  /** Nothing more is fetched until the returned function is called. */
  pause() {
    this.paused = true;
    return () => {
      this.paused = false;
      void this.fetchWatched();
    };
  }

  /** A conversion has ended with these pages. */
  renew(pages: readonly number[], known: readonly PageView[]) {
    this.edition++;
    this.available = new Set(pages);
    this.fresh.clear();
    batch(() => {
      for (const [page, slot] of this.slots) {
        if (!this.watched.has(page) || !this.available.has(page)) slot.value = null;
      }
      for (const view of known) this.store(view.number, view);
    });
    void this.fetchWatched();
  }

  /** For a step by keyboard onto a page that is not on screen yet. */
  async load(page: number): Promise<PageView | null> {
    const view = this.slot(page).peek();
    return view ?? (this.available.has(page) ? this.fetch(page) : null);
  }

  private slot(page: number) {
    let slot = this.slots.get(page);
    if (!slot) {
      slot = signal<PageView | null>(null, {
        watched: () => {
          this.watched.add(page);
          queueMicrotask(() => void this.fetchWatched());
        },
        unwatched: () => this.watched.delete(page),
      });
      this.slots.set(page, slot);
    }
    return slot;
  }

  private store(page: number, view: PageView | null) {
    this.fresh.add(page);
    this.slot(page).value = view;
    const oldest = this.fresh.size > KEPT_PAGES && [...this.fresh].find((each) => !this.watched.has(each));
    if (oldest) {
      this.fresh.delete(oldest);
      this.slot(oldest).value = null;
    }
  }

  private async fetchWatched() {
    if (this.fetching) return;
    this.fetching = true;
    for (let page = this.next(); page !== undefined; page = this.next()) {
      const edition = this.edition;
      // A page that cannot be had now stays blank; the conversion itself reports the cause.
      const view = await this.fetch(page).catch(() => undefined);
      if (edition !== this.edition) continue;
      if (view === undefined) this.available.delete(page);
      else this.store(page, view);
    }
    this.fetching = false;
  }

  private next() {
    if (this.paused) return undefined;
    return [...this.watched].find((page) => this.available.has(page) && !this.fresh.has(page));
  }
}
