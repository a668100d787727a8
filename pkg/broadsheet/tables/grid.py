"""One grid from all the evidence in a region: rules, shades and alignment."""

from bisect import bisect
from itertools import pairwise
from statistics import median

from broadsheet.model.geometry import Box
from broadsheet.model.lines import Line, Sheet, join_row, rows_of
from broadsheet.model.table import Alignment, Cell, Table, TableMethod
from broadsheet.options import Options
from broadsheet.tables.columns import Divider, find_dividers
from broadsheet.tables.draft import Draft, Slot, find_floors, is_blank_sheet, row_count
from broadsheet.tables.header import header_length, header_slots
from broadsheet.tables.pieces import Piece, strips_of, walls_between
from broadsheet.tables.placing import Extent, column_extents, place_pieces
from broadsheet.tables.rows import row_starts
from broadsheet.tables.rulings import TOUCH, Rule, Rulings, between
from broadsheet.tables.spans import body_slots, widen_banners, widen_to_walls

BLANK_ROW = 1.0  # em: anything lower is a double rule or a spacer
SHORT_WALL = 2.0  # em


def draft_table(
    fragments: list[Line], box: Box, rulings: Rulings, sheet: Sheet, options: Options, xs: list[float] | None = None
) -> Draft:
    """Put the fragments into columns. `xs` dictates the dividers."""
    em = median([fragment.size for fragment in fragments])
    rulings = Rulings(rulings.level, [wall for wall in rulings.upright if _is_wall(wall, rulings, box, em)])
    strips = strips_of(fragments, sheet, rulings.upright)
    if xs is None:
        dividers = find_dividers(strips, rulings, box, em, options)
    else:
        dividers = [Divider(x, x, x, ruled=True) for x in xs]
    place_pieces(strips, dividers, sheet, em)
    edges = [box.x0, *[divider.x for divider in dividers], box.x1]
    columns = [
        extent or Extent(x0, x1, x0, x1)
        for extent, (x0, x1) in zip(column_extents(strips, len(dividers) + 1), pairwise(edges), strict=True)
    ]
    return Draft(box, em, strips, dividers, columns, rulings, find_floors(strips, columns, rulings.level))


def _is_wall(rule: Rule, rulings: Rulings, box: Box, em: float) -> bool:
    """A short upright rule runs from row to row. The side of a tick box or of a highlight ends in a corner."""
    if rule.end - rule.start > min(SHORT_WALL * em, 0.8 * box.height):
        return True
    return all(
        not box.top + TOUCH < y < box.bottom - TOUCH
        or any(
            level.start - TOUCH <= rule.at <= level.end + TOUCH
            and (level.start + TOUCH < rule.at < level.end - TOUCH or level.end - level.start > box.width / 2)
            for level in between(rulings.level, y - TOUCH, y + TOUCH)
        )
        for y in (rule.start, rule.end)
    )


def find_slots(draft: Draft, sheet: Sheet) -> tuple[list[Slot], int]:
    """The cells of a draft, and the number of its header rows."""
    if draft.rulings.upright:
        widen_to_walls(draft)
    length = header_length(draft)
    widen_banners(draft, length)
    header = header_slots(draft, length)
    header_rows = max([slot.last_row + 1 for slot in header], default=0)
    return header + body_slots(draft, row_starts(draft, length, sheet), header_rows), header_rows


def finish_table(
    draft: Draft, slots: list[Slot], header_rows: int, page: int, method: TableMethod, ys: list[float] | None = None
) -> Table:
    box = draft.box
    xs = [box.x0, *[divider.x for divider in draft.dividers], box.x1]
    if ys is None:
        ys = _row_edges(draft, slots)
        if draft.walled or is_blank_sheet(draft):
            ys = _with_blank_rows(draft, slots, ys)
    slots.sort(key=lambda slot: (slot.row, slot.first))
    cells = [  # a named tuple's own constructor would take half of this time
        Cell(
            slot.row,
            slot.first,
            page,
            tuple.__new__(Box, (xs[slot.first], ys[slot.row], xs[slot.last + 1], ys[slot.last_row + 1])),
            _lines(slot.pieces),
            slot.last_row - slot.row + 1,
            slot.last - slot.first + 1,
        )
        for slot in slots
    ]
    columns: list[list[Piece]] = [[] for _ in draft.columns]
    for slot in slots:
        if slot.row >= header_rows and slot.first == slot.last:
            columns[slot.first] += slot.pieces
    return Table(
        page,
        box,
        cells,
        len(ys) - 1,
        len(xs) - 1,
        xs,
        ys,
        method,
        confidence=1.0,
        header_rows=header_rows,
        alignments=[alignment_of(column) for column in columns],
        corridors=[Box(each.left, box.top, each.right, box.bottom) for each in draft.dividers if not each.ruled],
    )


def _lines(pieces: list[Piece]) -> list[Line]:
    if len(pieces) == 1:
        lines = pieces[0].lines
        return lines if len(lines) == 1 else [join_row(lines)]
    return cell_lines([line for piece in pieces for line in piece.lines])


def cell_lines(fragments: list[Line]) -> list[Line]:
    if all(fragment.turned for fragment in fragments):
        return sorted(fragments, key=lambda line: line.x0)
    return [join_row(row) for row in rows_of(fragments)]


def _row_edges(draft: Draft, slots: list[Slot]) -> list[float]:
    count = row_count(slots)
    tops, bottoms = [draft.box.bottom] * count, [draft.box.top] * count
    for slot in slots:
        if (row := slot.row) == slot.last_row:
            for piece in slot.pieces:
                if piece.top < tops[row]:
                    tops[row] = piece.top
                if piece.bottom > bottoms[row]:
                    bottoms[row] = piece.bottom
    edges = [draft.box.top]
    slack = draft.em / 3
    for bottom, top in zip(bottoms, tops[1:], strict=False):
        bottom = max(bottom, edges[-1])
        top = bottom if top == draft.box.bottom else top
        rules = between(draft.rulings.level, bottom - slack, top + slack)
        edges.append(max(rules[0].at if rules else (bottom + top) / 2, edges[-1]))
    return [*edges, draft.box.bottom]


def _with_blank_rows(draft: Draft, slots: list[Slot], ys: list[float]) -> list[float]:
    """Rows of a form that are ruled but not filled in. The slots below each one move down."""
    box, least = draft.box, BLANK_ROW * draft.em
    across = [rule.at for rule in draft.rulings.level if rule.end - rule.start > 0.9 * box.width]
    middles = [strip[0].middle for strip in draft.strips]
    xs = {divider.x for divider in draft.dividers}
    is_blank = is_blank_sheet(draft)
    blanks = [
        (top, bottom)
        for top, bottom in pairwise(across)
        if bottom - top > least
        and middles[0] < top
        and bisect(middles, top) == bisect(middles, bottom)
        and (is_blank or xs.intersection(walls_between(draft.rulings.upright, box.x0, box.x1, (top + bottom) / 2)))
    ]
    if not blanks:
        return ys
    edges = sorted({*ys, *[y for blank in blanks for y in blank]})
    edges = [y for y, following in pairwise([*edges, float("inf")]) if y in ys or following - y > least / 2]
    tops = [bisect(edges, bottom - least / 2) - 1 for bottom in ys[1:]]
    places = {}
    for slot in slots:
        if slot.row == slot.last_row:
            places[slot.row] = bisect(edges, slot.pieces[0].middle) - 1
    moved = [places.get(row, top) for row, top in enumerate(tops)]
    if any(a >= b for a, b in pairwise(moved)) or moved[0] < 0 or moved[-1] >= len(edges) - 1:
        return ys
    for slot in slots:
        slot.row, slot.last_row = moved[slot.row], moved[slot.last_row]
    return edges


def alignment_of(pieces: list[Piece]) -> Alignment:
    """The edge that most cells share. Figures of equal width, or set on their decimal point, count as flush right."""
    if not pieces:
        return "left"
    sample = pieces[:: len(pieces) // 12 + 1]
    near = 0.15 * sample[0].size

    def agreeing(values: list[float]) -> int:
        middle = median(values)
        return len([value for value in values if -near <= value - middle <= near])

    left = agreeing([piece.x0 for piece in sample])
    right = agreeing([piece.x1 for piece in sample])
    centre = agreeing([piece.centre for piece in sample])
    if centre > max(left, right) and centre >= 0.8 * len(sample):
        return "center"
    if 2 * sum([piece.figure for piece in sample]) > len(sample):
        return "left" if left > right and left >= 0.9 * len(sample) else "right"
    return "right" if right > left and right >= 0.8 * len(sample) else "left"
