import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from broadsheet.layout.page import analyse_page
from broadsheet.options import Options
from broadsheet.pdf.file import open_pdf
from broadsheet.pipeline import assemble, convert
from support.ledger import assert_every_word_accounted_for
from support.samples import essay
from support.table_generator import generated_table
from support.typeset import Pages, prose

CORPUS = Path(__file__).parents[4] / "shared" / "corpus"
PASSWORDS = {"password-example": "test", "encrypted-secret123": "secret123"}
SNIPPETS = [
    "1",
    "12",
    "(a)",
    "•",
    "4.",
    "Table 1.",
    "x = 2",
    "Page 3",
    ". . . . . 7",
    "well-",
    "W",
    "*",
    "1,200.50",
    "2.1 Barns",
]
ODD_WORDS = [["......"], ["שלום", "שלום", "ab-"], ["•", "1.", "—"], ["$", "(5)", "continued"]]

spot = st.tuples(st.integers(0, 560), st.integers(5, 790))
setting = st.tuples(
    st.sampled_from(["Times-Roman", "Helvetica-Bold", "Courier", "Times-Italic"]),
    st.sampled_from([5, 8, 10, 10, 14, 40]),
)
content = st.sampled_from(SNIPPETS) | st.builds(prose, st.integers(0, 9), st.integers(1, 60))
page = st.lists(st.tuples(spot, setting, content, st.integers(1, 6), st.booleans()), max_size=14)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(page, min_size=1, max_size=3), st.booleans())
def test_every_word_of_a_scattered_page_is_accounted_for(scattered, keep_furniture):
    pages = Pages()
    for items in scattered:
        for (x, y), (font, size), text, repeats, pictured in items:
            for row in range(repeats if len(text) < 12 else 1):
                pages.paragraph(x, y + 1.3 * size * row, text, 200, font, size)
            if pictured and repeats == 1:
                pages.picture(x, y, 90, 60)
        pages.turn_page()
    assert_every_word_accounted_for(pages.convert(keep_furniture=keep_furniture))


@pytest.mark.parametrize("seed", range(60))
def test_odd_words_in_tables_and_prose_are_accounted_for(seed):
    chance = random.Random(seed)
    pdf = open_pdf(generated_table(seed)[0] if seed % 3 else essay(2, seed))
    odd, pages = chance.choice(ODD_WORDS), []
    for number in range(1, pdf.page_count + 1):
        content = pdf.read_page(number)
        content.words.text = [chance.choice([text, *odd]) for text in content.words.text]
        pages.append(analyse_page(content))
    assert_every_word_accounted_for(assemble(pdf.info, pages))


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the public corpus is not beside the checkout")
@pytest.mark.parametrize("folder", ["articles", "columns", "furniture", "pages", "scans", "speed", "tables", "variety"])
def test_every_word_of_the_corpus_is_accounted_for(folder):
    files = sorted((CORPUS / folder).glob("*.pdf"))
    assert files
    for path in files:
        document = convert(path, Options(password=PASSWORDS.get(path.stem)))
        assert not [warning for warning in document.warnings if warning.code == "unreadable-page"], path.name
        assert_every_word_accounted_for(document)
