"""Runs Vite. `web/vite.config.ts` has a mode for each bundle."""

from pathlib import Path

from builder.tools import run_npm_tool
from builder.workspace import WEB, step

SOURCES = {
    "site": ["index.html", "src"],
    "single-file": ["index.html", "src"],
    "engine-worker": ["src/engine/worker"],
    "service-worker": ["src/engine/service-worker.ts"],
}


def bundle(mode: str) -> Path:
    def make(folder: Path) -> None:
        run_npm_tool("vite", "build", "--mode", mode, "--outDir", folder)

    return step(mode, [WEB / name for name in (*SOURCES[mode], "vite.config.ts", "package-lock.json")], make)
