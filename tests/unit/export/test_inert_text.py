"""Text that looks like markup, a formula or a script stays text in every format."""

import csv
import io
import json

import openpyxl
import pytest
from lxml import html

from broadsheet.export.delimited import inert, to_tsv
from broadsheet.export.formats import FORMATS
from broadsheet.export.html import table_to_html
from broadsheet.export.safety import safe_stem, unique_names
from broadsheet.model.text import Span
from support.blocks import block, cell_texts, document, exported, rendered, table

TEXTS = ["<b>x</b>", "*x*", "# x", "[a](b)", "a | b", "=SUM(1)", "<script>alert(1)</script>", "<r>x</r>", "{=1+1}"]
UNSAFE_LINKS = ["javascript:alert(1)", " JavaScript:x", "java\nscript:x", "data:text/html,x", "file:///a", "//a.test"]


def sample(**options):
    return document(*map(block, TEXTS), table([["head", "x"], *([text, "x"] for text in TEXTS)]), **options)


@pytest.mark.parametrize(
    "page",
    [
        lambda: rendered(sample().markdown),
        lambda: rendered(sample(table_format="html").markdown),
        lambda: html.fromstring(sample().html).body,
    ],
)
def test_a_page_shows_the_text(page):
    root = page()
    assert [paragraph.text_content() for paragraph in root.iter("p")] == TEXTS
    assert [row[0] for row in cell_texts(root)[1:]] == TEXTS
    assert not root.xpath(".//b | .//em | .//a | .//h1 | .//script")


def test_data_formats_hold_the_text():
    doc = sample()
    assert doc.text.split("\n\n")[: len(TEXTS)] == TEXTS
    assert [each["text"] for each in json.loads(exported(doc, "json"))["blocks"][:-1]] == TEXTS
    assert [each.text_content() for each in rendered(doc.chunks[0].text).iter("p")] == TEXTS


def test_a_workbook_holds_strings_only():
    cells = openpyxl.load_workbook(io.BytesIO(exported(sample(), "xlsx"))).active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in TEXTS]


def test_csv_and_the_clipboard_disarm_formulas():
    doc = sample()
    wanted = [text.replace("=SUM", "'=SUM") for text in TEXTS]
    assert [row[0] for row in csv.reader(io.StringIO(exported(doc, "csv").decode()))][1:] == wanted
    assert [row[0] for row in csv.reader(io.StringIO(to_tsv(doc.tables[0])), "excel-tab")][1:] == wanted
    assert [row[0] for row in cell_texts(html.fromstring(table_to_html(doc.tables[0])))][1:] == wanted


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "-cmd|x", "＝1", "- a", '"=1'])
def test_a_formula_gets_an_apostrophe(text):
    assert inert(text) == "'" + text


@pytest.mark.parametrize("text", ["-1,234.56", "-$5", "+3%", "-1.234,56 €", "(12)", "-", "--", "a; b", "a=b", ""])
def test_amounts_and_ordinary_text_do_not(text):
    assert inert(text) == text


def test_a_typographic_minus_becomes_one_that_spreadsheets_know():
    assert inert("−12.50") == "-12.50"


def test_a_semicolon_cannot_start_a_formula():
    assert inert("a;=1+1") == "a;'=1+1"


@pytest.mark.parametrize("link", UNSAFE_LINKS)
def test_an_unsafe_link_leaves_only_its_text(link):
    doc = document(block(Span("here", link=link)))
    assert doc.markdown == "here\n"
    assert "href" not in doc.html
    assert "link" not in doc.to_dict()["blocks"][0]["spans"][0]


def test_a_link_cannot_leave_its_markup():
    doc = document(block(Span("here", link='https://a.test/") <img src=x>')))
    for root in rendered(doc.markdown), html.fromstring(doc.html).body:
        assert [element.tag for element in root.iterdescendants()] == ["p", "a"]


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "xlsx"])
def test_control_characters_never_reach_the_output(format):
    text = "a\x1b[2J\x9b\x00\x07\ud800b"
    doc = document(block(text), block(text, "code"), block("x", "list_item", label=text), table([[text], [text]]))
    assert not set(exported(doc, format).decode()) & set("\x1b\x9b\x00\x07")


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Report v1.2.PDF", "Report v1.2"),
        ("../../etc/a.pdf", "a"),
        ("C:\\x\\a:b?.pdf", "a_b_"),
        ("con.pdf", "_con"),
        ("...pdf", "document"),
        ("a\u202egnp.pdf", "a_gnp"),
        ("é" * 300, "é" * 100),
    ],
)
def test_file_names_are_safe(name, stem):
    assert safe_stem(name) == stem


def test_repeated_names_are_numbered():
    assert unique_names(["a", "A", "a-2", "b", "a"]) == ["a", "A-3", "a-2", "b", "a-4"]
