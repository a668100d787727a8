/** The open files. */

import { batch, computed, effect, signal } from "@preact/signals";
import { engine, type Options } from "../../engine";
import { count } from "../words";
import { Job } from "./job";
import { notify, perform } from "./notice";
import { preferences, type Settings, updatePreferences } from "./preferences";
import { resetViewer } from "./selection";
import { panel, WIDE } from "./shell";
import { applyTemplate } from "./templates";

const UNNOTICED_MS = 250;

export const jobs = signal<readonly Job[]>([]);
export const current = signal<Job | null>(null);
/** A file is converting that is about to take the place of the one on screen. */
export const upcoming = signal<Job | null>(null);
const openedLast = signal<readonly Job[]>([]);

export const working = computed(() => jobs.value.filter((job) => job.status.value === "working"));
export const converted = computed(() => jobs.value.filter((job) => job.status.value === "done"));

/** The value of `<body data-state>`. Once all is quiet it tells how the files opened last came out. */
export const appState = computed(() => {
  if (working.value.length) return "working";
  const shown = current.value;
  if (!shown) return engine.state.value;
  const statuses = (openedLast.value.includes(shown) ? openedLast.value : [shown]).map((job) => job.status.value);
  if (statuses.includes("done")) return "done";
  return statuses.every((status) => status === "cancelled") ? "ready" : "failed";
});

effect(() => {
  if (engine.restarts.value) {
    notify("A worker stopped, perhaps out of memory, and was replaced. Finished results are kept.", "problem");
  }
});

// The file that is about to leave the screen leaves the workers to its successor.
effect(() => (upcoming.value ? current.value?.pages.pause() : undefined));

export function show(job: Job | null) {
  if (job === current.value) return;
  batch(() => {
    resetViewer();
    current.value = job;
  });
}

/** Opens PDFs. A template among the files applies to them, or by itself to those already open. */
export function openFiles(files: readonly File[]) {
  const template = files.find((file) => /\.json$/i.test(file.name));
  const added = files.filter((file) => file !== template).map((file) => new Job(file, preferences.value.settings));
  const start = () => {
    for (const job of added) void job.run();
  };
  if (!template) start();
  if (added.length) add(added);
  if (template) void perform(() => openTemplate(template, added.length ? added : jobs.value, start));
}

async function openTemplate(file: File, targets: readonly Job[], otherwise: () => void) {
  if (!targets.length) throw new Error("Open a PDF first, then its template.");
  try {
    await applyTemplate({ name: file.name, text: await file.text() }, targets);
  } catch (error) {
    otherwise();
    throw error;
  }
}

function add(added: Job[]) {
  batch(() => {
    jobs.value = [...jobs.value, ...added];
    openedLast.value = added;
    if (added.length > 1) panel.value = "files";
    else if (!WIDE.matches) panel.value = null;
    if (added.length > 1 || engine.state.value !== "ready") show(added[0] ?? null);
    else showSoon(added[0] as Job);
  });
}

/** A quick conversion goes straight to its result, with no empty workspace flashing up and taking the processor. */
function showSoon(job: Job) {
  const [before, overdue] = [current.value, signal(false)];
  upcoming.value = job;
  setTimeout(() => (overdue.value = true), UNNOTICED_MS);
  const stop = effect(() => {
    const wanted = current.value === before && openedLast.value.includes(job);
    if (wanted && job.status.value === "working" && !overdue.value && !job.panesAllowed.value) return;
    if (wanted) show(job);
    if (upcoming.peek() === job) upcoming.value = null;
    queueMicrotask(() => stop());
  });
}

export function close(closing: readonly Job[]) {
  batch(() => {
    jobs.value = jobs.value.filter((job) => !closing.includes(job));
    openedLast.value = openedLast.value.filter((job) => !closing.includes(job));
    if (current.value && closing.includes(current.value)) show(jobs.value[0] ?? null);
    if (!jobs.value.length) panel.value = null;
  });
  for (const job of closing) job.close();
}

/** Every open file, with the one on screen first, since the user is waiting for that one. */
function inTurn(): Job[] {
  return jobs.value.toSorted((a, b) => Number(b === current.value) - Number(a === current.value));
}

export function changeSettings(change: Settings) {
  updatePreferences(({ settings }) => ({ settings: { ...settings, ...change } }));
  for (const job of inTurn()) job.configure({ ...job.settings.value, ...change });
}

export function resetSettings() {
  updatePreferences(() => ({ settings: {} }));
  for (const job of inTurn()) if (changedSettings(job).length) job.configure({});
}

export function changedSettings(job: Job) {
  const entries = Object.entries(job.settings.value) as [keyof Options, unknown][];
  return entries.filter(([name, value]) => value !== engine.defaults.value?.[name]).map(([name]) => name);
}

/** Gives the other open files the settings and corrections of this one. */
export function applyToAll(source: Job) {
  const others = jobs.value.filter((job) => job !== source);
  for (const job of others) job.adopt(source.options);
  notify(`Applied to ${count(others.length, "other file")}.`);
}

/** Files that come together often share a password, so it is tried on all that are locked. */
export function unlock(job: Job, password: string) {
  job.passwordTyped.value = true;
  for (const each of inTurn()) if (each.status.value === "locked") each.unlock(password);
}
