import json
import random

from broadsheet.model.text import BOLD, Span
from support.blocks import block, cell_texts, document, exported, rendered, table
from support.typeset import prose


def heading(text, level, page=1):
    return block(text, "heading", (page,), level=level)


def test_chunks_start_at_headings_and_carry_their_path():
    doc = document(
        *(block("Preface"), heading("A", 1), heading("A.1", 2), block("one"), heading("A.2", 2, 2)),
        *(block("two", pages=(2, 3)), heading("B", 1, 3), block("three", pages=(3,))),
    )
    lines = [json.loads(line) for line in exported(doc, "chunks").splitlines()]
    assert [(line["headings"], line["pages"], line["text"]) for line in lines] == [
        ([], [1], "Preface"),
        (["A", "A.1"], [1], "# A\n\n## A.1\n\none"),
        (["A", "A.2"], [2, 3], "## A.2\n\ntwo"),
        (["B"], [3], "# B\n\nthree"),
    ]
    assert lines[0]["boxes"] == [{"page": 1, "box": [10, 10, 100, 20]}]


def test_a_long_paragraph_is_cut_between_sentences_and_each_part_knows_its_page():
    doc = document(block([prose(1, 90) + " ", Span(prose(2, 90), page=2)], pages=(1, 2)), chunk_size=300)
    assert all(chunk.text.endswith(".") for chunk in doc.chunks)
    assert (doc.chunks[0].pages, doc.chunks[-1].pages) == ([1], [2])


def test_a_long_table_repeats_its_header():
    rows = [[f"row {number}", f"{number}.00"] for number in range(100)]
    doc = document(table([["Item", "Sum"], *rows]), chunk_size=300)
    grids = [cell_texts(rendered(chunk.text)) for chunk in doc.chunks]
    assert all(grid[0] == ["Item", "Sum"] for grid in grids)
    assert [row for grid in grids for row in grid[1:]] == rows


def test_a_heading_stays_with_the_start_of_its_text():
    doc = document(heading("A long enough heading", 1), block(prose(1, 300)), chunk_size=120)
    assert "\n\n" in doc.chunks[0].text


def test_no_chunk_is_over_the_limit_and_no_word_is_lost():
    rng = random.Random(0)
    makers = [
        lambda text: block([Span(word + " ", rng.choice([0, BOLD])) for word in text.split()]),
        lambda text: block(text.replace(" ", "")),
        lambda text: block(text.replace(". ", ".\n"), "code"),
        lambda text: block(text, "list_item", level=rng.randint(1, 3), label="•"),
        lambda text: heading(text, rng.randint(1, 3)),
        lambda text: table([[word, text[:30]] for word in text.split()], header_rows=0),
        lambda text: table([[text, None], ["a", text]], {(0, 0): (1, 2)}, header_rows=0),
    ]

    def letters(markdown):
        return "".join(filter(str.isalpha, rendered(markdown).text_content()))

    for seed in range(60):
        blocks = [rng.choice(makers)(prose(seed, rng.randint(1, 80))) for _ in range(5)]
        doc = document(*blocks, chunk_size=rng.choice([50, 120, 400]))
        assert max(len(chunk.text) for chunk in doc.chunks) <= doc.options.chunk_size
        assert "".join(letters(chunk.text) for chunk in doc.chunks) == letters(doc.markdown)
