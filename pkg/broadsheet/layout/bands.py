"""The horizontal bands through which a gutter runs unbroken."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter

from broadsheet.layout.gutters import Gutter
from broadsheet.layout.measures import are_fields, is_long
from broadsheet.model.geometry import Box, Boxed
from broadsheet.model.lines import Line
from broadsheet.model.page import Figure
from broadsheet.model.table import Table

OVERHANG = 1.0  # em: a long formula or address may run this far into the next column
STRIP_GAP = 0.9  # em of blank space across both sides
SECTION_GAP = 1.8  # em
TITLE_SIZE = 1.4  # em
FEWEST_COLUMN_LINES = 5  # more than most cells have
MOST_INSETS = 20  # with more lines across it, a gap is no gutter


@dataclass(slots=True, eq=False)
class Float:
    """A table or a figure, as an obstacle among the lines."""

    x0: float
    top: float
    x1: float
    bottom: float
    item: Table | Figure


Piece = Line | Float
_by_top = attrgetter("top")


@dataclass(slots=True)
class Strip:
    left: list[Piece]
    right: list[Piece]
    top: float
    bottom: float

    def extend(self, other: "Strip") -> None:
        self.left += other.left
        self.right += other.right
        self.bottom = other.bottom


def lines_in(pieces: list[Piece]) -> list[Line]:
    return [piece for piece in pieces if type(piece) is Line]


def bands_along(gutter: Gutter, pieces: list[Piece], rules: list[Box], em: float) -> Iterator[Strip]:
    """Stretches with something on both sides of the gutter. Pieces come sorted by their tops."""
    middle = (gutter.x0 + gutter.x1) / 2
    before, after = gutter.x0 - 0.1 * em, gutter.x1 + 0.1 * em
    spanning: list[Boxed] = []
    beside: list[Piece] = []
    for piece in pieces:
        if piece.x0 < before and piece.x1 > after and not _overhangs(piece, gutter, em):
            spanning.append(piece)
        else:
            beside.append(piece)
    if len(beside) < 2:
        return
    spanning += [rule for rule in rules if rule.x0 < before - 3 * em and rule.x1 > after + 3 * em]
    insets = _insets(spanning, beside, em)
    spanning = [piece for piece in spanning if piece not in insets] if insets else spanning
    spanning.sort(key=_by_top)
    tops = [piece.top for piece in spanning]
    reach = [float("-inf")]
    for wide in spanning:
        reach.append(max(reach[-1], wide.bottom))

    stretches: dict[int, list[Piece]] = defaultdict(list)
    for piece in beside:
        centre = (piece.top + piece.bottom) / 2
        at = bisect_right(tops, centre)
        if centre > reach[at]:
            stretches[at].append(piece)
    for at, members in stretches.items():
        if len(members) < 2:
            continue
        if _ends_paragraph(members, reach[at], middle, em) or _is_title_over_both(members, middle, em):
            del members[0]
        strips = _strips(members, middle, em)
        _trim(strips, reach[at], tops[at] if at < len(tops) else None, em)
        for band in _sections(strips, em):
            if band.left and band.right:
                yield band


def _overhangs(piece: Piece, gutter: Gutter, em: float) -> bool:
    into_left, into_right = gutter.x0 - piece.x0, piece.x1 - gutter.x1
    return min(into_left, into_right) < OVERHANG * em and max(into_left, into_right) > 6 * OVERHANG * em


def _insets(spanning: list[Boxed], beside: list[Piece], em: float) -> list[Boxed]:
    """Pull quotes, their frames and pictures astride the gutter, around which both columns flow."""
    if not 0 < len(spanning) < MOST_INSETS or len(beside) < 30:
        return []
    x0, x1 = min([p.x0 for p in beside]), max([p.x1 for p in beside])
    insets: list[Boxed] = []
    for piece in spanning:
        if piece.x0 - x0 > 5 * em and x1 - piece.x1 > 5 * em:
            top, bottom = piece.top - 0.4 * em, piece.bottom + 0.4 * em
            level = [o for o in beside if o.top < bottom and o.bottom > top and type(o) is Line and len(o.words) > 1]
            level = [line for line in level if not _shares_display_row(piece, line, em)]
            if any(line.x1 < piece.x0 for line in level) and any(line.x0 > piece.x1 for line in level):
                insets.append(piece)
    return insets


def _shares_display_row(piece: Boxed, line: Line, em: float) -> bool:
    """On one baseline and in one large type, as the names of authors are."""
    if type(piece) is not Line or piece.style != line.style or min(piece.size, line.size) < 1.1 * em:
        return False
    return abs(piece.bottom - line.bottom) < 0.1 * line.size


def _ends_paragraph(pieces: list[Piece], ceiling: float, middle: float, em: float) -> bool:
    """The first piece is the short last line of the spanning text above it."""
    first, second = pieces[0], pieces[1]
    tight = type(first) is Line and first.top - ceiling < 0.6 * em and first.x1 < middle
    return tight and second.top - first.bottom > first.top - ceiling + 0.1 * em


def _is_title_over_both(pieces: list[Piece], middle: float, em: float) -> bool:
    """A short centred title may lie right of the gutter. It stands higher than the left side and is drawn before it."""
    first = pieces[0]
    if type(first) is not Line or first.x1 < middle or first.size < 1.15 * em or first.bottom > pieces[1].top:
        return False
    left = next((piece for piece in pieces[1:] if piece.x1 < middle), None)
    return type(left) is Line and first.words[0] < left.words[0] and left.top - first.bottom < 3 * em


def _strips(pieces: list[Piece], middle: float, em: float) -> list[Strip]:
    """Pieces grouped between the blank spaces that cross both sides."""
    strips: list[Strip] = []
    strip = Strip([], [], 0, float("-inf"))
    gap, middle = STRIP_GAP * em, 2 * middle
    for piece in pieces:
        if piece.top - strip.bottom > gap:
            strip = Strip([], [], piece.top, piece.bottom)
            strips.append(strip)
        elif piece.bottom > strip.bottom:
            strip.bottom = piece.bottom
        (strip.left if piece.x0 + piece.x1 < middle else strip.right).append(piece)
    return strips


def _trim(strips: list[Strip], ceiling: float, floor: float | None, em: float) -> None:
    """Leave out the ends that belong to the spanning matter: its last short line, or a title."""
    while len(strips) > 1:
        first = strips[0]
        size = max([em, *[line.size for line in lines_in(first.left[-1:])]])
        few = len(first.left) + len(first.right) <= 3 and first.bottom - first.top < 4 * size
        title = size > TITLE_SIZE * em
        if not (few and (not first.left or (not first.right and (title or first.top - ceiling < STRIP_GAP * em)))):
            break
        if not first.left and _is_drawn_after_left(first, strips):
            break
        del strips[0]
    if len(strips) > 1 and floor is not None:
        last = strips[-1]
        few = len(last.left) + len(last.right) <= 3 and last.bottom - last.top < 4 * em
        if few and not (last.left and last.right) and floor - last.bottom < last.top - strips[-2].bottom:
            del strips[-1]


def _is_drawn_after_left(first: Strip, strips: list[Strip]) -> bool:
    """The right side merely starts higher, as beside a title that is centred down the left of a slide."""
    left, right = [line for strip in strips for line in lines_in(strip.left)], lines_in(first.right)
    rest = [line for strip in strips[1:] for line in lines_in(strip.right)]
    return bool(left and right and rest) and left[-1].words[0] < right[0].words[0] < rest[0].words[0]


def _sections(strips: list[Strip], em: float) -> Iterator[Strip]:
    """Join strips into bands, parting them at a table across the gutter or where the columns start afresh."""
    band: Strip | None = None
    was_grid = False
    for strip in strips:
        is_grid = _is_grid(strip) if len(strips) > 1 else False
        if band and (is_grid != was_grid or _starts_afresh(band, strip, em)):
            yield band
            band = None
        if band:
            band.extend(strip)
        else:
            band = strip
        was_grid = is_grid
    if band:
        yield band


def _is_grid(strip: Strip) -> bool:
    if len(strip.left) < 3 or len(strip.right) < 6:
        return False
    left, right = lines_in(strip.left), lines_in(strip.right)
    if any(map(is_long, right)):
        return False
    levels = {round(line.bottom) for line in left}
    return 3 * len(levels) < len(left) + len(right) and sum(
        [round(line.bottom) in levels for line in right]
    ) > 0.9 * len(right)


def _starts_afresh(band: Strip, strip: Strip, em: float) -> bool:
    """After a wide blank, and with both upper sides drawn before the lower left, a new set of columns begins."""
    if strip.top - band.bottom < SECTION_GAP * em and not (len(band.right) < 9 and are_fields(lines_in(band.right))):
        return False
    upper_left, upper_right, lower_left = lines_in(band.left), lines_in(band.right), lines_in(strip.left)
    if not (len(upper_left) > 1 and len(upper_right) > 1 and lower_left) or lower_left[0].text[0].islower():
        return False
    if max(upper_left[-1].words[0], upper_right[-1].words[0]) > lower_left[0].words[0]:
        return False
    if upper_left[-1].words[0] < upper_right[0].words[0] <= upper_right[-1].words[0]:
        return True
    # A grid, as of authors, is drawn across the gap; the columns beneath it are not.
    lower_right = lines_in(strip.right)
    columns = min(len(lower_left), len(lower_right)) >= FEWEST_COLUMN_LINES
    return columns and lower_left[0].words[0] < lower_left[-1].words[0] < lower_right[0].words[0]
