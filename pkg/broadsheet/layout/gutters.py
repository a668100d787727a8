"""Where a region might part into columns: projection profile, shared edges, and XY-cut (Nagy and Seth, 1984)."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from broadsheet.model.content import Flags, Ints
from broadsheet.model.geometry import Box, Boxed
from broadsheet.model.lines import Line

BIN_WIDTH = 0.2  # em
MOST_BINS = 2000  # bounds the profile on a huge page with tiny text
WIDEST_PROJECTED = 0.6  # of the page: anything wider spans columns and would fill their gutter
GUTTER_DEPTH = 0.15  # of the peak
VALLEY_DEPTH = 0.4  # of the lower neighbouring peak: justified text overhangs its gutter
SMOOTHING = 5  # bins
MARGIN_CLEARANCE = 0.05  # of the region
XY_CUT_GAP = 1.5  # em
MOST_GUTTERS = 6  # tried at once from each source; the rest turn up again in the parts


class Gutter(NamedTuple):
    x0: float
    x1: float


class Profile(NamedTuple):
    counts: Ints
    x0: float
    bin_width: float

    def gutter(self, start: int, stop: int) -> Gutter:
        return Gutter(self.x0 + start * self.bin_width, self.x0 + stop * self.bin_width)


def project(lines: Sequence[Line], box: Box, em: float, page_width: float) -> Profile:
    """How many lines lie over each bin of the x axis."""
    bin_width = max(BIN_WIDTH * em, box.width / MOST_BINS)
    bins = int(box.width / bin_width) + 2
    widest, steps = WIDEST_PROJECTED * page_width, [0] * (bins + 1)
    origin = box.x0 - bin_width / 2
    for line in lines:
        if line.x1 - line.x0 <= widest:
            steps[int((line.x0 - origin) / bin_width)] += 1
            steps[int((line.x1 - origin) / bin_width)] -= 1
    return Profile(np.fromiter(steps, np.intp, bins - 1).cumsum(), box.x0, bin_width)


def profile_gutters(profile: Profile, min_width: float) -> list[Gutter]:
    """Nearly empty runs of bins, or failing those the deepest valley."""
    counts = profile.counts
    clearance = MARGIN_CLEARANCE * len(counts)
    gutters = []
    for start, stop in _runs(counts <= GUTTER_DEPTH * counts.max()):
        if (stop - start + 1) * profile.bin_width >= min_width and clearance <= start < stop <= len(counts) - clearance:
            # Ragged line ends reach into the run: the gutter proper is its emptiest stretch.
            low, high = max(_runs(counts[start:stop] == counts[start:stop].min()), key=lambda run: run[1] - run[0])
            gutters.append(profile.gutter(start + low, start + high))
    middle = 2 * profile.x0 + len(counts) * profile.bin_width
    return sorted(gutters, key=lambda each: abs(each.x0 + each.x1 - middle))[:MOST_GUTTERS] or _deepest_valley(profile)


def edge_gutters(rows: list[list[Line]], min_width: float, right_to_left: bool) -> list[Gutter]:
    """Gaps that end at one x in several rows. They show the columns of a band too short to dent the profile."""
    edges: dict[int, list[tuple[float, float]]] = {}
    for row in [row for row in rows if len(row) > 1]:
        for left, right in pairwise(row):
            if right.x0 - left.x1 >= min_width:
                edge = left.x1 if right_to_left else right.x0
                edges.setdefault(round(edge / min_width * 2), []).append((left.x1, right.x0))
    shared = Counter({key: len(gaps) for key, gaps in edges.items() if len(gaps) + len(edges.get(key + 1, ())) > 1})
    return [
        Gutter(max(edges[key])[0], min([x1 for _, x1 in edges[key]])) for key, _ in shared.most_common(MOST_GUTTERS)
    ]


def xy_cut_gutters(items: Sequence[Boxed], em: float) -> list[Gutter]:
    """The widest gap that runs through the whole region, pictures and tables included."""
    extents = sorted([(item.x0, item.x1) for item in items])
    reach, widest = extents[0][1], Gutter(0, 0)
    for x0, x1 in extents:
        if x0 - reach > widest.x1 - widest.x0:
            widest = Gutter(reach, x0)
        if x1 > reach:
            reach = x1
    return [widest] if widest.x1 - widest.x0 >= XY_CUT_GAP * em else []


def _deepest_valley(profile: Profile) -> list[Gutter]:
    if len(profile.counts) < 4 * SMOOTHING:
        return []
    smooth = np.convolve(profile.counts, np.ones(SMOOTHING), "same")
    peaks = np.minimum(np.maximum.accumulate(smooth), np.maximum.accumulate(smooth[::-1])[::-1])
    depth = np.where(smooth < VALLEY_DEPTH * peaks, peaks - smooth, 0)
    at = int(depth.argmax())
    return [profile.gutter(at - SMOOTHING // 2, at + SMOOTHING // 2 + 1)] if depth[at] > 2 * SMOOTHING else []


def _runs(flags: Flags) -> list[tuple[int, int]]:
    padded = np.zeros(len(flags) + 2, np.bool_)
    padded[1:-1] = flags
    changes = (padded[1:] != padded[:-1]).nonzero()[0].tolist()
    return list(zip(changes[0::2], changes[1::2], strict=True))
