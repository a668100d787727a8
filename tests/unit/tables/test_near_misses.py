"""Ordinary tables that resemble styled ones, and must be read as they stand."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from broadsheet.pipeline import convert
from support.table_drawing import Sheets, tables_of

BOLD = "Helvetica-Bold"
ITEMS = ["Rope", "Nails", "Paint", "Crates", "Wire", "Canvas"]


def drawn(rows, xs=(60, 200, 340), rules=(), walls=(), top=150, pitch=20, sheets=None):
    sheets = sheets or Sheets()
    for at, row in enumerate(rows):
        for x, text in zip(xs, row, strict=False):
            if text:
                sheets.text(x, top + 14 + pitch * at, text, "Helvetica" if at else BOLD)
    for y in rules:
        sheets.rule(54, y, 454, y)
    for x in walls:
        sheets.rule(x, rules[0], x, rules[-1])
    return sheets


def test_dates_that_happen_to_be_centred_stay_in_their_rows():
    dates = ["", "3 May", "", "", "4 May", ""]
    rows = [["Date", "Item", "Amount"], *[[date, item, "12.00"] for date, item in zip(dates, ITEMS, strict=True)]]
    assert tables_of(drawn(rows)) == [rows]


def test_a_heading_over_the_middle_column_is_no_title():
    rows = [["Item", "Before", "After"], *[[item, "1,200", "900"] for item in ITEMS[:3]]]
    sheets = drawn(rows, (60, 239, 400), range(130, 231, 20))
    sheets.text(254 - stringWidth("Restated", BOLD, 10) / 2, 144, "Restated", BOLD)
    first = convert(sheets.pdf()).tables[0].rows[0]
    assert "Restated" in first[1]


def test_plain_units_above_the_rule_belong_to_the_header():
    body = [[item, "1.2", "30.0"] for item in ITEMS[:3]]
    sheets = drawn([["Sample", "Mass", "Length"], ["name", "kg", "mm"], *body], rules=(150, 190, 250))
    assert tables_of(sheets) == [[["Sample name", "Mass kg", "Length mm"], *body]]


def test_double_spaced_cells_of_one_boxed_row_stay_whole():
    rows = [["Party", "Address"], ["Harbour Freight", "12 Dock Road"], ["Holdings Limited", "Leeds"]]
    sheets = drawn(rows[:1], rules=(150, 172, 222), walls=(54, 194, 454))
    for y, row in zip((192, 212), rows[1:], strict=True):
        for x, text in zip((60, 200), row, strict=True):
            sheets.text(x, y, text)
    assert tables_of(sheets) == [[rows[0], ["Harbour Freight Holdings Limited", "12 Dock Road Leeds"]]]


def test_a_heading_over_a_short_grid_makes_no_stripe():
    sheets, grids = Sheets(), [[["Item", "Cost"], *[[item, "8.00"] for item in ITEMS[:count]]] for count in (2, 1)]
    for top, rows in zip((150, 258), grids, strict=True):
        drawn(rows, rules=range(top, top + 20 * len(rows) + 1, 20), walls=(54, 194, 454), top=top, sheets=sheets)
    sheets.text(60, 242, "Second quarter", BOLD)
    assert tables_of(sheets) == grids


def test_numbered_rows_with_leaders_under_a_header_are_no_contents():
    rows = [["Clause", "Service", "Days"], *[[f"2.{n}", item, str(5 * n)] for n, item in enumerate(ITEMS[:3], 1)]]
    led = [rows[0], *[[number, f"{item} {'.' * 30}", days] for number, item, days in rows[1:]]]
    assert tables_of(drawn(led)) == [rows]


@pytest.mark.parametrize("price_at", [0, 2])
def test_a_bold_line_inside_a_ruled_row_heads_no_group(price_at):
    sheets = drawn([["Item", "Qty", "Price"]], rules=(150, 170, 230, 290, 350))
    for top, item in zip((170, 230, 290), ITEMS, strict=False):
        baselines = (top + 14, top + 39, top + 51)
        for y, text in zip(baselines, (item, "In stock", "Ships from Leeds"), strict=True):
            sheets.text(60, y, text, BOLD if text == "In stock" else "Helvetica")
        sheets.text(200, baselines[price_at], "4")
        sheets.text(340, baselines[price_at], "420.00")
    assert tables_of(sheets)[0][1:] == [[f"{item} In stock Ships from Leeds", "4", "420.00"] for item in ITEMS[:3]]


def test_small_print_well_under_an_open_table_is_no_row():
    rows = [["Item", "2023", "2024"], ["Profit", "345", "585"]]
    sheets = drawn(rows, top=690, pitch=17)
    sheets.shade(54, 692, 454, 709)
    for x, text in (60, "Read the notices"), (200, "Page 26"), (340, "Harbour Freight"):
        sheets.text(x, 751, text, size=9)
    assert tables_of(sheets) == [rows]


def test_evenly_spaced_marks_keep_their_columns():
    rows = [["Item", "Stock"], *[[item, "x"] for item in ITEMS]]
    sheets = drawn(rows, rules=range(150, 291, 20))
    for y in (204, 224, 244):
        for x in (240, 280):
            sheets.text(x, y, "x")
    assert tables_of(sheets)[0][2] == ["Nails", "x", "x", "x"]


def test_a_boxed_header_with_centred_headings_is_still_a_table():
    sheets = drawn([], rules=(150, 186), walls=(54, 194, 334, 454))
    for x, y, text in (
        (60, 165, "Unit"),
        (60, 177, "price"),
        (200, 171, "Quantity"),
        (340, 165, "Net"),
        (340, 177, "sum"),
    ):
        sheets.text(x, y, text, BOLD)
    sheets.y = 200
    sheets.prose("Fill in one line for each kind of goods that you have sent to us in the last month. " * 3)
    assert len(tables_of(sheets)) == 1


def test_bars_with_bold_labels_are_a_figure():
    sheets = Sheets()
    for at, (item, length) in enumerate(zip(ITEMS, (400, 320, 250, 180), strict=False)):
        sheets.shade(60, 150 + 30 * at, 60 + length, 174 + 30 * at, 0.7)
        sheets.text(66, 166 + 30 * at, item, BOLD)
    sheets.y = 280
    sheets.prose("Figure 1. Sales of each kind")
    sheets.prose("Sales of rope rose in each of the four quarters, helped by new customers. " * 3)
    assert convert(sheets.pdf()).blocks[0].role == "figure"
