"""Pieces into their columns."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from broadsheet.model.lines import Sheet
from broadsheet.tables.columns import Divider
from broadsheet.tables.pieces import Piece, Strip

OVERHANG = 0.15  # em: ink may stray this far over a divider
ALIGNED = 0.12  # em: edges set to one tab stop differ by no more
WORD_GAP = 0.6  # em: pieces closer than this in one column are one text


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
