"""Which passages are headings: those with evidence enough, alone or with their peers in the same type."""

import logging
import re
from collections import Counter

from broadsheet.model.wording import DIVISION, MARKER
from broadsheet.structure.body import Body
from broadsheet.structure.covers import demote_cover_lines
from broadsheet.structure.drafts import Draft
from broadsheet.structure.front_matter import (
    FRONT_MATTER,
    demote_authors,
    demote_kickers,
    discount_front_matter,
    heads_text,
)
from broadsheet.structure.heading_evidence import LARGE_SIZE, SHORT_LINE, type_evidence, wording_evidence
from broadsheet.structure.heading_place import is_listed, is_set_off_by_space, place_evidence
from broadsheet.structure.heading_runs import demote_labels
from broadsheet.structure.heading_signs import NUMBERING, BookmarkIndex, Candidate, Face, face_of, tagged_level
from broadsheet.structure.roles import is_open

log = logging.getLogger(__name__)

LONGEST_HEADING = 220  # characters
ENOUGH_EVIDENCE = 2.5
LIKELY_EVIDENCE = 1.75
PEER_EVIDENCE = 1.25  # lent by other headings in the same type
SPACE_EVIDENCE = 1.5  # stands for that of type, where space alone sets a heading off
HOPELESS = -0.5  # neither its place nor its peers can make up for so little
LARGEST_ENTRY = 1.5  # times the body size, in the contents

_ADDRESS = re.compile(r"@(?<=\S@)\S|https?://|www\.|©")
_NOT_A_TITLE = re.compile(
    r"\(?(?i:sources?|fonte|fuente|quelle|notes?|(?:资料|数据)?来源|doi|key\s?words?|received|e-?mail)\s*[:：]\s*\S"
    r"|\(?(?i:continued(?: (?:on|from|overleaf)\b.*)?)\W*$"
    r"|\W?[\d.,]+\+? (?i:[mb]illion|thousand|per ?cent)$"
)
_CHAPTER_NUMBER = re.compile(r"(?:\d{1,2}|[IVX]{1,5})\.?")
_BRIEF_TITLE = re.compile(r"(?:19|20)\d\d(?: ?[-–] ?\d{2,4})?|[A-Z] ?& ?[A-Z]")  # a year, or "Q&A"
_ICON = re.compile(r"[\ue000-\uf8ff\ufffd] ?[^\W\d]")
_TITLE_WORD = re.compile(r"[^\W\d_]{3}|[^\W\d_\x00-\u2fff]{2}")


def mark_headings(drafts: list[Draft], body: Body, bookmarks: BookmarkIndex) -> None:
    candidates: dict[Draft, Candidate] = {}
    for at, draft in enumerate(drafts):
        if is_open(draft) and _is_short(draft, body) and (candidate := _weigh(drafts, at, body, bookmarks)):
            candidates[draft] = candidate
    opening = [draft for draft in drafts[:FRONT_MATTER] if draft.leaf is drafts[0].leaf]
    discount_front_matter(opening, candidates, body)
    heading_faces = _heading_faces(list(candidates.values()), body)
    for draft, each in candidates.items():
        if each.evidence + PEER_EVIDENCE * (each.face in heading_faces) >= ENOUGH_EVIDENCE:
            draft.role = "heading"
        log.debug("page %d: %s, evidence %.1f: %.60r", draft.leaf.page.number, draft.role, each.evidence, draft.text)
    demote_labels(drafts, candidates, body)
    demote_authors(drafts, candidates, body)
    demote_kickers(drafts, candidates)
    demote_cover_lines(drafts, candidates)


def _weigh(drafts: list[Draft], at: int, body: Body, bookmarks: BookmarkIndex) -> Candidate | None:
    draft = drafts[at]
    declared = bool(tagged_level(draft) or bookmarks.level_of(draft.text, draft.leaf.page.number))
    if not declared and _is_plain_sentence(draft, body):
        return None
    if not (_could_be_heading(draft) or _is_odd_title(drafts, at, body)):
        return None
    face = face_of(draft)
    evidence = type_evidence(draft, face, body, drafts[at - 1] if at else None, drafts[at + 1 : at + 4])
    if 0 <= evidence < SPACE_EVIDENCE and is_set_off_by_space(drafts, at):
        evidence = SPACE_EVIDENCE
    evidence += ENOUGH_EVIDENCE * declared
    if evidence <= 0 and not (NUMBERING.match(draft.text) or DIVISION.match(draft.text)):
        return None
    if draft.main.size < LARGEST_ENTRY * body.size and _leads_ahead(draft):
        return None
    evidence += wording_evidence(draft, body)
    if evidence > HOPELESS:
        evidence += place_evidence(drafts, at, body)
    return Candidate(draft, face, evidence, declared)


def _leads_ahead(draft: Draft) -> bool:
    """It is a link to a later place, and so an entry of the contents. A heading can only link back to those."""
    page, box = draft.leaf.page, draft.passage.box
    ahead = [link.box for link in page.links if link.target_page and link.target_page > page.number]
    return any(link.holds_centre_of(box) and link.width > box.width / 2 for link in ahead)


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


def _is_short(draft: Draft, body: Body) -> bool:
    if draft.lines[0].size > 1.4 * body.size:
        return len(draft.text) <= 1.5 * LONGEST_HEADING and len(draft.lines) <= 9
    return len(draft.text) <= LONGEST_HEADING and len(draft.lines) <= 4


def _is_plain_sentence(draft: Draft, body: Body) -> bool:
    """Most short passages are: items, references and the ends of paragraphs, with nothing to make them stand out."""
    text, main = draft.text, draft.main
    if main.style != body.style or main.size > 1.05 * body.size or text.isupper():
        return False
    return len(draft.lines) > 2 or (len(text) > SHORT_LINE and text[-1] in ".,;")


def _could_be_heading(draft: Draft) -> bool:
    text, lines = draft.text, draft.lines
    if lines[0].turned:
        return False
    marker = MARKER.match(text)
    if (marker and not marker["ordinal"]) or lines[0].bulleted or text.count("\ufffd") > 2:
        return False
    if _NOT_A_TITLE.match(text) or _ADDRESS.search(text):
        return False
    length = len(text) - (marker.end() if marker else 0)
    return _TITLE_WORD.search(text) is not None and 3 * sum(map(str.isalpha, text)) > length


def _is_odd_title(drafts: list[Draft], at: int, body: Body) -> bool:
    """Large type over body text is a heading, though it has no word in it or an ornament before it."""
    draft = drafts[at]
    if len(draft.lines) > 1 or draft.main.size < LARGE_SIZE * body.size or at + 1 == len(drafts):
        return False
    marker, text = MARKER.match(draft.text), drafts[at + 1]
    if marker and draft.main.style.bold and _ICON.match(draft.text):
        return bool(text.lines) and text.main.size * LARGE_SIZE < draft.main.size and not MARKER.match(text.text)
    ornamented = marker is not None and marker["bullet"] is not None and draft.main.style.bold and len(text.lines) > 1
    odd = (ornamented and not is_listed(text)) or _BRIEF_TITLE.fullmatch(draft.text) is not None
    return odd and heads_text(draft, text, body)


def _heading_faces(candidates: list[Candidate], body: Body) -> set[Face]:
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
        and (face[1:5] != plain or face.underlined or face.size > 1.1 * body.size)
    }
