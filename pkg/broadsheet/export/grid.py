"""A table's cells laid out row by row."""

from broadsheet.export.spans import flat_text
from broadsheet.model.table import Cell, Table


def needs_spans(table: Table) -> bool:
    """A flat grid would leave it unclear what a cell covers. A group row across the whole table is clear anyway."""
    return any(
        cell.row_span > 1
        or (cell.column_span > 1 and (cell.column_span < table.column_count or cell.row < table.header_rows))
        for cell in table.cells
    )


def grid_rows(table: Table) -> list[list[tuple[int, Cell | None]]]:
    """Each row's cells with their columns: None for a blank place, and nothing for a place under a span."""
    rows: list[dict[int, Cell | None]] = [dict.fromkeys(range(table.column_count)) for _ in range(table.row_count)]
    for cell in table.cells:
        rows[cell.row][cell.column] = cell
        if cell.row_span > 1 or cell.column_span > 1:
            for row in rows[cell.row : cell.row + cell.row_span]:
                for column in range(cell.column, cell.column + cell.column_span):
                    if row.get(column, cell) is None:
                        del row[column]
    return [list(row.items()) for row in rows]


def text_rows(table: Table) -> list[list[str]]:
    """The text of every place. A spanning cell fills only its first, so nothing shifts."""
    rows = [[""] * table.column_count for _ in range(table.row_count)]
    for cell in table.cells:
        rows[cell.row][cell.column] = flat_text(cell.spans).strip()
    return rows
