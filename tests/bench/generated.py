"""Large files for the benchmark, the same on every run."""

import io
import random

from reportlab.pdfgen.canvas import Canvas

from support.table_drawing import BORDERS, Grid, Look, Sheets
from support.typeset import Pages, prose

ROWS_PER_PAGE = 38


def long_text(page_count):
    """A report in two columns, with headings, a running head and page numbers."""
    pages = Pages()
    for number in range(1, page_count + 1):
        if number > 1:
            pages.turn_page()
        pages.text(72, 40, "Annual report of the river board", size=8)
        pages.text(300, 760, str(number), size=8)
        pages.text(72, 90, f"{number} {prose(number, 3)[:-1]}", "Helvetica-Bold", 14)
        for x in 72, 316:
            y = 120
            for place in range(5):
                y = pages.paragraph(x, y, prose(f"{number} {x} {place}", 80), width=224, indent=12, justify=True)
    return pages.pdf()


def tables_only(page_count):
    rng, sheets = random.Random(0), Sheets()
    for number in range(page_count):
        if number:
            sheets.new_page()
        rows = [
            [prose(rng.random(), 3)[:-1], *(f"{rng.uniform(0, 9999):,.2f}" for _ in range(5))]
            for _ in range(ROWS_PER_PAGE)
        ]
        header = [f"Series {number}", *(str(year) for year in range(2020, 2025))]
        sheets.table(Grid(header, rows, "lrrrrr"), Look(size=9, borders=BORDERS[number % len(BORDERS)]))
    return sheets.pdf()


def drawings(page_count, shapes=3000):
    """Plots of many curves, strokes and dots, with a few labels."""
    rng, file = random.Random(0), io.BytesIO()
    canvas = Canvas(file, invariant=True)
    for number in range(1, page_count + 1):
        for shape in range(shapes):
            x, y = rng.uniform(80, 500), rng.uniform(200, 700)
            canvas.setStrokeGray(rng.random() / 2)
            if shape % 3 == 0:
                canvas.circle(x, y, 1.5)
            elif shape % 3 == 1:
                canvas.line(x, y, x + rng.uniform(-9, 9), y + rng.uniform(-9, 9))
            else:
                canvas.bezier(x, y, x + 5, y + 9, x + 9, y - 5, x + 15, y)
        canvas.drawString(80, 170, f"Figure {number}. {prose(number, 10)}")
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def words_on_a_page(count):
    """One tall page of paragraphs."""
    pages, y = Pages(size=(612, count + 200)), 72
    for place in range(count // 100):
        y = pages.paragraph(72, y, prose(place, 100), indent=12) + 6
    return pages.pdf()


def rules_on_a_page(count):
    """One tall page with a table whose every cell side is a rule of its own."""
    rows, columns = count // 20, 10
    pages = Pages(size=(612, 14 * rows + 150))
    for row in range(rows):
        for column in range(columns):
            x, y = 56 + 50 * column, 72 + 14 * row
            pages.canvas.lines([(x, y, x + 50, y), (x, y, x, y + 14)])
            pages.text(x + 4, pages.height - y - 4, str(row * columns + column))
    return pages.pdf()
