"""What the vertical spacing of a table says: many set their rows farther apart than the lines of a cell."""

from collections import Counter
from statistics import median

from broadsheet.tables.draft import Draft
from broadsheet.tables.pieces import Piece, Strip
from broadsheet.tables.wording import is_unfinished

WIDEST_LEADING = 1.75  # em: lines of one cell are never farther apart
USUAL_LEADING = 1.45  # em: beyond it, a line needs a sign that it continues the one above
INTERLEAVED = 0.85  # em: strips this close overlap, as a cell centred beside two lines does
LEAST_SPACE = 0.09  # em between rows, on top of the leading
PIXEL = 0.8  # points: browsers round each baseline to one

Row = dict[int, Piece]  # the latest piece in each column


def uncased_columns(strips: list[Strip]) -> set[int]:
    """Where cells start with a small letter anyway, a small letter is no sign of a wrapped line."""
    fullest = max(map(len, strips))
    full = [strip for strip in strips if len(strip) == fullest]
    small = [piece for strip in full for piece in strip if piece.text[0].islower()]
    counts = Counter([piece.first for piece in small])
    terse = {piece.first for piece in small if piece in full[0] or " " not in piece.text}
    return {column for column in terse if counts[column] >= 0.75 * len(full)}


def runs_on(above: Piece, piece: Piece, uncased: set[int]) -> bool:
    initial = piece.text[0]
    return (initial.islower() and piece.first not in uncased) or initial in "(&" or is_unfinished(above.text)


def clashes(row: Row, strip: Strip) -> bool:
    """A figure of the strip stands under a figure of the row."""
    return any(piece.figure and piece.first in row and row[piece.first].figure for piece in strip)


def widest_wrap(draft: Draft, start: int, uncased: set[int]) -> float | None:
    """The widest step between two lines of one cell, if the rows are plainly set wider than that."""
    steps: list[float] = []
    stacked: list[float] = []
    wraps: list[float] = []
    between_rows: list[float] = []
    fresh: list[float] = []
    latest: Row = {piece.first: piece for piece in draft.strips[start]}
    for index in range(start + 1, len(draft.strips)):
        above, strip = draft.strips[index - 1], draft.strips[index]
        step = strip[0].middle - above[0].middle
        if not draft.floors[index]:
            found = _wrap_steps(latest, strip, uncased)
            wraps += found
            if not wraps:
                stacked += [piece.middle - latest[piece.first].middle for piece in strip if piece.first in latest]
            if step > INTERLEAVED * strip[0].size:
                steps.append(step)
                if not found and len(strip) > 1 and len(above) > 1 and strip[0].first == 0:
                    (between_rows if clashes({piece.first: piece for piece in above}, strip) else fresh).append(step)
        for piece in strip:
            latest[piece.first] = piece
    if not steps:
        return None
    leading = (
        median(wraps)
        if wraps
        else min([step for step in steps + stacked if step > INTERLEAVED * draft.em], default=min(steps))
    )
    least = leading + max(LEAST_SPACE * draft.em, PIXEL)
    loose = between_rows or [step for step in steps if step > least]
    if not loose or (not between_rows and len(loose) <= 2 * sum([step <= least for step in fresh])):
        return None
    pitch = sorted(loose)[len(loose) // 5]
    return min((leading + pitch) / 2, 1.25 * leading) if pitch > least else None


def _wrap_steps(latest: Row, strip: Strip, uncased: set[int]) -> list[float]:
    steps = []
    for piece in strip:
        if not piece.figure and (above := latest.get(piece.first)):
            step = piece.middle - above.middle
            if step < WIDEST_LEADING * piece.size and runs_on(above, piece, uncased):
                steps.append(step)
    return steps
