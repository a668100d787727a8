"""Whatever the text, rendering its Markdown shows that text, with the same emphasis."""

import random

import pytest

from broadsheet.model.text import BOLD, CODE, ITALIC, STRUCK, SUBSCRIPT, SUPERSCRIPT, UNDERLINED, Span
from support.blocks import block, document, rendered, table

PIECES = [
    *"\\`*_~$[]()!<>&#|-+=:.^\"'",
    *["a", "word", "1", "42.", " ", " ", " ", "\n", "中", "。", "「", "é", "—", "€", "\u00a0", "\t"],
    *[
        "**",
        "__",
        "~~",
        "```",
        "<b>",
        "</a>",
        "<!--",
        "&amp;",
        "&#35;",
        "[a](b)",
        "[^1]",
        "[x]: y",
        "![",
        "---",
        "a@b.c",
    ],
]
LINKS = ["", "", "", "", "https://example.org/a_(b)?c=1&copy;|d", "mailto:a@example.org"]
MARKS = {
    **dict.fromkeys(("strong", "b"), BOLD),
    **dict.fromkeys(("em", "i"), ITALIC),
    "s": STRUCK,
    "del": STRUCK,
    "u": UNDERLINED,
    "code": CODE,
    "sup": SUPERSCRIPT,
    "sub": SUBSCRIPT,
}
LINKED = 1 << 10
PLACES = {
    "p": lambda spans: block(spans),
    "h2": lambda spans: block(spans, "heading", level=2),
    "ul/li": lambda spans: block(spans, "list_item", level=1, label="•"),
    "blockquote/p": lambda spans: block(spans, "quote"),
    "table/tbody/tr/td": lambda spans: table([["head"], [spans]]),
}


def random_spans(rng):
    def marks():
        return sum(mark for mark in set(MARKS.values()) if rng.random() < (0.35 if mark in (BOLD, ITALIC) else 0.08))

    def text():
        return "".join(rng.choices(PIECES, k=rng.randint(1, 5)))

    plain = rng.random() < 0.4
    return [Span(text()) if plain else Span(text(), marks(), rng.choice(LINKS)) for _ in range(rng.randint(1, 5))]


def shown(element, marks=0):
    if element.tag == "br":
        yield " ", 0
    elif element.tag not in (*MARKS, "a") and marks:
        yield f"<{element.tag}>", 0
    marks |= MARKS.get(element.tag, LINKED * (element.tag == "a"))
    yield from ((letter, marks) for letter in element.text or "")
    for child in element:
        yield from shown(child, marks)
        yield from ((letter, marks) for letter in child.tail or "")


def assert_renders_as_written(spans, place):
    if not "".join(span.text for span in spans).strip():
        return
    markdown = document(PLACES[place](spans)).markdown
    root = rendered(markdown)
    assert len(root) == len(root.findall(place)) == 1, markdown
    found = list(shown(root.find(place)))
    assert "".join(letter for letter, _ in found).split() == "".join(span.text for span in spans).split(), markdown
    wanted = [
        (letter, ((span.marks & ~UNDERLINED) | LINKED if span.link else span.marks) & ~(BOLD * (place == "h2")))
        for span in spans
        for letter in span.text
    ]
    assert [each for each in found if each[0].strip()] == [each for each in wanted if each[0].strip()], markdown


@pytest.mark.parametrize("place", PLACES)
def test_what_renders_is_what_was_written(place):
    rng = random.Random(place)
    for _ in range(800):
        assert_renders_as_written(random_spans(rng), place)


@pytest.mark.parametrize(
    "text",
    [
        "snake_case and 2 * 3 = 6 [1], [2, 3] (see above)",
        "p<0.05 and x > y & AT&T",
        "It cost $100, or $200 with tax; C:\\Users\\me",
        "#hashtag about ~5 mg! 1.5 litres - or -3",
        "0.05***",
        "Sign here: ________",
    ],
)
def test_harmless_signs_are_left_alone(text):
    assert document(block(text)).markdown == text + "\n"


def test_dollar_signs_cannot_make_a_formula():
    assert document(block("From 5$ to 9$.")).markdown == "From 5$ to 9\\$.\n"


@pytest.mark.parametrize(
    ("spans", "markdown"),
    [
        ([Span("Note: ", BOLD), Span("text")], "**Note:** text"),
        ([Span("a "), Span("b", BOLD | ITALIC), Span(", c")], "a ***b***, c"),
        ([Span("one ", BOLD), Span("two", BOLD | ITALIC), Span(" three", BOLD)], "**one *two* three**"),
        ([Span("前"), Span("「重要」", BOLD), Span("後")], "前<b>「重要」</b>後"),
        ([Span("前"), Span("重要", BOLD), Span("後")], "前**重要**後"),
        ([Span("30", STRUCK), Span(" "), Span("60", UNDERLINED)], "~~30~~ <u>60</u>"),
        ([Span("x"), Span("2", SUPERSCRIPT)], "x<sup>2</sup>"),
        ([Span("https://example.org/a_b", link="https://example.org/a_b")], "<https://example.org/a_b>"),
    ],
)
def test_emphasis_uses_markdown_where_it_would_hold(spans, markdown):
    assert document(block(spans)).markdown == markdown + "\n"
