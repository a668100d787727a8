"""What the rest of the reader needs from a font of any kind, and the order in which its text is sought."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cached_property

from broadsheet.pdf.fonts import fit
from broadsheet.pdf.fonts.cmap import CMap, parse_cmap
from broadsheet.pdf.fonts.embedded import program_bytes, read_program
from broadsheet.pdf.fonts.ligatures import GLYPH_NUMBERS, ligature_of_width
from broadsheet.pdf.fonts.program import FontProgram
from broadsheet.pdf.fonts.symbols import reinterpret, symbol_family
from broadsheet.pdf.fonts.traits import Traits, font_name, read_traits
from broadsheet.pdf.storage.objects import Dictionary

Reading = Callable[[int], str | None]


class Font(ABC):
    """Codes are looked up one by one, and only those that a page uses.

    No answer may depend on which codes were asked for before: pages are read in any order.
    """

    code_size = 1  # bytes; 0 if it varies, and then `recode` rewrites each string into two-byte codes
    vertical = False
    em = 1.0  # the height of the glyphs at a font size of 1; only Type 3 fonts differ
    has_word_space = True  # word spacing applies to code 32, and only where that is one byte

    def __init__(self, entries: Dictionary, descriptor: Dictionary) -> None:
        self.entries = entries
        self.descriptor = descriptor
        self.name = font_name(entries, descriptor)
        self.family = symbol_family(self.name)

    @abstractmethod
    def width(self, code: int) -> float:
        """The advance at a font size of 1."""

    @abstractmethod
    def declared_width(self, code: int) -> float:
        """The same, but 0 unless the file gives a width for this very code."""

    @abstractmethod
    def own_text(self, code: int) -> str | None:
        """From the encoding and the font program."""

    def recode(self, string: bytes) -> bytes:
        return string

    def glyph(self, code: int) -> tuple[str | None, float]:
        """The text, or None if nothing in the font says what the glyph means; and the advance."""
        text, width = self.text(code), self.width(code)
        if (text is None or text in GLYPH_NUMBERS) and self.to_unicode and not self.is_misleading:
            text = ligature_of_width(self.name, self.traits.bold, width) or text
        return text, width

    def text(self, code: int) -> str | None:
        mapped = self.to_unicode.text(code)
        if mapped and " " <= mapped < "\x7f" and not self.family and not self.is_misleading:
            return mapped
        if text := self._usable(None if self.is_misleading else mapped):
            return text
        return self._usable(self.own_text(code))

    def _usable(self, text: str | None) -> str | None:
        text = text and (reinterpret(self.family, text) or text)
        return text if is_meaningful(text) else None

    @cached_property
    def to_unicode(self) -> CMap:
        return parse_cmap(self.entries.data("ToUnicode")) if "ToUnicode" in self.entries else CMap()

    @cached_property
    def program(self) -> FontProgram:
        return read_program(program_bytes(self.descriptor))

    @cached_property
    def letter_widths(self) -> fit.LetterWidths:
        """The widths of the Latin letters, going by the ToUnicode map."""
        return {
            letter: width for letter, code in self.to_unicode.letter_codes() if (width := self.declared_width(code))
        }

    @cached_property
    def is_misleading(self) -> bool:
        return not self.family and not self.traits.math and fit.misfits(self.letter_widths)

    @cached_property
    def traits(self) -> Traits:
        return read_traits(self.name, self.descriptor, fit.is_monospaced(self.letter_widths))

    def widths_if_read_as(self, reading: Reading, codes: Iterable[int]) -> fit.LetterWidths:
        letters = ((text, code) for code in codes if (text := reading(code)) and len(text) == 1)
        return {
            text: width
            for text, code in letters
            if text.isascii() and text.isalpha() and (width := self.declared_width(code))
        }


def is_meaningful(text: str | None) -> bool:
    """False for what producers write when they do not know: controls, private use and U+FFFD."""
    if not text:
        return False
    first = text[0]
    if first < "\xa0":
        return " " <= first < "\x7f" or first in "\t\r\n"
    return not ("\ud800" <= first <= "\uf8ff" or "\ufffd" <= first <= "\uffff" or first >= "\U000f0000")
