"""Roles that a passage shows by its own type and place: contents, captions, code, formulas and quotes."""

import re
from itertools import groupby, pairwise

from broadsheet.layout.measures import ENTRY_QUAD
from broadsheet.model.blocks import Role
from broadsheet.model.corrections import SetRole
from broadsheet.model.lines import Line
from broadsheet.model.wording import (
    CAPTION,
    DIVISION,
    EQUATION_NUMBER,
    LEADER,
    MARKER,
    PAGE_REFERENCE,
    UNSPACED,
    ends_sentence,
)
from broadsheet.options import Options
from broadsheet.structure.body import Body
from broadsheet.structure.drafts import Draft

FEWEST_ENTRIES = 3
ENTRY_GAP = 1.2  # em before a page number that has no leader
QUOTE_INDENT = 1.2  # em
TAGGED_ROLES: dict[str, Role] = {"Caption": "caption", "BlockQuote": "quote"}
_RELATION = re.compile(r"[=≠∼≃⊂⊆≈≤≥<>≡∝∑∫∏√∈→±×∂]")
_ANOTHER_LIST = re.compile(r"(?i)(?:(?:list|table|index) of \w+(?: and \w+)?|figures|tables|illustrations)")
_WORD = re.compile(r"[^\W\d]{4,}")


def apply_chosen_roles(drafts: list[Draft], options: Options) -> None:
    for draft in drafts if options.corrections else ():
        for choice in options.corrections_for(draft.leaf.page.number, SetRole):
            if (
                draft.lines
                and choice.role not in ("table", "placeholder")
                and choice.box.holds_centre_of(draft.passage.box)
            ):
                nests = choice.role in ("heading", "list_item", "contents")
                draft.role, draft.level, draft.fixed = choice.role, max(choice.level, 1) if nests else 0, True


def is_open(draft: Draft) -> bool:
    """No role has been settled yet."""
    return draft.role == "paragraph" and not draft.fixed


def mark_plain_roles(drafts: list[Draft], body: Body) -> None:
    for _, page in groupby(drafts, key=lambda draft: draft.leaf):
        _mark_contents([draft for draft in page if is_open(draft)])
    for at, draft in enumerate(drafts):
        if not is_open(draft):
            continue
        tag = draft.lines[0].tag
        if tag and tag.role in TAGGED_ROLES and draft.lines[-1].tag == tag:
            draft.role = TAGGED_ROLES[tag.role]
        elif (label := CAPTION.match(draft.text)) and _is_caption(draft, label, drafts[max(at - 1, 0) : at + 2], body):
            draft.role = "caption"
        elif _is_code(draft, body):
            draft.role = "code"
        elif _is_formula(draft):
            draft.role = "formula"
    for sequence in (drafts, drafts[::-1]):
        for draft, neighbour in pairwise(sequence):
            if draft.role == "formula" and is_open(neighbour) and _is_formula_piece(neighbour, draft):
                neighbour.role = "formula"


def mark_quotes(drafts: list[Draft]) -> None:
    """A quotation is set in from the paragraph that introduces it."""
    margin: Draft | None = None
    for draft in drafts:
        if margin and is_open(draft) and len(draft.lines) > 1 and _is_set_in(draft, margin):
            draft.role = "quote"
        elif draft.role not in ("footnote", "furniture"):
            margin = draft if draft.role == "paragraph" and (len(draft.lines) > 1 or draft.text[-1] == ":") else None


def _is_set_in(draft: Draft, margin: Draft) -> bool:
    inner, column, main = draft.passage.box, draft.passage.column, draft.main
    left = inner.x0 - column.x0 - (margin.passage.box.x0 - margin.passage.column.x0)
    if not QUOTE_INDENT * main.size < left < 8 * main.size or abs(draft.lines[-1].x0 - inner.x0) > 1:
        return False
    centred = all(abs(line.x0 + line.x1 - inner.x0 - inner.x1) < 2 for line in draft.lines)
    if centred and (max([line.x0 for line in draft.lines]) > inner.x0 + 2 or _is_mostly_names(draft.text)):
        return False  # an affiliation or an address
    if abs(margin.passage.column.width - column.width) > 5 * main.size or draft.lines[0].x0 < draft.lines[1].x0 - 1:
        return False
    other_type = 0.8 * margin.main.size < main.size < 0.96 * margin.main.size or main.style.italic
    return other_type or 0.45 * left < column.x1 - inner.x1 < left + 4 * main.size or draft.text[0] in '"“'


def _is_mostly_names(text: str) -> bool:
    words = _WORD.findall(text)
    return 2 * sum([word[0].isupper() for word in words]) > len(words)


def _mark_contents(drafts: list[Draft]) -> None:
    numbered = [draft for draft in drafts if draft.text[-1].isdecimal() or draft.text[-1] in "ivxl"]
    entries = [draft for draft in numbered if _ends_in_page_number(draft, draft.lines[-1])]
    numbers = [int(found[0]) for d in entries if (found := re.search(r"\d{1,4}$", d.text))]
    rising = sum([a <= b for a, b in pairwise(numbers)])
    if len(entries) < FEWEST_ENTRIES or rising < 0.75 * (len(numbers) - 1):
        return
    indents = sorted({round((d.passage.box.x0 - d.passage.column.x0) / d.main.size) for d in entries})
    for draft in entries:
        indent = round((draft.passage.box.x0 - draft.passage.column.x0) / draft.main.size)
        draft.role, draft.level = "contents", min(indents.index(indent) + 1, 4)
    # Parts and chapters often stand among the entries without a page number of their own.
    flows = {entry.passage.flow for entry in entries} if 2 * len(entries) > len(drafts) else ()
    for draft in drafts[drafts.index(entries[0]) : drafts.index(entries[-1])]:
        beside = draft.passage.flow in flows or (flows and DIVISION.match(draft.text))
        among = draft.role == "paragraph" and len(draft.lines) <= 2 and beside
        if among and not _ANOTHER_LIST.fullmatch(draft.text):
            draft.role, draft.level = "contents", 1


def _ends_in_page_number(draft: Draft, line: Line) -> bool:
    if not PAGE_REFERENCE.search(line.text[-9:]):
        return False
    if LEADER.search(line.text):
        return True
    sheet, words = draft.sheet, line.words
    if len(words) < 2:
        return False
    quad = sheet.style_of(words[-1]).italic and not line.style.italic
    return sheet.x0[words[-1]] - sheet.x1[words[-2]] > (ENTRY_QUAD if quad else ENTRY_GAP) * line.size


def _is_caption(draft: Draft, label: re.Match[str], around: list[Draft], body: Body) -> bool:
    """A label alone may open a sentence ("Table 2 shows"); a caption sets it off by a stop, a capital or its type."""
    rest = draft.text[label.end() :].lstrip()
    if not rest or rest[0] in ".:|—–-" or rest[0].isupper():
        return True
    if UNSPACED.match(rest):  # no capitals to go by
        return len(draft.lines) < 3 and not ends_sentence(draft.text)
    other_type = draft.main.size < 0.95 * body.size or draft.sheet.style_of(draft.lines[0].words[0]).bold
    return other_type and any(other.item for other in around)


def _is_code(draft: Draft, body: Body) -> bool:
    lines = draft.lines
    if not lines[0].style.mono or body.style.mono or not all(line.style.mono for line in lines):
        return False
    address = (
        len(lines) <= 2 and ("@" in draft.text or draft.text.startswith(("http", "www."))) and draft.text.count(" ") < 4
    )
    return not address and draft.sheet.style_of(lines[0].words[0]).mono


def _is_formula(draft: Draft) -> bool:
    text = draft.text
    if len(text) > 400 or not _RELATION.search(text) or (MARKER.match(text) and not EQUATION_NUMBER.search(text)):
        return False
    main, box, column = draft.main, draft.passage.box, draft.passage.column
    numbered = any(_has_equation_number(draft, line) for line in draft.lines)
    displayed = box.x0 - column.x0 > 1.5 * main.size
    words = _share_of_words(text)
    return (numbered and words < 0.75) or (words < 0.3 and (displayed or (main.style.math and len(draft.lines) == 1)))


def _has_equation_number(draft: Draft, line: Line) -> bool:
    if not (number := EQUATION_NUMBER.search(line.text)):
        return False
    sheet = draft.sheet
    return number.start() == 0 or any(sheet.x0[b] - sheet.x1[a] > line.size for a, b in pairwise(line.words[-4:]))


def _is_formula_piece(draft: Draft, formula: Draft) -> bool:
    """A limit, a numerator or an equation number, right against a formula."""
    a, b = draft.passage.box, formula.passage.box
    if not draft.shares_flow(formula) or max(a.top - b.bottom, b.top - a.bottom) > 0.7 * formula.main.size:
        return False
    set_in = a.x0 - draft.passage.column.x0 > 1.5 * formula.main.size
    return set_in and _share_of_words(draft.text) < 0.4


def _share_of_words(text: str) -> float:
    return sum(map(len, _WORD.findall(text))) / len(text)
