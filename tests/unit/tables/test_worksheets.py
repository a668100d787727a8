"""Tables with few cells filled in."""

import pytest

from support.table_drawing import Grid, Look, Sheets, tables_of

HEADER = ["Sample", "Mass", "Volume", "Density"]
LABELS = ["Copper", "Oak", "Sea water", "Granite", "Cork"]


def typeset(grid, **look):
    sheets = Sheets()
    sheets.y = 150
    sheets.table(grid, Look(padding=12, gap=40, **look))
    return sheets


@pytest.mark.parametrize("borders", ["grid", "inner", "rows", "booktabs", "columns", "zebra"])
@pytest.mark.parametrize("labels", [LABELS, list("12345")])
@pytest.mark.parametrize("corner", ["Sample", ""])
def test_only_the_header_and_the_labels_are_filled(borders, labels, corner):
    grid = Grid([corner, *HEADER[1:]], [[label, "", "", ""] for label in labels], "llll")
    assert tables_of(typeset(grid, borders=borders)) == [grid.expected()]


def test_a_later_heading_is_taller_than_the_first():
    grid = Grid(["Sample", "Mass of Sample", "Volume"], [[label, "", ""] for label in LABELS], "lll")
    assert tables_of(typeset(grid, borders="rows")) == [grid.expected()]


def test_only_the_header_is_shaded():
    grid = Grid(HEADER, [[label, "", "", ""] for label in LABELS], "llll")
    sheets = typeset(grid)
    sheets.shade(54, 150, 400, 174)
    assert tables_of(sheets) == [grid.expected()]


def test_rows_are_tall_enough_to_write_in():
    sheets = Sheets()
    for x, text in zip((60, 180, 300, 420), HEADER, strict=True):
        sheets.text(x, 114, text, "Helvetica-Bold")
    for y in (100, *range(120, 500, 75)):
        sheets.rule(54, y, 540, y)
    for number, label in enumerate(LABELS):
        sheets.text(60, 134 + 75 * number, label)
    assert tables_of(sheets) == [[HEADER, *[[label, "", "", ""] for label in LABELS]]]


def test_a_wrapped_header_over_blank_rows_is_one_row():
    grid = Grid(["Time of Reading", "Height of Column"], [["", ""]] * 4, "ll")
    assert tables_of(typeset(grid, borders="grid")) == [grid.expected()]


def test_a_nearly_empty_grid_is_no_chart():
    rows = [["Week", "Mon", "", "", "", ""], *[[f"W{number}", "", "", "", "", ""] for number in range(8)]]
    assert tables_of(typeset(Grid(rows[0], rows[1:], "llllll"), borders="grid")) == [rows]


@pytest.mark.parametrize("borders", ["rows", "grid"])
def test_one_column_under_a_heading(borders):
    sheets = Sheets()
    for number, text in enumerate(["Materials", *LABELS]):
        sheets.text(60, 114 + 20 * number, text, "Helvetica" if number else "Helvetica-Bold")
    for y in range(100, 221, 20):
        sheets.rule(54, y, 300, y)
    for x in (54, 300) if borders == "grid" else ():
        sheets.rule(x, 100, x, 220)
    assert tables_of(sheets) == [[[text] for text in ["Materials", *LABELS]]]


def test_short_lines_under_a_ruled_running_head_are_no_worksheet():
    sheets = Sheets()
    sheets.text(54, 54, "Field Guide")
    sheets.text(520, 54, "7 / 120")
    for y in (42, 60, 180):
        sheets.rule(54, y, 558, y)
    for number, label in enumerate(LABELS):
        sheets.text(54, 80 + 20 * number, label)
    assert tables_of(sheets) == []
