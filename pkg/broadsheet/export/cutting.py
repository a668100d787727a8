"""Cutting a block that is too long for one chunk: text between sentences, a table between rows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from operator import attrgetter

from broadsheet.export.grid import text_rows
from broadsheet.model.blocks import Block, Part
from broadsheet.model.geometry import union
from broadsheet.model.table import Cell, Table
from broadsheet.model.text import Span

FILL = 0.9  # markup is spread unevenly, so aim a little under the limit
CELL_MARKUP = 3  # characters around a cell of a pipe table
_BREAKS = (("\n",), (". ", "? ", "! ", "。", "？", "！"), ("; ", ", ", "，", "、"), (" ",))  # best first


def cut_block(block: Block, share: float) -> list[Block]:
    """Smaller blocks, each about this share of the whole. None if it cannot be cut."""
    if block.table:
        return _cut_table(block, block.table, share)
    text = block.text
    if len(text) < 2:
        return []
    role = "paragraph" if block.role in ("heading", "list_item") else block.role
    pieces = list(_cut_spans(block, _cuts(text, max(int(len(text) * share * FILL), 1))))
    return [pieces[0], *(replace(piece, label="", role=role) for piece in pieces[1:])]


def _cuts(text: str, length: int) -> list[int]:
    cuts = [0]
    while len(text) - cuts[-1] > length:
        start, stop = cuts[-1] + length // 3, cuts[-1] + length
        ends = ([at + len(sign) for sign in signs if (at := text.rfind(sign, start, stop)) >= 0] for signs in _BREAKS)
        cuts.append(max(next(filter(None, ends), [stop])))
    return [*cuts, len(text)]


def _cut_spans(block: Block, cuts: list[int]) -> Iterator[Block]:
    waiting = block.spans[::-1]
    page = block.page
    for start, stop in pairwise(cuts):
        spans, pages, room = [], set(), stop - start
        while room:
            span = waiting.pop()
            if len(span.text) > room:
                waiting.append(span._replace(text=span.text[room:], page=0))
                span = span._replace(text=span.text[:room])
            page = span.page or page
            pages.add(page)
            spans.append(span)
            room -= len(span.text)
        yield replace(block, spans=spans, parts=[part for part in block.parts if part.page in pages] or block.parts)


def _cut_table(block: Block, table: Table, share: float) -> list[Block]:
    texts = text_rows(table)
    lengths = [sum(map(len, row)) + CELL_MARKUP * len(row) for row in texts]
    room = sum(lengths) * share * FILL - sum(lengths[: table.header_rows])
    if table.row_count - table.header_rows < 2:  # one row is too long for a grid
        text = "\n".join("; ".join(filter(None, row)) for row in texts)
        return [Block("paragraph", [Span(text)], block.parts)]
    if room < sum(lengths[: table.header_rows]):  # repeated, the header would crowd out the rows
        room, table = sum(lengths) * share * FILL, replace(table, header_rows=0)
    cuts, used = [table.header_rows], 0
    for row in range(table.header_rows, table.row_count):
        if used and used + lengths[row] > room:
            cuts.append(row)
            used = 0
        used += lengths[row]
    rows = {row: list(cells) for row, cells in groupby(table.cells, attrgetter("row"))}
    return [_rows_block(block, table, rows, range(*ends)) for ends in pairwise([*cuts, table.row_count])]


def _rows_block(block: Block, table: Table, rows: dict[int, list[Cell]], kept: range) -> Block:
    top = table.header_rows
    header = [replace(cell, row_span=min(cell.row_span, top - y)) for y in range(top) for cell in rows.get(y, ())]
    body = [
        replace(cell, row=y - kept.start + top, row_span=min(cell.row_span, kept.stop - y))
        for y in kept
        for cell in rows.get(y, ())
    ]
    parts = [Part(page, union(cell.box for cell in cells), ()) for page, cells in groupby(body, attrgetter("page"))]
    return replace(
        block, parts=parts or block.parts, table=replace(table, cells=header + body, row_count=top + len(kept))
    )
