"""Where the columns part: upright rules, and corridors of white that the rows agree on."""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from broadsheet.model.geometry import Box
from broadsheet.options import Options
from broadsheet.tables.pieces import BULLET_INDENT, Piece, Strip
from broadsheet.tables.rulings import Rule, Rulings
from broadsheet.tables.wording import BULLET, is_amount

RULED_CELL_GAP = 0.8  # em: the least corridor that splits a ruled cell
HEADED_CELL_GAP = 1.4  # em: with a heading on each side, a corridor this wide needs few rows
WORD_SPACE = 0.3  # em
SAME_SPACE = 0.03  # em: the spaces of a justified line differ only by rounding
BLANK_COLUMN = 2.5  # em: anything narrower is a double rule or a spacer
VALLEYS_PER_COLUMN = 4  # the rest are the ragged edges of columns

_by_x0 = attrgetter("x0")


@dataclass(slots=True, order=True)
class Divider:
    x: float
    left: float  # the corridor around it
    right: float
    ruled: bool = False
    crossings: int = 0


def find_dividers(strips: list[Strip], rulings: Rulings, box: Box, em: float, options: Options) -> list[Divider]:
    pieces = [piece for strip in strips for piece in strip]
    dividers = _ruled_dividers(pieces, rulings, box, em)
    ruled = bool(dividers)
    # In a table of level rules, an upright one or a shaded column only sets off the labels or the totals.
    few_walls = 0 < len(dividers) <= 2 and len(rulings.level) > 2
    walled = (rulings.upright[0].at, rulings.upright[-1].at) if few_walls else (box.x0, box.x1)
    valleys = sorted(_valleys(pieces), key=lambda each: (each.crossings, each.left - each.right))
    for valley in valleys[: VALLEYS_PER_COLUMN * (max(map(len, strips)) + 2)]:
        place = bisect_left(dividers, valley)
        low = dividers[place - 1].x if place else float("-inf")
        high = dividers[place].x if place < len(dividers) else float("inf")
        if low < valley.left and valley.right < high:
            votes = _votes(valley.x, low, high, strips)
            least = HEADED_CELL_GAP if valley.crossings else RULED_CELL_GAP
            unwalled = not walled[0] < valley.x < walled[1] and valley.right - valley.left >= least * em
            in_cell = ruled and not (
                (unwalled and votes.headed)
                or (few_walls and (_parts_headings(votes, em) or _parts_bold_headings(valley, low, high, strips, em)))
            )
            parts = _splits_ruled_cell(votes, em) if in_cell else _is_corridor(votes, valley, em, options)
            if parts and not _are_loose_spaces(votes, strips, em):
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
    number, floor = 0, float("-inf")
    for strip in strips:
        number += strip[0].top + 0.25 * strip[0].size > floor  # strips that overlap count as one line
        floor = strip[0].bottom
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
        apart = shares_line or (amounts[at] and amounts[at + 1]) or _both_peopled(lines, at)
        if not (divider.ruled or apart or (at == 0 and _only_labels(lines))):
            lines[at : at + 2] = [lines[at] | lines[at + 1]]
            amounts[at : at + 2] = [amounts[at] or amounts[at + 1]]
            del kept[at]
    return kept


def _only_labels(lines: list[int]) -> bool:
    """A worksheet with a blank corner: all the other columns end above the first label."""
    return lines[0].bit_count() > 1 and min(lines) > 0 and max(lines[1:]) < lines[0] & -lines[0]


def _both_peopled(lines: list[int], at: int) -> bool:
    """Both have several cells, and neither stands wholly above the other as a header would."""
    upper, lower = sorted(lines[at : at + 2])
    return at > 0 and min(upper.bit_count(), lower.bit_count()) > 1 and upper > lower & -lower


def _ruled_dividers(pieces: list[Piece], rulings: Rulings, box: Box, em: float) -> list[Divider]:
    """A divider for each upright rule with text on both sides, and for those that bound a blank column of a form."""
    centres = sorted([(piece.x0 + piece.x1) / 2 for piece in pieces])
    gaps: dict[int, list[Rule]] = defaultdict(list)
    for wall in rulings.upright:
        gaps[bisect_left(centres, wall.at)].append(wall)
    xs = []
    for place, rivals in gaps.items():
        outer = [box.x0] if place == 0 else [box.x1] if place == len(centres) else []
        kept = outer or [max(rivals, key=lambda wall: wall.end - wall.start).at]
        if outer and not any(
            box.top + em < at < box.bottom - em and start - em < outer[0] < end + em for at, start, end in rulings.level
        ):
            continue  # no row reaches out here: it is the margin of a frame around the table
        for wall in rivals:
            if wall.end - wall.start > 0.9 * box.height and all(abs(wall.at - x) > BLANK_COLUMN * em for x in kept):
                kept = [*kept, wall.at]
        xs += kept[len(outer) :]
    return [Divider(x, x, x, ruled=True) for x in sorted(xs)]


def _valleys(pieces: list[Piece]) -> list[Divider]:
    """The stretches of x that fewer pieces cover than on either side."""
    ends = sorted([piece.x1 for piece in pieces])
    valleys = []
    ended = 0
    for started, right in enumerate(sorted([piece.x0 for piece in pieces])):
        if ended < len(ends) and ends[ended] <= right:
            ended = bisect_right(ends, right, ended)
            left = ends[ended - 1]
            valleys.append(Divider((left + right) / 2, left, right, crossings=started - ended))
    return valleys


class _Votes(NamedTuple):
    """What the lines say about a divider, among the pieces between its two neighbours."""

    pairs: list[tuple[Piece, Piece]]  # on both sides of it
    lefts: int
    rights: int
    crossings: int
    headed: bool  # the first line is one of the pairs

    @property
    def width(self) -> float:
        return min([right.x0 for _, right in self.pairs]) - max([left.x1 for left, _ in self.pairs])

    @property
    def figures(self) -> float:
        return sum([left.figure and right.figure for left, right in self.pairs]) / len(self.pairs)

    def are_bullets(self, em: float) -> bool:
        return all(
            BULLET.fullmatch(left.text) and right.x0 - left.x1 < BULLET_INDENT * em and len(right.text) > 8
            for left, right in self.pairs
        )


def _votes(x: float, low: float, high: float, strips: list[Strip]) -> _Votes:
    pairs = []
    lefts = rights = crossings = 0
    low, high = low - 1, high + 1
    for strip in strips:
        place = bisect_left(strip, x, key=_by_x0)
        left = strip[place - 1] if place and strip[place - 1].x0 >= low else None
        right = strip[place] if place < len(strip) and strip[place].x1 <= high else None
        if left and left.x1 > x:
            crossings += left.x1 <= high
            continue
        if left and right:
            pairs.append((left, right))
        lefts += left is not None
        rights += right is not None
    return _Votes(pairs, lefts, rights, crossings, bool(pairs) and any(pairs[0][0] in strip for strip in strips[:2]))


def _are_loose_spaces(votes: _Votes, strips: list[Strip], em: float) -> bool:
    """Few lines reach past it, each with the same gap at the next word: they are justified lines of a cell."""
    if not votes.pairs or votes.headed or votes.rights > len(votes.pairs) or 2 * votes.rights > len(strips):
        return False
    gaps = {left: right.x0 - left.x1 for strip in strips for left, right in pairwise(strip)}
    earlier = {right: gaps[left] for strip in strips for left, right in pairwise(strip)}
    return all(
        not (left.figure or right.figure or left.lines[0].style.mono)
        and len(left.text + right.text) > 2  # single marks are evenly spaced too
        and any(abs(gaps[left] - gap) < SAME_SPACE * em for gap in (earlier.get(left, 0), gaps.get(right, 0)))
        for left, right in votes.pairs
    )


def _parts_headings(votes: _Votes, em: float) -> bool:
    """Two words of the header stand well apart, and nothing runs between them, though the cells below may be blank."""
    if not votes.headed or votes.crossings or votes.width < HEADED_CELL_GAP * em:
        return False
    left, right = votes.pairs[0]
    justified = len(votes.pairs) == 1 and right.text[0].islower()
    return not justified and all(piece.text[0].isalpha() and len(piece.text) > 2 for piece in (left, right))


def _parts_bold_headings(valley: Divider, low: float, high: float, strips: list[Strip], em: float) -> bool:
    """The same where the headings have unlike numbers of lines, and so no baseline in common."""
    if valley.crossings or valley.right - valley.left < HEADED_CELL_GAP * em or strips[-1][-1].bold:
        return False
    headings = [piece for strip in strips[:3] for piece in strip if piece.bold and piece.text[0].isupper()]
    return len({piece.x0 < valley.x for piece in headings if low < piece.x0 and piece.x1 < high}) == 2


def _is_corridor(votes: _Votes, valley: Divider, em: float, options: Options) -> bool:
    """The corridor test: the white that all rows with both cells filled have in common. Other rows do not vote."""
    count, crossings = len(votes.pairs), votes.crossings
    if not count:
        return not crossings and votes.lefts > 0 and votes.rights > 0 and valley.right - valley.left > em / 2
    if count <= 0.7 * crossings or (crossings and count < 2) or votes.are_bullets(em):
        return False
    if votes.width >= options.table_min_gap / 20 * em:
        return count > 1 or votes.width >= RULED_CELL_GAP * em
    return count >= 2 and count > 2 * crossings and (votes.figures >= 0.5 or votes.width > WORD_SPACE * em)


def _splits_ruled_cell(votes: _Votes, em: float) -> bool:
    """Where rules part the columns, white must show more to part them further."""
    count, lesser = len(votes.pairs), min(votes.lefts, votes.rights)
    if not count or count <= 2 * votes.crossings or votes.are_bullets(em):
        return False
    one_cell = count == lesser == 2 and votes.pairs[1][0].middle - votes.pairs[0][0].middle < 1.4 * em  # justified
    least = RULED_CELL_GAP if votes.figures >= 0.5 else HEADED_CELL_GAP
    if votes.headed and not (votes.crossings or one_cell) and lesser > 1 and votes.width >= least * em:
        return True
    return count > 2 and (votes.figures >= 0.6 or (votes.width >= RULED_CELL_GAP * em and count >= 0.4 * lesser))
