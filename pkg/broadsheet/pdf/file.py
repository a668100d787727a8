"""An open PDF file."""

from functools import cached_property

import numpy as np

from broadsheet.model.content import FileInfo, Notice, PageContent
from broadsheet.pdf.container import Source, open_reader, read_source
from broadsheet.pdf.page import read_page
from broadsheet.pdf.pagetree import list_pages
from broadsheet.pdf.resources import Library
from broadsheet.pdf.store import Store

__all__ = ["PdfFile", "Source", "open_pdf"]


class PdfFile:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._catalog = store.trailer_entry("Root")
        self._pages = list_pages(self._catalog)
        self._library = Library(self._catalog)
        self.page_count = len(self._pages)

    @cached_property
    def info(self) -> FileInfo:
        return FileInfo(self.page_count)

    def read_page(self, number: int) -> PageContent:
        try:
            with np.errstate(all="ignore"):
                return read_page(self._pages[number - 1], number, self._library)
        except Exception as error:
            return PageContent(number, 612, 792, warnings=[Notice("unreadable-page", repr(error), number)])


def open_pdf(source: Source, password: str | None = None) -> PdfFile:
    data = read_source(source)
    return PdfFile(Store(data, open_reader(data, password)))
