"""Small files for testing the library and the command."""

from support.typeset import Pages, prose

DIVIDERS = (130.0, 330.0)
HEADER = ["Date", "Payee", "Amount"]


def statement_rows(month, count=6):
    return [
        [f"2025-{month:02}-{day:02}", f"Shop number {day}", f"-{month * 100 + day}.50"] for day in range(1, count + 1)
    ]


def statement(month=1, count=6, size=(612, 792)):
    pages = Pages(size=size)
    pages.paragraph(72, 80, prose(month, 30))
    for place, row in enumerate([HEADER, *statement_rows(month, count)]):
        for x, text in zip((72, 140, 340), row, strict=True):
            pages.text(x, 150 + 16 * place, text, "Helvetica" if place else "Helvetica-Bold")
    return pages.pdf()


def essay(page_count=1, seed=0):
    """Page n starts with the word Chaptern."""
    pages = Pages()
    for number in range(1, page_count + 1):
        if number > 1:
            pages.turn_page()
        pages.paragraph(72, 200, f"Chapter{number} " + prose(seed + number, 80))
    return pages.pdf()


def illustrated():
    """A chart with its caption between two paragraphs."""
    pages = Pages()
    pages.paragraph(72, 100, prose(1))
    pages.picture(150, 180, 300, 150)
    pages.text(150, 350, "Figure 1. Grain by month.")
    pages.paragraph(72, 400, prose(2))
    return pages
