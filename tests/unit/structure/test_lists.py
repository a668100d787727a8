import pytest

from broadsheet.pdf.file import open_pdf
from broadsheet.pipeline import analyse, assemble
from support.typeset import Pages, prose, texts


def items(document):
    return [(block.level, block.label, block.text) for block in document.blocks if block.role == "list_item"]


@pytest.mark.parametrize("order", ["as written", "backwards"])
@pytest.mark.parametrize("space", [0, 6])
def test_clauses_keep_their_labels_and_nesting(order, space):
    pages, y = Pages(order), 120
    labels = [(1, "4."), (2, "(a)"), (3, "(i)"), (3, "(ii)"), (2, "(b)"), (1, "5.")]
    expected = [(level, label, prose(seed, 30)) for seed, (level, label) in enumerate(labels)]
    for level, label, text in expected:
        pages.text(48 + 24 * level, y, label)
        y = pages.paragraph(72 + 24 * level, y, text, 468 - 24 * level) + space
    document = pages.convert()
    assert items(document) == expected
    assert not document.tables


def test_the_ninth_letter_is_no_roman_numeral():
    pages = Pages()
    for at, letter in enumerate("ghij"):
        pages.text(72, 200 + 14 * at, f"({letter}) Grain kept in the barn")
    assert [level for level, _, _ in items(pages.convert())] == [1, 1, 1, 1]


@pytest.mark.parametrize(("bullet", "font"), [("•", "Times-Roman"), ("•", "Symbol"), ("■", "ZapfDingbats")])
def test_a_bullet_touching_its_text_eats_nothing(bullet, font):
    pages = Pages()
    for at, text in enumerate(["10% of the wheat", "25% of the oats"]):
        pages.text(pages.text(72, 200 + 14 * at, bullet, font), 200 + 14 * at, text)
    assert texts(pages.convert(), "list_item") == ["10% of the wheat", "25% of the oats"]


@pytest.mark.parametrize(
    "text", ["A. Farmer wrote to the mill.", "2.5 million tonnes were lost.", "- 5 degrees at night."]
)
def test_text_that_only_looks_like_an_item(text):
    pages = Pages()
    pages.text(72, pages.paragraph(72, 200, prose(1)) + 10, text)
    assert texts(pages.convert(), "paragraph")[-1] == text


def test_bullets_drawn_as_shapes():
    pages = Pages()
    for at, (x, text) in enumerate([(90, "Wheat"), (120, "Winter wheat"), (90, "Oats")]):
        pages.canvas.circle(x - 10, pages.height - 197 - 14 * at, 1.8, stroke=0, fill=1)
        pages.text(x, 200 + 14 * at, text)
    assert items(pages.convert()) == [(1, "•", "Wheat"), (2, "•", "Winter wheat"), (1, "•", "Oats")]


def test_roman_numerals_under_the_eighth_letter():
    pages = Pages()
    labels = [(1, "(g)"), (1, "(h)"), (2, "(i)"), (2, "(ii)"), (1, "(i)"), (1, "(j)")]
    for at, (level, label) in enumerate(labels):
        pages.text(48 + 24 * level, 200 + 14 * at, f"{label} keep the grain in the barn;")
    assert [(level, label) for level, label, _ in items(pages.convert())] == labels


def test_a_clause_with_a_bold_lead_stays_a_clause():
    pages = Pages()
    pages.text(72, 200, "2.3")
    pages.text(pages.text(100, 200, "Interest. ", "Times-Bold"), 200, prose(7, 18)[:-1])
    pages.paragraph(100, 212, prose(8).lower(), 380)
    assert [label for _, label, _ in items(pages.convert())] == ["2.3"]


def test_labels_padded_to_one_width_are_one_list():
    pages, y = Pages(), 120
    for number in range(7, 12):
        pages.text(72, y, f"[{number:2}]")
        y = pages.paragraph(100, y, prose(number, 30), 440) + 6
    assert [(level, text) for level, _, text in items(pages.convert())] == [(1, prose(n, 30)) for n in range(7, 12)]


def test_undecodable_bullets_make_a_list():
    pages, y = Pages(), 120
    for seed in range(3):
        pages.text(72, y, "#")
        y = pages.paragraph(84, y, prose(seed, 30), 440) + 6
    file = open_pdf(pages.pdf())
    content = file.read_page(1)
    content.words.text = [word.replace("#", "\ufffd") for word in content.words.text]
    assert texts(assemble(file.info, [analyse(content)]), "list_item") == [prose(seed, 30) for seed in range(3)]


@pytest.mark.parametrize(("x", "below", "joined"), [(90, 12, True), (72, 12, False), (90, 22, False)])
def test_a_line_broken_by_hand_stays_in_its_item(x, below, joined):
    pages, y = Pages(), 200
    pages.paragraph(72, 100, prose(1, 90))
    for label, first in (("1.", "Load the oats."), ("2.", "Load the barley.")):
        pages.text(72, y, label)
        pages.text(90, y, first)
        pages.text(x, y + below, "Keep them dry.")
        y += below + 12
    items = texts(pages.convert(), "list_item")
    assert items[0] == ("Load the oats. Keep them dry." if joined else "Load the oats.")
