/** Starts Pyodide from the packs that the page has handed over. */

import { unzipSync } from "fflate";
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "../../../node_modules/pyodide/pyodide-lock.json";
import { aes } from "./aes";
import type { Setup } from "./messages";
import { inflate, inflatedBytes } from "./packs";

const NOWHERE = "pack:/";

export async function startPython({ wasm, stdlib, packages }: Setup): Promise<PyodideAPI> {
  // Pyodide takes these two files only through fetch.
  const answers = new Map([
    [`${NOWHERE}pyodide.asm.wasm`, inflate(wasm, "application/wasm")],
    [`${NOWHERE}python_stdlib.zip`, inflate(stdlib)],
  ]);
  const boundFetch = fetch;
  self.fetch = async (url, init) => answers.get(String(url)) ?? boundFetch(url, init);

  const refusal = whenWasmIsRefused();
  const archives = Promise.all(packages.map(inflatedBytes));
  const loading = loadPyodide({
    indexURL: NOWHERE,
    packageBaseUrl: NOWHERE,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    createPyodideModule,
    async fsInit(files, { sitePackages }) {
      for (const archive of await archives) {
        for (const [name, data] of Object.entries(unzipSync(archive))) {
          const path = `${sitePackages}/${name}`;
          files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
          files.writeFile(path, data, { canOwn: true });
        }
      }
    },
  });
  const pyodide = await Promise.race([loading, refusal]);
  self.fetch = boundFetch;
  pyodide.registerJsModule("broadsheet_aes", aes);
  return pyodide;
}

/** If the browser refuses its WebAssembly, Pyodide only logs that, and then waits for ever. */
function whenWasmIsRefused(): Promise<never> {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...args) => {
      const instantiating = instantiateStreaming(...args);
      instantiating.catch(reject);
      return instantiating;
    };
  });
}
