"""Display type around a title that heads no section: the series, the authors, a subtitle or a date."""

import re
from itertools import pairwise, takewhile

from broadsheet.model.content import WHITE
from broadsheet.model.wording import DIVISION, MARKER, ends_sentence
from broadsheet.structure.body import Body
from broadsheet.structure.drafts import Draft
from broadsheet.structure.heading_evidence import is_listed
from broadsheet.structure.heading_signs import NUMBERING, Candidate

FRONT_MATTER = 60  # passages of the first page among which the title stands
COVER_PASSAGES = 10
KICKER_RATIO = 1.5  # of a title to the line above it

_DATE = re.compile(
    r"(?:\d\d?(?:\.|st|nd|rd|th)? (?:de )?\w+,?(?: de)?|\w{3,9}\.?(?: \d\d?,)?) (?:19|20)\d\d\b(?![-/]\d)"
)
_NAME_MARK = re.compile(r"[a-z] ?[\d*∗†‡]")
_INITIAL = re.compile(r"\b[A-Z]\. ")
_NAME = r"[^\W\da-z][\w.'’-]*(?: [^\W\da-z][\w.'’-]*){1,3}"
_NAMES = re.compile(rf"{_NAME}(?:(?:,|,? (?:and|AND|&)) {_NAME})*")
_BETWEEN_NAMES = re.compile(r"[,&·]|\band\b")


def discount_front_matter(opening: list[Draft], candidates: dict[Draft, Candidate], body: Body) -> None:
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
        leads = heads_text(draft, following, body)
        alike = each.face in byline_faces or _DATE.match(draft.text)
        if lone_name or _is_byline(draft, leads) or (alike and not leads):
            each.evidence = 0
            if not each.face.bold:  # section headings often share a bold byline's type
                byline_faces.add(each.face)
    for draft in opening[:at]:
        if draft in candidates and draft.text.lower().endswith("open access"):  # a publisher's badge
            candidates[draft].evidence = 0
    opens_text = not any(len(draft.lines) > 2 and draft.shares_flow(title.draft) for draft in opening[:at])
    for draft, following in pairwise(opening[: at + 1]) if opens_text and size > 1.4 * body.size else ():
        each = candidates.get(draft)
        lesser = each and each.face.size < 0.85 * size and not DIVISION.match(draft.text)
        if each and lesser and not heads_text(draft, following, body):
            each.evidence -= 3.5


def demote_authors(drafts: list[Draft], candidates: dict[Draft, Candidate], body: Body) -> None:
    """Names under a chapter's title head nothing: a greater heading follows them, or a blank wider than above."""
    for title, draft, following in zip(drafts, drafts[1:], drafts[2:], strict=False):
        if not title.role == draft.role == "heading" or draft not in candidates or candidates[draft].declared:
            continue
        own = candidates[draft].face
        if (
            own.bold
            or own.size >= title.main.size
            or not _NAMES.fullmatch(draft.text)
            or not following.shares_flow(draft)
        ):
            continue
        outranked = following.role == "heading" and following.main.style.bold and following.main.size > own.size - 0.5
        adrift = following.passage.space_above > max(draft.passage.space_above, 2 * own.size) and own.color != WHITE
        if outranked or (adrift and following.role != "heading" and own.size < 1.4 * body.size):
            draft.role = "paragraph"


def demote_kickers(drafts: list[Draft], candidates: dict[Draft, Candidate]) -> None:
    """A line that opens a page, right above a far larger title, names the series or the topic."""
    for before, draft, title in zip([None, *drafts], drafts, drafts[1:], strict=False):
        if not draft.role == title.role == "heading" or draft not in candidates or candidates[draft].declared:
            continue
        opens_page = before is None or before.leaf is not draft.leaf or before.role in ("figure", "furniture")
        lesser = title.leaf is draft.leaf and title.main.size > KICKER_RATIO * draft.main.size
        if opens_page and lesser and not (is_listed(draft) or DIVISION.match(draft.text)):
            draft.role = "paragraph"


def demote_cover_lines(opening: list[Draft], candidates: dict[Draft, Candidate]) -> None:
    """Under the title of a cover stand a subtitle, names and dates, and none of them opens a section."""
    headings = [draft for draft in opening if draft.role == "heading" and draft in candidates]
    if len(headings) < 2 or len(opening) > COVER_PASSAGES:
        return
    title = max(headings, key=lambda draft: draft.main.size)
    below = opening[opening.index(title) + 1 :]
    if DIVISION.match(title.text) or not all(_is_cover_line(draft, title) for draft in below):
        return
    for draft in below:
        if draft in headings and draft.main.size < 0.85 * title.main.size and not candidates[draft].declared:
            draft.role = "paragraph"


def _is_cover_line(draft: Draft, title: Draft) -> bool:
    if draft.role not in ("heading", "paragraph") or len(draft.text) > 120 or draft.text[-1] in ".:":
        return False
    numbered = draft.role == "heading" and (is_listed(draft) or DIVISION.match(draft.text))
    return not numbered and not draft.lines[0].bulleted and (draft.shares_flow(title) or bool(draft.passage.edge))


def heads_text(draft: Draft, following: Draft | None, body: Body) -> bool:
    """Body text begins right under it."""
    if not following or not following.lines or not following.shares_flow(draft):
        return False
    near = following.passage.space_above < 1.5 * body.size and abs(following.main.size - body.size) < 0.1 * body.size
    return near and (ends_sentence(following.text) or len(following.lines) > 2 or bool(MARKER.match(following.text)))


def _is_byline(draft: Draft, leads_text: bool) -> bool:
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
    return not leads_text and len(names) > 1 and names[0] > 1 and max(names) <= 4


def _is_centred_name(draft: Draft, title: Draft) -> bool:
    words, box, above = draft.text.split(), draft.passage.box, title.passage.box
    centred = abs(box.x0 + box.x1 - above.x0 - above.x1) < draft.main.size and box.x0 > above.x0 + draft.main.size
    return centred and 2 <= len(words) <= 4 and all(word.istitle() for word in words)
