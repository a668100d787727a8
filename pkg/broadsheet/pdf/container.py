"""Opening a file. pypdf finds the objects and the keys; failures become errors that name their cause."""

import io
import logging
import os
from pathlib import Path
from typing import BinaryIO

from pypdf import PasswordType, PdfReader

from broadsheet.errors import DamagedError, NotPdfError, PasswordError
from broadsheet.pdf import limits

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO

# pypdf logs each repair that it makes. Without a handler, Python would print those on stderr.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def read_source(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        limits.require(Path(source).stat().st_size, limits.FILE_BYTES, "bytes in the file")
        data = Path(source).read_bytes()
    else:
        data = bytes(source) if isinstance(source, bytes | bytearray | memoryview) else source.read()
    limits.require(len(data), limits.FILE_BYTES, "bytes in the file")
    if not data:
        raise NotPdfError("The file is empty.")
    header = data.find(b"%PDF-")
    if header < 0:
        raise NotPdfError("The file is not a PDF.")
    return data[header:]


def open_reader(data: bytes, password: str | None) -> PdfReader:
    try:
        reader = PdfReader(io.BytesIO(data))
    except Exception as error:
        raise DamagedError("The PDF is damaged or cut short.") from error
    if reader.is_encrypted and not any(
        reader.decrypt(each) != PasswordType.NOT_DECRYPTED for each in (password or "", "")
    ):
        raise PasswordError("The password is wrong." if password else "The PDF needs a password.")
    return reader
