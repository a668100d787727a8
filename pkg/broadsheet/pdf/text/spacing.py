"""Where words begin: at space characters, and at gaps that are wider than the spacing of the letters."""

from itertools import pairwise

import numpy as np

from broadsheet.model.content import Flags, Floats, Ints
from broadsheet.pdf.drawing.recording import UNPAINTED
from broadsheet.pdf.fonts.characters import BLANK, LETTER, SPACE
from broadsheet.pdf.fonts.table import GlyphTable
from broadsheet.pdf.overlap import ends_of
from broadsheet.pdf.text.glyphs import REASON_BITS, TINY, Glyphs, Runs

WORD_GAP = 0.105  # em: above kerning, and below the word spaces of the tightest justified line
CLOSED_SPACE = 0.03  # em: a space character that leaves less room than this was kerned away
STEP_BACK = 0.3  # em before the start of the previous glyph: further than any kern
OVERRUN = 0.25  # em: text that runs this far into the next run has overflowed its place
NEW_LINE = 0.62  # em: superscripts and subscripts shift the baseline by less
NEW_BASELINE = 0.08  # em: rounding shifts it by less
NEW_SIZE = 0.03  # as a share of the size

TRACKED_GAP = 0.06  # em: ordinary text has few letter gaps as wide as this
TRACKED_SHARE = 0.7
TRACKED_GAPS = 3  # fewer could be a few one-letter words
WIDEST_TRACKING = 0.55  # em, unless space characters show where the words are
WIDEST_PHRASE_TRACKING = 0.21  # em, for a few words that are spaced out for emphasis
PHRASE_SPACE_SHARE = 0.75  # and of the word spaces beside them
TRACKED_STRETCH = 1.2  # em: a wider gap ends the stretch of text that is judged together


def drop_spaces(glyphs: Glyphs) -> Glyphs:
    """Keep the glyphs that draw something, and note which of them follow a space."""
    np.greater(glyphs.kind[:-1] & SPACE, 0, out=glyphs.spaced[1:])
    drawn = glyphs.kind & (SPACE | BLANK) == 0
    if drawn.all():
        return glyphs
    for blank in (glyphs.kind[:-1] == BLANK).nonzero()[0].tolist():
        glyphs.spaced[blank + 1] = glyphs.spaced[blank]
    return glyphs.take(drawn.nonzero()[0])


def find_breaks(glyphs: Glyphs, runs: Runs, looks: Ints, table: GlyphTable) -> tuple[Flags, Flags]:
    """For each glyph: whether it stands apart from the one before, and whether it does that or looks different."""
    run, start, end = glyphs.run, glyphs.start, glyphs.end
    em = np.maximum(runs.em_width * table.font_facts["em"][runs.records["font"]], TINY)
    gap = np.zeros(len(run))
    np.subtract(start[1:], end[:-1], out=gap[1:])
    glyph_em = em[run]
    apart, restyled = np.zeros((2, len(run)), np.bool_)

    first = glyphs.run_starts()[1:]
    this, last = run[first], run[first - 1]
    last_end = (end[first - 1] + 1j * runs.across[last]) * runs.direction[last] * runs.direction[this].conj()
    gap[first] = start[first] - last_end.real
    size, last_size = runs.size[this], runs.size[last]
    larger = np.maximum(size, last_size)
    shift = np.abs(runs.across[this] - last_end.imag)
    glyph_em[first] = np.maximum(em[this], em[last])
    apart[first] = (shift > NEW_LINE * larger) | (runs.angle[this] != runs.angle[last])
    resized = np.abs(size - last_size) > NEW_SIZE * larger
    restyled[first] = (looks[this] != looks[last]) | (shift > NEW_BASELINE * larger) | resized

    apart[first] |= (gap[first] < -OVERRUN * larger) & ~resized & (shift <= NEW_BASELINE * larger)
    apart[1:] |= gap[1:] + (end[:-1] - start[:-1]) < -STEP_BACK * glyph_em[1:]
    gap /= glyph_em
    apart[0] = True
    if glyphs.flags.any():
        apart[1:] |= (glyphs.flags[1:] ^ glyphs.flags[:-1]) & REASON_BITS > 0
    wide = gap > WORD_GAP
    _close_tracking(wide, gap, apart, glyphs, runs, table)
    closed = (glyphs.spaced & (np.abs(gap) <= CLOSED_SPACE)).nonzero()[0]
    # The widths in a scan's text layer are made up, and some fonts give none: there, only the space tells.
    closed = closed[(runs.records["mode"][run[closed]] != UNPAINTED) & (end[closed] > start[closed])]
    spaced = glyphs.spaced.copy()
    spaced[closed] = False
    apart |= wide | spaced
    return apart, apart | restyled


def _close_tracking(wide: Flags, gap: Floats, apart: Flags, glyphs: Glyphs, runs: Runs, table: GlyphTable) -> None:
    """In letter-spaced text, only a gap that is wider than the others parts two words."""
    loose = (gap > TRACKED_GAP) & ~glyphs.spaced & ~apart & (gap < TRACKED_STRETCH)
    if not (loose[2:] & loose[1:-1] & loose[:-2]).any():
        return
    opens = apart | (gap >= TRACKED_STRETCH * (1 + glyphs.spaced))  # a space is tracked on both sides
    first = opens.nonzero()[0]
    inner = ~opens & ~glyphs.spaced
    loose_count = np.add.reduceat(loose, first, dtype=np.intp)
    tracked = (loose_count >= TRACKED_GAPS) & (
        loose_count >= TRACKED_SHARE * np.add.reduceat(inner, first, dtype=np.intp)
    )
    ends = ends_of(first, len(gap))
    stretches = zip(first[tracked].tolist(), ends[tracked].tolist(), strict=True)
    is_math = table.font_facts["math"][runs.records["font"]]
    whole = [(slice(*each), WIDEST_TRACKING) for each in stretches]
    for part, widest in _tracked_phrases(loose, gap, inner, glyphs) + whole:
        gaps = np.sort(gap[part][inner[part]])
        tracking = gaps[(len(gaps) - 1) // 2]
        letters = np.count_nonzero(glyphs.kind[part] & LETTER)
        has_spaces = glyphs.spaced[part][1:].any()
        if (
            2 * letters > part.stop - part.start
            and (has_spaces or tracking < widest)
            and not is_math[glyphs.run[part]].any()
        ):
            parted = gap[part] > tracking + WORD_GAP + tracking / 4
            if (
                has_spaces
                or parted[1:].any()
                or not _is_row_of_letters("".join(map(chr, glyphs.character[part].tolist())))
            ):
                wide[part] = parted


def _tracked_phrases(loose: Flags, gap: Floats, inner: Flags, glyphs: Glyphs) -> list[tuple[slice, float]]:
    """Rows of loose letters in an ordinary line, and the widest tracking that is not the line's own word space."""
    edges = np.diff(loose, append=False).nonzero()[0].reshape(-1, 2) + 1
    phrases = []
    for low, high in edges[edges[:, 1] - edges[:, 0] > TRACKED_GAPS].tolist():
        # Next to a word that is set close, the gap is a word space.
        word_follows = high < len(gap) and inner[high] and glyphs.kind[high] & LETTER
        part = slice(low + bool(inner[low - 1]), high - bool(word_follows))
        spaces = [gap[at] for at in (part.start - 1, part.stop) if at < len(gap) and gap[at] > WORD_GAP]
        phrases.append((part, min([WIDEST_PHRASE_TRACKING, *(PHRASE_SPACE_SHARE * space for space in spaces)])))
    return phrases


def _is_row_of_letters(text: str) -> bool:
    """Evenly spaced letters that are no word: "A B C D" over answers, or "à À â Â" in a specimen."""
    is_alphabet = all(ord(after) - ord(before) == 1 for before, after in pairwise(text))
    return is_alphabet or sum(before.islower() and after.isupper() for before, after in pairwise(text)) > 1
