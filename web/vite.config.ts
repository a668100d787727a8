import { type BuildEnvironmentOptions, defineConfig } from "vite";

const oneScript = { output: { codeSplitting: false } };

function worker(entry: string, format: "es" | "iife"): BuildEnvironmentOptions {
  return { rolldownOptions: { input: entry, output: { format, entryFileNames: "worker.js", codeSplitting: false } } };
}

/** `build.py` builds each of these and puts them together. */
const bundles: Record<string, BuildEnvironmentOptions> = {
  site: {},
  "single-file": { assetsInlineLimit: () => true, cssCodeSplit: false, rolldownOptions: oneScript },
  "engine-worker": worker("src/engine/worker/main.ts", "es"),
  "service-worker": worker("src/engine/service-worker.ts", "iife"),
};

export default defineConfig(({ mode }) => ({
  base: "./",
  publicDir: false,
  logLevel: "error",
  build: { target: "es2023", modulePreload: false, reportCompressedSize: false, ...bundles[mode] },
}));
