"""A table that the user drew."""

from bisect import bisect_left
from dataclasses import replace

from broadsheet.model.corrections import DrawTable
from broadsheet.model.geometry import shared_area, union
from broadsheet.model.lines import Line, Sheet
from broadsheet.model.table import Table
from broadsheet.options import Options
from broadsheet.tables.grid import draft_table, find_slots, finish_table
from broadsheet.tables.rulings import rulings_of
from broadsheet.tables.spans import slots_between


def manual_table(
    fragments: list[Line], sheet: Sheet, options: Options, correction: DrawTable
) -> tuple[list[Table], list[Line]]:
    box = correction.box
    xs = _inner(correction.columns, box.x0, box.x1)
    ys = _inner(correction.rows, box.top, box.bottom)
    inside: list[Line] = []
    remaining: list[Line] = []
    for fragment in fragments:
        if box.top <= (fragment.top + fragment.bottom) / 2 <= box.bottom:
            for part in _cut_at(fragment, [box.x0, *(xs or ()), box.x1], sheet):
                (inside if box.holds_centre_of(part) else remaining).append(part)
        else:
            remaining.append(fragment)
    if not inside:
        return [], fragments
    rulings = rulings_of(sheet).within(box)
    if xs is not None:
        rulings = replace(rulings, upright=[])
    draft = draft_table(inside, box, rulings, sheet, options, xs)
    if ys is None:
        slots, header_rows = find_slots(draft, sheet)
    else:
        slots, header_rows = slots_between(draft.pieces, ys), 1
    edges = None if ys is None else [box.top, *ys, box.bottom]
    table = finish_table(draft, slots, header_rows, sheet.content.number, "manual", edges)
    table.reason = "Drawn by hand."
    return [table], remaining


def followed(correction: DrawTable, tables: list[Table]) -> DrawTable:
    """The correction with the height of the tables that stand at its place on this page, and at least their width."""
    met = [table.box for table in tables if shared_area(table.box, correction.box) > 0]
    if not met:
        return correction
    reach, box = union(met), correction.box
    return replace(correction, box=reach._replace(x0=min(box.x0, reach.x0), x1=max(box.x1, reach.x1)))


def _inner(dividers: tuple[float, ...] | None, low: float, high: float) -> list[float] | None:
    return None if dividers is None else sorted({each for each in dividers if low < each < high})


def _cut_at(fragment: Line, xs: list[float], sheet: Sheet) -> list[Line]:
    """Each word goes to the side on which its centre lies."""
    if fragment.turned:
        return [fragment]
    sides = [bisect_left(xs, (sheet.x0[word] + sheet.x1[word]) / 2) for word in fragment.words]
    stops = [place for place in range(1, len(sides)) if sides[place] != sides[place - 1]]
    return [sheet.part(fragment, start, stop) for start, stop in zip([0, *stops], [*stops, len(sides)], strict=True)]
