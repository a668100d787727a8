"""Labelled sums under a table, as an invoice sets them: flush with its amounts, but not bound to its other columns."""

from bisect import bisect
from collections.abc import Iterable

from broadsheet.model.geometry import Box, union
from broadsheet.model.lines import Line, join_row
from broadsheet.model.table import Cell, Table
from broadsheet.tables.index import PROSE_WORDS
from broadsheet.tables.wording import CURRENCY, is_amount

REACH = 1.5  # em of white above a sum
INSET_REACH = 3.5  # em, for one whose label is set far in: it cannot start a table of its own
FLUSH = 0.5  # em
PADDING = 1.5  # em: outside the rules, a sum may stand at their very end


def is_sum(row: list[Line]) -> bool:
    label = row[0]
    named = not is_amount(label.text) and len(label.words) < PROSE_WORDS
    return named and is_amount(row[-1].text) and all(CURRENCY.fullmatch(sign.text) for sign in row[1:-1])


def is_inset(label: Line, box: Box) -> bool:
    return label.x0 > box.x0 + box.width / 3


def amounts_end(table: Table) -> float | None:
    """The right edge of the amounts in the last column; None if the table has nothing to sum."""
    last = table.column_count - 1
    cells = [cell for cell in table.cells[-3 * last - 3 :] if cell.column == last and cell.row >= table.header_rows]
    ends = [cell.lines[0].x1 for cell in cells if is_amount(cell.lines[0].text)]
    return ends[-1] if ends and last > 1 else None


def take_totals(table: Table, end: float, below: Iterable[list[Line]], em: float) -> list[Line]:
    """Add them to the table as rows. Returns their lines."""
    taken: list[Line] = []
    farthest = max(end + FLUSH * em, min(table.box.x1 + 1, end + PADDING * em))
    for row in below:
        label, box = row[0], table.box
        near = label.top - box.bottom < (INSET_REACH if is_inset(label, box) else REACH) * em
        if not (near and is_sum(row) and label.x0 > box.x0 - em and end - FLUSH * em < row[-1].x1 < farthest):
            break
        _add_row(table, label, join_row(row[1:]))
        taken += row
    return taken


def _add_row(table: Table, label: Line, amount: Line) -> None:
    xs, last, row = table.column_edges, table.column_count - 1, table.row_count
    top, bottom = table.box.bottom, max(union([label, amount]).bottom, table.box.bottom)
    place = min(max(bisect(xs, (label.x0 + label.x1) / 2) - 1, 0), last - 1)
    above = table.cells[-2]
    if above.row == row - 1 and above.column and abs(above.lines[0].x0 - label.x0) < 1:
        place = above.column
    table.cells += [
        Cell(row, place, table.page, Box(min(xs[place], label.x0), top, xs[last], bottom), [label]),
        Cell(row, last, table.page, Box(xs[last], top, xs[-1], bottom), [amount]),
    ]
    table.row_count += 1
    table.row_edges.append(bottom)
    table.box = table.box._replace(bottom=bottom)
