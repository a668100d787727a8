"""Tables that run over pages."""

import pytest

from broadsheet.pipeline import convert
from support.table_drawing import Grid, Look, Sheets

HEADER = ["Date", "Payee", "Debit", "Credit", "Balance"]
ROWS_ON_FIRST_PAGE = 41


def statement(length, credit_until=1000):
    rows = [
        [f"{n % 28 + 1:02}/03/2025", f"Shop {chr(65 + n % 26)}", *amounts, f"{9000 - 7 * n:,}.25"]
        for n in range(length)
        for amounts in [["", f"{n}.10"] if n % 3 == 0 and n < credit_until else [f"{n}.40", ""]]
    ]
    return Grid(HEADER, rows, "llrrr")


def converted(grid, **look):
    sheets = Sheets()
    sheets.table(grid, Look(**look))
    return convert(sheets.pdf())


@pytest.mark.parametrize("repeat_header", [True, False])
@pytest.mark.parametrize("borders", ["none", "grid", "booktabs", "zebra"])
def test_three_pages_make_one_table_though_a_column_falls_empty(borders, repeat_header):
    grid = statement(100, credit_until=30)
    document = converted(grid, borders=borders, repeat_header=repeat_header)
    assert [table.rows for table in document.tables] == [grid.expected()]
    assert [part.page for part in document.blocks[0].parts] == [1, 2, 3]
    assert [entry.detail for entry in document.aside] == ["repeated table header"] * 2 * repeat_header


def test_a_cell_of_leader_dots_is_blank_on_every_page():
    grid, dotted = statement(60), statement(60)
    for row in dotted.rows:
        row[2:4] = [text or "........" for text in row[2:4]]
    document = converted(dotted, borders="grid", repeat_header=False)
    assert [table.rows for table in document.tables] == [grid.expected()]


@pytest.mark.parametrize("borders", ["none", "rows"])
def test_last_row_alone_on_its_page(borders):
    grid = statement(ROWS_ON_FIRST_PAGE + 1)
    document = converted(grid, borders=borders, repeat_header=False)
    assert len(document.pages) == 2
    assert [table.rows for table in document.tables] == [grid.expected()]


@pytest.mark.parametrize("bold_header", [True, False])
@pytest.mark.parametrize("borders", ["none", "grid"])
def test_another_table_of_equal_width_stays_apart(borders, bold_header):
    first = statement(ROWS_ON_FIRST_PAGE)
    second = Grid(["When", "Buyer", "Paid", "Owed", "Position"], statement(8).rows, "llrrr")
    sheets = Sheets()
    sheets.table(first, Look(borders=borders, bold_header=bold_header))
    sheets.new_page()
    sheets.table(second, Look(borders=borders, bold_header=bold_header))
    assert [table.rows for table in convert(sheets.pdf()).tables] == [first.expected(), second.expected()]


@pytest.mark.parametrize(("caption", "count"), [("Table 1 (continued)", 1), ("Table 2. The savings account", 2)])
def test_a_caption_says_whether_it_goes_on(caption, count):
    sheets = Sheets()
    sheets.table(statement(ROWS_ON_FIRST_PAGE), Look(borders="booktabs"))
    sheets.new_page()
    sheets.y = 110
    sheets.prose(caption, "Helvetica-Bold")
    sheets.table(statement(5), Look(borders="booktabs"))
    document = convert(sheets.pdf())
    assert len(document.tables) == count
    assert "continued" not in document.markdown


def test_row_cut_by_the_page_break_is_one_row():
    sheets = Sheets()
    first, rest = statement(ROWS_ON_FIRST_PAGE), statement(4)
    sheets.table(first, Look(borders="grid"))
    sheets.new_page()
    sheets.table(Grid(HEADER, [["", "and sons", "", "", ""], *rest.rows], "llrrr"), Look(borders="grid"))
    first.rows[-1][1] += " and sons"
    assert [table.rows for table in convert(sheets.pdf()).tables] == [first.expected() + rest.rows]
