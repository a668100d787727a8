"""A font for text that the file holds as Unicode and leaves the viewer to draw: field values and notes."""

import unicodedata

from broadsheet.pdf.fonts import standard
from broadsheet.pdf.fonts.composite import RenumberedCodes
from broadsheet.pdf.fonts.font import Font
from broadsheet.pdf.storage.objects import EMPTY, Dictionary

TYPED_FONT = Dictionary(BaseFont="Helvetica")
ENCODING = "utf-32-be"
_USUAL_WIDTH = 556


def typed_width(text: str) -> float:
    """At a font size of 1."""
    widths, names = standard.table("widths")["Helvetica"], standard.table("encodings")["WinAnsiEncoding"]
    total = 0
    for character in text:
        if character <= "\xff":
            total += widths.get(names[ord(character)], _USUAL_WIDTH)
        elif not unicodedata.combining(character):
            total += 1000 if unicodedata.east_asian_width(character) in "WF" or character in "☐☒" else _USUAL_WIDTH
    return total / 1000


class TypedFont(Font):
    code_size = 0

    def __init__(self) -> None:
        super().__init__(TYPED_FONT, EMPTY)
        self._renumbered = RenumberedCodes()

    def recode(self, string: bytes) -> bytes:
        return self._renumbered.pack([string[at : at + 4] for at in range(0, len(string), 4)])

    def glyph(self, code: int) -> tuple[str | None, float]:
        return super().glyph(self._renumbered.codes[code])

    def own_text(self, code: int) -> str | None:
        return chr(code)

    def width(self, code: int) -> float:
        return typed_width(chr(code))

    def declared_width(self, code: int) -> float:
        return 0.0
