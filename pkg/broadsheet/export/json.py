"""The whole model as JSON, but for hidden and excluded text."""

import json
import re
from collections.abc import Iterable
from typing import Any

from broadsheet.export.grid import text_rows
from broadsheet.export.ledger import count_words
from broadsheet.export.safety import safe_url
from broadsheet.export.spans import flat_text, mark_names
from broadsheet.export.withheld import Withheld
from broadsheet.model.blocks import Block, DocumentModel
from broadsheet.model.content import Notice, SetAside
from broadsheet.model.page import Page
from broadsheet.model.table import Cell, Table
from broadsheet.model.text import Span

FORMAT_VERSION = 1

Data = dict[str, Any]

_LEFT_RAW_BY_JSON = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def to_json(model: DocumentModel) -> str:
    """Pages are encoded one at a time, since their words take ten times the room as objects."""
    withheld = Withheld(model)
    pages = ",".join([_encoded(_page(page, withheld)) for page in model.pages])
    return f'{_encoded(_without_pages(model, withheld)).removesuffix("}")},"pages":[{pages}]}}\n'


def json_line(data: object) -> str:
    """One line that is safe on a terminal, and that `splitlines` leaves whole."""
    return _encoded(data) + "\n"


def _encoded(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), check_circular=False, default=_plain_number)
    return _LEFT_RAW_BY_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _plain_number(number: Any) -> Any:
    return number.item()


def rounded(values: Iterable[float]) -> list[float]:
    return [round(float(value), 2) for value in values]


def to_data(model: DocumentModel) -> Data:
    withheld = Withheld(model)
    return {**_without_pages(model, withheld), "pages": [_page(page, withheld) for page in model.pages]}


def _without_pages(model: DocumentModel, withheld: Withheld) -> Data:
    info = model.info
    table_ids = {index: n for n, index in enumerate(i for i, block in enumerate(model.blocks) if block.table)}
    return {
        "format": "broadsheet",
        "version": FORMAT_VERSION,
        "page_count": info.page_count,
        "tagged": info.tagged,
        "metadata": {key: value for key, value in info.metadata.items() if not withheld.is_quoted_in(value)},
        "bookmarks": [mark._asdict() for mark in info.bookmarks if not withheld.is_quoted_in(mark.title)],
        "warnings": [_notice(notice) for notice in model.warnings],
        "ledger": count_words(model)._asdict(),
        "blocks": [_block(block, table_ids.get(index)) for index, block in enumerate(model.blocks)],
        "tables": [_table(block.table, block) for block in model.blocks if block.table],
    }


def _notice(notice: Notice) -> Data:
    box = notice.box and rounded(notice.box)
    return {"code": notice.code, "message": notice.message, "page": notice.page, "box": box}


def _block(block: Block, table: int | None) -> Data:
    optional = {"level": block.level, "label": block.label, "note": block.note}
    return {
        "role": block.role,
        "page": block.page,
        "box": rounded(block.box),
        "text": flat_text(block.spans),
        **{key: value for key, value in optional.items() if value},
        **({"spans": [_span(span) for span in block.spans]} if table is None else {"table": table}),
        "parts": [{"page": part.page, "box": rounded(part.box), "words": list(part.words)} for part in block.parts],
    }


def _span(span: Span) -> Data:
    optional = {"marks": mark_names(span.marks), "link": safe_url(span.link), "note": span.note, "page": span.page}
    return {"text": span.text, **{key: value for key, value in optional.items() if value}}


def _table(table: Table, block: Block) -> Data:
    return {
        "page": table.page,
        "pages": sorted({part.page for part in block.parts}),
        "box": rounded(table.box),
        "method": table.method,
        "confidence": round(table.confidence, 3),
        "reason": table.reason,
        "row_count": table.row_count,
        "column_count": table.column_count,
        "header_rows": table.header_rows,
        "alignments": table.alignments,
        "rows": text_rows(table),
        "cells": [_cell(cell) for cell in table.cells],
    }


def _cell(cell: Cell) -> Data:
    return {
        "row": cell.row,
        "column": cell.column,
        "row_span": cell.row_span,
        "column_span": cell.column_span,
        "page": cell.page,
        "box": rounded(cell.box),
        "text": flat_text(cell.spans),
    }


def _page(page: Page, withheld: Withheld) -> Data:
    return {
        "number": page.number,
        "label": page.label,
        "width": round(page.width, 2),
        "height": round(page.height, 2),
        "source": page.source,
        "ocr_confidence": page.ocr_confidence,
        "needs_ocr": page.needs_ocr,
        "columns": [rounded(column) for column in page.columns],
        "bands": [
            {
                "box": rounded(band.box),
                "verdict": band.verdict,
                "reason": band.reason,
                "gutters": [rounded(gutter) for gutter in band.gutters],
            }
            for band in page.bands
        ],
        "links": [
            {"box": rounded(link.box), "url": safe_url(link.url), "target_page": link.target_page}
            for link in page.links
            if (safe_url(link.url) or link.target_page) and not withheld.covers(page.number, link.box)
        ],
        "fields": [
            {"name": field.name, "kind": field.kind, "value": field.value, "box": rounded(field.box)}
            for field in page.fields
            if not (withheld.covers(page.number, field.box) or withheld.is_quoted_in(field.value))
        ],
        "aside": [_aside(entry, withheld.entry(entry)) for entry in page.aside],
        "words": _words(page, withheld.words[page.number]),
    }


def _aside(entry: SetAside, private: bool) -> Data:
    data = {"reason": entry.reason, "detail": entry.detail, "box": rounded(entry.box), "word_count": len(entry.words)}
    return data if private else {**data, "text": entry.text, "words": list(entry.words)}


def _words(page: Page, withheld: set[int]) -> list[Data]:
    words = page.words
    fonts = [style.font for style in words.styles]
    columns = words.text, words.boxes.round(2).tolist(), words.size.round(2).tolist(), words.style.tolist()
    return [
        {"id": index, "text": text, "box": box, "size": size, "font": fonts[style]}
        for index, (text, box, size, style) in enumerate(zip(*columns, strict=True))
        if index not in withheld
    ]
