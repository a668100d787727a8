/** Everything that the user can take away. */

import { type Format, stackTables } from "../../engine";
import type { Place } from "../../view";
import { paint } from "../pages/paint";
import type { Job } from "../state/job";
import { notify, perform } from "../state/notice";
import { Archive } from "./archive";
import { save, saveFile, stemOf } from "./save";

const FIGURE_SCALE = 200 / 72; // 200 dots an inch
const PREPARING = "Preparing the download…";

export const FORMATS: { format: Format; name: string; note: string; tables?: true }[] = [
  { format: "text", name: "Plain text", note: ".txt" },
  { format: "html", name: "Web page", note: ".html" },
  { format: "json", name: "JSON, with positions", note: ".json" },
  { format: "chunks", name: "Chunks for retrieval", note: ".jsonl" },
  { format: "xlsx", name: "Tables as a workbook", note: ".xlsx", tables: true },
  { format: "csv", name: "Tables as CSV", note: ".csv", tables: true },
];

export const hasTables = (job: Job) => Boolean(job.result.value?.view.tables.length);

export function downloadMarkdown(job: Job) {
  save(`${stemOf(job.name)}.md`, job.result.value?.markdown ?? "");
}

export function download(job: Job, format: Format) {
  return perform(async () => {
    const files = await job.conversion.export(format);
    if (files.length === 1 && files[0]) return saveFile(files[0]);
    const archive = new Archive();
    for (const { name, bytes } of files) await archive.add(name, bytes);
    save(`${stemOf(job.name)}-${format}.zip`, archive.finish());
  }, PREPARING);
}

export function downloadTable(job: Job, index: number) {
  return perform(async () => {
    const file = (await job.conversion.export("csv"))[index];
    if (file) saveFile(file);
  }, PREPARING);
}

export function downloadStacked(jobs: readonly Job[]) {
  return perform(async () => saveFile(await stackTables(jobs.map((job) => job.conversion))), PREPARING);
}

export function downloadAllMarkdown(jobs: readonly Job[]) {
  return perform(async () => {
    const archive = new Archive();
    for (const job of jobs) {
      for (const { name, bytes } of await job.conversion.export("md")) {
        await archive.add(`${archive.unique(stemOf(name))}.md`, bytes);
      }
    }
    save("markdown.zip", archive.finish());
  }, PREPARING);
}

/** Every format and the figures. Several files get a folder each. */
export function downloadEverything(jobs: readonly Job[]) {
  return perform(async () => {
    const archive = new Archive();
    for (const job of jobs) await addEverything(archive, job, jobs.length > 1);
    save(`${jobs.length === 1 && jobs[0] ? stemOf(jobs[0].name) : "broadsheet"}.zip`, archive.finish());
  }, PREPARING);
}

async function addEverything(archive: Archive, job: Job, inFolder: boolean) {
  const formats = FORMATS.filter(({ tables }) => !tables || hasTables(job));
  const files = [];
  for (const { format } of formats) files.push(...(await job.conversion.export(format)));
  const stem = stemOf(files[0]?.name ?? job.name); // as the engine made it safe for a file system
  const folder = inFolder ? `${archive.unique(stem)}/` : "";
  const { markdown, figures } = await job.conversion.illustrated();
  await archive.add(`${folder}${stem}.md`, new TextEncoder().encode(markdown));
  for (const { name, bytes } of files) await archive.add(folder + name, bytes);
  for (const figure of figures) {
    const picture = await pictureOf(job, figure).catch(() => null);
    if (picture) await archive.add(folder + figure.path, picture);
    else notify(`A figure on page ${figure.page} of ${job.name} could not be drawn, and is not in the ZIP.`, "problem");
  }
}

async function pictureOf(job: Job, place: Place) {
  const canvas = await paint(job, place, FIGURE_SCALE);
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, "image/png"));
  return blob && new Uint8Array(await blob.arrayBuffer());
}

export function copyMarkdown(job: Job) {
  return perform(async () => {
    await navigator.clipboard.writeText(job.result.value?.markdown ?? "");
    notify("Markdown copied.");
  });
}

export function copyTable(job: Job, block: number) {
  return perform(async () => {
    // Safari allows the write only during the click, so the contents are promised.
    const table = job.conversion.tableText(block);
    const as = async (type: string, kind: "tsv" | "html") => new Blob([(await table)[kind]], { type });
    const item = new ClipboardItem({ "text/plain": as("text/plain", "tsv"), "text/html": as("text/html", "html") });
    await navigator.clipboard.write([item]);
    notify("Table copied. It pastes into a spreadsheet as cells.");
  });
}
