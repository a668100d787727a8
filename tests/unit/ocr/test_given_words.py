"""Words from any engine: here, the true words of a page, boxed as an engine would box them."""

import math
import random

import numpy as np
import pypdfium2
import pytest

from broadsheet import OcrPage, OcrWord, OptionError, convert
from broadsheet.ocr.words import parse_tsv
from support.ledger import assert_every_word_accounted_for
from support.samples import HEADER, essay, statement, statement_rows
from support.specimens import report
from support.typeset import Pages, texts

BLANK = Pages().pdf()


def ink_words(pdf, skew=0.0, hug=True):
    """In pixels at 144 dpi, each box hugging its letters with a pixel of jitter."""
    words, rng = convert(pdf).pages[0].words, random.Random(0)
    sin, cos = math.sin(math.radians(skew)), math.cos(math.radians(skew))
    for text, (x0, top, x1, bottom), size in zip(words.text, words.boxes.tolist(), words.size.tolist(), strict=True):
        if hug:
            top += size * (0.33 if set(text) <= set("acemnorsuvwxzgpqy.") else 0.1)
            bottom -= 0 if set(text) & set("gjpqy") else 0.2 * size
        x, y = (x0 + x1) / 2 - 306, (top + bottom) / 2 - 396
        right, down, swell = x * cos - y * sin - x, x * sin + y * cos - y, abs(sin) * (x1 - x0) / 2
        box = x0 + right, top + down - swell, x1 + right, bottom + down + swell
        yield OcrWord(text, tuple(2 * edge + rng.uniform(-0.5, 0.5) for edge in box), 0.9)


def read(words, pdf=BLANK, size=(1224, 1584)):
    return convert(pdf, ocr={1: OcrPage(list(words), *size)})


@pytest.mark.parametrize("hug", [True, False])
@pytest.mark.parametrize("skew", [0, 1.5, -2])
def test_columns_read_as_in_the_original(skew, hug):
    doc = read(ink_words(report(1), skew, hug))
    assert texts(doc) == texts(convert(report(1)))
    assert len(set(doc.pages[0].words.size.tolist())) == 2
    assert (doc.pages[0].source, doc.pages[0].ocr_confidence) == ("ocr", 0.9)
    assert_every_word_accounted_for(doc)


def test_the_order_of_the_words_does_not_matter():
    words = list(ink_words(statement()))
    random.Random(0).shuffle(words)
    assert read(words).tables[0].rows == [HEADER, *statement_rows(1)]


@pytest.mark.parametrize(
    ("angle", "turned"),
    [
        (90, lambda x0, y0, x1, y1: (1584 - y1, x0, 1584 - y0, x1)),
        (270, lambda x0, y0, x1, y1: (y0, 1224 - x1, y1, 1224 - x0)),
    ],
)
def test_sideways_words_keep_their_places_on_the_page(angle, turned):
    words = [word._replace(box=turned(*word.box)) for word in ink_words(essay())]
    doc = read(words, Pages(size=(792, 612)).pdf(), (1584, 1224))
    assert texts(doc) == texts(convert(essay()))
    assert set(doc.pages[0].words.angle.tolist()) == {angle}
    assert doc.pages[0].words.boxes[0] == pytest.approx(np.array(words[0].box) / 2, abs=3)


def test_whole_lines_in_any_unit_are_cut_into_words():
    doc = read([OcrWord("Paid in full", (0.1, 0.3, 0.2, 0.31), baseline=0.31)], size=(1, 1))
    assert (doc.pages[0].words.text, doc.markdown) == (["Paid", "in", "full"], "Paid in full\n")


def test_chinese_gets_no_spaces():
    assert texts(
        read(OcrWord(text, (200 + 42 * n, 600, 240 + 42 * n, 619)) for n, text in enumerate(["中文", "测试"]))
    ) == ["中文测试"]


def test_real_text_on_the_page_is_kept_and_not_doubled():
    misread = [word._replace(text=word.text.replace("e", "c")) for word in ink_words(essay())]
    doc = read([*misread, OcrWord("Signed", (150, 900, 220, 920))], essay())
    assert texts(doc) == [*texts(convert(essay())), "Signed"]
    assert_every_word_accounted_for(doc)


def test_doubt_and_emptiness_are_reported():
    assert "only 40% sure" in read([OcrWord("word", (200, 600, 240, 615), 0.4)]).warnings[0].message
    assert "no text" in read([]).warnings[0].message


@pytest.mark.parametrize(
    "page",
    [
        OcrPage([OcrWord("a", (5, 5, 1, 1))], 10, 10),
        OcrPage([OcrWord("a", (1, 1, 5, math.nan))], 10, 10),
        OcrPage([OcrWord("a", (1, 1, 5, 5), 96)], 10, 10),
        OcrPage([], 0, 10),
        OcrPage([], 10, 10, np.zeros((4, 4, 3), np.uint8)),
    ],
)
def test_wrong_input_is_refused(page):
    with pytest.raises(OptionError):
        convert(BLANK, ocr={1: page})


def test_tsv_is_read():
    rows = ["4 1 1 1 1 0 9 9 99 9 -1 \r", '5 1 1 1 1 1 10 20 30 8 95.0 "Hi\r', "5 1 2 1 1 1 0 0 9 9 95 "]
    tsv = "\n".join(rows).replace(" ", "\t")
    assert parse_tsv(tsv) == [OcrWord('"Hi', (10, 20, 40, 28), 0.95, ("1", "1", "1", "1"))]


def test_a_picture_at_another_resolution_gives_the_rules():
    pages = Pages()
    pages.canvas.grid([100, 200, 300], [500, 520, 540])
    rows = [["Item", "Total"], ["Nails", "12"]]
    for y, row in zip((266, 286), rows, strict=True):
        for x, text in zip((105, 205), row, strict=True):
            pages.text(x, y, text)
    picture = np.asarray(pypdfium2.PdfDocument(pages.pdf())[0].render(scale=3).to_pil().convert("L"))
    doc = convert(BLANK, ocr={1: OcrPage(list(ink_words(pages.pdf())), 1224, 1584, picture)})
    assert [(table.method, table.rows) for table in doc.tables] == [("ruled", rows)]
