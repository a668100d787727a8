"""Lint, types, tests and the benchmark, and the programs that they drive."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from builder.tools import PYTHON, SCRIPTS, install_python_packages, run_npm_tool
from builder.workspace import ROOT, WEB, BuildError, run

# Tests that need one of these programs skip without it. The values are Debian's packages.
OPTIONAL_PROGRAMS = {"firefox-esr": "firefox-esr", "pdftotext": "poppler-utils", "tesseract": "tesseract-ocr"}
IN_PARALLEL = ("--numprocesses=2", "--dist=loadfile")  # a browser test is itself several processes


def run_checks(dist: Path) -> None:
    """Every check runs, even after one has failed."""
    install_python_packages("test")
    install_programs()
    checks: dict[str, Callable[[], None]] = {
        "ruff check": lambda: run(PYTHON, "-m", "ruff", "check"),
        "ruff format": lambda: run(PYTHON, "-m", "ruff", "format", "--check"),
        "mypy": lambda: run(PYTHON, "-m", "mypy"),
        "import-linter": lambda: run(SCRIPTS / "lint-imports", "--no-logo", PYTHONPATH=str(ROOT / "pkg")),
        "Biome": lambda: run_npm_tool("biome", "check", "--config-path", WEB, WEB, ROOT / "tests/bench/in_browser"),
        "tsc": lambda: run_npm_tool("tsc"),
        "pytest": lambda: run(PYTHON, "-m", "pytest", "-q", "-ra", *IN_PARALLEL, BROADSHEET_DIST=str(dist)),
    }
    failed = []
    for name, check in checks.items():
        print(f"Running {name}", flush=True)
        try:
            check()
        except BuildError:
            failed.append(name)
    if failed:
        raise BuildError(f"these checks failed: {', '.join(failed)}")


def run_benchmark(dist: Path, arguments: list[str]) -> None:
    install_python_packages("test")
    install_python_packages("bench")
    install_programs()
    run(PYTHON, "-m", "bench", *arguments, cwd=Path.cwd(), PYTHONPATH=str(ROOT / "tests"), BROADSHEET_DIST=str(dist))


def find_chromium() -> str | None:
    """None stands for Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("BROADSHEET_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def install_programs() -> None:
    missing = [package for program, package in OPTIONAL_PROGRAMS.items() if not shutil.which(program)]
    if not find_chromium():
        missing.append("chromium")
    if missing and _is_root_on_debian():
        print(f"Installing {', '.join(missing)}", flush=True)
        with suppress(BuildError):  # apt has said why, and the tests can do without
            run("apt-get", "update", "-qq")
            run("apt-get", "install", "-qq", "--no-install-recommends", *missing, DEBIAN_FRONTEND="noninteractive")
    if not find_chromium():
        run(PYTHON, "-m", "playwright", "install", "chromium")


def _is_root_on_debian() -> bool:
    """Not on Ubuntu, whose browser packages only point to snaps."""
    release = Path("/etc/os-release")
    return release.exists() and "ID=debian" in release.read_text().splitlines() and os.geteuid() == 0
