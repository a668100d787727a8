"""Opening a file: its bytes, its objects and its pages, or an error that names the cause."""

import io
import logging
import os
import re
from typing import BinaryIO, NamedTuple

from pypdf import PdfReader
from pypdf.errors import PyPdfError

from broadsheet.errors import BroadsheetError, DamagedError, NotPdfError, PasswordError
from broadsheet.pdf import limits
from broadsheet.pdf.storage.crypt import check_cipher, unlock
from broadsheet.pdf.storage.objects import EMPTY, Dictionary
from broadsheet.pdf.storage.pagetree import list_pages
from broadsheet.pdf.storage.repair import find_objects, index_object_streams, with_new_table
from broadsheet.pdf.storage.store import Store

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO

HEADER_REACH = 1 << 20  # bytes of junk, such as a mail or HTTP header, that may come first
_FIRST_OBJECT = re.compile(rb"\s*+(?:%[^\r\n]*+\s++)*\d++\s++\d++\s++obj")
_OTHER_FORMATS = {
    b"PK\x03\x04": "a ZIP archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"<!doctype html": "a web page",
    b"<html": "a web page",
    b"%!ps": "PostScript",
}

# pypdf logs each repair that it makes. Without a handler, Python would print those on stderr.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


class Container(NamedTuple):
    store: Store
    catalog: Dictionary
    pages: list[Dictionary]


def read_source(source: Source) -> bytes:
    """The bytes of a PDF, from its header on."""
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            limits.require(os.fstat(file.fileno()).st_size, limits.FILE_BYTES, "bytes in the file")
            data = file.read()
    else:
        data = bytes(source) if isinstance(source, bytes | bytearray | memoryview) else source.read()
    limits.require(len(data), limits.FILE_BYTES, "bytes in the file")
    if not data:
        raise NotPdfError("The file is empty.")
    opening = data[:1024].lstrip().lower()
    for signature, name in _OTHER_FORMATS.items():
        if opening.startswith(signature.lower()) and b"%pdf-" not in opening:
            raise NotPdfError(f"The file is not a PDF: it looks like {name}.")
    header = data.find(b"%PDF-", 0, HEADER_REACH)
    if header < 0 and not _FIRST_OBJECT.match(opening):
        raise NotPdfError("The file is not a PDF.")
    return data[max(header, 0) :]


def is_cut_short(data: bytes) -> bool:
    """Whether the file stops before the end of its last objects. Junk after the end does not count."""
    last = data.rfind(b" obj")
    return last >= 0 and all(data.rfind(ending, last) < 0 for ending in (b"%%EOF", b"startxref", b"\nxref"))


def open_container(data: bytes, password: str | None) -> Container:
    try:
        store = _open_store(data, password)
        catalog = store.trailer_entry("Root")
        pages = list_pages(catalog)
        if pages and all(pages):
            return Container(store, catalog, pages)
    except DamagedError:
        pass
    return _open_damaged(data, password)


def _read_table(data: bytes) -> PdfReader:
    """When lenient, pypdf checks the header of every object in the file. The store checks just those that it loads."""
    try:
        reader = PdfReader(io.BytesIO(data), strict=True)
    except PyPdfError:
        return PdfReader(io.BytesIO(data))
    reader.strict = False
    return reader


def _open_store(data: bytes, password: str | None) -> Store:
    try:
        reader = _read_table(data)
        unlock(reader, password)
        check_cipher(reader)
    except BroadsheetError:
        raise
    except NotImplementedError as error:
        raise PasswordError("The PDF is locked with a certificate or a rights manager, not a password.") from error
    except Exception as error:  # pypdf raises many kinds on bad data
        raise _damage(data) from error
    return Store(data, reader)


def _open_damaged(data: bytes, password: str | None) -> Container:
    store = _open_store(with_new_table(data), password)
    index_object_streams(store)
    catalog = store.trailer_entry("Root")
    if "Pages" not in catalog:
        catalog = next(reversed(find_objects(store, "Catalog")), EMPTY)
    if "Pages" not in catalog:
        roots = [node for node in find_objects(store, "Pages") if "Parent" not in node]
        catalog = Dictionary(Pages=roots[-1]) if roots else EMPTY
    pages = list_pages(catalog)
    if not any(pages):
        pages = find_objects(store, "Page")
    if not pages:
        raise (
            DamagedError("The PDF has no pages.")
            if catalog.child("Pages") and not is_cut_short(data)
            else _damage(data)
        )
    limits.require(len(pages), limits.PAGES, "pages in the file")
    return Container(store, catalog, pages)


def _damage(data: bytes) -> DamagedError:
    if b"%%EOF" not in data[-1024:]:
        return DamagedError("The PDF is cut short, and no page of it can be read. Try downloading it again.")
    return DamagedError("The PDF is damaged, and no page of it can be read.")
