"""Fonts with one-byte codes: Type 1, TrueType and Type 3."""

import re
from functools import cached_property
from string import ascii_letters

from broadsheet.pdf.fonts import fit, standard
from broadsheet.pdf.fonts.embedded import KEYS
from broadsheet.pdf.fonts.font import Font, is_meaningful
from broadsheet.pdf.fonts.symbols import dingbat_text, symbol_text
from broadsheet.pdf.fonts.tex import tex_characters
from broadsheet.pdf.fonts.traits import SERIF, SYMBOLIC
from broadsheet.pdf.storage.objects import Dictionary, as_number, resolve

CODES = range(256)
MEAN_WIDTH = 0.53  # em, over the glyphs of a text face
USUAL_MEAN_WIDTHS = (0.3, 1.1)

# Names that only number a glyph, such as G41, C65, a65 and char41.
_NUMBERED = re.compile(r"(?:[GgCcax#]|char|MT|[cg]id|glyph|index)?0*([0-9A-Fa-f]{1,4})")


class SimpleFont(Font):
    def __init__(self, entries: Dictionary) -> None:
        super().__init__(entries, entries.child("FontDescriptor"))
        self.kind = entries.name("Subtype")
        self.first_code = entries.integer("FirstChar")
        self.widths = entries.array("Widths")
        self.unit = 0.001
        if self.kind == "Type3":
            self.unit = (entries.numbers("FontMatrix", 6) or [self.unit])[0]
            self.em = self._drawn_size()

    def _drawn_size(self) -> float:
        """A Type 3 font chooses its own units, so its size shows only in its widths."""
        widths = [abs(width) for code in CODES if (width := self.declared_width(code))]
        mean = sum(widths) / len(widths) if widths else MEAN_WIDTH
        if USUAL_MEAN_WIDTHS[0] < mean < USUAL_MEAN_WIDTHS[1] or self.unit == 0.001:
            return 1.0
        letters = self.letter_widths
        return (fit.size_of(letters) if fit.fits(letters) else 0) or mean / MEAN_WIDTH

    def declared_width(self, code: int) -> float:
        index = code - self.first_code
        if not 0 <= index < len(self.widths):
            return 0.0
        width = self.widths[index]
        return (width if type(width) is float else as_number(resolve(width))) * self.unit

    def width(self, code: int) -> float:
        if 0 <= code - self.first_code < len(self.widths):
            return self.declared_width(code)
        if self.widths and (self.is_embedded or "MissingWidth" in self.descriptor):
            return self.descriptor.number("MissingWidth") * self.unit
        name = self.differences.get(code) or (self.base_encoding or self.default_encoding)[code]
        return self._standard_widths.get(name, 500 if name else 0) / 1000

    @cached_property
    def _standard_widths(self) -> dict[str, int]:
        return standard.standard_widths(*self.traits[:4], serif=bool(self.descriptor.integer("Flags") & SERIF))

    @cached_property
    def letter_widths(self) -> fit.LetterWidths:
        if self.to_unicode:
            return super().letter_widths
        return {letter: width for letter in ascii_letters if (width := self.declared_width(ord(letter)))}

    @cached_property
    def is_misleading(self) -> bool:
        return bool(self.to_unicode) and (super().is_misleading or self._names_know_better())

    def _names_know_better(self) -> bool:
        """Whether the map contradicts most of the letters that the glyph names spell, and the widths side with them."""
        named = {code: name for code, name in self.differences.items() if len(name) == 1}
        if len(named) < fit.FEWEST_LETTERS or fit.fits(self.letter_widths):
            return False
        differing = sum((self.to_unicode.text(code) or name).lower() != name.lower() for code, name in named.items())
        return 2 * differing > len(named) and fit.fits(self.widths_if_read_as(named.get, named))

    @cached_property
    def is_embedded(self) -> bool:
        return self.kind == "Type3" or any(key in self.descriptor for key in KEYS)

    @cached_property
    def differences(self) -> dict[int, str]:
        names, code = {}, 0
        for item in map(resolve, self.entries.child("Encoding").array("Differences")):
            if type(item) is str:
                names[code] = item
                code += 1
            else:
                code = int(as_number(item))
        return names

    @cached_property
    def base_encoding(self) -> list[str] | None:
        return standard.encoding(self.entries.name("Encoding") or self.entries.child("Encoding").name("BaseEncoding"))

    @cached_property
    def default_encoding(self) -> list[str]:
        usual = "WinAnsiEncoding" if self.kind == "TrueType" else "StandardEncoding"
        name = {"symbol": "SymbolEncoding", "dingbats": "ZapfDingbatsEncoding"}.get(self.family, usual)
        return standard.encoding(name) or []

    def own_text(self, code: int) -> str | None:
        text = self._encoded_text(code)
        return None if text and self._is_scrambled and not text.isspace() else text

    @cached_property
    def _is_scrambled(self) -> bool:
        """A subset that was numbered afresh, and still claims a standard encoding."""
        if self.family or self.traits.math or not fit.misfits(self.letter_widths):
            return False
        return fit.misfits(self.widths_if_read_as(self._encoded_text, CODES))

    def _encoded_text(self, code: int) -> str | None:
        if name := self.differences.get(code):
            return self._text_of_name(name, code)
        by_position = self.kind == "TrueType" or not self.is_embedded or self.family == "strokes"
        if self.family and self.family != "advent" and by_position and not self._is_recoded(code):
            return symbol_text(self.family, code)
        if self.base_encoding and (name := self.base_encoding[code]):
            return standard.text_of_name(name)
        if name := self.program.names.get(code):
            return self._text_of_name(name, code)
        text = self.program.texts.get(self.program.glyphs.get(code, -1))
        if is_meaningful(text):
            return text
        if code < 32 and not self.declared_width(code):
            return " "  # a tab or a line end that was left in a string, and draws nothing
        is_symbolic = self.is_embedded and self.descriptor.integer("Flags") & SYMBOLIC
        if is_symbolic and self.declared_width(1) and not fit.fits(self.letter_widths):
            return text  # codes that count up from 1 were given out in order of use
        return standard.text_of_name(self.default_encoding[code])

    def _is_recoded(self, code: int) -> bool:
        """macOS moves the symbols that Mac Roman has, such as the bullet, to their places in it."""
        is_text_font = self.is_embedded and not self.descriptor.integer("Flags") & SYMBOLIC
        return code > 127 and is_text_font and self.entries.name("Encoding") == "MacRomanEncoding"

    def _text_of_name(self, name: str, code: int) -> str | None:
        if self.family == "dingbats" and (text := dingbat_text(name)):
            return text
        if (text := standard.text_of_name(name)) is not None and not self._names_are_numbers:
            return text or "\u200b"
        if name == ".notdef":
            return " "
        if match := _NUMBERED.fullmatch(name):
            return self._text_of_number(match[1])
        return chr(code) if code < 127 and fit.fits(self.letter_widths) else None

    @cached_property
    def _names_are_numbers(self) -> bool:
        """Some drivers count glyphs in base 36, where AE and CH are numbers and no ligatures."""
        names = self.differences.values() if self.kind == "Type3" else ()
        return 2 * sum(len(name) == 2 and name.isupper() for name in names) > len(names)

    def _text_of_number(self, digits: str) -> str | None:
        if self.family:
            return symbol_text(self.family, int(digits)) if digits.isdecimal() else None
        if self.kind == "TrueType" and digits.isdecimal() and int(digits) in self.program.texts:
            return self.program.texts[int(digits)]
        base, order = self._numbering
        if not base or not (base == 16 or digits.isdecimal()):
            return None
        return standard.text_in_order(order, int(digits, base)) if order else self._text_of_position(int(digits, base))

    @cached_property
    def _numbering(self) -> tuple[int, str]:
        """The base of the numbers in the glyph names, or 0; and the glyph order that they count, if not an encoding."""
        named = (self.differences or self.program.names).items()
        digits = {code: match[1] for code, name in named if len(name) > 1 and (match := _NUMBERED.fullmatch(name))}
        for base, order in ((10, ""), (16, ""), (10, "macintosh"), (10, "cff")):
            numbers = {code: int(each, base) for code, each in digits.items() if base == 16 or each.isdecimal()}
            texts = {code: standard.text_in_order(order, n) if order else chr(n) for code, n in numbers.items()}
            widths = self.widths_if_read_as(texts.get, numbers)
            in_place = numbers and not order and all(code == number for code, number in numbers.items())
            counts_up = {1, 2, 3} <= numbers.keys()
            is_symbol_font = self.kind != "Type3" and all(name.startswith("a") for _, name in named)
            if fit.fits(widths) or (in_place and not counts_up and not is_symbol_font and not fit.misfits(widths)):
                return base, order
        return 0, ""

    def _text_of_position(self, number: int) -> str | None:
        if self.kind == "Type3" and number in self._tex_characters:
            return self._tex_characters[number]
        return bytes([number]).decode("cp1252", "ignore") if 32 <= number < 256 else None

    @cached_property
    def _tex_characters(self) -> dict[int, str]:
        return tex_characters(set(self.differences))
