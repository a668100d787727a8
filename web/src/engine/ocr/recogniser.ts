/** One tesseract.js worker. */

import { createWorker, OEM, PSM, type Worker as Tesseract } from "tesseract.js";
import { loadAsset, once } from "../assets";
import type { Bytes } from "../calls";

const NOWHERE = "pack:/"; // each of tesseract.js's paths would otherwise be a CDN

const scripts = new Map<string, Promise<string>>();

export class Recogniser {
  alive = true;
  #onProgress = (_share: number) => {};
  #onFailure = (_reason: unknown) => {};
  #tesseract!: Tesseract;

  private constructor(readonly languages: string[]) {}

  static async start(languages: string[], load: (code: string) => Promise<Blob>): Promise<Recogniser> {
    const [workerPath, files] = await Promise.all([workerScript(), Promise.all(languages.map(load))]);
    const recogniser = new Recogniser(languages);
    // tesseract.js mistakes language data for its name, so the files are written by hand, and entered in this list,
    // which it keeps as the languages that it need not download.
    const loaded: string[] = [];
    const tesseract = await createWorker(loaded, OEM.LSTM_ONLY, {
      workerPath,
      workerBlobURL: false,
      corePath: NOWHERE,
      langPath: NOWHERE,
      cacheMethod: "none",
      logger: ({ status, progress }) => status === "recognizing text" && recogniser.#onProgress(progress),
      errorHandler: () => {}, // the call's promise is rejected as well
    });
    recogniser.#tesseract = tesseract;
    (tesseract as Tesseract & { worker: Worker }).worker.onerror = (event) => recogniser.stop(event.message);
    try {
      for (const [index, file] of files.entries()) {
        await tesseract.FS("writeFile", [`${languages[index]}.traineddata`, new Uint8Array(await file.arrayBuffer())]);
      }
      loaded.push(...languages);
      await tesseract.reinitialize(languages.join("+"));
      await tesseract.setParameters({ tessedit_pageseg_mode: PSM.AUTO, debug_file: "/dev/null" });
    } catch (error) {
      recogniser.stop();
      throw error;
    }
    return recogniser;
  }

  /** The words of a picture, as Tesseract's tab-separated values. */
  read(picture: Bytes, onProgress: (share: number) => void): Promise<string> {
    this.#onProgress = onProgress;
    return new Promise((resolve, reject) => {
      if (!this.alive) return reject(new Error("The recogniser has stopped"));
      this.#onFailure = reject;
      this.#tesseract.recognize(new Blob([picture]), {}, { text: false, tsv: true }).then(
        ({ data }) => resolve(data.tsv ?? ""),
        (error) => this.stop(error),
      );
    });
  }

  stop(reason?: unknown): void {
    this.alive = false;
    this.#tesseract.terminate();
    this.#onFailure(reason);
  }
}

/** With the core ahead of it in one blob, the worker inherits the page's policy and has nothing to fetch. */
function workerScript(): Promise<string> {
  return once(scripts, "worker", async () => {
    const [core, worker] = await Promise.all([loadAsset("ocr-core"), loadAsset("ocr-worker")]);
    return URL.createObjectURL(new Blob([core, ";\n", worker], { type: "text/javascript" }));
  });
}
