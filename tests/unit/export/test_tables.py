"""Spans and figures in each format that holds tables."""

import csv
import io

import openpyxl
import pytest
from lxml import html

from broadsheet import LimitError, export_stacked
from broadsheet.export.numbers import decimal_mark, read_numbers
from broadsheet.model.text import STRUCK, SUPERSCRIPT, Span
from support.blocks import block, cell_texts, document, exported, rendered, table

GRID = [["Region", "2025", ""], ["", "Q1", "Q2"], ["North", "10", "20"], ["", "", "40"]]


def spanning(**options):
    rows = [["Region", "2025", None], [None, "Q1", "Q2"], ["North", "10", "20"], [None, None, "40"]]
    return document(table(rows, {(0, 0): (2, 1), (0, 1): (1, 2), (2, 0): (2, 1)}, header_rows=2), **options)


def workbook(data):
    return openpyxl.load_workbook(io.BytesIO(data))


def values(rows, prose=""):
    numbers = read_numbers(rows, 1, decimal_mark([rows], prose))
    return [numbers[y, len(row) - 1].value if (y, len(row) - 1) in numbers else row[-1] for y, row in enumerate(rows)][
        1:
    ]


def column(*texts, head="x", prose=""):
    return values([[text] for text in (head, *texts)], prose)


@pytest.mark.parametrize("page", [lambda doc: rendered(doc.markdown), lambda doc: html.fromstring(doc.html)])
def test_html_keeps_spans(page):
    root = page(spanning())
    assert cell_texts(root) == [["Region", "2025"], ["Q1", "Q2"], ["North", "10", "20"], ["", "40"]]
    assert root.xpath(".//*[@rowspan=2]/text()") == ["Region", "North"]
    assert root.xpath(".//th[@colspan=2]/text()") == ["2025"]


def test_flat_formats_shift_nothing():
    doc = spanning(table_format="pipe")
    assert cell_texts(rendered(doc.markdown)) == GRID
    assert cell_texts(rendered(doc.chunks[0].text)) == GRID
    assert list(csv.reader(io.StringIO(exported(doc, "csv").decode()))) == GRID
    assert doc.text == "Region  2025\n        Q1    Q2\nNorth   10    20\n              40\n"


def test_json_has_the_grid_and_the_spans():
    (found,) = spanning().to_dict()["tables"]
    assert found["rows"] == GRID
    assert [(cell["row_span"], cell["column_span"]) for cell in found["cells"][:2]] == [(2, 1), (1, 2)]


def test_a_workbook_merges_cells():
    sheet = workbook(exported(spanning(), "xlsx")).active
    assert sorted(map(str, sheet.merged_cells.ranges)) == ["A1:A2", "A3:A4", "B1:C1"]
    assert list(sheet.values) == [("Region", "2025", None), (None, "Q1", "Q2"), ("North", 10, 20), (None, None, 40)]


def test_each_table_has_a_sheet_and_a_csv_file():
    doc = document(table([["a"], ["é"]]), table([["b"], ["2"]], pages=[2, 2]))
    assert workbook(exported(doc, "xlsx")).sheetnames == ["Table 1 (page 1)", "Table 2 (page 2)"]
    assert doc.export("csv", "x") == [("x-table-1.csv", "\ufeffa\r\né\r\n".encode()), ("x-table-2.csv", b"b\r\n2\r\n")]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[("1,234.56", 1234.56), ("1.234,56", 1234.56), ("1 234,56", 1234.56), ("1'234.56", 1234.56)],
        *[("1,234,567", 1234567), ("12,34,567.00", 1234567), ("0.125", 0.125), (".5", 0.5), ("0", 0), ("42", 42)],
        *[("-5", -5), ("−5.5", -5.5), ("(1,200.00)", -1200), ("12.50-", -12.5), ("$ (3.10)", -3.1), ("-$4", -4)],
        *[("$1,200", 1200), ("12,50\u00a0€", 12.5), ("EUR 3.50", 3.5), ("12.5%", 0.125), ("(7)%", -0.07), ("+2", 2)],
    ],
)
def test_an_unambiguous_figure_is_a_number(text, value):
    assert column(text) == [value]


@pytest.mark.parametrize(
    "text",
    [
        *["007", "00.50", "12345678", "4111 1111 1111 1111", "1234567890123456.5", "+441234567890", "12-34-56"],
        *["01/02/2024", "1.2.2024", "2024-01-02", "12:30", "1e5", "NaN", "1,23,4", "1.", "(5", "--5", "٣", "1 2"],
        *["1,234", "1.234", "5 kg", "100¹"],
    ],
)
def test_anything_else_stays_as_printed(text):
    assert column(text) == [text]


def test_the_neighbours_settle_what_a_separator_means():
    assert column("1,234", "5.50") == [1234, 5.5]
    assert column("1,234", "5,50") == [1.234, 5.5]
    assert column("1.234", "980") == [1234, 980]
    assert column("1,234", prose="Sales for the year") == [1234]


def test_identifiers_stay_text():
    assert column("123456", "654321", head="Account No.") == ["123456", "654321"]
    assert column("123.456.789", head="Account") == ["123.456.789"]
    assert column("1041", "1042", head="No.") == ["1041", "1042"]
    assert column("02134", "90210") == ["02134", "90210"]
    assert column("12.05", "13.05", head="Date posted") == ["12.05", "13.05"]
    assert values([["Item", "Value"], ["Account number", "123456"], ["Days", "30"]]) == ["123456", 30]


def test_quantities_under_similar_headings_are_numbers():
    assert column("12", head="Number of staff") == [12]
    assert column("12", "3400", head="Number") == [12, 3400]
    assert column("12.05", head="Year to date") == column("12.05", head="Credit card") == [12.05]
    assert values([["Item", "Qty"], ["Invoice for cables", "250"]]) == [250]
    assert column("1200", head="Account balance") == [1200]
    assert column("38000000", "512000", head="Population") == [38000000, 512000]


def test_a_number_is_shown_as_printed():
    sheet = workbook(exported(document(table([["x"], ["$1,200.50"], ["(3.0)"], ["5%"]])), "xlsx")).active
    assert [cell.number_format for cell in sheet["A"][1:]] == ["\\$#,##0.00", "0.0;\\(0.0\\)", "0%"]


def test_raised_and_struck_figures_do_not_change_an_amount():
    cells = [["100", Span("1", SUPERSCRIPT)], ["100", Span("2", note="2")], Span("30", STRUCK)]
    doc = document(table([["x"], *([cell] for cell in cells)]))
    assert [row[0] for row in workbook(exported(doc, "xlsx")).active.values] == ["x", "100¹", "100[2]", "~~30~~"]


def test_a_cell_too_long_for_a_spreadsheet_is_refused_not_cut():
    with pytest.raises(LimitError, match="page 1"):
        document(table([["x" * 40_000]])).export("xlsx")


def test_a_document_without_tables_gives_an_empty_workbook_and_no_csv():
    doc = document(block("Prose"))
    assert workbook(exported(doc, "xlsx")).sheetnames == ["No tables"]
    assert doc.export("csv") == []


def test_tables_with_one_header_are_stacked_with_their_source():
    january = document(table([["Day", "Paid in"], ["3", "1.50"]]), table([["Rate"], ["2%"]]))
    february = document(table([["DAY", "Paid\nin"], ["4", "-2.00"], ["5", None]]))
    (file,) = export_stacked([("jan.pdf", january.tables), ("=feb.pdf", february.tables)])
    assert [list(sheet.values) for sheet in workbook(file.data)] == [
        [("Source", "Day", "Paid in"), ("jan.pdf", 3, 1.5), ("=feb.pdf", 4, -2), ("=feb.pdf", 5, None)],
        [("Source", "Rate"), ("jan.pdf", 0.02)],
    ]


def test_stacking_keeps_spans():
    (file,) = export_stacked([("a", spanning().tables), ("b", spanning().tables)])
    merged = workbook(file.data).active.merged_cells.ranges
    assert sorted(map(str, merged)) == ["A1:A2", "B1:B2", "B3:B4", "B5:B6", "C1:D1"]
