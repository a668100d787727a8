/** Getting files from the user: by a dialog, or dropped, folders included. */

import { openFiles } from "../state/jobs";
import { notify, perform } from "../state/notice";

export const FILE_INPUT = "pdf-files";

const byName = new Intl.Collator("en", { numeric: true }).compare;
// Names that start with a dot are the system's own, such as the resource forks that macOS leaves.
const isPdf = (name: string) => /^[^.].*\.pdf$/i.test(name);

export function choosePdfs() {
  document.getElementById(FILE_INPUT)?.click();
}

export function choose(
  properties: { accept?: string; multiple?: true; webkitdirectory?: true },
  use: (files: File[]) => unknown,
) {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", ...properties });
  input.addEventListener("change", () => perform(async () => use([...(input.files ?? [])])));
  input.click();
}

export function chooseFolder() {
  choose({ webkitdirectory: true }, (files) => {
    const pdfs = files.filter((file) => isPdf(file.name));
    openFound(pdfs.sort((a, b) => byName(a.webkitRelativePath, b.webkitRelativePath)));
  });
}

export function openDropped(transfer: DataTransfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const dropped = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  if (!dropped.some(({ entry }) => entry?.isDirectory)) return openFiles([...transfer.files]);
  void perform(async () => {
    const found = dropped.map(({ entry, file }) => (entry?.isDirectory ? pdfsIn(entry) : file ? [file] : []));
    openFound((await Promise.all(found)).flat());
  });
}

function openFound(files: File[]) {
  if (files.length) openFiles(files);
  else notify("That folder holds no PDFs.", "problem");
}

async function pdfsIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    return isPdf(entry.name) ? [await new Promise((ok, fail) => (entry as FileSystemFileEntry).file(ok, fail))] : [];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((ok, fail) => reader.readEntries(ok, fail));
  const entries = [];
  for (let some = await nextBatch(); some.length; some = await nextBatch()) entries.push(...some);
  return (await Promise.all(entries.sort((a, b) => byName(a.name, b.name)).map(pdfsIn))).flat();
}
