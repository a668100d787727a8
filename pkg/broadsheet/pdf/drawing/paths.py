"""The geometry of all the paths of a page, worked out together."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from broadsheet.model.content import Flags, Floats, Ints
from broadsheet.pdf import limits
from broadsheet.pdf.storage.syntax import parse_numbers

Points = NDArray[np.complex128]

SLANT = 0.02  # a segment that rises less than this over its length is level
JITTER = 0.3  # points; and so is one that rises less than this in all
BOXY = 0.9  # of the box

_END, _MOVE, _LINE, _CURVE, _CLOSE, _RECTANGLE = range(1, 7)
_NUMERAL = 7
_SEGMENT_KINDS = {
    ";": _END,
    "m": _MOVE,
    "l": _LINE,
    "c": _CURVE,
    "v": _CURVE,
    "y": _CURVE,
    "h": _CLOSE,
    "e": _RECTANGLE,
}
_CLASSES = bytes(_NUMERAL if chr(code) in "0123456789.-+" else _SEGMENT_KINDS.get(chr(code), 0) for code in range(256))
_NUMERALS_ONLY = bytes(code if _CLASSES[code] == _NUMERAL else 32 for code in range(256))
_OPERAND_COUNTS = np.array([0, 0, 2, 2, 4, 0, 4])
_POINT_COUNTS = np.array([0, 0, 1, 1, 2, 1, 5])
_NAME = re.compile(r"/\S*")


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


def bounded(values: Floats) -> Floats:
    """Finite and within reach, whatever the file said. NaN goes to the far corner."""
    if np.abs(values).max(initial=0) <= limits.COORDINATE:
        return values
    return np.fmax(np.fmin(values, limits.COORDINATE), -limits.COORDINATE)


def _boxes_between(start: Points, end: Points) -> Floats:
    a, b = start.view(np.float64).reshape(-1, 2), end.view(np.float64).reshape(-1, 2)
    return np.concatenate((np.minimum(a, b), np.maximum(a, b)), axis=1)


def _read_segments(operands: list[str]) -> tuple[NDArray[np.uint8], Ints, Points]:
    """Each segment's kind, path and end point. A curve also gets its middle point, and a rectangle its corners."""
    text = ";".join(operands)
    if "/" in text or text.count(";") >= len(operands):
        text = ";".join(_NAME.sub(" ", each).replace(";", " ") for each in operands)
    data = f" {text};".encode("latin-1")
    classes = np.frombuffer(data.translate(_CLASSES), np.uint8)
    numeral = classes == _NUMERAL
    number_starts = (numeral[1:] > numeral[:-1]).nonzero()[0]
    letters = ((classes > 0) ^ numeral).nonzero()[0]
    limits.require(len(letters), limits.SEGMENTS_PER_PAGE, "path segments on the page")
    limits.require(len(number_starts), limits.NUMBERS_PER_PAGE, "coordinates on the page")
    numbers = _read_numbers(data, len(number_starts))

    kind = classes[letters]
    path = (kind == _END).cumsum()
    after = number_starts.searchsorted(letters - 1)
    given = after.copy()
    given[1:] -= after[:-1]
    copies = ((kind != _END) & (given >= _OPERAND_COUNTS[kind])) * _POINT_COUNTS[kind]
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


def _read_numbers(data: bytes, count: int) -> Floats:
    """The numbers, and two spare zeros so that a segment without operands can index safely."""
    text = data.translate(_NUMERALS_ONLY) + b" 0 0"
    with suppress(ValueError, DeprecationWarning):  # older numpy warns of a malformed number, and stops at it
        numbers = np.fromstring(text, sep=" ")
        if len(numbers) == count + 2:
            return numbers
    return np.array([next(iter(parse_numbers(word.decode())), 0.0) for word in text.split()])
