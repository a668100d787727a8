"""Boxes in the one coordinate system: points from the top left of the crop box, after rotation."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from broadsheet.model.pickling import pickled_as_arguments

SAME_LINE_OVERLAP = 0.25  # of the shorter box: admits superscripts, mixed sizes and OCR jitter


class Boxed(Protocol):
    @property
    def x0(self) -> float: ...
    @property
    def top(self) -> float: ...
    @property
    def x1(self) -> float: ...
    @property
    def bottom(self) -> float: ...


@pickled_as_arguments
class Box(NamedTuple):
    x0: float
    top: float
    x1: float
    bottom: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return (self.x1 - self.x0) * (self.bottom - self.top)

    def grown(self, margin: float) -> "Box":
        return Box(self.x0 - margin, self.top - margin, self.x1 + margin, self.bottom + margin)

    def holds_centre_of(self, other: Boxed) -> bool:
        return (
            self.top <= (other.top + other.bottom) / 2 <= self.bottom
            and self.x0 <= (other.x0 + other.x1) / 2 <= self.x1
        )


def union(boxes: Iterable[Boxed]) -> Box:
    """The smallest box around one or more boxes."""
    x0 = top = float("inf")
    x1 = bottom = -x0
    for box in boxes:
        if box.x0 < x0:
            x0 = box.x0
        if box.x1 > x1:
            x1 = box.x1
        if box.top < top:
            top = box.top
        if box.bottom > bottom:
            bottom = box.bottom
    return Box(x0, top, x1, bottom)


def x_overlap(a: Boxed, b: Boxed) -> float:
    """Negative when the boxes lie apart: then it is the gap between them."""
    return (a.x1 if a.x1 < b.x1 else b.x1) - (a.x0 if a.x0 > b.x0 else b.x0)


def y_overlap(a: Boxed, b: Boxed) -> float:
    return (a.bottom if a.bottom < b.bottom else b.bottom) - (a.top if a.top > b.top else b.top)


def axis_offset(a: Boxed, b: Boxed) -> float:
    """How far they are from lining up, by whichever is nearest: left edges, right edges or centres."""
    left, right = a.x0 - b.x0, a.x1 - b.x1
    return min(abs(left), abs(right), abs(left + right) / 2)


def shared_area(a: Boxed, b: Boxed) -> float:
    return max(x_overlap(a, b), 0.0) * max(y_overlap(a, b), 0.0)


def same_line(a: Boxed, b: Boxed) -> bool:
    """The one test for a shared line, in cells and in running text."""
    overlap = y_overlap(a, b) / SAME_LINE_OVERLAP
    return overlap >= a.bottom - a.top or overlap >= b.bottom - b.top


def centred_in(boxes: NDArray[np.float64], box: Box) -> NDArray[np.bool_]:
    """Which rows of an array of boxes have their centre in `box`."""
    x, y = boxes[:, 0] + boxes[:, 2], boxes[:, 1] + boxes[:, 3]
    return (x >= 2 * box.x0) & (x <= 2 * box.x1) & (y >= 2 * box.top) & (y <= 2 * box.bottom)
