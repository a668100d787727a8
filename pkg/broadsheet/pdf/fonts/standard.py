"""The standard tables: encodings, glyph names and the metrics of the 14 fonts that need no embedding."""

import json
import re
import unicodedata
from functools import cache, lru_cache
from importlib import resources
from typing import Any

LONGEST_NAME = 127  # the limit of PostScript
_CUSTOMARY_GLYPHS = {"macintosh": (3, 171), "cff": (1, 95)}  # beyond these, each foundry goes its own way
_CODE_POINTS = re.compile(r"uni((?:[0-9A-Fa-f]{4})+)|u([0-9A-F]{4,5}|10[0-9A-F]{4})")
# TeX's fonts name each size of a delimiter or operator, and each piece of a tall one.
_SIZE_SUFFIX = re.compile(r"(?:[bB]igg?\d?|text|display|wide(?:r|st)?\d?|(?<=radical)low|(?<=bar)ex)$")
_ARABIC_FORM = re.compile("(?:isolated|initial|medial|final)$")
_VARIANT_SUFFIX = re.compile(r"(?<=[a-zA-Z])(?:small|oldstyle|fitted|superior|inferior)$")


@cache
def table(name: str) -> dict[str, Any]:
    loaded: dict[str, Any] = json.loads((resources.files(__package__) / "data" / f"{name}.json").read_bytes())
    return loaded


def encoding(name: str) -> list[str] | None:
    """The glyph name of each code."""
    return table("encodings").get(name)


@lru_cache(maxsize=8192)
def text_of_name(name: str) -> str | None:
    """Follows Adobe's glyph naming rules, so that `f_f_i`, `uni0041` and `a.sc` all resolve."""
    if len(name) > LONGEST_NAME:
        return None
    parts = [_text_of_component(part) for part in name.partition(".")[0].split("_")]
    return None if None in parts else "".join(filter(None, parts))


def _text_of_component(name: str) -> str | None:
    text: str | None = table("extra_names").get(name, table("glyph_names").get(name))
    if text is not None and not "\ue000" <= text <= "\uf8ff":
        return text
    if match := _CODE_POINTS.fullmatch(name):
        return bytes.fromhex(match[1]).decode("utf-16-be", "replace") if match[1] else chr(int(match[2], 16))
    stem = _VARIANT_SUFFIX.sub("", _SIZE_SUFFIX.sub("", name))
    if stem and stem != name and (plain := _text_of_component(stem)):
        return plain.lower() if name.endswith("small") else plain
    if len(name) > 5 and name.isalpha() and name.islower():
        return _arabic_names().get(_ARABIC_FORM.sub("", name), text)
    return text


@cache
def _arabic_names() -> dict[str, str]:
    """Windows names Arabic glyphs after Unicode's own names, run together: `yehinitial`, `lamwithaleffinal`."""
    names: dict[str, str] = {}
    for character in map(chr, [*range(0x600, 0x700), *range(0xFEF5, 0xFEFD), *range(0xFC00, 0xFDFD)]):
        name = re.sub("^ARABIC (LETTER|LIGATURE)?| FORM$|[- ]", "", unicodedata.name(character, "")).lower()
        for spelling in (name, "arabic" + name):
            names.setdefault(_ARABIC_FORM.sub("", spelling), character)
    return names


def text_in_order(order: str, glyph: int) -> str | None:
    """What a glyph number means in one of the two customary orders, as far as fonts keep to them."""
    names, first, last = table("glyph_orders")[order], *_CUSTOMARY_GLYPHS[order]
    return text_of_name(names[glyph]) if first <= glyph <= last else None


def standard_widths(name: str, bold: bool, italic: bool, mono: bool, serif: bool) -> dict[str, int]:
    """Widths by glyph name of the standard font that a viewer would show in place of this one."""
    widths = table("widths")
    lowered = name.lower()
    if lowered.startswith("symbol") or "dingbats" in lowered:
        chosen = "Symbol" if lowered.startswith("symbol") else "ZapfDingbats"
    elif mono:
        chosen = "Courier"
    elif serif or "times" in lowered:
        chosen = "Times-" + ("Bold" * bold + "Italic" * italic or "Roman")
    else:
        chosen = "Helvetica-Bold" if bold else "Helvetica"
    result: dict[str, int] = widths[chosen]
    return result
