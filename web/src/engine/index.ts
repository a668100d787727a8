/** The engine as the interface sees it. It starts loading on import. */

import { loadAsset } from "./assets";
import type { Bytes } from "./calls";
import type { Conversion } from "./conversion";
import { installOffline } from "./offline";
import { anyWorker, startPool } from "./pool";
import type { Options, OutputFile } from "./types";

export { Conversion } from "./conversion";
export { addOcrLanguage, ocrLanguages } from "./ocr/languages";
export { offline, singleFile } from "./offline";
export { engine } from "./pool";
export * from "./types";

startPool().then(installOffline);

export async function openSample(): Promise<File> {
  return new File([await loadAsset("sample")], "sample.pdf", { type: "application/pdf" });
}

/** One workbook, in which tables with the same header share a sheet. */
export async function stackTables(conversions: readonly Conversion[]): Promise<OutputFile> {
  const files: [string, Bytes][] = [];
  for (const conversion of conversions) files.push([conversion.file.name, await conversion.tables()]);
  return (await anyWorker()).call("stack_tables", files);
}

export async function writeTemplate(options: Partial<Options>): Promise<string> {
  return (await anyWorker()).call("write_template", options);
}

export async function readTemplate(text: string): Promise<Options> {
  return (await anyWorker()).call("read_template", text);
}

/** The licences of everything in the app, as a text to link to. */
export async function noticesUrl(): Promise<string> {
  return URL.createObjectURL(await loadAsset("notices", "text/plain;charset=utf-8"));
}
