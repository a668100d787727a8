"""Ruled lines in an upright picture. They are lifted out, since an engine reads them as letters."""

import numpy as np

from broadsheet.model.content import Floats
from broadsheet.ocr.picture import components, ink_of, runs_of
from broadsheet.ocr.words import Picture

# Lengths are in points: the size of the text is not known yet.
REACH = 2.5  # a rule is darker than what lies this far to each side
DEPTH = 25  # grey levels
MIN_LENGTH = 28.0  # longer than the stem of a headline's letter
MIN_JOINED_LENGTH = 9.0  # for the side of a cell, which meets a rule at each end
MIN_ASPECT = 18
MIN_RIDGE_SHARE = 0.7  # of a run; the rest is crossings
MIN_JOINED_SHARE = 0.4  # of its length lies between the rules that it meets; the rest may overhang
MAX_BESIDE = 0.2  # share of ink just beside it: serifs that run together have their letters there


def lift_rules(picture: Picture, scale: float) -> tuple[Picture, Floats]:
    """The picture without its rules, and their boxes in pixels. `scale` is pixels per point."""
    level = [box for box in _candidates(picture, scale, MIN_LENGTH) if _is_slender(box, scale)]
    upright = _upright_rules(_candidates(np.ascontiguousarray(picture.T), scale, MIN_JOINED_LENGTH), level, scale)
    clean = picture.copy()
    for view, boxes in ((clean, level), (clean.T, upright), (clean, level)):  # again, for the crossings
        for box in boxes:
            _erase(view, box)
    found = level + [[top, x0, bottom, x1] for x0, top, x1, bottom in upright]
    return clean, np.array(found, np.float64).reshape(-1, 4)


def _candidates(picture: Picture, scale: float, min_length: float) -> list[list[int]]:
    reach = max(round(REACH * scale), 2)
    if len(picture) <= 2 * reach:
        return []
    ridge = np.zeros(picture.shape, np.bool_)
    beside = np.minimum(picture[: -2 * reach], picture[2 * reach :])
    ridge[reach:-reach] = picture[reach:-reach] < np.maximum(beside, DEPTH) - DEPTH
    ridge[1:] |= ridge[:-1].copy()  # a slightly slanted line steps from row to row
    ink = ink_of(picture)
    rows, starts, stops = runs_of(ridge | ink)
    long = np.flatnonzero(stops - starts >= min_length * scale)
    thin = [run for run in long.tolist() if ridge[rows[run], starts[run] : stops[run]].mean() >= MIN_RIDGE_SHARE]
    boxes, _ = components(rows[thin], starts[thin], stops[thin])
    return [
        [x0, top, x1, bottom]
        for x0, top, x1, bottom in boxes.tolist()
        if max(ink[max(top - 2, 0), x0:x1].mean(), ink[min(bottom + 1, len(ink) - 1), x0:x1].mean()) <= MAX_BESIDE
    ]


def _is_slender(box: list[int], scale: float) -> bool:
    return box[2] - box[0] >= max(MIN_LENGTH * scale, MIN_ASPECT * (box[3] - box[1]))


def _upright_rules(candidates: list[list[int]], level: list[list[int]], scale: float) -> list[list[int]]:
    """Short ones count if they join two rules, or meet one and stand in line with a longer one."""
    left, high, right, low = np.array(level).reshape(-1, 4).T
    slack = REACH * scale
    met = [
        high[(left - slack <= x1) & (right + slack >= x0) & (high - 2 <= bottom) & (low + 2 >= top)]
        for top, x0, bottom, x1 in candidates
    ]
    sure = [
        _is_slender(box, scale) or (len(ys) > 1 and np.ptp(ys) > MIN_JOINED_SHARE * (box[2] - box[0]))
        for box, ys in zip(candidates, met, strict=True)
    ]
    xs = np.array([box[1] for box, is_sure in zip(candidates, sure, strict=True) if is_sure])
    return [
        box
        for box, ys, is_sure in zip(candidates, met, sure, strict=True)
        if is_sure or (len(ys) and (abs(xs - box[1]) <= slack / 2).any())
    ]


def _erase(picture: Picture, box: list[int]) -> None:
    """Paint the lighter side over it. A letter that crosses is dark on both sides, and stays whole."""
    x0, top, x1, bottom = max(box[0] - 1, 0), max(box[1] - 2, 0), box[2] + 1, min(box[3] + 1, len(picture) - 1)
    picture[top:bottom, x0:x1] = np.maximum(picture[top, x0:x1], picture[bottom, x0:x1])
