"""Which printed lines form one row of a table's body. Rules decide first, then figures, spacing and wording."""

from functools import cached_property
from itertools import pairwise

from broadsheet.model.lines import Sheet
from broadsheet.tables.draft import Draft
from broadsheet.tables.pieces import Piece, Strip
from broadsheet.tables.sequence import drawn_rows
from broadsheet.tables.spacing import (
    INTERLEAVED,
    USUAL_LEADING,
    WIDEST_LEADING,
    Row,
    clashes,
    runs_on,
    uncased_columns,
    widest_wrap,
)
from broadsheet.tables.wording import BULLET, LIST_BULLETS, is_unfinished

SPACE = 0.3  # em: a word space, with some room for error
MONO_SPACE = 0.62
INDENT = 0.3  # em
TALLEST_CELL = 20  # lines to look ahead
WIDEST_TIGHT = 2.2  # em: double-spaced cells

Pairs = list[tuple[Piece, Piece]]  # each piece of a strip under the latest one of its column


def row_starts(draft: Draft, start: int, sheet: Sheet) -> list[int]:
    """The strips from `start` on that begin a row."""
    count = len(draft.strips)
    bands = [start, *[index for index in range(start + 1, count) if draft.floors[index]], count]
    if len(bands) - 1 >= count - start or _one_line_each(draft.strips[start:]):
        return list(range(start, count))
    reader = _Reader(draft, start, sheet)
    rules = sum([draft.floors[index].bit_count() * 2 > len(draft.columns) for index in bands[1:-1]])
    ruled_rows = rules >= 2 or (draft.walled and (rules >= 1 or count - start <= 3))
    starts = []
    for low, high in pairwise(bands):
        listed = all(piece.text[0] in LIST_BULLETS for piece in draft.strips[low]) and len(draft.strips[low]) > 1
        found = [low] if listed else reader.starts(low, high)
        if len(found) < 2:
            separate = False
        elif ruled_rows or draft.walled:
            separate = _are_separate(draft, found, high, ruled_rows)
        else:
            separate = not rules or any(map(_has_key, draft.strips[found[1] : high]))
        starts += found if separate else [low, *_at_group_headings(draft, low, high)]
    return starts


def _at_group_headings(draft: Draft, low: int, high: int) -> list[int]:
    """Between two rules, a lone bold label with space above it, and a full row on each side, is a row of its own."""
    strips, starts = draft.strips, []
    full = [] if draft.walled else [at for at in range(low, high) if len(strips[at]) > 1]
    for at in range(full[0] + 1, full[-1]) if full else ():
        label, above = strips[at][0], strips[at - 1]
        spaced = len(strips[at]) == 1 and label.middle - above[0].middle > WIDEST_TIGHT * label.size
        if spaced and not label.first and label.bold and not any(piece.bold for piece in above):
            more = not strips[at + 1][0].first and not strips[at + 1][0].bold
            starts += [at, at + 1] if more else [at]
    return starts


def _has_key(strip: Strip) -> bool:
    return strip[0].first == 0 or any(piece.figure for piece in strip)


def _one_line_each(strips: list[Strip]) -> bool:
    """Every line has a label and ends in a plain number, as in most tables of figures."""
    last = strips[0][-1].first
    return all(
        strip[0].first == 0 < last == strip[-1].first
        and strip[-1].figure
        and strip[-1].text[0] not in "(["
        and strip[-1].text[-1].isdigit()
        for strip in strips
    )


def _are_separate(draft: Draft, starts: list[int], end: int, ruled_rows: bool) -> bool:
    """Where rules part the rows, the lines between two of them need strong evidence to be several."""
    rows = [
        {piece.first: piece for strip in reversed(draft.strips[low:high]) for piece in strip}
        for low, high in pairwise([*starts, end])
    ]
    if all(list(row) == [0] and row[0].figure for row in rows):
        return True  # the numbered rows of a worksheet
    filled = [row for row in rows if len(row) > 1]
    labelled = sum([0 in row or not all(piece.figure for piece in row.values()) for row in filled])
    if (labelled > 1 or len(filled) > 2) and any(clashes(a, list(b.values())) for a, b in pairwise(filled)):
        return True
    if not draft.walled and draft.widest_wrap is not None and len(filled) == len(rows) and len(draft.columns) > 2:
        return not any(BULLET.match(piece.text) for row in rows for piece in row.values())
    filled = [row for row in filled if 0 in row and not BULLET.match(row[0].text)]
    if not ruled_rows:
        if len(rows) > 2 and all(0 in row and all(" " not in row[at].text for at in row if at) for row in rows):
            return True  # labels, with short values or none
        return len(filled) >= max(2, 0.7 * len(rows)) or (len(filled) > 2 and draft.widest_wrap is not None)
    whole = sum([len(row) >= len(draft.columns) - 1 for row in filled])
    ruled_bands = sum(map(bool, draft.floors)) + 1
    sections = not draft.walled and len(draft.strips) > 4 * ruled_bands  # the rules part groups of rows
    return whole >= max(3, 0.6 * (end - starts[0])) or (sections and whole >= 2 and len(filled) >= 0.6 * len(rows))


def _is_next_paragraph(strip: Strip, pairs: Pairs) -> bool:
    """With no label beside it, a bullet, or a sentence after a sentence, goes on in the same cell."""
    above, piece = pairs[0]
    if piece.first == 0 or strip[0].first == 0:
        return False
    if all(each.text[0] in LIST_BULLETS for each in strip):
        return True
    return len(strip) == 1 and above.text[-1] == "." and not piece.figure and piece.text.count(" ") > 3


def _heads_group(above: Piece, label: Piece) -> bool:
    """A capitalised label that stands farther left than the line above, or in another weight, is not its rest."""
    indent = INDENT * label.size
    outdented = (
        label.x0 < above.x0 - indent and min(abs(label.centre - above.centre), abs(label.x1 - above.x1)) > indent
    )
    return label.first == 0 and label.text[0].isupper() and (outdented or label.bold > above.bold)


class _Reader:
    def __init__(self, draft: Draft, start: int, sheet: Sheet) -> None:
        self.draft, self.strips, self.sheet, self.start = draft, draft.strips, sheet, start
        self.uncased = uncased_columns(draft.strips[start:])
        self.widest_wrap = draft.widest_wrap = widest_wrap(draft, start, self.uncased)

    @cached_property
    def drawn(self) -> dict[int, bool]:
        """OCR has an order of its own."""
        return drawn_rows(self.strips, self.start) if self.sheet.content.source == "text" else {}

    @cached_property
    def label_ends(self) -> list[float]:
        return sorted([strip[0].x1 for strip in self.strips if strip[0].last == 0])

    def starts(self, low: int, high: int) -> list[int]:
        starts = [low]
        row: Row = {}
        for index in range(low, high):
            if index > low and not self._continues(row, index):
                starts.append(index)
                row = {}
            for piece in self.strips[index]:
                row[piece.first] = piece
        return starts

    def _continues(self, row: Row, index: int) -> bool:
        strip, banners = self.strips[index], self.draft.banners
        size = strip[0].size
        step = strip[0].middle - self.strips[index - 1][0].middle
        pairs = [(row[piece.first], piece) for piece in strip if piece.first in row]
        if (index in banners and step > INTERLEAVED * size) or (index - 1 in banners and len(strip) > 1):
            return False
        tight = None
        if self.widest_wrap is not None:
            steps = [piece.middle - above.middle for above, piece in pairs]
            tight = max([step, *steps]) <= min(self.widest_wrap, WIDEST_TIGHT * size)
        if clashes(row, strip):
            return tight is not False and step < WIDEST_TIGHT * size and self._figures_wrap(pairs, strip, bool(tight))
        if index in self.drawn and (self.drawn[index] or step >= INTERLEAVED * size):
            return self.drawn[index]
        if len(strip) == 1 and pairs and _heads_group(*pairs[0]):
            return False
        if pairs and 0 in row and _is_next_paragraph(strip, pairs) and not self._label_follows(index):
            return True
        if tight is not None and not (tight and self._may_be_group_row(row, strip, step)):
            return tight
        if step < INTERLEAVED * size:
            return True
        if step > WIDEST_LEADING * size and not tight:
            return False
        if not pairs:
            return strip[0].first > 0 and len(row) > 1
        if pairs[0][1].first > 0:
            return self._cells_continue(row, strip, pairs, step)
        return self._label_continues(row, index, pairs, bool(tight))

    def _label_follows(self, index: int) -> bool:
        """A label centred beside this line and the next ones shows that they are a row of their own."""
        for above, strip in pairwise(self.strips[index : index + TALLEST_CELL]):
            if strip[0].middle - above[0].middle > (self.widest_wrap or USUAL_LEADING * strip[0].size):
                return False
            if strip[0].first == 0:
                return self.widest_wrap is not None or strip[0].middle - above[0].middle < INTERLEAVED * strip[0].size
        return False

    def _may_be_group_row(self, row: Row, strip: Strip, step: float) -> bool:
        """A group's heading is often set close above its first row."""
        return list(row) == [0] and len(strip) > 1 and strip[0].first == 0 and step > INTERLEAVED * strip[0].size

    def _figures_wrap(self, pairs: Pairs, strip: Strip, tight: bool) -> bool:
        """A figure under a figure starts a row, unless it is the bracketed or broken-off rest of it."""
        if strip[0].first == 0 and not (pairs[0][1].first == 0 and (tight or runs_on(*pairs[0], self.uncased))):
            return False
        return all(
            is_unfinished(above.text)
            or (tight and (piece.text[0] in "([±" or above.text[-1] == "±" or not piece.text[0].isdigit()))
            or (tight and len(above.text) > 12)
            for above, piece in pairs
            if above.figure and piece.figure
        )

    def _cells_continue(self, row: Row, strip: Strip, pairs: Pairs, step: float) -> bool:
        """The strip has nothing under the row's label."""
        signs = any(runs_on(above, piece, self.uncased) for above, piece in pairs)
        full = all(self._is_full(above, piece) for above, piece in pairs)
        if strip[0].first == 0:  # the label comes only now, centred or at the foot of its row
            return len(row) < len(strip) and (signs or (full and len(row) == 1))
        if any(piece.figure and piece.first not in row for piece in strip):
            return signs or (full and len(row) == 1 and 0 not in row)
        lone = len(strip) == 1 and step < USUAL_LEADING * strip[0].size
        wordy = any(" " in above.text for above, _ in pairs)
        return signs or (full and wordy) or lone or any(BULLET.match(piece.text) for piece in strip)

    def _label_continues(self, row: Row, index: int, pairs: Pairs, tight: bool) -> bool:
        strip = self.strips[index]
        above, label = pairs[0]
        if above.text.endswith(":") or above.figure:
            return False
        full = [self._is_full(*pair) for pair in pairs]
        signs = [runs_on(*pair, self.uncased) for pair in pairs]
        if signs[0]:
            return full[0] or tight or len(strip) == 1 or is_unfinished(above.text) or any(signs[1:])
        indent = INDENT * label.size
        if (
            label.x0 > above.x0 + indent
            and above.x0 < self.draft.columns[0].start + indent
            and len(row) > len(strip) == 1
            and self._hangs(index)
        ):
            return True
        if not all(full) or above.bold != label.bold or label.text.endswith(":") or _heads_group(above, label):
            return False
        if len(strip) > 1 and len(row) > 1:
            spaces = min([upper.text.count(" ") for upper, _ in pairs])
            return (any(signs) and spaces > 2) or (len(strip) < len(row) and (any(signs) or spaces > 0))
        if " " not in above.text or above.last > 0 or not (tight or self._has_measure(above)):
            return False
        following = self.strips[index + 1][0] if index + 1 < len(self.strips) else None
        if len(strip) == 1:  # unless it heads the indented rows that follow
            return not (following and following.first == 0 and following.x0 > label.x0 + indent)
        return tight or not (following and abs(following.x0 - label.x0) < indent < label.x0 - above.x0)

    def _hangs(self, index: int) -> bool:
        """An indented line with no figures, after which the labels step back, is the hanging end of a label."""
        label = self.strips[index][0]
        later = [strip[0] for strip in self.strips[index + 1 : index + 5] if len(strip) > 1]
        return not later or later[0].x0 < label.x0 - INDENT * label.size or later[0].first > 0

    def _has_measure(self, label: Piece) -> bool:
        """The longest label always looks full. It has wrapped only if others, or the next column, come as far."""
        rivals = self.label_ends[-2:-1]
        reach = label.x1 + 2 * label.size
        columns = self.draft.columns
        limit = columns[1].x0 if len(columns) > 1 else self.draft.box.x1
        return reach > limit or any(label.x1 - end < 3 * label.size for end in rivals)

    def _is_full(self, above: Piece, piece: Piece) -> bool:
        """The first word of the piece would not have fitted on the line above."""
        word = piece.lines[0].words[0]
        space = (MONO_SPACE if piece.lines[0].style.mono else SPACE) * piece.size
        needed = above.x1 - above.x0 + space + self.sheet.x1[word] - self.sheet.x0[word]
        first, last = self.draft.columns[above.first], self.draft.columns[above.last]
        flush_left = abs(above.x0 - first.start) < 1 or above.first == 0
        return needed > last.x1 - (above.x0 if flush_left else first.x0)
