"""The large files that the page loads by name: gzipped, so that they are small on any host."""

import gzip
import zipfile
from collections.abc import Sequence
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
        "pdfjs-renderer": PDFJS / "legacy/build/pdf.renderer.min.mjs",
        "pdfjs-cmaps": _archive("pdfjs-cmaps", "cmaps/*.bcmap"),
        # For the other standard fonts, pdf.js takes the system's.
        "pdfjs-fonts": _archive("pdfjs-fonts", "standard_fonts/FoxitSymbol.pfb", "standard_fonts/FoxitDingbats.pfb"),
        "pdfjs-wasm": _archive("pdfjs-wasm", "wasm/jbig2.wasm", "wasm/openjpeg.wasm"),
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
        (folder / "pack").write_bytes(gzip.compress(source.read_bytes(), compresslevel=6, mtime=0))

    return (step(f"pack-{name}", [source], make) / "pack").read_bytes()


def _archive(name: str, *patterns: str) -> Path:
    files = [file for pattern in patterns for file in sorted(PDFJS.glob(pattern))]

    def make(folder: Path) -> None:
        with zipfile.ZipFile(folder / "archive.zip", "w") as archive:
            for file in files:
                archive.writestr(zipfile.ZipInfo(file.name), file.read_bytes())

    return step(name, files, make) / "archive.zip"
