import numpy as np
import pypdfium2
import pytest
from PIL import Image

from broadsheet import OcrWord
from broadsheet.model.content import PageContent
from broadsheet.ocr.ground import whiten
from broadsheet.ocr.joining import rejoin_figures
from broadsheet.ocr.leaders import lift_leaders
from broadsheet.ocr.picture import components, ink_of, runs_of, skew_of, straighten
from broadsheet.ocr.rules import lift_rules
from broadsheet.ocr.scan import MAX_PIXELS, picture_scale, read_scan
from broadsheet.ocr.second_look import SecondLook
from support.samples import essay
from support.typeset import Pages

SCALE = 200 / 72


def picture_of(pdf, skew=0, scale=SCALE):
    image = pypdfium2.PdfDocument(pdf)[0].render(scale=scale, grayscale=True).to_pil().convert("L")
    return np.asarray(image.rotate(-skew, Image.Resampling.BILINEAR, fillcolor=255))


def card():
    return Pages(size=(300, 200))


@pytest.mark.parametrize("skew", [0, 0.6, -4])
def test_skew_is_measured_and_removed(skew):
    picture = picture_of(essay(), skew)
    measured, _ = skew_of(ink_of(picture))
    assert measured == pytest.approx(skew, abs=0.06)
    assert skew_of(ink_of(straighten(picture, measured)))[0] == 0


def test_rules_are_lifted_and_large_letters_are_not():
    bare, ruled = card(), card()
    ruled.canvas.setLineWidth(0.5)
    ruled.canvas.grid([20, 120, 220], [20, 34, 48])
    for pages in bare, ruled:
        pages.text(20, 80, "THE Hill", "Helvetica", 48)
        pages.text(24, 163, "Illinois 111")
    clean, rules = lift_rules(picture_of(ruled.pdf()), SCALE)
    wanted = [(20, y, 220, y) for y in (152, 166, 180)] + [(x, 152, x, 180) for x in (20, 120, 220)]
    assert rules / SCALE == pytest.approx(np.array(wanted), abs=1.5)
    assert (ink_of(clean) != ink_of(picture_of(bare.pdf()))).mean() < 1e-4


@pytest.mark.parametrize(("ground", "ink"), [(0.8, 0), (0.15, 1)])
def test_text_on_a_band_becomes_black_on_white(ground, ink):
    bare, banded = card(), card()
    banded.canvas.setFillGray(ground)
    banded.canvas.rect(10, 94, 280, 18, stroke=0, fill=1)
    banded.canvas.setFillGray(ink)
    for pages in bare, banded:
        pages.text(20, 100, "Date Description Amount", "Helvetica-Bold")
    found, wanted = (whiten(picture_of(pages.pdf()), SCALE) < 128 for pages in (banded, bare))
    assert (found & wanted).sum() > 0.75 * (found | wanted).sum()


def test_nothing_is_brought_out_of_a_black_box():
    pages = card()
    pages.canvas.rect(10, 94, 280, 18, stroke=0, fill=1)
    pages.canvas.setFillGray(0.05)
    pages.text(20, 100, "Secret name", "Helvetica-Bold")
    assert whiten(picture_of(pages.pdf()), SCALE)[255:290, 40:700].max() < 8


def test_leaders_are_lifted_and_an_ellipsis_is_not():
    pages = card()
    pages.text(20, 50, "Revenue " + "." * 20)
    pages.text(20, 65, "expenses " + "." * 9, size=6.5)
    pages.text(20, 80, "Wait... in Mississippi, illicit idiom")
    scale = picture_scale(300, 200)
    _, leaders = lift_leaders(picture_of(pages.pdf(), scale=scale), scale)
    assert [word.text for word in sorted(leaders, key=lambda word: word.box[1])] == ["." * 20, "." * 9]


def test_skipped_ink_is_read_on_a_sheet_and_put_back():
    pages = card()
    pages.text(20, 50, "Cables")
    pages.text(150, 50, "28")
    pages.text(220, 50, "—")
    picture = picture_of(pages.pdf())
    look = SecondLook(picture, ink_of(picture), [OcrWord("Cables", (54, 118, 135, 140))], SCALE)
    ys, xs = np.nonzero(look.sheet < 128)
    lead, figure = (xs.min(), ys.min(), xs.min() + 75, ys.max()), (xs.mean() - 12, ys.min(), xs.mean() + 12, ys.max())
    assert [round(box.x0 / SCALE) for box in look.mended([])[1]] == [150]
    words, unread = look.mended([OcrWord("Cables", lead), OcrWord("28", figure)])
    assert unread == []
    assert [(word.text, round(word.box[0] / SCALE, -1)) for word in words] == [("Cables", 20), ("28", 150), ("—", 220)]


def test_a_figure_cut_at_its_point_is_rejoined():
    spans = [("Paid", 0, 40), ("on", 52, 70), ("the", 82, 110), ("3,", 122, 140), ("14", 152, 170), ("640.", 300, 340)]
    words = [OcrWord(text, (x0, 0, x1, 14), line=1) for text, x0, x1 in spans] + [
        OcrWord("88", (346, 0, 364, 14), line=2)
    ]
    assert [word.text for word in rejoin_figures(words)] == ["Paid", "on", "the", "3,", "14", "640.88"]


def test_components_join_around_corners():
    mask = np.array([[letter == "#" for letter in row] for row in ["#.#..#", "#.#...", ".#..##"]])
    boxes, areas = components(*runs_of(mask))
    assert (boxes.tolist(), areas.tolist()) == ([[0, 0, 3, 3], [5, 0, 6, 1], [4, 2, 6, 3]], [5, 1, 2])


@pytest.mark.parametrize("shape", [(1, 1), (2, 300), (300, 2), (120, 90)])
@pytest.mark.parametrize("levels", [(0, 1), (255, 256), (0, 256)])
def test_a_picture_of_nothing_gives_an_empty_page(shape, levels):
    steps = read_scan(PageContent(1, shape[1], shape[0]), np.random.default_rng(0).integers(*levels, shape, np.uint8))
    with pytest.raises(StopIteration) as end:
        next(steps)
        for _ in range(9):
            steps.send("")
    assert not any(map(str.isalnum, end.value.value.words.text))


def test_a_poster_is_drawn_coarser():
    assert picture_scale(612, 792) == 300 / 72
    assert (picture_scale(14400, 14400) * 14400) ** 2 == pytest.approx(MAX_PIXELS)
