"""Display type around a title that heads no section: the series, the authors, a subtitle or a date."""

import re
from itertools import pairwise, takewhile

from broadsheet.model.content import WHITE
from broadsheet.model.wording import DIVISION, ends_sentence
from broadsheet.structure.body import Body
from broadsheet.structure.drafts import Draft
from broadsheet.structure.heading_place import is_listed
from broadsheet.structure.heading_signs import NUMBERING, Candidate

FRONT_MATTER = 60  # passages of the first page among which the title stands
SHORTEST_ABSTRACT = 350  # characters
KICKER_RATIO = 1.5  # of a title to the line above it

_DATE = re.compile(
    r"(?:\d\d?(?:\.|st|nd|rd|th)? (?:de )?\w+,?(?: de)?|\w{3,9}\.?(?: \d\d?,)?) (?:19|20)\d\d\b(?![-/]\d)"
)
_NAME_MARK = re.compile(r"[a-z] ?[\d*∗†‡]")
_INITIAL = re.compile(r"\b[A-Z]\. ")
_BETWEEN_NAMES = re.compile(r"[,&·]|\b(?:and|AND)\b")
_AFFILIATION = re.compile(r"^(?:Dep(?:t\.?|artment)|School|Faculty|Institute) of |^B[Yy] [A-Z]\S+(?: [A-Z]\S+){1,2}$")
_BADGE = re.compile(  # a publisher's, or the kind of article
    r"(?i).*open access|open|(?:(?:original|research|review|regular|full|short|brief|case|length) ){1,3}"
    r"(?:article|paper|research|report|communication)"
)
_IMPRINT = re.compile(r"\bISSN\b|www\.")


def discount_front_matter(opening: list[Draft], candidates: dict[Draft, Candidate], body: Body) -> None:
    """Around a title, the name of the series, the kind of article and the authors are set large too."""
    display = [
        each for draft in opening if (each := candidates.get(draft)) and len(draft.text) > 20 and each.evidence > 1
    ]
    title = max(display, key=lambda each: each.face.size, default=None)
    if title is None or title.face.size < 1.15 * body.size:
        return
    at = opening.index(title.draft)
    _discount_bylines(opening[at:], candidates, body)
    _discount_masthead(opening[: at + 1], candidates, body)


def _discount_bylines(drafts: list[Draft], candidates: dict[Draft, Candidate], body: Body) -> None:
    """The drafts begin with the title."""
    title, byline_faces = drafts[0], set()
    front = takewhile(lambda each: len(each.text) < SHORTEST_ABSTRACT, drafts[1:])
    for draft, following in zip(front, [*drafts[2:], None], strict=False):
        each = candidates.get(draft)
        if not each or each.face.size >= candidates[title].face.size:
            continue
        leads = heads_text(draft, following, body)
        lone_name = draft is drafts[1] and _is_centred_name(draft, title) and not _opens_box(draft, following)
        lone_name = lone_name or _is_credit(draft, following, leads)
        alike = each.face in byline_faces or _DATE.match(draft.text)
        if lone_name or _is_byline(draft, leads) or (alike and not leads):
            each.evidence = 0
            if not each.face.bold:  # section headings often share a bold byline's type
                byline_faces.add(each.face)


def _discount_masthead(drafts: list[Draft], candidates: dict[Draft, Candidate], body: Body) -> None:
    """The drafts end with the title. After text or a caption it is none, but opens a section in mid-page."""
    title = drafts[-1]
    size = candidates[title].face.size
    in_text = any((len(each.lines) > 2 or each.role == "caption") and each.shares_flow(title) for each in drafts[:-1])
    imprinted = any(_IMPRINT.search(draft.text) for draft in drafts)
    for draft, following in pairwise(drafts):
        in_text = in_text or (len(draft.lines) > 4 and abs(draft.main.size - body.size) < 0.12 * body.size)
        if not (each := candidates.get(draft)):
            continue
        if _BADGE.fullmatch(draft.text):
            each.evidence = 0
        elif in_text or size <= 1.4 * body.size or DIVISION.match(draft.text) or heads_text(draft, following, body):
            continue
        elif each.face.size < 0.85 * size:
            each.evidence -= 3.5
        elif imprinted and draft.text.islower():  # a journal's logotype
            each.evidence = 0


def demote_authors(drafts: list[Draft], candidates: dict[Draft, Candidate], body: Body) -> None:
    """Names under a chapter's title head nothing: a greater heading follows them, or a blank wider than above."""
    for title, draft, following in zip(drafts, drafts[1:], drafts[2:], strict=False):
        if not title.role == draft.role == "heading" or draft not in candidates or candidates[draft].declared:
            continue
        own = candidates[draft].face
        if own.bold or own.size >= title.main.size or not following.shares_flow(draft):
            continue
        if following.role == "heading":
            heads_nothing = following.main.style.bold and following.main.size > own.size - 0.5
        else:
            adrift = following.passage.space_above > max(draft.passage.space_above, 2 * own.size)
            heads_nothing = adrift and own.size < 1.4 * body.size and not _opens_box(draft, following)
        if heads_nothing and _could_be_names(draft.text):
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


def heads_text(draft: Draft, following: Draft | None, body: Body) -> bool:
    """Body text begins right under it."""
    if not following or not following.lines or not following.shares_flow(draft):
        return False
    near = following.passage.space_above < 1.5 * body.size and abs(following.main.size - body.size) < 0.1 * body.size
    return near and (ends_sentence(following.text) or len(following.lines) > 2 or is_listed(following))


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


def _is_credit(draft: Draft, following: Draft | None, leads_text: bool) -> bool:
    """A centred affiliation, or a centred name over one with its address."""
    if not draft.is_centred:
        return False
    addressed = following is not None and "@" in following.text and not ends_sentence(following.text)
    named = addressed and not draft.text.isupper() and _could_be_names(draft.text)
    return named or (not leads_text and _AFFILIATION.search(draft.text) is not None)


def _is_centred_name(draft: Draft, title: Draft) -> bool:
    words, box, above = draft.text.split(), draft.passage.box, title.passage.box
    centred = abs(box.x0 + box.x1 - above.x0 - above.x1) < draft.main.size and box.x0 > above.x0 + draft.main.size
    return centred and not draft.main.style.bold and 2 <= len(words) <= 4 and all(word.istitle() for word in words)


def _opens_box(draft: Draft, following: Draft | None) -> bool:
    """It is reversed out of a bar, or a list follows, as under "Learning Objectives"."""
    listed = following is not None and (is_listed(following) or following.text.endswith(":"))
    return listed or draft.main.style.color == WHITE


def _could_be_names(text: str) -> bool:
    names = [name.split() for name in _BETWEEN_NAMES.split(text) if name.strip()]
    return all(2 <= len(words) <= 4 and all(word[0].isupper() for word in words) for words in names)
