"""The depth of each heading, from tags, bookmarks, numbering and type."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from broadsheet.model.wording import DIVISION
from broadsheet.structure.drafts import Draft, Leaf
from broadsheet.structure.heading_signs import NUMBERING, BookmarkIndex, Face, face_of, tagged_level

DEEPEST = 6
SAME_SIZE = 0.04
FEWEST_SECTIONS = 3  # after the front matter, to show which types go on

_Kind = tuple[str, Face | float | None, int]


class _Heading(NamedTuple):
    draft: Draft
    face: Face
    scheme: str  # the kind of its number: "1", "1.1", "I", "A", "(1)", "(a)", "(i)" or none
    declared: int  # its level in the bookmarks or tags, or 0


def assign_levels(drafts: list[Draft], bookmarks: BookmarkIndex) -> None:
    found = [draft for draft in drafts if draft.role == "heading" and not draft.fixed]
    scanned = {draft for draft in found if draft.leaf.page.source != "text"}
    if len(scanned) * 2 > len(found):
        _rank(found, bookmarks)
        return
    # The sizes that OCR guesses on a few pages do not compare with true ones: those pages go under the heading before.
    _rank([draft for draft in found if draft not in scanned], bookmarks)
    level = 0
    for draft in found:
        if draft in scanned:
            draft.level = min(level + 1, DEEPEST)
        else:
            level = draft.level


def _rank(found: list[Draft], bookmarks: BookmarkIndex) -> None:
    if not found:
        return
    declared = _declared_levels(found, bookmarks)
    headings = [_Heading(*each) for each in zip(found, _faces(found), _schemes(found), declared, strict=True)]
    title = _title(headings)
    sections = _with_peers_declared([heading for heading in headings if heading is not title])
    first_seen: dict[tuple[Face, str], int] = {}
    stack: list[_Heading] = []
    depths: dict[_Kind, Counter[int]] = defaultdict(Counter)
    front = _front_matter(sections, headings[0].draft.leaf)
    for heading in sections:
        first_seen.setdefault((heading.face, heading.scheme), len(first_seen))
        if stack and stack[0].draft in front and (heading.draft not in front or not _is_abstract(stack[0])):
            stack.clear()
        while stack and not _outranks(stack[-1], heading, first_seen):
            stack.pop()
        stack.append(heading)
        depths[_kind(heading)][len(stack)] += 1
    settled = _settled_depths(depths)
    for heading in sections:
        heading.draft.level = min(settled[_kind(heading)] + (title is not None), DEEPEST)
    if title:
        title.draft.level = 1
    _raise_labels(headings)


def _raise_labels(headings: list[_Heading]) -> None:
    """A line such as "Chapter 4", set smaller than the title under it, has that title's rank."""
    for label, named in pairwise(headings):
        over_title = label.face.size < named.face.size and label.draft.leaf is named.draft.leaf
        if over_title and DIVISION.fullmatch(label.draft.text):
            label.draft.level = min(label.draft.level, named.draft.level)


def _front_matter(sections: list[_Heading], first_page: Leaf) -> set[Draft]:
    """Headings in a type that ends with the first page or with section 1, as an abstract's does, hold no section."""
    opening = sum([heading.draft.leaf is first_page for heading in sections])
    numbered = next((at for at, heading in enumerate(sections) if heading.scheme), 0)
    if numbered and sections[numbered].scheme == "1" and 2 * numbered < len(sections):
        opening = max(opening, numbered)
    if len(sections) - opening < FEWEST_SECTIONS:
        return set()
    lasting = {heading.face for heading in sections[opening:]}
    # A type that comes back once the sections have begun is one of theirs.
    begun = next(at for at, heading in enumerate(sections) if heading.face in lasting)
    lasting |= {heading.face for heading in sections[:begun]} & {heading.face for heading in sections[begun:]}
    return {
        each.draft
        for each in sections[:opening]
        if (each.face not in lasting or _is_abstract(each)) and not (each.scheme or DIVISION.match(each.draft.text))
    }


def _is_abstract(heading: _Heading) -> bool:
    return heading.draft.text.lower() == "abstract"


def _kind(heading: _Heading) -> _Kind:
    """A number such as 2.1 tells the rank, whatever type the words after it are in."""
    if "." in heading.scheme:
        return heading.scheme, None, 0
    return heading.scheme, heading.face.size if heading.scheme == "1" else heading.face, heading.declared


def _settled_depths(votes: dict[_Kind, Counter[int]]) -> dict[_Kind, int]:
    """One kind of heading has one depth throughout, and 1.1.1 lies right under 1.1."""
    depths: dict[_Kind, int] = {}
    for kind in sorted(votes, key=lambda kind: len(kind[0])):
        usual = max(votes[kind].items(), key=lambda pair: (pair[1], pair[0]))[0]
        if isinstance(kind[1], Face) and kind[1].run_in:  # the lowest rank, wherever it stands
            usual = max(depth for depth, count in votes[kind].items() if 4 * count >= votes[kind][usual])
        parent = depths.get((kind[0][:-2], None, 0))
        # An extract may open with 2.5, before any section that could hold it.
        orphan = kind[0] == "1.1" and usual == 1 and any(other[0] == "1" and depths[other] == 1 for other in depths)
        depths[kind] = parent + 1 if parent else usual + orphan
    return depths


def _faces(found: list[Draft]) -> list[Face]:
    """Where one type is used both centred and at the margin, those are two ranks."""
    faces = [face_of(draft)._replace(run_in=draft.level < 0) for draft in found]
    placed = [face._replace(centred=draft.is_centred) for draft, face in zip(found, faces, strict=True)]
    uses = Counter(placed)
    return [own if min(uses[face], uses[own]) > 1 else face for face, own in zip(faces, placed, strict=True)]


def _declared_levels(found: list[Draft], bookmarks: BookmarkIndex) -> list[int]:
    """Levels that the file states, if it states more than one: many files put every heading at the same."""
    for levels in ([bookmarks.level_of(d.text, d.leaf.page.number) for d in found], [tagged_level(d) for d in found]):
        stated = Counter(level for level in levels if level)
        if len(stated) > 1 and stated.most_common(1)[0][1] < stated.total() - (stated.total() > 6):
            return levels
    return [0] * len(found)


def _schemes(found: list[Draft]) -> list[str]:
    schemes: list[str] = []
    letter = ""
    for draft in found:
        number = NUMBERING.match(draft.text)
        if not number:
            schemes.append("")
        elif number["decimal"]:
            schemes.append(".".join("1" * (number["decimal"].count(".") + 1)))
        elif (number["bracketed"] or "").isdigit():
            schemes.append("(1)")
        elif number["bracketed"]:
            roman = number["bracketed"].strip("ivx") == "" and not _follows(letter, number["bracketed"])
            letter = letter if roman else number["bracketed"]
            schemes.append("(i)" if roman else "(a)")
        elif number["roman"] and not _follows(letter, number["roman"]):
            schemes.append("I")
        else:
            letter = number["letter"] or number["roman"]
            schemes.append("A")
    return schemes


def _follows(letter: str, label: str) -> bool:
    return len(letter) == 1 and label == chr(ord(letter) + 1)


def _title(headings: list[_Heading]) -> _Heading | None:
    """The largest heading at the start, if no later page has its like."""
    opening = [heading for heading in headings[:6] if heading.draft.leaf is headings[0].draft.leaf]
    title = max(opening, key=lambda heading: (heading.face.size, len(heading.draft.text)))
    rivals = [h for h in headings if h is not title and h.face.size >= title.face.size and h.face[1:] == title.face[1:]]
    in_section = any("." in heading.scheme for heading in opening[: opening.index(title)])
    return None if rivals or in_section or title.scheme or len(headings) == 1 else title


def _with_peers_declared(headings: list[_Heading]) -> list[_Heading]:
    """A heading that the bookmarks leave out takes the level that they give to others in its type."""
    levels: dict[tuple[Face, str], Counter[int]] = defaultdict(Counter)
    for heading in headings:
        if heading.declared:
            levels[heading.face, heading.scheme][heading.declared] += 1
    return [
        h._replace(declared=levels[h.face, h.scheme].most_common(1)[0][0])
        if not h.declared and levels[h.face, h.scheme]
        else h
        for h in headings
    ]


def _outranks(upper: _Heading, lower: _Heading, first_seen: dict[tuple[Face, str], int]) -> bool:
    if upper.scheme.startswith("1") and lower.scheme.startswith("1") and upper.scheme != lower.scheme:
        return len(upper.scheme) < len(lower.scheme)
    if upper.scheme and upper.scheme == lower.scheme and abs(upper.face.size - lower.face.size) < 1.5:
        return False
    if upper.declared and lower.declared:
        return upper.declared < lower.declared
    a, b = upper.face, lower.face
    if a.run_in != b.run_in:
        return b.run_in
    if abs(a.size - b.size) > SAME_SIZE * a.size and not (
        a.capitals != b.capitals and abs(a.size - b.size) < 0.17 * a.size
    ):
        return a.size > b.size
    weights = [(face.capitals, face.bold, not face.italic, face.centred) for face in (a, b)]
    if weights[0] != weights[1]:
        return weights[0] > weights[1]
    if a == b and not (upper.scheme and lower.scheme):
        return upper.scheme == "" and lower.scheme.count(".") > 0
    return first_seen[a, upper.scheme] < first_seen[b, lower.scheme]
