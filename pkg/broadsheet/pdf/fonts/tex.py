"""Where TeX's encodings depart from ASCII. Its bitmap fonts name their glyphs by number and say nothing more."""

from broadsheet.pdf.fonts import standard

_CAPITAL_GREEK = "ΓΔΘΛΞΠΣΥΦΨΩ"
_OLD_TEXT = dict(enumerate([*_CAPITAL_GREEK, "ff", "fi", "fl", "ffi", "ffl", *"ıȷ`´ˇ˘¯˚¸ßæœøÆŒØ"]))
_OLD_TEXT |= {34: "”", 39: "’", 92: "“", 96: "‘", 123: "–", 124: "—", 127: "¨"}
_NEW_TEXT = dict(enumerate([*"“”„«»–—\u200b₀ıȷ", "ff", "fi", "fl", "ffi", "ffl"], 16))
_NEW_TEXT |= {39: "’", 96: "‘", 136: "•", 255: "ß"}
_MATH_ITALIC = dict(enumerate(_CAPITAL_GREEK + "αβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ")) | dict(enumerate(".,</>⋆∂", 58))
_MATH_ITALIC |= {96: "ℓ"}


def tex_characters(codes: set[int]) -> dict[int, str]:
    """Tells the encoding from the codes that a font uses."""
    has_punctuation = not codes.isdisjoint(b",-.")
    if not has_punctuation and codes.isdisjoint(b"aeiost") and min(codes, default=32) < 32 and codes.isdisjoint(b":;"):
        return {int(code): text for code, text in standard.table("advent_symbols").items()}
    if not has_punctuation and (59 in codes or not codes.isdisjoint([*range(17, 25), *range(30, 34)])):
        return _MATH_ITALIC
    is_new = any(27 <= code <= 29 or code > 127 for code in codes) and 12 not in codes
    return _NEW_TEXT if is_new else _OLD_TEXT
