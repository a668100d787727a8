"""Every figure in its cell, under every kind of border."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from broadsheet.options import Options
from broadsheet.pipeline import convert
from support.table_drawing import BORDERS, HEIGHT, ORDERS, Grid, Look, Sheets, column_widths
from support.typeset import Pages

STATEMENT = Grid(
    ["Date", "Description", "Debit", "Credit", "Balance"],
    [
        ["01/03/2025", "Opening deposit", "", "1,200.00", "1,200.00"],
        ["02/03/2025", "Corner Bakery", "8.40", "", "1,191.60"],
        ["05/03/2025", "Rent", "950.00", "", "241.60"],
        ["09/03/2025", "Refund", "", "12.00", "253.60"],
    ],
    "llrrr",
)
LONG = "Card payment to Northgate Market for the quarter, Invoice 4471 including handling and delivery to the yard"
QUARTERS = Grid(
    ["Region", "Q1", "Q2", "Q1", "Q2"],
    [["North", "1,200", "1,350", "990", "1,010"], ["South", "80", "(95)", "70", "75"], ["West", "5", "6", "7", "8"]],
    "lrrrr",
    [("2025", 1, 2), ("2024", 3, 4)],
)


def only_table(sheets):
    (table,) = convert(sheets.pdf()).tables
    return table


def typeset(grid, order="rows", **look):
    sheets = Sheets(order)
    sheets.y = 150
    sheets.table(grid, Look(**look))
    return sheets


def right(sheets, x, y, text, size=10):
    sheets.text(x - stringWidth(text, "Helvetica", size), y, text, size=size)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("borders", BORDERS)
def test_debit_and_credit_keep_their_blanks(borders, order):
    table = only_table(typeset(STATEMENT, order, borders=borders))
    assert table.rows == STATEMENT.expected()
    assert table.alignments[1:] == ["left", "right", "right", "right"]
    assert table.header_rows == 1
    assert table.method == ("whitespace" if borders == "none" else "ruled")


def test_debit_and_credit_stay_apart_without_a_header():
    sheets = Sheets()
    for number, (date, text, *amounts) in enumerate(STATEMENT.rows):
        y = 200 + 14 * number
        sheets.text(54, y, date)
        sheets.text(130, y, text)
        for x, amount in zip((300, 360, 420), amounts, strict=True):
            right(sheets, x, y, amount)
    assert only_table(sheets).rows == STATEMENT.rows


@pytest.mark.parametrize("tight_rows", [1, 4])
def test_figures_three_points_apart(tight_rows):
    wide = "12,345,678.90"
    rows = [["Item", "Gross", "Net"]] + [[f"Lot {n}", "45.00", wide if n < tight_rows else "7.50"] for n in range(4)]
    sheets = Sheets()
    for number, (label, gross, net) in enumerate(rows):
        sheets.text(54, 200 + 14 * number, label)
        right(sheets, 200, 200 + 14 * number, gross)
        right(sheets, 203 + stringWidth(wide, "Helvetica", 10), 200 + 14 * number, net)
    assert only_table(sheets).rows == rows


def test_thousands_parted_by_spaces_are_one_figure():
    grid = Grid(["Land", "2024", "2025"], [[name, "1 234 567", "12 345,60"] for name in ("Nord", "Ost", "West")], "lrr")
    assert only_table(typeset(grid)).rows == grid.expected()


@pytest.mark.parametrize("borders", ["none", "booktabs", "grid"])
def test_detached_currency_signs_and_hanging_brackets(borders):
    rows = [["Revenue", "$ 1,204,000", "9,100"], ["Costs", "(88)", "(1,400)"], ["Profit", "$ 12", "7,700"]]
    grid = Grid(["", "2025", "2024"], rows, "l$d")
    assert only_table(typeset(grid, borders=borders)).rows == grid.expected()


def test_dot_leaders_are_not_text():
    rows = [["Cash", "1,200", "900"], ["Trade and other receivables", "310", "280"], ["Stock", "95", "120"]]
    grid = Grid(["", "2025", "2024"], rows, "lrr")
    assert only_table(typeset(grid, leaders=True)).rows == grid.expected()


def test_text_that_overflows_does_not_take_in_the_amount():
    sheets = typeset(STATEMENT, borders="booktabs", padding=16)
    for x in only_table(typeset(STATEMENT, borders="grid")).column_edges:
        sheets.rule(x, 150, x, 178)  # only the header has upright rules
    sheets.text(128, 233, "a remark that runs on below the debit", size=8)
    table = only_table(sheets)
    assert [row[2:] for row in table.rows] == [row[2:] for row in STATEMENT.expected()]


@pytest.mark.parametrize("figures_at", ["top", "middle", "bottom"])
@pytest.mark.parametrize("borders", ["none", "booktabs", "rows", "grid", "zebra"])
def test_description_wrapped_over_three_lines(borders, figures_at):
    rows = [row[:] for row in STATEMENT.rows]
    rows[1][1] = rows[3][1] = LONG
    grid = Grid(STATEMENT.header, rows, STATEMENT.aligns)
    table = only_table(typeset(grid, borders=borders, figures_at=figures_at))
    assert table.rows == grid.expected()
    assert max(len(cell.lines) for cell in table.cells) == 3


@pytest.mark.parametrize("borders", BORDERS)
def test_caption_and_note_stay_outside(borders):
    sheets = Sheets()
    sheets.y = 150
    sheets.prose("Table 4. Activity in March", "Helvetica-Bold", after=5)
    sheets.table(STATEMENT, Look(borders=borders))
    sheets.prose("Note: the balance is shown after each entry.", size=9)
    document = convert(sheets.pdf())
    assert [table.rows for table in document.tables] == [STATEMENT.expected()]
    assert [block.text[:5] for block in document.blocks] == ["Table", "", "Note:"]


def test_caption_and_source_inside_the_frame_stay_outside():
    sheets = typeset(STATEMENT, borders="grid")
    x1, bottom = only_table(typeset(STATEMENT, borders="grid")).box[2:]
    sheets.canvas.rect(54, HEIGHT - bottom - 18, x1 - 54, bottom + 18 - 132)
    sheets.text(60, 145, "Table 1. Activity")
    sheets.text(60, bottom + 12, "Source: the bank")
    assert only_table(sheets).rows == STATEMENT.expected()


def test_ruled_cell_with_aligned_rows_and_columns_is_split():
    sheets = typeset(STATEMENT)
    for y in (150, 166, 230):
        sheets.rule(54, y, 400, y)
    for x in (54, 120, 400):
        sheets.rule(x, 150, x, 230)
    assert only_table(sheets).rows == STATEMENT.expected()


@pytest.mark.parametrize("blank_rows", [0, 3])
def test_ruled_form_keeps_its_blank_rows_and_may_have_one_row(blank_rows):
    sheets = Sheets()
    for row in range(blank_rows + 2):
        sheets.rule(54, 200 + 20 * row, 354, 200 + 20 * row)
    for column, heading in enumerate(["Name", "Date", "Signature", ""]):
        sheets.rule(54 + 100 * column, 200, 54 + 100 * column, 220 + 20 * blank_rows)
        sheets.text(60 + 100 * column, 214, heading)
    assert only_table(sheets).rows == [["Name", "Date", "Signature"]] + [["", "", ""]] * blank_rows


@pytest.mark.parametrize("radius", [0, 5])
@pytest.mark.parametrize("gap", [1, 4])
def test_tiles_with_white_between_them(gap, radius):
    sheets, rows = Sheets(), [["Plan", "Covers"], ["Basic", "Parts only"], ["Full", ""], ["Plus", "All repairs"]]
    for row, cells in enumerate(rows):
        for column, text in enumerate(cells):
            x, y = 54 + 120 * column, 200 + 24 * row
            if radius:
                sheets.canvas.setFillGray(0.9)
                sheets.canvas.roundRect(x, HEIGHT - y - 24 + gap, 120 - gap, 24 - gap, radius, stroke=0, fill=1)
            else:
                sheets.shade(x, y, x + 120 - gap, y + 24 - gap)
            sheets.text(x + 6, y + 14, text)
    assert only_table(sheets).rows == rows


@pytest.mark.parametrize("borders", BORDERS)
def test_group_rows_and_a_long_note_row(borders):
    note = ["Figures below were restated after the audit"]
    rows = [
        ["Assets"],
        ["Cash", "120", "95"],
        ["Stock", "", "14"],
        note,
        ["Debts"],
        ["Loans", "60", ""],
        ["Tax", "8", "9"],
    ]
    grid = Grid(["Account", "This year", "Last year"], rows, "lrr")
    assert only_table(typeset(grid, borders=borders, gap=40)).rows == grid.expected()


@pytest.mark.parametrize("borders", BORDERS)
def test_stacked_header_has_spans(borders):
    table = only_table(typeset(QUARTERS, borders=borders))
    assert table.rows == QUARTERS.expected()
    assert table.header_rows == 2
    spans = {cell.text: (cell.row_span, cell.column_span) for cell in table.cells if cell.row == 0}
    assert spans == {"Region": (2, 1), "2025": (1, 2), "2024": (1, 2)}


def test_label_two_rows_tall():
    sheets = Sheets()
    for y, x0 in [(200, 54), (220, 54), (240, 134), (260, 54), (280, 54)]:
        sheets.rule(x0, y, 294, y)
    for x in (54, 134, 214, 294):
        sheets.rule(x, 200, x, 280)
    rows = [["Region", "Year", "Sales"], ["North", "2024", "10"], ["", "2025", "12"], ["South", "2025", "7"]]
    for row, cells in enumerate(rows):
        for column, text in enumerate(cells):
            sheets.text(60 + 80 * column, 214 + 20 * row + 10 * (text == "North"), text)
    table = only_table(sheets)
    assert table.rows == rows
    assert [cell.text for cell in table.cells if cell.row_span == 2] == ["North"]


@pytest.mark.parametrize("upper", ["grid", "booktabs"])
def test_unruled_table_right_under_a_ruled_one(upper):
    sheets = typeset(STATEMENT, borders=upper)
    lower = Grid(
        ["Fee", "Count", "Total"], [["Cheque", "2", "1.00"], ["Wire", "1", "15.00"], ["Card", "9", "0.00"]], "lrr"
    )
    sheets.table(lower, Look())
    assert [table.rows for table in convert(sheets.pdf()).tables] == [STATEMENT.expected(), lower.expected()]


@pytest.mark.parametrize("borders", ["grid", "booktabs", "zebra", "header", "none"])
def test_tables_side_by_side(borders):
    left = Grid(
        ["Fee", "Count", "Total"], [["Cheque", "2", "1.00"], ["Wire", "1", "15.00"], ["Card", "9", "0.00"]], "lrr"
    )
    other = Grid(
        ["Rate", "From", "Share"], [["Base", "2024", "4.5%"], ["Top", "2025", "6.0%"], ["Low", "2023", "1.5%"]], "lrr"
    )
    sheets = typeset(left, borders=borders)
    sheets.y = 150
    sheets.table(other, Look(borders=borders), x=340)
    assert [table.rows for table in convert(sheets.pdf()).tables] == [left.expected(), other.expected()]


def test_a_sentence_between_two_tables_of_one_width_parts_them():
    sheets = typeset(STATEMENT, borders="booktabs")
    sheets.prose("The same entries appear once more in the table that follows here.")
    sheets.table(STATEMENT, Look(borders="booktabs"))
    assert [table.rows for table in convert(sheets.pdf()).tables] == [STATEMENT.expected()] * 2


def test_ruled_tables_a_narrow_gap_apart():
    grid = Grid(["Fee", "Count"], [["Cheque", "2"], ["Wire", "1"], ["Card", "9"]], "lr")
    sheets = typeset(grid, borders="booktabs")
    sheets.y = 150
    sheets.table(grid, Look(borders="booktabs"), x=54 + sum(column_widths(grid, Look())) + 14)
    assert [table.rows for table in convert(sheets.pdf()).tables] == [grid.expected()] * 2


def test_one_ruled_column_is_a_table_and_a_titled_panel_is_not():
    def boxed(texts):
        sheets = Sheets()
        sheets.canvas.rect(54, HEIGHT - 200 - 20 * len(texts), 200, 20 * len(texts))
        for number, text in enumerate(texts):
            sheets.rule(54, 200 + 20 * number, 254, 200 + 20 * number)
            sheets.text(60, 214 + 20 * number, text)
        return [table.rows for table in convert(sheets.pdf()).tables]

    assert boxed(["Approved banks", "Northern", "Harbour", "Lakeside"]) == [
        [["Approved banks"], ["Northern"], ["Harbour"], ["Lakeside"]]
    ]
    assert boxed(["Warning", "Keep this letter."]) == []


def test_table_inside_a_text_column():
    sheets = Sheets()
    text = "The committee reviewed the evidence and found that most measures had been carried out as planned. " * 4
    sheets.prose(text, width=240, justify=True)
    grid = Grid(
        ["Fee", "Count", "Total"], [["Cheque", "2", "1.00"], ["Wire", "1", "15.00"], ["Card", "9", "0.00"]], "lrr"
    )
    sheets.table(grid, Look(borders="booktabs"))
    sheets.prose(text, width=240, justify=True)
    sheets.y = 54
    sheets.prose(text * 3, x=316, width=240, justify=True)
    assert only_table(sheets).rows == grid.expected()


@pytest.mark.parametrize("borders", ["grid", "none"])
def test_sideways_table(borders):
    sheets = Sheets()
    sheets.canvas.translate(HEIGHT, 0)
    sheets.canvas.rotate(90)
    sheets.y = 300
    sheets.table(STATEMENT, Look(borders=borders))
    table = only_table(sheets)
    assert table.rows == STATEMENT.expected()
    assert table.angle == 270


@pytest.mark.parametrize("jitter", [0, 1.2])
def test_mixed_sizes_superscripts_and_jitter_keep_word_order(jitter):
    sheets = Sheets("backwards")
    for number, label in enumerate(["Office", "Store", "Yard", "Shed"]):
        y = 200 + 18 * number
        sheets.text(54, y + jitter, label, size=12)
        sheets.text(57 + stringWidth(label, "Helvetica", 12), y - jitter / 2, "floor", size=8)
        sheets.text(200, y - jitter / 2, f"{number + 2}0 m")
        sheets.text(200 + stringWidth("20 m", "Helvetica", 10), y - 4, "2", size=6)
        right(sheets, 300, y + jitter / 2, f"{number}.50")
    rows = [[cell.replace(" ", "") for cell in row] for row in only_table(sheets).rows]
    assert rows == [
        [f"{label}floor", f"{n + 2}0m2", f"{n}.50"] for n, label in enumerate(["Office", "Store", "Yard", "Shed"])
    ]


def test_rules_raise_confidence_and_a_reason_is_given():
    ruled, plain = (only_table(typeset(STATEMENT, borders=borders)) for borders in ("grid", "none"))
    assert 0.5 < plain.confidence < ruled.confidence <= 1
    assert "5 columns" in ruled.reason
    assert len(plain.corridors) == 4


@pytest.mark.parametrize(
    "options",
    [{"table_min_rows": 6}, {"table_min_columns": 6}, {"table_min_confidence": 0.99}, {"table_min_gap": 200}],
)
def test_options_can_rule_a_table_out(options):
    document = convert(typeset(STATEMENT).pdf(), Options(**options))
    assert document.tables == []
    assert "1,191.60" in document.markdown


@pytest.mark.parametrize("sign_apart", [False, True])
def test_income_statement_with_rules_only_under_its_sums(sign_apart):
    entries = [
        (0, "Revenue:", None, None, ""),
        (10, "Products", "$ 12,400", "$ 11,050", ""),
        (10, "Services", "3,100", "2,870", "under"),
        (20, "Total revenue", "15,500", "13,920", "under"),
        (0, "Expenses:", None, None, ""),
        (10, "Cost of sales", "(9,200)", "(8,400)", ""),
        (10, "Research and development", "(1,100)", "—", ""),
        (10, "Other", "(75)", "(310)", "under"),
        (0, "Net income", "$ 5,125", "$ 5,210", "double"),
    ]
    sheets = Sheets()
    right(sheets, 462, 186, "Year ended June 30,")
    sheets.rule(350, 189, 490, 189)
    for x, year in ((410, "2025"), (490, "2024")):
        right(sheets, x - 18, 201, year)
        sheets.rule(x - 60, 204, x, 204)
    for number, (indent, label, *amounts, ruled) in enumerate(entries):
        y = 217 + 15 * number
        sheets.text(54 + indent, y, label)
        for x, amount in zip((410, 490), amounts, strict=True):
            if amount and sign_apart and amount[0] == "$":
                sheets.text(x - 60, y, "$")
                amount = amount[2:]
            right(sheets, x, y, amount or "")
            for drop in {"": [], "under": [3], "double": [3, 5]}[ruled]:
                sheets.rule(x - 60, y + drop, x, y + drop)
    body = [[label, first or "", second or ""] for _, label, first, second, _ in entries]
    assert only_table(sheets).rows == [["", "Year ended June 30,", ""], ["", "2025", "2024"], *body]


def test_marks_after_amounts_stay_with_them():
    rows = [
        ["1 Mar", "Interest", "12.00 CR", "40.00 CR"],
        ["2 Mar", "Fee", "55.00-", "15.00 DR"],
        ["3 Mar", "Cash", "9.10", "5.90 DR"],
    ]
    grid = Grid(["Date", "Entry", "Amount", "Balance"], rows, "llrr")
    assert only_table(typeset(grid, padding=0)).rows == grid.expected()


def test_upright_header_cells():
    edges = [54, 120, 155, 190]
    sheets = Sheets()
    for y in (100, 160, 180, 200):
        sheets.rule(edges[0], y, edges[-1], y)
    for x in edges:
        sheets.rule(x, 100, x, 200)
    rows = [["Right", "Site owner", "Guest"], ["Read", "X", "X"], ["Write", "X", ""]]
    for column, x in enumerate(edges[:-1]):
        for row in (1, 2):
            sheets.text(x + 10, 154 + 20 * row, rows[row][column])
    sheets.text(64, 154, "Right")
    sheets.canvas.rotate(90)
    sheets.canvas.setFont("Helvetica", 10)
    for column in (1, 2):
        sheets.canvas.drawString(HEIGHT - 155, -edges[column] - 20, rows[0][column])
    sheets.canvas.rotate(-90)
    assert only_table(sheets).rows == rows


def test_one_cell_drawn_out_of_turn_does_not_part_wrapped_labels():
    pages, y = Pages(), 100
    labels = [
        ["Item"],
        ["Selling, general and administrative", "expenses"],
        ["Rent"],
        ["Share of the profit of", "joint ventures"],
        ["Fuel"],
    ]
    for number, lines in enumerate(labels):
        pages.text(72, y, lines[0])
        pages.text(300, y, f"{number}0.50" if number else "Net")
        if number != 2:
            pages.text(380, y, f"{number}2.75" if number else "Gross")
        else:
            late = y
        for line in lines[1:]:
            pages.text(72, y := y + 11, line)
        y += 17
    pages.text(380, late, "22.75")
    (table,) = pages.convert().tables
    assert [row[0] for row in table.rows] == [" ".join(lines) for lines in labels]
