"""Type 0 fonts, whose codes go through a CMap to character identifiers (CIDs)."""

from broadsheet.pdf.fonts.font import Font
from broadsheet.pdf.fonts.traits import font_name, read_traits
from broadsheet.pdf.objects import EMPTY, Dictionary, as_number, resolve


class CompositeFont(Font):
    code_size = 2
    space_code = -1

    def __init__(self, entries: Dictionary) -> None:
        super().__init__(entries)
        self.descendant = next(iter(entries.children("DescendantFonts")), EMPTY)
        descriptor = self.descendant.child("FontDescriptor")
        self.traits = read_traits(font_name(entries, descriptor), descriptor, False)
        self.widths = {}
        items = iter(map(resolve, self.descendant.array("W")))
        for first in items:
            second = next(items, None)
            if isinstance(second, list):
                self.widths.update(enumerate(second, int(first)))
            else:
                self.widths.update(dict.fromkeys(range(int(first), int(second) + 1), next(items, 0)))

    def text(self, code: int) -> str | None:
        return self.to_unicode.text(code)

    def width(self, code: int) -> float:
        return as_number(resolve(self.widths.get(code)), self.descendant.number("DW", 1000)) / 1000
