"""From the picture to the table, with the real engine."""

import io
import shutil

import pypdfium2
import pytest
from PIL import Image

from broadsheet import Tesseract, convert
from support.ledger import assert_every_word_accounted_for
from support.specimens import LETTER, letter, scanned
from support.typeset import Pages, texts

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
ROWS = [
    ["Item", "Count", "Price"],
    ["Steel bracket", "4", "27.47"],
    ["Cable ties", "28", "9.83"],
    ["Survey", "7", "640.50"],
]


def turned_scan(pdf, degrees):
    image = pypdfium2.PdfDocument(pdf)[0].render(scale=200 / 72, grayscale=True).to_pil().convert("L")
    file = io.BytesIO()
    image.rotate(degrees, Image.Resampling.BICUBIC, True, fillcolor=255).save(file, "PDF", resolution=200, quality=90)
    return file.getvalue()


@needs_tesseract
@pytest.mark.parametrize("degrees", [0, 91, 180, 268])
def test_a_scan_is_read_any_way_up(degrees):
    doc = convert(turned_scan(letter(), degrees), ocr=Tesseract())
    assert (texts(doc), doc.warnings) == ([LETTER], [])
    assert doc.pages[0].ocr_confidence > 0.9


@needs_tesseract
def test_a_skewed_grid_gives_a_ruled_table():
    pages = Pages(size=(340, 200))
    pages.canvas.setLineWidth(0.5)
    pages.canvas.grid([30, 150, 220, 300], range(60, 141, 20))
    for place, row in enumerate(ROWS):
        for x, text in zip((36, 156, 226), row, strict=True):
            pages.text(x, 74 + 20 * place, text, "Helvetica")
    doc = convert(turned_scan(pages.pdf(), 1.5), ocr=Tesseract())
    assert [(table.method, table.rows) for table in doc.tables] == [("ruled", ROWS)]
    assert_every_word_accounted_for(doc)


def test_an_engine_that_fails_leaves_the_page_marked():
    doc = convert(scanned(letter(), 72), ocr=Tesseract(command="/nowhere/tesseract"))
    assert [warning.code for warning in doc.warnings] == ["needs-ocr", "ocr-failed"]
    assert "needs OCR" in doc.markdown


def test_a_text_page_never_reaches_the_engine():
    pictures = []
    assert texts(convert(letter(), ocr=pictures.append)) == [LETTER]
    assert not pictures
