/** The large files of the app, which the build names in the page: by address on the site, in full in the single file. */

import { EngineError } from "./types";
import { inflate } from "./worker/packs";

const elements = new Map(
  [...document.querySelectorAll<HTMLElement>("[data-asset]")].map((element) => [element.dataset.asset ?? "", element]),
);
const packs = new Map<string, Promise<Blob>>();
const scripts = new Map<string, Promise<string>>();

export const assetNames = [...elements.keys()];
export const isSingleFile = import.meta.env.MODE === "single-file";

/** An asset as it ships, gzipped. */
export function loadPack(name: string): Promise<Blob> {
  return once(packs, name, async () => {
    const element = elements.get(name) as HTMLElement;
    if (isSingleFile) return new Blob([decodeBase64(element.textContent)]);
    try {
      const response = await fetch(element.dataset.url as string);
      if (response.ok) return await response.blob();
    } catch {}
    throw new EngineError(
      "unavailable",
      "A part of Broadsheet could not be loaded. Check the connection, then reload.",
    );
  });
}

export async function loadAsset(name: string, type?: string): Promise<Blob> {
  return inflate(await loadPack(name), type).blob();
}

/**
 * A worker started from an address would be free of the page's Content Security Policy; one from a blob or from data
 * inherits it. From `file://`, Chromium starts module workers from data only.
 */
export async function startModuleWorker(name: string): Promise<Worker> {
  const url = await once(scripts, name, async () => {
    const script = await loadAsset(name, "text/javascript");
    return isSingleFile ? dataUrl(script) : URL.createObjectURL(script);
  });
  return new Worker(url, { type: "module", name });
}

/** A failure is not remembered, so that a later call tries again. */
export function once<T>(cache: Map<string, Promise<T>>, key: string, make: () => Promise<T>): Promise<T> {
  let made = cache.get(key);
  if (!made) {
    made = make();
    made.catch(() => cache.delete(key));
    cache.set(key, made);
  }
  return made;
}

function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(blob);
  });
}
