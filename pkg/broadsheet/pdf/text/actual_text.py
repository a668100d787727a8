"""ActualText: the producer's own statement of what some glyphs mean."""

import unicodedata

import numpy as np

from broadsheet.pdf.drawing.recording import Recording
from broadsheet.pdf.fonts.characters import BLANK, SPACE, UNDECODABLE, UNKNOWN, tidy
from broadsheet.pdf.fonts.font import is_meaningful
from broadsheet.pdf.fonts.table import GlyphTable
from broadsheet.pdf.text.glyphs import Glyphs, Runs
from broadsheet.pdf.text.spacing import NEW_LINE


def apply_actual_text(glyphs: Glyphs, runs: Runs, recording: Recording, table: GlyphTable) -> None:
    owner = np.array([mark.actual_text for mark in recording.marks])[runs.records["mark"]][glyphs.run]
    first = np.diff(owner, prepend=-2).nonzero()[0]
    spans = zip(owner[first].tolist(), first.tolist(), [*first[1:].tolist(), len(owner)], strict=True)
    for number, low, high in spans:
        if number >= 0:
            _replace(glyphs, runs, slice(low, high), recording.actual_texts[number], table)


def _comparable(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def _replace(glyphs: Glyphs, runs: Runs, span: slice, actual: str, table: GlyphTable) -> None:
    kinds = glyphs.kind[span]
    if not tidy(actual.replace("\xad", "")):
        # Tabs and soft hyphens are stated so, over leaders and hyphens that the page does show.
        if actual == "\xad" and kinds[0] & UNKNOWN:
            glyphs.character[span.start], kinds[0] = table.encode(actual)
        kinds[kinds & UNKNOWN > 0] = SPACE if actual.isspace() else BLANK
        return
    shown = _comparable("".join(map(table.text_of, glyphs.character[span].tolist())))
    stated = _comparable(actual)
    # Where the two differ only in case or by a hyphen at a line end, the glyphs keep their own places.
    if stated in (shown, shown.replace("-", "")) or UNDECODABLE in actual or not is_meaningful(stated):
        return
    run = glyphs.run[span]
    on_first_line = np.abs(runs.across[run] - runs.across[run[0]]) <= NEW_LINE * runs.size[run[0]]
    drawn = (on_first_line & (kinds != SPACE)).nonzero()[0] + span.start
    drawn = drawn if len(drawn) else np.array([span.start])
    at = drawn[0]
    glyphs.start[at], glyphs.end[at] = glyphs.start[drawn].min(), glyphs.end[drawn].max()
    ends_in_space = kinds[-1] == SPACE
    glyphs.kind[at : span.stop - ends_in_space] = BLANK
    glyphs.character[at], glyphs.kind[at] = table.encode(actual)
