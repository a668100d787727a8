"""The geometry of all the paths of a page, worked out together."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from broadsheet.model.content import Flags, Floats, Ints
from broadsheet.pdf import limits
from broadsheet.pdf.drawing.operands import END, bounded, kinds_by_letter, read_operations

Points = NDArray[np.complex128]

SLANT = 0.02  # a segment that rises less than this over its length is level
JITTER = 0.3  # points; and so is one that rises less than this in all
BOXY = 0.9  # of the box

_MOVE, _LINE, _CURVE, _CLOSE, _RECTANGLE = range(END + 1, END + 6)
_KINDS = kinds_by_letter({"m": _MOVE, "l": _LINE, **dict.fromkeys("cvy", _CURVE), "h": _CLOSE, "e": _RECTANGLE})
_OPERAND_COUNTS = np.array([0] * _MOVE + [2, 2, 4, 0, 4])
_POINT_COUNTS = np.array([0] * _MOVE + [1, 1, 2, 1, 5])


@dataclass(slots=True)
class Outlines:
    """A row per subpath, and a row per level or upright segment."""

    path: Ints
    boxes: Floats
    bent: Flags  # has a curve or a slanted segment
    rectangular: Flags
    boxy: Flags  # fills nearly all of its box, as a rectangle with rounded corners does
    edges: Floats  # boxes with no thickness
    edge_subpath: Ints


def trace(operands: list[str], paths: NDArray[Any]) -> Outlines:
    kind, path, points = _read_segments(operands)
    points = points.real * paths["x_axis"][path] + points.imag * paths["y_axis"][path] + paths["shift"][path]
    points = bounded(points.view(np.float64)).view(np.complex128)
    opens = kind == _MOVE
    opens[:1] = True
    opens[1:] |= path[1:] != path[:-1]
    first = opens.nonzero()[0]
    subpath = opens.cumsum() - 1
    closes = (kind == _CLOSE).nonzero()[0]
    points[closes] = points[first[subpath[closes]]]

    x, y = points.real, points.imag
    previous = np.arange(len(kind)) - ~opens
    run, rise = np.abs(x - x[previous]), np.abs(y - y[previous])
    short, long = np.minimum(run, rise), np.maximum(run, rise)
    straight = (kind != _CURVE) & (short <= np.maximum(SLANT * long, np.minimum(JITTER, long / 4)))
    is_edge = straight & (long > 0)
    boxes = np.empty((len(first), 4))
    boxes[:, 0], boxes[:, 2] = np.minimum.reduceat(x, first), np.maximum.reduceat(x, first)
    boxes[:, 1], boxes[:, 3] = np.minimum.reduceat(y, first), np.maximum.reduceat(y, first)
    bent = np.logical_or.reduceat(~straight, first)
    sides = np.add.reduceat(is_edge, first, dtype=np.intp)
    ends = is_edge.nonzero()[0]
    edges = _boxes_between(points[ends - 1], points[ends])
    boxy = rectangular = ~bent & (sides >= 3) & (sides <= 4)
    if not rectangular.all():
        spokes = points - points[first][subpath]
        area = np.abs(np.add.reduceat((spokes[previous].conj() * spokes).imag, first)) / 2
        boxy = rectangular | (area > BOXY * (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1]))
    return Outlines(path[first], boxes, bent, rectangular, boxy, edges, subpath[ends])


def _boxes_between(start: Points, end: Points) -> Floats:
    a, b = start.view(np.float64).reshape(-1, 2), end.view(np.float64).reshape(-1, 2)
    return np.concatenate((np.minimum(a, b), np.maximum(a, b)), axis=1)


def _read_segments(operands: list[str]) -> tuple[NDArray[np.uint8], Ints, Points]:
    """Each segment's kind, path and end point. A curve also gets its middle point, and a rectangle its corners."""
    kind, after, given, numbers = read_operations(
        operands, _KINDS, limits.SEGMENTS_PER_PAGE, "path segments on the page"
    )
    path = (kind == END).cumsum()
    copies = (given >= _OPERAND_COUNTS[kind]) * _POINT_COUNTS[kind]
    kind, path, after = kind.repeat(copies), path.repeat(copies), after.repeat(copies)
    points = numbers[after - 2] + 1j * numbers[after - 1]
    middles = (kind == _CURVE).nonzero()[0][::2]
    if len(middles):
        last = after[middles]
        first = last - np.where(given.repeat(copies)[middles] >= 6, 6, 4)
        controls = numbers[first] + numbers[last - 4] + 1j * (numbers[first + 1] + numbers[last - 3])
        starts = points[np.maximum(middles - 1, 0)]
        points[middles] = (starts + 3 * controls + points[middles]) / 8
    corners = (kind == _RECTANGLE).nonzero()[0].reshape(-1, 5)
    if len(corners):
        origin, size = after[corners[:, :1]], points[corners[:, :1]]
        across, up = size.real * [0, 1, 1, 0, 0], size.imag * [0, 0, 1, 1, 0]
        points[corners] = numbers[origin - 4] + across + 1j * (numbers[origin - 3] + up)
        kind[corners] = [_MOVE, _LINE, _LINE, _LINE, _LINE]
    return kind, path, points
