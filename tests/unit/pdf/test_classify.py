"""Which pages need OCR, and what kind of file they make."""

import pytest

from broadsheet import classify, convert
from broadsheet.pdf.classify import SAMPLE_SIZE
from support.pdfs import make_pdf, picture, read, text

PROSE = "".join(text("A line of ordinary text on an ordinary page.", y=y) for y in range(700, 400, -14))
SCAN = picture()
OUTLINED = "".join(f"{x} {y} m {x + 3} {y + 8} l {x + 6} {y} l f " for y in (700, 686, 672) for x in range(72, 400, 8))
SCATTER = "".join(f"{x} {x * 1.37} m {x + 3} {x * 1.37 + 8} l {x + 6} {x * 1.37} l f " for x in range(72, 400, 2))


@pytest.mark.parametrize(
    ("operators", "reason"),
    [
        (PROSE, None),
        ("", None),
        (SCAN, "scan"),
        ("".join(picture(0, y, 612, 99) for y in range(0, 792, 99)), "scan"),
        (SCAN + text("Filed 3 March, page 1 of 9", y=770), "scan"),
        (SCAN + text("CONFIDENTIAL", 200, 400, 30), "scan"),
        (SCAN + "3 Tr " + PROSE, None),
        (SCAN + PROSE, None),
        (picture(72, 300, 468, 420) + text("Figure 1. A large photograph.", y=280), None),
        (picture(72, 700, 40, 40), None),
        (picture(0, 200, 612, 592) + "0 0 1 rg 0 0 612 200 re f", None),
        (OUTLINED, "outlined text"),
        (SCATTER, None),
    ],
    ids=range(13),
)
def test_need_for_ocr(operators, reason):
    content = read(operators)
    assert content.needs_ocr == reason
    assert [notice.code for notice in content.warnings] == (["needs-ocr"] if reason else [])


@pytest.mark.parametrize(
    ("pages", "kind", "needing"),
    [
        ([PROSE, "", PROSE], "text-based", {}),
        ([SCAN + "3 Tr " + PROSE], "text-based", {}),
        ([SCAN, "", SCAN], "scanned", {1: "scan", 3: "scan"}),
        ([OUTLINED, picture(72, 300, 400, 300)], "image-based", {1: "outlined text", 2: "scan"}),
        ([PROSE, SCAN], "mixed", {2: "scan"}),
    ],
    ids=range(5),
)
def test_kinds(pages, kind, needing):
    found = classify(make_pdf(*pages))
    assert (found.kind, found.confidence, found.needs_ocr) == (kind, 1.0, needing)


def test_a_long_file_is_sampled_from_end_to_end():
    found = classify(make_pdf(*[text("page")] * 300))
    assert (len(found.pages_sampled), found.pages_sampled[0], found.pages_sampled[-1]) == (SAMPLE_SIZE, 1, 300)
    assert 0.9 < found.confidence < 1


def test_a_scan_is_never_silently_empty():
    assert "OCR" in convert(make_pdf(SCAN)).markdown
