"""What marks a heading and its rank: its number, its type, and the file's bookmarks and tags."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from broadsheet.model.content import Bookmark
from broadsheet.structure.drafts import Draft

FEW_WORDS = 8
NUMBER_LENGTH = 16  # characters, at most
NUMBERING = re.compile(
    r"(?:(?P<decimal>(?:\d{1,2}|[A-Z])(?:\.\d{1,2})+|\d{1,2})[.)]?|(?P<roman>[IVX]{1,5})[.)]|(?P<letter>[A-Z])[.)]"
    r"|\(?(?P<bracketed>[a-z]|[ivx]{2,4}|(?<=\()\d\d?)(?:\)|\.(?= [A-Z])))(?:\s+\|)?\s+(?=[^\W\d]|[\"“‘(\d])"
)
_TAG_LEVELS = {"H": 1, "Title": 1} | {f"H{level}": level for level in range(1, 7)}
_NOT_LETTERS = re.compile(r"[\W\d_]+")


class Face(NamedTuple):
    """The type of a heading, as far as it tells one rank from another."""

    size: float
    bold: bool
    capitals: bool
    italic: bool
    font: str
    color: int
    underlined: bool
    run_in: bool = False
    centred: bool = False


@dataclass(slots=True)
class Candidate:
    draft: Draft
    face: Face
    evidence: float
    declared: bool  # by a bookmark or a tag


def face_of(draft: Draft) -> Face:
    main = draft.main
    size, style = main.size, main.style
    if not main.uniform and (len(main.words) <= FEW_WORDS or main.text.isupper()):  # small capitals; else a lead-in
        sheet = draft.sheet
        size = max([sheet.size[word] for word in main.words if sheet.text[word][0].isalpha()] or [size])
    capitals = draft.text.isupper() and sum(map(str.isalpha, draft.text)) > 3
    underlined = style.underlined and not style.link
    return Face(round(2 * size) / 2, style.bold, capitals, style.italic, style.font, style.color, underlined)


def title_key(text: str) -> str:
    """What a printed heading shares with its bookmark, which may number it differently."""
    number = NUMBERING.match(text)
    return _NOT_LETTERS.sub("", text[number.end() if number else 0 :]).casefold()


class BookmarkIndex:
    def __init__(self, bookmarks: list[Bookmark]) -> None:
        self.marks: dict[str, list[Bookmark]] = defaultdict(list)
        for bookmark in bookmarks:
            if len(key := title_key(bookmark.title)) > 2:
                self.marks[key].append(bookmark)
        self.pages = {each.page and each.page + step for each in bookmarks for step in (-1, 0, 1)}
        self.longest = 2 * max(map(len, self.marks), default=0) + NUMBER_LENGTH  # with its spaces and signs

    def level_of(self, text: str, page: int) -> int:
        if len(text) > self.longest or not (None in self.pages or page in self.pages):
            return 0
        marks = self.marks.get(title_key(text), ())
        if not marks:
            return 0
        near = [mark for mark in marks if mark.page is None or abs(mark.page - page) <= 1]
        return min(near, key=lambda mark: mark.page != page).level if near else 0


def tagged_level(draft: Draft) -> int:
    return _TAG_LEVELS.get(draft.main.tag.role, 0) if draft.main.tag else 0
