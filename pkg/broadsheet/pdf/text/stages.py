"""From recorded runs to the words of a page: the stages in order."""

from typing import NamedTuple

import numpy as np

from broadsheet.model.content import Ints, PageContent, Words
from broadsheet.pdf import findings
from broadsheet.pdf.drawing.graphics import Graphics
from broadsheet.pdf.drawing.recording import Recording
from broadsheet.pdf.drawing.resources import Library
from broadsheet.pdf.drawing.steps import follow_steps
from broadsheet.pdf.drawing.strings import join_strings
from broadsheet.pdf.fonts.characters import ACCENT, RIGHT_TO_LEFT, SOFT_HYPHEN, UNKNOWN
from broadsheet.pdf.fonts.table import GlyphTable
from broadsheet.pdf.overlap import ends_of
from broadsheet.pdf.tags import StructureTree
from broadsheet.pdf.text import accents, bidi, decorations
from broadsheet.pdf.text.actual_text import apply_actual_text
from broadsheet.pdf.text.glyphs import REASON_BITS, Glyphs, Runs, place_glyphs, place_runs
from broadsheet.pdf.text.overprint import set_copies_aside, set_printed_boxes_aside
from broadsheet.pdf.text.spacing import drop_spaces, find_breaks
from broadsheet.pdf.text.visibility import Sight
from broadsheet.pdf.text.words import cut_text, run_looks, word_boxes, word_styles


class Legibility(NamedTuple):
    letters: Ints  # the number of visible glyphs in each word
    undecodable: int


NO_TEXT = Legibility(np.zeros(0, np.intp), 0)


def read_text(
    content: PageContent, recording: Recording, graphics: Graphics, library: Library, tree: StructureTree
) -> Legibility:
    """Fills in the words of `content`, with what is set aside and warned of."""
    if not recording.has_text():
        return NO_TEXT
    table = library.glyphs
    shows, pieces = follow_steps(recording)
    if not len(shows.state):
        return NO_TEXT
    runs = place_runs(shows, table)
    recording.damaged |= not runs.records["font"].all()  # a font is missing, so its text is a guess
    glyphs = place_glyphs(pieces, join_strings(recording.strings), runs, table)
    glyphs, kinds = _spell(glyphs, runs, recording, table)
    if not len(glyphs):
        return NO_TEXT
    sight = Sight(glyphs, runs, graphics)
    sight.hide_unseen(recording.marks)
    content.source = "ocr layer" if sight.is_text_layer else "text"
    glyphs = set_copies_aside(glyphs, runs)
    set_printed_boxes_aside(glyphs, runs, content.fields)
    first = _make_words(content, glyphs, runs, table, bool(kinds & RIGHT_TO_LEFT))
    if len(recording.marks) > 1:
        mark = runs.records["mark"][glyphs.run[first]]
        content.words.tags, tag_of_mark = tree.tags_of(recording.marks, np.bincount(mark).nonzero()[0].tolist())
        content.words.tag = tag_of_mark[mark]
    return _account(content, glyphs, first, bool(kinds & UNKNOWN))


def _spell(glyphs: Glyphs, runs: Runs, recording: Recording, table: GlyphTable) -> tuple[Glyphs, int]:
    """One glyph for each letter that is drawn, in order along its line; and the kinds among them."""
    if recording.actual_texts and len(glyphs):
        apply_actual_text(glyphs, runs, recording, table)
    kinds = int(np.bitwise_or.reduce(glyphs.kind))
    if kinds & ACCENT:
        accents.attach_accents(glyphs, runs, table)
    if kinds & SOFT_HYPHEN:
        accents.drop_unseen_hyphens(glyphs, runs)
    if kinds & RIGHT_TO_LEFT:
        glyphs = bidi.sort_visually(glyphs, runs)
    return drop_spaces(glyphs), kinds


def _make_words(content: PageContent, glyphs: Glyphs, runs: Runs, table: GlyphTable, right_to_left: bool) -> Ints:
    """Returns the first glyph of each word."""
    looks, look = run_looks(runs)
    apart, opens = find_breaks(glyphs, runs, look, table)
    first, urls = opens.nonzero()[0], [""]
    boxes = word_boxes(glyphs, runs, first)
    if len(content.rules):
        decorations.mark_lined(glyphs, runs, first, content.rules, table.font_facts["math"][runs.records["font"]])
    if links := [link for link in content.links if link.url]:
        urls = decorations.mark_linked(glyphs, runs, first, boxes, links)
    opens[1:] |= glyphs.flags[1:] != glyphs.flags[:-1]
    if np.count_nonzero(opens) > len(first):
        first = opens.nonzero()[0]
        boxes = word_boxes(glyphs, runs, first)

    run, text = glyphs.run[first], cut_text(glyphs, opens)
    if right_to_left:
        text = "\0".join(bidi.to_logical_order(text.split("\0"), bidi.line_numbers(runs, run), table))
    styles, style = word_styles(looks, look[run], glyphs.flags[first], urls, table)
    texts, untagged = table.expand(text).split("\0"), np.full(len(first), -1, np.intp)
    content.words = Words(texts, boxes, runs.size[run], runs.angle[run], ~apart[first], style, untagged, styles, [])
    return first


def _account(content: PageContent, glyphs: Glyphs, first: Ints, has_unknown: bool) -> Legibility:
    reasons = (glyphs.flags[first] & REASON_BITS).astype(np.intp)
    letters = ends_of(first, len(glyphs)) - first
    if reasons.any():
        findings.record_set_aside(content, reasons)
        letters *= reasons == 0
    if not has_unknown:
        return Legibility(letters, 0)
    unknown = np.add.reduceat(glyphs.kind & UNKNOWN > 0, first, dtype=np.intp) * (reasons == 0)
    if total := int(unknown.sum()):
        findings.warn_of_undecodable(content, unknown.nonzero()[0], total)
    return Legibility(letters, total)
