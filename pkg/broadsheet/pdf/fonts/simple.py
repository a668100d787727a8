"""Fonts with one-byte codes: Type 1, TrueType and Type 3."""

from functools import cached_property

from broadsheet.pdf.fonts import standard
from broadsheet.pdf.fonts.font import Font, is_meaningful
from broadsheet.pdf.fonts.traits import SERIF, font_name, read_traits
from broadsheet.pdf.objects import Dictionary, as_number, resolve


class SimpleFont(Font):
    def __init__(self, entries: Dictionary) -> None:
        super().__init__(entries)
        self.descriptor = entries.child("FontDescriptor")
        self.first_code = entries.integer("FirstChar")
        self.widths = entries.array("Widths")
        self.unit = (entries.numbers("FontMatrix", 6) or [0.001])[0]
        self.traits = read_traits(font_name(entries, self.descriptor), self.descriptor, False)

    def text(self, code: int) -> str | None:
        text = self.to_unicode.text(code)
        return text if is_meaningful(text) else standard.text_of_name(self.names[code])

    def width(self, code: int) -> float:
        index = code - self.first_code
        if 0 <= index < len(self.widths):
            return as_number(resolve(self.widths[index])) * self.unit
        serif = bool(self.descriptor.integer("Flags") & SERIF)
        return standard.standard_widths(*self.traits[:4], serif).get(self.names[code], 500) / 1000

    @cached_property
    def names(self) -> list[str]:
        encoding = self.entries.child("Encoding")
        base = self.entries.name("Encoding") or encoding.name("BaseEncoding")
        names = list(standard.encoding(base) or standard.table("encodings")["StandardEncoding"])
        code = 0
        for item in encoding.array("Differences"):
            if type(item) is not str:
                code = int(as_number(item))
            elif 0 <= code < 256:
                names[code] = item
                code += 1
        return names
