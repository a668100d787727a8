"""What a draft holds besides one table: its caption, its notes, or more tables beside or below it."""

from itertools import pairwise

from broadsheet.model.geometry import Box
from broadsheet.model.wording import CAPTION, NOTE_LABEL
from broadsheet.tables.draft import Draft
from broadsheet.tables.pieces import Strip
from broadsheet.tables.rulings import between
from broadsheet.tables.wording import is_amount

PADDING = 0.2  # em: the least by which cells stand in from the edge of the text
SEAM_FACTOR = 2.0  # times the next widest corridor
SEAM_WIDTH = 3.0  # em
NOTE_SPACES = 5  # a line across the columns with this many spaces is a sentence
TITLE_SIZE = 1.3  # times the size of the cells


def seam_between_tables(draft: Draft) -> float | None:
    """The x of a corridor far wider than the others, with labels and then figures on each side of it."""
    if len(draft.columns) < 4:
        return None
    widths = [right.x0 - left.x1 for left, right in pairwise(draft.columns)]
    *_, runner_up, widest = sorted(widths)
    at = widths.index(widest)
    if not 0 < at < len(widths) - 1 or widest < max(SEAM_FACTOR * runner_up, SEAM_WIDTH * draft.em):
        return None

    def holds_figures(column: int) -> bool:
        figures = [piece.figure for strip in draft.strips[1:] for piece in strip if piece.first == column]
        return 2 * sum(figures) > len(figures)

    pattern = [holds_figures(column) for column in (0, at, at + 1, len(widths))]
    return draft.dividers[at].x if pattern == [False, True, False, True] else None


def stacked_tables(draft: Draft) -> list[Box]:
    """The parts of a draft that a line of the page's own text divides, each with a header; none if it is one table."""
    strips, box = draft.strips, draft.box
    parts, top, first = [], box.top, 0
    for index in range(2, len(strips) - 2):
        if len(strips[index]) == 1 and not strips[index][0].first and index > first + 1 and _divides(draft, index):
            line = strips[index][0]
            above = between(draft.rulings.level, strips[index - 1][0].middle, line.top)
            below = between(draft.rulings.level, line.bottom, strips[index + 1][0].middle)
            parts.append(box._replace(top=top, bottom=above[-1].at if above else line.top))
            top, first = below[0].at if below else line.bottom, index + 1
    return [*parts, box._replace(top=top)] if parts else []


def _divides(draft: Draft, index: int) -> bool:
    """The line is not set as a cell, and the next one is set as the header is."""
    strips, em = draft.strips, draft.em
    line = strips[index][0]
    # A wrapped heading may start alone on its line.
    following = next((strip for strip in strips[index + 1 : index + 4] if len(strip) > 1 or not strip[0].first), [])
    header = next((strip for strip in strips[: min(index, 4)] if len(strip) > 1), None)
    if header is None or len(following) < 2 or any(is_amount(piece.text) for piece in following):
        return False
    cells = [strip[0].x0 for strip in strips[max(index - 20, 0) : index + 5] if len(strip) > 1]
    outdented = line.x0 < min(cells) - PADDING * em
    if not (outdented or line.size > 1.1 * em or (line.text[-1] == "." and line.text.count(" ") >= NOTE_SPACES)):
        return False
    style = header[-1].lines[0].style
    body = [strip[-1].lines[0].style for strip in (strips[index - 1], strips[-1])]
    marked = all(piece.lines[0].style == style for piece in following) and style not in body
    return marked or [piece.text for piece in following] == [piece.text for piece in header]


def trimmed(draft: Draft) -> Box | None:
    """The box without a caption at its top or notes at its foot; None if it holds neither."""
    strips = draft.strips
    first, stop = _caption_length(draft) or _preamble_length(draft), _notes_start(draft)
    if (first == 0 and stop == len(strips)) or first >= stop:
        return None
    top = (strips[first - 1][0].bottom + strips[first][0].top) / 2 if first else draft.box.top
    bottom = (strips[stop - 1][0].bottom + strips[stop][0].top) / 2 if stop < len(strips) else draft.box.bottom
    return draft.box._replace(top=top, bottom=bottom)


def _caption_length(draft: Draft) -> int:
    strips = draft.strips
    first = strips[0][0]
    is_title = len(strips[0]) == 1 and first.size > TITLE_SIZE * max(
        [draft.em, *[strip[0].size for strip in strips[2:4]]]
    )
    if len(strips[0]) > 2 or not (is_title or CAPTION.match(first.text)):
        return 0
    if len(strips[0]) == 2 and any(CAPTION.match(strip[0].text) for strip in strips[1:4]):
        return 0  # a table of tables
    length = 1
    while length < len(strips) and len(strips[length]) == 1 and not draft.floors[length]:
        length += 1
    return length


def _preamble_length(draft: Draft) -> int:
    """Sentences in a frame that the table shares, or lines that the file's tags leave out of a tagged table."""
    strips = draft.strips
    tags = [strip[0].lines[0].tag for strip in strips]
    tagged = [index for index, tag in enumerate(tags) if tag and tag.cell]
    if 2 * len(tagged) > len(strips) and all(tag and tag.role != "Artifact" for tag in tags[: tagged[0]]):
        return tagged[0]
    length = next((index for index, strip in enumerate(strips) if len(strip) > 1), 0)
    while length and (strips[length - 1][0].first > 0 or strips[length - 1][0].text[-1] not in ".:"):
        length -= 1
    pieces = [strip[0] for strip in strips[:length]]
    across = any(piece.first == 0 < piece.last and piece.text.count(" ") >= NOTE_SPACES for piece in pieces)
    return length if across and (draft.floors[length] or pieces[-1].text[-1] == ".") else 0


def _notes_start(draft: Draft) -> int:
    strips = draft.strips
    start = len(strips)
    while start > 1 and _could_be_note(strips[start - 1]):
        start -= 1
    for index in range(start, len(strips)):
        first, last = strips[index][0], strips[index][-1]
        across = first.first == 0 and last.last > last.first and last.text.count(" ") >= NOTE_SPACES
        if across or NOTE_LABEL.match(first.text):
            opened = [each for each in range(start, index + 1) if draft.floors[each]]
            return opened[-1] if opened else index
    return len(strips)


def _could_be_note(strip: Strip) -> bool:
    marked = len(strip[0].text) <= 2 or NOTE_LABEL.match(strip[0].text) is not None
    return len(strip) == 1 or (len(strip) == 2 and marked and strip[1].last > strip[1].first and not strip[1].figure)
