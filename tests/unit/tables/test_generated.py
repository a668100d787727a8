"""Properties over seeded tables. `bench.table_trials` runs the same generator at length."""

import pytest

from broadsheet.pipeline import convert
from support.ledger import assert_every_word_accounted_for
from support.table_generator import generated_table


@pytest.mark.parametrize("seed", range(60))
def test_generated_table_comes_out_cell_for_cell(seed):
    pdf, rows = generated_table(seed)
    document = convert(pdf)
    assert [table.rows for table in document.tables] == [rows]

    (table,) = document.tables
    places = [
        (row, column)
        for cell in table.cells
        for row in range(cell.row, cell.row + cell.row_span)
        for column in range(cell.column, cell.column + cell.column_span)
    ]
    assert len(places) == len(set(places))

    assert_every_word_accounted_for(document)
