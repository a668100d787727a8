"""Tables that run over pages become one table with one header."""

import logging
import re
from dataclasses import replace

from broadsheet.model.blocks import Block, Part
from broadsheet.model.content import SetAside
from broadsheet.model.geometry import union
from broadsheet.model.page import Page
from broadsheet.model.table import Cell

log = logging.getLogger(__name__)

_CONTINUED = re.compile(r"\bcont(?:inued|'d|’d|d?\.|inuación|inua)|\bfortsetzung\b|\(suite\)", re.IGNORECASE)


def join_continued_tables(blocks: list[Block], pages: list[Page]) -> tuple[list[Block], list[SetAside]]:
    joined: list[Block] = []
    aside: list[SetAside] = []
    for block in blocks:
        last = joined[-1] if joined else None
        if last and last.table and block.table and block.page == last.parts[-1].page + 1:
            first, rest = last.table, block.table
            if first.column_count == rest.column_count and first.rows[0] == rest.rows[0]:
                header = [cell for cell in rest.cells if cell.row < rest.header_rows]
                body = [cell for cell in rest.cells if cell.row >= rest.header_rows]
                if header and body:
                    text = " ".join(cell.text for cell in header)
                    box = union(cell.box for cell in header)
                    aside.append(SetAside("furniture", block.page, box, _words(header), text, "repeated table header"))
                    shift = first.row_count - rest.header_rows
                    first.cells = first.cells + [replace(cell, row=cell.row + shift) for cell in body]
                    first.row_count = shift + rest.row_count
                    last.parts.append(Part(block.page, block.box, _words(body)))
                    continue
        joined.append(block)
    return joined, aside


def _words(cells: list[Cell]) -> list[int]:
    return [word for cell in cells for line in cell.lines for word in line.words]
