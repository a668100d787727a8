"""What the interpreter notes down: a packed row of numbers for each stretch of text and each path.

Nothing is measured while a stream runs. Later stages view these rows as arrays, and work on a
whole page at once. Points and vectors are complex numbers, x + yj.
"""

import struct
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from broadsheet.pdf.drawing.strings import HOLE, Strings

Matrix = tuple[float, float, float, float, float, float]
IDENTITY: Matrix = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)

UNKNOWN_COLOR = -1  # a pattern, or a colour that depends on a function

STROKE_ONLY, FILL_AND_STROKE, UNPAINTED, CLIP_ONLY = 1, 2, 3, 7  # rendering modes of text

# How a path is used. A picture or a shading is recorded as the rectangle that it fills.
FILL, STROKE, CLIP, IMAGE, SHADING = (1 << bit for bit in range(5))
# What the graphics state does to paint.
NO_FILL, NO_STROKE, FILL_ALPHA, BLENDED, MASKED, OVERPRINTED, GROUP_SEE_THROUGH = (1 << bit for bit in range(7))
SEE_THROUGH = FILL_ALPHA | BLENDED | MASKED | OVERPRINTED | GROUP_SEE_THROUGH

_CTM = [("x_axis", "c16"), ("y_axis", "c16"), ("shift", "c16")]
_PAINT = [(name, "i4") for name in ("fill", "stroke", "effects", "clip")]

TEXT_STATE = np.dtype(
    _CTM
    + [(name, "f8") for name in ("size", "char_space", "word_space", "stretch", "rise", "leading")]
    + _PAINT
    + [(name, "i4") for name in ("font", "mode", "mark", "paths_before", "literal")],
    align=True,
)
pack_text_state = struct.Struct("=12d9i4x").pack

PATH = np.dtype([*_CTM, ("line_width", "f8"), *_PAINT, ("use", "i4"), ("mark", "i4")])
pack_path = struct.Struct("=7d6i").pack


class Mark(NamedTuple):
    """The marked content around something, with what it inherits from the marks further out."""

    content_id: int = -1  # its MCID
    parents_key: int = -1  # the StructParents entry of the page or form that the id belongs to
    artifact: bool = False
    hidden: bool = False  # in a layer that is switched off
    actual_text: int = -1  # into `Recording.actual_texts`


@dataclass(slots=True)
class Recording:
    text_states: list[bytes] = field(default_factory=list)
    text_steps: list[str] = field(default_factory=list)  # the operators that move and show text, with their operands
    strings: list[Strings] = field(default_factory=list)  # of each stream that was run
    string_count: int = 0
    paths: list[bytes] = field(default_factory=list)  # a clip is known by the index of its path; -1 is the page
    path_operands: list[str] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=lambda: [Mark()])
    actual_texts: list[str] = field(default_factory=list)
    damaged: bool = False  # part of the page could not be drawn

    def has_text(self, first_stretch: int = 0) -> bool:
        return any(HOLE in steps for steps in self.text_steps[first_stretch:])


def multiply(first: Iterable[float], then: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    g, h, i, j, k, m = then
    return (a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + m)
