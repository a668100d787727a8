"""A table as CSV, or as tab-separated text for the clipboard."""

import csv
import io
import re

from broadsheet.export.grid import text_rows
from broadsheet.export.numbers import is_amount
from broadsheet.model.table import Table

_FORMULA_SIGNS = "=+-@＝＋－＠"
# Spreadsheets in much of Europe split a CSV line at semicolons, which starts a cell in the middle of ours.
_INNER_FORMULA = re.compile(rf'(?<=[;\t\n])(?="*[{re.escape(_FORMULA_SIGNS)}]\S)')


def inert(text: str) -> str:
    """The text in a form that no spreadsheet takes for a formula. A negative amount stays a number."""
    if not text or (text[0] in "+-−–" and is_amount(text)):
        return re.sub("^[−–]", "-", text)
    if text.lstrip('"')[:1] in tuple(_FORMULA_SIGNS) and text.strip("-"):
        text = "'" + text
    return _INNER_FORMULA.sub("'", text)


def to_csv(table: Table) -> str:
    return _delimited(table, "excel")


def to_tsv(table: Table) -> str:
    return _delimited(table, "excel-tab")


def _delimited(table: Table, dialect: str) -> str:
    output = io.StringIO()
    csv.writer(output, dialect).writerows(map(inert, row) for row in text_rows(table))
    return output.getvalue()
