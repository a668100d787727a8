"""What stands at the side, head or foot of the text, and when it is read."""

import pytest

from support.typeset import Pages, prose, texts

BOLD = "Times-Bold"


@pytest.mark.parametrize("margin_first", [True, False])
def test_terms_on_consecutive_lines_each_precede_their_definition(margin_first):
    pages, y, terms, expected = Pages(), 100, [], []
    for term, words, blank in ("Barge", 50, 12), ("Lock", 10, 0), ("Weir", 70, 12), ("Wharf", 50, 0):
        terms.append((y, 72, term, "Helvetica-Bold", 10.5, 0, None))
        y = pages.paragraph(170, y, prose(words, words), 370) + blank
        expected += [term, prose(words, words)]
    pages.runs = terms + pages.runs if margin_first else pages.runs + terms
    assert " ".join(texts(pages.convert(detect_tables=False))) == " ".join(expected)


def test_a_wrapped_head_beside_a_short_first_paragraph_stays_whole():
    pages = Pages()
    pages.lines(72, 100, ["Loading the", "Boats"], font=BOLD)
    pages.paragraph(170, pages.paragraph(170, 100, prose(1, 8), 370), prose(2, 150), 370)
    assert texts(pages.convert())[0] == "Loading the Boats"


def test_labels_drawn_before_all_their_values():
    pages = Pages()
    fields = [("TITLE", "Carriage of grain"), ("STATUS", "Signed"), ("PLACE", "Mill Town"), ("BOAT", "Heron")]
    for at, (label, _) in enumerate(fields):
        pages.text(72, 150 + 26 * at, label, BOLD)
    for at, (_, value) in enumerate(fields):
        pages.text(290, 147.5 + 26 * at, value)
    assert " ".join(texts(pages.convert(detect_tables=False))) == " ".join(map(" ".join, fields))


@pytest.mark.parametrize(("top", "notes_first"), [(300, False), (130, True)])
def test_notes_low_in_the_margin_follow_the_text(top, notes_first):
    pages, note = Pages(), prose(9, 30)
    pages.paragraph(50, top, note, 105, size=8)
    pages.paragraph(180, 130, prose(1, 420), 360)
    assert texts(pages.convert()) == [prose(1, 420), note][:: -1 if notes_first else 1]


def test_the_sidebar_of_a_cv_is_read_whole():
    pages = Pages()
    pages.text(50, 200, "Maria Garcia", BOLD, 16)
    pages.paragraph(50, 230, prose(1, 40), 120)
    y = pages.paragraph(220, 100, prose(2, 90), 330)
    pages.paragraph(220, max(y + 12, 198), prose(3, 150), 330)
    assert texts(pages.convert()) == ["Maria Garcia", prose(1, 40), prose(2, 90), prose(3, 150)]


def test_a_row_of_authors_astride_the_gutter_below():
    pages = Pages()
    for x, name in (50, "Maria Garcia"), (165, "Anne Dupont"), (280, "Jane Miller"):
        pages.text(x, 150, name, BOLD, 12)
    pages.paragraph(50, 200, prose(1, 110), 135, size=8)
    pages.paragraph(205, 200, prose(2, 330), 345)
    assert texts(pages.convert())[0] == "Maria Garcia Anne Dupont Jane Miller"


@pytest.mark.parametrize(
    ("x", "first", "kept"),
    [
        (108, "Mill Town and Low Field sent Word of the River Carriers, Heron and Swan, to the Clerk who had", True),
        (400, "Grain on the Move", False),
    ],
)
def test_the_first_line_of_a_double_spaced_page_is_no_running_head(x, first, kept):
    pages = Pages()
    pages.text(x, 70, first, size=11)
    for at in range(12):
        pages.text(72, 94 + 24 * at, prose(at, 21).lower().replace(".", ""), size=11)
    assert (first in pages.convert().text) == kept


def test_the_last_record_of_an_airy_table_is_no_running_foot():
    pages = Pages()
    for at in range(8):
        y = 370 + 50 * at
        for x, text in (72, "Viewed"), (200, f"Jun {at + 1}, 2025"), (330, "Seen by post@example.org"):
            pages.text(x, y, text)
    assert "Jun 8, 2025" in pages.convert().text


def test_references_after_affiliations_are_no_footnotes():
    pages = Pages()
    y = pages.paragraph(72, 100, prose(1, 500)) + 150
    for number, place in enumerate(["River Institute, Mill Town.", "Barn College, Low Field."], 1):
        end = pages.text(72, y - 3, str(number), size=5)
        pages.text(end, y, place, size=8)
        y += 10
    pages.text(72, y + 12, "References", BOLD, 8)
    pages.lines(72, y + 23, [f"{number}. {prose(number, 16)}" for number in (1, 2, 3)], size=8)
    document = pages.convert()
    assert texts(document, "heading") == ["References"]
    assert len(texts(document, "list_item")) == 3


def test_bracketed_labels_with_a_stop():
    pages = Pages()
    y = pages.lines(72, 100, [prose(1, 21)[:-1], "[41]. " + prose(2, 15)]) + 12
    pages.lines(72, y, [f"[{number}]. {prose(number, 12)}" for number in (14, 15, 16)])
    assert [block.label for block in pages.convert().blocks] == ["", "[14].", "[15].", "[16]."]


def test_contents_with_italic_numbers_after_a_quad():
    pages = Pages()
    for at, entry in enumerate(["Fields along the river", "Roads in autumn", "Boats", "Barns near the mill"]):
        end = pages.text(72, 150 + 12 * at, entry)
        pages.text(end + 10, 150 + 12 * at, str(11 + 7 * at), "Times-Italic")
    assert [block.role for block in pages.convert().blocks] == ["contents"] * 4


def test_skills_rated_with_dots_are_a_table():
    pages, skills = Pages(), [("Milling", 5), ("Boat building", 3), ("Book-keeping", 4), ("Sowing", 2), ("Sailing", 4)]
    for at, (skill, dots) in enumerate(skills):
        pages.text(72, 200 + 16 * at, skill)
        pages.text(200, 200 + 16 * at, " ".join("●" * dots), "ZapfDingbats")
    (table,) = pages.convert().tables
    assert table.rows == [[skill, " ".join("●" * dots)] for skill, dots in skills]


def test_a_range_of_pages_broken_at_its_dash():
    pages = Pages()
    pages.text(72, 100, f"24. {prose(1, 18)} 2004; 432: 298-")
    pages.text(87, 112, "306.")
    pages.text(72, 124, f"25. {prose(2, 18)}")
    assert texts(pages.convert())[0].endswith("298-306.")


def test_items_that_end_in_an_open_range_stay_apart():
    pages = Pages()
    pages.lines(72, 100, ["1. Chair, 2019–", "2. Treasurer, 2021–", "3. Secretary, 2022–"])
    assert len(texts(pages.convert(), "list_item")) == 3


@pytest.mark.parametrize(
    ("left", "font", "right"),
    [
        (["Harbour Freight", "Dock Road", "Leeds"], BOLD, ["Date: 3 May", "Terms: 30 days", "Due: 2 June"]),
        (["Mill Foods", "Accounts Payable"], BOLD, ["Harbour Freight", "Dock Road", "Leeds"]),
        (["Delivered by:", "Received by:"], "Times-Roman", ["Harbour Freight", "Dock Road", "Leeds"]),
    ],
)
def test_an_address_is_neither_labels_nor_their_values(left, font, right):
    pages = Pages()
    pages.lines(72, 150, left, font=font)
    pages.lines(330, 150, right)
    assert " ".join(texts(pages.convert())) == " ".join(left + right)


def test_the_numbers_of_a_forms_lines_are_no_wrapped_side_head():
    pages = Pages()
    for at, (x, label) in enumerate([(72, "Refund 73"), (140, "74a")]):
        pages.text(x, 150 + 12 * at, label, BOLD)
        pages.text(170, 150 + 12 * at, prose(at, 14))
    pages.lines(170, 174, [prose(seed, 14) for seed in range(2, 6)])
    text = " ".join(texts(pages.convert(detect_tables=False)))
    assert text.index(prose(0, 14)) < text.index("74a")
