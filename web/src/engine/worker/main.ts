/** An engine worker: it passes each request to `broadsheet.worker.handle`, one at a time. */

import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import type { Reply, Request, Setup } from "./messages";
import { startPython } from "./python";

type WithModule = PyodideAPI & { _module: { HEAPU8: Uint8Array } };

const UNREADABLE = {
  code: "unreadable",
  message: "The file could not be read. It may have been moved or changed since it was opened.",
};

let handle: (json: string, attachments: Uint8Array[]) => PyProxy;
let turn = Promise.resolve();

async function setUp(setup: Setup): Promise<void> {
  const { lifeline } = setup;
  if (lifeline) await new Promise((held) => navigator.locks.request(lifeline, () => new Promise(held)));
  const python = await startPython(setup);
  Object.assign(self, { memoryInUse: () => (python as WithModule)._module.HEAPU8.length }); // for the benchmark
  python.pyimport("gc").disable();
  handle = python.pyimport("broadsheet.worker").handle;
}

async function answer({ json, attachments }: Request): Promise<void> {
  const read = async (data: Blob | Uint8Array) =>
    data instanceof Blob ? new Uint8Array(await data.arrayBuffer()) : data;
  const bytes = await Promise.all(attachments.map(read)).catch(() => null);
  if (!bytes) return reply(UNREADABLE);
  const result = handle(json, bytes);
  const [answered, attached]: [string, Uint8Array<ArrayBuffer>[]] = result.toJs();
  result.destroy();
  // Parsed here, since the Markdown of a long file would hold up the page.
  const detach = (_: string, value: { $bytes?: number } | null) => attached[value?.$bytes ?? -1] ?? value;
  reply(JSON.parse(answered, attached.length ? detach : undefined), attached);
}

function reply(message: Reply, attached: Uint8Array<ArrayBuffer>[] = []): void {
  postMessage(message, { transfer: attached.map((each) => each.buffer) });
}

self.onmessage = ({ data }: MessageEvent<Setup | Request>) => {
  turn = turn
    .then(() => ("json" in data ? answer(data) : setUp(data)))
    .catch((error) => reply({ fatal: String(error) }));
};
