"""Measuring and straightening the picture of a page."""

from itertools import pairwise

import numpy as np

from broadsheet.model.content import Flags, Floats, Ints
from broadsheet.ocr.words import Picture

MAX_SKEW = 6.0  # degrees
MIN_SKEW = 0.1  # less moves the end of a line by under a point
SKEW_SAMPLE = 60_000  # points of ink
MIN_CONTRAST = 40  # grey levels between ink and paper; less is a blank page with noise


def as_pgm(picture: Picture) -> bytes:
    """The simplest file format that Tesseract reads."""
    return b"P5\n%d %d\n255\n" % picture.shape[::-1] + picture.tobytes()


def paper_level(picture: Picture) -> int:
    return int(np.median(picture[::8, ::8]))


def ink_of(picture: Picture) -> Flags:
    """The dark pixels, by Otsu's threshold (1979)."""
    counts = np.bincount(picture[::2, ::2].ravel(), minlength=256).astype(np.float64)
    below, mass = counts.cumsum(), (counts * np.arange(256)).cumsum()
    above = below[-1] - below
    contrast = (mass[-1] - mass) / np.maximum(above, 1) - mass / np.maximum(below, 1)
    level = int((below * above * contrast**2).argmax())
    return picture <= level if above[level] and contrast[level] >= MIN_CONTRAST else np.zeros(picture.shape, np.bool_)


def skew_of(ink: Flags) -> tuple[float, float]:
    """The slope of the lines in degrees clockwise, and how clearly the ink falls into lines at that slope.

    Lines are level where the projection of their lower edges is sharpest (Baird, 1987).
    """
    ys, xs = np.nonzero(ink[:-1, ::3] & ~ink[1:, ::3])
    if not len(ys):
        return 0.0, 0.0
    step = len(ys) // SKEW_SAMPLE + 1
    y, x = ys[::step].astype(np.float64), 3.0 * xs[::step]

    def sharpness(angle: float) -> float:
        heights = y - x * np.tan(np.radians(angle))
        counts = np.bincount((heights - heights.min()).astype(np.intp) // 2)
        return float(counts @ counts.astype(np.float64))

    best = 0.0
    for reach, steps in ((MAX_SKEW, 49), (0.25, 21)):
        best = max(sorted((best + np.linspace(-reach, reach, steps)).tolist(), key=abs), key=sharpness)
    blurred = (sharpness(best - 3) + sharpness(best + 3)) / 2
    return best if abs(best) >= MIN_SKEW else 0.0, sharpness(best) / blurred


def straighten(picture: Picture, skew: float) -> Picture:
    """The picture turned back about its centre. For so small an angle, two shears make a turn."""
    if not skew:
        return picture
    paper, slope = paper_level(picture), np.tan(np.radians(skew))
    columns = np.ascontiguousarray(_shear(picture, slope, paper).T)
    return np.ascontiguousarray(_shear(columns, -slope / (1 + slope**2), paper).T)


def straighten_boxes(boxes: Floats, skew: float, width: float, height: float) -> Floats:
    """The boxes moved as `straighten` moves their centres."""
    slope = np.tan(np.radians(skew))
    right = slope * (boxes[:, 1] + boxes[:, 3] - height) / 2
    down = -slope / (1 + slope**2) * ((boxes[:, 0] + boxes[:, 2] - width) / 2 + right)
    shifts: Floats = np.column_stack((right, down, right, down))
    return boxes + shifts


def _shear(picture: Picture, slope: float, paper: int) -> Picture:
    """Rows move by fractions of a pixel: whole steps would put a kink in the letters."""
    height, width = picture.shape
    margin = int(abs(slope) * height / 2) + 2
    padded = np.pad(picture, ((0, 0), (margin, margin)), constant_values=paper)
    starts, fractions = np.divmod(
        np.rint(256 * (margin - slope * (np.arange(height) - height / 2))).astype(np.intp), 256
    )
    sheared = np.empty_like(picture)
    for top, bottom in pairwise([0, *(np.flatnonzero(np.diff(starts)) + 1).tolist(), height]):
        rows = padded[top:bottom, starts[top] : starts[top] + width + 1]
        share = fractions[top:bottom, None].astype(np.uint16)
        sheared[top:bottom] = (rows[:, :-1] * (256 - share) + rows[:, 1:] * share) >> 8
    return sheared


def runs_of(mask: Flags) -> tuple[Ints, Ints, Ints]:
    """The row, start and stop of each level run of set pixels, from the top left."""
    padded = np.zeros((mask.shape[0], mask.shape[1] + 2), np.bool_)
    padded[:, 1:-1] = mask
    rows, edges = np.divmod(np.flatnonzero(padded[:, 1:] != padded[:, :-1]), mask.shape[1] + 1)
    return rows[::2], edges[::2], edges[1::2]


def components(rows: Ints, starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """The box and the area of each group of runs that touch from row to row."""
    if not len(rows):
        return np.zeros((0, 4), np.intp), np.zeros(0, np.intp)
    stride = int(stops.max()) + 2
    first = np.searchsorted(rows * stride + stops, (rows - 1) * stride + starts)
    counts = (np.searchsorted(rows * stride + starts, (rows - 1) * stride + stops, "right") - first).clip(0)
    lower = np.repeat(np.arange(len(rows)), counts)
    upper = np.repeat(first - counts.cumsum() + counts, counts) + np.arange(counts.sum())
    label = np.arange(len(rows))
    while (label[lower] != label[upper]).any():
        a, b = label[lower], label[upper]
        np.minimum.at(label, np.maximum(a, b), np.minimum(a, b))
        while (label[label] != label).any():
            label = label[label]
    order = np.argsort(label, kind="stable")
    heads = np.flatnonzero(np.diff(label[order], prepend=-1))
    low, high = np.minimum.reduceat, np.maximum.reduceat
    edges = low(starts[order], heads), low(rows[order], heads), high(stops[order], heads), high(rows[order], heads) + 1
    return np.column_stack(edges), np.add.reduceat((stops - starts)[order], heads)
