/** Getting files from the user: by a dialog, or dropped, folders included. */

import { openFiles } from "../state/jobs";
import { notify, perform } from "../state/notice";

export const FILE_INPUT = "pdf-files";

interface Found {
  file: File;
  path: string;
}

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
  choose({ webkitdirectory: true }, (files) =>
    openFound(files.filter((file) => isPdf(file.name)).map((file) => ({ file, path: file.webkitRelativePath }))),
  );
}

export function openDropped(transfer: DataTransfer) {
  // Each entry takes the browser milliseconds to look up, and a folder never has a type.
  if ([...transfer.files].every((file) => file.type)) return openFiles([...transfer.files]);
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some((entry) => entry.isDirectory)) return openFiles([...transfer.files]);
  void perform(async () => openFound((await Promise.all(entries.map(pdfsIn))).flat()));
}

/** Files of one name take their folder's name as well, so that the rows of a stacked table can be told apart. */
function openFound(found: Found[]) {
  if (!found.length) return notify("That folder holds no PDFs.", "problem");
  const namesakes = Map.groupBy(found, ({ file }) => file.name);
  const named = ({ file, path }: Found) =>
    namesakes.get(file.name)?.length === 1
      ? file
      : new File([file], path.split("/").filter(Boolean).slice(-2).join("-"));
  openFiles(found.sort((a, b) => byName(a.path, b.path)).map(named));
}

async function pdfsIn(entry: FileSystemEntry): Promise<Found[]> {
  if (entry.isFile) {
    if (!isPdf(entry.name)) return [];
    const file = await new Promise<File>((ok, fail) => (entry as FileSystemFileEntry).file(ok, fail));
    return [{ file, path: entry.fullPath }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = () => new Promise<FileSystemEntry[]>((ok, fail) => reader.readEntries(ok, fail));
  const entries = [];
  for (let some = await nextBatch(); some.length; some = await nextBatch()) entries.push(...some);
  return (await Promise.all(entries.map(pdfsIn))).flat();
}
