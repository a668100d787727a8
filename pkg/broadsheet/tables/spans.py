"""Cells that cover several columns or rows, as shown by the rules that are missing."""

from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise

from broadsheet.tables.centred import span_centred_labels
from broadsheet.tables.draft import Draft, Slot
from broadsheet.tables.pieces import Piece, Strip, walls_between
from broadsheet.tables.spacing import INTERLEAVED, runs_on
from broadsheet.tables.wording import LIST_BULLETS

CENTRED = 1.2  # em off the middle
ON_AXIS = 0.1  # em off the edge that a column is set to
LOOSE_SPACE = 0.9  # em: two cells with their padding stand farther apart
CELL_LEADING = 1.5  # em: lines farther apart are not one label


def widen_to_walls(draft: Draft) -> None:
    """A piece alone between two upright rules covers every column between them."""
    count = len(draft.columns)
    stops = [index for index, floor in enumerate(draft.floors) if floor or not index]
    for low, high in pairwise([*stops, len(draft.strips)]):
        band = draft.strips[low:high]
        if all(len(strip) == count for strip in band):
            continue
        enclosed: dict[tuple[int, int], list[tuple[Strip, list[Piece]]]] = defaultdict(list)
        for strip in band:
            walls = walls_between(draft.rulings.upright, draft.centres[0], draft.centres[-1], strip[0].middle)
            if len(walls) >= count - 1:
                continue
            for first, stop in pairwise(sorted({0, count, *[bisect_left(draft.centres, x) for x in walls]})):
                if stop - first > 1 and all(divider.ruled for divider in draft.dividers[first : stop - 1]):
                    inside = [piece for piece in strip if first <= piece.last and piece.first < stop]
                    enclosed[first, stop].append((strip, inside))
        for (first, stop), found in enclosed.items():
            lines = [_as_one_line(strip, inside) if len(inside) > 1 else inside for strip, inside in found]
            if max(map(len, lines)) == 1 and not _keep_to_columns(lines):  # or else the rules are merely left out
                for piece in [line[0] for line in lines if line and first <= line[0].first and line[0].last < stop]:
                    piece.first, piece.last = first, stop - 1


def _keep_to_columns(lines: list[list[Piece]]) -> bool:
    """Each lies in one column, and two in different columns overlap in height, as cells centred on each other do."""
    pieces = [line[0] for line in lines if line]
    abreast = any(a.first != b.first and b.middle - a.middle < INTERLEAVED * b.size for a, b in pairwise(pieces))
    return abreast and all(piece.first == piece.last for piece in pieces)


def _as_one_line(strip: Strip, pieces: list[Piece]) -> list[Piece]:
    """Join the pieces that only the widened spaces of justified text parted."""
    gaps = [(right.x0 - left.x1) / left.size for left, right in pairwise(pieces)]
    if max(gaps) > LOOSE_SPACE or not all(piece.text[0].islower() for piece in pieces[1:]):
        return pieces
    for piece in pieces[1:]:
        pieces[0].absorb(piece)
        strip.remove(piece)
    return pieces[:1]


def widen_banners(draft: Draft, start: int) -> None:
    """A lone line centred on the table, or on all its columns but the first, heads the rows below it."""
    columns, last = draft.columns, len(draft.columns) - 1
    if last < 2:
        return
    middles = (draft.box.x0 + draft.box.x1) / 2, (columns[1].x0 + columns[last].x1) / 2
    for index in range(start, len(draft.strips) - 1):
        strip = draft.strips[index]
        if len(strip) == 1 and not _is_set_as_cell(strip[0], draft):
            for first, middle in enumerate(middles):
                if abs(strip[0].centre - middle) < CENTRED * draft.em and first <= strip[0].first:
                    strip[0].first, strip[0].last = first, last
                    draft.banners.add(index)
                    break


def _is_set_as_cell(piece: Piece, draft: Draft) -> bool:
    if piece.last == 0 or piece.figure or piece.text[0].islower() or piece.text[0] in LIST_BULLETS:
        return True
    if draft.walled and walls_between(draft.rulings.upright, draft.centres[0], draft.centres[-1], piece.middle):
        return True
    near = ON_AXIS * draft.em
    centred = piece.first == piece.last and abs(piece.centre - draft.centres[piece.first]) < 2 * near
    return abs(piece.x0 - draft.columns[piece.first].start) < near or (centred and not piece.bold)


def body_slots(draft: Draft, starts: list[int], first_row: int) -> list[Slot]:
    slots: list[Slot] = []
    for row, (low, high) in enumerate(pairwise([*starts, len(draft.strips)]), first_row):
        if high - low == 1:
            slots += [Slot(row, row, piece.first, piece.last, [piece]) for piece in draft.strips[low]]
        else:
            slots += _row_slots([piece for strip in draft.strips[low:high] for piece in strip], row)
    slots = _join_wrapped_labels(_merge_down(slots, draft, starts, first_row), draft, starts, first_row)
    if not draft.walled:
        span_centred_labels(slots, first_row, len(starts))
    return slots


def slots_between(pieces: list[Piece], ys: list[float]) -> list[Slot]:
    """The cells of rows that part at the given heights."""
    rows: list[list[Piece]] = [[] for _ in range(len(ys) + 1)]
    for piece in pieces:
        rows[bisect_left(ys, piece.middle)].append(piece)
    return [slot for row, inside in enumerate(rows) for slot in _row_slots(inside, row)]


def _row_slots(pieces: list[Piece], row: int) -> list[Slot]:
    """A line that runs on under a figure of the same row has overflowed its cell, and does not take the figure in."""
    slots: list[Slot] = []
    for piece in sorted(pieces, key=lambda piece: piece.first):
        wrapped_heading = len(pieces) == 2 and not piece.figure
        if slots and piece.first <= slots[-1].last and (piece.first == slots[-1].first or wrapped_heading):
            slots[-1].last = max(slots[-1].last, piece.last)
            slots[-1].pieces.append(piece)
            continue
        if slots:
            slots[-1].last = min(slots[-1].last, piece.first - 1)
        slots.append(Slot(row, row, piece.first, piece.last, [piece]))
    return slots


def _merge_down(slots: list[Slot], draft: Draft, starts: list[int], first_row: int) -> list[Slot]:
    """A label beside several ruled rows, with no rule through its own column, covers them all."""
    floors = [draft.floors[start] for start in starts]
    if all(floor in (0, draft.every_column) for floor in floors[1:]):
        return slots
    places = {(slot.row, column): slot for slot in slots for column in range(slot.first, slot.last + 1)}
    gone: set[Slot] = set()
    for column in range(len(draft.columns)):
        bit = 1 << column
        if not draft.walled and not any(floor & bit for floor in floors[1:]):
            continue
        stops = [row for row, floor in enumerate(floors) if not row or not floor or floor & bit]
        for low, high in pairwise([*stops, len(floors)]):
            rows = range(first_row + low, first_row + high)
            found = [places[row, column] for row in rows if (row, column) in places] if high - low > 1 else []
            if not found or any((slot.first, slot.last) != (column, found[0].last) for slot in found):
                continue
            if len(found) == len(floors) and not all(_may_go_on(slot.text) for slot in found[1:]):
                continue  # a label in every row, down a column that is shaded in one piece
            kept = found[0]
            others = [places.get((row, each)) for row in rows for each in range(column + 1, kept.last + 1)]
            if _is_one_label(found, draft) and all(other is None or other in found for other in others):
                kept.row, kept.last_row = rows[0], rows[-1]
                for slot in found[1:]:
                    kept.pieces += slot.pieces
                    gone.add(slot)
                places.update({(row, each): kept for row in rows for each in range(column, kept.last + 1)})
    return [slot for slot in slots if slot not in gone]


def _may_go_on(text: str) -> bool:
    """A small letter continues a label, and so does a single character of one that is set downwards."""
    return text[0].islower() or (len(text) == 1 and not text.isascii())


def _join_wrapped_labels(slots: list[Slot], draft: Draft, starts: list[int], first_row: int) -> list[Slot]:
    """A label that wraps on beside the next row, at its own closer leading, covers that row too."""
    if draft.widest_wrap is None:
        return slots
    kept = []
    latest: dict[int, Slot] = {}
    for slot in slots:
        above, piece = latest.get(slot.first), slot.pieces[0]
        if (
            above is not None
            and (above.last, above.last_row + 1) == (slot.last, slot.row)
            and not (piece.figure or draft.floors[starts[slot.row - first_row]] >> slot.first & 1)
            and piece.middle - above.pieces[-1].middle <= draft.widest_wrap
            and runs_on(above.pieces[-1], piece, set())
        ):
            above.pieces += slot.pieces
            above.last_row = slot.last_row
        else:
            kept.append(slot)
            latest[slot.first] = slot
    return kept


def _is_one_label(slots: list[Slot], draft: Draft) -> bool:
    if len(slots) == 1:
        return draft.walled or not slots[0].pieces[0].figure
    for above, below in pairwise(slots):
        last, first = above.pieces[-1], below.pieces[0]
        if (last.figure and first.figure) or first.middle - last.middle > CELL_LEADING * first.size:
            return False
        if not draft.walled and not first.text[0].islower():
            return False
    return True
