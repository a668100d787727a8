"""Runs inside Pyodide, whose bytecode no other Python can write.

It archives the wheels in /input as micropip installs them, or with no wheels the standard library.
"""

import importlib
import marshal
import re
import sys
import sysconfig
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

UNUSED = re.compile(
    r"""
      \.(pyi|pxd|h|a|pc|ini|typed)$ | \.dist-info/ | \.data/ | /tests/ | _tests\.cpython | __pycache__
    | ^numpy/(f2py|fft|random|polynomial|testing|_pyinstaller|_core/include)/ | ^numpy/linalg/lapack_lite
    | ^(_pyrepl|dbm|multiprocessing|pydoc_data|sqlite3|tomllib|unittest|wsgiref|xmlrpc)/
    | ^(_pyio|bdb|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|plistlib|pydoc|smtplib)\.py
    | ^http/(cookiejar|cookies|server)\.py
    """,
    re.VERBOSE,
)
# These keep their assertions and docstrings: the first two must act as they do natively, and Pyodide reads its own.
UNOPTIMISED = ("broadsheet/", "pypdf/", "pyodide/", "_pyodide/")
UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552: there is no source to compare with


async def main() -> None:
    wheels = sorted(Path("/input").glob("*.whl"))
    files = await installed(wheels) if wheels else standard_library()
    # Entries are stored: the browser inflates the whole archive far faster than Python would each file.
    with zipfile.ZipFile("/output", "w") as archive:
        for name, data in sorted(files.items()):
            if UNUSED.search(name):
                continue
            if name.endswith(".py"):
                name, data = name + "c", bytecode(name, data)
            archive.writestr(zipfile.ZipInfo(name), data)


def bytecode(name: str, source: bytes) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=0 if name.startswith(UNOPTIMISED) else 2)
    return UNCHECKED_HEADER + marshal.dumps(code)


def standard_library() -> dict[str, bytes]:
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as archive:
        return {entry.filename: archive.read(entry) for entry in archive.infolist() if not entry.is_dir()}


async def installed(wheels: list[Path]) -> dict[str, bytes]:
    installer = next(wheel for wheel in wheels if wheel.name.startswith("micropip-"))
    with zipfile.ZipFile(installer) as archive:
        archive.extractall("/installer")
    sys.path.append("/installer")
    micropip = importlib.import_module("micropip")
    await micropip.install([f"emfs:{wheel}" for wheel in wheels if wheel != installer], deps=False)
    site = Path(sysconfig.get_path("purelib"))
    return {file.relative_to(site).as_posix(): file.read_bytes() for file in site.rglob("*") if file.is_file()}
