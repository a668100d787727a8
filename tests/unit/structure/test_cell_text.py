"""A table is written as its page arrives, unless its text depends on the other pages."""

import pytest

from support.typeset import Pages, prose


def ruled_table(pages, lines, font="Times-Roman"):
    pages.canvas.grid([72, 300, 420], [692, 672, 632, 612])
    for y, left, right in ((114, ["Item"], "Cost"), (134, lines, "12.50"), (174, ["Postage"], "3.20")):
        pages.lines(76, y, left, font=font)
        pages.text(304, y, right, font)


@pytest.mark.parametrize("leader", ["", " . . . . . ."])
@pytest.mark.parametrize("spelling", ["riverside", "river-side"])
def test_a_later_page_decides_a_hyphen_in_a_cell(spelling, leader):
    pages = Pages()
    ruled_table(pages, ["Rent of the river-" + leader, "side barn"])
    pages.turn_page()
    pages.paragraph(72, 100, f"The {spelling} barn was let. {prose(1)}")
    assert pages.convert().tables[0].rows[1][0] == f"Rent of the {spelling} barn"


@pytest.mark.parametrize(("body", "cell"), [("Courier", "| Postage |"), ("Times-Roman", "| `Postage` |")])
def test_a_later_page_decides_whether_a_monospaced_cell_is_code(body, cell):
    pages = Pages()
    ruled_table(pages, ["Rent"], "Courier")
    pages.turn_page()
    pages.paragraph(72, 100, prose(1, 200), font=body)
    assert cell in pages.convert().markdown
