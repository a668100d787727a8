"""Headings that hang in the margin, each level with the start of the text that it heads."""

from bisect import bisect_right
from itertools import pairwise

from broadsheet.layout.bands import Piece, Strip, lines_in
from broadsheet.layout.gutters import Gutter
from broadsheet.layout.measures import is_long, usual_size
from broadsheet.model.geometry import same_line
from broadsheet.model.lines import Line
from broadsheet.model.wording import dangles, ends_sentence, is_wordy

WIDEST_MARGIN = 0.45  # of the text beside it
LEVEL_SLACK = 0.6  # em
SAME_BASELINE = 0.1  # em
HEAD_SIZE = 1.1  # times the text, unless it is bold
NOTE_SIZE = 0.95  # times the text, at most
NOTE_DROP = 3  # em
TITLE_SIZE = 1.8  # times the text: a lone head this large is the title of all that stands beside it


def side_head_sections(band: Strip, gutter: Gutter) -> list[list[Piece]]:
    """The band in reading order, margin then text for each head; nothing if the margin is no column of heads."""
    if not _is_margin(band, gutter):
        return []
    text = lines_in(band.right)
    if sum(map(is_long, text)) < 3:
        return []
    em, margin = usual_size(text), lines_in(band.left)
    heads = _heads(margin, text, em)
    if not heads or not all(_starts_text(head, band.right, em) for head in heads):
        return []
    if len(heads) == 1 and not _is_lone_head(margin, text, em):
        return []
    tops = [head.top - LEVEL_SLACK * em for head in heads]
    sections: list[list[Piece]] = [[] for _ in range(2 * len(tops) + 2)]
    for side, pieces in enumerate((band.left, band.right)):
        for piece in pieces:
            sections[2 * bisect_right(tops, piece.top) + side].append(piece)
    return sections


def are_margin_notes(band: Strip, gutter: Gutter) -> bool:
    """Small notes in a left margin, beside text that began well above them and is not to be kept waiting."""
    margin, text = lines_in(band.left), lines_in(band.right)
    if not (margin and text) or band.left[0].top - band.right[0].top < NOTE_DROP * text[0].size:
        return False
    return _is_margin(band, gutter) and max([line.size for line in margin]) < NOTE_SIZE * usual_size(text)


def _is_margin(band: Strip, gutter: Gutter) -> bool:
    return gutter.x0 - min([p.x0 for p in band.left]) <= WIDEST_MARGIN * (max([p.x1 for p in band.right]) - gutter.x1)


def _is_lone_head(margin: list[Line], text: list[Line], em: float) -> bool:
    """Besides it the margin holds only small notes. A next line that begins beside a new sentence labels that."""
    head = [line for line in margin if line.size > NOTE_SIZE * em]
    if not all(_stands_out(line, em) and line.size <= TITLE_SIZE * em for line in head):
        return False
    if len(head) < 2 or dangles(head[0].text):
        return True
    return not any(line.text[0].isupper() and same_line(line, head[1]) for line in text)


def _stands_out(line: Line, em: float) -> bool:
    return line.size > HEAD_SIZE * em or (line.style.bold and line.size > NOTE_SIZE * em)


def _heads(margin: list[Line], text: list[Line], em: float) -> list[Line]:
    """The first line of each block in display type."""
    return [
        line
        for above, line in zip([None, *margin], margin, strict=False)
        if _stands_out(line, em) and len(line.text) > 2 and is_wordy(line.text)
        if above is None or line.top - above.bottom > line.size or _is_next_term(above, line, text)
    ]


def _is_next_term(above: Line, term: Line, text: list[Line]) -> bool:
    """It is no wrapped line: it starts as the one above does, and beside it one text has ended and another begins."""
    if dangles(above.text) or term.text[0].islower() != above.text[0].islower() or term.size > HEAD_SIZE * text[0].size:
        return False
    for before, line in pairwise(text):
        if abs(line.bottom - term.bottom) < SAME_BASELINE * term.size:
            return not line.text[0].islower() and (ends_sentence(before.text) or before.x1 < line.x1 - 8 * line.size)
    return False


def _starts_text(head: Line, text: list[Piece], em: float) -> bool:
    """Something other than a heading begins beside it, under a blank."""
    level = next((piece for piece in text if piece.bottom > head.top - 0.5 * em), None)
    if level is None or abs(level.top - head.top) > LEVEL_SLACK * em:
        return False
    return not (isinstance(level, Line) and level.size > HEAD_SIZE * em)
