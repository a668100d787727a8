"""Array helpers for comparing many things on a page with many others."""

import numpy as np

from broadsheet.model.content import Flags, Floats, Ints
from broadsheet.pdf import limits

MARGIN = 0.1  # of each side of the page: where a stamp, a fax header or a Bates number stands
PAIRS_AT_ONCE = 500_000  # bounds the memory that a crowded page takes


def spread(starts: Ints, counts: Ints) -> Ints:
    """The ranges that begin at `starts`, one after another."""
    ends = counts.cumsum()
    result: Ints = (starts - ends + counts).repeat(counts)
    result += np.arange(len(result))
    return result


def overlapping_pairs(shapes: Floats, items: Floats) -> tuple[Ints, Ints]:
    """Indices of each shape and each item that it overlaps sideways, and whose middle height it holds."""
    middle = (items[:, 1] + items[:, 3]) / 2
    by_height = middle.argsort(kind="stable")  # the quickest sort for what is mostly in order
    middle = middle[by_height]
    low = middle.searchsorted(shapes[:, 1])
    counts = np.maximum(middle.searchsorted(shapes[:, 3], "right") - low, 0)
    total = int(counts.sum())
    limits.require(total, limits.OVERLAPS_PER_PAGE, "shapes level with text on the page")
    step = len(shapes) // (total // PAIRS_AT_ONCE + 1) + 1
    found = [(low[:0], low[:0])]
    for first in range(0, len(shapes) if total else 0, step):
        part = slice(first, first + step)
        shape = np.arange(len(shapes))[part].repeat(counts[part])
        item = by_height[spread(low[part], counts[part])]
        meets = (shapes[:, 0][shape] <= items[:, 2][item]) & (shapes[:, 2][shape] >= items[:, 0][item])
        found.append((shape[meets], item[meets]))
    if len(found) <= 2:
        return found[-1]
    return np.concatenate([shape for shape, _ in found]), np.concatenate([item for _, item in found])


def color_distance(first: Ints, second: Ints | int) -> Ints:
    """The largest difference in one channel. An unknown colour is far from every other."""
    shifts = np.array([[0], [8], [16]])
    distance = np.abs((first >> shifts & 255) - (second >> shifts & 255)).max(axis=0)
    return np.where((first < 0) | (second < 0), 255, distance)


def area_of(boxes: Floats) -> Floats:
    return (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])


def in_body(boxes: Floats, width: float, height: float) -> Flags:
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2 / (width, height)
    inside: Flags = np.abs(centres - 0.5).max(axis=1) < 0.5 - MARGIN
    return inside


def ends_of(starts: Ints, total: int) -> Ints:
    """Where each of some adjoining ranges ends."""
    return np.concatenate((starts[1:], [total]))
