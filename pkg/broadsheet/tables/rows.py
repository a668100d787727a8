"""Which printed lines form one row of a table's body."""

from itertools import pairwise
from statistics import median

from broadsheet.model.lines import Sheet
from broadsheet.tables.draft import Draft
from broadsheet.tables.pieces import Piece, Strip
from broadsheet.tables.wording import BULLET, is_unfinished

WIDEST_LEADING = 1.75  # em: lines of one cell are never farther apart
TIGHTER = 0.9  # a pitch under this share of the rows' own is the leading inside a cell
SPACE = 0.3  # em: a word space, with some room for error

Row = dict[int, Piece]  # the latest piece in each column


def row_starts(draft: Draft, start: int, sheet: Sheet) -> list[int]:
    """The strips from `start` on that begin a row."""
    count = len(draft.strips)
    if start >= count:
        return []
    bands = [start, *[index for index in range(start + 1, count) if draft.floors[index]], count]
    if len(bands) - 1 == count - start:
        return bands[:-1]
    reader = _Reader(draft, start, sheet)
    full = sum([draft.floors[index].bit_count() * 2 > len(draft.columns) for index in bands[1:-1]])
    ruled_rows = full >= 2 or (draft.walled and (full >= 1 or count - start <= 3))
    starts = []
    for low, high in pairwise(bands):
        if high - low == 1:
            starts.append(low)
            continue
        found = reader.starts(low, high)
        if ruled_rows or draft.walled:
            found = found if reader.are_separate_rows(found, high, ruled_rows) else [low]
        starts += found
    return starts


class _Reader:
    def __init__(self, draft: Draft, start: int, sheet: Sheet) -> None:
        self.strips, self.columns, self.em, self.sheet = draft.strips, draft.columns, draft.em, sheet
        self.middles = [strip[0].middle for strip in draft.strips]
        self.row_pitch = self._row_pitch(draft, start)
        self.banners = draft.banners
        body = draft.strips[start:]
        # Where cells start with a small letter anyway, a small letter says nothing.
        fullest = max(map(len, body))
        leads = [piece for strip in body if len(strip) == fullest for piece in strip]
        small = [piece.first for piece in leads if piece.text[0].islower()]
        self.uncased = {
            column
            for column in set(small)
            if small.count(column) >= 0.75 * sum([piece.first == column for piece in leads])
        }

    def _row_pitch(self, draft: Draft, start: int) -> float | None:
        """The distance between rows, if the table shows it to be wider than the leading in its cells."""
        pitches, sure = [], []
        for index in range(start + 1, len(self.strips)):
            above = {piece.first: piece for piece in self.strips[index - 1]}
            pitch = self._pitch(index)
            if not draft.floors[index]:
                pitches.append(pitch)
                if self.strips[index][0].first == 0 and _clashes(above, self.strips[index]):
                    sure.append(pitch)
        if not pitches:
            return None
        leading = min(pitches)
        if sure:
            pitch = sorted(sure)[len(sure) // 5]
            return pitch if leading < TIGHTER * pitch else None
        wider = [pitch for pitch in pitches if TIGHTER * pitch > leading]
        full = [
            index
            for index in range(start + 1, len(self.strips))
            if TIGHTER * self._pitch(index) <= leading and self._is_fresh(self.strips[index - 1], self.strips[index])
        ]
        return min(wider) if wider and len(full) <= len(wider) / 2 else None

    def _is_fresh(self, above: Strip, strip: Strip) -> bool:
        return (
            len(strip) > 1
            and strip[0].first == 0
            and not any(piece.text[0].islower() or piece.text[0] == "(" for piece in strip)
            and not any(is_unfinished(piece.text) for piece in above)
        )

    def _pitch(self, index: int) -> float:
        """The distance to the strip above, passing over one that is set half-way between."""
        pitch = self.middles[index] - self.middles[index - 1]
        return 2 * pitch if pitch < 0.85 * self.strips[index][0].size else pitch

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
        strip = self.strips[index]
        size = strip[0].size
        step = self.middles[index] - self.middles[index - 1]
        pairs = [(row[piece.first], piece) for piece in strip if piece.first in row]
        tight = self.row_pitch is not None and self._pitch(index) < TIGHTER * self.row_pitch
        labelled = strip[0].first == 0
        if (step > 0.85 * size and index in self.banners) or (index - 1 in self.banners and len(strip) > 1):
            return False
        if _clashes(row, strip):
            return (tight or step < WIDEST_LEADING * size) and self._figures_wrap(pairs, labelled, tight)
        if step < 0.85 * size:
            return True
        if step > WIDEST_LEADING * size and not (tight and step < 2.2 * size):
            return False
        if any(
            above.bold != piece.bold and piece.first == 0 and not piece.text[0].islower() and piece.text[0] != "("
            for above, piece in pairs
        ):
            return False
        if tight and (len(row) > 1 or len(strip) == 1 or 0 not in row):
            return True
        if self.row_pitch is not None and not tight:
            return False
        if not pairs:
            return not labelled and len(row) > 1
        runs_on = [self._runs_on(above, piece) for above, piece in pairs]
        full = [self._is_full(above, piece) for above, piece in pairs]
        if not labelled:
            if any(piece.figure and piece.first not in row for piece in strip):
                return any(runs_on) or (len(row) == 1 and 0 not in row and full[0])
            return any(runs_on) or all(full) or len(strip) == 1 or any(BULLET.match(p.text) for p in strip)
        above, label = pairs[0]
        if len(row) == 1 and label.first:
            return runs_on[0] or full[0]
        if label.first != 0 or above.text.endswith(":") or above.figure:
            return False
        if runs_on[0]:
            return full[0] or tight or is_unfinished(above.text) or len(strip) == 1 or any(runs_on[1:])
        if not all(full) or label.text.endswith(":") or label.x0 < above.x0 - 0.3 * size > self.columns[0].x0 - size:
            return False
        following = self.strips[index + 1][0] if index + 1 < len(self.strips) else None
        if len(strip) == 1:
            heads_group = following is not None and following.first == 0 and following.x0 > label.x0 + 0.3 * size
            return not heads_group and above.last == label.last and " " in above.text
        if len(row) == 1:
            siblings = following is not None and abs(following.x0 - label.x0) < 1 < label.x0 - above.x0
            return above.last == 0 and " " in above.text and (tight or not siblings)
        return len(strip) < len(row) and (any(runs_on) or all(" " in above.text for above, _ in pairs))

    def _figures_wrap(self, pairs: list[tuple[Piece, Piece]], labelled: bool, tight: bool) -> bool:
        """A figure under a figure starts a row, unless it is the bracketed or broken-off rest of it."""
        if labelled and not (pairs[0][1].first == 0 and self._runs_on(*pairs[0])):
            return False
        return all(
            is_unfinished(above.text) or (tight and piece.text[0] in "([" and above.text[0] not in "([")
            for above, piece in pairs
            if above.figure and piece.figure
        )

    def _runs_on(self, above: Piece, piece: Piece) -> bool:
        initial = piece.text[0]
        return (initial.islower() and piece.first not in self.uncased) or initial in "(&" or is_unfinished(above.text)

    def _is_full(self, above: Piece, piece: Piece) -> bool:
        """The first word of the piece would not have fitted on the line above."""
        word = piece.lines[0].words[0]
        needed = above.x1 - above.x0 + SPACE * piece.size + self.sheet.x1[word] - self.sheet.x0[word]
        first, last = self.columns[above.first], self.columns[above.last]
        flush_left = abs(above.x0 - first.start) < 1 or above.first == 0
        return needed > last.x1 - (above.x0 if flush_left else first.x0)

    def are_separate_rows(self, starts: list[int], end: int, ruled_rows: bool) -> bool:
        """Where rules part the rows, the lines between two of them need strong evidence to be several."""
        if len(starts) < 2:
            return False
        rows = [
            {piece.first: piece for strip in reversed(self.strips[low:high]) for piece in strip}
            for low, high in pairwise([*starts, end])
        ]
        filled = [row for row in rows if len(row) > 1]
        counts = [_clashes(above, list(row.values())) for above, row in pairwise(filled)]
        labelled = sum([0 in row or any(not piece.figure for piece in row.values()) for row in filled])
        if any(counts) and (labelled > 1 or len(filled) > 2):
            return True
        if not ruled_rows:
            return len(filled) >= max(2, 0.7 * len(rows))
        whole = [row for row in filled if len(row) >= max(len(self.columns) - 1, 2)]
        return len(whole) >= 3 and len(whole) >= 0.6 * (end - starts[0]) and median(map(len, whole)) > 1


def _clashes(row: Row, strip: Strip) -> int:
    """How many figures of the strip stand under a figure of the row."""
    return sum([piece.figure and piece.first in row and row[piece.first].figure for piece in strip])
