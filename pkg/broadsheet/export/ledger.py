"""The ledger in three figures."""

from collections import Counter
from typing import NamedTuple

from broadsheet.model.blocks import DocumentModel


class Ledger(NamedTuple):
    words: int  # on the pages
    output: int  # in blocks
    aside: dict[str, int]  # by reason, the commonest first


def count_words(model: DocumentModel) -> Ledger:
    """The figures are counted apart, so a lost word would show."""
    aside: Counter[str] = Counter()
    for entry in model.aside:
        aside[entry.reason] += len(entry.words)
    output = sum(len(part.words) for block in model.blocks for part in block.parts)
    return Ledger(sum(len(page.words) for page in model.pages), output, dict(aside.most_common()))
