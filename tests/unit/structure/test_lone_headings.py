"""One heading on one page, with no peer, bookmark or tag to vouch for it: every setting in every place."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from support.typeset import HEIGHT, WIDTH, Pages, prose, texts

SETTINGS = {
    "bold": {"font": "Times-Bold"},
    "bold italic": {"font": "Times-BoldItalic"},
    "larger": {"size": 12},
    "display": {"size": 18},
    "sans": {"font": "Helvetica", "size": 11},
    "small bold sans": {"font": "Helvetica-Bold", "size": 9},
    "coloured": {"color": "teal", "size": 11},
    "capitals": {"capitals": True},
    "underlined": {"underlined": True},
    "centred bold": {"font": "Times-Bold", "centred": True},
}


def heading(pages, y, text, font="Times-Roman", size=10, color="black", **manner):
    text = text.upper() if manner.get("capitals") else text
    x = (WIDTH - stringWidth(text, font, size)) / 2 if manner.get("centred") else 72
    end = pages.text(x, y, text, font, size, color=color)
    if manner.get("underlined"):
        pages.canvas.rect(x, HEIGHT - y - 1.5, end - x, 0.5, stroke=0, fill=1)
    return text


def after_text(pages):
    return pages.paragraph(72, 100, prose(1, 90)) + 18


def at_the_top(pages):
    return 82


def after_a_chart(pages):
    pages.picture(150, 90, 300, 120)
    return pages.paragraph(72, 228, "Figure 1. Grain by week", size=9) + 18


def under_a_title(pages):
    pages.text(72, 100, "The harvest along the river", "Helvetica-Bold", 24)
    return 140


def text(pages, y):
    return pages.paragraph(72, y, prose(2, 90))


def bullets(pages, y):
    return pages.lines(90, y, ["• Oats", "• Winter barley", "• Rye"])


def a_line_and_a_chart(pages, y):
    pages.text(72, y, "The chart shows what came to town.")
    pages.picture(150, y + 15, 300, 120)
    return pages.paragraph(72, y + 153, "Figure 2. Boats by week", size=9)


def lone_heading(setting, before, after, words="Roads and river boats"):
    pages = Pages()
    y = before(pages)
    expected = heading(pages, y, words, **SETTINGS[setting])
    pages.paragraph(72, after(pages, y + 18) + 10, prose(3, 80))
    return expected, [each for each in texts(pages.convert(), "heading") if "harvest" not in each]


@pytest.mark.parametrize("after", [text, bullets, a_line_and_a_chart])
@pytest.mark.parametrize("before", [after_text, at_the_top, after_a_chart, under_a_title])
@pytest.mark.parametrize("setting", SETTINGS)
def test_in_every_place(setting, before, after):
    expected, found = lone_heading(setting, before, after)
    assert found == [expected]


@pytest.mark.parametrize(
    "words", ["Roads and Boats", "What came to town?", "Materials needed:", "Step 2: Load the boats", "3. Roads"]
)
@pytest.mark.parametrize("before", [after_text, at_the_top, under_a_title])
@pytest.mark.parametrize("setting", SETTINGS)
def test_in_every_wording(setting, before, words):
    expected, found = lone_heading(setting, before, text, words)
    assert found == [expected]


@pytest.mark.parametrize("words", ["Low ground", "C. Low ground"])
def test_a_short_italic_line_between_paragraphs(words):
    pages = Pages()
    y = after_text(pages)
    heading(pages, y, words, "Times-Italic")
    text(pages, y + 18)
    assert texts(pages.convert(), "heading") == [words]


def test_underlined_headings_vouch_for_each_other():
    pages, titles, y = Pages(), ["Materials:", "Method:", "Results:"], 100
    for title in titles:
        heading(pages, y, title, underlined=True)
        y = pages.paragraph(72, y + 18, prose(1, 40) if title != "Results:" else "None") + 18
    assert texts(pages.convert(), "heading") == titles


def test_plain_type_reversed_out_of_a_band():
    pages = Pages()
    y = after_text(pages) + 10
    pages.canvas.setFillColor("teal")
    pages.canvas.rect(66, HEIGHT - y - 8, 480, 24, stroke=0, fill=1)
    heading(pages, y, "What you will learn", color="white")
    bullets(pages, y + 26)
    assert texts(pages.convert(), "heading") == ["What you will learn"]


def test_a_title_with_a_page_to_itself():
    pages = Pages()
    heading(pages, 300, "The wet year", "Times-Bold", 24)
    assert texts(pages.convert(), "heading") == ["The wet year"]


def test_a_section_that_ends_above_a_larger_heading():
    pages = Pages()
    heading(pages, 100, "Low ground", "Times-Bold")
    pages.text(72, 118, prose(4, 14))
    heading(pages, 160, "Roads and river boats in autumn", "Times-Bold", 18)
    text(pages, 184)
    assert texts(pages.convert(), "heading") == ["Low ground", "Roads and river boats in autumn"]


@pytest.mark.parametrize(
    ("first", "second", "size"),
    [("Roads in autumn:", "What the carts could carry to town", 22), ("Roads and", "boats", 24)],
)
def test_a_title_broken_by_sense(first, second, size):
    pages = Pages()
    heading(pages, 130, first, "Times-Bold", 22)
    heading(pages, 156, second.capitalize(), "Times-Bold", size)
    text(pages, 190)
    assert texts(pages.convert(), "heading") == [f"{first} {second.capitalize()}"]


@pytest.mark.parametrize(
    "words", ["BETWEEN:", "IT IS AGREED AS FOLLOWS:", "THE LANDLORD IS NOT LIABLE FOR ANY LOSS OF PROFIT"]
)
def test_the_capitals_of_a_contract_are_no_heading(words):
    assert lone_heading("bold", after_text, text, words)[1] == []


def test_the_name_under_a_letter_is_no_heading():
    pages = Pages()
    y = after_text(pages)
    pages.text(72, y, "Yours sincerely,")
    pages.text(72, y + 40, "The Miller", "Times-Bold")
    pages.text(72, y + 52, "Partner")
    pages.text(72, y + 80, prose(5, 14))
    assert texts(pages.convert(), "heading") == []


def test_an_agenda_is_a_list():
    pages = Pages(size=(720, 405))
    pages.text(60, 90, "Topics", "Helvetica-Bold", 32)
    for at, topic in enumerate(["Fields", "Roads", "Boats", "Barns"], 1):
        pages.text(60, 110 + 40 * at, f"{at}. {topic} along the bank of the river in a wet year", "Helvetica", 22)
    pages.paragraph(60, 310, prose(1, 50), 600, "Helvetica")
    document = pages.convert()
    assert texts(document, "heading") == ["Topics"]
    assert len(texts(document, "list_item")) == 4


def test_text_between_listings_is_no_heading():
    pages, y = Pages(), 100
    for _ in range(3):
        pages.text(72, y, "The boats were loaded as follows:", "Helvetica")
        y = pages.lines(72, y + 20, ["load(boat[1], grain=40); wait(2)"] * 6, font="Courier", size=8) + 20
    document = pages.convert()
    assert texts(document, "heading") == []
    assert len(texts(document, "code")) == 3
