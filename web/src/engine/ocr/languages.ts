/** The languages that OCR reads: those that the build ships, and any that the user opens. */

import { signal } from "@preact/signals";
import { assetNames, loadAsset } from "../assets";
import { EngineError } from "../types";
import { inflate } from "../worker/packs";

const PREFIX = "ocr-language-";

const opened = new Map<string, Blob>();

/** Tesseract's codes, such as "eng". */
export const ocrLanguages = signal(
  assetNames.filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length)),
);

export async function languageData(code: string): Promise<Blob> {
  return opened.get(code) ?? loadAsset(PREFIX + code);
}

/** The language serves until the page is closed. A file's next run reads its scans again. */
export async function addOcrLanguage(file: File): Promise<void> {
  const code = /^\w+/.exec(file.name)?.[0] ?? "other";
  const { Recogniser } = await import("./recogniser");
  try {
    const data = file.name.endsWith(".gz") ? await inflate(file).blob() : new Blob([await file.arrayBuffer()]);
    (await Recogniser.start([code], async () => data)).stop();
    opened.set(code, data);
  } catch (error) {
    if (error instanceof EngineError) throw error;
    throw new EngineError("option", `${file.name} is not a Tesseract language file, such as deu.traineddata.`);
  }
  ocrLanguages.value = [code, ...ocrLanguages.peek().filter((other) => other !== code)];
}
