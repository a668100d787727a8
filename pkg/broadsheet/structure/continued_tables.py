"""Tables that run over pages become one table with one header."""

import logging
import re
from dataclasses import replace

from broadsheet.model.blocks import Block, Part
from broadsheet.model.content import SetAside
from broadsheet.model.geometry import union
from broadsheet.model.page import Page, Passage
from broadsheet.model.table import Cell, Table
from broadsheet.model.text import Span
from broadsheet.tables.continuation import has_own_header, is_figure, lone_row, match_columns

log = logging.getLogger(__name__)

FULL_PAGE = 0.7  # of its height: a table that ends higher up was not cut off by the page
PAGE_FOOT = 0.85  # of its height: small print down here does not end a table
MOST_BETWEEN = 6  # notes and captions between two parts
LONGEST_ROW = 40  # words
_CONTINUED = re.compile(
    r"(?:^|[(\[,.:–—-] ?|\d )(?:table )?cont(?:inued|inues|['’]d|d|inuación|inua)?\b"
    r"\.?(?:\)|\]|$| on | from | overleaf)"
    r"|\bfortsetzung\b|\(suite\)",
    re.IGNORECASE,
)


class _Chain:
    """The table that the next page may continue."""

    def __init__(self, block: Block, table: Table) -> None:
        self.block, self.table = block, table
        self.header = [cell for cell in table.cells if cell.row < table.header_rows]
        self.last = replace(table)  # the latest part, as it was found


def join_continued_tables(blocks: list[Block], pages: list[Page]) -> tuple[list[Block], list[SetAside]]:
    """The blocks with each continuation moved into its table, and the repeated headers and captions."""
    by_number = {page.number: page for page in pages}
    joined: list[Block] = []
    aside: list[SetAside] = []
    chain: _Chain | None = None
    after = 0  # the place in `joined` after the chain's block
    for block in blocks:
        if chain and 0 <= block.page - chain.last.page <= 1 and len(joined) - after <= 2 * MOST_BETWEEN:
            between = joined[after:]
            part = block.table or _stray_row(chain, block, between, by_number[block.page])
            if part and part.cells and _take(chain, block, part, between, by_number, aside):
                joined[after:] = [each for each in between if not _says_continued(each)]
                aside += [_as_aside(each) for each in between if _says_continued(each)]
                after = len(joined)
                continue
        joined.append(block)
        if block.table:
            chain, after = _Chain(block, block.table), len(joined)
    return joined, aside


def _stray_row(chain: _Chain, block: Block, between: list[Block], page: Page) -> Table | None:
    """The first text of the next page, in case it is the table's last row."""
    words = block.parts[0].words
    if block.page == chain.last.page or len(block.parts) > 1 or not 1 < len(words) <= LONGEST_ROW:
        return None
    if block.role in ("furniture", "figure") or any(
        each.page == block.page and each.role != "furniture" for each in between
    ):
        return None
    return lone_row(words, page.words, block.page)


def _says_continued(block: Block) -> bool:
    return (
        block.role != "furniture"
        and len(block.parts) == 1
        and _CONTINUED.search(block.text[:250]) is not None
        and (block.role == "caption" or len(block.text) < 80)
    )


def _as_aside(block: Block) -> SetAside:
    return SetAside("furniture", block.page, block.box, block.parts[0].words, block.text, "note of a continued table")


def _take(
    chain: _Chain, block: Block, part: Table, between: list[Block], pages: dict[int, Page], aside: list[SetAside]
) -> bool:
    """Add the part to the chain if it continues it."""
    repeated = _repeated_rows(chain, part)
    places = _places(chain, part, repeated) if _may_follow(chain, part, between, repeated > 0, pages) else None
    if places is None:
        log.debug("page %d: a table does not continue the one before it", part.page)
        return False
    header = [cell for cell in part.cells if cell.row < repeated]
    body = part.cells[len(header) :]
    if header:
        box, text = union(cell.box for cell in header), " ".join(cell.text for cell in header)
        aside.append(SetAside("furniture", part.page, box, _words(header), text, "repeated table header"))
    chain.block.parts.append(Part(part.page, block.box, _words(body)))
    _append(chain.table, body, repeated, part.row_count, places)
    chain.table.confidence = min(chain.table.confidence, part.confidence)
    chain.last = part
    log.debug("page %d: the table continues, %s its header", part.page, "repeating" if repeated else "without")
    return True


def _may_follow(chain: _Chain, part: Table, between: list[Block], repeats: bool, pages: dict[int, Page]) -> bool:
    """Nothing but the page break, and what comes with it, lies between the two."""
    last, page = chain.last, pages[chain.last.page]
    others = [each for each in between if each.role not in ("footnote", "furniture") and not _says_continued(each)]
    if part.angle != last.angle or len(others) > MOST_BETWEEN:
        return False
    if any(map(_says_continued, between)):
        return not any(each.page == part.page and each.role in ("caption", "heading") for each in others)
    if part.page == last.page:
        return False
    if not (part.angle or last.box.bottom > FULL_PAGE * page.height):
        return repeats and not others
    letterhead = {line.text for item in page.items if isinstance(item, Passage) for line in item.lines}
    return all(
        each.role == "paragraph" and (repeats or each.box.top > PAGE_FOOT * page.height)
        if each.page == last.page
        else repeats and each.role != "caption" and _is_among(each.text, letterhead)
        for each in others
    )


def _is_among(text: str, lines: set[str]) -> bool:
    """The text is one of the lines, or runs on from a long one."""
    return text in lines or any(len(line) > 30 and text.startswith(line) for line in lines)


def _places(chain: _Chain, part: Table, repeated: int) -> list[int] | None:
    if repeated:
        return list(range(part.column_count)) if part.column_count == chain.table.column_count else None
    return None if has_own_header(part) else match_columns(chain.table, part)


def _words(cells: list[Cell]) -> list[int]:
    return [word for cell in cells for line in cell.lines for word in line.words]


def _repeated_rows(chain: _Chain, part: Table) -> int:
    """How many rows at the top of the part say what the chain's header says."""
    if not chain.header:
        return 0
    wanted = _wording(chain.header)
    for count in range(1, min(chain.table.header_rows + 2, part.row_count)):
        if _wording([cell for cell in part.cells if cell.row < count]) == wanted:
            return count
    return 0


def _wording(cells: list[Cell]) -> str:
    ordered = sorted(cells, key=lambda cell: (cell.column, cell.row))
    return "".join([line.text for cell in ordered for line in cell.lines]).replace(" ", "")


def _append(table: Table, body: list[Cell], first_row: int, row_count: int, places: list[int]) -> None:
    moved = []
    for cell in body:
        column, last = places[cell.column], places[cell.column + cell.column_span - 1]
        moved.append(replace(cell, column=column, column_span=last - column + 1))
    top = [cell for cell in moved if cell.row == first_row]
    if _finish_row(table, top):
        moved, first_row = moved[len(top) :], first_row + 1
    for cell in moved:
        cell.row += table.row_count - first_row
    table.cells += moved
    table.row_count += row_count - first_row


def _finish_row(table: Table, top: list[Cell]) -> bool:
    """A row that the page break cut in two: its later half has no label or figure, and starts mid-sentence."""
    tail = table.cells[-table.column_count :]
    above = {cell.column: cell for cell in tail if cell.row == table.row_count - 1}
    if not top or len(top) >= len(above) or not any(cell.text[:1].islower() for cell in top):
        return False
    if any(cell.column not in above or cell.row_span > 1 or is_figure(cell) for cell in top):
        return False
    for cell in top:
        begun = above[cell.column]
        begun.spans = [*begun.spans, Span(" "), *cell.spans]
    return True
