"""Whether a grid is a table at all, or something else that happens to line up."""

import re
from itertools import pairwise
from statistics import median

from broadsheet.model.content import PageContent
from broadsheet.model.wording import CAPTION
from broadsheet.tables.draft import Draft, Slot
from broadsheet.tables.drawings import is_drawing
from broadsheet.tables.justified import has_rivers
from broadsheet.tables.prose import Columns, is_labelled_text, is_running_text
from broadsheet.tables.rulings import TOUCH
from broadsheet.tables.wording import BULLET, ENUMERATOR, LIST_BULLETS, TICK_BOXES

FEWEST_SINGLE_CELLS = 4
MARGIN = 0.08  # of the page
FRAMED_LINES = 15  # more, with no rule between them, may be a page between its head and foot rules
_PAGE_NUMBERS = re.compile(r"\d{1,4}(?:, \d{1,4})*|[ivxlc]{1,6}|[A-Z]{1,2}[-–.]\d{1,3}|\d{1,2}-\d{1,3}")
_RELATION = re.compile(r"[=≡≈≤≥<>∈]")
_PAGE_HEADING = re.compile(r"(?:pages?|p[aá]g(?:ina)?|seite|p|hal(?:aman)?)\.?(?: no\.?)?", re.IGNORECASE)
_EQUATION_NUMBER = re.compile(r"\([A-Z]?\.?\d{1,3}(?:\.\d{1,3})?[a-z]?\)")
_LISTING = re.compile(r"(?:Example|Listing|Algorithm) \d")
_CODE = re.compile(r"[;{}]$|^(?:\\\w|//|#|/\*|\}|def |for |if |return\b)|[=!<>:]=|\w\(\)| = ")


def objection(draft: Draft, slots: list[Slot], content: PageContent, drawn: bool) -> str | None:
    """What the grid is, if it is not a table."""
    rows = max([slot.last_row for slot in slots]) + 1
    columns: Columns = [[] for _ in draft.columns]
    for slot in slots:
        columns[slot.first].append(slot)
    walled = drawn and draft.walled
    if len(columns) == 2 and len(columns[0]) == 1 and CAPTION.match(_text(columns[0][0])):
        return "a caption in a box"
    if (rows == 1 or (walled and len(slots) < 4)) and len(columns) > 1 and not (walled and _is_boxed(draft)):
        return "a single line" if rows == 1 else "a few labels"
    if rows <= 2 and not walled and min(draft.box.bottom, content.height - draft.box.top) < MARGIN * content.height:
        return "a running head or foot"
    if drawn and rows < 5 and draft.box.x0 < TOUCH and draft.box.x1 > content.width - TOUCH:
        return "the design of the page"
    if len(columns) == 1:
        return (
            "code" if _is_code(draft, columns) or all(strip[0].lines[0].style.mono for strip in draft.strips) else None
        )
    if is_drawing(draft, slots, rows, content):
        return "a chart or a diagram"
    if draft.captioned and any(draft.floors[:5]):
        return None
    if is_running_text(draft, columns, rows):
        return "running text"
    if _is_contents(draft, columns):
        return "a contents list"
    if _is_code(draft, columns):
        return "code"
    return None if walled else _objection_without_walls(draft, slots, columns, drawn)


def _objection_without_walls(draft: Draft, slots: list[Slot], columns: Columns, drawn: bool) -> str | None:
    ruled = any(draft.floors)
    if not ruled and has_rivers(draft):
        return "justified text"
    if _is_list(columns) or (
        _is_bulleted(columns)
        and not (any(draft.floors[:4]) and any(slot.row == 0 for slot in columns[-1]) and len(columns) < 5)
    ):
        return "a list"
    if _is_formula(draft, columns, drawn and ruled):
        return "a formula"
    if ruled:
        return None
    if is_labelled_text(draft, columns):
        return "running text with labels beside it"
    if drawn and len(draft.strips) > FRAMED_LINES and 4 * sum([slot.pieces[0].figure for slot in slots]) < len(slots):
        return "text between two rules, to be judged in its column"
    return "a row of names or addresses" if not drawn and _is_byline(draft, slots) else None


def _text(slot: Slot) -> str:
    return slot.pieces[0].text


def is_ruled_column(draft: Draft) -> bool:
    """A closed box cut into several short rows. A panel has one rule at most, under its title."""
    rows = sum(map(bool, draft.floors)) + 1
    return rows >= FEWEST_SINGLE_CELLS and len(draft.strips) <= 2 * rows and _is_boxed(draft)


def _is_boxed(draft: Draft) -> bool:
    box, rulings = draft.box, draft.rulings
    across = sum([rule.end - rule.start > 0.95 * box.width for rule in rulings.level])
    down = sum([rule.end - rule.start > 0.9 * box.height for rule in rulings.upright])
    banner = across == 2 and all(piece.bold for strip in draft.strips for piece in strip)
    return across > 1 and down > len(draft.columns) and not banner


def _is_contents(draft: Draft, columns: Columns) -> bool:
    """Titles with page numbers that rise or that leaders point to, under no heading but "Page"."""
    entries = [strip for strip in draft.strips if len(strip) > 1 and strip[-1].last == len(columns) - 1]
    if entries and _PAGE_HEADING.fullmatch(entries[0][-1].text):
        del entries[0]
    if len(columns) > 6 or len(entries) < 2 or not _PAGE_NUMBERS.fullmatch(entries[0][-1].text):
        return False
    if sum([bool(_PAGE_NUMBERS.fullmatch(strip[-1].text)) for strip in entries]) < 0.8 * len(entries):
        return False
    if sum([strip[-2].figure for strip in entries]) > 0.3 * len(entries):
        return False
    if 2 * sum([strip[-2].lines[-1].text.endswith((".", "…", "·")) for strip in entries]) > len(entries):
        return True
    pages = [int(strip[-1].text) for strip in entries if strip[-1].text.isdecimal()]
    return len(pages) > 1 and sum([a <= b for a, b in pairwise(pages)]) >= 0.85 * (len(pages) - 1)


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
    return any(
        2 * sum([_text(slot)[0] in LIST_BULLETS + TICK_BOXES for slot in column]) >= len(column) > 0
        for column in leading
    )


def _is_code(draft: Draft, columns: Columns) -> bool:
    """Typewriter lines with the punctuation of a program, or with line numbers."""
    if _LISTING.match(draft.strips[0][0].text) and not _LISTING.match(draft.strips[-1][0].text):
        return True
    if any(2 * sum([slot.pieces[0].figure for slot in column]) > len(column) > 2 for column in columns[1:]):
        return False
    typed = [strip for strip in draft.strips if strip[-1].lines[-1].style.mono and not strip[-1].figure]
    if 2 * len(typed) < len(draft.strips) or draft.floors[1:].count(draft.every_column) == len(draft.strips) - 1 > 1:
        return False
    numbers = [int(text) for slot in columns[0] if (text := _text(slot)).isdecimal() and len(text) < 6]
    if len(numbers) == len(columns[0]) > 2 and all(b == a + 1 for a, b in pairwise(numbers)):
        return True
    return sum([any(_CODE.search(piece.text) for piece in strip) for strip in typed]) > 0.3 * len(typed)


def _is_formula(draft: Draft, columns: Columns, ruled: bool) -> bool:
    """Rules may be fraction bars, so they count for a table only if most of its text is in an ordinary font."""
    pieces = [piece for strip in draft.strips for piece in strip]
    if ruled:
        return sum([piece.lines[0].style.math for piece in pieces]) > 0.6 * len(pieces)
    related = any(_RELATION.search(piece.text) for piece in pieces)
    for column in (columns[0], columns[-1]):
        numbered = column and all(_EQUATION_NUMBER.fullmatch(_text(slot)) for slot in column)
        if numbered and (related or len(column) < len(draft.strips) / 2 or len(columns) == 2):
            return True
    equations = sum([any(piece.text[0] == "=" or piece.text[-1] == "=" for piece in strip) for strip in draft.strips])
    operators = sum([piece.text in ("+", "=", "×", "≤", "≥") for piece in pieces])
    if equations and (4 * equations >= len(draft.strips) or 2 * operators > len(draft.strips)):
        return True
    return sum([piece.lines[0].style.math or "=" in piece.text for piece in pieces]) > 0.3 * len(pieces)


def _has_bold_rows(draft: Draft) -> bool:
    return sum([len(strip) > 1 and all(piece.bold for piece in strip) for strip in draft.strips]) > 1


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
    names = sum([piece.text[0].isupper() for piece in pieces]) > 0.7 * len(pieces)
    centred = names and all(abs(piece.centre - middle) < 0.6 * draft.em for piece in first)
    ragged = max([piece.x0 for piece in first]) - min([piece.x0 for piece in first]) > 0.3 * draft.em
    return (
        centred
        and ragged
        and (len(draft.strips) <= 6 or _has_bold_rows(draft))
        and median([len(_text(slot)) for slot in slots]) > 9
    )
