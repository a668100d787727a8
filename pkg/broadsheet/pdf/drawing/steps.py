"""Follows the operators that move and show text, for all the stretches of a page together."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from broadsheet.model.content import Flags, Floats, Ints
from broadsheet.pdf import limits
from broadsheet.pdf.drawing.operands import END, Operations, bounded, kinds_by_letter, read_operations
from broadsheet.pdf.drawing.paths import Points
from broadsheet.pdf.drawing.recording import TEXT_STATE, Recording
from broadsheet.pdf.drawing.strings import HOLE

FURTHEST_STEP = 1e9  # in text space; a sum with a longer one would lose the steps after it

_STRING, _SHOW, _SHOW_ON_NEXT_LINE, _NEXT_LINE, _MOVE, _MOVE_AND_LEAD, _MATRIX, _BEGIN = range(END + 1, END + 9)
_KINDS = kinds_by_letter(
    {HOLE: _STRING, "j": _SHOW, "J": _SHOW, "'": _SHOW_ON_NEXT_LINE, "*": _NEXT_LINE}
    | {"d": _MOVE, "D": _MOVE_AND_LEAD, "m": _MATRIX, "B": _BEGIN}
)
_OPERAND_COUNTS = np.zeros(_BEGIN + 1, np.intp)
_OPERAND_COUNTS[[_MOVE, _MOVE_AND_LEAD, _MATRIX]] = 2, 2, 6


class Shows(NamedTuple):
    """A row for each operator that shows text."""

    state: NDArray[Any]  # of TEXT_STATE
    x_axis: Points  # of the matrix of its text line
    y_axis: Points
    origin: Points
    placed: Flags  # it starts at that origin, and not where the one before it ended


class Pieces(NamedTuple):
    """A row for each string that is shown, and an empty one at the end of each show."""

    counts: Ints  # for each show, how many rows it has
    last: Ints  # and which is its last
    literal: Ints  # -1 for the empty ones
    adjustment: Floats  # the sum of the numbers before it in its TJ array


def follow_steps(recording: Recording) -> tuple[Shows, Pieces]:
    """The first stretch sets the text matrix, and shows nothing."""
    most = limits.OPERATORS_PER_PAGE + limits.STRINGS_PER_PAGE
    operations = read_operations(recording.text_steps, _KINDS, most, "operators and strings on the page")
    states = np.frombuffer(b"".join(recording.text_states), TEXT_STATE)
    steps = (operations.kind != _STRING).nonzero()[0]
    limits.require(len(steps) - len(states), limits.OPERATORS_PER_PAGE, "operators on the page")
    kind, after = operations.kind[steps], operations.after[steps]
    stretch = (kind == END).cumsum()
    kind *= operations.given[steps] >= _OPERAND_COUNTS[kind]
    shows = ((kind == _SHOW) | (kind == _SHOW_ON_NEXT_LINE)).nonzero()[0]

    numbers = operations.numbers
    pairs = np.ndarray(len(numbers) - 1, np.complex128, numbers, strides=numbers.strides)  # x + yj, from each number
    after[kind == _BEGIN] = len(numbers)
    moved = _moves(kind, pairs[after - 2], stretch, states["leading"]).cumsum()
    head = np.maximum.accumulate(np.arange(len(kind)) * (kind >= _MATRIX))[shows]
    matrix, offset = after[head], moved[shows] - moved[head]
    x_axis, y_axis = pairs[matrix - 6], pairs[matrix - 4]
    origin = pairs[matrix - 2] + offset.real * x_axis + offset.imag * y_axis
    placings = (kind > _SHOW).cumsum()[shows]
    placed = np.ones(len(shows), np.bool_)
    np.not_equal(placings[1:], placings[:-1], out=placed[1:])
    found = Shows(states.take(stretch[shows]), x_axis, y_axis, origin, placed)
    return found, _pieces(operations, steps, shows, stretch[shows], states["literal"])


def _moves(kind: NDArray[np.uint8], operands: Points, stretch: Ints, first_leading: Floats) -> Points:
    """How far each step moves the start of the line, in the space of the last text matrix."""
    moves = np.where((kind == _MOVE) | (kind == _MOVE_AND_LEAD), operands, 0)
    downs = ((kind == _NEXT_LINE) | (kind == _SHOW_ON_NEXT_LINE)).nonzero()[0]
    if len(downs):
        setter = np.maximum.accumulate(np.arange(len(kind)) * (kind == _MOVE_AND_LEAD))[downs]
        own = stretch[downs]
        moves.imag[downs] = np.where(stretch[setter] == own, moves.imag[setter], -first_leading[own])
    return bounded(moves.view(np.float64), FURTHEST_STEP).view(np.complex128)


def _pieces(operations: Operations, steps: Ints, shows: Ints, stretch: Ints, first_literal: Ints) -> Pieces:
    """`steps` holds the place of each step among the operations. All that lies between two of them is strings."""
    kind, after, given, numbers = operations
    strings_before = steps - np.arange(len(steps))
    ends = strings_before[kind[steps] == END]
    counts = strings_before[shows] - strings_before[shows - 1] + 1
    last = counts.cumsum() - 1
    index = np.arange(int(counts.sum()))
    literal = index + (first_literal[stretch] + strings_before[shows] - ends[stretch - 1] - last).repeat(counts)
    literal[last] = -1
    adjustments = np.add.reduceat(numbers, after - given) if given[kind <= _SHOW].max() > 1 else numbers[after - 1]
    adjustments[given == 0] = 0
    return Pieces(counts, last, literal, adjustments[index + (steps[shows] - last).repeat(counts)])
