"""Everyday documents for the tests of the page. Positions are points from the top left of a letter-size page."""

import io
import random
from contextlib import contextmanager

from PIL import Image
from reportlab.lib.pagesizes import letter
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = letter

STATEMENT_HEADER = ["Date", "Code", "Details", "Debit", "Credit", "Balance"]
CODE_DIVIDER = 114.5  # in the single space between a statement's date and its code
SENTENCE = "The tide gauge at the harbour mouth failed twice in March."
FIGURE_BOX = (316, 130, 556, 250)
FIGURE_COLOUR = (30, 110, 200)
HIDDEN = "The tenant waives every right to notice."
HIDDEN_AT = (72, 420)

SUBJECTS = ["The river", "Each station", "The survey", "A second reading", "The estuary", "This method"]
VERBS = ["records", "follows", "confirms", "alters", "explains", "limits"]
OBJECTS = ["the height of the spring tide", "the flow after heavy rain", "the drift of the sand", "a slow rise"]


class Pen(Canvas):
    def write(self, x, y, text, font="Times-Roman", size=10):
        self.setFont(font, size)
        self.drawString(x, HEIGHT - y, text)

    def paragraph(self, x, y, width, text):
        """Returns where the next one starts."""
        for line in simpleSplit(text, "Times-Roman", 10, width):
            self.write(x, y, line)
            y += 12.5
        return y + 8


@contextmanager
def drawing(buffer, **settings):
    pen = Pen(buffer, pagesize=letter, invariant=True, **settings)
    yield pen
    pen.save()


def prose(chance, sentences=5):
    return " ".join(" ".join(map(chance.choice, (SUBJECTS, VERBS, OBJECTS))) + "." for _ in range(sentences))


def statement_rows(month):
    chance, balance, rows = random.Random(month), 5000.0, []
    for day in range(1, 7 + (month * 5) % 13):
        amount, paid_in = chance.randrange(100, 90000) / 100, day % 3 == 0
        balance += amount if paid_in else -amount / 4
        debit, credit = ("", f"{amount:.2f}") if paid_in else (f"{amount / 4:.2f}", "")
        details = chance.choice(["Card payment", "Standing order", "Transfer", "Water rates"])
        rows.append(
            [f"2025-{month:02}-{day:02}", chance.choice(["DD", "SO", "BGC"]), details, debit, credit, f"{balance:.2f}"]
        )
    return rows


def statement(month, turned=0):
    """Each month has its own number of rows. Only a word space parts date from code, so they read as one column."""
    with drawing(buffer := io.BytesIO()) as pen:
        pen.translate(WIDTH / 2, HEIGHT / 2)
        pen.rotate(turned)
        pen.translate(-WIDTH / 2, -HEIGHT / 2 - (100 if turned else 0))
        pen.write(67, 80, f"Statement {month} of 2025", "Helvetica-Bold", 16)
        for index, (date, code, details, *amounts) in enumerate([STATEMENT_HEADER, *statement_rows(month)]):
            y, font = 140 + 16 * index, "Helvetica" if index else "Helvetica-Bold"
            pen.write(116, y, code, font, 9)
            pen.write(190, y, details, font, 9)
            for right, text in zip((113.2, 390, 465, 545), (date, *amounts), strict=True):
                pen.drawRightString(right, HEIGHT - y, text)
        pen.write(67, y + 60, "Please check this statement, and tell us of any entry that you do not recognise.")
    return f"statement-{month:02}.pdf", buffer.getvalue()


def paper(pages=3):
    """Two columns, with a picture at the head of the second, and SENTENCE in the second column of the last page."""
    chance = random.Random(1)
    with drawing(buffer := io.BytesIO()) as pen:
        for page in range(1, pages + 1):
            left = right = 140
            if page == 1:
                pen.write(56, 90, "Tides of a Small Estuary", "Times-Bold", 22)
                x0, top, x1, bottom = FIGURE_BOX
                picture = ImageReader(Image.new("RGB", (60, 30), FIGURE_COLOUR))
                pen.drawImage(picture, x0, HEIGHT - bottom, x1 - x0, bottom - top)
                right = pen.paragraph(316, bottom + 16, 240, "Figure 1. The estuary at high water.") + 10
            pen.write(56, left, f"{page} {['Methods', 'Results', 'Discussion'][page % 3 - 1]}", "Times-Bold", 13)
            left += 20
            for _ in range(7):
                left = pen.paragraph(56, left, 240, prose(chance))
            for index in range(5):
                middle = SENTENCE if (page, index) == (pages, 3) else prose(chance, 1)
                right = pen.paragraph(316, right, 240, f"{prose(chance, 2)} {middle} {prose(chance, 2)}")
            pen.write(56, 760, f"Estuary Letters, page {page}", size=8)
            pen.showPage()
    return "paper.pdf", buffer.getvalue()


def contract(**settings):
    """On its second page, "thirty" is struck out and HIDDEN is white on white."""
    chance = random.Random(2)
    with drawing(buffer := io.BytesIO(), **settings) as pen:
        pen.write(72, 90, "Lease of a Mooring", "Times-Bold", 20)
        y = 130
        for _ in range(10):
            y = pen.paragraph(72, y, 468, prose(chance, 7))
        pen.showPage()
        y = pen.paragraph(72, 130, 468, prose(chance, 7))
        pen.write(72, y, "Either party may end this lease on thirty sixty days of written notice.")
        start = 72 + pen.stringWidth("Either party may end this lease on ")
        pen.setLineWidth(0.6)
        pen.line(start, HEIGHT - y + 3, start + pen.stringWidth("thirty"), HEIGHT - y + 3)
        pen.setFillGray(1)
        pen.write(*HIDDEN_AT, HIDDEN)
    return "contract.pdf", buffer.getvalue()


def book(pages):
    chance = random.Random(3)
    lines = simpleSplit(prose(chance, 400), "Times-Roman", 10, 468)
    with drawing(buffer := io.BytesIO()) as pen:
        for page in range(1, pages + 1):
            pen.setFont("Times-Roman", 10)
            text = pen.beginText(72, HEIGHT - 110)
            marker = (
                f"The log of voyage number {page} begins here, and runs on as all of the others have done before it."
            )
            text.textLines([*chance.sample(lines, 3), marker, *chance.sample(lines, 44)])
            pen.drawText(text)
            pen.showPage()
    return "book.pdf", buffer.getvalue()


def note(*lines, link=""):
    with drawing(buffer := io.BytesIO()) as pen:
        for index, line in enumerate(lines):
            pen.write(72, 200 + 40 * index, line)
        if link:
            pen.linkURL(link, (72, HEIGHT - 204, 540, HEIGHT - 190))
    return "note.pdf", buffer.getvalue()
