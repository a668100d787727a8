// The floor for start-up: a precompiled Pyodide that imports numpy and pypdf, and does nothing else.

import { loadPyodide } from "./pyodide/pyodide.mjs";

const packages = fetch("python-packages.zip").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide({ stdLibURL: "python-stdlib.zip" });
pyodide.unpackArchive(await packages, "zip");
pyodide.runPython("import numpy, pypdf");
postMessage("ready");
