"""Gathers the licences of everything that the built page contains."""

import json
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from builder.workspace import WEB

LICENCE_NAME = re.compile(r"(^|/)[^/]*(LICEN[CS]E|COPYING|NOTICE)[^/]*$", re.IGNORECASE)
NOT_SHIPPED = re.compile(r"LIBERATION|QUICKJS|QCMS|iccs/")  # parts of pdf.js
RULE = "=" * 79

PREFACE = """\
Broadsheet and the software that it includes

These parts come in packages that hold no licence text for them:

Pyodide, unmodified: Mozilla Public License 2.0. Source and licence: https://github.com/pyodide/pyodide
CPython, in Pyodide: Python Software Foundation License, https://docs.python.org/3/license.html
    Copyright (c) 2001 Python Software Foundation. Its standard library ships as bytecode, less some modules.
Emscripten's runtime, in Pyodide and Tesseract: MIT License, https://github.com/emscripten-core/emscripten
Leptonica, in Tesseract: BSD 2-Clause License, http://leptonica.org/about-the-license.html
The image libraries in Tesseract (libjpeg, libpng, libtiff, libwebp, giflib, zlib), under their permissive licences:
    https://github.com/naptha/tesseract.js-core
    This software is based in part on the work of the Independent JPEG Group.
Tesseract's language data: Apache License 2.0, https://github.com/tesseract-ocr/tessdata_best
"""


def write_notices(path: Path, wheels: Sequence[Path]) -> None:
    sections = [f"{RULE}\n{title}\n{RULE}\n\n{text.strip()}\n" for title, text in (*_of_wheels(wheels), *_of_npm())]
    path.write_text("\n".join([PREFACE, *sections]), encoding="utf-8")


def _of_wheels(wheels: Sequence[Path]) -> Iterator[tuple[str, str]]:
    for wheel in wheels:
        name, version = wheel.name.split("-")[:2]
        if name == "micropip":  # it installs the others, and is not shipped
            continue
        with zipfile.ZipFile(wheel) as archive:
            for entry in filter(LICENCE_NAME.search, archive.namelist()):
                yield f"{name} {version}: {entry}", archive.read(entry).decode(errors="replace")


def _of_npm() -> Iterator[tuple[str, str]]:
    packages = json.loads((WEB / "package-lock.json").read_bytes())["packages"]
    for place, package in packages.items():
        if not place or package.get("dev") or package.get("optional") or package.get("devOptional"):
            continue
        folder = WEB / place
        title = f"{place.rpartition('node_modules/')[2]} {package['version']}"
        files = sorted(file for file in (*folder.glob("*"), *folder.glob("*/*")) if LICENCE_NAME.search(file.name))
        if not files:
            yield title, f"Licence: {package.get('license')}"
        for file in files:
            name = file.relative_to(folder).as_posix()
            if not NOT_SHIPPED.search(name):
                yield f"{title}: {name}", file.read_text("utf-8", errors="replace")
