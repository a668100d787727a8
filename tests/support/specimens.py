"""PDFs for tests of the browser: long, short and scanned."""

import io

import pypdfium2
from PIL.Image import Resampling

from support.typeset import Pages, prose

LETTER = "The harbour office will open at nine on every weekday until the new pier is finished."


def report(page_count):
    """Two columns and a heading on each page."""
    pages = Pages()
    for number in range(1, page_count + 1):
        if number > 1:
            pages.turn_page()
        pages.text(72, 120, prose(number, 3)[:-1], "Helvetica-Bold", 15)
        for side, x in enumerate((72, 316)):
            pages.paragraph(x, 150, prose(f"{number} {side}", 220), width=224, justify=True)
    return pages.pdf()


def letter(text=LETTER):
    pages = Pages(size=(420, 200))
    pages.paragraph(40, 80, text, width=340, font="Helvetica", size=13)
    return pages.pdf()


def scanned(pdf, dpi=200, turn=0.0):
    """The same pages as pictures, turned by some degrees, with no text."""
    pictures = [page.render(scale=dpi / 72, grayscale=True).to_pil() for page in pypdfium2.PdfDocument(pdf)]
    first, *others = [each.rotate(turn, Resampling.BICUBIC, expand=True, fillcolor="white") for each in pictures]
    scan = io.BytesIO()
    first.save(scan, "PDF", resolution=dpi, save_all=True, append_images=others, quality=90)
    return scan.getvalue()
