"""Tables as a workbook: a sheet for each, with merged cells and real numbers."""

import io
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any

from broadsheet.errors import LimitError
from broadsheet.export.grid import text_rows
from broadsheet.export.numbers import decimal_mark, read_numbers
from broadsheet.model.table import Table

MIN_COLUMN_WIDTH, MAX_COLUMN_WIDTH = 8, 60  # characters
_CREATED = datetime(2000, 1, 1)  # fixed, so that the same tables give the same bytes


def to_xlsx(tables: Sequence[Table], names: Sequence[str], prose: str = "") -> bytes:
    """`prose` is text from around the tables. Its language can tell what 1,250 means."""
    import xlsxwriter

    output = io.BytesIO()
    grids = [text_rows(table) for table in tables]
    mark = decimal_mark(grids, prose)
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        book.set_properties({"created": _CREATED})

        @cache
        def style(number_format: str, side: str, header: bool, wrap: bool) -> Any:
            properties = {"num_format": number_format, "align": side, "bold": header, "text_wrap": wrap}
            return book.add_format({**properties, "valign": "top"})

        for table, rows, name in zip(tables, grids, names, strict=True):
            _write_sheet(book.add_worksheet(name), table, rows, mark, style)
        if not tables:
            book.add_worksheet("No tables")
    return output.getvalue()


def _write_sheet(sheet: Any, table: Table, rows: list[list[str]], mark: str | None, style: Any) -> None:
    numbers = read_numbers(rows, table.header_rows, mark)
    sides = table.alignments or ["left"] * table.column_count
    widths = [MIN_COLUMN_WIDTH] * table.column_count
    for cell in table.cells:
        y, x = cell.row, cell.column
        text, number, header = rows[y][x], numbers.get((y, x)), y < table.header_rows
        side = "right" if number else "center" if header and cell.column_span > 1 else sides[x]
        look = style(number.format if number else "@", side, header, len(text) > MAX_COLUMN_WIDTH or "\n" in text)
        if cell.row_span > 1 or cell.column_span > 1:
            sheet.merge_range(y, x, y + cell.row_span - 1, x + cell.column_span - 1, "", look)
        if cell.column_span == 1:
            widths[x] = max(widths[x], min(len(text) + 2, MAX_COLUMN_WIDTH))
        if number:
            failed = sheet.write_number(y, x, number.value, look)
        else:
            failed = text and _write_text(sheet, y, x, text, look)
        if failed:
            raise LimitError(f"The table on page {cell.page} is too large for a spreadsheet. Export it as CSV.")
    for x, width in enumerate(widths):
        sheet.set_column(x, x, width)
    if 0 < table.header_rows < table.row_count:
        sheet.freeze_panes(table.header_rows, 0)


def _write_text(sheet: Any, y: int, x: int, text: str, look: Any) -> Any:
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take this for ready-made XML
        return sheet.write_rich_string(y, x, text[0], text[1], text[2:], look)
    return sheet.write_string(y, x, text, look)
