import pickle

import pytest

from broadsheet.layout.page import analyse_page
from broadsheet.pdf.file import open_pdf
from support.typeset import Pages, prose, texts, wrap

ORDERS = ["as written", "row by row", "backwards"]


def fill_columns(pages, count, y, gutter=18, words=60, seed=0, size=10, left=40, width=532, justify=True):
    measure = (width - gutter * (count - 1)) / count
    paragraphs = [prose(seed + column, words) for column in range(count)]
    ends = [
        pages.paragraph(left + at * (measure + gutter), y, text, measure, size=size, indent=size, justify=justify)
        for at, text in enumerate(paragraphs)
    ]
    return paragraphs, max(ends)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("justify", [True, False])
@pytest.mark.parametrize(("count", "gutter", "size"), [(2, 9, 10), (2, 30, 11), (3, 12, 10), (4, 9, 9), (6, 9, 7)])
def test_columns_are_read_one_after_another(order, justify, count, gutter, size):
    pages = Pages(order)
    paragraphs, _ = fill_columns(pages, count, 100, gutter, words=120, size=size, justify=justify)
    document = pages.convert()
    assert " ".join(texts(document)) == " ".join(paragraphs)
    assert len(document.pages[0].columns) == count
    assert not document.tables


@pytest.mark.parametrize("order", ORDERS)
def test_columns_of_six_lines(order):
    pages = Pages(order)
    paragraphs, _ = fill_columns(pages, 2, 100, words=72)
    assert texts(pages.convert()) == paragraphs


@pytest.mark.parametrize("order", ORDERS)
def test_two_columns_above_three(order):
    pages = Pages(order)
    upper, y = fill_columns(pages, 2, 100, words=130)
    heading = "A wide heading that runs across the whole of the page"
    pages.text(90, y + 25, heading, "Times-Bold", 18)
    lower, _ = fill_columns(pages, 3, y + 55, words=90, seed=5)
    document = pages.convert()
    assert texts(document) == [*upper, heading, *lower]
    assert [len(band.gutters) for band in document.pages[0].bands if band.verdict == "newspaper"] == [1, 2]


@pytest.mark.parametrize("order", ORDERS)
def test_a_sidebar_is_read_whole(order):
    pages = Pages(order)
    main, side = prose(1, 300), prose(2, 40)
    pages.paragraph(50, 100, main, 350)
    pages.paragraph(430, 163, side, 130, "Helvetica", 8)
    assert texts(pages.convert()) == [main, side]


def test_columns_flow_around_a_pull_quote():
    pages = Pages()
    written = []
    for column, x in enumerate((50, 315)):
        words, y = prose(column, 330).split(), 100
        written.append(" ".join(words))
        while words:
            narrow = 200 < y < 290
            line = wrap(" ".join(words), 160 if narrow else 247)[0]
            words = words[len(line.split()) :]
            y = pages.lines(
                x + 87 * (narrow and column), y, [line], 160 if narrow else 247, justify=True, last=not words
            )
    pages.lines(
        230, 228, ["Grain would come", "late this year, said", "every single farm"], font="Times-Italic", size=18
    )
    found = texts(pages.convert())
    assert [text for text in found if "single" not in text] == written


def test_thresholds_scale_with_the_text():
    pages = Pages("row by row", size=(2400, 1700))
    paragraphs, _ = fill_columns(pages, 3, 300, gutter=50, size=36, left=100, width=2200, words=90)
    assert texts(pages.convert()) == paragraphs


def test_labels_beside_values_are_read_across():
    pages = Pages()
    for row, (label, value) in enumerate([("Name", "Hill Farm"), ("Crop", "Winter wheat"), ("Area", "40 hectares")]):
        pages.text(72, 200 + 14 * row, label)
        pages.text(220, 200 + 14 * row, value)
    document = pages.convert(detect_tables=False)
    assert " ".join(texts(document)) == "Name Hill Farm Crop Winter wheat Area 40 hectares"
    (band,) = document.pages[0].bands
    assert band.verdict == "tabular"
    assert band.reason
    assert band.histogram


def test_mixed_sizes_on_a_line_keep_their_order():
    pages = Pages("backwards")
    x = pages.text(72, 200, "Purpose ", size=14)
    x = pages.text(x, 200, "of ", size=9)
    pages.text(x, 200, "Request:", size=12)
    assert texts(pages.convert()) == ["Purpose of Request:"]


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_turned_page_reads_like_an_upright_one(angle):
    pages = Pages(size=(700, 700))
    pages.canvas.translate(350, 350)
    pages.canvas.rotate(angle)
    pages.canvas.translate(-350, -350)
    paragraphs, _ = fill_columns(pages, 2, 120, words=100)
    document = pages.convert()
    assert texts(document) == paragraphs
    for block in document.blocks:
        boxes = document.pages[0].words.boxes[list(block.parts[0].words)]
        assert block.box == pytest.approx((*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0)), abs=0.5)


def test_an_analysed_page_pickles():
    pages = Pages()
    fill_columns(pages, 2, 100)
    page = analyse_page(open_pdf(pages.pdf()).read_page(1))
    assert pickle.loads(pickle.dumps(page)).columns == page.columns


@pytest.mark.parametrize("order", ["as written", "row by row", "backwards"])
@pytest.mark.parametrize("tip", [False, True])
def test_headings_in_the_margin_precede_their_own_text(order, tip):
    pages, y, expected = Pages(order), 100, []
    for seed, head in enumerate(["Loading the boats at the mill", "Roads", "Storing grain in wet barns"]):
        pages.paragraph(60, y, head, 100, "Helvetica-Bold", 12)
        expected.append(head)
        if tip:
            pages.paragraph(60, y + 60, prose(seed + 20, 20), 100, "Helvetica-Oblique", 7)
            expected.append(prose(seed + 20, 20))
        for each in (seed, seed + 10):
            y = pages.paragraph(180, y, prose(each, 70), 370) + 8
            expected.append(prose(each, 70))
        y += 16
    document = pages.convert()
    assert texts(document) == expected
    assert len(texts(document, "heading")) == 3


def test_columns_under_a_grid_of_authors():
    pages = Pages()
    for y in (100, 150):
        for x in (110, 360):
            pages.lines(x, y, ["An Author", "Institute of River Transport", "Mill Town"])
    left, right = prose(1, 110), prose(2, 110)
    pages.paragraph(72, 220, left, 220, justify=True)
    pages.paragraph(320, 220, right, 220, justify=True)
    assert " ".join(texts(pages.convert())).endswith(f"{left} {right}")


def test_panels_under_a_title_that_reaches_their_gutter():
    pages = Pages(size=(720, 405))
    end = pages.text(40, 60, "Results of the wet year", "Helvetica-Bold", 20)
    expected = ["Results of the wet year"]
    for x, head in ((40, "Roads"), (end + 3, "Boats")):
        expected += [head, f"{head} that came to town by week"]
        pages.text(x, 110, head, "Helvetica-Bold", 13)
        pages.text(x, 128, expected[-1], "Helvetica")
        pages.picture(x, 140, 170, 100)
    assert [text for text in texts(pages.convert()) if text] == expected
