"""Spoiled files give a result or a clear error, and files past a limit are refused quickly."""

import os
import subprocess
import sys
import zlib

import pytest

from broadsheet.errors import BroadsheetError, LimitError
from broadsheet.pdf import limits
from broadsheet.pdf.file import open_pdf
from support.mutations import mutate, parser_targets, seed_files
from support.pdfs import Pdf, make_pdf, read, shown, text


@pytest.mark.parametrize("target", ["content", "cmap", "font"])
def test_parsers_take_any_bytes(target):
    check, seeds = parser_targets()[target]
    for seed in range(300):
        check(mutate(seeds[seed % len(seeds)], seed))


def test_mutated_files():
    files = seed_files()
    for seed in range(300):
        try:
            pdf = open_pdf(mutate(files[seed % len(files)], seed))
        except BroadsheetError:
            continue
        pages = map(pdf.read_page, range(1, pdf.page_count + 1))
        notices = [*pdf.info.warnings, *(notice for page in pages for notice in page.warnings)]
        assert not any("malformed" in notice.message for notice in notices), seed


def test_cycles_end():
    pdf = Pdf()
    itself = f"{len(pdf.objects) + 1} 0 R"
    form = pdf.form(text("once") + "/Me Do", Resources=pdf.resources(XObject={"Me": itself}))
    loop = pdf.add(f"{len(pdf.objects) + 1} 0 R")
    pdf.page("/Me Do", {"XObject": {"Me": form}}, CropBox=loop)
    pdf.pages.append(pdf.tree)
    file = open_pdf(pdf.write())
    assert (file.page_count, shown(file.read_page(1))) == (1, "once")


def test_too_many_pages():
    pdf = Pdf()
    pdf.pages = [pdf.page()] * (limits.PAGES + 1)
    with pytest.raises(LimitError, match="pages"):
        open_pdf(pdf.write())


def test_a_file_that_is_too_large_is_refused_unread(tmp_path):
    with (tmp_path / "large.pdf").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(LimitError, match="bytes in the file"):
        open_pdf(tmp_path / "large.pdf")


def test_coordinates_are_bounded():
    huge = "9" * 320
    content = read(
        make_pdf(f"{huge} 0 0 {huge} 0 0 cm 0 0 {huge} 5 re f " + text("far"), MediaBox=[0, 0, 10**14, 10**14])
    )
    assert content.width == content.height == limits.COORDINATE
    assert content.words.text == ["far"] and (abs(content.words.boxes) <= 3 * limits.COORDINATE).all()


def nested_forms(pdf, depth, calls):
    form = pdf.form("q Q " * 500)
    for _ in range(depth):
        form = pdf.form("/X Do " * calls, Resources={"XObject": {"X": form}})
    return {"content": "/X Do", "resources": {"XObject": {"X": form}}}


def inflating(pdf, data):
    return {"Contents": pdf.stream(zlib.compress(data, 1), Filter="/FlateDecode")}


BOMBS = {
    "bytes in one stream": lambda pdf: inflating(pdf, bytes(limits.STREAM_BYTES + 1)),
    "bytes of content": lambda pdf: {"Contents": [inflating(pdf, bytes(8 * limits.MEGABYTE))["Contents"]] * 1000},
    "operators": lambda pdf: inflating(pdf, b"q " * 4 * limits.OPERATORS_PER_PAGE),
    "operators on the page": lambda pdf: nested_forms(pdf, 20, 10),
    "forms inside": lambda pdf: nested_forms(pdf, limits.FORM_DEPTH, 1),
    "strings": lambda pdf: inflating(pdf, b"()" * 2 * limits.STRINGS_PER_PAGE),
    "characters": lambda pdf: inflating(pdf, b"(" + b"a" * 2 * limits.GLYPHS_PER_PAGE + b") Tj"),
    "characters on the page": lambda pdf: inflating(pdf, b"<" + b"41" * 15 * limits.GLYPHS_PER_PAGE + b"> Tj"),
    "2,000,000 operators": lambda pdf: inflating(pdf, b"(a) Tj " + b"Tj " * (limits.OPERATORS_PER_PAGE + 9)),
    "segments": lambda pdf: inflating(pdf, b"h " * 2 * limits.SEGMENTS_PER_PAGE + b"f"),
}
CAPPED_READER = """
import resource, sys
from broadsheet.pdf.file import open_pdf
resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
pdf = open_pdf(sys.stdin.buffer)
for page in map(pdf.read_page, range(1, pdf.page_count + 1)):
    print(*page.words.text, *(notice.message for notice in page.warnings))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with setrlimit")
def test_pages_past_a_limit_are_refused_under_a_cap_on_memory_and_time():
    pdf = Pdf()
    for bomb in BOMBS.values():
        pdf.page(**bomb(pdf))
    pdf.page(text("still read"))
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", CAPPED_READER]
    output = subprocess.run(command, input=pdf.write(), capture_output=True, env=environment, check=True).stdout
    *refusals, last = output.decode().splitlines()
    assert last == "still read"
    for what, message in zip(BOMBS, refusals, strict=True):
        assert what in message and "limit" in message


@pytest.mark.parametrize(
    "piece", [b"% ", b"(", b"\\(", b"<", b"<<", b"[", b"1 ", b"/ID [(", b"BI /a EI", b"1 0 obj (", b"/"]
)
def test_a_piece_repeated_does_not_make_reading_quadratic(piece):
    flood = piece * 20_000
    for check, _ in parser_targets().values():
        check(flood)
    for data in (flood, b"%PDF-1.7\n" + flood):
        with pytest.raises(BroadsheetError):
            open_pdf(data)


def test_a_string_that_never_ends_is_reported():
    content = read(text("kept") + "( " + text("swallowed"))
    assert (shown(content), [notice.code for notice in content.warnings]) == ("kept", ["damaged-file"])
