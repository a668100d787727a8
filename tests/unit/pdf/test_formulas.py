"""Fractions and roots are written on their line, with signs for their bars."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from broadsheet import convert
from support.pdfs import Pdf, standard_font, text

SIZE, BASELINE = 12, 700
ROOT, ROOT_WIDTH = "\xd6", 6.6  # in the Symbol font


def width(string):
    return stringWidth(string, "Helvetica", SIZE)


def fraction(above, below, x, axis=BASELINE + 3):
    length = max(width(above), width(below))
    return (
        text(above, x + (length - width(above)) / 2, axis + 4)
        + f"{x} {axis} {length} 0.4 re f\n"
        + text(below, x + (length - width(below)) / 2, axis - 11)
    )


def converted(content):
    pdf = Pdf()
    pdf.page(content, {"Font": {"X": pdf.add(standard_font("CMMI10")), "Y": pdf.add(standard_font("Symbol"))}})
    document = convert(pdf.write())
    assert document.ledger.words == document.ledger.output + sum(document.ledger.aside.values())
    return document


LEFT_SIDE = text("y", 72, BASELINE, font="X") + text("=", 82, BASELINE)


@pytest.mark.parametrize(
    ("above", "below", "expected"),
    [
        ("1", "3", "1/3"),
        ("a + b", "2", "(a + b)/2"),
        ("3x", "2a", "3x/(2a)"),
        ("dy", "dx", "dy/dx"),
        ("cos t", "t", "(cos t)/t"),
    ],
)
def test_a_fraction(above, below, expected):
    assert converted(LEFT_SIDE + fraction(above, below, 94)).markdown == f"y = {expected}\n"


def root(covered, x, baseline=BASELINE, rest=""):
    bar = f"{x + ROOT_WIDTH} {baseline + 10} {width(covered)} 0.4 re f\n"
    return text(ROOT, x, baseline + 10, font="Y") + bar + text(covered + rest, x + ROOT_WIDTH, baseline)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (root("a + b", 94) + text("+ c", 131, BASELINE), "√(a + b) + c"),
        (text("2", 94, BASELINE) + root("3", 94 + width("2")), "2√3"),
        (root("2", 94, rest="x"), "√2x"),
        (root("2", 94, rest="3"), "√(2)3"),
        (text("1", 97.3, BASELINE + 7) + f"94 {BASELINE + 3} 13.3 0.4 re f\n" + root("2", 94, BASELINE - 9), "1/√2"),
    ],
)
def test_a_root_covers_what_its_bar_covers(content, expected):
    assert converted(LEFT_SIDE + content).text == f"y = {expected}\n"


def test_hidden_words_keep_their_place_in_the_ledger():
    document = converted(LEFT_SIDE + fraction("a + b", "2", 94) + text("secret", 72, 600, state="3 Tr"))
    (entry,) = document.aside
    assert [document.pages[0].words.text[word] for word in entry.words] == ["secret"]
    assert "secret" not in document.markdown


def test_a_sum_under_a_rule_is_no_fraction():
    assert "/" not in converted(LEFT_SIDE + fraction("1,200", "3,400", 300, axis=500)).text


def test_a_signature_over_its_rule_is_no_fraction():
    content = LEFT_SIDE + text("Signed:", 250, 497) + fraction("The Chair", "Director", 298, axis=500)
    assert "/" not in converted(content).text


def test_the_rule_of_a_table_is_no_bar():
    cells = text("Model", 100, 504) + text("Time", 250 - width("Time"), 504)
    cells += "100 500 150 0.4 re f\n" + text("x", 100, 489, font="X") + text("13", 250 - width("13"), 489)
    assert "/" not in converted(cells).text
