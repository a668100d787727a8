"""Tables that little but alignment holds together: slides, worksheets, terms, remnants and totals."""

import random

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from support.table_drawing import HEIGHT, Sheets, tables_of
from support.table_generator import sentences

BOLD = "Helvetica-Bold"
XS = (60, 200, 340, 460)
HEADER = ["Sample", "Colour", "Texture", "Origin"]
LABELS = ["Copper", "Oak", "Sea water", "Granite"]
STONES = [
    ["Basalt", "Black", "Fine grains", "Lava"],
    ["Granite", "Pink or grey", "Coarse", "Deep magma"],
    ["Chalk", "White", "Soft", "Sea bed"],
]
BLANKS = [[label, "", "", ""] for label in LABELS]


def set_rows(rows, pitch, xs=XS, top=160):
    sheets = Sheets()
    for number, row in enumerate(rows):
        for x, text in zip(xs, row, strict=False):
            sheets.text(x, top + pitch * number, text, "Helvetica" if number else BOLD)
    return sheets


def mark_header(sheets, mark):
    if mark == "rule":
        sheets.rule(54, 166, 540, 166)
    elif mark == "shade":
        sheets.shade(54, 146, 540, 166)
    elif mark == "picture":
        sheets.canvas.drawImage(ImageReader(Image.new("L", (4, 4), 235)), 40, HEIGHT - 440, 520, 310)


@pytest.mark.parametrize("mark", ["none", "rule", "shade", "picture"])
@pytest.mark.parametrize(("body", "pitch"), [(STONES, 75), (BLANKS, 24), ([STONES[0], *BLANKS], 24)])
def test_rows_under_a_header(mark, body, pitch):
    sheets = set_rows([HEADER, *body], pitch)
    mark_header(sheets, mark)
    assert tables_of(sheets) == [[HEADER, *body]]


def test_short_lines_after_a_full_table_stay_outside():
    sheets = set_rows([HEADER, *STONES, ["Signed"], ["Checked"], ["Filed"]], 24)
    assert tables_of(sheets) == [[HEADER, *STONES]]


def test_an_entry_of_a_cv_is_no_worksheet():
    assert tables_of(set_rows([["Geologist", "2019 to 2023"], *[[label] for label in LABELS]], 20, (60, 460))) == []


def test_text_columns_under_a_banner_are_no_row():
    sheets, rng = set_rows([["Annual Review", "Appendix"]], 0, (60, 320)), random.Random(1)
    mark_header(sheets, "shade")
    for x in (60, 320):
        sheets.y = 200
        sheets.prose(sentences(rng, 200).capitalize(), x=x, width=220)
    assert tables_of(sheets) == []


def test_a_header_far_above_the_first_rule():
    sheets = set_rows([HEADER, *STONES, STONES[0]], 70)
    for y in range(220, 440, 70):
        sheets.rule(54, y, 540, y)
    assert tables_of(sheets) == [[HEADER, *STONES, STONES[0]]]


def test_blank_rows_between_level_rules():
    sheets = set_rows([HEADER], 0)
    for y in range(146, 230, 20):
        sheets.rule(54, y, 540, y)
    assert tables_of(sheets) == [[HEADER, *[[""] * 4] * 3]]


def test_typed_blanks_are_cells():
    rows = [HEADER, *[[label, *["________"] * 3] for label in LABELS]]
    sheets = set_rows(rows, 24)
    mark_header(sheets, "rule")
    assert tables_of(sheets) == [rows]


@pytest.mark.parametrize("body", [[*STONES, STONES[0]], BLANKS])
def test_a_first_column_shaded_in_one_piece(body):
    sheets = set_rows([HEADER, *body], 20)
    for y in (186, 226):
        sheets.shade(190, y, 540, y + 20)
    sheets.shade(54, 166, 190, 246, 0.7)
    sheets.shade(54, 146, 540, 166, 0.8)
    assert tables_of(sheets) == [[HEADER, *body]]


def test_a_line_that_happens_to_be_centred_stays_in_its_cell():
    sheets = set_rows(
        [["Step", "Check", "Result"], ["One", "Seals and", "Pass"], [], ["Two", "Pumps", "Fail"]], 14, (60, 250, 420)
    )
    sheets.text(270, 188, "Main Valves")
    for y in (148, 164, 192, 208):
        sheets.rule(54, y, 540, y)
    for x in (54, 240, 410, 540):
        sheets.rule(x, 148, x, 208)
    assert tables_of(sheets)[0][1] == ["One", "Seals and Main Valves", "Pass"]


def sentence(rng, words):
    return sentences(rng, words).replace(".", "").capitalize() + "."


def test_terms_beside_their_texts():
    sheets, rng = Sheets(), random.Random(2)
    sheets.y = 150
    rows = [[label, sentence(rng, 18)] for label in LABELS]
    for label, text in rows:
        sheets.text(54, sheets.y + 12, label)
        sheets.prose(text, x=150, width=380, after=8)
    assert tables_of(sheets) == [rows]


def test_one_boxed_row_of_text_at_the_head_of_a_page():
    sheets, rng, top = Sheets(), random.Random(3), 60
    texts = [sentence(rng, 20), sentence(rng, 20)]
    sheets.text(60, top + 14, "Finland")
    for x, text in zip((156, 356), texts, strict=True):
        sheets.y = top + 2
        sheets.prose(text, x=x, width=185)
    for x in (54, 150, 350, 550):
        sheets.rule(x, top, x, top + 90)
    for y in (top, top + 90):
        sheets.rule(54, y, 550, y)
    assert tables_of(sheets) == [[["Finland", *texts]]]


def test_a_boxed_column_of_three_rows():
    rows = [["Materials"], ["Copper"], ["Oak"]]
    assert tables_of(boxed_column(rows, range(146, 207, 20), 20)) == [rows]


@pytest.mark.parametrize("gap", [20, 40])
@pytest.mark.parametrize("label_x", [340, 425])
def test_totals_set_apart_from_the_grid(gap, label_x):
    rows = [["Item", "Units", "Price", "Total"], ["Oak", "2", "10.00", "20.00"], ["Cork", "3", "10.00", "30.00"]]
    sheets = set_rows(rows, 20, (60, 200, 340, 505))
    for y in range(146, 207, 20):
        sheets.rule(54, y, 540, y)
    for x in (54, 190, 330, 420, 540):
        sheets.rule(x, 146, x, 206)
    totals = [["", "", "Subtotal", "50.00"], ["", "", "Tax", "10.00"], ["", "", "Due", "60.00"]]
    for number, (*_, label, amount) in enumerate(totals):
        sheets.text(label_x, 200 + gap + 16 * number, label)
        sheets.text(505, 200 + gap + 16 * number, amount)
    assert tables_of(sheets) == [rows + totals]


def boxed_column(rows, ys, pitch=12):
    sheets = set_rows(rows, pitch)
    for y in ys:
        sheets.rule(54, y, 300, y)
    for x in (54, 300):
        sheets.rule(x, ys[0], x, ys[-1])
    return sheets


def test_a_wrapped_entry_in_a_single_column():
    lines = ["Materials", "", "Copper wire of the kind sold today", "Hardware Shops", "", "Oak", "", "Cork"]
    sheets = boxed_column([[line] for line in lines], (146, 170, 206, 230, 254))
    assert tables_of(sheets) == [[["Materials"], [" ".join(lines[2:4])], ["Oak"], ["Cork"]]]


def test_a_last_cell_that_ends_in_the_word_source_is_no_note():
    sheets = set_rows([HEADER[:2], ["Basalt", "Black"], ["Chalk", "White"], ["Granite", "Depends on its"]], 30)
    sheets.text(200, 262, "source.")
    for y in (146, 172, 202, 232, 270):
        sheets.rule(54, y, 540, y)
    assert tables_of(sheets)[0][-1] == ["Granite", "Depends on its source."]
