"""Things that line up, or have rules, and are still no table."""

import random
from pathlib import Path

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from broadsheet.options import Options
from broadsheet.pipeline import convert
from support.table_drawing import HEIGHT, Sheets
from support.table_generator import generated_prose, sentences
from support.typeset import Pages, texts

CORPUS = Path(__file__).parents[4] / "shared" / "corpus"
FONTS = ["Helvetica", "Times-Roman", "Courier"]
TITLES = ["Introduction", "Scope of the work", "Payment and delivery", "Liability", "Ending the agreement", "Annexes"]


def assert_no_table(sheets, word):
    document = convert(sheets.pdf())
    assert [table.rows for table in document.tables] == []
    assert word in document.markdown


def frame(sheets, x0, top, x1, bottom):
    sheets.canvas.rect(x0, HEIGHT - bottom, x1 - x0, bottom - top)


@pytest.mark.parametrize("seed", range(40))
def test_justified_prose(seed):
    assert convert(generated_prose(seed)).tables == []


@pytest.mark.parametrize("font", FONTS)
@pytest.mark.parametrize("marker", ["{}.", "({})", "[{}]", "•", "-"])
def test_hanging_list(font, marker):
    sheets, rng = Sheets(), random.Random(1)
    for number in range(1, 8):
        sheets.text(54, sheets.y + 12, marker.format(number), font)
        sheets.prose("Clause " + sentences(rng, 4 * number), font, x=90, width=400, after=4)
    assert_no_table(sheets, "Clause")


@pytest.mark.parametrize("columns", [1, 2])
def test_prose_in_a_frame(columns):
    sheets, rng = Sheets(), random.Random(2)
    width = 500 / columns
    for column in range(columns):
        sheets.y = 60
        for _ in range(3):
            sheets.prose("Notice " + sentences(rng, 70), x=62 + column * width, width=width - 16, justify=True)
        frame(sheets, 54 + column * width, 54, 54 + (column + 1) * width, 520)
    assert_no_table(sheets, "Notice")


def test_text_columns_between_a_head_rule_and_a_table():
    sheets, rng = Sheets(), random.Random(3)
    sheets.rule(54, 50, 558, 50)
    for x in (54, 228, 402):
        sheets.y = 54
        sheets.prose(sentences(rng, 110), size=9, x=x, width=156)
    for y in (420, 440, 460):
        sheets.rule(54, y, 558, y)
    sheets.rule(300, 420, 300, 460)
    for x, y, text in [(60, 434, "Action"), (306, 434, "Cost"), (60, 454, "Inspect"), (306, 454, "$85")]:
        sheets.text(x, y, text)
    assert [table.rows for table in convert(sheets.pdf()).tables] == [[["Action", "Cost"], ["Inspect", "$85"]]]


@pytest.mark.parametrize("foot", [600, 740])
def test_text_columns_over_a_foot_rule(foot):
    sheets, rng = Sheets(), random.Random(5)
    for x in (54, 316):
        sheets.y = foot - 250
        while sheets.y < foot - 20:
            sheets.y += 12
            sheets.text(x, sheets.y, sentences(rng, 7).lower()[:46].rstrip(". "))
        sheets.text(x, foot + 14, "2 of 4" if x == 54 else "The Journal, 2025", size=8)
    sheets.rule(54, foot, 558, foot)
    assert_no_table(sheets, "the")


def test_labels_around_the_picture_of_a_chart():
    sheets = Sheets()
    sheets.canvas.drawImage(ImageReader(Image.new("L", (8, 8), 128)), 100, HEIGHT - 300, 300, 160)
    for step in range(8):
        sheets.text(76, 300 - 22 * step, str(100 * step))
        sheets.text(406, 300 - 22 * step, str(10 * step))
    for step in range(4):
        sheets.text(120 + 75 * step, 316, str(2020 + step))
    sheets.text(76, 350, "Figure 3. Remittances")
    assert_no_table(sheets, "Remittances")


@pytest.mark.parametrize("kind", ["bars", "line"])
def test_chart_with_grid_lines(kind):
    sheets, values = Sheets(), [35, 80, 62, 95, 48]
    frame(sheets, 100, 100, 400, 300)
    for step in range(6):
        sheets.rule(100, 300 - 40 * step, 400, 300 - 40 * step)
        sheets.rule(100 + 60 * step, 100, 100 + 60 * step, 300)
        sheets.text(80, 303 - 40 * step, str(20 * step), size=8)
    for place, value in enumerate(values):
        x, y = 130 + 60 * place, 300 - 2 * value
        if kind == "bars":
            sheets.shade(x - 15, y, x + 15, 300, 0.5)
        elif place:
            sheets.rule(x - 60, 300 - 2 * values[place - 1], x, y)
        sheets.text(x - 5, y - 4, str(value), size=8)
        sheets.text(x - 9, 314, str(2020 + place), size=8)
    sheets.text(100, 340, "Figure 1. Sales by year")
    assert_no_table(sheets, "Sales")


def test_curves_on_a_shaded_panel():
    sheets = Sheets()
    sheets.shade(60, 90, 420, 330)
    sheets.rule(100, 100, 100, 300)
    sheets.rule(100, 300, 420, 300)
    for step in range(6):
        sheets.text(80, 303 - 40 * step, str(20 * step), size=8)
        sheets.text(300, 303 - 40 * step, f"Group {step}", size=8)
    sheets.canvas.bezier(105, HEIGHT - 295, 150, HEIGHT - 80, 250, HEIGHT - 80, 400, HEIGHT - 200)
    sheets.text(60, 350, "Figure 4. Growth")
    assert_no_table(sheets, "Growth")


def test_flow_chart():
    sheets = Sheets()
    for row in range(4):
        for column in range(3):
            x, y = 80 + 150 * column, 100 + 70 * row
            frame(sheets, x, y, x + 110, y + 40)
            sheets.text(x + 10, y + 24, f"Step {row}{column}")
            sheets.rule(x + 55, y + 40, x + 55, y + 70)
            sheets.rule(x + 110, y + 20, x + 150, y + 20)
    sheets.text(80, 420, "Figure 2. The process")
    assert_no_table(sheets, "process")


def test_row_of_authors():
    sheets = Sheets()
    authors = [("Ann Author", "Northern Institute"), ("B. Writer", "Lakeside College"), ("Cy Scribe", "Harbour Lab")]
    for place, (name, home) in enumerate(authors):
        for line, text in enumerate([name, home, f"{name[0].lower()}@example.org"]):
            sheets.canvas.setFont("Times-Roman", 11)
            sheets.canvas.drawCentredString(150 + 156 * place, 650 - 13 * line, text)
    assert_no_table(sheets, "Writer")


@pytest.mark.parametrize("leader", ["", "." * 60, ". " * 30])
@pytest.mark.parametrize("ruled", [False, True])
def test_contents_page(leader, ruled):
    sheets = Sheets()
    for number, title in enumerate(TITLES, 1):
        y = 120 + 20 * number
        sheets.text(54, y, str(number))
        sheets.text(80, y, f"{title} {leader}")
        sheets.text(420, y, str(3 * number))
        if ruled:
            sheets.rule(54, y + 6, 440, y + 6)
    assert_no_table(sheets, "Liability")


def test_numbered_formulas():
    sheets = Sheets()
    for number, formula in enumerate(["a = b + c", "E = m c", "y = 2 x - 1", "z = y / 4"], 1):
        sheets.text(250, 120 + 18 * number, formula, "Times-Italic")
        sheets.text(520, 120 + 18 * number, f"({number})", "Times-Roman")
    assert_no_table(sheets, "(3)")


def test_code_with_aligned_comments():
    sheets = Sheets()
    for number, name in enumerate(["total", "count", "mean", "spread", "limit"]):
        sheets.text(54, 120 + 12 * number, f"{name} = read({number});", "Courier")
        sheets.text(220, 120 + 12 * number, f"// the {name}", "Courier")
    assert_no_table(sheets, "spread")


def test_side_heads_beside_paragraphs():
    sheets, rng = Sheets(), random.Random(4)
    for title in TITLES:
        sheets.text(54, sheets.y + 12, title, "Helvetica-Bold")
        sheets.prose(sentences(rng, 40), x=190, width=360, after=6)
    assert_no_table(sheets, "Liability")


@pytest.mark.parametrize("framed", [False, True])
def test_cards_on_a_slide(framed):
    sheets = Sheets()
    for place, title in enumerate(TITLES[:3]):
        x = 60 + 170 * place
        if framed:
            frame(sheets, x - 6, 130, x + 148, 230)
        else:
            sheets.text(x, 150, f"{20 + 17 * place}%", size=36)
        sheets.text(x, 175, title, "Helvetica-Bold")
        for line, text in enumerate(["Loading is faster"]):
            sheets.text(x, 190 + 14 * line, text)
    assert_no_table(sheets, "Introduction")


def test_words_of_a_scan_that_line_up(caplog):
    sheets = Sheets()
    sheets.canvas.drawImage(ImageReader(Image.new("L", (8, 8), 240)), 0, 0, 612, HEIGHT)
    text = sheets.canvas.beginText()
    text.setTextRenderMode(3)
    text.setFont("Courier", 10)
    for line, words in enumerate(
        ["436, Nancy Archer", "444, Wally Thompson", "530, Leong Gale", "560, Henry Baker"] * 2
    ):
        for place, word in enumerate(words.split()):
            text.setTextOrigin((100, 136, 178)[place], 600 - 12 * line)
            text.textOut(word)
    sheets.canvas.drawText(text)
    with caplog.at_level("DEBUG", "broadsheet.tables"):
        assert_no_table(sheets, "Nancy")
    assert "words of a scan" in caplog.text


def test_a_sentence_of_the_page_parts_two_runs_of_rows():
    pages, sentence = Pages(), "These amounts were paid in the second half of the year:"
    for top in 100, 180:
        for row in range(4):
            pages.text(110, top + 12 * row, ["Rent", "Wages", "Fuel", "Seed"][row])
            pages.text(250, top + 12 * row, f"{top + row}.50")
    pages.text(72, 160, sentence)
    document = pages.convert()
    assert [table.row_count for table in document.tables] == [4, 4]
    assert texts(document, "paragraph") == [sentence]


def test_sections_under_shaded_headings():
    pages, titles = Pages(), ["Experience", "Education", "Awards", "Languages"]
    for at, title in enumerate(titles):
        y = 100 + 70 * at
        pages.canvas.setFillGray(0.85)
        pages.canvas.rect(70, pages.height - y - 5, 470, 19, stroke=0, fill=1)
        pages.canvas.setFillGray(0)
        pages.text(72, y, title, "Times-Bold", 12)
        for row, (left, right) in enumerate([("River board", "Three years"), ("Harbour office", "Since spring")], 1):
            pages.text(72, y + 20 * row, left)
            pages.text(480, y + 20 * row, right)
    assert texts(pages.convert(), "heading") == titles


@pytest.mark.parametrize(
    "lines",
    [
        [
            f"#define {name:<8}{number}     /* {name.lower()} mode */"
            for number, name in enumerate(["GET", "PUT", "ASK", "END"])
        ],
        [f"net in-{name:<8}  panel.{name:<8}  ladder.0.{name}" for name in ["stop", "start", "hide", "led", "fan"]],
        ["+-----+    +-----+", "| CPU |    | RAM |", "| ALU |    | ROM |", "| FPU |    | I/O |", "+-----+    +-----+"],
    ],
)
def test_typewriter_lines_that_are_lined_up(lines):
    sheets = Sheets()
    sheets.text(54, 130, "The file holds the following lines.")
    for number, line in enumerate(lines):
        sheets.text(72, 160 + 12 * number, line, "Courier")
    assert not convert(sheets.pdf()).tables


def test_an_index():
    sheets = Sheets()
    for number, (title, pages) in enumerate(zip(TITLES, ["31–47", "9", "12, 88", "5, 6", "70", "3–4"], strict=True)):
        sheets.text(54, 160 + 12 * number, title.split()[0] + " . .")
        sheets.text(220, 160 + 12 * number, pages)
    assert_no_table(sheets, "Liability")


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the public corpus is not beside the checkout")
@pytest.mark.parametrize(("name", "pages"), [("speed/redp5110_sampled", "10"), ("variety/prefilled_f1040", "1-2")])
def test_callouts_and_a_dense_form(name, pages):
    assert not convert(CORPUS / f"{name}.pdf", Options(pages=pages)).tables


def test_a_shaded_panel_with_drawn_bullets_is_no_figure():
    sheets = Sheets()
    sheets.shade(54, 140, 540, 170, 0.7)
    sheets.shade(54, 170, 540, 250)
    sheets.text(260, 159, "Key points", "Helvetica-Bold")
    for number, title in enumerate(TITLES[:3]):
        sheets.canvas.setFillGray(0)
        sheets.canvas.circle(80, HEIGHT - 192 - 14 * number, 1.6, stroke=0, fill=1)
        sheets.text(88, 195 + 14 * number, title)
    assert "- Scope of the work" in convert(sheets.pdf()).markdown


def test_bar_charts_side_by_side_are_a_figure_each():
    sheets = Sheets()
    for left, base in ((60, 300), (330, 320)):
        for number, height in enumerate([60, 90, 120, 40]):
            sheets.shade(left + 50 * number, base - height, left + 50 * number + 30, base, 0.5)
            sheets.text(left + 50 * number + 8, base - height - 4, str(height))
    assert [block.role for block in convert(sheets.pdf()).blocks] == ["figure", "figure"]


def test_captions_in_a_gallery():
    sheets = Sheets()
    for number, title in enumerate(TITLES * 2):
        x, y = 60 + 170 * (number % 3), 200 + 80 * (number // 3)
        sheets.canvas.drawImage(ImageReader(Image.new("L", (4, 4), 90)), x, HEIGHT - y + 14, 130, 50)
        sheets.text(x, y, title)
    assert_no_table(sheets, "Liability")


def test_posts_of_a_cv_with_their_bullets():
    sheets = Sheets()
    for top, post in (160, ["Engineer", "The Mill", "2020 – 2023"]), (226, ["Analyst", "The Barn", "2017 – 2020"]):
        for x, text in zip((54, 280, 480), post, strict=True):
            sheets.text(x, top, text, "Helvetica-Bold")
        for number, deed in enumerate(["Led a team of five", "Cut costs by a third", "Built the new barn"]):
            sheets.text(72, top + 21 + 12 * number, "• " + deed)
    assert_no_table(sheets, "- Cut costs by a third\n")
