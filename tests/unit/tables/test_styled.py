"""Tables as reports and slides style them: banded, highlighted, redacted, and with labels centred on their rows."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from broadsheet.pipeline import convert
from support.table_drawing import Grid, Look, Sheets, tables_of

BOLD = "Helvetica-Bold"
HEADER = ["Domain", "Rationale"]
DOMAINS = ["Benefits", "Certainty", "Values", "Acceptability", "Feasibility"]
REASON = [
    "The larger the gap between benefit and harm, the",
    "more likely it is that the panel will make a strong",
    "recommendation, unless the cost is out of reach for",
    "most of the services that would have to carry it out.",
]


def put_row(sheets, xs, baseline, cells, font="Helvetica"):
    for x, text in zip(xs, cells, strict=True):
        if text:
            sheets.text(x, baseline, text, font)


def draw_grid(sheets, xs, ys):
    for y in ys:
        sheets.rule(xs[0], y, xs[-1], y)
    for x in xs:
        sheets.rule(x, ys[0], x, ys[-1])


def striped(lines, shaded, padding=6, header_shaded=True):
    """White borders between the cells show only in the shaded rows."""
    sheets, top = Sheets(), 150
    for number, label in enumerate([HEADER[0], *DOMAINS]):
        texts = lines if number else HEADER[1:]
        height = 12 * max(len(texts), 1) + 2 * padding
        if number % 2 == shaded if number else header_shaded:
            for x0, x1 in ((54, 169), (171, 440)):
                sheets.shade(x0, top, x1, top + height, 0.9 if number else 0.7)
        font = "Helvetica" if number else BOLD
        sheets.text(60, top + height / 2 + 3, label, font)
        for at, text in enumerate(texts):
            sheets.text(177, top + padding + 9 + 12 * at, text, font)
        top += height
    return sheets


@pytest.mark.parametrize("shaded", [0, 1])
@pytest.mark.parametrize("count", [0, 1, 2, 4])
def test_striped_rows_with_white_borders_are_one_table(count, shaded):
    expected = [HEADER, *[[label, " ".join(REASON[:count])] for label in DOMAINS]]
    assert tables_of(striped(REASON[:count], shaded)) == [expected]


@pytest.mark.parametrize("padding", [3, 7])
def test_the_header_and_the_first_row_stand_above_the_first_stripe(padding):
    sheets = striped(["Strong evidence"], 0, padding, header_shaded=False)
    assert tables_of(sheets) == [[HEADER, *[[label, "Strong evidence"] for label in DOMAINS]]]


def test_a_heading_between_two_grids_with_the_same_columns_parts_them():
    sheets, rows = Sheets(), [["Oak", "Hard"], ["Pine", "Soft"], ["Elm", "Tough"]]
    for top in (150, 250):
        draw_grid(sheets, (54, 200, 400), range(top, top + 61, 20))
        for at, row in enumerate(rows):
            put_row(sheets, (60, 206), top + 14 + 20 * at, row)
    sheets.text(54, 240, "Second survey", BOLD)
    assert tables_of(sheets) == [rows, rows]


def test_shaded_labels_are_no_table_of_their_own():
    sheets = Sheets()
    rows = [["Domain", "Score", "Rank"], *[[label, f"{n}.5", str(n)] for n, label in enumerate(DOMAINS, 1)]]
    for at, row in enumerate(rows):
        put_row(sheets, (60, 176, 260), 164 + 22 * at, row, BOLD)
        if at:
            sheets.shade(54, 151 + 22 * at, 170, 170 + 22 * at, 0.7)
    assert tables_of(sheets) == [rows]


def test_a_title_row_covers_all_the_columns():
    sheets = Sheets()
    sheets.text(254 - stringWidth("Results", BOLD, 10) / 2, 164, "Results", BOLD)
    for at, row in enumerate([HEADER, *[[label, "Strong evidence"] for label in DOMAINS]], 1):
        put_row(sheets, (60, 140), 164 + 20 * at, row, BOLD if at == 1 else "Helvetica")
    for y in range(150, 291, 20):
        sheets.rule(54, y, 454, y)
    title = convert(sheets.pdf()).tables[0].cells[0]
    assert (title.lines[0].text, title.column, title.column_span) == ("Results", 0, 2)


def grouped(sizes, place):
    sheets, row = Sheets(), 0
    put_row(sheets, (60, 160, 260), 150, ["Region", "Product", "Sales"], BOLD)
    for label, size in zip(["North", "South", "East", "West"], sizes, strict=False):
        sheets.text(60, 170 + 16 * (row + place * (size - 1)), label)
        for at in range(row, row + size):
            put_row(sheets, (160, 260), 170 + 16 * at, [f"Model {'ABCDEFGHIJKL'[at]}", f"{at + 1}20.50"])
        row += size
    return [(cell.row, cell.row_span) for cell in convert(sheets.pdf()).tables[0].cells if cell.row and not cell.column]


@pytest.mark.parametrize(("sizes", "spans"), [((3, 2), [(1, 3), (4, 2)]), ((2, 4, 1), [(1, 2), (3, 4), (7, 1)])])
def test_a_label_centred_on_unruled_rows_covers_them(sizes, spans):
    assert grouped(sizes, 0.5) == spans


@pytest.mark.parametrize("place", [0, 1])
def test_labels_at_the_top_or_the_foot_of_their_rows_stay_there(place):
    assert grouped((3, 3, 3, 3), place) == [(row + 2 * place, 1) for row in (1, 4, 7, 10)]


def test_a_worksheet_of_two_columns_needs_no_rule():
    sheets, grid = Sheets(), Grid(["Sample", "Mass"], [[label, ""] for label in DOMAINS], "ll")
    sheets.y = 150
    sheets.table(grid, Look(padding=12, gap=40))
    assert tables_of(sheets) == [grid.expected()]


@pytest.mark.parametrize(
    ("headings", "lines"),
    [
        (["Harbour Freight", "Leeds"], ["Planned the weekly routes", "Trained drivers", "Kept accounts", "Hired"]),
        (["Bill to", "Ship to"], ["Harbour Freight", "12 Dock Road", "Leeds", "England"]),
        (["2.1", "Domains"], DOMAINS),
    ],
)
def test_two_bold_texts_over_short_lines_need_not_be_a_worksheet(headings, lines):
    sheets = Sheets()
    put_row(sheets, (60, 300), 150, headings, BOLD)
    for at, text in enumerate(lines, 1):
        sheets.text(60, 150 + 20 * at, text)
    assert tables_of(sheets) == []


@pytest.mark.parametrize("head", [["Minutes", "", "May meeting"], ["Minutes", "Finance Committee", "May meeting"]])
def test_a_bold_running_head_over_names_is_no_worksheet(head):
    sheets = Sheets()
    put_row(sheets, (60, 256, 480), 50, head, BOLD)
    for at, text in enumerate(["Present", *DOMAINS], 1):
        sheets.text(60, 50 + 24 * at, text)
    assert tables_of(sheets) == []


def test_a_lone_row_of_amounts_between_two_rules():
    sheets, row = Sheets(), ["Total", "1,204.50", "980.00", "224.50"]
    put_row(sheets, (60, 260, 360, 460), 114, row)
    for y in (100, 120):
        sheets.rule(54, y, 520, y)
    assert tables_of(sheets) == [[row]]


def test_one_boxed_row_of_cells_centred_on_each_other():
    sheets = Sheets()
    draw_grid(sheets, (54, 150, 300, 400), (150, 186))
    sheets.text(60, 165, "Household")
    put_row(sheets, (156, 306), 171, ["Signed by post", ""])
    sheets.text(306, 177, "06/20/2025")
    sheets.text(306, 165, "Date:")
    sheets.text(60, 177, "Member 1")
    assert tables_of(sheets) == [[["Household Member 1", "Signed by post", "Date: 06/20/2025"]]]


def test_a_letterhead_is_no_header_for_the_columns_below():
    sheets = Sheets()
    sheets.text(60, 100, "Practice Guidelines", BOLD, 20)
    sheets.text(60, 78, "Thyroid Care", BOLD, 20)
    for y, text in ((76, "Index of topics"), (88, "Contents"), (100, "Discussion")):
        sheets.text(460, y, text)
    sheets.rule(54, 108, 550, 108)
    for at, row in enumerate([["FINDINGS", "TREATMENT"], ["Nodule", "Ask the clinic"], ["Cyst", "Drain"]]):
        put_row(sheets, (60, 460), 124 + 14 * at, row, BOLD)
    assert "Practice Guidelines" not in str(tables_of(sheets))


def test_a_heading_on_a_band_beside_an_icon_is_no_label_of_a_figure():
    sheets = Sheets()
    for x0, x1, grey in ((54, 70, 0.2), (70, 90, 0.4), (90, 540, 0.8)):
        sheets.shade(x0, 150, x1, 190, grey)
    sheets.text(100, 175, "Benefits", BOLD, 11)
    sheets.y = 200
    sheets.prose(" ".join(REASON * 2))
    assert "Benefits" in [block.text for block in convert(sheets.pdf()).blocks if block.role != "figure"]


def test_line_numbers_beside_justified_typewriter_text_are_set_aside():
    sheets = Sheets()
    for number in range(1, 25):
        text = REASON[1 + number % 3]
        stretch = (440 - stringWidth(text, "Courier", 10)) / text.count(" ")
        sheets.text(81 - 6 * len(str(number)), 100 + 22 * number, str(number), "Courier")
        sheets.text(99, 100 + 22 * number, text, "Courier", 10, stretch)
    assert not any(map(str.isdigit, convert(sheets.pdf()).markdown))


def ruled_rows(rows, xs=(60, 200, 400), pitch=20):
    sheets = Sheets()
    for at, row in enumerate(rows):
        put_row(sheets, xs, 164 + pitch * at, row, "Helvetica" if at else BOLD)
    return sheets


def test_a_last_row_whose_label_runs_across_the_columns():
    rows = [["Code", "Title", "Units"], *[[f"KIN 48{n}", label, "3"] for n, label in enumerate(DOMAINS[:4])]]
    rows.append(["An analysis of teaching, if the adviser agrees", "", "2"])
    sheets = ruled_rows(rows, pitch=16)
    for top in (184, 216):
        sheets.shade(54, top, 440, top + 16)
    assert tables_of(sheets) == [rows]


def test_a_group_heading_between_two_rules_is_a_row():
    rows = [["Engine", "Diesel"], ["Cylinders", "Four"], ["Cooling", "Water"]]
    rows += [["ELECTRICAL", ""], ["Battery", "Lead"], ["Lamps", "Halogen"], ["Horn", "Fitted"]]
    sheets = Sheets()
    for y, row in zip((164, 184, 204, 234, 254, 274, 294), rows, strict=True):
        put_row(sheets, (60, 200), y, row, "Helvetica" if row[1] else BOLD)
    for y in (150, 170, 190, 260, 280, 300):
        sheets.rule(54, y, 300, y)
    assert tables_of(sheets) == [rows]


def test_the_spaces_of_justified_cells_make_no_column():
    sheets = ruled_rows([["Name", "Comment"], *[[label, "Plain text"] for label in DOMAINS]], (60, 200), 30)
    sheets.texts = [text for text in sheets.texts if text[:2] != (200, 224)]
    sheets.text(200, 224, "Operating system assembler", word_space=30)
    sheets.text(200, 236, "source")
    for y in range(150, 331, 30):
        sheets.rule(54, y, 400, y)
    assert tables_of(sheets)[0][2] == ["Certainty", "Operating system assembler source"]


def test_highlights_in_cells_are_no_rules():
    sheets, rows = Sheets(), [HEADER, *[[label, "Strong evidence"] for label in DOMAINS]]
    draw_grid(sheets, (54, 250, 450), range(150, 247, 16))
    for at, row in enumerate(rows):
        top = 150 + 16 * at
        put_row(sheets, (80, 256), top + 11.5, row)
        sheets.shade(79, top + 1.5, 81 + stringWidth(row[0], "Helvetica", 10), top + 14.5)
        sheets.shade(255, top + 1.5, 257 + stringWidth(row[1].split()[0], "Helvetica", 10), top + 14.5)
    assert tables_of(sheets) == [rows]


def test_redactions_in_a_full_grid_make_no_diagram():
    sheets, rows = Sheets(), [HEADER, *[[label, "Strong evidence"] for label in DOMAINS]]
    draw_grid(sheets, (54, 250, 450), range(150, 343, 32))
    for at, row in enumerate(rows):
        top = 150 + 32 * at
        put_row(sheets, (60, 256), top + 14, row)
        for x in (130, 335):
            sheets.shade(x + 3 * at, top + 5, x + 22 + 3 * at, top + 27, 0)
    assert tables_of(sheets) == [rows]


def test_contents_whose_page_numbers_make_no_column_are_no_table():
    sheets, titles = Sheets(), ["Expected impacts of the programme", "Medium term outcome", "Long term outcome"]
    titles += ["Use cases", "Dissemination and the use of the results, and management of property rights"]
    for at, (number, title) in enumerate(zip(["8", "8.1", "8.2", "8.3", "9"], titles, strict=True)):
        xs = (80, 110) if "." in number else (60, 80)
        put_row(sheets, xs, 150 + 14 * at, [number, title])
        start, end = xs[1] + stringWidth(title, "Helvetica", 10) + 4, 520 if number == "9" else 480
        sheets.text(start, 150 + 14 * at, ". " * int((end - start) / 5.56) + "19")
    assert tables_of(sheets) == []
