"""Whether a grid is a table at all, or something else that happens to line up."""

import re
from itertools import pairwise
from statistics import median

from broadsheet.model.content import PageContent
from broadsheet.model.wording import CAPTION, ends_sentence
from broadsheet.tables.draft import Draft, Slot
from broadsheet.tables.drawings import is_drawing
from broadsheet.tables.justified import has_rivers
from broadsheet.tables.pieces import Piece
from broadsheet.tables.wording import BULLET, ENUMERATOR, LIST_BULLETS

PROSE_SPACES = 3  # a line with this many spaces can be running text
TALLEST_CELL = 14  # lines: more, in a grid of two or three rows, is a text column
DISPLAY_SIZE = 1.6  # times the cells' size: a headline
_PAGE_NUMBER = re.compile(r"\d{1,4}|[ivxlc]{1,6}|[A-Z\d]{1,2}[-–.]\d{1,3}")
_PAGE_HEADING = re.compile(r"(?:pages?|p[aá]g(?:ina)?|seite|p|hal(?:aman)?)\.?(?: no\.?)?", re.IGNORECASE)
_EQUATION_NUMBER = re.compile(r"\([A-Z]?\.?\d{1,3}(?:\.\d{1,3})?[a-z]?\)")
_LISTING = re.compile(r"(?:Example|Listing|Algorithm) \d")
_CODE = re.compile(r"[;{}]$|^(?://|#|/\*|\}|def |for |if |return\b)|[=!<>:]=|\w\(\)| = ")

Columns = list[list[Slot]]


def objection(draft: Draft, slots: list[Slot], content: PageContent, drawn: bool) -> str | None:
    """What the grid is, if it is not a table."""
    rows = max([slot.last_row for slot in slots]) + 1
    columns: Columns = [[] for _ in draft.columns]
    for slot in slots:
        columns[slot.first].append(slot)
    walled = drawn and draft.walled
    if len(columns) == 2 and len(columns[0]) == 1 and CAPTION.match(_text(columns[0][0])):
        return "a caption in a box"
    if rows == 1 and not (walled and _is_boxed(draft)):
        return "a single line"
    if is_drawing(draft, slots, rows, content):
        return "a chart or a diagram"
    if draft.captioned and any(draft.floors[:5]):
        return None
    if _is_running_text(draft, columns, rows):
        return "running text"
    if _is_contents(columns):
        return "a contents list"
    if _is_code(draft):
        return "code"
    if walled:
        return None
    if sum(map(bool, draft.floors)) < 1 and has_rivers(draft):
        return "justified text"
    if _is_list(columns) or (not drawn and _is_bulleted(columns)):
        return "a list"
    if not drawn and _is_formula(draft, columns):
        return "a formula"
    if not drawn and _is_byline(draft, slots):
        return "a row of names or addresses"
    return None


def _text(slot: Slot) -> str:
    return slot.pieces[0].text


def _is_boxed(draft: Draft) -> bool:
    box, rulings = draft.box, draft.rulings
    across = sum([rule.end - rule.start > 0.95 * box.width for rule in rulings.level])
    down = sum([rule.end - rule.start > 0.9 * box.height for rule in rulings.upright])
    banner = across == 2 and all(piece.bold for strip in draft.strips for piece in strip)
    return across > 1 and down > len(draft.columns) and not banner


def _is_wordy(piece: Piece) -> bool:
    return not piece.figure and piece.text.count(" ") >= PROSE_SPACES


def _is_running_text(draft: Draft, columns: Columns, rows: int) -> bool:
    """In a table, text starts afresh in each row. Columns of prose run on through any rows laid over them."""
    wordy = [[slot for slot in column if _is_wordy(slot.pieces[0])] for column in columns]
    count = sum(map(len, wordy))
    if not count:
        return False
    prose = sum([len(piece.text) for column in wordy for slot in column for piece in slot.pieces])
    pieces = [piece for strip in draft.strips for piece in strip]
    if 2 * prose < sum([len(piece.text) for piece in pieces]):
        return False
    ruled_rows = sum([floor == draft.every_column for floor in draft.floors])
    if 2 * ruled_rows >= rows and rows > 2:
        return False
    cut = sum([_runs_into(above, below) for column in columns for above, below in pairwise(column)])
    tallest = max([len(slot.pieces) for column in wordy for slot in column])
    figures = sum([piece.figure for piece in pieces])
    if (cut > 0.2 * count and figures < 0.8 * rows + 1) or cut > 0.5 * count:
        return True
    if tallest > TALLEST_CELL and (rows <= 2 or not ruled_rows) and not _has_ruled_header(draft):
        return True
    if any(piece.size > DISPLAY_SIZE * draft.em and len(piece.text) > 3 for piece in pieces):
        return True
    paired = sum([a == b for a, b in pairwise(sorted([slot.row for column in columns for slot in column]))])
    all_wordy = all(2 * len(some) > len(column) for some, column in zip(wordy, columns, strict=True))
    headed = all(piece.bold and not _is_wordy(piece) for piece in draft.strips[0]) and len(draft.strips[0]) == len(
        columns
    )
    return not ruled_rows and ((all_wordy and not headed) or paired < 0.5 * rows)


def _has_ruled_header(draft: Draft) -> bool:
    """A short heading over every column, ruled off from what follows."""
    length = next((index for index, floor in enumerate(draft.floors[:5]) if floor == draft.every_column), 0)
    pieces = [piece for strip in draft.strips[:length] for piece in strip]
    headed = {piece.first for piece in pieces if piece.first == piece.last and len(piece.text) < 45}
    return len(headed) == len(draft.columns) and (draft.walled or all(piece.bold for piece in pieces))


def _runs_into(above: Slot, below: Slot) -> bool:
    last, first = above.pieces[-1], below.pieces[0]
    near = first.middle - last.middle < 2.1 * first.size
    return near and first.text[0].islower() and _is_wordy(last) and not ends_sentence(last.text)


def _is_contents(columns: Columns) -> bool:
    """Titles with rising page numbers, under no heading but "Page"."""
    if len(columns) > 4 or not columns[-1]:
        return False
    numbers = [_text(slot) for slot in columns[-1]]
    if _PAGE_HEADING.fullmatch(numbers[0]):
        del numbers[0]
    elif not _PAGE_NUMBER.fullmatch(numbers[0]):
        return False
    pages = [int(text) for text in numbers if text.isdecimal() and len(text) < 5]
    if len(pages) < 2 or sum([bool(_PAGE_NUMBER.fullmatch(text)) for text in numbers]) < 0.8 * len(numbers):
        return False
    if sum([a <= b for a, b in pairwise(pages)]) < 0.85 * (len(pages) - 1):
        return False
    return sum([not slot.pieces[0].figure for slot in columns[-2]]) > 0.7 * len(columns[-2])


def _is_list(columns: Columns) -> bool:
    def holds_markers(column: list[Slot]) -> bool:
        texts = [_text(slot) for slot in column if slot.first == slot.last]
        marks = [bool(BULLET.fullmatch(text) or ENUMERATOR.fullmatch(text)) for text in texts]
        headed = len(texts) > 2 and not marks[0] and any(column[0].row == each[0].row for each in columns[1:] if each)
        return not headed and (sum(marks) >= 0.7 * len(texts) or max(map(len, texts)) == 1)

    if 2 * sum([slot.pieces[0].figure for slot in columns[-1]]) >= len(columns[-1]):
        return False
    markers = [holds_markers(column) for column in columns]
    return all(markers[:-1]) or (len(columns) % 2 == 0 and all(markers[::2]) and not any(markers[1::2]))


def _is_bulleted(columns: Columns) -> bool:
    """Bullets lead a column, and no column holds figures."""
    if any(2 * sum([slot.pieces[0].figure for slot in column]) > len(column) for column in columns):
        return False
    marks = {_text(slot) for slot in columns[0] if slot.last == 0}
    if len(marks) == 1 and not (mark := marks.pop()).isalnum() and len(mark) == 1:
        return True
    leading = columns if len(columns[0]) <= 2 else columns[:1]
    return any(2 * sum([_text(slot)[0] in LIST_BULLETS for slot in column]) > len(column) for column in leading)


def _is_code(draft: Draft) -> bool:
    if _LISTING.match(draft.strips[0][0].text) and not _LISTING.match(draft.strips[-1][0].text):
        return True
    lines = [strip for strip in draft.strips if strip[-1].lines[0].style.mono or strip[0].lines[0].style.mono]
    if 2 * len(lines) < len(draft.strips):
        return False
    return sum([any(_CODE.search(piece.text) for piece in strip) for strip in lines]) > 0.3 * len(lines)


def _is_formula(draft: Draft, columns: Columns) -> bool:
    pieces = [piece for strip in draft.strips for piece in strip]
    if columns[-1] and all(_EQUATION_NUMBER.fullmatch(_text(slot)) for slot in columns[-1]):
        return True
    if len(columns[0]) < len(draft.strips) / 2 and any(_EQUATION_NUMBER.fullmatch(_text(slot)) for slot in columns[0]):
        return True
    equations = sum([any(piece.text[0] == "=" or piece.text[-1] == "=" for piece in strip) for strip in draft.strips])
    operators = sum([piece.text in ("+", "=", "×", "≤", "≥") for piece in pieces])
    if equations and operators > len(draft.strips) / 2:
        return True
    if equations >= max(len(draft.strips) / 4, 1):
        return True
    return sum([piece.lines[0].style.math or "=" in piece.text for piece in pieces]) > 0.3 * len(pieces)


def _is_byline(draft: Draft, slots: list[Slot]) -> bool:
    """A few lines of names over their institutions: no figures, and each block centred on itself or with an e-mail."""
    pieces = [piece for strip in draft.strips for piece in strip]
    if len(draft.strips) > 12 or any(draft.floors) or sum([piece.figure for piece in pieces]) > 0.1 * len(pieces):
        return False
    mailed = {piece.first for piece in pieces if "@" in piece.text}
    first = [piece for piece in pieces if piece.first == piece.last == 0]
    if len(mailed) > 1 or len(first) < 2:
        return True
    middle = median([piece.centre for piece in first])
    centred = all(abs(piece.centre - middle) < 0.6 * draft.em for piece in first)
    ragged = max([piece.x0 for piece in first]) - min([piece.x0 for piece in first]) > 0.3 * draft.em
    return centred and ragged and len(draft.strips) <= 6 and median([len(_text(slot)) for slot in slots]) > 9
