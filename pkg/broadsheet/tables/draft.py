"""A table in the making: its text in columns, and the rules that pass through it."""

from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import pairwise

from broadsheet.model.geometry import Box
from broadsheet.tables.columns import Divider, Extent
from broadsheet.tables.pieces import Piece, Strip
from broadsheet.tables.rulings import Rule, Rulings, between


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
    centres: list[float] = field(init=False)  # of each column's typical cell
    walled: bool = field(init=False)  # upright rules part most of its columns

    def __post_init__(self) -> None:
        self.centres = [(column.start + column.end) / 2 for column in self.columns]
        self.walled = 2 * sum([divider.ruled for divider in self.dividers]) >= max(len(self.dividers), 1)

    @property
    def every_column(self) -> int:
        return (1 << len(self.columns)) - 1


@dataclass(slots=True)
class Slot:
    """A cell in the making. Its last row and column are inclusive."""

    row: int
    last_row: int
    first: int
    last: int
    pieces: list[Piece]


def bits(first: int, last: int) -> int:
    return (2 << last) - (1 << first)


def find_floors(strips: list[Strip], columns: list[Extent], level: list[Rule]) -> list[int]:
    floors = [0] * len(strips)
    if level:
        centres = [(column.start + column.end) / 2 for column in columns]
        for index, (above, below) in enumerate(pairwise(strips), 1):
            for rule in between(level, above[0].middle, below[0].middle):
                if not underlines(rule, above):
                    floors[index] |= (1 << bisect_left(centres, rule.end)) - (1 << bisect_left(centres, rule.start))
    return floors


def underlines(rule: Rule, strip: Strip) -> bool:
    return rule.at < strip[0].bottom + 1 and any(
        rule.start > piece.x0 - 1 and rule.end < piece.x1 + 0.4 * piece.size for piece in strip
    )
