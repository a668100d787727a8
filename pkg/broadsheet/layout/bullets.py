"""Bullets that are drawn as small shapes, as browsers print them."""

import numpy as np

from broadsheet.model.content import PageContent
from broadsheet.model.lines import Line

SMALLEST, LARGEST = 0.18, 0.62  # em
FURTHEST = 2.2  # em before the text
MOST_BULLETS = 300  # more dots than this on a page are a plot or a pattern


def mark_drawn_bullets(content: PageContent, lines: list[Line], em: float) -> None:
    shapes = np.concatenate((content.curves, content.fills, content.rules, content.images))
    if not len(shapes) or not lines:
        return
    width, height = shapes[:, 2] - shapes[:, 0], shapes[:, 3] - shapes[:, 1]
    dots = shapes[(width > SMALLEST * em) & (width < LARGEST * em) & (np.abs(width - height) < 0.25 * width)]
    if not 0 < len(dots) <= MOST_BULLETS:
        return
    x0, top, x1, bottom = np.array([(line.x0, line.top, line.x1, line.bottom) for line in lines]).T
    for left, upper, right, lower in dots.tolist():
        level = (top < upper) & (bottom > lower)
        before = (level & (x0 > right) & (x0 < right + FURTHEST * em)).nonzero()[0]
        # A dot with text close on its left too separates words.
        if len(before) and not (level & (x0 < left) & (x1 > left - em)).any():
            lines[before[0]].bulleted = True
