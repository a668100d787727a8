"""Cuts a page's glyphs into words, each with its text, box and style."""

import numpy as np
from numpy.typing import NDArray

from broadsheet.model.content import Flags, Floats, Ints, Style
from broadsheet.pdf.drawing.recording import FILL_AND_STROKE, STROKE_ONLY
from broadsheet.pdf.fonts.table import GlyphTable
from broadsheet.pdf.text.glyphs import DOUBLED, LINK_UNIT, STRUCK, UNDERLINED, Glyphs, Runs, boxes_of

FAKE_ITALIC = 0.12  # the tangent of the shear; word processors use 0.2 to 0.35
_BOLD, _ITALIC, _FONT_SHIFT = 1 << 24, 1 << 25, 26  # above the colour, in a look


def text_colors(runs: Runs) -> Ints:
    records = runs.records
    return np.where(records["mode"] & 3 == STROKE_ONLY, records["stroke"], records["fill"])


def run_looks(runs: Runs) -> tuple[list[int], Ints]:
    """The distinct looks of a page (font, colour, and faked bold or italic), and the index of each run's."""
    records = runs.records
    looks = records["font"].astype(np.int64) << _FONT_SHIFT | np.maximum(text_colors(runs), 0)
    looks |= (records["mode"] & 3 == FILL_AND_STROKE) * _BOLD | (runs.slant > FAKE_ITALIC) * _ITALIC
    return distinct(looks)


def distinct(keys: NDArray[np.int64]) -> tuple[list[int], Ints]:
    """In order of first use, since the numbers of the fonts depend on which pages were read before."""
    values = list(dict.fromkeys([int(keys[0]), *keys[1:][keys[1:] != keys[:-1]].tolist()]))
    array = np.array(values, np.int64)
    order = array.argsort()
    return values, order[array[order].searchsorted(keys)]


def word_boxes(glyphs: Glyphs, runs: Runs, first: Ints) -> Floats:
    start, end = np.minimum.reduceat(glyphs.start, first), np.maximum.reduceat(glyphs.end, first)
    return boxes_of(runs, glyphs.run[first], start, end)


def cut_text(glyphs: Glyphs, opens: Flags) -> str:
    """A character for each glyph, with a zero between words."""
    places = opens.cumsum()
    characters = np.zeros(len(glyphs) + int(places[-1]), np.uint32)
    places += np.arange(len(glyphs))
    characters[places] = glyphs.character
    return characters[1:].tobytes().decode("utf-32-le")


def word_styles(
    looks: list[int], look: Ints, flags: NDArray[np.int32], urls: list[str], table: GlyphTable
) -> tuple[list[Style], Ints]:
    """`urls` is indexed by the link number in `flags`, where 0 is no link."""
    keys, key = (
        distinct((flags // DOUBLED).astype(np.int64) * len(looks) + look) if flags.any() else (range(len(looks)), look)
    )
    # Some typesetters keep a face's quotes and ligatures in fonts of their own, named Face+20 and Face+fb.
    by_name = {font.name: font.traits for font in (table.fonts[each >> _FONT_SHIFT] for each in looks)}
    styles: dict[Style, int] = {}
    numbers = []
    for each in keys:
        marks, paint = each // len(looks) * DOUBLED, looks[each % len(looks)]
        traits = table.fonts[paint >> _FONT_SHIFT].traits
        name, bold, italic, mono, math = (
            by_name.get(traits.name.partition("+")[0], traits) if "+" in traits.name else traits
        )
        bold, italic = bold or bool(paint & _BOLD or marks & DOUBLED), italic or bool(paint & _ITALIC)
        struck, underlined = bool(marks & STRUCK), bool(marks & UNDERLINED)
        style = Style(name, bold, italic, mono, math, paint & 0xFFFFFF, struck, underlined, urls[marks // LINK_UNIT])
        numbers.append(styles.setdefault(style, len(styles)))
    return list(styles), np.array(numbers, np.intp)[key]
