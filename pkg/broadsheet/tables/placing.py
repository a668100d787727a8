"""Pieces into their columns."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from statistics import median

from broadsheet.model.lines import Line, Sheet
from broadsheet.tables.columns import Divider
from broadsheet.tables.pieces import Piece, Strip
from broadsheet.tables.wording import FIGURE, YEAR

OVERHANG = 0.15  # em: ink may stray this far over a divider
ALIGNED = 0.12  # em: edges set to one tab stop differ by no more
ON_STOP = 0.03  # em: text set to one edge differs only by rounding
ODD_SPACE = 0.03  # em off the other spaces of its line
WORD_GAP = 0.6  # em: pieces closer than this in one column are one text


def place_pieces(strips: list[Strip], dividers: list[Divider], sheet: Sheet, em: float) -> None:
    """Give every piece its columns, cutting those that run two cells together and joining those of one cell."""
    xs = [divider.x for divider in dividers]
    overhang = OVERHANG * em
    crossed: dict[int, Strip] = {}
    for index, strip in enumerate(strips):
        for piece in strip:
            piece.first, piece.last = bisect_right(xs, piece.x0 + overhang), bisect_left(xs, piece.x1 - overhang)
            if piece.last < piece.first:
                piece.first = piece.last = bisect_left(xs, piece.centre)
            elif piece.last > piece.first:
                crossed[index] = strip
    columns = column_extents(strips, len(xs) + 1) if crossed else []
    for strip in crossed.values():
        if len(strip) > 1 or strip[0].first == 0:  # a lone line farther right is a heading over several columns
            strip[:] = [part for piece in strip for part in _parted(piece, columns, dividers, sheet, em)]
    for strip in strips:
        strip[:] = _one_to_a_column(strip, em)


def _one_to_a_column(strip: Strip, em: float) -> Strip:
    """Neighbours that claim the same column yield it if they stand apart, and otherwise become one."""
    kept = strip[:1]
    for right in strip[1:]:
        left = kept[-1]
        if left.last >= right.first:
            apart = right.x0 - left.x1 > WORD_GAP * em
            if left.first < right.first and (apart or right.figure):
                left.last = right.first - 1
            elif apart and right.last > left.last:
                right.first = left.last + 1
            else:
                left.absorb(right)
                continue
        kept.append(right)
    return kept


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


def starts_words_at(lines: list[Line], stops: list[float], sheet: Sheet) -> bool:
    """A word starts on each of three or more stops: no coincidence, even with single spaces between the words."""
    starts = [sheet.x0[word] for line in lines for word in line.words] if len(stops) > 2 else []
    return all(any(abs(start - stop) < ON_STOP * lines[0].size for start in starts) for stop in stops)


def _parted(
    piece: Piece, columns: list[Extent | None], dividers: list[Divider], sheet: Sheet, em: float, on_stops: bool = False
) -> list[Piece]:
    """Cut a piece that crosses a corridor, where its words stand exactly as the cells on either side do."""
    line = piece.lines[0]
    if piece.first == piece.last or len(piece.lines) > 1 or line.turned or dividers[piece.first].ruled:
        return [piece]
    stops = [column.start for column in columns[piece.first : piece.last + 1] if column]
    on_stops = on_stops or starts_words_at([line], stops, sheet)
    here, following = columns[piece.first], columns[piece.first + 1]
    place = _cut_place(piece, here, following, sheet, em, on_stops) if here and following else None
    if place is None:
        return [piece]
    left, right = Piece(sheet.part(line, 0, place)), Piece(sheet.part(line, place, len(line.words)))
    left.first = left.last = piece.first
    right.first, right.last = piece.first + 1, piece.last
    return [left, *_parted(right, columns, dividers, sheet, em, on_stops)]


def _cut_place(piece: Piece, here: Extent, following: Extent, sheet: Sheet, em: float, on_stops: bool) -> int | None:
    """The first word of the next cell: a figure that ends as that column's do, a word after an odd space,
    or the second of as many years as there are columns."""
    line, near = piece.lines[0], ALIGNED * em
    words = line.words
    if len(words) == piece.last - piece.first + 1 and all(YEAR.fullmatch(sheet.text[word]) for word in words):
        return 1
    spaces = {
        at: sheet.x0[words[at]] - sheet.x1[words[at - 1]] for at in range(1, len(words)) if not sheet.glued[words[at]]
    }
    usual = median(spaces.values()) if spaces else 0.0
    for place, space in spaces.items():
        before, word = words[place - 1], words[place]
        may_end = place == len(words) - 1 or piece.last > piece.first + 1
        if may_end and abs(sheet.x1[word] - following.end) <= near and FIGURE.fullmatch(sheet.text[word]):
            return place
        starts = abs(sheet.x0[word] - following.start) <= near
        closes = abs(sheet.x1[before] - here.end) <= near and abs(line.x1 - following.end) <= near
        if (starts or closes) and (on_stops or len(spaces) == 1 or abs(space - usual) > ODD_SPACE * em):
            return place
    return None
