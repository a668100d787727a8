"""Hand-made documents for testing exports, and what a reader sees of their Markdown."""

from lxml import html
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from broadsheet.document import Document
from broadsheet.layout.page import analyse_page
from broadsheet.model.blocks import Block, Part
from broadsheet.model.content import FileInfo, PageContent
from broadsheet.model.geometry import Box
from broadsheet.model.table import Cell, Table
from broadsheet.model.text import Span
from broadsheet.options import Options

BOX = Box(10, 10, 100, 20)
_RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(footnote_plugin)


def _spans(text):
    return [Span(each) if isinstance(each, str) else each for each in (text if isinstance(text, list) else [text])]


def block(text, role="paragraph", pages=(1,), **fields):
    return Block(role, _spans(text), [Part(page, BOX, ()) for page in pages], **fields)


def table(rows, merged=None, pages=None, **fields):
    """None is a place with no cell of its own. `merged` gives (rows, columns) by place; `pages` each row's page."""
    pages = pages or [1] * len(rows)
    cells = [
        Cell(y, x, pages[y], BOX, [], *(merged or {}).get((y, x), (1, 1)), _spans(text))
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
        if text is not None
    ]
    grid = Table(pages[0], BOX, cells, len(rows), len(rows[0]), [], [], "ruled", 1.0, **fields)
    return block([], "table", sorted(set(pages)), table=grid)


def document(*blocks, page_count=1, **options):
    pages = [analyse_page(PageContent(number + 1, 612, 792)) for number in range(page_count)]
    return Document(FileInfo(page_count), pages, list(blocks), [], Options(**options))


def rendered(markdown):
    return html.fragment_fromstring(_RENDERER.render(markdown), create_parent="body")


def exported(doc, format):
    (file,) = doc.export(format)
    return file.data


def cell_texts(root):
    return [[cell.text_content() for cell in row] for row in root.iter("tr")]
