"""Headings that hang in the margin, each level with the start of the text that it heads."""

from bisect import bisect_right

from broadsheet.layout.bands import Piece, Strip, lines_in
from broadsheet.layout.gutters import Gutter
from broadsheet.layout.measures import is_long, usual_size
from broadsheet.model.geometry import same_line
from broadsheet.model.lines import Line
from broadsheet.model.wording import is_wordy

WIDEST_MARGIN = 0.45  # of the text beside it
LEVEL_SLACK = 0.6  # em
HEAD_SIZE = 1.1  # times the text, unless it is bold
NOTE_SIZE = 0.95  # times the text, at most
TITLE_SIZE = 1.8  # times the text: a lone head this large is the title of all that stands beside it


def side_head_sections(band: Strip, gutter: Gutter) -> list[list[Piece]]:
    """The band in reading order, margin then text for each head; nothing if the margin is no column of heads."""
    if gutter.x0 - min([p.x0 for p in band.left]) > WIDEST_MARGIN * (max([p.x1 for p in band.right]) - gutter.x1):
        return []
    text = lines_in(band.right)
    if sum(map(is_long, text)) < 3:
        return []
    em, margin = usual_size(text), lines_in(band.left)
    heads = _heads(margin, em)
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


def _is_lone_head(margin: list[Line], text: list[Line], em: float) -> bool:
    """Besides it the margin holds only small notes. A next line that begins beside a new sentence is another term."""
    head = [line for line in margin if line.size > NOTE_SIZE * em]
    if not all(_stands_out(line, em) and line.size <= TITLE_SIZE * em for line in head):
        return False
    return not any(line.text[0].isupper() and same_line(line, term) for term in head[1:2] for line in text)


def _stands_out(line: Line, em: float) -> bool:
    return line.size > HEAD_SIZE * em or (line.style.bold and line.size > NOTE_SIZE * em)


def _heads(margin: list[Line], em: float) -> list[Line]:
    """The first line of each block in display type."""
    heads, bottom = [], float("-inf")
    for line in margin:
        if line.top - bottom > line.size and _stands_out(line, em) and len(line.text) > 2 and is_wordy(line.text):
            heads.append(line)
        bottom = line.bottom
    return heads


def _starts_text(head: Line, text: list[Piece], em: float) -> bool:
    """Something other than a heading begins beside it, under a blank."""
    level = next((piece for piece in text if piece.bottom > head.top - 0.5 * em), None)
    if level is None or abs(level.top - head.top) > LEVEL_SLACK * em:
        return False
    return not (isinstance(level, Line) and level.size > HEAD_SIZE * em)
