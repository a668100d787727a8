"""Where the build works, how it runs programs, and how it skips what is up to date."""

import hashlib
import os
import shutil
import sqlite3
import subprocess
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WEB = ROOT / "web"
MODULES = WEB / "node_modules"
WORK = ROOT / ".build"

LOCK_WAIT = 1800  # seconds: longer than a first build on a slow connection


class BuildError(Exception):
    """A failure that is reported in a sentence."""


def run(*command: str | Path, cwd: Path = ROOT, **environment: str) -> None:
    words = [str(word) for word in command]
    program = shutil.which(words[0])  # also finds npm.cmd on Windows
    if program is None:
        raise BuildError(f"{words[0]} is needed, but it is not on PATH")
    if subprocess.run([program, *words[1:]], cwd=cwd, env=os.environ | environment).returncode:
        raise BuildError(f"this command failed: {' '.join(words)}")


def files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.rglob("*") if file.is_file() and "__pycache__" not in file.parts)


def fingerprint(inputs: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in inputs:
        for file in files_in(path):
            digest.update(file.relative_to(path.parent).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()


def refresh(stamp: Path, inputs: Iterable[Path], make: Callable[[], None]) -> None:
    """Call `make` unless the stamp shows that it has succeeded with these very inputs."""
    wanted = fingerprint(inputs)
    if stamp.exists() and stamp.read_text() == wanted:
        return
    stamp.unlink(missing_ok=True)
    make()
    stamp.write_text(wanted)


def step(name: str, inputs: Iterable[Path], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills, filled afresh if the inputs have changed."""
    folder = WORK / name

    def remake() -> None:
        print(f"Building {name}", flush=True)
        make(emptied(folder))

    refresh(WORK / f"{name}.stamp", inputs, remake)
    return folder


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


@contextmanager
def one_build_at_a_time() -> Iterator[None]:
    """SQLite's is the one file lock in the standard library that is portable and dies with its process."""
    WORK.mkdir(exist_ok=True)
    with closing(sqlite3.connect(WORK / "lock", timeout=LOCK_WAIT)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield
