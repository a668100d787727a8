"""The stages in order. Phase one analyses each page alone; phase two assembles the document."""

from collections.abc import Iterable

from broadsheet.document import Document
from broadsheet.layout.page import analyse_page
from broadsheet.model.content import FileInfo
from broadsheet.model.page import Page
from broadsheet.options import Options
from broadsheet.pdf.file import Source, open_pdf
from broadsheet.structure.assembly import build_model


def convert(source: Source, options: Options | None = None) -> Document:
    """Convert a PDF given as a path, as bytes or as a binary file."""
    options = options or Options()
    pdf = open_pdf(source, options.password)
    pages = [analyse_page(pdf.read_page(number), options) for number in range(1, pdf.page_count + 1)]
    return assemble(pdf.info, pages, options)


def assemble(info: FileInfo, pages: Iterable[Page], options: Options) -> Document:
    """Build the document from analysed pages, which are left as they were."""
    model = build_model(info, sorted(pages, key=lambda page: page.number), options)
    return Document(model.info, model.pages, model.blocks, model.warnings, options)
