"""Tables that the file's own tags declare. Tags are evidence: they must agree with where the words stand."""

import re
from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise
from statistics import median

from broadsheet.model.content import TagCell
from broadsheet.model.geometry import union
from broadsheet.model.lines import Line, Sheet
from broadsheet.tables.columns import Divider
from broadsheet.tables.draft import Draft, Slot, row_count
from broadsheet.tables.pieces import Piece
from broadsheet.tables.placing import column_extents
from broadsheet.tables.prose import TALLEST_CELL, has_headline
from broadsheet.tables.rulings import Rulings
from broadsheet.tables.wording import LIST_BULLETS

_LIST_LABEL = re.compile(rf"\[\d{{1,3}}\]|[{LIST_BULLETS}]")  # of a bibliography or a list, hung in a table

Tagged = dict[TagCell, list[Line]]


def tagged_groups(fragments: list[Line]) -> list[list[Line]]:
    """The fragments of each tagged table."""
    groups: dict[int, list[Line]] = defaultdict(list)
    for fragment in fragments:
        if fragment.tag and fragment.tag.cell:
            groups[fragment.tag.cell.table].append(fragment)
    return list(groups.values())


def tagged_draft(fragments: list[Line], sheet: Sheet) -> tuple[Draft, list[Slot], int] | None:
    """The draft, its cells and the number of its header rows; None if the tags do not describe a grid."""
    cells = _by_cell(fragments, sheet)
    rows = sorted({cell.row for cell in cells})
    columns = sorted({cell.column for cell in cells})
    slots = [_slot(cell, lines, rows, columns) for cell, lines in cells.items()]
    slots.sort(key=lambda slot: (slot.row, slot.first))
    box = union(fragments)
    strips = [slot.pieces for slot in slots]
    extents = column_extents(strips, len(columns))
    inked = [extent for extent in extents if extent]
    if len(inked) < len(extents) or any(a.x1 > b.x0 + 2 for a, b in pairwise(inked)) or not _rows_descend(slots):
        return None
    dividers = [Divider((a.x1 + b.x0) / 2, a.x1, b.x0) for a, b in pairwise(inked)]
    headed = {cell.row for cell in cells} - {cell.row for cell in cells if not cell.header}
    header_rows = next((place for place, row in enumerate(rows) if row not in headed), 1)
    em = median([fragment.size for fragment in fragments])
    return Draft(box, em, strips, dividers, inked, Rulings([], []), [0] * len(strips)), slots, header_rows


def objection_to_tags(draft: Draft, slots: list[Slot]) -> str | None:
    """Word processors lay out whole pages in invisible tables, and tag those as tables too."""
    rows = row_count(slots)
    if rows < 2 or len(draft.columns) < 2:
        return "a single row or column"
    if len(draft.columns) == 2 and all(_LIST_LABEL.fullmatch(slot.text) for slot in slots if not slot.first):
        return "a list"
    tall = rows <= 3 and max([len(slot.pieces) for slot in slots]) > TALLEST_CELL

    return "a layout of the page" if tall or has_headline(draft) else None


def _by_cell(fragments: list[Line], sheet: Sheet) -> Tagged:
    tags = sheet.content.words.tags
    cells: Tagged = defaultdict(list)
    for fragment in fragments:
        assert fragment.tag and fragment.tag.cell
        main = fragment.tag.cell
        owners = [tags[sheet.tag[word]].cell if sheet.tag[word] >= 0 else None for word in fragment.words]
        owners = [owner if owner and owner.table == main.table else main for owner in owners]
        stops = [place for place in range(1, len(owners)) if owners[place] != owners[place - 1]]
        if not stops or fragment.turned:
            cells[main].append(fragment)
            continue
        for start, stop in pairwise([0, *stops, len(owners)]):
            cells[owners[start] or main].append(sheet.part(fragment, start, stop))
    return cells


def _slot(cell: TagCell, lines: list[Line], rows: list[int], columns: list[int]) -> Slot:
    """Rows and columns in which no cell starts are left out."""
    row, first = bisect_left(rows, cell.row), bisect_left(columns, cell.column)
    last_row = bisect_left(rows, cell.row + max(cell.row_span, 1)) - 1
    last = bisect_left(columns, cell.column + max(cell.column_span, 1)) - 1
    pieces = [Piece(line) for line in lines]
    for piece in pieces:
        piece.first, piece.last = first, last
    return Slot(row, last_row, first, last, pieces)


def _rows_descend(slots: list[Slot]) -> bool:
    floors: dict[int, tuple[int, float]] = {}
    for slot in slots:
        middles = [piece.middle for piece in slot.pieces]
        for column in range(slot.first, slot.last + 1):
            row, y = floors.get(column, (-1, float("-inf")))
            if slot.row <= row or min(middles) < y:
                return False
            floors[column] = slot.last_row, max(middles)
    return True
