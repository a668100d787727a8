"""Writing output: never over an input or over earlier output of this run, and never half a file."""

import codecs
import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from broadsheet.cli.inputs import identity
from broadsheet.errors import BroadsheetError
from broadsheet.export.formats import OutputFile


class Outputs:
    def __init__(self, inputs: Iterable[Path | None]) -> None:
        self._inputs = {identity(path) for path in inputs if path}
        self._written: set[object] = set()

    def deliver(self, files: Sequence[OutputFile], stem: str, target: Path | None, in_folder: bool) -> list[Path]:
        """Returns the paths written. Several files take the target's name with their own endings."""
        if target is None:
            self.show(files)
            return []
        if len(files) == 1 and not in_folder:
            paths = [target]
        else:
            paths = [target.parent / (target.stem + file.name.removeprefix(stem)) for file in files]
        for path, file in zip(paths, files, strict=True):
            self.write(path, file.data)
        return paths

    def show(self, files: Sequence[OutputFile]) -> None:
        data = memoryview(b"\r\n".join([file.data.removeprefix(codecs.BOM_UTF8) for file in files]))
        try:
            while data:  # unbuffered, a write may be short
                data = data[sys.stdout.buffer.write(data) :]
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            raise
        except OSError as error:
            raise BroadsheetError(f"The output cannot be written: {error.strerror}.") from error

    def write(self, path: Path, data: bytes) -> None:
        if identity(path) in self._inputs:
            raise BroadsheetError(f"{path} is an input, and was not overwritten.")
        if identity(path) in self._written:
            raise BroadsheetError(f"{path} holds the output of another input, and was not overwritten.")
        try:
            if path.exists() and not path.is_file():  # a device or a pipe
                path.write_bytes(data)
            else:
                _replace(Path(os.path.realpath(path)), data)
                self._written.add(identity(path))
        except OSError as error:
            raise BroadsheetError(f"{path} cannot be written: {error.strerror}.") from error


def _replace(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".broadsheet-{os.urandom(6).hex()}")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
