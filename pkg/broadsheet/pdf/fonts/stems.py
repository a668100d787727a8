"""Weight and slant measured on the stem of one letter, for fonts whose names say nothing.

The outline is a Type 2 charstring (Adobe Technical Note 5177). Its on-curve points are enough.
"""

from collections.abc import Iterator
from itertools import accumulate, pairwise

# Letters whose leftmost stroke at mid-height is an upright stem, and the stem's share of their height in a bold face.
BOLD_STEMS = {**dict.fromkeys("nrmu", 0.22), **dict.fromkeys("ITLHREDPF", 0.185)}
CUT_HEIGHTS = (0.3, 0.42)  # of the letter: clear of its serifs and of its crossbar
SLANT = 0.1  # a tangent

_MOVE, _MOVES = 21, {4: 1j, 22: 1 + 0j}  # the last two go one way only
_LINE, _LEVEL_LINE, _UPRIGHT_LINE, _CURVE, _CURVE_LINE, _LINE_CURVE = 5, 6, 7, 8, 24, 25
_UPRIGHT_CURVE, _LEVEL_CURVE, _UPRIGHT_LEVEL, _LEVEL_UPRIGHT = 26, 27, 30, 31
_HINTS, _MASKS, _END = (1, 3, 18, 23), (19, 20), 14


def style_of_outline(letter: str, charstring: bytes) -> str:
    contours = _contours(charstring)
    height = max(point.imag for contour in contours for point in contour)
    low, high = (_crossings(contours, share * height) for share in CUT_HEIGHTS)
    is_bold = min(low[1] - low[0], high[1] - high[0]) > BOLD_STEMS[letter] * height
    is_italic = min(high[0] - low[0], high[1] - low[1]) > SLANT * (CUT_HEIGHTS[1] - CUT_HEIGHTS[0]) * height
    return "Italic" if is_italic else "Bold" * is_bold  # italic stems curve too much to be weighed by their chords


def _crossings(contours: list[list[complex]], y: float) -> list[float]:
    sides = (side for contour in contours for side in pairwise([*contour, contour[0]]))
    return sorted(a.real + (b - a).real * (y - a.imag) / (b - a).imag for a, b in sides if (a.imag < y) != (b.imag < y))


def _contours(charstring: bytes) -> list[list[complex]]:
    contours, point = [], 0j
    for operator, operands in _operations(charstring):
        if operator == _MOVE or operator in _MOVES:
            point += complex(operands[-2], operands[-1]) if operator == _MOVE else operands[-1] * _MOVES[operator]
            contours.append([point])
        else:
            contours[-1] += list(accumulate(_steps(operator, operands), initial=point))[1:]
            point = contours[-1][-1]
    return contours


def _steps(operator: int, values: list[float]) -> list[complex]:
    """From each on-curve point to the next."""
    if operator in (_LEVEL_LINE, _UPRIGHT_LINE):
        return [value * (1, 1j)[(operator + index) % 2] for index, value in enumerate(values)]
    if operator in (_LINE, _CURVE, _CURVE_LINE, _LINE_CURVE):
        moves = [complex(x, y) for x, y in zip(values[::2], values[1::2], strict=True)]
        lines = {_LINE: len(moves), _LINE_CURVE: len(moves) - 3}.get(operator, 0)
        return moves[:lines] + [sum(moves[at : at + 3], 0j) for at in range(lines, len(moves), 3)]
    spare = len(values) % 4
    if operator in (_UPRIGHT_CURVE, _LEVEL_CURVE):
        way = 1j if operator == _UPRIGHT_CURVE else 1 + 0j
        steps = [(a + d) * way + complex(b, c) for a, b, c, d in _fours(values[spare:])]
        steps[0] += sum(values[:spare]) * (1 + 1j - way)
        return steps
    if operator not in (_UPRIGHT_LEVEL, _LEVEL_UPRIGHT):
        raise ValueError("subroutines and flexes are not followed")
    steps, way = [], 1 + 0j if operator == _UPRIGHT_LEVEL else 1j
    for a, b, c, d in _fours(values):
        way = 1 + 1j - way
        steps.append(a * way + complex(b, c) + d * (1 + 1j - way))
    steps[-1] += sum(values[len(values) - spare :]) * way
    return steps


def _fours(values: list[float]) -> list[list[float]]:
    return [values[at : at + 4] for at in range(0, len(values) - 3, 4)]


def _operations(data: bytes) -> Iterator[tuple[int, list[float]]]:
    """The operators that draw, with their operands."""
    operands: list[float] = []
    at = hints = 0
    while data[at] != _END:
        byte = data[at]
        if byte == 28 or byte >= 32:
            value, at = read_number(data, at)
            operands.append(value)
            continue
        if byte in _HINTS or byte in _MASKS:
            hints += len(operands) // 2
            at += (hints + 7) // 8 * (byte in _MASKS)
        else:
            yield byte, operands
        operands, at = [], at + 1


def read_number(data: bytes, at: int) -> tuple[int, int]:
    """A number as charstrings and CFF dictionaries both write it, without any fraction; and where it ends."""
    byte = data[at]
    if byte in (28, 29, 255):
        digits = 4 if byte == 29 else 2
        return int.from_bytes(data[at + 1 : at + 1 + digits], signed=True), at + (3 if byte == 28 else 5)
    if byte < 247:
        return byte - 139, at + 1
    magnitude = (byte - 247) % 4 * 256 + data[at + 1] + 108
    return magnitude if byte < 251 else -magnitude, at + 2
