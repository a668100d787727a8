"""Which passages are headings: those with evidence enough, alone or with their peers in the same type."""

import logging
import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile

from broadsheet.model.wording import MARKER, ends_sentence
from broadsheet.structure.body import Body
from broadsheet.structure.drafts import Draft, Leaf
from broadsheet.structure.heading_evidence import place_evidence, type_evidence, wording_evidence
from broadsheet.structure.heading_signs import DIVISION, NUMBERING, BookmarkIndex, Face, face_of, tagged_level
from broadsheet.structure.roles import is_open

log = logging.getLogger(__name__)

LONGEST_HEADING = 220  # characters
ENOUGH_EVIDENCE = 2.5
LIKELY_EVIDENCE = 1.75
PEER_EVIDENCE = 1.25  # lent by other headings in the same type
FEWEST_LABELS = 3
FEWEST_EMPTY_SECTIONS = 5  # a form leaves a few numbered subsections blank
FRONT_MATTER = 60  # passages of the first page among which the title stands

_NOT_A_TITLE = re.compile(
    r"\S@\S|https?://|www\.|©|^(?i:sources?|fonte|fuente|quelle|notes?|doi|key\s?words?|received|e-?mail)\s*:\s*\S"
)
_DATE = re.compile(r"(?:\d\d?(?:\.|st|nd|rd|th)? (?:de )?\w+,?(?: de)?|\w{3,9}\.?(?: \d\d?,)?) (?:19|20)\d\d\b")
_CHAPTER_NUMBER = re.compile(r"(?:\d{1,2}|[IVX]{1,5})\.?")
_TITLE_WORD = re.compile(r"[^\W\d_]{3}|[^\W\d_\x00-\u2fff]{2}")
_NAME_MARK = re.compile(r"[a-z] ?[\d*∗†‡]")
_INITIAL = re.compile(r"\b[A-Z]\. ")
_BETWEEN_NAMES = re.compile(r"[,&·]|\band\b")


@dataclass(slots=True)
class _Candidate:
    draft: Draft
    face: Face
    evidence: float
    declared: bool  # by a bookmark or a tag


def mark_headings(drafts: list[Draft], body: Body, bookmarks: BookmarkIndex) -> None:
    candidates: dict[Draft, _Candidate] = {}
    for at, draft in enumerate(drafts):
        if is_open(draft) and _could_be_heading(draft, body):
            face = face_of(draft)
            evidence = type_evidence(draft, face, body, drafts[at - 1] if at else None, drafts[at + 1 : at + 4])
            declared = bool(tagged_level(draft) or bookmarks.level_of(draft.text, draft.leaf.page.number))
            evidence += ENOUGH_EVIDENCE * declared
            if evidence > 0 or NUMBERING.match(draft.text) or DIVISION.match(draft.text):
                evidence += wording_evidence(draft, body) + place_evidence(drafts, at, body)
                candidates[draft] = _Candidate(draft, face, evidence, declared)
    _discount_front_matter([d for d in drafts[:FRONT_MATTER] if d.leaf is drafts[0].leaf], candidates, body)
    heading_faces = _heading_faces(list(candidates.values()), body)
    for draft, each in candidates.items():
        if each.evidence + PEER_EVIDENCE * (each.face in heading_faces) >= ENOUGH_EVIDENCE:
            draft.role = "heading"
        log.debug("page %d: %s, evidence %.1f: %.60r", draft.leaf.page.number, draft.role, each.evidence, draft.text)
    _demote_labels(drafts, candidates)


def _demote_labels(drafts: list[Draft], candidates: dict[Draft, _Candidate]) -> None:
    """Several in one type with no text between them would head empty sections: they are labels or an agenda."""

    def face(draft: Draft) -> tuple[Leaf, Face, int] | None:
        if draft.role != "heading" or draft not in candidates or candidates[draft].declared:
            return None
        number = NUMBERING.match(draft.text)
        return draft.leaf, candidates[draft].face, (number["decimal"] or "").count(".") if number else -1

    for key, run in groupby([draft for draft in drafts if draft.role != "figure"], key=face):
        if key and len(labels := list(run)) >= (FEWEST_EMPTY_SECTIONS if key[2] > 0 else FEWEST_LABELS):
            for draft in labels:
                draft.role = "paragraph"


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


def _could_be_heading(draft: Draft, body: Body) -> bool:
    text, lines = draft.text, draft.lines
    large = lines[0].size > 1.4 * body.size
    if len(text) > LONGEST_HEADING * (1 + large / 2) or len(lines) > (9 if large else 4) or lines[0].turned:
        return False
    marker = MARKER.match(text)
    if (marker and not marker["ordinal"]) or lines[0].bulleted or _NOT_A_TITLE.search(text) or text.count("\ufffd") > 2:
        return False
    length = len(text) - (marker.end() if marker else 0)
    return _TITLE_WORD.search(text) is not None and 3 * sum(map(str.isalpha, text)) > length


def _heading_faces(candidates: list[_Candidate], body: Body) -> set[Face]:
    """Types that stand out from the body and are used mostly for headings."""
    tried = Counter(each.face for each in candidates)
    likely = Counter(each.face for each in candidates if each.evidence >= LIKELY_EVIDENCE)
    sure = Counter(each.face for each in candidates if each.evidence >= ENOUGH_EVIDENCE)
    plain = body.style.bold, False, body.style.italic, body.style.font
    return {
        face
        for face, count in likely.items()
        if (sure[face] >= 2 or count >= 3)
        and 2 * count >= tried[face]
        and (face[1:5] != plain or face.size > 1.1 * body.size)
    }


def _discount_front_matter(opening: list[Draft], candidates: dict[Draft, _Candidate], body: Body) -> None:
    """Around a title, the name of the series, the kind of article and the authors are set large too."""
    display = [
        each for draft in opening if (each := candidates.get(draft)) and len(draft.text) > 20 and each.evidence > 1
    ]
    title = max(display, key=lambda each: each.face.size, default=None)
    if title is None or (size := title.face.size) < 1.15 * body.size:
        return
    at, byline_faces = opening.index(title.draft), set()
    front = takewhile(lambda each: len(each.text) < 350, opening[at + 1 :])
    for draft, following in zip(front, [*opening[at + 2 :], None], strict=False):
        each = candidates.get(draft)
        if not each or each.face.size >= size:
            continue
        lone_name = draft is opening[at + 1] and _is_centred_name(draft, title.draft) and not each.face.bold
        heads_text = _heads(draft, following, body)
        alike = each.face in byline_faces or _DATE.match(draft.text)
        if lone_name or _is_byline(draft, heads_text) or (alike and not heads_text):
            each.evidence = 0
            if not each.face.bold:  # section headings often share a bold byline's type
                byline_faces.add(each.face)
    opens_text = not any(len(draft.lines) > 2 and draft.shares_flow(title.draft) for draft in opening[:at])
    for draft, following in pairwise(opening[: at + 1]) if opens_text and size > 1.4 * body.size else ():
        each = candidates.get(draft)
        if each and each.face.size < 0.85 * size and not (DIVISION.match(draft.text) or _heads(draft, following, body)):
            each.evidence -= 3.5


def _heads(draft: Draft, following: Draft | None, body: Body) -> bool:
    """Body text begins right under it."""
    if not following or not following.lines or not following.shares_flow(draft):
        return False
    near = following.passage.space_above < 1.5 * body.size and abs(following.main.size - body.size) < 0.1 * body.size
    return near and (ends_sentence(following.text) or len(following.lines) > 2 or bool(MARKER.match(following.text)))


def _is_byline(draft: Draft, heads_text: bool) -> bool:
    """Capitalised words with initials or raised marks, or a series of names of two to four words."""
    words = re.findall(r"[^\W\d]{3,}", draft.text)
    capitalised = sum([word[0].isupper() or word == "and" for word in words])
    number = NUMBERING.match(draft.text)
    if not capitalised >= 0.8 * len(words) > 1 or (number and not number["letter"]):
        return False
    raised = not all(line.uniform for line in draft.lines) and _NAME_MARK.search(draft.text)
    if raised or _INITIAL.search(draft.text, 2 if number else 0):
        return True
    names = [len(name.split()) for name in _BETWEEN_NAMES.split(draft.text) if name.strip()]
    return not heads_text and len(names) > 1 and names[0] > 1 and max(names) <= 4


def _is_centred_name(draft: Draft, title: Draft) -> bool:
    words, box, above = draft.text.split(), draft.passage.box, title.passage.box
    centred = abs(box.x0 + box.x1 - above.x0 - above.x1) < draft.main.size and box.x0 > above.x0 + draft.main.size
    return centred and 2 <= len(words) <= 4 and all(word.istitle() for word in words)
