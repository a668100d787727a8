"""Plain text: a paragraph to a line, and tables in aligned columns."""

from unicodedata import combining, east_asian_width

from broadsheet.export.grid import text_rows
from broadsheet.export.lists import is_bullet
from broadsheet.export.spans import PageStarts, flat_text, labelled
from broadsheet.model.blocks import Block, DocumentModel
from broadsheet.model.table import Table
from broadsheet.model.text import Span
from broadsheet.options import Options

MAX_PADDED_WIDTH = 60  # one long cell must not push its whole column off the screen
_LISTED = ("list_item", "contents")


def to_text(model: DocumentModel, options: Options) -> str:
    starts = PageStarts(model, options.page_markers)
    pieces: list[str] = []
    in_list = False
    for block in model.blocks:
        for page in starts.up_to(block.page):
            pieces += ["\n\n", _marker(page)]
            in_list = False
        if text := _table_text(block.table, starts) if block.table else _block_text(block, starts):
            pieces += ["\n" if in_list and block.role in _LISTED else "\n\n", text]
            in_list = block.role in _LISTED
    for page in starts.rest():
        pieces += ["\n\n", _marker(page)]
    return "".join(pieces[1:]) + "\n" if pieces else ""


def _marker(page: int) -> str:
    return f"[page {page}]"


def _block_text(block: Block, starts: PageStarts) -> str:
    spans = starts.within(labelled(block))
    text = flat_text([Span(f"{_marker(span.page)} ") if span.page else span for span in spans])
    if block.role == "footnote" and block.label:
        return f"[{block.label}]{text[len(block.label) :]}" if text.startswith(block.label) else text
    if block.role == "list_item" and is_bullet(block.label):
        text = "- " + text[len(block.label) :].lstrip()
    return "  " * (block.level - 1) + text if block.role in _LISTED else text.strip("\n")


def _table_text(table: Table, starts: PageStarts) -> str:
    rows = [[" ".join(text.split()) for text in row] for row in text_rows(table)]
    widths = [min(max(map(_width, column)), MAX_PADDED_WIDTH) for column in zip(*rows, strict=True)]
    sides = table.alignments or ["left"] * table.column_count
    pages = {cell.row: cell.page for cell in table.cells}
    lines: list[str] = []
    for number, row in enumerate(rows):
        lines += map(_marker, starts.up_to(pages.get(number, 0)))
        lines.append("  ".join(map(_padded, row, widths, sides)).rstrip())
    return "\n".join(lines)


def _padded(text: str, width: int, side: str) -> str:
    padding = " " * (width - _width(text))
    return padding + text if side == "right" else text + padding


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text if not combining(letter))
