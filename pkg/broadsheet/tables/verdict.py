"""Whether a grid is a table at all, and how far it can be trusted."""

import re
from statistics import median

from broadsheet.model.content import PageContent
from broadsheet.tables.draft import Draft, Slot
from broadsheet.tables.wording import BULLET, ENUMERATOR

_PAGE_NUMBER = re.compile(r"\d{1,4}|[ivxlc]{1,6}|[A-Z\d]{1,2}[-–.]\d{1,3}")
_EQUATION_NUMBER = re.compile(r"\([A-Z]?\.?\d{1,3}(?:\.\d{1,3})?[a-z]?\)")


def objection(draft: Draft, slots: list[Slot], content: PageContent, drawn: bool) -> str | None:
    """What the grid is, if it is not a table."""
    rows = max([slot.last_row for slot in slots]) + 1
    columns: list[list[Slot]] = [[] for _ in draft.columns]
    for slot in slots:
        columns[slot.first].append(slot)
    if drawn and _is_drawing(draft, slots, rows, content):
        return "a chart or a diagram"
    if _is_running_text(draft, columns, rows):
        return "running text"
    if draft.walled and drawn:
        return None
    if _is_contents(columns, rows):
        return "a contents list"
    if _is_list(columns) and not (drawn and rows > 2):
        return "a list"
    if _is_formula(draft, columns) and not drawn:
        return "a formula"
    return None


def _is_drawing(draft: Draft, slots: list[Slot], rows: int, content: PageContent) -> bool:
    box, em = draft.box, draft.em
    for x0, top, x1, bottom in content.curves.tolist():
        inside = x0 >= box.x0 - 2 and x1 <= box.x1 + 2 and top >= box.top - 2 and bottom <= box.bottom + 2
        if inside and x1 - x0 > 3 * em and bottom - top > 3 * em and (x1 - x0) * (bottom - top) < 0.85 * box.area:
            return True
    covered = sum([(slot.last - slot.first + 1) * (slot.last_row - slot.row + 1) for slot in slots])
    return covered < 0.3 * rows * len(draft.columns) and sum([slot.row == 0 for slot in slots]) < len(draft.columns) - 1


def _is_running_text(draft: Draft, columns: list[list[Slot]], rows: int) -> bool:
    def is_prose(column: list[Slot]) -> bool:
        pieces = [piece for slot in column for piece in slot.pieces]
        return bool(pieces) and median([piece.text.count(" ") for piece in pieces]) >= 4

    if draft.walled:
        return rows <= 2 and max([len(slot.pieces) for column in columns for slot in column]) > 15
    return all(is_prose(column) for column in columns) and sum(map(bool, draft.floors)) < 2


def _text(slot: Slot) -> str:
    return slot.pieces[0].text


def _is_contents(columns: list[list[Slot]], rows: int) -> bool:
    if len(columns) > 3:
        return False
    numbers = [_text(slot) for slot in columns[-1]]
    pages = [int(text) for text in numbers if text.isdecimal() and len(text) < 5]
    if len(pages) < 2 or sum([bool(_PAGE_NUMBER.fullmatch(text)) for text in numbers]) < 0.8 * len(numbers):
        return False
    rising = sum([a <= b for a, b in zip(pages, pages[1:], strict=False)]) >= 0.85 * (len(pages) - 1)
    return rising and sum([not slot.pieces[0].figure for slot in columns[-2]]) > 0.7 * len(columns[-2])


def _is_list(columns: list[list[Slot]]) -> bool:
    markers = [
        sum([bool(BULLET.fullmatch(_text(slot)) or ENUMERATOR.fullmatch(_text(slot))) for slot in column])
        >= 0.7 * len(column)
        for column in columns
    ]
    worded = 2 * sum([slot.pieces[0].figure for slot in columns[-1]]) < len(columns[-1])
    return worded and (all(markers[:-1]) or (len(columns) == 4 and markers[0] and markers[2] and not markers[1]))


def _is_formula(draft: Draft, columns: list[list[Slot]]) -> bool:
    pieces = [piece for strip in draft.strips for piece in strip]
    if columns[-1] and all(_EQUATION_NUMBER.fullmatch(_text(slot)) for slot in columns[-1]):
        return True
    return sum([piece.lines[0].style.math or "=" in piece.text for piece in pieces]) > 0.3 * len(pieces)


def confidence(draft: Draft, slots: list[Slot], drawn: bool) -> float:
    rows = max([slot.last_row for slot in slots]) + 1
    count = len(draft.columns)
    filled = [0] * rows
    for slot in slots:
        filled[slot.row] += 1
    paired = sum([each > 1 for each in filled])
    figures = sum([slot.pieces[0].figure for slot in slots if slot.first]) / len(slots)
    if drawn and draft.walled:
        return 0.9 if paired else 0.3
    evidence = (paired - 1) * (count - 1) * (1 + 3 * figures) * (2 if drawn else 1)
    density = len(slots) / (rows * count)
    return round(0.9 * evidence / (evidence + 3) * min(1.0, 0.3 + density), 2)
