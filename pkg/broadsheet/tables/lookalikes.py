"""Text that is set in columns for reasons of its own: contents, indexes, lists, formulas, cards and bylines."""

import re
from itertools import pairwise
from statistics import median

from broadsheet.model.geometry import y_overlap
from broadsheet.model.wording import EQUATION_NUMBER
from broadsheet.tables.draft import Columns, Draft, Slot, figure_share
from broadsheet.tables.pieces import Piece, Strip
from broadsheet.tables.prose import DISPLAY_SIZE
from broadsheet.tables.sequence import is_drawn_by_columns
from broadsheet.tables.wording import BULLET, ENUMERATOR, LIST_BULLETS, TICK_BOXES, YEAR

NEARLY_ALL = 0.8
MOST = 0.7
MANY = 0.3
FEWEST_SECTIONS = 3
LARGE_LINES = 4  # of a cell in large type
CARD_LINES = 25
BYLINE_LINES = 6  # for one row of authors
CENTRED = 0.6  # em: a note mark pulls a name this far off its axis
_PAGE_NUMBERS = re.compile(r"\d{1,4}(?:, \d{1,4})*|[ivxlc]{1,6}|[A-Z]{1,2}[-–.]\d{1,3}|\d{1,2}-\d{1,3}")
_PAGE_HEADING = re.compile(r"(?:pages?|p[aá]g(?:ina)?|seite|p|hal(?:aman)?)\.?(?: no\.?)?", re.IGNORECASE)
_PAGE_LIST = re.compile(r"[. ]*(?:[a-z]?\d{1,4}(?:–[a-z]?\d{1,4})?(?:, |,$|$))+")
_SECTION = re.compile(r"\d{1,2}(?:\.\d{1,2})+\b")
_LED_NUMBER = re.compile(r"\. ?\. ?\. ?(\d{1,4})$")
_RELATION = re.compile(r"[=≡≈≤≥<>∈]")


def share(answers: list[bool]) -> float:
    return sum(answers) / len(answers) if answers else 0.0


def is_contents(draft: Draft) -> bool:
    """Titles with page numbers that rise or that leaders point to, under no heading but "Page"."""
    if _has_wrapped_entries(draft):
        return True
    last = len(draft.columns) - 1
    entries = [strip for strip in draft.strips if len(strip) > 1 and strip[-1].last == last]
    if entries and _PAGE_HEADING.fullmatch(entries[0][-1].text):
        del entries[0]
    numbers = [strip[-1].text for strip in entries]
    if last > 5 or len(numbers) < 2 or not _PAGE_NUMBERS.fullmatch(numbers[0]) or YEAR.fullmatch(numbers[0]):
        return False
    titles = [strip[-2] for strip in entries]
    if share([title.figure for title in titles]) > MANY:
        return False
    if share([bool(_PAGE_NUMBERS.fullmatch(text)) for text in numbers]) < NEARLY_ALL:
        return False
    led = share([title.lines[-1].text.endswith((".", "…", "·")) for title in titles]) > 0.5
    return led or share([a <= b for a, b in pairwise([int(text) for text in numbers if text.isdecimal()])]) > NEARLY_ALL


def _has_wrapped_entries(draft: Draft) -> bool:
    """Numbered titles fill their lines, so the page numbers make no column. But they follow leaders, and rise."""
    strips = draft.strips
    if not any(_SECTION.match(strip[0].text) for strip in strips[:3]):
        return False
    header = [piece.text for piece in strips[0]]
    if len(header) > 1 and not any(map(str.isdigit, "".join(header))) and not _PAGE_HEADING.fullmatch(header[-1]):
        return False
    ends = [
        _LED_NUMBER.search(" ".join([line.text for piece in strip[-2:] for line in piece.lines])) for strip in strips
    ]
    pages = [int(end[1]) for end in ends if end]
    return len(pages) >= max(2, 0.4 * len(strips)) and pages == sorted(pages)


def is_index(draft: Draft) -> bool:
    """Leaders point to whole numbers, some of which come in lists or ranges, under no header."""
    if _is_bold_row(draft.strips[0]):
        return False
    ends = [strip[-1].text for strip in draft.strips]
    listed = [text for text in ends if (", " in text or "–" in text) and not YEAR.fullmatch(text)]
    several = any(map(_PAGE_LIST.fullmatch, listed))
    if not several or share([bool(_PAGE_LIST.fullmatch(text)) for text in ends]) < MOST or any(draft.floors):
        return False
    return share(list(map(_has_leader, draft.strips))) > MANY


def _has_leader(strip: Strip) -> bool:
    return any(". ." in line.text or line.text == "." for piece in strip for line in piece.lines)


def is_list(columns: Columns) -> bool:
    """Markers and their items, in one column of the page or in several."""
    if not columns[-1] or figure_share(columns[-1]) >= 0.5:
        return False
    markers = [_holds_markers(column, columns) for column in columns]
    return all(markers[:-1]) or (len(columns) % 2 == 0 and all(markers[::2]) and not any(markers[1::2]))


def _holds_markers(column: list[Slot], columns: Columns) -> bool:
    """A column of item numbers under a heading of its own belongs to a table."""
    texts = [slot.text for slot in column if slot.first == slot.last]
    marks = [len(text) == 1 or bool(BULLET.fullmatch(text) or ENUMERATOR.fullmatch(text)) for text in texts]
    headed = len(texts) > 2 and not marks[0] and any(column[0].row == each[0].row for each in columns[1:] if each)
    return not texts or (not headed and share(marks) >= MOST)


def is_bulleted(draft: Draft, columns: Columns) -> bool:
    """Most cells are options to tick, or bullets lead a column with no ruled header and no figures beside it."""
    if share([slot.text[0] in TICK_BOXES and len(slot.text) > 1 for column in columns for slot in column]) > 0.5:
        return True
    items = [len(strip) == 1 and strip[0].first == 0 and strip[0].text[0] in LIST_BULLETS for strip in draft.strips]
    if share(items) >= 0.5 and not any(draft.floors):
        return True  # entries with lists under them, as in a CV
    headed = any(draft.floors[:4]) and any(slot.row == 0 for slot in columns[-1]) and len(columns) < 5
    if headed or any(figure_share(column) > 0.5 for column in columns):
        return False
    marks = {slot.text for slot in columns[0] if slot.last == 0}
    if len(marks) == 1 and len(mark := marks.pop()) == 1 and not mark.isalnum():
        return True
    leading = columns if len(columns[0]) <= 2 else columns[:1]
    return any(share([slot.text[0] in LIST_BULLETS + TICK_BOXES for slot in column]) >= 0.5 for column in leading)


def is_sections(draft: Draft) -> bool:
    """The rules underline, or bands hold, headings that are larger than the text between them, as in a CV."""
    strips = draft.strips
    headings = [at for at, strip in enumerate(strips) if len(strip) == 1 and strip[0].size > 1.12 * draft.em]
    headings = [at for at in headings if strips[at][0].text[0] not in LIST_BULLETS]  # bullets may be large
    if draft.every_column in draft.floors:
        headings = [at for at in headings if not _is_large_cell(strips, at)]
    banded = len(headings) >= FEWEST_SECTIONS and 3 * sum([piece.figure for piece in draft.pieces]) < len(strips)
    return banded or any(
        at and (at + 1 == len(strips) or draft.floors[at + 1]) and not draft.floors[at] for at in headings
    )


def _is_large_cell(strips: list[Strip], at: int) -> bool:
    """The lone line has another column's text at its height, or goes on from a line that has."""
    line = strips[at][0]
    if line.first != line.last:
        return False
    for above in reversed(strips[max(at - LARGE_LINES, 0) : at]):
        before = next((piece for piece in above if piece.first == line.first and piece.size == line.size), None)
        if before is None or before.bold != line.bold or y_overlap(line, before) < -line.size:
            break
        if len(above) > 1:
            return True
        line = before
    beside = [piece for strip in strips[max(at - LARGE_LINES, 0) : at + 2] for piece in strip]
    return any(piece.first != line.first and y_overlap(line, piece) > 0 for piece in beside)


def is_cards(draft: Draft, slots: list[Slot]) -> bool:
    """Blocks side by side on a slide, each drawn whole, in a frame of its own or under a figure in display type."""
    if len(draft.strips) > CARD_LINES or len(draft.columns) < 2:
        return False
    large = all(piece.size > DISPLAY_SIZE * draft.em for piece in draft.strips[0])
    framed = draft.walled and all(rule.end - rule.start < 0.7 * draft.box.width for rule in draft.rulings.level)
    return (large or framed) and figure_share(slots) < 0.4 and is_drawn_by_columns(slots)


def is_formula(draft: Draft, columns: Columns, ruled: bool) -> bool:
    """Rules may be fraction bars, so they count for a table only if most of its text is in an ordinary font."""
    strips, pieces = draft.strips, draft.pieces
    if ruled:
        return share([piece.lines[0].style.math for piece in pieces]) > 0.6
    related = any(_RELATION.search(piece.text) for piece in pieces)
    for column in (columns[0], columns[-1]):
        numbered = column and all(EQUATION_NUMBER.fullmatch(slot.text) for slot in column)
        if numbered and (related or len(column) < len(strips) / 2 or len(columns) == 2):
            return True
    set_on_equals = share([any("=" in (piece.text[0], piece.text[-1]) for piece in strip) for strip in strips])
    operators = sum([piece.text in ("+", "=", "×", "≤", "≥") for piece in pieces])
    if set_on_equals >= 0.25 or (set_on_equals and 2 * operators > len(strips)):
        return True
    return share([piece.lines[0].style.math or "=" in piece.text for piece in pieces]) > MANY


def is_byline(draft: Draft) -> bool:
    """A few lines of names over their institutions: no figures, and each block centred on itself or with an e-mail."""
    strips = draft.strips
    if len(strips) > 2 * BYLINE_LINES:
        return False
    pieces = draft.pieces
    if share([piece.figure for piece in pieces]) > 0.1:
        return False
    first = [piece for piece in pieces if piece.last == 0]
    if len(first) < 2 or len({piece.first for piece in pieces if "@" in piece.text}) > 1:
        return True
    last = [piece for piece in pieces if piece.first == len(draft.columns) - 1]
    if len(last) < 2 or (len(last) > 2 and _is_flush_left(last[1:], draft.em)):
        return False
    if len(strips) > BYLINE_LINES and sum(map(_is_bold_row, strips)) < 2:
        return False
    names = share([piece.text[0].isupper() for piece in pieces]) > MOST and median([len(p.text) for p in pieces]) > 9
    axis, starts = median([piece.centre for piece in first]), [piece.x0 for piece in first]
    centred = all(abs(piece.centre - axis) < CENTRED * draft.em for piece in first)
    return names and centred and max(starts) - min(starts) > CENTRED / 2 * draft.em


def _is_flush_left(pieces: list[Piece], em: float) -> bool:
    starts, ends = [piece.x0 for piece in pieces], [piece.x1 for piece in pieces]
    return max(starts) - min(starts) < CENTRED / 4 * em < (max(ends) - min(ends)) / 4


def _is_bold_row(strip: Strip) -> bool:
    return len(strip) > 1 and all(piece.bold for piece in strip)
