"""Where the columns part: upright rules, and corridors of white that the rows agree on."""

from bisect import bisect_left, bisect_right, insort
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from broadsheet.model.lines import Sheet
from broadsheet.options import Options
from broadsheet.tables.pieces import BULLET_INDENT, Piece, Strip
from broadsheet.tables.rulings import Rule
from broadsheet.tables.wording import BULLET, is_amount

OVERHANG = 0.15  # em: ink may stray this far over a divider
RULED_CELL_GAP = 0.8  # em: the least corridor that splits a ruled cell
ALIGNED = 0.12  # em: edges set to one tab stop differ by no more


@dataclass(slots=True, order=True)
class Divider:
    x: float
    left: float  # the corridor around it
    right: float
    ruled: bool = False
    crossings: int = 0


def find_dividers(strips: list[Strip], walls: list[Rule], em: float, options: Options) -> list[Divider]:
    pieces = [piece for strip in strips for piece in strip]
    dividers = _ruled_dividers(pieces, walls)
    ruled = bool(dividers)
    for valley in sorted(_valleys(pieces), key=lambda each: (each.crossings, each.left - each.right)):
        place = bisect_left(dividers, valley)
        low = dividers[place - 1].x if place else float("-inf")
        high = dividers[place].x if place < len(dividers) else float("inf")
        if low < valley.left and valley.right < high and _is_corridor(valley, low, high, strips, em, ruled, options):
            insort(dividers, valley)
    return _without_false_splits(dividers, strips)


def _without_false_splits(dividers: list[Divider], strips: list[Strip]) -> list[Divider]:
    """Neighbours that share no line are one column, such as a heading set left and figures set right.

    The exception is a pair such as Debit and Credit, which both hold amounts.
    """
    if all(divider.ruled for divider in dividers):
        return dividers
    xs = [divider.x for divider in dividers]
    lines = [0] * (len(xs) + 1)  # for each column, the strips that it has a piece in, as bits
    amounts = [False] * len(lines)
    for number, strip in enumerate(strips):
        if len(strip) == len(lines) and all(a.x1 <= x <= b.x0 for x, (a, b) in zip(xs, pairwise(strip), strict=True)):
            return dividers
        for piece in strip:
            column = bisect_left(xs, piece.x0)
            if column == bisect_left(xs, piece.x1):
                lines[column] |= 1 << number
                amounts[column] = amounts[column] or (piece.figure and is_amount(piece.text))
    kept = dividers[:]
    for divider in sorted(dividers, key=lambda each: each.right - each.left):
        at = kept.index(divider)
        shares_line = lines[at] & lines[at + 1]
        if not (divider.ruled or shares_line or (amounts[at] and amounts[at + 1]) or _both_peopled(lines, at)):
            lines[at : at + 2] = [lines[at] | lines[at + 1]]
            amounts[at : at + 2] = [amounts[at] or amounts[at + 1]]
            del kept[at]
    return kept


def _both_peopled(lines: list[int], at: int) -> bool:
    """Both have several cells, and neither stands wholly above the other as a header would."""
    upper, lower = sorted(lines[at : at + 2])
    return at > 0 and min(upper.bit_count(), lower.bit_count()) > 1 and upper > lower & -lower


def _ruled_dividers(pieces: list[Piece], walls: list[Rule]) -> list[Divider]:
    """One divider for each upright rule that has text on both sides of it."""
    centres = sorted([(piece.x0 + piece.x1) / 2 for piece in pieces])
    longest: dict[int, Rule] = {}
    for wall in walls:
        place = bisect_left(centres, wall.at)
        if 0 < place < len(centres):
            rival = longest.get(place)
            if rival is None or wall.end - wall.start > rival.end - rival.start:
                longest[place] = wall
    return [Divider(wall.at, wall.at, wall.at, ruled=True) for wall in longest.values()]


def _valleys(pieces: list[Piece]) -> list[Divider]:
    """The stretches of x that fewer pieces cover than on either side."""
    events = sorted([(piece.x0, 1) for piece in pieces] + [(piece.x1, -1) for piece in pieces])
    valleys = []
    depth = 0
    for (left, step), (right, next_step) in pairwise(events):
        depth += step
        if step < next_step:
            valleys.append(Divider((left + right) / 2, left, right, crossings=depth))
    return valleys


def _is_corridor(
    valley: Divider, low: float, high: float, strips: list[Strip], em: float, ruled: bool, options: Options
) -> bool:
    """The corridor test, among the pieces between the dividers at `low` and `high`."""
    x = valley.x
    pairs: list[tuple[Piece, Piece]] = []
    lefts = rights = crossings = 0
    for strip in strips:
        left = right = None
        for piece in strip:
            if piece.x1 <= x:
                if piece.x0 >= low - 1:
                    left = piece
            elif piece.x0 >= x:
                if piece.x1 <= high + 1:
                    right = piece
                break
            else:
                crossings += piece.x0 >= low - 1 and piece.x1 <= high + 1
                break
        if left and right:
            pairs.append((left, right))
        lefts += left is not None
        rights += right is not None
    if not pairs:
        return not ruled and not crossings and lefts > 0 and rights > 0 and valley.right - valley.left > 0.5 * em
    if all(
        BULLET.fullmatch(left.text) and right.x0 - left.x1 < BULLET_INDENT * em and len(right.text) > 8
        for left, right in pairs
    ):
        return False
    width = min([right.x0 for _, right in pairs]) - max([left.x1 for left, _ in pairs])
    figures = sum([left.figure and right.figure for left, right in pairs])
    if ruled:
        if len(pairs) < 2 or len(pairs) <= 2 * crossings:
            return False
        if figures >= 0.6 * len(pairs) and len(pairs) >= 3:
            return True
        return width >= RULED_CELL_GAP * em and len(pairs) >= 3 and len(pairs) >= 0.4 * min(lefts, rights)
    if len(pairs) <= crossings * 0.7 or (crossings and len(pairs) < 2):
        return False
    if width >= options.table_min_gap / 20 * em:
        return len(pairs) > 1 or width >= RULED_CELL_GAP * em
    return len(pairs) >= 2 and len(pairs) > 2 * crossings and (figures >= 0.5 * len(pairs) or width > 0.3 * em)


def place_pieces(strips: list[Strip], dividers: list[Divider], sheet: Sheet, em: float) -> None:
    """Give every piece its columns, cutting those that run two cells together and joining those of one cell."""
    xs = [divider.x for divider in dividers]
    overhang = OVERHANG * em
    crossed = []
    for strip in strips:
        for piece in strip:
            _place(piece, xs, overhang)
            if piece.last > piece.first:
                crossed.append(strip)
    if crossed:
        columns = column_extents(strips, len(xs) + 1)
        for strip in {id(strip): strip for strip in crossed}.values():
            if len(strip) > 1 or strip[0].first == 0:  # a lone line farther right is a heading over several columns
                strip[:] = [part for piece in strip for part in _parted(piece, columns, dividers, sheet, em)]
    for strip in strips:
        for index in range(len(strip) - 1, 0, -1):
            left, right = strip[index - 1], strip[index]
            if left.last >= right.first:
                if right.x0 - left.x1 > WORD_GAP * em and left.first < right.first:
                    left.last = right.first - 1
                elif right.x0 - left.x1 > WORD_GAP * em and right.last > left.last:
                    right.first = left.last + 1
                else:
                    left.absorb(strip.pop(index))


WORD_GAP = 0.6


def _place(piece: Piece, xs: list[float], overhang: float) -> None:
    piece.first = bisect_right(xs, piece.x0 + overhang)
    piece.last = bisect_left(xs, piece.x1 - overhang)
    if piece.last < piece.first:
        piece.first = piece.last = bisect_left(xs, piece.centre)


@dataclass(slots=True)
class Extent:
    """Where the ink of a column lies, and where its cells typically start and end."""

    x0: float
    x1: float
    start: float
    end: float


def column_extents(strips: list[Strip], count: int) -> list[Extent | None]:
    columns: list[list[Piece]] = [[] for _ in range(count)]
    for strip in strips:
        for piece in strip:
            if piece.first == piece.last:
                columns[piece.first].append(piece)
    extents: list[Extent | None] = []
    for column in columns:
        starts, ends = [piece.x0 for piece in column], [piece.x1 for piece in column]
        extents.append(Extent(min(starts), max(ends), median(starts), median(ends)) if column else None)
    return extents


def _parted(
    piece: Piece, columns: list[Extent | None], dividers: list[Divider], sheet: Sheet, em: float
) -> list[Piece]:
    """Cut a piece that crosses a divider where a word stands exactly as the next column's cells do."""
    if piece.first == piece.last or len(piece.lines) > 1:
        return [piece]
    line, near = piece.lines[0], ALIGNED * em
    here, following = columns[piece.first], columns[piece.first + 1]
    if here and following and not line.turned and not dividers[piece.first].ruled:
        for place in range(1, len(line.words)):
            before, word = line.words[place - 1], line.words[place]
            if sheet.glued[word]:
                continue
            gap = sheet.x0[word] - sheet.x1[before]
            starts = abs(sheet.x0[word] - following.start) <= near
            ends = abs(sheet.x1[word] - following.end) <= near and Piece(sheet.part(line, place, place + 1)).figure
            closes = abs(sheet.x1[before] - here.end) <= near and abs(line.x1 - following.end) <= near
            spaces = [sheet.x0[b] - sheet.x1[a] for a, b in pairwise(line.words) if not sheet.glued[b]]
            unusual = len(spaces) == 1 or abs(gap - median(spaces)) > 0.03 * em
            last = place == len(line.words) - 1
            if (ends and (last or piece.last > piece.first + 1)) or ((closes or starts) and unusual):
                left, right = Piece(sheet.part(line, 0, place)), Piece(sheet.part(line, place, len(line.words)))
                left.first = left.last = piece.first
                right.first, right.last = piece.first + 1, piece.last
                return [left, *_parted(right, columns, dividers, sheet, em)]
    return [piece]
