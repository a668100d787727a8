"""Fragments cut into pieces that each belong to one cell, and the printed lines that hold them."""

from collections.abc import Iterable
from operator import attrgetter

from broadsheet.model.geometry import same_line
from broadsheet.model.lines import Line, Sheet
from broadsheet.tables.rulings import Rule, between
from broadsheet.tables.wording import AMOUNT, CURRENCY, DOTS, FIGURE, LIST_BULLETS, TICK_BOXES

WIDE_SPACE = 0.5  # em: wider than a word space in unjustified text
WIDE_MONO_SPACE = 0.9  # em: a typewriter's single space is 0.6
SIGN = 3  # characters: the longest currency sign, bullet or note mark
MARK_SIZE = 0.8  # of the text beside it
BULLET_INDENT = 2.5  # em
SAME_BASELINE = 0.3  # em between middles. A cell centred beside two lines lies 0.5 or more from both


class Piece:
    """Text of one cell on one line. Its extent leaves out dot leaders, which run through any corridor."""

    __slots__ = ("bottom", "figure", "first", "last", "lines", "middle", "size", "text", "top", "x0", "x1")

    def __init__(self, line: Line) -> None:
        self.lines = [line]
        self.text = line.text
        self.x0, self.top, self.x1, self.bottom, self.size = line.x0, line.top, line.x1, line.bottom, line.size
        self.middle = (line.top + line.bottom) / 2
        self.figure = FIGURE.fullmatch(line.text) is not None
        self.first = self.last = 0  # its columns, once they are known

    def absorb(self, other: "Piece") -> None:
        """Take in the piece to the right."""
        self.lines += other.lines
        self.text += " " + other.text
        self.x1 = max(self.x1, other.x1)
        self.last = max(self.last, other.last)
        self.figure = FIGURE.fullmatch(self.text) is not None

    @property
    def centre(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def bold(self) -> bool:
        return self.lines[0].style.bold


Strip = list[Piece]  # the pieces on one baseline, from the left


def strips_of(fragments: Iterable[Line], sheet: Sheet, walls: list[Rule]) -> list[Strip]:
    """Strips are stricter than shared lines, so that a cell centred beside two lines does not tie them together."""
    strips: list[list[Line]] = []
    main: Line | None = None
    for fragment in sorted(fragments, key=lambda line: line.top + line.bottom):
        level = main is not None and fragment.bottom == main.bottom and fragment.size == main.size
        if main is None or not (level or _share_strip(main, fragment)):
            strips.append([])
            main = fragment
        elif fragment.size > main.size and _is_mark(main, fragment):
            main = fragment
        if len(fragment.words) == 1 or fragment.turned:
            strips[-1].append(fragment)
        else:
            strips[-1] += _cut(fragment, sheet, walls)
    return [_pieces(sorted(strip, key=attrgetter("x0")), sheet, walls) for strip in strips]


def _share_strip(upper: Line, lower: Line) -> bool:
    if lower.top + lower.bottom - upper.top - upper.bottom <= 2 * SAME_BASELINE * max(upper.size, lower.size):
        return True
    return upper.size != lower.size and (_is_mark(upper, lower) or _is_mark(lower, upper)) and same_line(upper, lower)


def _is_mark(small: Line, text: Line) -> bool:
    """A superscript or subscript that was drawn apart from its word."""
    return small.size < MARK_SIZE * text.size and len(small.text) <= SIGN


def _cut(fragment: Line, sheet: Sheet, walls: list[Rule]) -> list[Line]:
    """Cut at wide spaces, at upright rules, between two amounts and after dot leaders."""
    words, text, x0, x1 = fragment.words, sheet.text, sheet.x0, sheet.x1
    wide = (WIDE_MONO_SPACE if fragment.style.mono else WIDE_SPACE) * fragment.size
    crossing = walls_between(walls, fragment.x0, fragment.x1, (fragment.top + fragment.bottom) / 2) if walls else ()
    stops = []
    for place in range(1, len(words)):
        left, right = words[place - 1], words[place]
        before, after = text[left], text[right]
        if after == "." and before[-1] != ",":
            continue
        if (
            x0[right] - x1[left] > wide
            or (crossing and any(x1[left] - 1 <= x <= x0[right] + 1 for x in crossing))
            or (
                not (after[0].isalpha() or before[-1].isalpha() or sheet.glued[right])
                and _are_two_amounts(before, after)
            )
            or (before[-1] in ".…" and after[0] not in ".…" and _ends_leader(before, text[words[place - 2]]))
        ):
            stops.append(place)
    if not stops:
        return [fragment]
    return [sheet.part(fragment, start, stop) for start, stop in zip([0, *stops], [*stops, len(words)], strict=True)]


def _are_two_amounts(before: str, after: str) -> bool:
    if not AMOUNT.fullmatch(before):
        return False
    if CURRENCY.fullmatch(after):
        return after == "$"  # other signs may follow their amount
    if not AMOUNT.fullmatch(after) or before[-1] in ",.-":
        return False
    if after[0] == "(":  # "12 (4.5)" is a count with its share; "1,200 (3,400)" is a loss beside a gain
        return before[-1] == ")" or ("," in before and "," in after)
    grouped_by_spaces = before[-3:].lstrip("(-−+$€£").isdigit() and after[:3].isdigit() and not after[3:4].isdigit()
    return "," in before or "." in before or not grouped_by_spaces


def _ends_leader(word: str, previous: str) -> bool:
    return word.endswith(("...", "…")) or word == previous == "."


def walls_between(walls: list[Rule], x0: float, x1: float, y: float) -> list[float]:
    return [at for at, start, end in between(walls, x0, x1) if start <= y <= end]


def _pieces(lines: list[Line], sheet: Sheet, walls: list[Rule]) -> Strip:
    strip: Strip = []
    for line in lines:
        dotted = line.text[-1] in ".…·_"
        if dotted and strip and _is_leader(line, strip[-1]):
            strip[-1].lines.append(line)
            continue
        piece = Piece(line)
        if dotted and line.text.endswith(("...", ". .", "…")):
            _leave_out_leader(piece, line, sheet)
        if (
            strip
            and (len(piece.text) <= SIGN or len(strip[-1].text) <= SIGN)
            and _belong_together(strip[-1], piece, walls)
        ):
            strip[-1].absorb(piece)
        else:
            strip.append(piece)
    return strip


def _is_leader(line: Line, before: Piece) -> bool:
    """Underscores that stand apart from the text before them are a blank to fill in, and so a cell."""
    if line.text[0] == "_" and line.x0 - before.lines[-1].x1 > line.size:
        return False
    return (len(line.text) > 3 or line.text == ".") and DOTS.fullmatch(line.text) is not None


def _belong_together(left: Piece, right: Piece, walls: list[Rule]) -> bool:
    """A currency sign set flush left belongs to the amount set flush right, and a hanging sign to its amount."""
    if len(left.text) <= SIGN:
        if right.figure and CURRENCY.fullmatch(left.text):
            return True
        marks = (left.text in LIST_BULLETS and len(right.text) > 2) or (
            left.text in TICK_BOXES and right.text[0].isalpha()
        )
        if marks and right.x0 - left.x1 < BULLET_INDENT * right.size:
            return not walls_between(walls, left.x1, right.x0, right.middle)
    if right.x0 - left.x1 < 0.1 * left.size and _is_mark(right.lines[0], left.lines[0]):
        return True
    if right.text in (":", ")", "§") and not left.figure and left.text != ":":
        # Lined up down the page, as in a form or the caption of a lawsuit.
        return not walls_between(walls, left.x1, right.x0, right.middle)
    return left.figure and right.text in (")", "%", "%)", ")%") and right.x0 - left.x1 < left.size


def _leave_out_leader(piece: Piece, line: Line, sheet: Sheet) -> None:
    for word in reversed(line.words):
        text = sheet.text[word]
        if kept := len(text.rstrip(".… ")):
            dot = sheet.size[word] * (0.6 if line.style.mono else 0.25)
            piece.x1 = max(sheet.x1[word] - dot * (len(text) - kept), sheet.x0[word] + dot)
            if len(text) - kept > 3:  # the dots' true width is unknown, so trust the letters instead
                piece.x1 = min(piece.x1, sheet.x0[word] + 0.6 * kept * sheet.size[word])
            piece.text = line.text.rstrip(".… ")
            return
