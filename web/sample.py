"""Writes the sample that the page offers: columns, a ruled and an unruled table, a list and a figure."""

import sys
from pathlib import Path

from reportlab.graphics.shapes import Drawing, Rect, String
from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER, TA_JUSTIFY
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    FrameBreak,
    NextPageTemplate,
    PageTemplate,
    Paragraph,
    Table,
)

WIDTH, HEIGHT = A4
MARGIN = 52
MEASURE = WIDTH - 2 * MARGIN
GUTTER = 16
INK, GREY, TINT = HexColor("#1c1b19"), HexColor("#6b675f"), HexColor("#efebe2")

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=10, leading=13, textColor=INK)
PROSE = ParagraphStyle("prose", BODY, alignment=TA_JUSTIFY, spaceAfter=6)
TITLE = ParagraphStyle("title", BODY, fontName="Times-Bold", fontSize=38, leading=46, alignment=TA_CENTER)
STANDFIRST = ParagraphStyle("standfirst", BODY, fontName="Times-Italic", fontSize=11, leading=16, alignment=TA_CENTER)
HEADING = ParagraphStyle("heading", BODY, fontName="Times-Bold", fontSize=14, leading=17, spaceBefore=8, spaceAfter=5)
CAPTION = ParagraphStyle("caption", BODY, fontSize=9, spaceBefore=6, spaceAfter=6)
ITEM = ParagraphStyle("item", BODY, leftIndent=12, bulletFontName="Times-Roman", spaceAfter=3)

A_SERIES = [
    (0, 841, 1189, "Technical drawings"),
    (1, 594, 841, "Flip charts"),
    (2, 420, 594, "Posters"),
    (3, 297, 420, "Diagrams and large tables"),
    (4, 210, 297, "Letters and reports"),
    (5, 148, 210, "Notebooks and leaflets"),
    (6, 105, 148, "Postcards"),
]
NEWSPAPERS = [("Broadsheet", 375, 600), ("Nordic", 400, 570), ("Berliner", 315, 470), ("Tabloid", 280, 430)]

HALVING = [
    "Fold a sheet of A4 across its middle and you hold a sheet of A5, smaller but of exactly the same shape. Only one "
    "proportion behaves like this: the long side must be the short side times the <b>square root of two</b>.",
    "The series begins with A0, which covers one square metre. Every later size is half of the one before it, rounded "
    "down to a whole millimetre, so that sixteen sheets of A4 can be cut from one sheet of A0 with next to no waste.",
]
WEIGHING = [
    "Paper is sold by the weight of a square metre, which makes the sums easy. A sheet of common office paper weighs "
    "eighty grams in size A0, and therefore five grams in size A4. Four pages and an envelope can be posted without "
    "a pair of scales.",
    "The same rule serves the copier. Two pages set side by side shrink onto one with no margin left over, and a "
    "drawing grows from one size to the next at a steady 141 per cent.",
]
COLUMNS = [
    "A wide sheet brings a problem of its own. When a line runs much past seventy letters, the eye loses its way on "
    "the journey back, and reads the same line twice. Printers answered by dividing the page into <i>columns</i>, "
    "with a narrow gutter of white between them.",
    "A reader follows them without thinking. A program has to work the order out, because a PDF records only where "
    "each letter was put.",
]
NEWSPRINT = [
    "Newspapers never took up the A series. Their sizes follow the width of the reel and the girth of the press, and "
    "they differ a little from one country to the next. The largest in common use is the broadsheet, which is folded "
    "once more to fit the stand.",
    "Many titles have since moved to smaller pages, which cost less to print and are easier to read on a train. The "
    "columns stayed much the same width, and there are simply fewer of them.",
]
TRY = [
    "Point at a sentence or a cell to see where it is printed.",
    "Select a table and drag one of its dividers.",
    "Open the report to find the running foot, which was set aside, and restore it.",
]


def write_sample(path: Path | str) -> None:
    """The same bytes on every run."""
    document = BaseDocTemplate(str(path), pagesize=A4, title="The Shape of Paper", author="", invariant=True)
    front = [*_frames(60, 84), *_frames(152, 212, columns=3), *_frames(376, 330)]
    back = [*_frames(60, 290), *_frames(366, 180, columns=2), *_frames(556, 200)]
    document.addPageTemplates([PageTemplate("front", front, _draw_foot), PageTemplate("back", back, _draw_foot)])
    document.build([*_front_page(), NextPageTemplate("back"), FrameBreak(), *_back_page()])


def _frames(top: float, height: float, columns: int = 1) -> list[Frame]:
    width = (MEASURE - GUTTER * (columns - 1)) / columns
    return [
        Frame(MARGIN + n * (width + GUTTER), HEIGHT - top - height, width, height, 0, 0, 0, 0) for n in range(columns)
    ]


def _draw_foot(canvas: Canvas, _: BaseDocTemplate) -> None:
    canvas.setFont("Helvetica", 8)
    canvas.setFillColor(GREY)
    canvas.drawString(MARGIN, 36, "A sample for Broadsheet")
    canvas.drawRightString(WIDTH - MARGIN, 36, f"Page {canvas.getPageNumber()} of 2")


def _section(heading: str, paragraphs: list[str]) -> list[Flowable]:
    return [Paragraph(heading, HEADING), *(Paragraph(text, PROSE) for text in paragraphs)]


def _front_page() -> list[Flowable]:
    return [
        Paragraph("The Shape of Paper", TITLE),
        Paragraph("Why a page folds into a smaller copy of itself, and how it came to have columns.", STANDFIRST),
        FrameBreak(),
        *_section("A sheet that halves", HALVING),
        FrameBreak(),
        *_section("Weighing a letter", WEIGHING),
        FrameBreak(),
        *_section("Why columns", COLUMNS),
        FrameBreak(),
        Paragraph("The sizes in figures", HEADING),
        Paragraph("<b>Table 1.</b> The A series, with the weight of one sheet of office paper.", CAPTION),
        _ruled_table(),
    ]


def _back_page() -> list[Flowable]:
    return [
        _nested_sheets(),
        Paragraph("<b>Figure 1.</b> Each size is half of the one before it, and all of them fit into A0.", CAPTION),
        FrameBreak(),
        *_section("Newsprint", NEWSPRINT),
        FrameBreak(),
        Paragraph("Things to try", HEADING),
        Paragraph(
            "This file was converted on your own machine a moment ago, and it can be corrected there too.", PROSE
        ),
        *(Paragraph(text, ITEM, bulletText="•") for text in TRY),
        FrameBreak(),
        Paragraph("<b>Table 2.</b> Typical newspaper pages, set without any rules.", CAPTION),
        _unruled_table(),
    ]


def _ruled_table() -> Table:
    rows = [["Size", "Width (mm)", "Height (mm)", "Weight (g)", "Common use"]]
    rows += [[f"A{n}", f"{width:,}", f"{height:,}", f"{80 / 2**n:.2f}", use] for n, width, height, use in A_SERIES]
    style = [
        ("FONT", (0, 0), (-1, -1), "Helvetica", 9),
        ("FONT", (0, 0), (-1, 0), "Helvetica-Bold", 9),
        ("BACKGROUND", (0, 0), (-1, 0), TINT),
        ("GRID", (0, 0), (-1, -1), 0.5, GREY),
        ("ALIGN", (1, 0), (3, -1), "RIGHT"),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
    ]
    return Table(rows, [MEASURE * share for share in (0.12, 0.18, 0.18, 0.18, 0.34)], 24, style)


def _unruled_table() -> Table:
    rows = [["Format", "Width (mm)", "Height (mm)", "Area (m²)"]]
    rows += [[name, str(width), str(height), f"{width * height / 1e6:.3f}"] for name, width, height in NEWSPAPERS]
    style = [
        ("FONT", (0, 0), (-1, -1), "Helvetica", 9),
        ("FONT", (0, 0), (-1, 0), "Helvetica-Bold", 9),
        ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
    ]
    return Table(rows, [MEASURE / 4] * 4, 18, style)


def _nested_sheets() -> Drawing:
    height = 250.0
    width = height * 2**0.5
    drawing = Drawing(MEASURE, height)
    left, bottom = (MEASURE - width) / 2, 0.0
    for n, shade in enumerate(("#e9e3d5", "#d9dfdc", "#c3d2d6", "#a9c1cf", "#8eadc4", "#7599b8"), start=1):
        upright = width > height
        width, height = (width / 2, height) if upright else (width, height / 2)
        drawing.add(
            Rect(left, bottom, width, height, 3, 3, fillColor=HexColor(shade), strokeColor=GREY, strokeWidth=0.5)
        )
        drawing.add(
            String(left + width / 2, bottom + height / 2 - 3, f"A{n}", fontName="Helvetica", textAnchor="middle")
        )
        left, bottom = (left + width, bottom) if upright else (left, bottom + height)
    return drawing


if __name__ == "__main__":
    write_sample(sys.argv[1])
