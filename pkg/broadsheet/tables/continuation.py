"""How the columns of a table on one page answer to those on the page before."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from broadsheet.model.content import Words
from broadsheet.model.geometry import union
from broadsheet.model.lines import Line, rows_of
from broadsheet.model.table import Cell, Table
from broadsheet.model.text import Span
from broadsheet.model.wording import LEADER
from broadsheet.tables.index import COLUMN_GAP, side_by_side
from broadsheet.tables.wording import CURRENCY, FIGURE, YEAR

SAME_EDGE = 0.5  # em
SAMPLE = 400  # cells from the start of a table tell its columns well enough


class Column(NamedTuple):
    """The ink of a column's body, in the table's upright frame."""

    x0: float
    x1: float
    start: float  # where its cells typically start and end
    end: float
    figures: float  # the share of its cells


def is_figure(cell: Cell) -> bool:
    return FIGURE.fullmatch(cell.lines[0].text) is not None


def has_own_header(part: Table) -> bool:
    """Its first row is set like a header, or has words or years where the rows below have figures."""
    first = [cell for cell in part.cells if cell.row == 0]
    rest = part.cells[len(first) :]
    if len(first) < 2 or not rest:
        return False
    if all(map(_is_bold, first)) and 2 * sum(map(_is_bold, rest)) < len(rest):
        return part.header_rows > 0 or not any(map(is_figure, first))
    columns = _columns(rest, part.column_count)
    headings = [cell for cell in first if (column := columns[cell.column]) and column.figures > 0.7]
    years = part.header_rows > 0 and all(YEAR.fullmatch(cell.lines[0].text) for cell in headings)
    return bool(headings) and (years or 2 * sum(map(is_figure, headings)) < len(headings))


def match_columns(table: Table, part: Table) -> list[int] | None:
    """For each column of a part that has no header, the table's column that it stands under."""
    known = _columns([cell for cell in table.cells[:SAMPLE] if cell.row >= table.header_rows], table.column_count)
    for cell in table.cells[:SAMPLE]:
        if cell.column_span == 1 and known[cell.column] is None:  # only its heading so far
            known[cell.column] = _column([cell])._replace(figures=0.5)
    own = _columns(part.cells, part.column_count)
    near = SAME_EDGE * part.cells[0].lines[0].size
    shifts = [0.0]
    if known[0] and own[0] and (part.row_count > 1 or len(own) == len(known)):  # facing pages have other margins
        shifts.append(known[0].x0 - own[0].x0)
    for shift in shifts:
        places = [_place(column, known, shift, near, part.row_count == 1) for column in own]
        for at in [at for at, column in enumerate(own) if column is None]:  # ruled, but blank on this page
            places[at] = places[at - 1] + 1 if at else 0
        enough = 2 * len(places) > len(known) or part.row_count == 1
        if enough and -1 not in places and places[-1] < len(known) and all(a < b for a, b in pairwise(places)):
            return places
    return None


def lone_row(indices: Sequence[int], words: Words, page: int) -> Table | None:
    """These words as a table of one row that ends in a figure. Alone on its page, such a row passes for text."""
    lines = [_line([index], words) for index in indices]
    groups = side_by_side(lines, COLUMN_GAP * lines[0].size)
    for place in range(len(groups) - 2, -1, -1):
        if len(groups[place]) == 1 and CURRENCY.fullmatch(groups[place][0].text):
            groups[place : place + 2] = [groups[place] + groups[place + 1]]
    cells = []
    for column, group in enumerate(groups):
        printed = [_line([line.words[0] for line in row], words) for row in rows_of(group)]
        text = " ".join([line.text for line in printed])
        cells.append(Cell(0, column, page, union(printed), printed, spans=[Span(LEADER.sub("", text).strip())]))
    if len(cells) < 2 or not is_figure(cells[-1]):
        return None
    return Table(page, union(lines), cells, 1, len(cells), [], [], "whitespace", 1.0, header_rows=0)


def _line(indices: list[int], words: Words) -> Line:
    first = indices[0]
    text = "".join([("" if words.glued[index] else " ") + words.text[index] for index in indices]).strip()
    x0, top, _, bottom = words.boxes[first].tolist()
    x1, size = float(words.boxes[indices[-1], 2]), float(words.size[first])
    return Line(text, x0, top, x1, bottom, size, words.styles[words.style[first]], indices, len(indices) == 1)


def _is_bold(cell: Cell) -> bool:
    return cell.lines[0].style.bold


def _columns(cells: list[Cell], count: int) -> list[Column | None]:
    columns: list[list[Cell]] = [[] for _ in range(count)]
    for cell in cells:
        if cell.column_span == 1:
            columns[cell.column].append(cell)
    return [_column(each) if each else None for each in columns]


def _column(cells: list[Cell]) -> Column:
    starts, ends = [cell.lines[0].x0 for cell in cells], [cell.lines[0].x1 for cell in cells]
    return Column(min(starts), max(ends), median(starts), median(ends), sum(map(is_figure, cells)) / len(cells))


def _place(column: Column | None, known: list[Column | None], shift: float, near: float, lone: bool) -> int:
    """The first known column that shares an edge or its centre, and holds the same kind of text.

    A lone row may also have a word such as "Total" in a column of figures.
    """
    for place, other in enumerate(known):
        if column and other and (abs(column.figures - other.figures) < 0.75 or (lone and not column.figures)):
            start, end = column.start + shift - other.start, column.end + shift - other.end
            offsets = start, end, (start + end) / 2, column.x0 + shift - other.x0, column.x1 + shift - other.x1
            if min(map(abs, offsets)) <= near:
                return place
    return -1
