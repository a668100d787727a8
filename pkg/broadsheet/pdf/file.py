"""An open PDF file."""

import logging
from functools import cached_property
from weakref import finalize

import numpy as np

from broadsheet.errors import BroadsheetError, DamagedError, OptionError
from broadsheet.model.content import FileInfo, Notice, PageContent
from broadsheet.pdf.container import Container, Source, is_cut_short, open_container, read_source
from broadsheet.pdf.info import read_bookmarks, read_metadata
from broadsheet.pdf.page import PageReader
from broadsheet.pdf.storage.pagetree import LETTER_PAPER

__all__ = ["PdfFile", "Source", "open_pdf", "read_source"]

log = logging.getLogger(__name__)


class PdfFile:
    def __init__(self, container: Container, cut_short: bool) -> None:
        self._store, self._catalog, self._pages = container
        self._cut_short = cut_short
        self._reader = PageReader(self._catalog, self._pages)
        # Both are referred back to by what they hold, and would wait for the cycle collector.
        finalize(self, self._store.close)
        finalize(self, self._reader.library.close)
        self.page_count = len(self._pages)

    @cached_property
    def info(self) -> FileInfo:
        info = FileInfo(self.page_count, tagged=bool(self._reader.tree))
        if self._cut_short:
            info.warnings.append(Notice("damaged-file", "The file is cut short, so its end may be missing."))
        try:
            info.metadata = read_metadata(self._store.trailer_entry("Info"), self._catalog)
            info.bookmarks = read_bookmarks(self._catalog, self._reader.destinations)
        except Exception as error:
            info.warnings.append(Notice("damaged-file", f"The metadata and bookmarks cannot be read. {_cause(error)}"))
        return info

    def read_page(self, number: int) -> PageContent:
        """Pages count from 1. One that cannot be read comes back empty, with a warning that says why."""
        if not 1 <= number <= self.page_count:
            raise OptionError(f"There is no page {number}: the file has {self.page_count}.")
        try:
            with np.errstate(all="ignore"):  # degenerate matrices are common, and their results are bounded later
                return self._reader.read(self._pages[number - 1], number)
        except Exception as error:
            notice = Notice("unreadable-page", f"Page {number} cannot be read. {_cause(error)}", number)
            return PageContent(number, LETTER_PAPER[2], LETTER_PAPER[3], warnings=[notice])


def _cause(error: Exception) -> str:
    if isinstance(error, BroadsheetError):
        return str(error)
    log.debug("Unexpected fault while reading", exc_info=error)
    return "It needs more memory than there is." if isinstance(error, MemoryError) else "It is malformed."


def open_pdf(source: Source, password: str | None = None) -> PdfFile:
    """Raises a BroadsheetError that names the cause, or the OSError of a path that cannot be read."""
    data = read_source(source)
    try:
        return PdfFile(open_container(data, password), is_cut_short(data))
    except RecursionError as error:
        raise DamagedError("The PDF is damaged: its objects refer to one another without end.") from error
