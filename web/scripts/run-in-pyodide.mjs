// Usage: node run-in-pyodide.mjs STDLIB SCRIPT OUTPUT [INPUT...]
// The script finds the inputs in /input, and what it writes to /output is saved as OUTPUT.

import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { loadPyodide } from "pyodide";

const [stdLibURL, script, output, ...inputs] = process.argv.slice(2);
const pyodide = await loadPyodide({ stdLibURL, env: { PYTHONHASHSEED: "0" } });
pyodide.FS.mkdir("/input");
for (const input of inputs) pyodide.FS.writeFile(`/input/${basename(input)}`, readFileSync(input));
try {
  await pyodide.runPythonAsync(`${readFileSync(script, "utf8")}\nawait main()`);
  writeFileSync(output, pyodide.FS.readFile("/output"));
} catch (error) {
  console.error(error.message); // uncaught, it would print Pyodide's whole minified source
  process.exitCode = 1;
}
