"""Lines that look like headings and are none, each beside the heading that it resembles."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from support.typeset import WIDTH, Pages, outline, prose, texts

BOLD = "Times-Bold"


def centred(pages, y, text, font="Times-Roman", size=10, axis=WIDTH / 2):
    pages.text(axis - stringWidth(text, font, size) / 2, y, text, font, size)


def headings(pages):
    return texts(pages.convert(), "heading")


@pytest.mark.parametrize(
    ("runs", "is_heading"),
    [
        ([("History: Received", BOLD), ("May 3", "Times-Roman"), ("Revised and accepted", BOLD)], False),
        ([("Catalogue number: 10333-MM02", BOLD)], False),
        ([("Continued on next page", BOLD)], False),
        ([("History: the years of high water", BOLD)], True),
        ([("Harvest: 2019", BOLD)], True),
        ([("Case study: COVID-19", BOLD)], True),
        ([("“And so on” is no proof", BOLD)], True),
    ],
)
def test_a_labelled_field_or_a_title(runs, is_heading):
    pages, x = Pages(), 72
    y = pages.paragraph(72, 100, prose(1, 90)) + 14
    for text, font in runs:
        x = pages.text(x, y, text, font) + 3
    pages.paragraph(72, y + 16, prose(2, 90))
    assert headings(pages) == [" ".join(text for text, _ in runs)] * is_heading


def test_capitals_over_more_capitals():
    pages = Pages()
    y = pages.paragraph(72, 100, prose(1, 90)) + 14
    y = pages.lines(72, y, ["RETURN", "CASE WHEN THE RIVER IS HIGH THEN THE BOATS WAIT", "END"], font="Helvetica")
    pages.text(72, y + 14, "ROADS", "Helvetica")
    pages.paragraph(72, y + 30, prose(2, 90))
    assert headings(pages) == ["ROADS"]


def test_the_last_of_several_bold_lines_heads_the_text_close_under_it():
    pages = Pages()
    for at, line in enumerate(["Service request", "Mill Town office", "Wet grain", "Objective"]):
        pages.text(72, 120 + 26 * at, line, BOLD)
    pages.paragraph(72, 211, prose(1, 90))
    assert headings(pages) == ["Objective"]


@pytest.mark.parametrize(("blank", "is_heading"), [(18, True), (400, False)])
def test_a_last_line_near_the_text_or_adrift(blank, is_heading):
    pages = Pages()
    y = pages.paragraph(72, 100, prose(1, 700 if is_heading else 200))
    pages.text(72, y + blank, "Made by the mill", BOLD)
    pages.text(72, 100 - 14, "Roads", BOLD)
    assert headings(pages) == ["Roads", "Made by the mill"][: 1 + is_heading]


def title_page(pages):
    centred(pages, 130, "Faculty of Rivers", BOLD, 14)
    centred(pages, 260, "Grain on the move", BOLD, 24)
    centred(pages, 330, "A study of boats", BOLD, 15)
    centred(pages, 420, "Maria Garcia", BOLD, 15)


def test_only_the_title_of_a_title_page_is_a_heading():
    pages = Pages()
    pages.text(72, 300, "Grain on the move", BOLD, 24)
    pages.turn_page()
    title_page(pages)
    centred(pages, 480, "Supervised by:")
    centred(pages, 560, "Mill Town")
    pages.turn_page()
    pages.paragraph(72, 100, "and " + prose(1, 200))
    document = pages.convert()
    assert texts(document, "heading") == ["Grain on the move"] * 2
    assert "Mill Town" in texts(document)


def test_an_abstract_on_a_title_page_keeps_its_heading():
    pages = Pages()
    title_page(pages)
    centred(pages, 480, "Abstract", BOLD, 13)
    centred(pages, 498, "Boats brought half of the grain that came to town in a wet year.")
    assert headings(pages) == ["Grain on the move", "Abstract"]


def test_names_over_their_addresses():
    pages = Pages()
    centred(pages, 100, "Grain on the move along the river", size=22)
    for axis, name in (180, "Maria Garcia"), (430, "Anne Dupont"):
        centred(pages, 140, name, size=12, axis=axis)
        for at, line in enumerate(["Institute for the Study of", "River Transport and Milling", "post@example.org"]):
            centred(pages, 154 + 12 * at, line, axis=axis)
    pages.paragraph(72, 230, prose(1, 200))
    assert headings(pages) == ["Grain on the move along the river"]


def test_a_title_alone_with_pictures():
    pages = Pages(size=(720, 540))
    pages.text(60, 70, "The wet year", "Helvetica-Bold", 30)
    pages.picture(60, 120, 250, 120)
    pages.picture(400, 330, 250, 120)
    assert headings(pages) == ["The wet year"]


def test_a_modest_title_over_the_contents():
    pages = Pages()
    centred(pages, 110, "Table of contents", size=11.2)
    for at, entry in enumerate(["Fields", "Roads", "Boats", "Barns"]):
        pages.text(72, 140 + 16 * at, f"{entry} {'. ' * 60}{3 + 4 * at}")
    assert headings(pages) == ["Table of contents"]


def test_an_abstract_in_its_own_type_holds_no_sections():
    pages = Pages()
    pages.text(72, 100, "Grain on the move along the river", BOLD, 22)
    pages.text(72, 150, "Abstract", BOLD, 16)
    pages.paragraph(72, 168, prose(0, 120))
    for seed, section in enumerate(["Fields", "Roads", "Boats"]):
        pages.turn_page()
        pages.text(72, 150, section, BOLD, 13)
        y = pages.paragraph(72, 168, prose(seed + 1, 120)) + 14
        pages.text(72, y, f"{section} in autumn", BOLD)
        pages.paragraph(72, y + 14, prose(seed + 5, 120))
    assert [level for level, _ in outline(pages.convert())] == [1, 2, 2, 3, 2, 3, 2, 3]


@pytest.mark.parametrize(
    ("lines", "levels"),
    [
        ([("2.5 Roads", BOLD, 10), ("3 Boats", BOLD, 13)], [2, 1]),
        ([("1.3.2 Roads", BOLD, 11), ("Roads in a wet autumn", "Times-BoldItalic", 11)], [1, 2]),
    ],
)
def test_an_extract_that_opens_inside_a_section(lines, levels):
    pages, y = Pages(), 130
    for seed, (text, font, size) in enumerate(lines):
        pages.text(72, y, text, font, size)
        y = pages.paragraph(72, y + 16, prose(seed, 90)) + 16
    assert [level for level, _ in outline(pages.convert())] == levels


def test_a_chapters_label_has_the_rank_of_its_title():
    pages = Pages()
    for number, title in enumerate(["Fields", "Roads"], 1):
        pages.text(72, 200, f"Chapter {number}", BOLD, 18)
        pages.text(72, 245, title, BOLD, 24)
        pages.paragraph(72, 290, prose(number, 150))
        pages.turn_page()
    assert outline(pages.convert()) == [(1, "Chapter 1"), (1, "Fields"), (1, "Chapter 2"), (1, "Roads")]


@pytest.mark.parametrize("kind", ["Research Article", "Original Paper", "Case report"])
def test_the_kind_of_article_above_its_title(kind):
    pages = Pages()
    pages.text(72, 150, kind, "Times-Italic", 18)
    pages.text(72, 180, "Grain on the move along the river", BOLD, 18)
    pages.paragraph(72, 220, prose(1, 150))
    assert headings(pages) == ["Grain on the move along the river"]


@pytest.mark.parametrize(("name", "is_heading"), [("Maria Garcia, MD", False), ("Mill Town, Maryland", True)])
def test_a_name_with_a_degree(name, is_heading):
    pages = Pages()
    y = pages.paragraph(72, 100, prose(1, 90)) + 14
    pages.text(72, y, name, BOLD)
    pages.paragraph(72, y + 14, prose(2, 90))
    assert headings(pages) == [name] * is_heading


@pytest.mark.parametrize("line", ["Governing Law", "Next Steps", "Prices of Oats"])
def test_a_plain_line_in_title_case_is_a_heading(line):
    pages = Pages()
    y = pages.paragraph(72, 100, prose(1, 90)) + 12
    pages.text(72, y, line)
    pages.paragraph(72, y + 24, prose(2, 90))
    assert headings(pages) == [line]


def test_sections_in_alphabetical_order_keep_their_headings():
    pages, y, titles = Pages(), 100, ["Assignment", "Confidentiality", "Governing law", "Notices", "Termination"]
    for seed, title in enumerate(titles):
        pages.text(72, y, title, BOLD)
        y = pages.paragraph(72, y + 14, prose(seed, 50)) + 12
    assert headings(pages) == titles


def test_a_question_over_a_lettered_list_is_a_heading():
    pages = Pages()
    y = pages.paragraph(72, 100, prose(1, 90)) + 14
    pages.text(72, y, "Who can apply?", BOLD)
    y = pages.lines(90, y + 16, ["a. Residents", "b. Charities", "c. Schools"])
    pages.paragraph(72, y + 16, prose(2, 90))
    assert headings(pages) == ["Who can apply?"]


def test_a_centred_page_of_short_sections_is_no_title_page():
    pages, courses = Pages(), ["Starters", "Mains", "Desserts"]
    centred(pages, 130, "The Harbour Inn", BOLD, 24)
    for at, course in enumerate(courses):
        centred(pages, 190 + 100 * at, course, BOLD, 15)
        for line, dish in enumerate(["Leek soup with bread and a wedge of hard cheese", "Trout", "Garden salad"], 1):
            centred(pages, 190 + 100 * at + 20 * line, dish)
    assert headings(pages) == ["The Harbour Inn", *courses]


def test_sections_of_the_first_page_hold_their_subsections():
    pages, y = Pages(), 140
    pages.text(72, 100, "Grain on the move along the river", BOLD, 24)
    for seed, (text, size) in enumerate([("Fields", 17), ("Oats", 13), ("Transport", 17), ("Roads", 13)]):
        pages.text(72, y, text, BOLD, size)
        y = pages.paragraph(72, y + 18, prose(seed, 60)) + 22
    for seed, text in enumerate(["Boats", "Carts", "Barns"], 5):
        pages.turn_page()
        pages.text(72, 150, text, BOLD, 13)
        pages.paragraph(72, 168, prose(seed, 90))
    assert [level for level, _ in outline(pages.convert())] == [1, 2, 3, 2, 3, 3, 3, 3]
