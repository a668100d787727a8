"""Installs the pinned Python and npm packages into the checkout."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from builder.workspace import MODULES, ROOT, WEB, BuildError, refresh, run

VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
REQUIREMENTS = ROOT / "requirements"
PIP = (PYTHON, "-m", "pip", "--quiet", "--disable-pip-version-check")

OLDEST_PYTHON = (3, 11)
OLDEST_NODE = (20, 19)  # Vite's


def install_python_packages(group: str) -> None:
    """Install `requirements/GROUP.txt` into `.venv`."""
    if sys.version_info < OLDEST_PYTHON:
        raise BuildError("Python {}.{} or later is needed".format(*OLDEST_PYTHON))
    refresh(VENV / "venv.stamp", [], lambda: run(sys.executable, "-m", "venv", VENV))
    lock = REQUIREMENTS / f"{group}.txt"

    def install() -> None:
        print(f"Installing the Python packages to {group} with", flush=True)
        run(*PIP, "install", "--require-hashes", "--no-deps", "--no-compile", "-r", lock)

    refresh(VENV / f"{group}.stamp", [lock], install)


def install_npm_packages() -> None:
    def install() -> None:
        _check_node()
        print("Installing the npm packages", flush=True)
        # pdfjs-dist warns that it wants a newer Node, but it only ever runs in the browser.
        run("npm", "ci", "--loglevel=error", cwd=WEB)

    refresh(MODULES / "npm.stamp", [WEB / "package-lock.json"], install)


def run_npm_tool(*command: str | Path) -> None:
    run(MODULES / ".bin" / (f"{command[0]}.cmd" if os.name == "nt" else command[0]), *command[1:], cwd=WEB)


def _check_node() -> None:
    node = shutil.which("node")
    printed = subprocess.run([node, "--version"], capture_output=True, text=True).stdout if node else ""
    if tuple(map(int, re.findall(r"\d+", printed))) < OLDEST_NODE:
        raise BuildError("Node.js {}.{} or later is needed".format(*OLDEST_NODE))
