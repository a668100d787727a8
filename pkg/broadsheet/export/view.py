"""What the web page shows of a document, as JSON-ready data. `web/src/view.ts` has the matching types."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from broadsheet.export.json import rounded
from broadsheet.export.ledger import count_words
from broadsheet.export.lists import is_bullet
from broadsheet.export.markdown import markdown_blocks
from broadsheet.export.quotations import find_page, pieces_of, quoted_lines
from broadsheet.export.spans import mark_names
from broadsheet.model.blocks import Block, DocumentModel, Part
from broadsheet.model.content import SetAside
from broadsheet.model.geometry import Box
from broadsheet.model.page import Band, Page
from broadsheet.model.table import Cell, Table
from broadsheet.model.text import SUPERSCRIPT, Span
from broadsheet.options import Options

View = dict[str, Any]

OPENING_PAGES = 2  # enough to fill the first screen
OPENING_WORDS = 500  # a first page with this many fills it alone
MAX_HITS = 200
HIT_CONTEXT = 48  # characters on each side of a search hit


class Converted(DocumentModel):
    """A model with the options that made it, such as a `Document`."""

    options: Options


def document_view(doc: DocumentModel) -> View:
    """The summary of a document. Everything that grows with a page's contents waits for `page_view`."""
    blocks = list(enumerate(doc.blocks))
    opening = doc.pages[: 1 if doc.pages and len(doc.pages[0].words) > OPENING_WORDS else OPENING_PAGES]
    return {
        "pageCount": doc.info.page_count,
        "tagged": doc.info.tagged,
        "metadata": doc.info.metadata,
        "pages": [_page_summary(page) for page in doc.pages],
        "outline": [
            {"block": index, "level": block.level, "text": block.text, **_place(block.page, block.box)}
            for index, block in blocks
            if block.role == "heading"
        ],
        "tables": [_table_summary(index, block, block.table) for index, block in blocks if block.table],
        "figureCount": sum(block.role == "figure" for block in doc.blocks),
        "warnings": [
            {"code": each.code, "message": each.message, "page": each.page, "box": each.box and rounded(each.box)}
            for each in doc.warnings
        ],
        "ledger": _ledger(doc),
        "opening": [page_view(doc, page.number) for page in opening],
    }


def page_view(doc: DocumentModel, number: int) -> View | None:
    """One page: its blocks, and the evidence for how it was read. A page that was not converted has none."""
    page = find_page(doc, number)
    if page is None:
        return None
    blocks = {index: block for index, block in enumerate(doc.blocks) for part in block.parts if part.page == number}
    return {
        "number": number,
        "width": page.width,
        "height": page.height,
        "blocks": [_block(index, pieces_of(block).get(number, block), number) for index, block in blocks.items()],
        "columns": [rounded(column) for column in page.columns],
        "bands": [_band(band) for band in page.bands],
        "tables": [_table(table, blocks) for table in page.tables],
        "aside": [_aside(entry) for entry in page.aside],
    }


def aside_view(doc: DocumentModel, reason: str) -> list[View]:
    """The entries of the ledger that have this reason."""
    return [_aside(entry) for entry in doc.aside if entry.reason == reason]


def search_view(doc: DocumentModel, query: str) -> View:
    """The first places where the output has these words, in any case and with any spacing."""
    terms = query.split()
    pattern = re.compile(r"\s+".join(map(re.escape, terms)), re.IGNORECASE)
    hits = list(islice(_hits(doc, pattern), MAX_HITS + 1)) if terms else []
    return {"hits": hits[:MAX_HITS], "more": len(hits) > MAX_HITS}


def place_view(doc: DocumentModel, index: int, page: int, before: str, quotation: str) -> list[View]:
    """Where a quotation is printed, line by line. `before` is the text ahead of it, as that page shows it."""
    block = doc.blocks[index]
    return _places(doc, pieces_of(block).get(page, block), before, quotation)


def source_view(doc: Converted) -> list[list[tuple[int, int, int, int]]]:
    """The Markdown cut up by page: the block, its page, and the start and stop of each stretch."""
    stretches: dict[int, list[tuple[int, int, int, int]]] = {page.number: [] for page in doc.pages}
    reached = start = 0
    for index, text in enumerate(markdown_blocks(doc, doc.options)):
        block, lines = doc.blocks[index], text.splitlines(keepends=True)
        pages = sorted({part.page for part in block.parts} if block.table else pieces_of(block))
        for share, page in enumerate(pages):  # a block of many pages gives each an equal share of its lines
            first, last = (len(lines) * each // len(pages) for each in (share, share + 1))
            stop = start + _script_length("".join(lines[first:last]))
            reached = max(reached, page)
            stretches[reached].append((index, page, start, stop))
            start = stop
    return list(stretches.values())


VIEWS: dict[str, Callable[..., Any]] = {
    "page": page_view,
    "aside": aside_view,
    "search": search_view,
    "place": place_view,
    "source": source_view,
}


def _places(doc: DocumentModel, block: Block, before: str, quotation: str) -> list[View]:
    return [_place(page, box) for page, box in quoted_lines(doc, block, before, quotation)]


def _place(page: int, box: Box) -> View:
    return {"page": page, "box": rounded(box)}


def _script_length(text: str) -> int:
    """As JavaScript counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _page_summary(page: Page) -> View:
    return {
        "number": page.number,
        "width": page.width,
        "height": page.height,
        "words": len(page.words),
        "inColumns": any(band.gutters and band.verdict != "tabular" for band in page.bands),
        "source": page.source,
        "ocrConfidence": page.ocr_confidence,
        "needsOcr": page.needs_ocr,
    }


def _table_summary(index: int, block: Block, table: Table) -> View:
    return {
        "block": index,
        "pages": sorted({part.page for part in block.parts}),
        "rowCount": table.row_count,
        "columnCount": table.column_count,
        "method": table.method,
        "confidence": table.confidence,
        **_place(block.page, block.box),
    }


def _ledger(doc: DocumentModel) -> View:
    words, output, aside = count_words(doc)
    return {"words": words, "output": output, "aside": [{"reason": reason, "words": n} for reason, n in aside.items()]}


def _spans(spans: list[Span]) -> list[View]:
    return [
        {"text": span.text, "marks": mark_names(span.marks | (SUPERSCRIPT if span.note else 0)), "link": span.link}
        for span in spans
    ]


def _block(index: int, block: Block, page: int) -> View:
    return {
        "id": index,
        "role": block.role,
        "level": block.level,
        "label": "•" if block.role == "list_item" and is_bullet(block.label) else block.label,
        "page": block.page,
        "boxes": [rounded(part.box) for part in block.parts if part.page == page],
        "spans": _spans(block.spans) if block.page == page else [],
        "grid": block.table and _grid(block.table, page),
    }


def _grid(table: Table, page: int) -> View:
    cells = [cell for cell in table.cells if cell.page == page]
    first = min((cell.row for cell in cells), default=0)
    return {
        "firstRow": first,
        "rowCount": max((cell.row + cell.row_span for cell in cells), default=0) - first,
        "columnCount": table.column_count,
        "headerRows": table.header_rows,
        "alignments": table.alignments,
        "cells": [_cell(cell) for cell in cells],
    }


def _cell(cell: Cell) -> View:
    return {
        "row": cell.row,
        "column": cell.column,
        "rowSpan": cell.row_span,
        "columnSpan": cell.column_span,
        "box": rounded(cell.box),
        "spans": _spans(cell.spans),
    }


def _band(band: Band) -> View:
    return {
        "box": rounded(band.box),
        "verdict": band.verdict,
        "reason": band.reason,
        "gutters": [rounded(gutter) for gutter in band.gutters],
        "histogram": band.histogram,
        "binWidth": band.bin_width,
    }


def _table(table: Table, blocks: dict[int, Block]) -> View:
    def shows(part: Part) -> bool:
        return part.page == table.page and part.box.holds_centre_of(table.box)

    owners = (index for index, block in blocks.items() if block.table and any(map(shows, block.parts)))
    return {
        "block": next(owners, None),
        "box": rounded(table.box),
        "columnEdges": rounded(table.column_edges),
        "rowEdges": rounded(table.row_edges),
        "method": table.method,
        "confidence": table.confidence,
        "corridors": [rounded(corridor) for corridor in table.corridors],
        "reason": table.reason,
        "angle": table.angle,
    }


def _aside(entry: SetAside) -> View:
    return {
        "reason": entry.reason,
        "detail": entry.detail,
        "text": entry.text,
        "words": len(entry.words),
        **_place(entry.page, entry.box),
    }


def _hits(doc: DocumentModel, pattern: re.Pattern[str]) -> Iterator[View]:
    for index, block in enumerate(doc.blocks):
        if block.table:
            for cell in block.table.cells:
                for found in pattern.finditer(cell.text):
                    yield _hit(index, cell.page, found, [_place(cell.page, cell.box)], [cell.row, cell.column])
        else:
            for page, piece in pieces_of(block).items():
                for found in pattern.finditer(piece.text):
                    yield _hit(index, page, found, _places(doc, piece, found.string[: found.start()], found[0]), None)


def _hit(block: int, page: int, found: re.Match[str], places: list[View], cell: list[int] | None) -> View:
    start, stop = found.span()
    return {
        "block": block,
        "page": page,
        "cell": cell,
        "start": _script_length(found.string[:start]),
        "before": found.string[max(start - HIT_CONTEXT, 0) : start],
        "match": found[0],
        "after": found.string[stop : stop + HIT_CONTEXT],
        "places": places,
    }
