"""Which passages are headings: type that stands out from the body, in the place and wording of a title."""

import logging
import re
from collections import Counter, defaultdict
from itertools import pairwise, takewhile
from typing import NamedTuple

from broadsheet.model.content import Bookmark
from broadsheet.model.wording import MARKER, ends_sentence, is_wordy
from broadsheet.structure.body import Body
from broadsheet.structure.drafts import Draft
from broadsheet.structure.roles import is_open

log = logging.getLogger(__name__)

LONGEST_HEADING = 220  # characters
ENOUGH_EVIDENCE = 2.5
PEER_EVIDENCE = 1.25  # lent by other headings in the same type

NUMBERING = re.compile(
    r"(?:(?P<decimal>(?:\d{1,2}|[A-Z])(?:\.\d{1,2})+|\d{1,2})[.)]?|(?P<roman>[IVX]{1,5})[.)]|(?P<letter>[A-Z])[.)]"
    r"|\((?P<bracketed>[a-z]{1,3})\))(?:\s+\|)?\s+(?=[^\W\d]|[\"“‘(\d])"
)
DIVISION = re.compile(
    r"(?i:chapter|part|section|appendix|annex|article|schedule|unit|lesson)\s+(?:\d+|[IVXL]+|[A-Z])\b"
)
_NOT_A_TITLE = re.compile(r"\S@\S|https?://|www\.|©|^(?i:sources?|notes?|doi|key\s?words?|received|e-?mail)\s*:\s*\S")
_CHAPTER_NUMBER = re.compile(r"(?:\d{1,2}|[IVX]{1,5})\.?")
_NOT_LETTERS = re.compile(r"[\W\d_]+")


class Face(NamedTuple):
    """The type of a heading, as far as it tells one rank from another."""

    size: float
    bold: bool
    capitals: bool
    italic: bool
    font: str
    color: int
    run_in: bool = False


def face_of(draft: Draft) -> Face:
    main, sheet = draft.main, draft.sheet
    size = (
        main.size
        if main.uniform
        else max([sheet.size[word] for word in main.words if sheet.text[word][0].isalpha()] or [main.size])
    )
    style = main.style
    capitals = draft.text.isupper() and sum(map(str.isalpha, draft.text)) > 3
    return Face(round(2 * size) / 2, style.bold, capitals, style.italic, style.font, style.color)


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

    def level_of(self, text: str, page: int) -> int:
        marks = self.marks.get(title_key(text), ()) if self.marks else ()
        near = [mark for mark in marks if mark.page is None or abs(mark.page - page) <= 1]
        return min(near, key=lambda mark: mark.page != page).level if near else 0


def mark_headings(drafts: list[Draft], body: Body, bookmarks: BookmarkIndex) -> None:
    scores: dict[Draft, tuple[float, Face]] = {}
    for at, draft in enumerate(drafts):
        if is_open(draft) and _could_be_heading(draft, body):
            face = face_of(draft)
            score = _type_evidence(draft, face, body, drafts[at + 1 : at + 4])
            declared = bookmarks.level_of(draft.text, draft.leaf.page.number) or tagged_level(draft)
            if score > 0 or declared or NUMBERING.match(draft.text) or DIVISION.match(draft.text):
                score += _wording_evidence(draft, body) + _place_evidence(drafts, at, body) + 2.5 * bool(declared)
                scores[draft] = score, face
    _discount_front_matter(drafts, scores, body)
    sure = Counter(face for score, face in scores.values() if score >= ENOUGH_EVIDENCE)
    likely = Counter(face for score, face in scores.values() if score >= ENOUGH_EVIDENCE - 0.75)
    tried = Counter(face for _, face in scores.values())
    for draft, (score, face) in scores.items():
        plain = (
            face[1:5] == (body.style.bold, False, body.style.italic, body.style.font) and face.size < 1.1 * body.size
        )
        peers = (sure[face] >= 2 or likely[face] >= 3) and 2 * likely[face] >= tried[face] and not plain
        if score + PEER_EVIDENCE * peers >= ENOUGH_EVIDENCE:
            draft.role = "heading"
        log.debug("page %d: %s, with evidence %.1f: %.60r", draft.leaf.page.number, draft.role, score, draft.text)


def join_chapter_numbers(drafts: list[Draft]) -> list[Draft]:
    """A large number on a line of its own belongs to the heading beneath it."""
    joined: list[Draft] = []
    for draft in drafts:
        above = joined[-1] if draft.role == "heading" and not draft.fixed and joined else None
        numbered = above and is_open(above) and above.shares_flow(draft) and _CHAPTER_NUMBER.fullmatch(above.text)
        if above and numbered and above.main.size > 0.8 * draft.main.size:
            draft = joined.pop().with_lines(above.lines + draft.lines, "heading")
        joined.append(draft)
    return joined


def tagged_level(draft: Draft) -> int:
    role = draft.main.tag.role if draft.main.tag else ""
    return int(role[1]) if re.fullmatch("H[1-6]", role) else int(role in ("H", "Title"))


def _could_be_heading(draft: Draft, body: Body) -> bool:
    text, lines = draft.text, draft.lines
    large = lines[0].size > 1.4 * body.size
    if len(text) > LONGEST_HEADING * (1 + large / 2) or len(lines) > (9 if large else 4) or lines[0].turned:
        return False
    marker = MARKER.match(text)
    if (marker and not marker["ordinal"]) or lines[0].bulleted or _NOT_A_TITLE.search(text) or text.count("\ufffd") > 2:
        return False
    return is_wordy(text.lstrip("0123456789. ") or "-") and len(text) > 1


def _type_evidence(draft: Draft, face: Face, body: Body, following: list[Draft]) -> float:
    text = next((each.main for each in following if len(each.lines) > 2 and each.role == "paragraph"), None)
    if text and abs(text.size - face.size) < 0.5 and text.style[:3] == draft.main.style[:3] and not face.capitals:
        return 0  # set like the text that follows it
    sheet = draft.sheet
    words = [word for line in draft.lines for word in line.words if sheet.text[word][0].isalpha()]
    styles = [sheet.style_of(word) for word in words] or [draft.main.style]
    ends = styles[0], styles[-1]
    scale = face.size / body.size
    if scale < 1 and text and text.size <= face.size + 0.3:
        scale = 1  # it heads small print
    score = 3 if scale > 1.35 else 2.25 if scale > 1.14 else 1 if scale > 1.06 else 0 if scale > 0.88 else -1.25
    if face.bold and not body.style.bold:
        score += 2 if all(style.bold or style.math or style.italic for style in ends) else -1
    elif face.italic and not body.style.italic:
        score += (
            1
            if all(style.italic for style in ends) or sum([style.italic for style in styles]) > 0.6 * len(styles)
            else 0
        )
    if _family(face.font) != _family(body.style.font) and all(style.font != body.style.font for style in ends):
        score += 0.5 if face.bold else 1.0 if face.italic else 1.5
    if (
        face.color != body.style.color
        and not draft.main.style.link
        and all(style.color == face.color for style in ends)
    ):
        score += 0.75
    return score + 1.5 * face.capitals + 1.25 * all(style.underlined and not style.link for style in ends)


def _family(font: str) -> str:
    return re.split(r"[-,]", font)[0] if "." not in font else font


def _wording_evidence(draft: Draft, body: Body) -> float:
    text = draft.text
    number = NUMBERING.match(text)
    title = text[number.end() :] if number else text
    score = 0.0
    if number:
        score += 1.5 if "." in (number["decimal"] or "") else 0.5
    elif DIVISION.match(text):
        score += 1
    if title[0].islower() and title.split()[0].islower():
        score -= 2
    if text[-1] in ",;":
        score -= 2.5
    elif text[-1] == "." and ends_sentence(text):
        score -= 0.75 if len(title) < 40 else 1.75
    elif text[-1] == ":":
        score -= 0.25 if len(title) < 45 else 1.75
    if text[0] in '([“"':
        score -= 0 if number else 1.5
    sheet = draft.sheet
    gaps = [sheet.x0[b] - sheet.x1[a] for line in draft.lines for a, b in pairwise(line.words[2 if number else 0 :])]
    if gaps and max(gaps) > 2.5 * draft.main.size:
        score -= 2  # cells of a row
    length = len(title) * min(body.size / draft.main.size, 1)
    return score - (0 if length < 90 else 0.5 if length < 140 else 1.25)


def _place_evidence(drafts: list[Draft], at: int, body: Body) -> float:
    """A heading has space above it, and leads into text."""
    draft = drafts[at]
    before = drafts[at - 1] if at else None
    after = [each for each in drafts[at + 1 : at + 6] if each.role not in ("furniture", "footnote")]
    if not after:
        return -1.5
    score, above, size = 0.0, draft.passage.space_above, draft.main.size
    opens_column = before is None or (not before.shares_flow(draft) and not above)
    follows = after[0]
    below = follows.passage.space_above if follows.shares_flow(draft) else None
    under_heading = before is not None and len(before.lines) == 1 and before.main.size > size and len(before.text) < 80
    if opens_column or under_heading or above > 0.7 * body.size:
        score += 0.5
        if below is not None and (opens_column or above > below + 0.15 * size):
            score += 0.25
    elif above < 0.35 * size:
        score -= 0.5
    box, column = draft.passage.box, draft.passage.column
    if box.x0 - column.x0 > 2 * size and abs(box.x0 + box.x1 - column.x0 - column.x1) < size and len(follows.lines) > 1:
        score += 0.5  # centred over a paragraph
    if follows.lines and follows.text[0].islower() and below is not None and below < 0.6 * size:
        score -= 1.5  # the start of a sentence
    if not any(len(each.text) > 40 or each.role in ("table", "contents") or MARKER.match(each.text) for each in after):
        score -= 0.75
    if before and before.role == "caption" and before.shares_flow(draft) and above < 0.6 * size:
        score -= 2
    if size < 1.25 * body.size and not NUMBERING.match(draft.text):
        substance = next(
            (d for d in drafts[at + 1 : at + 12] if len(d.text) > 100 or d.role in ("caption", "table")), None
        )
        if substance and substance.role == "caption" and substance.text[0] in "Ff" and substance.leaf is draft.leaf:
            score -= 0.5 if follows.role == "figure" else 2  # the title of a chart, or a label in a diagram
        elif follows.role == "table" and follows.passage.box.top - draft.passage.box.bottom < 0.8 * size:
            score -= 0.75  # the title of a table
    return score


def _discount_front_matter(drafts: list[Draft], scores: dict[Draft, tuple[float, Face]], body: Body) -> None:
    """Around a title, the name of the series, the kind of article and the authors are set large too."""
    opening = [draft for draft in drafts[:60] if draft.leaf is drafts[0].leaf]
    display = [draft for draft in opening if draft in scores and len(draft.text) > 20 and scores[draft][0] > 1]
    title = max(display, key=lambda draft: scores[draft][1].size, default=None)
    if title is None or (size := scores[title][1].size) < 1.15 * body.size:
        return
    at, bylines = opening.index(title), set()
    for draft in takewhile(lambda each: len(each.text) < 350, opening[at + 1 :]):
        if draft in scores and (_is_byline(draft) or scores[draft][1] in bylines) and scores[draft][1].size < size:
            bylines |= {scores[draft][1]} if not scores[draft][1].bold else set()
            scores[draft] = -9, scores[draft][1]
    above = [draft for draft in opening[:at] if draft.shares_flow(title)]
    if size > 1.4 * body.size and not any(len(draft.lines) > 2 for draft in above):
        for draft in opening[:at]:
            if draft in scores and scores[draft][1].size < 0.85 * size and not DIVISION.match(draft.text):
                scores[draft] = scores[draft][0] - 3, scores[draft][1]


def _is_byline(draft: Draft) -> bool:
    text = draft.text
    marked = re.search(r"[a-z] ?[\d*∗†‡]|, | and |\b[A-Z]\. ", text) is not None
    words = re.findall(r"[^\W\d]{3,}", text)
    capitalised = sum([word[0].isupper() or word == "and" for word in words])
    return marked and capitalised >= 0.8 * len(words) > 1 and not NUMBERING.match(text)
