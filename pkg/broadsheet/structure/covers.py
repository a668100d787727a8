"""Covers and title pages, where much is set large and only the title is a heading."""

import re
from itertools import groupby, islice, pairwise, takewhile, zip_longest

from broadsheet.model.wording import DIVISION
from broadsheet.structure.drafts import Draft
from broadsheet.structure.heading_place import is_listed
from broadsheet.structure.heading_signs import Candidate

COVER_PASSAGES = 10
TITLE_PAGE_PASSAGES = 24  # a thesis names its faculty, degree and examiners too
TITLE_PAGES = 6  # it may follow a cover, a half title and their blank backs
LESSER_SIZE = 0.85  # of the title

# The kind of work, and where it was written, are often set larger than its title.
_GENRE = re.compile(r"(?i)\b(?:thesis|dissertation)$|arbeit$|论文$|^(?:\w+ ){0,3}universi")


def is_cover(drafts: list[Draft]) -> bool:
    """A few short lines, none of them a sentence, a field's label or an item."""
    return len(drafts) <= COVER_PASSAGES and all(_is_cover_line(d) and d.text[-1] not in ".:。" for d in drafts)


def demote_cover_lines(drafts: list[Draft], candidates: dict[Draft, Candidate]) -> None:
    """Around the title stand a subtitle, names and dates, and none of them opens a section."""
    for at, (_, group) in enumerate(islice(groupby(drafts, key=lambda draft: draft.leaf), TITLE_PAGES)):
        page = list(group)
        headings = [draft for draft in page if draft.role == "heading" and not _GENRE.search(draft.text)]
        title = max(headings, key=lambda draft: draft.main.size, default=None)
        if title and not DIVISION.match(title.text):
            for draft in _title_page_lines(page, title) or ([] if at else _lines_under(page, title)):
                lesser = draft in candidates and draft.main.size < LESSER_SIZE * title.main.size
                if lesser and not candidates[draft].declared:
                    draft.role, draft.displayed = "paragraph", True
        if sum([len(draft.lines) for draft in page if len(draft.lines) > 4]) > 20:
            return  # the text has begun


def _lines_under(page: list[Draft], title: Draft) -> list[Draft]:
    below = page[page.index(title) + 1 :]
    in_one_column = all(draft.shares_flow(title) or draft.passage.edge for draft in below)
    return below if len(page) <= COVER_PASSAGES and in_one_column and is_cover(below) else []


def _title_page_lines(page: list[Draft], title: Draft) -> list[Draft]:
    """An upright page of short lines, most of them centred or flush right."""
    text = [draft for draft in page if draft.role not in ("figure", "footnote", "furniture")]
    sheet = title.leaf.page
    if sheet.source != "text" or sheet.width > sheet.height or len(text) > TITLE_PAGE_PASSAGES:
        return []
    if not all(_is_cover_line(draft, longest=220) for draft in text):
        return []
    aligned = [draft for draft in text if draft is not title and _is_displayed_with(draft, title)]
    if 2 * len(aligned) < len(text) or _has_sections(text, title):
        return []
    front = [draft for draft, _ in takewhile(lambda pair: not _heads_sentence(*pair), zip_longest(text, text[1:]))]
    return front if title in front else []


def _has_sections(text: list[Draft], title: Draft) -> bool:
    """Like headings under the title, each close over smaller lines, as on a menu or a page of advisers."""
    sizes = [
        round(draft.main.size)
        for draft, following in pairwise(text[text.index(title) + 1 :])
        if draft.role == "heading" and following.role == "paragraph"
        if following.main.size < draft.main.size and following.passage.space_above < draft.passage.space_above
    ]
    return len(set(sizes)) < len(sizes)


def _heads_sentence(draft: Draft, following: Draft | None) -> bool:
    """As "Abstract" does, with which the front of a paper ends."""
    if draft.role != "heading" or following is None or following.main.size > draft.main.size:
        return False
    if following.role != "paragraph" or following.passage.space_above > 3 * draft.main.size:
        return False
    sentence = len(following.text) > 20 and following.text[-1] in ".。"
    return sentence or _is_numbered(following) or draft.text.lower() == "abstract"


def _is_displayed_with(draft: Draft, title: Draft) -> bool:
    line, box = draft.lines[-1], title.passage.box
    on_axis = abs(line.x0 + line.x1 - box.x0 - box.x1) < line.size or abs(line.x1 - box.x1) < 1
    return on_axis and abs(line.x0 - box.x0) > 1


def _is_cover_line(draft: Draft, longest: int = 120) -> bool:
    if draft.role not in ("heading", "paragraph") or len(draft.text) > longest or draft.lines[0].bulleted:
        return False
    return draft.role == "paragraph" or not (DIVISION.match(draft.text) or _is_numbered(draft))


def _is_numbered(draft: Draft) -> bool:
    """An initial is no number."""
    return is_listed(draft) and not draft.text[0].isupper()
