from lxml import html

from broadsheet.model.text import ITALIC, SUBSCRIPT, Span
from support.blocks import block, document

SAMPLE = document(
    block("Water & salt", "heading", level=1),
    block(["H", Span("2", SUBSCRIPT), "O is ", Span("wet", ITALIC), Span("1", note="1")]),
    block("First", "list_item", label="4.", level=1),
    block("Inner", "list_item", label="(a)", level=2),
    block("Point", "list_item", label="•", level=2),
    block("Second", "list_item", label="7.", level=1),
    block("if x:\n    y", "code"),
    block("Mostly.", "footnote", label="1", note="1"),
)


def test_html_has_the_structure():
    page = html.fromstring(SAMPLE.html)
    assert page.findtext("head/title") == page.findtext("body/h1") == "Water & salt"
    assert page.xpath("body/ol/li/@value") == ["4", "7"]
    assert page.xpath("body/ol/li[1]/ul/li/text()") == ["(a) Inner", "Point\n"]
    assert page.findtext("body/pre/code") == "if x:\n    y"
    assert page.get_element_by_id(page.xpath("//sup/a/@href")[0][1:]).text_content() == "1 Mostly."


def test_text_keeps_labels_and_nesting():
    assert SAMPLE.text == (
        "Water & salt\n\nH₂O is wet[1]\n\n4. First\n  (a) Inner\n  - Point\n7. Second\n\nif x:\n    y\n\n[1] Mostly.\n"
    )


def test_an_empty_document_gives_empty_text():
    assert (document().markdown, document().text, document().chunks) == ("", "", [])
