"""Sets text in a box, for the values and notes that a file leaves the viewer to draw."""

import re
import unicodedata
from typing import NamedTuple

from broadsheet.model.content import ASCENT
from broadsheet.pdf.drawing.lexer import Program, compile_stream
from broadsheet.pdf.fonts.typed import ENCODING, TYPED_FONT, typed_width
from broadsheet.pdf.storage.objects import Dictionary
from broadsheet.pdf.text.glyphs import MIDLINE

RESOURCES = Dictionary(Font=Dictionary(Typed=TYPED_FONT))
USUAL_SIZE, SMALLEST_SIZE = 10.0, 1.0  # points
PADDING = 2.0  # points
LEADING = 1.15  # em
SHRINK = 0.85
_FONT_SIZE = re.compile(r"(?<![\d.])(\d{1,3}(?:\.\d*)?)\s+Tf")


class Setting(NamedTuple):
    width: float
    height: float
    size: float = USUAL_SIZE
    alignment: float = 0.0  # 0 left, 0.5 centred, 1 right
    multiline: bool = False


def declared_size(appearance: str) -> float:
    """From a default appearance string, where 0 means any size that fits."""
    match = _FONT_SIZE.search(appearance)
    return (float(match[1]) if match else 0) or USUAL_SIZE


def typeset(text: str, setting: Setting) -> Program:
    """Text that does not fit is made smaller: a viewer lets one scroll to it, so it is not hidden."""
    size, lines = _fit(text, setting)
    y = setting.height - PADDING / 2 - ASCENT * size if setting.multiline else setting.height / 2 - MIDLINE * size
    source = [f"BT /Typed {size:f} Tf"]
    for line in lines:
        slack = setting.width - typed_width(line) * size
        padding = min(PADDING, slack / 2)
        x = padding + (slack - 2 * padding) * setting.alignment - typed_width(" ") * size
        source.append(f"1 0 0 1 {x:f} {y:f} Tm <{(' ' + _as_shown(line)).encode(ENCODING).hex()}> Tj")
        y -= LEADING * size
    return compile_stream(" ".join(source).encode())


def _fit(text: str, setting: Setting) -> tuple[float, list[str]]:
    size = max(min(setting.size, setting.height), SMALLEST_SIZE)
    if not setting.multiline:
        line = text.replace("\n", " ")
        return max(min(size, setting.width / (typed_width(line) or 1)), SMALLEST_SIZE), [line]
    while True:
        lines = [line for each in text.split("\n") for line in _wrap(each, (setting.width - 2 * PADDING) / size)]
        if len(lines) * LEADING * size <= setting.height or size * SHRINK < SMALLEST_SIZE:
            return size, lines
        size *= SHRINK


def _wrap(paragraph: str, measure: float) -> list[str]:
    lines: list[list[str]] = [[]]
    used = 0.0
    for word in paragraph.split():
        width = typed_width(word + " ")
        if lines[-1] and used + width > measure:
            lines.append([])
            used = 0.0
        lines[-1].append(word)
        used += width
    return list(map(" ".join, lines))


def _as_shown(line: str) -> str:
    """Right-to-left text has to stand as on any other page, to be read back like it."""
    shape = "".join(
        "R" if unicodedata.bidirectional(character) in ("R", "AL") else "L" if character.isalnum() else "N"
        for character in line
    )
    if "R" not in shape:
        return line
    pieces = re.finditer(r"L(?:N*L)*|.", shape)
    return "".join(reversed([line[piece.start() : piece.end()] for piece in pieces]))
