import type { OutputFile } from "../../engine";

const URL_LIFETIME_MS = 60_000; // a browser that asks where to save reads the blob later

export function save(name: string, content: BlobPart) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFETIME_MS);
}

export const saveFile = ({ name, bytes }: OutputFile) => save(name, bytes);

export const stemOf = (name: string) => name.replace(/\.[^.]*$/, "");
