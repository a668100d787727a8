"""Scans, read by tesseract.js."""

import gzip

from builder.assets import ENGLISH
from support.browser import convert, download_markdown, wait_for_state
from support.specimens import LETTER, letter, scanned
from support.typeset import Pages, prose

ROWS = [["Harbour", "Boats", "Tonnes"], ["Northwick", "48", "1,250"], ["Easterly", "36", "4,780"]]


def columns_and_a_table():
    pages = Pages(size=(520, 380))
    for seed, x in enumerate((40, 275)):
        pages.paragraph(x, 50, prose(seed, 70), width=205, size=12, justify=True)
    pages.canvas.grid([40, 200, 340, 480], [130, 104, 78, 52])
    for row, cells in enumerate(ROWS):
        for x, text in zip((50, 210, 350), cells, strict=True):
            pages.text(x, 267 + 26 * row, text, "Helvetica", 12)
    return pages.pdf()


def test_a_sideways_and_skewed_scan_keeps_its_columns_and_its_table(app):
    markdown = convert(app, ("scan.pdf", scanned(columns_and_a_table(), turn=91.5)))
    assert markdown.index(prose(0, 70)[-50:]) < markdown.index(prose(1, 70)[:50])
    cells = [[cell.strip(" *") for cell in line.strip("|").split("|")] for line in markdown.splitlines() if "|" in line]
    assert [cells[0], *cells[2:]] == ROWS


def test_a_language_file_is_tried_before_it_is_used(app):
    convert(app, ("scan.pdf", scanned(letter())))
    app.get_by_role("button", name="Settings").click()

    def open_language(name, data):
        with app.expect_file_chooser() as chooser:
            app.get_by_role("button", name="Open a language file").click()
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})

    open_language("deu.traineddata", b"<html>Not found</html>")
    app.get_by_text("not a Tesseract language file").first.wait_for()
    open_language("own (1).traineddata", gzip.decompress(ENGLISH.read_bytes()))
    app.get_by_text("own, eng").wait_for()
    wait_for_state(app, "done")
    assert LETTER in download_markdown(app)
