/** pdf.js, which draws pages and never supplies text. It gets its worker and its data from the app's own assets. */

import { unzipSync } from "fflate";
import {
  GlobalWorkerOptions,
  getDocument,
  type PDFDocumentProxy,
  PDFWorker,
  VerbosityLevel,
} from "pdfjs-dist/legacy/build/pdf.mjs";
import { loadPack, once, startModuleWorker } from "./assets";
import { inflatedBytes } from "./worker/packs";

const PACKS = { cMapUrl: "pdfjs-cmaps", standardFontDataUrl: "pdfjs-fonts", wasmUrl: "pdfjs-wasm" };
const verbosity = VerbosityLevel.ERRORS;

const archives = new Map<string, Promise<Uint8Array>>();
const workers = new Map<string, Promise<PDFWorker>>();
const renderers = new Map<string, Promise<void>>();

class PackedData {
  async fetch({ kind, filename }: { kind: keyof typeof PACKS; filename: string }): Promise<Uint8Array> {
    const archive = await once(archives, kind, () => loadPack(PACKS[kind]).then(inflatedBytes));
    const data = unzipSync(archive, { filter: ({ name }) => name === filename })[filename];
    if (!data) throw new Error(`${filename} is not among pdf.js's data`);
    return data;
  }
}

/** Its pages are drawn in a worker, which leaves this thread to the text. The worker takes one file at a time. */
export function openForDisplay(file: Blob, password?: string | null): Promise<PDFDocumentProxy> {
  const renderer = once(renderers, "shared", async () => {
    GlobalWorkerOptions.rendererPorts = [await startModuleWorker("pdfjs-renderer")];
  });
  return openPictures(file, password, renderer);
}

export async function openPictures(file: Blob, password?: string | null, renderer?: Promise<void>) {
  const [data, worker] = await Promise.all([
    file.arrayBuffer(),
    once(workers, "shared", async () => PDFWorker.create({ port: await startModuleWorker("pdfjs-worker"), verbosity })),
    renderer,
  ]);
  return getDocument({
    data,
    worker,
    password: password ?? undefined,
    BinaryDataFactory: PackedData,
    useWorkerFetch: false,
    disableWorkerRendering: !renderer,
    verbosity,
  }).promise;
}
