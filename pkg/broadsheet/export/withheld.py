"""What an export must leave out so that hidden or excluded text does not come back by a side door."""

import re

from broadsheet.model.blocks import DocumentModel
from broadsheet.model.content import SetAside
from broadsheet.model.geometry import Box, shared_area
from broadsheet.model.page import Page

_PRIVATE = ("hidden", "excluded")
_TERM = re.compile(r"[^\W_]{3,}")


class Withheld:
    def __init__(self, model: DocumentModel) -> None:
        self._boxes = {page.number: [e.box for e in page.aside if e.reason in _PRIVATE] for page in model.pages}
        self.words = {page.number: self._words(page) for page in model.pages}
        private = " ".join(entry.text for entry in model.aside if entry.reason in _PRIVATE)
        self._terms = _terms(private)
        for page in model.pages if self._terms else ():
            words = self.words[page.number]
            self._terms -= _terms(" ".join([text for word, text in enumerate(page.words.text) if word not in words]))

    def entry(self, entry: SetAside) -> bool:
        return entry.reason in _PRIVATE or (entry.reason == "overprint" and self.covers(entry.page, entry.box))

    def covers(self, page: int, box: Box) -> bool:
        return any(shared_area(box, private) > 0 for private in self._boxes[page])

    def is_quoted_in(self, text: str) -> bool:
        """The text has a word that the pages show nowhere but in withheld text."""
        return bool(self._terms) and not self._terms.isdisjoint(_terms(text))

    def _words(self, page: Page) -> set[int]:
        return {word for entry in page.aside if self.entry(entry) for word in entry.words}


def _terms(text: str) -> set[str]:
    return set(_TERM.findall(text.casefold()))
