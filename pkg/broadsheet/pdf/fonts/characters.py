"""Tidies the text of a glyph, and says what kind of character it is."""

import re
import unicodedata
from functools import lru_cache

UNDECODABLE = "\ufffd"

# Kinds of glyph, as bits. The later stages run only on pages that hold the kind that they treat.
SPACE, BLANK, LETTER, ACCENT, RIGHT_TO_LEFT, UNKNOWN, SEVERAL, SOFT_HYPHEN, DIGIT = (1 << bit for bit in range(9))

# The combining mark for each accent that can be drawn as a glyph of its own.
COMBINING = {
    "`": "\u0300", "ˋ": "\u0300", "´": "\u0301", "ˊ": "\u0301", "ˆ": "\u0302", "^": "\u0302",
    "˜": "\u0303", "~": "\u0303", "¯": "\u0304", "ˉ": "\u0304", "˘": "\u0306", "˙": "\u0307",
    "¨": "\u0308", "˚": "\u030a", "˝": "\u030b", "ˇ": "\u030c", "¸": "\u0327", "˛": "\u0328",
}  # fmt: skip

# Ligatures, Arabic contextual forms, Kangxi radicals and vertical punctuation: shapes of ordinary characters.
_SHAPES = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fd5\ufe10-\ufe18\ufe35-\ufe44\u0132\u0133]")
# Controls, and marks of direction that could reorder what a terminal or an editor shows.
_INVISIBLE = re.compile("[\0-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff]")
_UNUSABLE = re.compile("[\ud800-\udfff\U000f0000-\U0010ffff]")


def tidy(text: str) -> str:
    """One line of plain text."""
    text = text.replace("\u2010", "-").replace("\u2011", "-")  # fonts share one glyph among the hyphens
    text = _SHAPES.sub(lambda match: unicodedata.normalize("NFKC", match[0]).lstrip(), " ".join(text.split()))
    return _UNUSABLE.sub(UNDECODABLE, _INVISIBLE.sub("", text)).strip()


@lru_cache(maxsize=16384)
def describe(raw: str | None) -> tuple[str, int]:
    """A glyph's text as it will be written, and its kind."""
    if raw is None:
        return UNDECODABLE, UNKNOWN
    if raw == "\xad":
        return "-", SOFT_HYPHEN
    text = tidy(raw.replace("\xad", ""))
    if not text:
        return " ", SPACE if any(map(str.isspace, raw)) else BLANK
    kind = SEVERAL * (len(text) > 1) | LETTER * text[0].isalpha() | DIGIT * text[0].isdecimal()
    if text in COMBINING or (len(text) == 1 and unicodedata.category(text) == "Mn"):
        kind = ACCENT
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        kind |= RIGHT_TO_LEFT
    return text, kind | UNKNOWN * (UNDECODABLE in text)
