import pytest

from support.ledger import assert_every_word_accounted_for
from support.typeset import Pages, prose, texts, wrap


def book(count):
    pages = Pages()
    for number in range(1, count + 1):
        if number > 1:
            pages.turn_page()
        pages.text(72 if number % 2 else 430, 45, "The harvest report" if number % 2 else "Fields and barns", size=8)
        pages.paragraph(72, 90, prose(number, 200), indent=14)
        pages.text(280, 750, f"Page {number} of 9")
    return pages


@pytest.mark.parametrize("count", [1, 2, 6])
def test_heads_and_feet_are_set_aside(count):
    document = book(count).convert()
    assert " ".join(texts(document)) == " ".join(prose(number, 200) for number in range(1, count + 1))
    assert [entry.reason for entry in document.aside] == ["furniture"] * 2 * count
    assert_every_word_accounted_for(document)


def test_furniture_can_be_kept():
    document = book(2).convert(keep_furniture=True)
    assert texts(document, "furniture") == ["The harvest report", "Page 1 of 9", "Fields and barns", "Page 2 of 9"]
    assert not document.aside


def test_real_text_near_the_edge_and_a_lone_number_are_kept():
    pages = Pages()
    y = pages.paragraph(72, 30, "The tenant shall pay the rent on the first day of each month.") + 14
    y = pages.paragraph(72, y, prose(1, 200)) + 20
    pages.text(300, y, "42")
    pages.paragraph(72, y + 30, prose(2, 200))
    pages.text(72, 762, "The deposit is returned when the keys are handed back.")
    assert not pages.convert().aside


def test_a_logo_on_each_page_is_no_figure():
    pages = Pages()
    for number in range(3):
        if number:
            pages.turn_page()
        pages.picture(480, 20, 60, 40)
        pages.paragraph(72, 120, prose(number, 200), indent=14)
    assert not texts(pages.convert(), "figure")


@pytest.mark.parametrize("step", [1, 5])
def test_line_numbers_and_a_watermark(step):
    pages, text = Pages(), prose(1, 500)
    lines = wrap(text, 440)
    pages.lines(100, 100, lines)
    for number in range(step, len(lines) + 1, step):
        pages.text(60, 88 + 12 * number, str(number), size=8)
    pages.canvas.saveState()
    pages.canvas.rotate(45)
    pages.canvas.setFont("Helvetica", 90)
    pages.canvas.setFillGray(0.8)
    pages.canvas.drawString(400, 100, "DRAFT")
    pages.canvas.restoreState()
    document = pages.convert()
    assert texts(document) == [text]
    assert {entry.reason for entry in document.aside} == {"watermark", "line number"}
    assert "DRAFT" in pages.convert(keep_furniture=True).markdown


def test_numbered_rows_are_no_line_numbers():
    pages = Pages()
    for number in range(1, 25):
        pages.text(72, 100 + 14 * number, str(number))
        pages.text(110, 100 + 14 * number, prose(number, 8))
    assert not pages.convert().aside


@pytest.mark.parametrize("y", [40, 745])
@pytest.mark.parametrize(
    "rows",
    [
        [["Other income", "4,097,268", "944"], ["Cash", "(20,183)", "6,570"]],
        [["01/03/2026", "Licensed software", "12.50"]],
        [["", "2025", "2024"]],
        [["Total due", "", "$80"]],
    ],
)
def test_rows_of_figures_at_the_edge_are_kept(y, rows):
    pages = Pages()
    pages.paragraph(72, 300, prose(1, 200))
    for at, row in enumerate(rows):
        for column, cell in enumerate(row):
            pages.text(72 + 200 * column, y + 10 * at, cell, size=8)
    assert not pages.convert().aside


@pytest.mark.parametrize(
    "note", ["13. The mill was closed in 2020, see page 4 of the report.", "* Before tax is added."]
)
def test_a_footnote_at_the_edge_is_kept(note):
    pages = Pages()
    pages.paragraph(72, 300, prose(1, 200))
    pages.paragraph(72, 750, note, size=8)
    assert not pages.convert().aside


def test_a_head_set_close_to_the_text_is_known_from_another_page():
    pages = Pages()
    for y in (90, 57):
        pages.text(72, 45, "Volume 3, www.example.org")
        pages.paragraph(72, y, prose(y, 200).lower())
        pages.turn_page()
    assert "example" not in pages.convert().markdown


def test_a_label_at_the_top_of_a_figure_is_no_page_number():
    pages = Pages()
    pages.picture(100, 40, 400, 260)
    pages.text(110, 60, "40", size=8)
    pages.paragraph(72, 340, prose(1, 200))
    assert texts(pages.convert(), "figure") == ["40"]


def test_a_filled_field_at_the_top_is_kept():
    pages = Pages()
    pages.text(72, 50, "Tenant")
    pages.canvas.acroForm.textfield(name="tenant", value="Hill Farm 12", x=400, y=738, width=140, height=16, fontSize=9)
    pages.paragraph(72, 140, prose(1, 200))
    assert "Hill Farm 12" in pages.convert().markdown


@pytest.mark.parametrize("y", [50, 750])
@pytest.mark.parametrize(
    "text",
    [
        "The tenant shall keep the terms of this lease confidential for five years.",
        "The copyright in the plans passes to the buyer on 01/03/2026 in any case.",
        "Client account: sort code 20-11-04, account 00123456.",
        "Invoice no. 2026-101",
    ],
)
def test_sentences_and_identifiers_at_the_edge_are_kept(y, text):
    pages = Pages()
    pages.text(72, y, text)
    pages.paragraph(72, 300, prose(1, 200))
    assert text in texts(pages.convert())


@pytest.mark.parametrize("numbers", [(101, 101, 101), (101, 102, 103)])
def test_each_invoice_number_is_kept_once(numbers):
    pages = Pages()
    for seed, number in enumerate(numbers):
        pages.text(450, 45, f"Invoice no. {number}", size=8)
        pages.paragraph(72, 120, prose(seed, 200), indent=14)
        pages.turn_page()
    markdown = pages.convert().markdown
    assert [markdown.count(f"Invoice no. {number}") for number in numbers] == [1, 1, 1]


@pytest.mark.parametrize(("opening", "kept"), [("Dear Miller,", True), ("The second week", False)])
def test_a_letterhead_is_kept(opening, kept):
    pages, head = Pages(), "River Carriers | The Old Mill | www.example.com"
    pages.text(200, 40, head, size=8)
    pages.text(72, 140, opening)
    pages.paragraph(72, 164, prose(1, 120))
    assert (head in texts(pages.convert())) == kept


def test_a_bold_head_over_the_middle_of_a_sentence():
    pages, text = Pages(), prose(1, 120).lower()
    pages.text(230, 60, "Advice to Carriers", "Times-BoldItalic", 11)
    pages.paragraph(72, 90, text)
    assert texts(pages.convert()) == [text]


@pytest.mark.parametrize("line", ["* More at www.example.com/boats", "Figure 3. Boats by week"])
def test_a_note_or_a_caption_at_the_foot_is_kept(line):
    pages = Pages()
    pages.paragraph(72, 90, prose(1, 120))
    pages.text(72, 750, "Week 2", size=8)
    pages.text(340, 750, line, size=8)
    assert line[2:] in " ".join(texts(pages.convert()))


def test_the_note_of_a_table_at_the_foot_is_kept():
    pages = Pages()
    pages.paragraph(72, 90, prose(1, 120))
    pages.canvas.grid([72, 200, 330], [110, 90, 70, 50])
    for y, (name, load) in zip((696, 716, 736), [("Boat", "Load"), ("First", "40"), ("Second", "35")], strict=True):
        pages.text(76, y, name)
        pages.text(204, y, load)
    pages.text(72, 752, "GL Gross Load, NL Net Load", size=8)
    assert texts(pages.convert())[-1] == "GL Gross Load, NL Net Load"


def test_the_rows_of_a_blank_worksheet_are_no_line_numbers():
    pages = Pages()
    pages.canvas.grid([72, 100, 300, 500], [700 - 20 * row for row in range(25)])
    for row in range(24):
        pages.text(80, 106 + 20 * row, str(row + 1))
    assert pages.convert().pages[0].aside == []


def test_a_line_of_code_that_opens_a_page_is_kept():
    pages, code = Pages(), "\\program{River Science}"
    pages.text(100, 88, code, "Courier")
    pages.paragraph(72, 110, "which sets the name of the course. " + prose(1, 200))
    assert code in pages.convert().text


def test_dates_that_count_up_with_the_pages_are_kept():
    pages, dates = Pages(), [f"Date: {day} March 2026" for day in (3, 4, 5)]
    for at, date in enumerate(dates):
        if at:
            pages.turn_page()
        pages.text(400, 70, date)
        pages.paragraph(72, 140, prose(at, 120))
    assert [text for text in texts(pages.convert()) if text.startswith("Date")] == dates


@pytest.mark.parametrize(("line", "kept"), [("2.1 | Low ground", True), ("3 | RESULTS", True), ("34 | Rivers", False)])
def test_a_barred_section_number_at_the_top(line, kept):
    pages = Pages()
    pages.text(72, 56, line, "Times-Bold")
    pages.paragraph(72, 80, prose(1, 120))
    assert (line in texts(pages.convert())) == kept


def test_a_tabbed_section_number_at_the_top_is_no_page_number():
    pages = Pages()
    pages.text(72, 56, "7", "Times-Bold")
    pages.text(112, 56, "Roads and river boats", "Times-Bold")
    pages.paragraph(72, 80, prose(1, 120))
    assert texts(pages.convert(), "heading") == ["7 Roads and river boats"]
