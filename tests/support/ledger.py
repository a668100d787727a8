"""The property that every conversion must have."""

from collections import Counter


def _letters(text):
    return Counter(filter(str.isalnum, text))


def assert_every_word_accounted_for(document):
    """Each word is in one block or one ledger entry, and each block shows all the letters of its words."""
    pages = {page.number: page for page in document.pages}
    places = {number: Counter() for number in pages}
    for block in document.blocks:
        for part in block.parts:
            places[part.page].update(part.words)
        if block.role != "placeholder":
            read = "".join(pages[part.page].words.text[word] for part in block.parts for word in part.words)
            shown = block.label + block.text + "".join(cell.text for cell in (block.table.cells if block.table else ()))
            assert _letters(shown) == _letters(read), f"page {block.page}: {block.role} {shown[:60]!r}"
    for entry in document.aside:
        places[entry.page].update(entry.words)
    for number, page in pages.items():
        wrong = {
            page.words.text[word]: places[number][word] for word in range(len(page.words)) if places[number][word] != 1
        }
        assert not wrong, f"page {number}: words placed other than once: {wrong}"
