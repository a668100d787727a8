"""Every glyph that a file has used so far, in arrays that a whole page is looked up in at once."""

import re
import unicodedata

import numpy as np
from numpy.typing import NDArray

from broadsheet.model.content import Ints
from broadsheet.pdf.fonts.characters import SEVERAL, describe
from broadsheet.pdf.fonts.composite import CompositeFont
from broadsheet.pdf.fonts.font import Font
from broadsheet.pdf.fonts.simple import SimpleFont
from broadsheet.pdf.fonts.typed import TYPED_FONT, TypedFont
from broadsheet.pdf.storage.objects import EMPTY, Dictionary

BLOCK = 256  # slots; a font gets a block for each high byte that its codes use
FIRST_STAND_IN = 0xF0000  # a glyph with several characters is one private-use character until words are cut
STAND_INS = 0x1FFF0
_STAND_IN = re.compile("[\U000f0000-\U0010ffff]")
WIDEST = 1e5  # times the font size; a wider glyph is nonsense

FONT = np.dtype(
    [("code_size", "i8"), ("em", "f8"), ("has_word_space", "?"), ("vertical", "?"), ("math", "?")], align=True
)


def load_font(entries: Dictionary) -> Font:
    if entries is TYPED_FONT:
        return TypedFont()
    return CompositeFont(entries) if entries.name("Subtype") == "Type0" else SimpleFont(entries)


def _grown(array: np.ndarray, size: int) -> np.ndarray:
    return array if size <= len(array) else np.concatenate((array, np.zeros(size, array.dtype)))


class GlyphTable:
    def __init__(self) -> None:
        self.fonts: list[Font] = []
        self.font_facts = np.zeros(16, FONT)
        self.character = np.zeros(16 * BLOCK, np.uint32)  # 0 until the slot is filled
        self.width = np.zeros(16 * BLOCK)
        self.kind = np.zeros(16 * BLOCK, np.uint16)
        self.expansions: list[str] = []  # by stand-in
        self._stand_ins: dict[str, int] = {}
        self._font_numbers: dict[int, int] = {}
        self._block_starts = np.zeros(16 * BLOCK, np.intp)  # by font and high byte; 0 until it has a block
        self._block_keys = [0]
        self.add_font(EMPTY)  # for text that is shown before any font is set

    def add_font(self, entries: Dictionary) -> int:
        if id(entries) not in self._font_numbers:
            font = load_font(entries)
            number = self._font_numbers[id(entries)] = len(self.fonts)
            self.fonts.append(font)
            self.font_facts = _grown(self.font_facts, number + 1)
            self.font_facts[number] = font.code_size, font.em, font.has_word_space, font.vertical, font.traits.math
            self._block_starts = _grown(self._block_starts, (number + 1) * BLOCK)
        return self._font_numbers[id(entries)]

    def blocks(self, keys: Ints) -> Ints:
        """The first slot of each block. Its key is the font's number times 256, plus the high byte of the code."""
        starts = self._block_starts[keys]
        if not starts.all():
            self._add_blocks(np.bincount(keys[starts == 0]).nonzero()[0].tolist())
            starts = self._block_starts[keys]
        return starts

    def characters(self, slots: Ints) -> NDArray[np.uint32]:
        """Also fills in the width and the kind of the slots that are new."""
        characters = self.character[slots]
        if not characters.all():
            is_new = characters == 0
            new = slots[is_new]
            first = new.min()
            self._fill(np.bincount(new - first).nonzero()[0] + first)
            characters[is_new] = self.character[new]
        return characters

    def encode(self, raw: str | None) -> tuple[int, int]:
        """The one character that stands for a glyph's text, and its kind."""
        text, kind = describe(raw)
        if not kind & SEVERAL:
            return ord(text), kind
        if text not in self._stand_ins:
            if len(self.expansions) == STAND_INS:
                return self.encode(None)
            self._stand_ins[text] = FIRST_STAND_IN + len(self.expansions)
            self.expansions.append(text)
        return self._stand_ins[text], kind

    def text_of(self, character: int) -> str:
        return chr(character) if character < FIRST_STAND_IN else self.expansions[character - FIRST_STAND_IN]

    def expand(self, text: str) -> str:
        """Replaces the stand-ins, and composes letters with their marks."""
        if text.isascii():
            return text
        return unicodedata.normalize("NFC", _STAND_IN.sub(lambda match: self.text_of(ord(match[0])), text))

    def _add_blocks(self, keys: list[int]) -> None:
        self._block_starts[keys] = (len(self._block_keys) + np.arange(len(keys))) * BLOCK
        self._block_keys += keys
        size = len(self._block_keys) * BLOCK
        self.character, self.width, self.kind = (_grown(each, size) for each in (self.character, self.width, self.kind))

    def _fill(self, slots: Ints) -> None:
        rows = []
        for slot in slots.tolist():
            key = self._block_keys[slot >> 8]
            font, code = self.fonts[key >> 8], (key & 255) << 8 | slot & 255
            text, width = font.glyph(code)
            rows.append((*self.encode(text), width if -WIDEST < width < WIDEST else 0))
        self.character[slots], self.kind[slots], self.width[slots] = zip(*rows, strict=True)
