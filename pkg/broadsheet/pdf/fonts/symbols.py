"""Fonts of symbols, whose glyphs sit at the codes of letters or in the private use area."""

import re
from functools import cache

from broadsheet.pdf.fonts import standard

PRIVATE_PAGE = 0xF000  # where Windows puts the 256 codes of a symbol font
ORNAMENT = "•"  # for a pictograph that the tables lack: in running text, nearly all of them are bullets

_FAMILY = re.compile(
    r"(?P<wingdings2>wingdings[- ]?2)|(?P<wingdings3>wingdings[- ]?3)|(?P<wingdings>wingdings)|(?P<webdings>webdings)"
    r"|(?P<dingbats>zapf ?dingbats|^dingbats|^zadb|monotype ?sorts)"
    r"|(?P<symbol>^(?:euclid ?)?symbol(?:mt|std|ps)?(?![a-z])|^standardsym)"
    r"|(?P<strokes>^linew?10$|^lcirclew?10$|^xy(?:[ab]tip|dash|line|circ))"  # LaTeX draws lines and arrows with these
    # The 3B2 typesetter's copy of TeX's symbol font, which names its glyphs after Latin-1: "¼" is drawn as "=".
    r"|(?P<advent>^advp4c4e74|^advmacmthsy)",
    re.IGNORECASE,
)


def symbol_family(font_name: str) -> str:
    match = _FAMILY.search(font_name)
    return match.lastgroup or "" if match else ""


def symbol_text(family: str, code: int) -> str | None:
    """What the glyph at a code of the family's own encoding shows."""
    if not 0 <= code < 256:
        return None
    if family == "strokes" or (code == 32 and family != "advent"):
        return " "
    if family == "symbol":
        return standard.text_of_name(standard.table("encodings")["SymbolEncoding"][code])
    if family == "dingbats":
        return dingbat_text(standard.table("encodings")["ZapfDingbatsEncoding"][code])
    if family == "advent":
        return standard.table("advent_symbols").get(str(code))
    text: str = standard.table("dingbat_fonts")[family].get(str(code), ORNAMENT)
    return text


def dingbat_text(name: str) -> str | None:
    text: str | None = standard.table("dingbat_names").get(name)
    return text


def reinterpret(family: str, text: str) -> str | None:
    """The real character, where a font's map gives only the place of the glyph in the font."""
    if len(text) != 1:
        return None
    point = ord(text)
    if PRIVATE_PAGE <= point < PRIVATE_PAGE + 256:
        # Word's list bullets keep these two codes even when the font is renamed.
        family = family or {0xB7: "symbol", 0xA7: "wingdings"}.get(point - PRIVATE_PAGE, "")
        return symbol_text(family, point - PRIVATE_PAGE) if family else None
    if family and family != "symbol" and text != ORNAMENT and (code := text.encode("cp1252", "ignore")):
        return symbol_text(family, code[0])
    return _corporate_use().get(text) if "\uf600" <= text <= "\uf8ff" else None


@cache
def _corporate_use() -> dict[str, str | None]:
    """Adobe's private codes for small capitals, old-style figures and pieces of brackets."""
    names = standard.table("glyph_names")
    return {text: standard.text_of_name(name) for name, text in names.items() if "\uf600" <= text <= "\uf8ff"}
