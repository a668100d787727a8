"""Running heads, feet, page numbers and logos: what layout saw in the margins, checked against the other pages."""

import re
from collections import Counter, defaultdict

from broadsheet.layout.margin_wording import FOLIO, IDENTIFIER
from broadsheet.model.content import SetAside
from broadsheet.model.corrections import Restore
from broadsheet.model.lines import Line
from broadsheet.model.wording import CAPTION, SALUTATION
from broadsheet.options import Options
from broadsheet.structure.covers import is_cover
from broadsheet.structure.drafts import Draft

EDGE_ZONE = 0.18  # of the page: repeated text deeper in is content, such as a form's labels
PLACE_SLACK = 4.0  # points by which a repeated head may wander
NEAR_PAGES = 4  # a running head comes back within this many pages
LETTERHEAD_PASSAGES = 30
_SENDER = re.compile(
    r"^[^©]*\b(?:Ltd|Limited(?! [A-Z])|LLC|LLP|plc|Inc|GmbH|B\.V|Pty)\b(?!.*(?i:confidential|report|page|©))"
    r"|\b\d+,? (?:[A-Z]\w+ ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Boulevard|Square|Way)\b"
    r"|(?:straße|strasse|[sS]tr\.) \d|\b\d+,? (?:rue|avenue) |\bP\.? ?O\.? Box \d|\b(?:Tel|Phone)[.: ]+[+(\d]"
)
_CONTACT = re.compile(r"www\.|\S@\S|\d{3}[-. ]\d{4}\b")
_DATED = re.compile(r"(?i)(?:\w+ )?(?:date|dated|datum|fecha):? ")  # days in a row count up as pages do
_DIGITS = re.compile(r"\d+")


def remove_furniture(pages: list[list[Draft]], options: Options) -> list[Draft]:
    """The drafts of all pages, less the furniture, which goes to each page's ledger."""
    if all(draft.passage.edge or draft.role == "figure" for drafts in pages for draft in drafts):
        return [draft for drafts in pages for draft in drafts]  # with no body, there is no furniture
    pages = _with_heads_parted(pages)
    candidates = [draft for drafts in pages for draft in _near_edges(drafts)]
    repeated = _repeated(candidates, len(pages))
    marginal_places = Counter(_place(draft) for draft in candidates if draft.passage.edge)
    places = {_place(draft) for draft in repeated if draft.lines}
    places |= {place for place, count in marginal_places.items() if count >= max(2, len(pages) // 4)}
    kept: list[Draft] = []
    for drafts in pages:
        restored = options.corrections_for(drafts[0].leaf.page.number, Restore) if drafts else []
        letterhead = _letterhead(drafts) + (_imprint(drafts, repeated) if drafts is pages[0] else [])
        for draft in drafts:
            marginal = draft.passage.edge is not None and not _is_lone_content(draft, places, len(pages))
            if (
                not (marginal or draft in repeated)
                or draft in letterhead
                or any(each.box.holds_centre_of(draft.passage.box) for each in restored)
            ):
                kept.append(draft)
            elif not options.keep_furniture:
                _set_aside(draft)
            else:
                draft.role = "furniture" if draft.lines else draft.role
                kept.append(draft)
    return kept


def _letterhead(drafts: list[Draft]) -> list[Draft]:
    """What stands above a salutation says who writes to whom."""
    for at, draft in enumerate(drafts[:LETTERHEAD_PASSAGES]):
        if len(draft.lines) > 5:
            break
        if draft.lines and SALUTATION.match(draft.lines[0].text):
            return [each for each in drafts[:at] if each.lines and not FOLIO.fullmatch(each.text)]
    return []


def _imprint(drafts: list[Draft], repeated: set[Draft]) -> list[Draft]:
    """Who issued the document: a firm with its address at the head of the first page, or the foot of a cover."""
    if not drafts or drafts[0].leaf.page.number != 1:
        return []
    margins = [draft for draft in drafts if draft.passage.edge and not FOLIO.fullmatch(draft.text)]
    uses = Counter(draft.text for draft in repeated)
    running = {draft for draft in margins if draft in repeated and uses[draft.text] == 1}  # it holds the page number
    head = [draft for draft in margins if draft.passage.edge == "top" and draft not in running]
    if _SENDER.search(" ".join([draft.text for draft in head])):
        return head
    foot = [draft for draft in margins if draft.passage.edge == "bottom" and draft not in repeated]
    contact = any(_CONTACT.search(draft.text) for draft in foot) and not any(FOLIO.fullmatch(d.text) for d in drafts)
    return foot if contact and _is_foot_of_cover([draft for draft in drafts if not draft.passage.edge], foot[0]) else []


def _is_foot_of_cover(body: list[Draft], foot: Draft) -> bool:
    page, text = foot.leaf.page, [draft for draft in body if draft.role != "figure"]
    if page.width > page.height or not is_cover(text):
        return False
    return any(d.main.size > 2 * foot.main.size and d.passage.box.top > EDGE_ZONE * page.height for d in text)


def _with_heads_parted(pages: list[list[Draft]]) -> list[list[Draft]]:
    """A head that stands apart on some pages may be set close to the text on others."""
    known = {_signature(draft.lines[0]) for drafts in pages for draft in drafts if draft.passage.edge}
    parted: list[list[Draft]] = []
    for drafts in pages:
        text = [at for at, draft in enumerate(drafts) if draft.lines and not draft.passage.edge]
        if text and len((first := drafts[text[0]]).lines) > 1 and _signature(first.lines[0]) in known:
            head, rest = first.with_lines(first.lines[:1], "paragraph"), first.with_lines(first.lines[1:], "paragraph")
            head.passage.edge = "top"
            drafts = [*drafts[: text[0]], head, rest, *drafts[text[0] + 1 :]]
        parted.append(drafts)
    return parted


def _signature(line: Line) -> tuple[str, int]:
    return _DIGITS.sub("#", line.text), round(line.top / PLACE_SLACK)


def _edge_distance(draft: Draft) -> float:
    """Points from the nearer of the top and bottom edges; negative from the bottom."""
    box, height = draft.passage.box, draft.leaf.page.height
    return box.top if box.top + box.bottom < height else box.bottom - height


def _place(draft: Draft) -> tuple[float, int]:
    return _edge_distance(draft) // PLACE_SLACK, round(draft.main.size)


def _near_edges(drafts: list[Draft]) -> list[Draft]:
    """Short passages and small pictures with no running text between them and an edge of the page."""
    if not drafts:
        return []
    page = drafts[0].leaf.page
    text = [d.passage.box for d in drafts if (len(d.lines) > 3 and not d.passage.angle) or d.role == "table"]
    top = min([box.top for box in text] + [EDGE_ZONE * page.height])
    bottom = max([box.bottom for box in text] + [(1 - EDGE_ZONE) * page.height])
    return [
        draft
        for draft in drafts
        if draft.role != "table"
        and (draft.passage.edge or draft.passage.box.bottom <= top or draft.passage.box.top >= bottom)
    ]


def _repeated(candidates: list[Draft], page_count: int) -> set[Draft]:
    alike: dict[object, list[Draft]] = defaultdict(list)
    for draft in candidates:
        box = draft.passage.box
        if not draft.lines:
            alike[round(box.width / PLACE_SLACK), round(box.height / PLACE_SLACK)].append(draft)
        elif not CAPTION.match(draft.text):
            alike[_DIGITS.sub("#", draft.text), round(draft.main.size)].append(draft)
    repeated: set[Draft] = set()
    for group in alike.values():
        echoes: set[Draft] = set()
        for at, draft in enumerate(group):
            for other in group[at + 1 : at + 1 + 2 * NEAR_PAGES]:
                if not (draft in echoes and other in echoes) and _echoes(draft, other):
                    echoes.update((draft, other))
        if len(echoes) >= min(max(page_count // 2, 2), 3):
            repeated |= echoes
            if IDENTIFIER.search(group[0].text) or _DATED.match(group[0].text):  # each is kept where it first appears
                repeated -= set({draft.text: draft for draft in reversed(group)}.values())
            elif _is_title(group[0], group):
                repeated.discard(group[0])
    return repeated


def _echoes(draft: Draft, other: Draft) -> bool:
    """Nearby pages carry it in one place, and any number in it stays, or moves with the page number."""
    pages = other.leaf.page.number - draft.leaf.page.number
    if not 0 < pages <= NEAR_PAGES or abs(_edge_distance(draft) - _edge_distance(other)) > PLACE_SLACK:
        return False
    numbers = zip(_DIGITS.findall(draft.text), _DIGITS.findall(other.text), strict=False)
    steps = {int(b[-9:]) - int(a[-9:]) for a, b in numbers}
    display = bool(draft.lines) and (draft.main.style.bold or draft.main.size > 13) and not draft.passage.edge
    return steps <= {0} or (
        steps <= {0, pages} and (not display or draft.text[0].isdigit() or bool(FOLIO.fullmatch(draft.text)))
    )


def _is_title(first: Draft, group: list[Draft]) -> bool:
    """Display type that heads page after page is the title of them all, and is kept once."""
    if not first.lines or first.passage.edge or _edge_distance(first) < 0:
        return False
    return FOLIO.fullmatch(first.text) is None and all(other.text == first.text for other in group)


def _is_lone_content(draft: Draft, places: set[tuple[float, int]], page_count: int) -> bool:
    """Text in the margin of an inner page, where the other pages have no furniture, is text that ran over."""
    if page_count < 3 or draft.passage.edge == "side" or draft.leaf.page.number == 1 or FOLIO.fullmatch(draft.text):
        return False
    step, size = _place(draft)
    return not any((step + shift, size) in places for shift in (-1, 0, 1))


def _set_aside(draft: Draft) -> None:
    lines = draft.lines or getattr(draft.item, "lines", [])
    if lines:
        text = " ".join([line.text for line in lines])
        where = "running head" if _edge_distance(draft) >= 0 else "running foot"
        detail = "page number" if FOLIO.fullmatch(text) else "in the margin" if draft.passage.edge == "side" else where
        words = [word for line in lines for word in line.words]
        draft.leaf.aside.append(SetAside("furniture", draft.leaf.page.number, draft.passage.box, words, text, detail))
