"""Judges a reading of a font by its widths: in any Latin typeface, an i is narrow and an m is wide."""

import math
from collections import Counter
from functools import cache
from string import ascii_letters

from broadsheet.pdf.fonts import standard

LetterWidths = dict[str, float]

FEWEST_LETTERS = 8
GOOD_FIT = 0.8  # text faces correlate at 0.9 and over, and chance rarely gets here
NO_FIT = 0.25  # even small capitals and script faces stay well above this
FEWEST_TO_REJECT = 14
PLACEHOLDER_SHARE = 0.4  # a width that this many letters share was filled in for unused codes
_NARROW = frozenset("fijlrtI")


@cache
def _usual_widths() -> LetterWidths:
    widths = standard.table("widths")
    return {letter: widths["Helvetica"][letter] + widths["Times-Roman"][letter] for letter in ascii_letters}


def _correlation(widths: LetterWidths, fewest: int) -> float | None:
    if len(widths) < fewest or _NARROW.isdisjoint(widths):
        return None
    usual = list(map(_usual_widths().__getitem__, widths))
    actual, count = list(widths.values()), len(widths)
    usual_sum, actual_sum = sum(usual), sum(actual)
    spread = (math.hypot(*usual) ** 2 - usual_sum**2 / count) * (math.hypot(*actual) ** 2 - actual_sum**2 / count)
    if spread < 1e-3:
        return None
    return (sum(a * b for a, b in zip(usual, actual, strict=True)) - usual_sum * actual_sum / count) / math.sqrt(spread)


def _without_placeholders(widths: LetterWidths) -> LetterWidths:
    for common, count in Counter(widths.values()).most_common(1):
        if count > PLACEHOLDER_SHARE * len(widths):
            return {letter: width for letter, width in widths.items() if width != common}
    return widths


def fits(widths: LetterWidths) -> bool:
    return any((_correlation(each, FEWEST_LETTERS) or 0) > GOOD_FIT for each in (widths, _without_placeholders(widths)))


def misfits(widths: LetterWidths) -> bool:
    whole = _correlation(widths, FEWEST_TO_REJECT)
    if whole is None or whole >= NO_FIT:
        return False
    used = _correlation(_without_placeholders(widths), FEWEST_TO_REJECT)
    return used is not None and used < NO_FIT


def is_monospaced(widths: LetterWidths) -> bool:
    """Half-width and full-width letters do not count: they belong to East Asian text and to OCR layers."""
    distinct = set(widths.values())
    if len(widths) < 4 or len(distinct) > 1 or _NARROW.isdisjoint(widths) or _NARROW.issuperset(widths):
        return False
    return 0.505 < distinct.pop() < 0.75


def size_of(widths: LetterWidths) -> float:
    """The size at which usual letters would be this wide."""
    return sum(widths.values()) / sum(map(_usual_widths().__getitem__, widths)) * 2000
