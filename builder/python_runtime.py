"""The wheel, and Python for the browser: installed by micropip and compiled to bytecode inside Pyodide."""

from pathlib import Path

from builder.tools import PIP, PYTHON, REQUIREMENTS
from builder.workspace import MODULES, ROOT, WEB, run, step

PYODIDE = MODULES / "pyodide"
PYODIDE_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
RUNNER = WEB / "scripts" / "run-in-pyodide.mjs"
PRECOMPILER = ROOT / "builder" / "precompile.py"


def build_wheel() -> Path:
    def make(folder: Path) -> None:
        run(*PIP, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, ROOT)

    inputs = [ROOT / name for name in ("pkg", "pyproject.toml", "README.md", "LICENSE")]
    return next(step("wheel", inputs, make).glob("*.whl"))


def download_wheels() -> Path:
    """The folder of the wheels that the engine needs in the browser."""
    lock = REQUIREMENTS / "pyodide.txt"

    def make(folder: Path) -> None:
        run(*PIP, "download", "--no-deps", "--only-binary=:all:", *PYODIDE_PLATFORM, "-r", lock, "--dest", folder)

    return step("pyodide-wheels", [lock], make)


def precompile(wheel: Path) -> dict[str, Path]:
    """Three archives, so that a change to the engine leaves the two large ones as they are."""
    wheels = download_wheels()
    micropip = next(wheels.glob("micropip-*.whl"))
    dependencies = sorted(set(wheels.glob("*.whl")) - {micropip})
    shipped = PYODIDE / "python_stdlib.zip"
    stdlib = _archive("python-stdlib", shipped)
    return {
        "python-stdlib": stdlib,
        "python-packages": _archive("python-packages", stdlib, micropip, *dependencies),
        "python-engine": _archive("python-engine", stdlib, micropip, wheel),
    }


def build_sample() -> Path:
    generator = WEB / "sample.py"
    return step("sample", [generator], lambda folder: run(PYTHON, generator, folder / "sample.pdf")) / "sample.pdf"


def _archive(name: str, stdlib: Path, *wheels: Path) -> Path:
    def make(folder: Path) -> None:
        run("node", RUNNER, stdlib, PRECOMPILER, folder / "archive.zip", *wheels)

    return step(name, [RUNNER, PRECOMPILER, stdlib, *wheels], make) / "archive.zip"
