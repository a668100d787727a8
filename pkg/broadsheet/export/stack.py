"""Tables with the same header, from many files, stacked into one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from broadsheet.export.grid import text_rows
from broadsheet.model.table import Cell, Table
from broadsheet.model.text import Span

SOURCE_HEADING = "Source"


def stack_tables(files: Iterable[tuple[str, Sequence[Table]]]) -> list[Table]:
    """One table for each distinct header, with the file's name in a new first column."""
    groups: dict[object, list[tuple[str, Table]]] = {}
    for name, tables in files:
        for table in tables:
            groups.setdefault(_header_key(table), []).append((name, table))
    return [_stacked(group) for group in groups.values()]


def _header_key(table: Table) -> object:
    """With no header there is no telling what the columns hold, so such a table stays alone."""
    header = text_rows(table)[: table.header_rows]
    key = tuple(tuple("".join(text.casefold().split()) for text in row) for row in header)
    return key if any(map(any, key)) else object()


def _stacked(group: list[tuple[str, Table]]) -> Table:
    first = group[0][1]
    cells = []
    if first.header_rows:
        cells.append(Cell(0, 0, first.page, first.box, [], first.header_rows, spans=[Span(SOURCE_HEADING)]))
    row_count = 0
    for name, table in group:
        skipped = table.header_rows if row_count else 0
        shift = row_count - skipped
        for row in range(table.header_rows, table.row_count):
            cells.append(Cell(row + shift, 0, table.page, table.box, [], spans=[Span(name)]))
        cells += [
            replace(cell, row=cell.row + shift, column=cell.column + 1) for cell in table.cells if cell.row >= skipped
        ]
        row_count = table.row_count + shift
    cells.sort(key=lambda cell: (cell.row, cell.column))
    alignments = first.alignments and ["left", *first.alignments]
    return replace(first, cells=cells, row_count=row_count, column_count=first.column_count + 1, alignments=alignments)
