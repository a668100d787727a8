import pytest

from broadsheet.model.text import SUPERSCRIPT
from support.typeset import Pages, prose, texts, wrap


@pytest.mark.parametrize("justify", [True, False])
@pytest.mark.parametrize(("indent", "space"), [(14, 0), (0, 7)])
def test_paragraphs_part_at_indents_or_spaces(justify, indent, space):
    pages, y = Pages(), 100
    paragraphs = [prose(seed, 40 + 7 * seed) for seed in range(6)]
    for text in paragraphs:
        y = pages.paragraph(72, y, text, indent=indent, justify=justify) + space
    assert texts(pages.convert()) == paragraphs


def test_a_paragraph_runs_over_a_column_a_figure_a_footnote_and_a_page():
    pages, text = Pages(), prose(3, 420)
    lines = wrap(text, 220)
    pages.lines(72, 500, lines[:14], 220, justify=True, last=False)
    pages.text(pages.text(72, 697, "1", size=5), 700, "The mill was closed that spring.", size=8)
    pages.picture(330, 495, 200, 80)
    pages.text(320, 592, "Figure 1. Grain by month.", size=8)
    pages.lines(320, 620, lines[14:21], 220, justify=True, last=False)
    pages.turn_page()
    pages.lines(72, 100, lines[21:], 220, justify=True)
    document = pages.convert()
    assert [block.role for block in document.blocks] == ["paragraph", "footnote", "figure", "caption"]
    assert document.blocks[0].text == text
    assert [part.page for part in document.blocks[0].parts] == [1, 1, 2]


@pytest.mark.parametrize(
    ("end", "start", "elsewhere", "joined"),
    [
        ("permit-", "ted", "", "permitted"),
        ("well-", "known", "", "well-known"),
        ("co-", "operate", "co-operate", "co-operate"),
        ("co-", "operate", "cooperate", "cooperate"),
        ("grain-", "store", "grain store", "grain-store"),
        ("Anglo-", "Saxon", "", "Anglo-Saxon"),
        ("pre-", "and", "", "pre- and"),
        ("https://example.org/farm/", "report-2.html", "", "https://example.org/farm/report-2.html"),
    ],
)
def test_line_ends(end, start, elsewhere, joined):
    pages = Pages()
    pages.lines(
        72, 200, [f"Every farm along the bank of the river was {end}", f"{start} to send word to the town {elsewhere}."]
    )
    assert f" {joined} to send" in texts(pages.convert())[0]


def test_a_drop_cap_rejoins_its_word():
    pages, text = Pages(), "River " + prose(1, 90).lower()
    lines = wrap(text[1:], 300)
    pages.text(72, 224, "R", size=42)
    pages.lines(72, pages.lines(103, 200, lines[:3], 300, justify=True, last=False), lines[3:], 331, justify=True)
    document = pages.convert()
    assert [(block.role, block.text) for block in document.blocks] == [("paragraph", text)]


def test_a_raised_mark_is_a_footnote_and_an_exponent_is_not():
    pages = Pages()
    y = pages.paragraph(72, 200, prose(1)) + 8
    x = pages.text(pages.text(72, y, "The fee is $100"), y - 4, "1", size=6)
    pages.text(pages.text(pages.text(x, y, " for each m"), y - 4, "2", size=6), y, " of the barn.")
    pages.text(pages.text(72, 697, "1", size=5), 700, "Before tax is added.", size=8)
    document = pages.convert()
    assert "$100[^1] for each m<sup>2</sup> of" in document.markdown
    assert "[^1]: Before tax is added." in document.markdown
    assert [span.text for span in document.blocks[1].spans if span.marks & SUPERSCRIPT] == ["1", "2"]


def test_code_keeps_its_indentation():
    pages = Pages()
    y = pages.paragraph(72, 100, prose(1)) + 8
    code = ["def total(rows):", "    for row in rows:", "        yield row  # one"]
    pages.paragraph(72, pages.lines(90, y, code, font="Courier", size=9) + 8, prose(2))
    assert texts(pages.convert(), "code") == ["\n".join(code)]


def test_a_letter_in_courier_is_prose():
    pages = Pages()
    pages.paragraph(72, pages.paragraph(72, 100, prose(1), font="Courier") + 12, prose(2), font="Courier")
    assert pages.convert().markdown.strip() == f"{prose(1)}\n\n{prose(2)}"


def test_a_block_quote():
    pages = Pages()
    y = pages.paragraph(72, 100, prose(1), justify=True) + 8
    y = pages.paragraph(102, y, prose(2), 408, justify=True) + 8
    pages.paragraph(72, y, prose(3), justify=True)
    assert [block.role for block in pages.convert().blocks] == ["paragraph", "quote", "paragraph"]


def test_a_link_covers_just_its_words():
    pages = Pages()
    start = pages.text(72, 200, "Read the ")
    end = pages.text(start, 200, "full report")
    pages.text(end, 200, " before the meeting.")
    pages.canvas.linkURL("https://example.org/r", (start, 590, end, 602))
    assert "Read the [full report](https://example.org/r) before" in pages.convert().markdown


def test_a_numbered_formula_is_one_block():
    pages = Pages()
    y = pages.paragraph(72, 100, prose(1)) + 18
    x = pages.text(250, y, "y = a x + ", "Times-Italic")
    pages.text(x, y - 7, "b + 1", "Times-Italic")
    pages.text(x, y + 7, "c - 2", "Times-Italic")
    pages.text(528, y, "(3)")
    pages.paragraph(72, y + 30, prose(2))
    assert [block.role for block in pages.convert().blocks] == ["paragraph", "formula", "paragraph"]


def test_chart_labels_stay_with_their_figure():
    pages = Pages()
    pages.paragraph(72, 100, prose(1))
    pages.picture(150, 180, 300, 120)
    for at, month in enumerate(["May", "June", "July", "August", "September"]):
        pages.text(155 + 60 * at, 311, month, "Helvetica-Bold", 8)
    pages.text(150, 335, "Figure 2: Grain by month.")
    pages.paragraph(72, 365, prose(2))
    document = pages.convert()
    assert [block.role for block in document.blocks] == ["paragraph", "figure", "caption", "paragraph"]
    assert document.blocks[1].text == "May June July August September"


def test_the_lines_of_an_address_stay_apart():
    pages, address = Pages(), ["Hill Farm", "14 Lower Mill Road", "Northwick NW1 4AA"]
    pages.lines(72, 200, address)
    assert texts(pages.convert()) == address


def test_a_typewritten_statement_is_one_table():
    pages = Pages()
    typed = [
        "DATE   DETAILS               DEBIT    CREDIT   BALANCE",
        "-----  ----------------  ---------  --------  --------",
        "01/03  OPENING BALANCE                        1,000.00",
        "02/03  CHEQUE 1021          200.00              800.00",
        "03/03  SALARY                       2,500.00  3,300.00",
    ]
    pages.lines(72, 200, typed, font="Courier")
    (table,) = pages.convert().tables
    assert table.rows[2] == ["02/03", "CHEQUE 1021", "200.00", "", "800.00"]


def test_an_indent_of_under_one_em_after_a_full_line():
    pages, first, second = Pages(), wrap(prose(1, 90), 300)[:4], prose(2, 60)
    first[-1] += "."
    y = pages.lines(72, 100, first, 300, justify=True, last=False)
    pages.paragraph(72, y, second, 300, indent=9, justify=True)
    assert texts(pages.convert()) == [" ".join(first), second]


def test_a_sentence_runs_into_a_name_in_another_type():
    pages, first = Pages(), prose(1, 21)[:-1] + " at the"
    pages.text(72, 100, first)
    pages.text(72, 112, "Corn Exchange of the town.", "Times-Italic")
    assert texts(pages.convert()) == [first + " Corn Exchange of the town."]


@pytest.mark.parametrize("opening", ["4. If", "A. Miller and", "- at most -"])
def test_a_line_broken_by_hand_starts_no_list(opening):
    pages = Pages()
    y = pages.paragraph(72, 100, prose(1), 500) + 10
    lines = [prose(2, 18)[:-1] + " clause", f"{opening} the rest of the grain came late."]
    pages.paragraph(72, pages.lines(72, y, lines) + 10, prose(3), 500)
    assert texts(pages.convert(), "paragraph") == [prose(1), " ".join(lines), prose(3)]


def test_centred_lines_are_no_quotation():
    pages = Pages()
    y = pages.paragraph(72, 100, prose(1), justify=True) + 10
    for at, line in enumerate(
        [
            "Institute of River Transport",
            "The old mill on the low road, by the second bridge over the river, north of the town",
        ]
    ):
        pages.canvas.setFont("Times-Italic", 10)
        pages.canvas.drawCentredString(306, 792 - y - 12 * at, line)
    document = pages.convert()
    assert [block.role for block in document.blocks] == ["paragraph", "paragraph"]


def test_a_raised_tick_is_no_note_label():
    pages = Pages()
    pages.paragraph(72, 100, prose(1, 200))
    pages.text(72, 497, "✓", "ZapfDingbats", 6)
    pages.text(78, 500, "for the year that ended in March", size=9)
    assert not texts(pages.convert(), "footnote")
