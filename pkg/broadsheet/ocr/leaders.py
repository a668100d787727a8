"""Rows of dots. An engine reads them as letters, and then misreads the words beside them."""

import numpy as np

from broadsheet.ocr.picture import components, ink_of, runs_of
from broadsheet.ocr.words import OcrWord, Picture

MAX_DOT = 3.4  # points
MIN_DOT_FILL = 0.65  # of its box: small letters are no larger, but hollow
CLEARANCE = 2.4  # points above and below
MAX_PITCH = 9.0  # points
MIN_DOTS = 5  # an ellipsis and a full stop make four
MIN_EVEN = 0.8  # of the steps: two dots may have run together
SLACK = 0.3  # between the steps of a leader, and between the sizes of its dots
MAX_INK_AROUND = 1.2  # times the ink of the dots
MAX_SPECKS = 20_000  # more is a halftone or dirt


def lift_leaders(picture: Picture, scale: float) -> tuple[Picture, list[OcrWord]]:
    """The picture without its leaders, and each of them as a word."""
    ink = ink_of(picture)
    boxes, areas = components(*runs_of(ink))
    sizes = boxes[:, 2:] - boxes[:, :2]
    dots = boxes[(sizes.max(axis=1) <= MAX_DOT * scale) & (areas >= MIN_DOT_FILL * sizes.prod(axis=1))]
    clean, leaders = picture.copy(), []
    for row in _rows(dots.tolist(), scale) if len(dots) <= MAX_SPECKS else ():
        pitches = np.diff([dot[0] + dot[2] for dot in row]) / 2
        even = (abs(pitches - np.median(pitches)) <= SLACK * np.median(pitches) + 1).mean() >= MIN_EVEN
        x0, top, x1, bottom = row[0][0], min(dot[1] for dot in row), row[-1][2], max(dot[3] for dot in row)
        around = ink[max(top - round(CLEARANCE * scale), 0) : bottom + round(CLEARANCE * scale), x0:x1]
        alone = around.sum() <= MAX_INK_AROUND * ink[top:bottom, x0:x1].sum()  # unlike the dots of i's, or of a tint
        if alone and even:
            clean[max(top - 2, 0) : bottom + 2, max(x0 - 2, 0) : x1 + 2] = 255
            leaders.append(OcrWord("." * len(row), (x0, top, x1, bottom)))
    return clean, leaders


def _continues(last: list[int], dot: list[int], scale: float) -> bool:
    low, high = sorted((last[3] - last[1], dot[3] - dot[1]))
    return dot[0] - last[0] <= MAX_PITCH * scale and high <= (1 + SLACK) * low + 1


def _rows(dots: list[list[int]], scale: float) -> list[list[list[int]]]:
    rows: list[list[list[int]]] = []
    ends: dict[int, list[list[int]]] = {}  # the latest row at each height
    for dot in sorted(dots):
        near = (ends[y] for y in (dot[3], dot[3] - 1, dot[3] + 1) if y in ends)
        row = next((row for row in near if _continues(row[-1], dot, scale)), None)
        if row is None:
            rows.append(row := [])
        row.append(dot)
        ends[dot[3]] = row
    return [row for row in rows if len(row) >= MIN_DOTS]
