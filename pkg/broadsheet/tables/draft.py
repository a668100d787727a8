"""A table in the making: its text in columns, and the rules that pass through it."""

from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import pairwise

from broadsheet.model.content import WHITE
from broadsheet.model.geometry import Box
from broadsheet.tables.columns import Divider
from broadsheet.tables.pieces import Piece, Strip
from broadsheet.tables.placing import Extent
from broadsheet.tables.rulings import Rule, Rulings, between
from broadsheet.tables.wording import MONEY

HUG = 0.3  # em
HEADER_LINES = 5


@dataclass(slots=True)
class Draft:
    box: Box
    em: float
    strips: list[Strip]
    dividers: list[Divider]
    columns: list[Extent]
    rulings: Rulings
    floors: list[int]  # for each strip, the columns in which a rule lies just above it, as bits
    banners: set[int] = field(default_factory=set)  # the strips that are a heading centred over the columns
    widest_wrap: float | None = None  # between the lines of a cell, if rows are set wider
    captioned: bool = False  # "Table 2" stands just above or below it
    centres: list[float] = field(init=False)  # of each column's typical cell
    walled: bool = field(init=False)  # upright rules part most of its columns

    def __post_init__(self) -> None:
        self.centres = [(column.start + column.end) / 2 for column in self.columns]
        self.walled = 2 * sum([divider.ruled for divider in self.dividers]) >= len(self.dividers)

    @property
    def pieces(self) -> list[Piece]:
        return [piece for strip in self.strips for piece in strip]

    @property
    def every_column(self) -> int:
        return (1 << len(self.columns)) - 1


@dataclass(slots=True, eq=False)
class Slot:
    """A cell in the making. Its last row and column are inclusive."""

    row: int
    last_row: int
    first: int
    last: int
    pieces: list[Piece]

    @property
    def text(self) -> str:
        """Of its first line."""
        return self.pieces[0].text


Columns = list[list[Slot]]  # the cells that start in each column, from the top


def row_count(slots: list[Slot]) -> int:
    return max([slot.last_row for slot in slots]) + 1


def figure_share(slots: list[Slot]) -> float:
    return sum([slot.pieces[0].figure for slot in slots]) / len(slots) if slots else 0.0


def has_bold_header(draft: Draft, slots: list[Slot]) -> bool:
    """A bold heading over each later column, and rows of plain text under them."""
    bold = [slot.row for slot in slots if slot.first and slot.pieces[0].lines[0].style.bold]
    return bold == [0] * (len(draft.columns) - 1) and slots[-1].row > 1 and not slots[-1].pieces[-1].lines[0].style.mono


def is_blank_sheet(draft: Draft) -> bool:
    """Only a header in bold or white type, over rows that are ruled or shaded at even steps."""
    if len(draft.columns) < 2 or any(draft.floors) or len(draft.strips) > HEADER_LINES:
        return False
    below = between(draft.rulings.level, draft.strips[-1][0].middle, draft.box.bottom + 1)
    ys = [rule.at for rule in below if rule.end - rule.start > 0.9 * draft.box.width]
    steps = [b - a for a, b in pairwise(ys) if b - a > draft.em]
    styles = [piece.lines[0].style for piece in draft.pieces]
    headed = all(style.bold or style.color == WHITE for style in styles) and not any(p.figure for p in draft.pieces)
    return headed and len(steps) > 1 and max(steps) < 1.3 * min(steps)


def is_row_of_amounts(draft: Draft) -> bool:
    """One line with a label and several sums, such as a total that a page break has parted from its table."""
    if len(draft.strips) > 1 or len(draft.columns) < 3:
        return False
    label, *cells = draft.strips[0]
    return label.text[0].isalpha() and len(cells) > 1 and all(MONEY.fullmatch(cell.text) for cell in cells)


def bits(first: int, last: int) -> int:
    return (2 << last) - (1 << first)


def find_floors(strips: list[Strip], columns: list[Extent], level: list[Rule]) -> list[int]:
    floors = [0] * len(strips)
    if level:
        centres = [(column.start + column.end) / 2 for column in columns]
        middles = [strip[0].middle for strip in strips]
        for rule in level:
            index = bisect_left(middles, rule.at)
            if (
                0 < index < len(strips)
                and not decorates(rule, strips[index - 1])
                and not decorates(rule, strips[index])
            ):
                floors[index] |= (1 << bisect_left(centres, rule.end)) - (1 << bisect_left(centres, rule.start))
    return floors


def decorates(rule: Rule, strip: Strip) -> bool:
    """It hugs some words of the strip: an underline, a fraction bar or the edge of a highlight."""
    for piece in strip:
        if piece.x1 > rule.start:
            near = HUG * piece.size
            return (
                piece.x0 - near < rule.start
                and rule.end < piece.x1 + near
                and piece.top - near < rule.at < piece.bottom + near
            )
    return False
