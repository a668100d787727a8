"""Tables that the file declares, and tables that the user draws."""

import numpy as np
import pytest

from broadsheet.layout.page import analyse_page
from broadsheet.model.content import Tag, TagCell
from broadsheet.model.corrections import DrawTable
from broadsheet.model.geometry import Box
from broadsheet.options import Options
from broadsheet.pdf.file import open_pdf
from broadsheet.pipeline import convert
from support.table_drawing import Grid, Look, Sheets


def tagged_tables(cells):
    """Analyse one word for each (text, x, y, row, column), tagged as that cell."""
    sheets = Sheets()
    for text, x, y, _, _ in cells:
        sheets.text(x, y, text)
    content = open_pdf(sheets.pdf()).read_page(1)
    places = {text: TagCell(1, row, column, 1, 1, row == 0) for text, _, _, row, column in cells}
    content.words.tags = [Tag("TD", n, n, cell=places[text]) for n, text in enumerate(content.words.text)]
    content.words.tag = np.arange(len(content.words))
    return analyse_page(content).tables


def test_tags_part_cells_that_only_a_space_separates():
    cells = [("Item", 54, 200, 0, 0), ("Name", 77, 200, 0, 1), ("One", 54, 214, 1, 0), ("Kite", 77, 214, 1, 1)]
    (table,) = tagged_tables(cells)
    assert (table.method, table.header_rows) == ("tagged", 1)
    assert [(cell.lines[0].text, cell.row, cell.column) for cell in table.cells] == [(c[0], c[3], c[4]) for c in cells]


def test_tags_that_contradict_the_page_are_not_followed():
    cells = [("Item", 54, 200, 0, 0), ("Name", 150, 200, 0, 1), ("One", 54, 214, 1, 1), ("Kite", 150, 214, 1, 0)]
    assert [table for table in tagged_tables(cells) if table.method == "tagged"] == []


def test_a_bibliography_that_is_tagged_as_a_table_is_a_list():
    cells = [("[1]", 54, 200, 0, 0), ("Intel", 80, 200, 0, 1), ("[2]", 54, 214, 1, 0), ("Sheldon", 80, 214, 1, 1)]
    assert tagged_tables(cells) == []


def fees(length):
    return Grid(["Fee", "Count", "Total"], [["Wire out", str(n), f"{15 * n}.00"] for n in range(1, length + 1)], "lrr")


def drawn(grid, box, **dividers):
    sheets = Sheets()
    sheets.y = 200
    sheets.table(grid, Look())
    return convert(sheets.pdf(), Options(corrections=(DrawTable(None, Box(*box), **dividers),)))


def test_a_box_alone_has_its_dividers_detected():
    (table,) = drawn(fees(3), (50, 198, 260, 266)).tables
    assert (table.method, table.confidence, table.rows) == ("manual", 1, fees(3).expected())


def test_given_dividers_cut_between_words_and_join_lines():
    (table,) = drawn(fees(2), (50, 198, 260, 250), columns=(83.5, 115), rows=(216,)).tables
    assert table.rows == [["Fee", "", "Count Total"], ["Wire Wire", "out out", "1 15.00 2 30.00"]]


@pytest.mark.parametrize(("follow", "rows"), [(True, 10), (False, 4)])
def test_a_box_can_follow_a_longer_table(follow, rows):
    assert drawn(fees(9), (50, 198, 260, 264), columns=(110, 155), follow=follow).tables[0].row_count == rows


def test_a_box_can_follow_a_longer_last_column():
    grid = Grid(
        ["Count", "Total", "Remark"],
        [["1", "15.00", "Sent"], ["2", "9.00", "Sent on to the harbour office"], ["3", "1.00", "Held"]],
        "rrl",
    )
    assert drawn(grid, (50, 198, 190, 264), columns=(99, 141), follow=True).tables[0].rows == grid.expected()


def test_a_box_around_nothing_makes_no_table():
    assert [table.method for table in drawn(fees(3), (300, 500, 400, 600)).tables] == ["whitespace"]
