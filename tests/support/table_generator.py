"""Seeded statements, invoices and financial tables with their true cells, and pages of prose with no table."""

import random
from dataclasses import replace

from support.table_drawing import BOLD, BORDERS, HEIGHT, MARGIN, ORDERS, WIDTH, Grid, Look, Sheets, column_widths

PAYEES = ["Northgate Market", "City Water", "Harbour Fuel", "Corner Bakery", "Metro Transit", "Lakeside Clinic"]
PAYMENTS = ["Card payment to", "Direct debit", "Transfer from", "Standing order", "Refund from", "CHEQUE"]
DETAILS = ["for the quarter", "reference 88213", "Invoice 4471", "including handling and delivery", "ONLINE PURCHASE"]
GOODS = ["Steel bracket", "Copper pipe 15 mm", "Site survey", "Cable ties", "Annual licence", "Safety gloves, large"]
ACCOUNTS = [
    "Revenue",
    "Cost of sales",
    "Gross profit",
    "Trade receivables",
    "Inventories",
    "Deferred tax",
    "Cash and cash equivalents",
    "Selling, general and administrative expenses",
    "Share of the profit of associates and joint ventures, net of tax",
    "Property, plant and equipment, less accumulated depreciation and impairment",
    "Interest paid",
    "Other income",
]
SECTIONS = ["Current assets", "Operating activities", "Liabilities", "Equity", "Financing"]
VOCABULARY = (
    "the of and to in a is that for it as with be on by this are or from at which shall any such party agreement "
    "notwithstanding responsibilities characteristically international representative consideration payment notice "
    "obligations confidentiality termination period services company reasonable information 30 2024 12.5% $400 (a)"
)


def generated_table(seed):
    """A PDF that holds one table, and the text of that table's cells."""
    rng = random.Random(seed)
    length = rng.choice([rng.randint(3, 9), rng.randint(8, 25), rng.randint(8, 25), rng.randint(45, 110)])
    kind = rng.choice([_statement, _invoice, _financial])
    grid = kind(rng, length)
    look = _look(rng, kind is _financial)
    while sum(column_widths(grid, look)) > WIDTH - 2 * MARGIN:
        look = replace(look, size=look.size * 0.94, wrap_at=look.wrap_at * 0.94, gap=look.gap * 0.94)
    sheets = Sheets(rng.choice(ORDERS), seed)
    if rng.random() < 0.6:
        sheets.prose(sentences(rng, 45), look.font, justify=rng.random() < 0.5)
    if rng.random() < 0.5:
        sheets.prose(rng.choice(["Table 3. Summary for the period", "Account activity"]), BOLD[look.font], after=8)
    sheets.table(grid, look)
    if sheets.y < HEIGHT - 3 * MARGIN:
        if rng.random() < 0.4:
            sheets.prose("Note: amounts are rounded and may not add up to the totals shown.", look.font, look.size - 1)
        if rng.random() < 0.5:
            sheets.y += 8
            sheets.prose(sentences(rng, 40), look.font)
    return sheets.pdf(), grid.expected()


def generated_prose(seed):
    """A page of justified text in one to four columns, some so narrow that rivers of white run through them."""
    rng = random.Random(seed)
    sheets = Sheets(rng.choice(["rows", "rows", "backwards"]), seed)
    font, size, count = rng.choice(list(BOLD)), rng.choice([8, 9, 10, 11, 12]), rng.randint(1, 4)
    gutter = rng.uniform(1.2, 2.5) * size
    width = (WIDTH - 2 * MARGIN - gutter * (count - 1)) / count * (rng.uniform(0.3, 1) if count == 1 else 1)
    bottom = rng.uniform(250, HEIGHT - 200)
    for column in range(count):
        sheets.y = MARGIN
        while sheets.y < bottom:
            text = sentences(rng, rng.randint(10, int(width / size * 1.5) + 10))
            sheets.prose(text, font, size, MARGIN + column * (width + gutter), width, True, rng.choice([0, size]))
    if rng.random() < 0.3:
        sheets.rule(MARGIN, MARGIN - 4, WIDTH - MARGIN, MARGIN - 4)
        sheets.rule(MARGIN, sheets.y + 4, WIDTH - MARGIN, sheets.y + 4) if count == 1 else None
    return sheets.pdf()


def sentences(rng, count):
    words = rng.choices(VOCABULARY.split(), k=count)
    return " ".join(" ".join(words[start : start + 14]).capitalize() + "." for start in range(0, count, 14))


def _look(rng, financial):
    size = rng.choice([7, 8, 9, 10, 11])
    borders = rng.choice(BORDERS)
    padding = rng.choice([0, 2, 4, 7]) + (2 if borders in ("grid", "filled", "inner", "rows") else 0)
    figures_at = rng.choice(["top", "top", "bottom" if financial else "top", "middle" if padding > 2 else "top"])
    return Look(
        font=rng.choice(["Helvetica", "Helvetica", "Times-Roman", "Times-Roman", "Courier"]),
        size=size,
        borders=borders,
        gap=size * rng.choice([1.0, 1.3, 2, 3]),
        padding=padding,
        bold_header=rng.random() < 0.75,
        wrap_at=size * rng.uniform(13, 24),
        figures_at=figures_at,
        hang=rng.choice([0, size]),
        leaders=financial and figures_at == "bottom" and rng.random() < 0.5,
        repeat_header=rng.random() < 0.6,
    )


def _money(rng, style):
    value = rng.uniform(1, 10 ** rng.randint(1, 5))
    plain = f"{value:,.2f}"
    return {"plain": plain, "dollar": "$" + plain, "european": plain.translate({44: ".", 46: ","})}[style]


def _statement(rng, length):
    style = rng.choice(["plain", "plain", "dollar", "european"])
    date = rng.choice(["{0:02}/{1:02}/2025", "2025-{1:02}-{0:02}", "{0} Mar", "Mar {0}"])
    daily, referenced = rng.random() < 0.25, rng.random() < 0.3
    rows = []
    for number in range(length):
        words = [rng.choice(PAYMENTS), rng.choice(PAYEES), *rng.sample(DETAILS, rng.choice([0, 0, 0, 1, 2]))]
        amounts = [_money(rng, style), ""] if rng.random() < 0.7 else ["", _money(rng, style)]
        day = date.format(number % 28 + 1, number // 28 + 1) if not daily or number % 3 == 0 else ""
        balance = _money(rng, style) if not daily or number % 3 == 2 else ""
        reference = [f"{rng.randrange(10**6):06}"] if referenced else []
        rows.append([day, *reference, " ".join(words), *amounts, balance])
    amounts = rng.choice([["Debit", "Credit"], ["Paid out", "Paid in"], ["Withdrawals", "Deposits"]])
    header = ["Date", *(["Ref"] if referenced else []), "Description", *amounts, "Balance"]
    return Grid(header, rows, "l" * (len(header) - 3) + "rrr")


def _invoice(rng, length):
    style = rng.choice(["plain", "dollar", "european"])
    rows = []
    for number in range(1, length + 1):
        item = " ".join([rng.choice(GOODS), *rng.sample(DETAILS, rng.choice([0, 0, 1, 3]))])
        rows.append([str(number), item, str(rng.randint(1, 250)), _money(rng, style), _money(rng, style)])
    rows += [["", "", "", label, _money(rng, style)] for label in ["Subtotal", "Tax", "Total"][rng.randint(0, 3) :]]
    header = ["No.", "Item", "Qty", rng.choice(["Unit price", "Price per unit"]), "Amount"]
    aligns = rng.choice("lrc") + "l" + rng.choice("rc") + "rr"
    skip = rng.randint(0, 1)
    return Grid(header[skip:], [row[skip:] for row in rows], aligns[skip:])


def _financial(rng, length):
    count, align = rng.randint(2, 4), rng.choice("rd$")
    grouped = rng.random() < 0.5
    rows = []
    for number in range(length):
        if grouped and number % 5 == 0:
            rows.append([rng.choice(SECTIONS)])
        amounts = [f"{rng.randrange(1, 10 ** rng.randint(2, 7)):,}" for _ in range(count)]
        amounts = [rng.choices([amount, f"({amount})", "—"], [8, 2, 1])[0] for amount in amounts]
        if align == "$" and number % 5 == 0:
            amounts = ["$ " + amount for amount in amounts]
        if number and rng.random() < 0.1:
            amounts[rng.randrange(count)] = ""
        rows.append([rng.choice(ACCOUNTS), *amounts])
    stub = rng.choice(["", "Item", "In thousands"])
    if count == 4 and rng.random() < 0.7:
        return Grid([stub, "Q1", "Q2", "Q1", "Q2"], rows, "l" + align * 4, [("2025", 1, 2), ("2024", 3, 4)])
    groups = [("Year ended 31 December", 1, count)] if rng.random() < 0.3 else []
    return Grid([stub, *[str(2025 - year) for year in range(count)]], rows, "l" + align * count, groups)
