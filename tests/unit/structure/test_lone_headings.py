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
