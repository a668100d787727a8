"""The large files that the page loads by name: gzipped, so that they are small on any host."""

import gzip
import zipfile
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from builder.bundles import bundle
from builder.notices import write_notices
from builder.python_runtime import PYODIDE, build_sample, download_wheels, precompile
from builder.workspace import MODULES, WEB, BuildError, step

PDFJS = MODULES / "pdfjs-dist"
ENGLISH = MODULES / "@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz"


def build_assets(wheel: Path, ocr_languages: Sequence[Path]) -> dict[str, bytes]:
    def make_notices(folder: Path) -> None:
        write_notices(folder / "notices.txt", [wheel, *sorted(download_wheels().glob("*.whl"))])

    notices = step("notices", [wheel, WEB / "package-lock.json", Path(__file__).with_name("notices.py")], make_notices)
    files = {
        "engine-worker": bundle("engine-worker") / "worker.js",
        "python-wasm": PYODIDE / "pyodide.asm.wasm",
        **precompile(wheel),
        "sample": build_sample(),
        "notices": notices / "notices.txt",
        "pdfjs-worker": PDFJS / "legacy/build/pdf.worker.min.mjs",
        "pdfjs-cmaps": PDFJS / "cmaps",
        "pdfjs-fonts": PDFJS / "standard_fonts",
        "pdfjs-wasm": PDFJS / "wasm",
        "ocr-worker": MODULES / "tesseract.js/dist/worker.min.js",
        "ocr-core": MODULES / "tesseract.js-core/tesseract-core-simd-lstm.wasm.js",
    }
    for language in (ENGLISH, *ocr_languages):
        code, _, ending = language.name.partition(".")
        if ending not in ("traineddata", "traineddata.gz") or not language.is_file():
            raise BuildError(f"{language} is not a Tesseract language file, such as deu.traineddata")
        files[f"ocr-language-{code}"] = language
    return {name: _packed(name, path) for name, path in files.items()}


def _packed(name: str, source: Path) -> bytes:
    if source.suffix == ".gz":
        return source.read_bytes()

    def make(folder: Path) -> None:
        data = _zipped(source) if source.is_dir() else source.read_bytes()
        (folder / "pack").write_bytes(gzip.compress(data, compresslevel=6, mtime=0))

    return (step(f"pack-{name}", [source], make) / "pack").read_bytes()


def _zipped(folder: Path) -> bytes:
    data = BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for file in sorted(folder.iterdir()):
            # pdf.js's script sandbox and its fallbacks for browsers without WebAssembly are never loaded.
            if file.suffix != ".js" and not file.name.startswith("quickjs"):
                archive.writestr(zipfile.ZipInfo(file.name), file.read_bytes())
    return data.getvalue()
