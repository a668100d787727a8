"""The fragments of a page, looked up by where they stand."""

from bisect import bisect_left
from operator import attrgetter

from broadsheet.model.geometry import Box
from broadsheet.model.lines import Line

COLUMN_GAP = 0.8  # em
PROSE_WORDS = 6  # a fragment with this many words reads as running text


class FragmentIndex:
    """Fragments by height, so that a region costs only what lies beside it."""

    def __init__(self, fragments: list[Line], taken: set[Line]) -> None:
        middles = [(line.top + line.bottom) / 2 for line in fragments]
        self.middles = sorted(middles)
        self.fragments = (
            fragments if middles == self.middles else sorted(fragments, key=lambda line: line.top + line.bottom)
        )
        self.taken = taken

    def across(self, top: float, bottom: float) -> list[Line]:
        found = self.fragments[bisect_left(self.middles, top) : bisect_left(self.middles, bottom)]
        return [line for line in found if line not in self.taken] if self.taken else found

    def overlapping(self, box: Box) -> list[Line]:
        x0, top, x1, bottom = box
        return [line for line in self.across(top, bottom) if line.x1 > x0 and line.x0 < x1]

    def inside(self, box: Box) -> list[Line]:
        low, high = 2 * box.x0, 2 * box.x1
        return [line for line in self.across(box.top, box.bottom) if low <= line.x0 + line.x1 <= high]


def side_by_side(lines: list[Line], gap: float) -> list[list[Line]]:
    """The lines in groups that white runs between from top to bottom: groups from the left, each from the top."""
    groups: list[list[Line]] = []
    reach = float("-inf")
    for line in sorted(lines, key=attrgetter("x0")):
        if line.x0 - reach > gap:
            groups.append([])
        groups[-1].append(line)
        if line.x1 > reach:
            reach = line.x1
    for group in groups:
        if len(group) > 1:
            group.sort(key=attrgetter("top"))
    return groups
