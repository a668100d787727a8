import random

import pytest

from broadsheet.export.figures import figure_places, image_links
from broadsheet.export.markdown import markdown_blocks, to_markdown
from broadsheet.model.text import BOLD, Span
from support.blocks import block, cell_texts, document, rendered, table


def item(label, text, level=1, **fields):
    return block(text, "list_item", label=label, level=level, **fields)


def shown_items(element, depth=0):
    """The depth, the number that a browser shows, and the text of each item."""
    for each in element.xpath("ul | ol"):
        for place, entry in enumerate(each.findall("li"), int(each.get("start", 1))):
            text = "".join(entry.xpath("text() | p/text()")).strip()
            yield depth + 1, place if each.tag == "ol" else None, text
            yield from shown_items(entry, depth + 1)


def test_lists_keep_their_printed_labels():
    doc = document(
        item("4.", "Terms"), item("(a)", "Rent", 2), item("(i)", "Due", 3), item("5.", "End"), item("•", "x")
    )
    assert doc.markdown == "4. Terms\n   - (a) Rent\n     - (i) Due\n5. End\n- x\n"


def test_a_tick_box_is_no_bullet():
    assert document(item("☑", "Yes"), item("☐", "No")).markdown == "- ☑ Yes\n- ☐ No\n"


def test_any_list_renders_with_its_depths_and_numbers():
    rng = random.Random(0)
    for _ in range(300):
        items, wanted, level = [], [], 0
        for place in range(8):
            level, number = rng.randint(1, level + 1), rng.choice([None, 1, 1, 2, 2, 3, 10])
            label = "•" if number is None else f"{number}{rng.choice('..)')}"
            items.append(item(label, f"item{place}", level, pages=(1 + place // 3,)))
            wanted.append((level, number, f"item{place}"))
        markdown = document(*items, page_count=3, page_markers=rng.random() < 0.5).markdown
        assert list(shown_items(rendered(markdown))) == wanted, markdown


def test_a_footnote_is_linked():
    doc = document(block(["$100", Span("1", note="1"), "(net)"]), block("Before tax.", "footnote", label="1", note="1"))
    assert doc.markdown == "$100[^1]\\(net)\n\n[^1]: Before tax.\n"


@pytest.mark.parametrize(
    "referrer",
    [block("No reference."), table([[["Total", Span("1", note="1")], None]], merged={(0, 0): (1, 2)})],
)
def test_a_footnote_that_markdown_cannot_link_is_still_shown(referrer):
    doc = document(referrer, block("Before tax.", "footnote", label="1", note="1"))
    assert "1 Before tax." in rendered(doc.markdown).text_content()


def test_a_fence_outgrows_the_backticks_in_its_code():
    code = "if x:\n    ```\n<b>"
    assert rendered(document(block(code, "code")).markdown).find("pre/code").text == code + "\n"


def test_a_pipe_table_has_alignment():
    doc = document(table([[Span("Item", BOLD), "Sum"], ["a|b", "1\n2"]], alignments=["left", "right"]))
    assert doc.markdown == "| Item | Sum |\n| --- | ---: |\n| a\\|b | 1<br>2 |\n"


def test_a_table_with_no_header_gets_an_empty_one():
    assert cell_texts(rendered(document(table([["a", "b"]], header_rows=0)).markdown)) == [["", ""], ["a", "b"]]


def test_a_group_row_needs_no_html():
    doc = document(table([["Item", "Sum"], ["Assets", None], ["Cash", "1"]], {(1, 0): (1, 2)}))
    assert doc.markdown.splitlines()[2] == "| Assets |  |"


def test_html_tables_can_be_forced():
    assert document(table([["a"], ["b"]]), table_format="html").markdown.startswith("<table>")


@pytest.mark.parametrize("format", ["md", "text", "html"])
def test_every_page_is_marked_once_where_it_starts(format):
    paragraph = block(["one ", Span("two", page=2)], pages=(1, 2))
    grid = table([["head"], ["three"], ["five"]], pages=[3, 3, 5])
    (file,) = document(paragraph, block("note"), grid, page_count=6, page_markers=True).export(format)
    text = file.data.decode().split("<body>")[-1]
    order = ["page 1", "one", "page 2", "two", "note", "page 3", "three", "page 4", "page 5", "five", "page 6"]
    assert [text.count(each) for each in order] == [1] * len(order)
    assert sorted(order, key=text.index) == order


def test_a_marker_inside_a_paragraph_leaves_it_whole():
    doc = document(
        block([Span("one ", BOLD), Span("two", BOLD, page=2)], pages=(1, 2)), page_count=2, page_markers=True
    )
    (paragraph,) = rendered(doc.markdown).findall("p")
    assert paragraph.text_content().split() == ["one", "two"]


def test_figures_give_their_labels_and_a_link_once_saved():
    doc = document(block([], "figure"), block("Sales 2025", "figure"))
    assert doc.markdown == "Sales 2025\n"
    linked = rendered(to_markdown(doc, doc.options, image_links(figure_places(doc, "my (new) figures"))))
    assert [image.get("src") for image in linked.iter("img")] == [
        f"my%20%28new%29%20figures/page-1-figure-{number}.png" for number in (1, 2)
    ]


def test_the_pieces_add_up_to_the_document():
    doc = document(
        block("Title", "heading", level=1), block([], "figure"), item("•", "a"), item("•", "b"), block("End")
    )
    assert markdown_blocks(doc, doc.options) == ["# Title\n\n", "", "- a\n", "- b\n\n", "End\n"]
