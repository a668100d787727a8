"""Calibri's ligatures with t, which have no Unicode character.

Printer drivers leave them out of the ToUnicode map or write the glyph's number there, which
gives "informa�on" and "informaƟon" in a great many office documents. Their widths identify them.
"""

# Thousandths of an em, regular and bold. They can be checked in Carlito, which has Calibri's metrics.
_WIDTHS = {"ti": (557, 585), "tt": (634, 656), "ft": (616, 636), "tf": (612, 633), "tti": (856, 895)}
GLYPH_NUMBERS = frozenset("ƟƩŌƞƫ")  # read as characters


def ligature_of_width(font_name: str, bold: bool, width: float) -> str | None:
    if not font_name.startswith("Calibri"):
        return None
    return next((text for text, widths in _WIDTHS.items() if abs(widths[bold] - 1000 * width) < 1), None)
