"""Joins accents and vowel marks that are drawn as glyphs of their own to their letters."""

import unicodedata

import numpy as np

from broadsheet.pdf.fonts.characters import ACCENT, BLANK, COMBINING, LETTER, RIGHT_TO_LEFT, SOFT_HYPHEN, SPACE
from broadsheet.pdf.fonts.table import GlyphTable
from broadsheet.pdf.text.glyphs import Glyphs, Runs

ACCENT_RISE = 0.7  # em: over a capital, an accent is raised by about a quarter
NO_WIDTH = 0.05  # em
MARK_REACH = 0.15  # em: a mark without width is drawn just beside its origin
DISTANT_SEARCHES = 200  # a page; each looks at every glyph
_DOTLESS = {"ı": "i", "ȷ": "j"}
_NEGATION = "\u0338"  # TeX draws this slash first, and then the relation under it


def attach_accents(glyphs: Glyphs, runs: Runs, table: GlyphTable) -> None:
    is_accent = glyphs.kind & ACCENT > 0
    accents = is_accent.nonzero()[0]
    bases = (~is_accent & (glyphs.kind & (SPACE | BLANK) == 0)).nonzero()[0]
    if not len(bases):
        return
    place = bases.searchsorted(accents)
    before, after = bases[np.maximum(place - 1, 0)], bases[np.minimum(place, len(bases) - 1)]
    searches = DISTANT_SEARCHES
    for accent, neighbours in zip(accents.tolist(), zip(before.tolist(), after.tolist(), strict=True), strict=True):
        mark = chr(glyphs.character[accent])
        x, is_spacing = _position(glyphs, runs, accent, neighbours, mark)
        base = next((each for each in neighbours if _carries(glyphs, runs, each, accent, x)), None)
        if base is None and not is_spacing and neighbours[0] == accent - 1 and mark != _NEGATION:
            base = accent - 1
        if base is None and searches and not mark.isascii():  # some producers draw a line's accents after its letters
            searches -= 1
            level = np.abs(runs.across - runs.across[glyphs.run[accent]]) < ACCENT_RISE * runs.size
            under = bases[((glyphs.start <= x) & (x <= glyphs.end) & level[glyphs.run])[bases]]
            base = int(under[0]) if len(under) else None
        if base is not None and (glyphs.kind[base] & LETTER or mark not in COMBINING):
            _join(glyphs, base, accent, COMBINING.get(mark, mark), table)


def _position(glyphs: Glyphs, runs: Runs, accent: int, neighbours: tuple[int, int], mark: str) -> tuple[float, bool]:
    """Where the accent's ink is, and whether the glyph has a width."""
    start, end, em = glyphs.start[accent], glyphs.end[accent], runs.size[glyphs.run[accent]]
    if end - start > NO_WIDTH * em:
        return (start + end) / 2, True
    hangs_right = mark == _NEGATION or any(glyphs.kind[each] & RIGHT_TO_LEFT for each in neighbours)
    return start + (MARK_REACH if hangs_right else -MARK_REACH) * em, False


def _carries(glyphs: Glyphs, runs: Runs, base: int, accent: int, x: float) -> bool:
    run = glyphs.run[base]
    is_level = abs(runs.across[run] - runs.across[glyphs.run[accent]]) < ACCENT_RISE * runs.size[run]
    return bool(is_level and glyphs.start[base] <= x <= glyphs.end[base])


def _join(glyphs: Glyphs, base: int, accent: int, mark: str, table: GlyphTable) -> None:
    letter = table.text_of(int(glyphs.character[base]))
    glyphs.character[base], _ = table.encode(unicodedata.normalize("NFC", _DOTLESS.get(letter, letter) + mark))
    glyphs.kind[accent] = BLANK


def drop_unseen_hyphens(glyphs: Glyphs, runs: Runs) -> None:
    """A soft hyphen is written as a hyphen only where it shows: at a line end, or where it takes up room."""
    hyphens = (glyphs.kind[:-1] == SOFT_HYPHEN).nonzero()[0]
    run, following = glyphs.run[hyphens], glyphs.run[hyphens + 1]
    same_line = np.abs(runs.across[run] - runs.across[following]) < ACCENT_RISE * runs.size[run]
    room = np.abs(glyphs.start[hyphens + 1] - glyphs.start[hyphens])
    glyphs.kind[hyphens[same_line & (room < 2 * NO_WIDTH * runs.size[run]) & (glyphs.kind[hyphens + 1] != SPACE)]] = (
        BLANK
    )
