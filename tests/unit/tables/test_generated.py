"""Properties over seeded tables. `bench.table_trials` runs the same generator at length."""

import random

import pytest

from broadsheet.model.corrections import DrawTable
from broadsheet.model.geometry import Box
from broadsheet.options import Options
from broadsheet.pipeline import convert
from support.ledger import assert_every_word_accounted_for
from support.table_drawing import ORDERS, Sheets
from support.table_generator import generated_table


def assert_cells_tile(table):
    """No place is covered twice, and none lies outside the grid."""
    places = [
        (row, column)
        for cell in table.cells
        for row in range(cell.row, cell.row + cell.row_span)
        for column in range(cell.column, cell.column + cell.column_span)
    ]
    assert len(places) == len(set(places)) >= len(table.cells)
    assert all(0 <= row < table.row_count and 0 <= column < table.column_count for row, column in places)
    assert all(cell.row_span > 0 and cell.column_span > 0 for cell in table.cells)


@pytest.mark.parametrize("seed", range(60))
def test_generated_table_comes_out_cell_for_cell(seed):
    pdf, rows = generated_table(seed)
    document = convert(pdf)
    assert [table.rows for table in document.tables] == [rows]
    assert_cells_tile(document.tables[0])
    assert_every_word_accounted_for(document)


def scattered_page(seed):
    """Words, rules and shades near the points of a coarse grid, so that they often almost make a table."""
    rng = random.Random(seed)
    sheets = Sheets(rng.choice(ORDERS), seed)
    texts = [
        "1,200",
        "(35)",
        "$",
        "Total due",
        "and more words than fit in here",
        "•",
        "Table 1",
        ":",
        "-----",
        "a ....",
        "2025",
    ]

    def x():
        return 60 + 70 * rng.randrange(6)

    def y():
        return 150 + 16 * rng.randrange(9)

    for _ in range(rng.randrange(4)):
        sheets.shade(x(), y(), x(), y(), rng.uniform(0.7, 1))
    for _ in range(rng.randrange(16)):
        level, upright = y(), x()
        sheets.rule(
            *rng.choice(
                [
                    (60, level, 480, level),
                    (x(), level, x(), level),
                    (upright, y(), upright, y()),
                    (upright, 150, upright, 294),
                ]
            )
        )
    for _ in range(rng.randrange(2, 50)):
        sheets.text(
            x() + rng.choice([3, 3, 30]), y() + rng.choice([12, 12, 6]), rng.choice(texts), size=rng.choice([10, 10, 6])
        )
    xs, ys = (rng.choice([None, tuple(axis() for _ in range(3))]) for axis in (x, y))
    corrections = (DrawTable(1, Box(55, 145, x() + 40, y() + 20), xs, ys, rng.random() < 0.5),) * (seed % 3 == 0)
    return sheets.pdf(), Options(corrections=corrections)


@pytest.mark.parametrize("seed", range(150))
def test_any_page_gives_sound_grids(seed):
    document = convert(*scattered_page(seed))
    assert [warning.message for warning in document.warnings if warning.code == "unreadable-page"] == []
    assert_every_word_accounted_for(document)
    for table in document.tables:
        assert_cells_tile(table)
        assert table.column_edges == sorted(table.column_edges)
        assert table.row_edges == sorted(table.row_edges)
