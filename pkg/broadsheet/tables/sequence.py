"""What the order of drawing says. Typesetters finish a cell before the next, and a row before the next.

Text columns are drawn one after the other instead, and some files are sorted line by line, which says nothing.
"""

from collections import Counter
from itertools import pairwise

from broadsheet.tables.draft import Slot, row_count
from broadsheet.tables.pieces import Piece, Strip
from broadsheet.tables.wording import LIST_BULLETS

Sweep = list[tuple[int, Piece]]  # pieces drawn without a step back to the left, each with the index of its strip


def _place(piece: Piece) -> int:
    """A bullet may be drawn apart from its text."""
    return piece.lines[-1].words[-1]


def drawn_rows(strips: list[Strip], start: int) -> dict[int, bool]:
    """Whether a strip continues the row above it, for the strips of which the order tells."""
    pieces = [(index, piece) for index in range(start, len(strips)) for piece in strips[index]]
    pieces.sort(key=lambda each: _place(each[1]))
    if not _climbs(pieces):
        return {}
    sweeps: list[Sweep] = [pieces[:1]]
    for (_, before), (index, piece) in pairwise(pieces):
        if piece.first < before.first:
            sweeps.append([])
        sweeps[-1].append((index, piece))
    if not any(map(_climbs, sweeps)):
        return {}
    extents = [(min(indices), max(indices)) for indices in ([index for index, _ in sweep] for sweep in sweeps)]
    continues: dict[int, bool] = {}
    for at, (sweep, (low, high)) in enumerate(zip(sweeps, extents, strict=True)):
        if (at and extents[at - 1][1] >= low) or (at + 1 < len(extents) and extents[at + 1][0] <= high):
            continue  # a cell spans rows here
        later = [index for index, piece in sweep if piece.first > sweep[0][1].first]
        if later and min(later) < high and _holds_text(sweep):  # lines over the later cells may be group rows
            continues |= dict.fromkeys(range(min(later) + 1, high + 1), True)
        opener = sweep[0][1]
        if opener.first == 0 and not (opener.text[0].islower() and len(strips[low]) == 1):  # or a label wraps
            continues[low] = False
    return continues


def _climbs(sweep: Sweep) -> bool:
    indices = [index for index, _ in sweep]
    return indices != sorted(indices)


def _holds_text(sweep: Sweep) -> bool:
    """Its cells are paragraphs or lists. A stack of figures or of short entries may be several rows."""
    stacked = [(a, b) for (_, a), (_, b) in pairwise(sweep) if a.first == b.first]
    if any(a.figure and b.figure for a, b in stacked):
        return False
    flowing = {b for a, b in stacked if b.text[0] in LIST_BULLETS or (b.text[0].islower() and " " in a.text)}
    fresh = Counter([index for index, piece in sweep if piece not in flowing])
    labels = [index for index, piece in sweep if piece.first == sweep[0][1].first and piece not in flowing]
    level = sum([fresh[index] > 1 for index in labels])  # as in a table that was drawn column by column
    return 5 * len(flowing) >= len(stacked) and (level < 3 or level < 0.7 * len(labels))


def is_drawn_by_columns(slots: list[Slot]) -> bool:
    firsts = [slot.first for slot in sorted(slots, key=lambda slot: _place(slot.pieces[0]))]
    return firsts == sorted(firsts)


def is_drawn_by_cells(slots: list[Slot]) -> bool:
    """Cell after cell and row after row, with few exceptions."""
    pieces = sorted([(_place(piece), slot.row, slot.first) for slot in slots for piece in slot.pieces])
    return 10 * sum([after[1:] < before[1:] for before, after in pairwise(pieces)]) <= len(slots) - 4


def is_set_in_cells(slots: list[Slot], columns: int) -> bool:
    """Full rows of cells that wrap and start afresh, drawn one by one: no tab stops or text columns are set so."""
    if len(slots) != columns * row_count(slots) or sum([len(slot.pieces) > 1 for slot in slots]) < 2:
        return False
    return all(map(_starts_afresh, slots)) and is_drawn_by_cells(slots)


def _starts_afresh(slot: Slot) -> bool:
    initial = slot.text[0]
    opens = initial.isupper() or initial in LIST_BULLETS or (initial.isdigit() and slot.text.count(" ") > 4)
    return opens and not slot.pieces[0].lines[0].style.mono
