"""Places every glyph of a page, with no loop over the glyphs.

A run is the text of one showing operator. It has a direction, and positions are measured along
and across that direction: for upright text, these are x and the y of the baseline.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from broadsheet.model.content import ASCENT, DESCENT, Flags, Floats, Ints
from broadsheet.pdf import limits
from broadsheet.pdf.drawing.operands import bounded
from broadsheet.pdf.drawing.paths import Points
from broadsheet.pdf.drawing.steps import Pieces, Shows
from broadsheet.pdf.drawing.strings import Strings, replaced
from broadsheet.pdf.fonts.table import GlyphTable
from broadsheet.pdf.overlap import spread

SKEW = 4  # degrees: the lines of a crooked scan's text layer are still upright
MIDLINE = (ASCENT - DESCENT) / 2  # em above the baseline
TINY = 1e-9

# What the later stages find out about a glyph. The lowest bits hold the reason why it is set aside.
REASON_BITS = 15
DOUBLED, STRUCK, UNDERLINED, LINK_UNIT = (1 << bit for bit in range(4, 8))


class Reason(IntEnum):
    UNPAINTED, CAMOUFLAGED, COVERED, CLIPPED, OFF_PAGE, TINY, LAYER, OVERPRINT = range(1, 9)


@dataclass(slots=True)
class Runs:
    records: NDArray[Any]  # of TEXT_STATE
    placed: Flags
    direction: Points  # of length 1
    angle: Ints
    along: Floats  # where the text line starts
    across: Floats
    size: Floats
    em_width: Floats
    slant: Floats  # the shear of the text matrix, as a tangent
    upright: bool  # all of them


@dataclass(slots=True)
class Glyphs:
    character: NDArray[np.uint32]
    kind: NDArray[np.uint16]
    start: Floats
    end: Floats
    run: Ints
    spaced: Flags  # a space character comes before it
    flags: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self.run)

    def run_starts(self) -> Ints:
        """The first glyph of each run."""
        opens = np.ones(len(self.run), np.bool_)
        np.not_equal(self.run[1:], self.run[:-1], out=opens[1:])
        return opens.nonzero()[0]

    def take(self, at: Ints | Flags) -> "Glyphs":
        return Glyphs(
            self.character[at],
            self.kind[at],
            self.start[at],
            self.end[at],
            self.run[at],
            self.spaced[at],
            self.flags[at],
        )


def place_runs(shows: Shows, table: GlyphTable) -> Runs:
    records = shows.state
    x_axis, y_axis, size = records["x_axis"], records["y_axis"], records["size"]
    facts = table.font_facts.take(records["font"])
    up = shows.y_axis.real * x_axis + shows.y_axis.imag * y_axis
    origin = shows.origin.real * x_axis + shows.origin.imag * y_axis + records["shift"] + records["rise"] * up
    up *= size
    forward = (shows.x_axis.real * x_axis + shows.x_axis.imag * y_axis) * (size * records["stretch"])
    vertical = facts["vertical"]
    if vertical.any():
        forward, up = np.where(vertical, -up, forward), np.where(vertical, forward, up)
        origin -= MIDLINE * up * vertical  # vertical glyphs hang from their centre line
    em_width = np.abs(forward)
    direction = np.where((em_width > TINY) & (em_width < np.inf), forward / em_width, 1)
    turn = direction.conj()
    origin *= turn
    up *= turn
    degrees = np.rint(np.arctan2(direction.imag, direction.real) * (180 / np.pi)).astype(np.intp)
    off_square = (degrees + 45) % 90 - 45
    angle = (degrees - off_square * (np.abs(off_square) <= SKEW)) % 360
    height = np.abs(up.imag)
    along, across, size, em_width = bounded(np.array([origin.real, origin.imag, height * facts["em"], em_width]))
    upright = bool((direction == 1).all())
    return Runs(records, shows.placed, direction, angle, along, across, size, em_width, up.real / height, upright)


def boxes_of(runs: Runs, run: Ints, start: Floats, end: Floats) -> Floats:
    """The page boxes of stretches of text, each one em tall."""
    size, across = runs.size[run], runs.across[run]
    boxes = np.empty((len(run), 4))
    if runs.upright:
        boxes[:, 0], boxes[:, 1], boxes[:, 2], boxes[:, 3] = start, across - ASCENT * size, end, across + DESCENT * size
        return boxes
    centre = ((start + end) / 2 + 1j * (across - MIDLINE * size)) * runs.direction[run]
    radians = np.radians(runs.angle)
    cosine, sine = np.abs(np.cos(radians))[run] / 2, np.abs(np.sin(radians))[run] / 2
    half_width, half_height = cosine * (end - start) + sine * size, sine * (end - start) + cosine * size
    boxes[:, 0], boxes[:, 2] = centre.real - half_width, centre.real + half_width
    boxes[:, 1], boxes[:, 3] = centre.imag - half_height, centre.imag + half_height
    return boxes


def place_glyphs(pieces: Pieces, strings: Strings, runs: Runs, table: GlyphTable) -> Glyphs:
    records, (piece_counts, last_piece, literal, adjustments) = runs.records, pieces
    piece_run = np.arange(len(records)).repeat(piece_counts)
    font = records["font"].astype(np.intp)
    counts, slots, is_word_space = _look_up(strings.take(literal), font[piece_run], table)
    character = table.characters(slots)

    run = piece_run.repeat(counts)
    widths = table.width[slots] * runs.em_width[run]
    advances = widths.copy()
    unit = runs.em_width / records["size"]
    if records["char_space"].any():
        advances += bounded(records["char_space"] * unit * (runs.em_width > 0))[run]
    if records["word_space"].any():
        spaces = is_word_space.nonzero()[0]
        advances[spaces] += bounded(records["word_space"] * unit * (runs.em_width > 0))[run[spaces]]
    travelled = np.zeros(len(run) + 1)
    advances.cumsum(out=travelled[1:])
    adjusted = np.zeros(len(piece_run) + 1)
    bounded(adjustments * (runs.em_width / -1000).repeat(piece_counts)).cumsum(out=adjusted[1:])

    # A run that was not placed carries on from the last one that was.
    head = np.maximum.accumulate(np.arange(len(records)) * runs.placed)
    head_piece = (last_piece - piece_counts + 1)[head]
    origin = runs.along - adjusted[head_piece] - travelled[(counts.cumsum() - counts)[head_piece]]
    start = travelled[:-1] + (origin[piece_run] + adjusted[1:]).repeat(counts)
    none = np.zeros(len(run), np.bool_)
    return Glyphs(character, table.kind[slots], start, start + np.abs(widths), run, none, np.zeros(len(run), np.int32))


def _look_up(pieces: Strings, font: Ints, table: GlyphTable) -> tuple[Ints, Ints, Flags]:
    """The number of glyphs in each piece; and each glyph's slot, and whether word spacing applies to it."""
    code_size = table.font_facts["code_size"][font]
    if not code_size.all():
        pieces = _recoded(pieces, font, code_size, table)
        code_size[code_size == 0] = 2
    counts = pieces.length // code_size
    limits.require(int(counts.sum()), limits.GLYPHS_PER_PAGE, "characters on the page")
    if code_size.max() == 1:
        codes = pieces.data[spread(pieces.start, counts)]
        return counts, table.blocks(font << 8).repeat(counts) + codes, codes == 32
    piece = np.arange(len(counts)).repeat(counts)
    wide = (code_size - 1)[piece]
    at = (pieces.start - (counts.cumsum() - counts) * code_size)[piece] + (np.arange(len(piece)) << wide)
    high, low = pieces.data[at] * wide, pieces.data[at + wide]
    is_word_space = low == 32
    spaces = is_word_space.nonzero()[0]
    is_word_space[spaces] = table.font_facts["has_word_space"][font[piece[spaces]]] & (high[spaces] == 0)
    return counts, table.blocks((font << 8)[piece] + high) + low, is_word_space


def _recoded(pieces: Strings, font: Ints, code_size: Ints, table: GlyphTable) -> Strings:
    """Rewrite the strings of fonts whose codes vary in length."""
    data = pieces.data.tobytes()
    chosen = ((code_size == 0) & (pieces.length > 0)).nonzero()[0]
    rows = zip(font[chosen].tolist(), pieces.start[chosen].tolist(), pieces.length[chosen].tolist(), strict=True)
    strings = [table.fonts[number].recode(data[start : start + length]) for number, start, length in rows]
    return replaced(pieces, chosen, b"".join(strings), np.array(list(map(len, strings)), np.intp))
