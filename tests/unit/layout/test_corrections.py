from broadsheet.model.corrections import DrawTable, Exclude, NotTable, Restore, SetGutters, SetRole
from broadsheet.model.geometry import Box
from support.ledger import assert_every_word_accounted_for
from support.typeset import Pages, outline, prose, texts

ROWS = [["Crop", "Tonnes", "Price"], ["Wheat", "120", "210.50"], ["Barley", "85", "180.00"], ["Oats", "40", "165.25"]]
TABLE_AREA = Box(60, 285, 420, 350)


def report():
    pages = Pages()
    pages.paragraph(72, 150, prose(1))
    for row, cells in enumerate(ROWS):
        for column, cell in enumerate(cells):
            pages.text(72 + 130 * column, 300 + 14 * row, cell)
    pages.text(300, 760, "7")
    return pages


def corrected(*corrections):
    document = report().convert(corrections=corrections)
    assert_every_word_accounted_for(document)
    return document


def test_not_a_table():
    assert corrected().tables[0].rows == ROWS
    document = corrected(NotTable(1, TABLE_AREA))
    assert not document.tables
    assert "Wheat 120 210.50" in document.markdown


def test_a_drawn_table_follows_its_dividers():
    (table,) = corrected(DrawTable(None, TABLE_AREA, columns=(300,))).tables
    assert table.method == "manual"
    assert table.rows[1] == ["Wheat 120", "210.50"]


def test_a_correction_for_another_page_changes_nothing():
    assert corrected(NotTable(2, TABLE_AREA)).markdown == corrected().markdown


def test_an_excluded_region_goes_to_the_ledger():
    document = corrected(Exclude(1, TABLE_AREA))
    assert texts(document) == [prose(1)]
    assert "Barley" in next(entry.text for entry in document.aside if entry.reason == "excluded")


def test_restoring_a_page_number():
    (entry,) = corrected().aside
    document = corrected(Restore(1, entry.box))
    assert texts(document)[-1] == "7"
    assert not document.aside


def test_gutters_set_by_hand():
    document = corrected(SetGutters(1, (180, 310)))
    assert " ".join(texts(document)[1:]).startswith("Crop Wheat Barley Oats Tonnes 120")
    assert document.pages[0].bands[0].verdict == "manual"


def test_a_chosen_role():
    assert outline(corrected(SetRole(1, Box(60, 130, 560, 220), "heading", 3))) == [(3, prose(1))]


def test_a_correction_for_one_page_overrules_one_for_all():
    assert not corrected(DrawTable(None, TABLE_AREA), NotTable(1, TABLE_AREA)).tables
    assert corrected(Exclude(None, TABLE_AREA), Restore(1, TABLE_AREA)).markdown == corrected().markdown
