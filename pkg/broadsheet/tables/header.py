"""The header: how far it reaches and how its headings stack."""

from itertools import pairwise

from broadsheet.tables.draft import Draft, Slot, bits, is_blank_sheet
from broadsheet.tables.headings import widen_headings
from broadsheet.tables.pieces import Piece, Strip
from broadsheet.tables.rulings import between
from broadsheet.tables.spacing import INTERLEAVED, USUAL_LEADING
from broadsheet.tables.wording import YEAR

MOST_LINES = 9
CENTRED = 0.15  # em: a heading over some of the columns comes this near the middle only by chance
SENTENCE_SPACES = 5  # more than a heading has on one line


def header_length(draft: Draft) -> int:
    """The number of strips in the header."""
    strips = draft.strips
    data = next((index for index, strip in enumerate(strips) if index and _is_data(strip)), None)
    if length := _ruled_length(draft, data):
        return _bold_length(draft, length) or length
    if is_blank_sheet(draft) or (draft.walled and data is None and not any(draft.floors) and _has_blank_rows(draft)):
        return len(strips)
    if draft.walled and not any(draft.floors) and _is_one_row(strips):
        return 0
    if _is_data(strips[0]):
        return int(_is_bold(strips[0]) and not strips[len(strips) // 2][-1].bold)
    if data and all(len(strip) == 1 and _opens_row(strip[0], strips[data]) for strip in strips[:data]):
        return 0
    length = 1
    while length < min(len(strips) - 1, MOST_LINES) and length != data and _still_header(draft, length, data):
        length += 1
    return 0 if _ends_inside_row(strips, length) else length


def _is_one_row(strips: list[Strip]) -> bool:
    """Every line overlaps the next, as where cells of several heights are centred on each other."""
    steps = [(below[0].middle - above[0].middle) / below[0].size for above, below in pairwise(strips)]
    return bool(steps) and max(steps) < INTERLEAVED and not all(map(_is_bold, strips))


def _ends_inside_row(strips: list[Strip], length: int) -> bool:
    """The next line goes on with a sentence, or overlaps the last as centred cells do: the first row is no header."""
    if length == len(strips) or all(map(_is_bold, strips[:length])) or any(piece.figure for piece in strips[length]):
        return False
    above, below = strips[length - 1], strips[length]
    step = (below[0].middle - above[0].middle) / below[0].size
    sentences = {
        piece.first for strip in strips[:length] for piece in strip if piece.text.count(" ") >= SENTENCE_SPACES
    }
    runs_on = (
        0 not in sentences
        and strips[0][-1].last < 3
        and any(piece.first in sentences and piece.text[0].islower() for piece in below)
    )
    return step < (USUAL_LEADING if runs_on else INTERLEAVED)


def _ruled_length(draft: Draft, data: int | None) -> int:
    """The strips above the first rule across the table, unless rows of figures are among them."""
    strips, every = draft.strips, draft.every_column
    for index in range(1, min(len(strips), MOST_LINES + 1)):
        floor = draft.floors[index]
        if floor == every or (floor | 1 == every and not draft.walled and _completes(strips[index - 1], strips[index])):
            numbered_columns = index <= 4 and not _is_data(strips[0]) and sum(map(_is_data, strips[:index])) == 1
            return index if data is None or index <= data or numbered_columns else 0
    return 0


def _bold_length(draft: Draft, ruled: int) -> int:
    """With banded rows, the first edge may lie under the first row. The header then ends where its bold type does."""
    strips = draft.strips
    length = next((index for index in range(ruled) if not _is_bold(strips[index])), 0)
    if not length or strips[length][0].middle - strips[length - 1][0].middle < USUAL_LEADING * draft.em:
        return 0
    headings, cells = (
        {piece.first: piece for strip in reversed(part) for piece in strip}
        for part in (strips[:length], strips[length:ruled])
    )
    if len(headings) < len(draft.columns) or len(cells) < 2 or 0 not in cells:
        return 0
    # A line of units is unlike the row under it, and has the only rule.
    alike = all(piece.figure == cells[piece.first].figure for piece in strips[ruled] if piece.first in cells)
    if not (alike and any(draft.floors[ruled + 1 :])):
        return 0
    plain = not any(piece.text[0] in "([" or (column and piece.bold) for column, piece in cells.items())
    return length if plain else 0


def _has_blank_rows(draft: Draft) -> bool:
    below = between(draft.rulings.level, draft.strips[-1][0].middle, draft.box.bottom - draft.em)
    return len(draft.strips) <= MOST_LINES and len(below) > 1


def _is_bold(strip: Strip) -> bool:
    return all(piece.bold for piece in strip)


def _opens_row(piece: Piece, data: Strip) -> bool:
    """A lone line over the first figures is a group row, or the start of their wrapped label."""
    if piece.first == 0 or data[0].middle - piece.middle < INTERLEAVED * piece.size:
        return True
    same = [each for each in data if each.first == piece.first]
    return not same[0].figure if same else not piece.bold and not piece.figure


def _completes(above: Strip, below: Strip) -> bool:
    """A rule under all but the first column ends the header, unless it only gathers subheadings."""
    return len(above) >= len(below) - 1 and (len(above) > 1 or below[0].first == 0)


def _is_data(strip: Strip) -> bool:
    amounts = sum([piece.figure and not YEAR.fullmatch(piece.text) for piece in strip[1:]])
    return amounts > 0 and (strip[0].first == 0 or 2 * amounts >= len(strip))


def _still_header(draft: Draft, index: int, data: int | None) -> bool:
    """With no rule to say: by wording, then weight, then the shape of the line. `data` is the first row of figures."""
    strips = draft.strips
    strip, above = strips[index], strips[index - 1]
    step = (strip[0].middle - above[0].middle) / draft.em
    wraps = all(piece.text[0].islower() or piece.text[0] == "(" for piece in strip)
    if wraps and step < USUAL_LEADING and len(strip) < len(strips[0]):
        return True
    if len(strip) == 1 and strip[0].first == 0:
        return step < INTERLEAVED
    if _is_bold(strips[0]) and not any(piece.bold for piece in strip) and (len(strip) == 1 or data is None):
        return len(strip) == 1 and strip[0].text[0] == "("
    if all(map(_is_bold, strips[: index + 1])) and not strips[-2][-1].bold:
        return True
    if all(each[0].first > 0 for each in strips[:index]):  # only headings over the later columns so far
        return strip[0].first > 0 or (data is not None and data <= MOST_LINES) or len(strip) > len(above) + 1
    if strip[0].first == 0:
        return data is not None and data - index <= 2 and sum([piece.figure for piece in strips[data]]) >= 2
    closer_above = step < 1.1 * (strips[index + 1][0].middle - strip[0].middle) / draft.em
    if len(strip) == 1:
        return closer_above and step < USUAL_LEADING
    return closer_above or not any(piece.figure for piece in strip)


def _is_title(draft: Draft) -> bool:
    """The first line is alone in a row of its own, at the very middle of the rules."""
    strips, box = draft.strips, draft.box
    if not (len(strips[0]) == 1 < len(strips) and draft.floors[1] == draft.every_column):
        return False
    title = strips[0][0]
    inner = title.first > 0 and title.last < len(draft.columns) - 1  # it may head only the columns in the middle
    return not inner and abs(title.centre - (box.x0 + box.x1) / 2) < CENTRED * draft.em


def header_slots(draft: Draft, length: int) -> list[Slot]:
    """Stack the header's pieces: those over the same columns with no rule between them are one heading."""
    if not draft.walled:
        for index in range(length - 2, -1, -1):
            widen_headings(draft, index, length)
        if length and _is_title(draft):
            draft.strips[0][0].first, draft.strips[0][0].last = 0, len(draft.columns) - 1
    slots: list[Slot] = []
    lowest: dict[int, Slot] = {}
    ruled = 0  # the columns with a rule under their lowest heading
    for index in range(length):
        ruled |= draft.floors[index]
        for piece in draft.strips[index]:
            columns = range(piece.first, piece.last + 1)
            above = [lowest[column] for column in columns if column in lowest]
            own = bits(piece.first, piece.last)
            same = len(above) == len(columns) and all(slot is above[0] for slot in above)
            if same and (above[0].first, above[0].last) == (piece.first, piece.last) and not ruled & own:
                above[0].pieces.append(piece)
                continue
            row = max([slot.row + 1 for slot in above], default=0)
            slots.append(Slot(row, row, piece.first, piece.last, [piece]))
            lowest.update(dict.fromkeys(columns, slots[-1]))
            ruled &= ~own
    depth = max([slot.row for slot in slots], default=0)
    for slot in slots:
        if all(lowest[column] is slot for column in range(slot.first, slot.last + 1)):
            slot.last_row = depth
    return slots
