"""What the rest of the reader needs from a font of any kind."""

from abc import ABC, abstractmethod
from functools import cached_property

from broadsheet.errors import DamagedError
from broadsheet.pdf.fonts.cmap import CMap, parse_cmap
from broadsheet.pdf.fonts.traits import Traits
from broadsheet.pdf.objects import Dictionary


class Font(ABC):
    """Codes are looked up one by one, and only those that a page uses."""

    traits: Traits
    code_size = 1  # bytes; 0 if it varies, and then `recode` rewrites each string into two-byte codes
    vertical = False
    em = 1.0  # the height of the glyphs at a font size of 1; only Type 3 fonts differ
    space_code = 32  # the code that word spacing applies to, or -1

    def __init__(self, entries: Dictionary) -> None:
        self.entries = entries

    @abstractmethod
    def text(self, code: int) -> str | None:
        """None if nothing in the font says what the glyph means."""

    @abstractmethod
    def width(self, code: int) -> float:
        """The advance at a font size of 1."""

    def recode(self, string: bytes) -> bytes:
        return string

    @cached_property
    def to_unicode(self) -> CMap:
        return parse_cmap(readable_data(self.entries, "ToUnicode"))


def readable_data(entries: Dictionary, key: str) -> bytes:
    """A font has several sources for its text, so a broken stream counts as a missing one."""
    try:
        return entries.data(key)
    except DamagedError:
        return b""


def is_meaningful(text: str | None) -> bool:
    """False for what producers write when they do not know: controls, private use and U+FFFD."""
    if not text:
        return False
    first = text[0]
    if first < "\xa0":
        return " " <= first < "\x7f" or first in "\t\r\n"
    return not ("\ud800" <= first <= "\uf8ff" or "\ufffd" <= first <= "\uffff" or first >= "\U000f0000")
