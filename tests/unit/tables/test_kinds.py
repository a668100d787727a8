"""Tables as reports, slides and invoices set them: cells of prose, backdrops, totals and odd headers."""

import random

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth

from broadsheet.model.page import Figure
from broadsheet.pipeline import convert
from support.table_drawing import HEIGHT, Grid, Look, Sheets, column_widths, tables_of
from support.table_generator import sentences

BOLD = "Helvetica-Bold"
SALES = Grid(
    ["Region", "Units", "Price", "Amount"],
    [["North", "12", "40.00", "480.00"], ["South", "7", "60.00", "420.00"], ["West", "20", "35.00", "700.00"]],
    "lrrr",
)
TERMS = ["Osmosis", "Diffusion", "Turgor", "Plasmolysis"]


def typeset(grid, **look):
    sheets = Sheets()
    sheets.y = 150
    sheets.table(grid, Look(**look))
    return sheets


def set_cells(sheets, rows, xs, y, padding=8, header=True):
    """Each cell is a list of paragraphs, drawn whole before the next. Returns the edges of the rows."""
    edges = [y]
    for number, row in enumerate(rows):
        ends = []
        for x, limit, paragraphs in zip(xs, xs[1:], row, strict=False):
            y = edges[-1] + padding / 2
            for paragraph in paragraphs:
                for line in simpleSplit(paragraph, "Helvetica", 10, limit - x - 20):
                    y += 12
                    sheets.text(x + 4, y - 2, line, BOLD if header and not number else "Helvetica")
                y += 6
            ends.append(y - 6)
        edges.append(max(ends) + padding / 2)
    return edges


def joined(rows):
    return [[" ".join(cell) for cell in row] for row in rows]


def sentence(rng, words):
    return sentences(rng, words).replace(".", "").capitalize() + "."


@pytest.mark.parametrize("ruled", [False, True])
def test_cells_of_several_paragraphs(ruled):
    sheets, rng = Sheets(), random.Random(1)
    rows = [[["Term"], ["Cause"], ["Effect"]]]
    rows += [[[term], *[[sentence(rng, 11) for _ in range(2)] for _ in range(2)]] for term in TERMS[:3]]
    edges = set_cells(sheets, rows, [54, 150, 350, 550], 150)
    for y in (edges[0], edges[1], edges[-1]) if ruled else ():
        sheets.rule(54, y, 550, y)
    assert tables_of(sheets) == [joined(rows)]


def test_descriptions_in_small_letters():
    sheets = Sheets()
    words = ["open the file for", "close every one of", "write a line to", "read a block from", "go to the end of"]
    rows = [[[text.split()[0].upper()], [f"{text} the current stream"]] for text in words]
    set_cells(sheets, rows, [54, 150, 500], 150, padding=2, header=False)
    assert tables_of(sheets) == [joined(rows)]


def test_terms_between_a_top_and_a_bottom_rule():
    sheets, rng = Sheets(), random.Random(2)
    rows = [[[term], [sentence(rng, 30)]] for term in TERMS]
    edges = set_cells(sheets, rows, [54, 150, 550], 150, header=False)
    for y in (edges[0], edges[-1]):
        sheets.rule(54, y, 550, y)
    assert tables_of(sheets) == [joined(rows)]


@pytest.mark.parametrize("backdrop", ["picture", "rounded", "shadow"])
def test_borderless_table_on_a_backdrop(backdrop):
    sheets = typeset(SALES, gap=50)
    if backdrop == "picture":
        sheets.canvas.drawImage(ImageReader(Image.new("L", (8, 8), 230)), 50, HEIGHT - 230, 360, 90)
    sheets.canvas.setFillGray(0.9)
    for offset in range({"picture": 0, "rounded": 1, "shadow": 3}[backdrop]):
        sheets.canvas.roundRect(50 + offset, HEIGHT - 230 - offset, 360, 90, 12, stroke=0, fill=1)
    assert tables_of(sheets) == [SALES.expected()]


def test_borderless_rows_far_apart():
    assert tables_of(typeset(SALES, padding=40)) == [SALES.expected()]


@pytest.mark.parametrize("borders", ["booktabs", "grid"])
def test_totals_under_the_last_rule(borders):
    sheets = typeset(SALES, borders=borders, gap=50)
    end = max(x + stringWidth(text, font, size) for x, _, text, font, size, _ in sheets.texts)
    totals = [["", "", "Subtotal", "1600.00"], ["", "", "VAT", "320.00"], ["", "", "Total", "1920.00"]]
    for number, (_, _, label, amount) in enumerate(totals):
        for right, text in ((end - 88, label), (end, amount)):
            sheets.text(right - stringWidth(text, "Helvetica", 10), sheets.y + 8 + 14 * number, text)
    assert tables_of(sheets) == [SALES.expected() + totals]


def test_header_with_single_spaces_between_its_cells():
    sheets = Sheets()
    rows = [["Saccharometer", "Distilled Water", "Glucose Solution"], *[[n, "24 ml", "8 ml"] for n in "1234"]]
    sheets.text(54, 150, " ".join(rows[0]), BOLD)
    for number, row in enumerate(rows[1:], 1):
        for column, text in enumerate(row):
            x = 54 + stringWidth("".join(f"{heading} " for heading in rows[0][:column]), BOLD, 10)
            sheets.text(x, 150 + 14 * number, text)
    assert tables_of(sheets) == [rows]


def test_header_in_larger_type_over_the_first_rule():
    sheets = Sheets()
    for number, row in enumerate(SALES.expected()):
        for column, text in enumerate(row):
            sheets.text(60 + 120 * column, 150 + 24 * number, text, size=10 if number else 15)
        sheets.rule(54, 158 + 24 * number, 540, 158 + 24 * number)
    assert tables_of(sheets) == [SALES.expected()]


def test_a_list_above_a_table_is_not_its_header():
    sheets = Sheets()
    for number, item in enumerate(["Weigh it", "Dry it"]):
        sheets.text(72, 128 + 14 * number, f"{number + 1}.")
        sheets.text(100, 128 + 14 * number, item)
    grid = Grid(["Tube", "Colour", "Smell"], [["A", "Blue", "None"], ["B", "Green", "Sour"]], "lll")
    sheets.y = 150
    sheets.table(grid, Look(borders="grid", gap=10, wrap_at=300), x=60)
    assert tables_of(sheets) == [grid.expected()]


def test_title_in_a_ruled_row_of_its_own():
    sheets = typeset(SALES, borders="rows", gap=50)
    sheets.rule(54, 132, 54 + sum(column_widths(SALES, Look(gap=50))), 132)
    sheets.text(79, 144, "Spring", BOLD)
    assert tables_of(sheets) == [[["Spring", "", "", ""], *SALES.expected()]]


@pytest.mark.parametrize("borders", ["rows", "booktabs", "zebra", "none"])
@pytest.mark.parametrize("between", ["Autumn", "The second half of the year was better."])
def test_two_tables_with_one_line_between_them(borders, between):
    sheets = typeset(SALES, borders=borders, gap=50)
    sheets.text(54, sheets.y + 8, between, BOLD if " " not in between else "Helvetica")
    sheets.y += 16
    sheets.table(SALES, Look(borders=borders, gap=50))
    assert tables_of(sheets) == [SALES.expected()] * 2


def test_a_running_foot_is_not_the_last_row():
    grid = Grid(["Term", "Kind"], [[term, "Passive transport"] for term in TERMS], "ll")
    sheets, right = typeset(grid, borders="rows", gap=50), 54 + sum(column_widths(grid, Look(gap=50)))
    sheets.rule(54, sheets.y, right, sheets.y)
    sheets.text(54, sheets.y + 10, "Biology")
    sheets.text(right - stringWidth("Spring", "Helvetica", 10), sheets.y + 10, "Spring")
    assert tables_of(sheets) == [grid.expected()]


def test_a_chart_does_not_take_its_source_line():
    sheets = Sheets()
    for place, height in enumerate([20, 50, 35, 80]):
        sheets.shade(100 + 40 * place, 300 - height, 125 + 40 * place, 300, 0.4)
        sheets.text(104 + 40 * place, 310, str(2020 + place), size=8)
    sheets.text(100, 322, "Source: survey", size=8)
    sheets.y = 400
    sheets.prose(sentences(random.Random(1), 80))
    (figure,) = [item for item in convert(sheets.pdf()).pages[0].items if isinstance(item, Figure)]
    assert [line.text for line in figure.lines] == ["2020", "2021", "2022", "2023"]


def test_lines_of_a_form_between_its_upright_rules():
    sheets = Sheets()
    for number, (label, line) in enumerate([("Wages", "7"), ("Interest", "18"), ("Refunds", "9"), ("Rents", "4")]):
        sheets.text(54, 200 + 12 * number, label)
        sheets.text(200, 200 + 12 * number, "Attach")
        sheets.text(310, 200 + 12 * number, line)
    sheets.rule(300, 100, 300, 500)
    assert tables_of(sheets) == []


@pytest.mark.parametrize(
    "rows",
    [
        [["CHECK", "DATE", "AMOUNT", "FLAG"], *[[f"100{n}", f"05/0{n}", f"{n}0.00", "*"] for n in range(1, 6)]],
        [
            ["DATE", "REFERENCE", "AMOUNT", "TYPE"],
            *[[f"05/0{n}", f"# AB12{n}", f"{n}0.00", "Debit"] for n in range(1, 6)],
        ],
        [["DATE", "REFERENCE", "PAYEE"], *[[f"01/05/2{n}", f"TX_100{n}", "SHOP.COM"] for n in range(5)]],
    ],
)
def test_a_line_printer_statement_is_no_program(rows):
    sheets = Sheets()
    sheets.text(54, 120, "These are the movements on the account.")
    for number, row in enumerate(rows):
        sheets.text(54, 160 + 12 * number, "".join(text.ljust(14) for text in row), "Courier")
    assert [table.rows for table in convert(sheets.pdf()).tables] == [rows]


def test_ranges_after_leaders_under_a_header_are_no_index():
    sheets, rows = Sheets(), [["Infants", "12", "0–2"], ["Children", "45", "3–12"], ["Adults", "210", "20–64"]]
    for number, row in enumerate([["Group", "Patients", "Age"], *rows]):
        for x, text in zip((54, 300, 400), [row[0] + " ." * 12 * (number > 0), *row[1:]], strict=True):
            sheets.text(x, 160 + 14 * number, text, "Helvetica" if number else "Helvetica-Bold")
    assert [table.rows[1:] for table in convert(sheets.pdf()).tables] == [rows]
