"""Type 0 fonts, whose codes go through a CMap to character identifiers (CIDs)."""

import re
import struct
from bisect import bisect_right
from functools import cached_property, partial

from broadsheet.pdf.fonts import fit, standard
from broadsheet.pdf.fonts.cmap import CMap, parse_cmap
from broadsheet.pdf.fonts.font import Font, Reading, is_meaningful
from broadsheet.pdf.fonts.predefined import COLLECTIONS, collection_texts, predefined_cmap
from broadsheet.pdf.storage.objects import EMPTY, Dictionary, Stream, Value, Values, as_number, resolve

CMAP_DEPTH = 4
MOST_CODE_SPACES = 100  # the format's own limit
LATIN_CODES = range(128)
_COMMON_SYMBOL_GLYPHS = {"symbol": {120: "•"}, "wingdings": {131: "▪", 190: "➢", 57: "✓", 153: "❖"}}


class Metrics:
    """A W or W2 array, whose entries have `size` numbers each, the advance first."""

    def __init__(self, items: Values, size: int) -> None:
        self.singles: dict[int, Value] = {}
        self.ranges: list[tuple[float, float, Value]] = []
        values = map(resolve, items)
        for first in values:
            second = next(values, None)
            if type(second) is list:
                self.singles.update(enumerate(second[::size], int(as_number(first))))
            else:
                advance, *_ = [next(values, None) for _ in range(size)]
                self.ranges.append((as_number(first), as_number(second), as_number(advance)))
        self.ranges.sort()

    def get(self, identifier: int, default: float) -> float:
        if identifier in self.singles:
            return as_number(resolve(self.singles[identifier]), default)
        after = bisect_right(self.ranges, (identifier + 1,))
        return float(self.ranges[after - 1][2]) if after and identifier <= self.ranges[after - 1][1] else default


class RenumberedCodes:
    """Gives codes of any length two-byte numbers. A one-byte code keeps its own."""

    def __init__(self) -> None:
        self.codes = list(range(256))
        self._numbers = {bytes([code]): code for code in self.codes}

    def pack(self, codes: list[bytes]) -> bytes:
        for code in codes:
            if code not in self._numbers and len(self.codes) <= 0xFFFF:
                self._numbers[code] = len(self.codes)
                self.codes.append(int.from_bytes(code))
        return struct.pack(f">{len(codes)}H", *(self._numbers.get(code, 0) for code in codes))


class CompositeFont(Font):
    def __init__(self, entries: Dictionary) -> None:
        self.descendant = next(iter(entries.children("DescendantFonts")), EMPTY)
        super().__init__(entries, self.descendant.child("FontDescriptor"))
        encoding = entries.value("Encoding")
        self.encoding_name = entries.name("Encoding")
        self.cmaps = _cmap_chain(encoding)
        declared_vertical = entries.child("Encoding").integer("WMode") == 1 or any(each.vertical for each in self.cmaps)
        self.vertical = self.encoding_name.endswith("V") or declared_vertical
        self.code_spaces = [space for cmap in self.cmaps for space in cmap.code_spaces][:MOST_CODE_SPACES]
        sizes = {len(low) for low, _ in self.code_spaces}
        self.code_size = 2 if sizes <= {2} else 1 if sizes == {1} else 0
        self.has_word_space = 1 in sizes
        self.renumbered = None if self.code_size else RenumberedCodes()
        self.default_width = self.descendant.number("DW", 1000)

    def recode(self, string: bytes) -> bytes:
        return self.renumbered.pack(self._code_pattern.findall(string)) if self.renumbered else string

    @cached_property
    def _code_pattern(self) -> re.Pattern[bytes]:
        spaces = (zip(low, high, strict=True) for low, high in self.code_spaces)
        choices = [b"".join(b"[\\x%02x-\\x%02x]" % (min(pair), max(pair)) for pair in space) for space in spaces]
        return re.compile(b"|".join([*choices, b"."]), re.DOTALL)

    def glyph(self, code: int) -> tuple[str | None, float]:
        return super().glyph(self.renumbered.codes[code] if self.renumbered else code)

    def identifier(self, code: int) -> int:
        for cmap in self.cmaps:
            if (identifier := cmap.identifier(code)) is not None:
                return identifier
        return 0 if self.cmaps and not self.cmaps[-1].parent.startswith("Identity") else code

    @cached_property
    def _widths(self) -> Metrics:
        return Metrics(self.descendant.array("W"), 1)

    @cached_property
    def _heights(self) -> Metrics:
        return Metrics(self.descendant.array("W2"), 3)

    def declared_width(self, code: int) -> float:
        return self._widths.get(self.identifier(code), 0) / 1000

    def width(self, code: int) -> float:
        if self.vertical:
            return (
                -self._heights.get(self.identifier(code), (self.descendant.numbers("DW2", 2) or [0, -1000])[1]) / 1000
            )
        return self._widths.get(self.identifier(code), self.default_width) / 1000

    def own_text(self, code: int) -> str | None:
        if self.encoding_name.startswith("Uni") and ("UCS2" in self.encoding_name or "UTF16" in self.encoding_name):
            return code.to_bytes(2 if code <= 0xFFFF else 4).decode("utf-16-be", "replace")
        identifier = self.identifier(code)
        if identifier == 0 and not self.cmaps:
            return " "  # the glyph for a missing character
        if self._collection:
            texts = collection_texts(self._collection)
            return texts[identifier] if identifier < len(texts) else None
        text = self.program.texts.get(self._glyph_number(identifier))
        if text and (self.family or is_meaningful(text)):
            return text
        return self._guessed_reading(code) or text

    @cached_property
    def _collection(self) -> str:
        info = self.descendant.child("CIDSystemInfo")
        names = [*(cmap.collection for cmap in self.cmaps), f"{info.text('Registry')}-{info.text('Ordering')}"]
        return next((name for name in names if name in COLLECTIONS), "")

    @cached_property
    def _glyph_map(self) -> bytes:
        return self.descendant.data("CIDToGIDMap")

    def _glyph_number(self, identifier: int) -> int:
        return int.from_bytes(self._glyph_map[2 * identifier : 2 * identifier + 2]) if self._glyph_map else identifier

    @cached_property
    def _guessed_reading(self) -> Reading:
        """A subset without names often keeps its glyphs where they were, and then the widths bear that out."""
        if self.family:
            return {3: " ", **_COMMON_SYMBOL_GLYPHS.get(self.family, {})}.get
        for reading in (partial(self._in_order, "macintosh"), partial(self._in_order, "cff"), _as_unicode):
            if fit.fits(self.widths_if_read_as(reading, LATIN_CODES)):
                return reading
        return _as_unicode if self.entries.name("ToUnicode").startswith("Identity") else _unknown

    def _in_order(self, order: str, code: int) -> str | None:
        return standard.text_in_order(order, self._glyph_number(self.identifier(code)))


def _as_unicode(code: int) -> str | None:
    return chr(code) if code <= 0xFFFF else None


def _unknown(code: int) -> None:
    return None


def _cmap_chain(encoding: Value) -> list[CMap]:
    """A CMap, and those that it builds on. The identity is an empty chain."""
    chain: list[CMap] = []
    while len(chain) < CMAP_DEPTH:
        if isinstance(encoding, Stream):
            cmap: CMap | None = parse_cmap(encoding.salvage())
        else:
            cmap = predefined_cmap(encoding) if isinstance(encoding, str) else None
        if cmap is None:
            break
        chain.append(cmap)
        encoding = (encoding.value("UseCMap") if isinstance(encoding, Stream) else None) or cmap.parent
    return chain if any(chain) else []
