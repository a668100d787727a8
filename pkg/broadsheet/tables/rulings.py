"""The lines that a reader sees: strokes joined end to end, and the edges between shades."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple
from weakref import WeakKeyDictionary

from broadsheet.model.content import PageContent
from broadsheet.model.geometry import Box
from broadsheet.model.lines import Sheet
from broadsheet.tables.shades import FEWEST_TILES, Edge, shade_edges

# These are in points: they allow for pen widths and rounding, which do not grow with the text.
SAME_POSITION = 1.5  # strokes this close across their length are one line
BREAK = 2.5  # a line survives a break this long: a dash's gap, or the crossing of another line
TOUCH = 3.0  # rules this near each other meet
SHORTEST = 4.0  # anything shorter is a corner, a dot or a tick
DOT = 2.0  # a mark this small in both directions has none of its own

_by_start = itemgetter(1)


class Rule(NamedTuple):
    at: float  # y of a level rule, x of an upright one
    start: float
    end: float


@dataclass(slots=True)
class Rulings:
    """Both lists are sorted by position."""

    level: list[Rule]
    upright: list[Rule]

    def within(self, box: Box) -> "Rulings":
        return Rulings(
            [rule for rule in between(self.level, box.top, box.bottom) if rule.end > box.x0 and rule.start < box.x1],
            [rule for rule in between(self.upright, box.x0, box.x1) if rule.end > box.top and rule.start < box.bottom],
        )


def between(rules: list[Rule], low: float, high: float) -> list[Rule]:
    return rules[bisect_left(rules, (low,)) : bisect_right(rules, (high, float("inf")))]


_traced: WeakKeyDictionary[Sheet, Rulings] = WeakKeyDictionary()


def rulings_of(sheet: Sheet) -> Rulings:
    """Traced once for each sheet, however many of its flows ask."""
    if sheet not in _traced:
        _traced[sheet] = _trace(sheet.content)
    return _traced[sheet]


def _trace(content: PageContent) -> Rulings:
    level: list[Edge] = []
    upright: list[Edge] = []
    for x0, top, x1, bottom in content.rules.tolist():
        width, height = x1 - x0, bottom - top
        dot = width < DOT and height < DOT  # of a dotted line that may run either way
        if dot or width >= height:
            level.append(((top + bottom) / 2, x0, x1))
        if dot or width < height:
            upright.append(((x0 + x1) / 2, top, bottom))
    if len(content.words) and (len(content.fills) or len(content.curves) >= FEWEST_TILES):
        shades = shade_edges(content)
        # A shade that bleeds off the page has no edge there.
        level += [edge for edge in shades[0] if TOUCH < edge[0] < content.height - TOUCH]
        upright += [edge for edge in shades[1] if TOUCH < edge[0] < content.width - TOUCH]
    return Rulings(joined(level), joined(upright))


def joined(strokes: Iterable[Edge], longest_break: float = BREAK) -> list[Rule]:
    """Strokes that continue each other, as single rules."""
    ordered = sorted(strokes)
    rules = []
    first = 0
    while first < len(ordered):
        stop = bisect_right(ordered, (ordered[first][0] + SAME_POSITION, float("inf")), first)
        at = (ordered[first][0] + ordered[stop - 1][0]) / 2
        track = sorted(ordered[first:stop], key=_by_start)
        _, start, end = track[0]
        for _, low, high in track:
            if low > end + longest_break:
                rules.append((at, start, end))
                start = low
            if high > end:
                end = high
        rules.append((at, start, end))
        first = stop
    return [Rule(at, start, end) for at, start, end in rules if end - start >= SHORTEST]
