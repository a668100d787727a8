import io
import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest
from PIL import Image

import broadsheet
from broadsheet.export.formats import FORMATS
from support.blocks import rendered
from support.pdfs import encrypted
from support.samples import essay, illustrated, statement
from support.specimens import report, scanned

COMMAND = [sys.executable, "-m", "broadsheet"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(Path(broadsheet.__file__).parents[1]), "PYTHONIOENCODING": "ascii"}


def test_markdown_goes_to_standard_output(run, put):
    put("a.pdf", essay())
    assert run("a.pdf") == (0, broadsheet.convert(essay()).markdown, "")


def test_a_pipe_is_read_and_utf_8_written_whatever_the_locale():
    pages = illustrated()
    pages.text(72, 600, "Un café à 5 €.")
    done = subprocess.run([*COMMAND, "-"], input=pages.pdf(), capture_output=True, env=ENVIRONMENT)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "Un café à 5 €.".encode() in done.stdout


def test_a_reader_that_leaves_early_causes_no_traceback(put):
    put("a.pdf", essay())
    with subprocess.Popen(
        [*COMMAND, "a.pdf"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=ENVIRONMENT
    ) as child:
        child.stdout.close()
        assert child.stderr.read() == b""


@pytest.mark.parametrize("format", FORMATS)
def test_the_ending_of_the_output_chooses_the_format(run, put, format):
    put("a.pdf", statement())
    target = Path("new/out" + FORMATS[format].suffix)
    assert run("a.pdf", "-o", str(target)).status == 0
    assert target.read_bytes() == broadsheet.convert(statement()).export(format, "a")[0].data


def test_flags_reach_the_options(run, put):
    put("a.pdf", essay(4))
    put("b.pdf", statement())
    out = run("--pages", "2,4-", "a.pdf", "--page-markers").out
    assert [line[:12] for line in out.splitlines() if line.startswith("<!--")] == ["<!-- page 2 ", "<!-- page 4 "]
    assert "Chapter3" not in out
    assert "|" in run("b.pdf").out
    assert "|" not in run("b.pdf", "--no-tables").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "required"),
        (["a.pdf", "--pages", "3-1"], "backwards"),
        (["a.pdf", "--pages", "x"], "not a page"),
        (["a.pdf", "--jobs", "0"], "at least 1"),
        (["a.pdf", "-f", "docx"], "invalid choice"),
        (["a.pdf", "--table-min-confidence", "nan"], "from 0 to 1"),
        (["a.pdf", "--template", "none.json"], "cannot be read"),
        (["a.pdf", "--template", "a.pdf"], "not JSON"),
        (["a.pdf", "--stack", "-f", "md"], "xlsx"),
        (["a.pdf", "b.pdf"], "-o FOLDER"),
        (["a.pdf", "b.pdf", "-o", "all.md"], "not a folder"),
        (["a.pdf", "-o", "./a.pdf"], "is an input"),
        (["-o", "b.pdf", "a.pdf"], "not a PDF"),
    ],
)
def test_wrong_usage_exits_2_and_touches_nothing(run, put, arguments, cause):
    files = [put(name, essay()) for name in ("a.pdf", "b.pdf")]
    status, out, err = run(*arguments)
    assert (status, out) == (2, "")
    assert cause in err
    assert {path: path.read_bytes() for path in Path.cwd().iterdir()} == dict.fromkeys(files, essay())


@pytest.mark.parametrize(("data", "cause"), [(b"", "empty"), (b"hello", "not a PDF"), (None, "No such file")])
def test_a_bad_file_exits_1_with_its_cause(run, put, data, cause):
    if data is not None:
        put("a.pdf", data)
    status, out, err = run("a.pdf")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


def test_a_password_comes_from_a_flag_or_the_environment(run, put, monkeypatch):
    put("a.pdf", encrypted(essay(), "sesame", "AES-128"))
    assert "--password" in run("a.pdf").err
    assert "wrong" in run("a.pdf", "--password", "barley").err
    assert "Chapter1" in run("a.pdf", "--password", "sesame").out
    monkeypatch.setenv("BROADSHEET_PASSWORD", "sesame")
    assert "Chapter1" in run("a.pdf").out


def test_a_file_name_cannot_steer_the_terminal(run):
    assert run("a\x1b[2J\n.pdf").err.startswith("broadsheet: a\\x1b[2J\\n.pdf: ")


def test_explain_traces_on_standard_error_alone(run, put):
    put("a.pdf", report(1))
    explained = run("a.pdf", "--explain")
    assert "layout" in explained.err
    assert run("a.pdf") == (0, explained.out, "")


def test_classify(run, put):
    put("a.pdf", essay(2))
    put("b.pdf", scanned(essay(), 50))
    first, second = run("--classify", "a.pdf", "b.pdf").out.splitlines()
    assert first.startswith("a.pdf: text-based")
    assert second.startswith("b.pdf: scanned")
    assert second.endswith("OCR needed on page 1 (scan)")
    assert json.loads(run("--classify", "b.pdf", "-f", "json").out)["needs_ocr"] == {"1": "scan"}


def test_without_tesseract_the_unread_pages_are_named(run, put, monkeypatch):
    put("a.pdf", scanned(essay(), 50))
    monkeypatch.setenv("PATH", "")
    status, out, err = run("a.pdf")
    assert status == 0
    assert "needs OCR" in out
    assert "Could not read page 1 without OCR. OCR needs Tesseract" in err
    assert run("a.pdf", "--ocr").status == 2


def test_figures_are_saved_and_linked_from_where_the_output_lies(run, put):
    put("my paper.pdf", illustrated().pdf())
    assert run("my paper.pdf", "-o", "notes/paper.md", "--images", "pictures").status == 0
    (link,) = rendered(Path("notes/paper.md").read_text()).xpath(".//img/@src")
    assert unquote(link) == "../pictures/my paper-page-1-figure-1.png"
    picture = Image.open(Path("notes", unquote(link))).convert("L")
    assert picture.width == pytest.approx(590, abs=12)
    assert (picture.getpixel((20, 20)), picture.getpixel((picture.width - 20, 20))) == (255, 0)


def test_a_figure_holds_no_trace_of_nearly_invisible_text(run, put):
    pages = illustrated()
    pages.canvas.setFillGray(0.99)
    pages.canvas.drawString(160, 590, "Secret")
    pages.canvas.setFillGray(0)
    put("a.pdf", pages.pdf())
    assert "Secret" not in run("a.pdf", "--images", ".").out
    corner = Image.open(io.BytesIO(Path("a-page-1-figure-1.png").read_bytes())).convert("L").crop((0, 0, 200, 100))
    assert corner.getextrema() == (255, 255)
