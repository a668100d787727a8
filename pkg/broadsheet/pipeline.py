"""The stages in order. Phase one analyses each page alone; phase two assembles the document."""

import logging
from collections.abc import Callable, Iterable
from contextlib import closing

from broadsheet.document import Document
from broadsheet.jobs import fewer_collections, share_pages
from broadsheet.layout.page import analyse_page
from broadsheet.model.content import FileInfo, Notice, PageContent
from broadsheet.model.page import Page
from broadsheet.ocr.reader import Ocr, OcrReader
from broadsheet.options import Options
from broadsheet.page_ranges import past_the_end, select_pages
from broadsheet.pdf.container import read_source
from broadsheet.pdf.file import Source, open_pdf
from broadsheet.structure.assembly import Intake, build_model
from broadsheet.template.fit import mismatches

log = logging.getLogger(__name__)


def convert(
    source: Source,
    options: Options | None = None,
    *,
    jobs: int = 1,
    ocr: Ocr | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Document:
    """Convert a PDF given as a path, as bytes or as a binary file.

    `jobs` processes share the pages. `ocr` is an engine for the pages that need one, or their words by page number.
    `progress` is called with the number of pages done and their total.
    """
    with fewer_collections():
        analyser = Analyser(source, options, ocr)
        info, pages = analyser.info, share_pages(analyser, analyser.page_numbers, jobs, progress)
        del analyser  # assembly needs nothing more of the file, which is freed with the last page
        with closing(pages):
            return assemble(info, pages, options)


class Analyser:
    """Phase one for one file: call it with a page number. It pickles, and opens the file again on arrival."""

    def __init__(self, source: Source, options: Options | None = None, ocr: Ocr | None = None) -> None:
        data, self.options = read_source(source), options or Options()
        self._arguments = data, self.options, ocr
        self._pdf = open_pdf(data, self.options.password)
        self._ocr = OcrReader(data, self.options.password, ocr) if ocr else None

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self._arguments

    @property
    def info(self) -> FileInfo:
        return self._pdf.info

    @property
    def page_numbers(self) -> list[int]:
        """The pages that the options ask for."""
        return select_pages(self.options.pages, self._pdf.page_count)

    def __call__(self, number: int) -> Page:
        content = self._pdf.read_page(number)
        return analyse(self._ocr.read(content) if self._ocr else content, self.options)


def analyse(content: PageContent, options: Options | None = None) -> Page:
    """Lay out one page. If that fails, the page says so and the others go on."""
    options = options or Options()
    try:
        return analyse_page(content, options)
    except MemoryError:
        raise
    except Exception as error:
        log.debug("page %d: layout failed", content.number, exc_info=True)
        message = f"Page {content.number} could not be laid out ({type(error).__name__}), and its text is missing."
        notice = Notice("unreadable-page", message, content.number)
        return analyse_page(PageContent(content.number, content.width, content.height, warnings=[notice]))


def assemble(info: FileInfo, pages: Iterable[Page], options: Options | None = None) -> Document:
    """Phase two: build the document from analysed pages, which are left as they were."""
    with fewer_collections():
        return document_from(info, Intake(pages), options or Options())


def document_from(info: FileInfo, intake: Intake, options: Options) -> Document:
    model = build_model(info, intake, options)
    warnings = mismatches(model.pages, info.page_count, options) + model.warnings
    if problem := past_the_end(options.pages, info.page_count):
        warnings.insert(0, Notice("page-range", problem))
    return Document(model.info, model.pages, model.blocks, warnings, options)
