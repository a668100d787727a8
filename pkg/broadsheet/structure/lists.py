"""List items: their printed labels, and their depth from indents and kinds of label."""

import re
from typing import NamedTuple

from broadsheet.model.wording import MARKER, ROMAN, SIBLING_REACH, has_sibling
from broadsheet.structure.drafts import Draft
from broadsheet.structure.roles import is_open

SAME_INDENT = 0.6  # em
RIGHT_ALIGNED_SLACK = 1.3  # em: "9." and "10." line up on their stops
DRAWN_BULLET = "•"


class _Level(NamedTuple):
    indent: float
    kind: str
    label: str


def mark_list_items(drafts: list[Draft]) -> None:
    markers = [MARKER.match(draft.text) if is_open(draft) or draft.role == "list_item" else None for draft in drafts]
    stack: list[_Level] = []
    previous: Draft | None = None
    for at, (draft, marker) in enumerate(zip(drafts, markers, strict=True)):
        label = marker[0].strip() if marker and marker.end() < len(draft.text) and _is_item(marker, markers, at) else ""
        if label or (is_open(draft) and draft.lines[0].bulleted):
            draft.role, draft.label = "list_item", label or DRAWN_BULLET
            depth = _depth(stack, draft, previous)
            draft.level, previous = draft.level if draft.fixed else depth, draft
        elif draft.role == "heading" or (draft.role == "paragraph" and stack and not _is_within(draft, stack[0])):
            stack.clear()


def _is_item(marker: re.Match[str], markers: list[re.Match[str] | None], at: int) -> bool:
    """An initial, a decimal, a citation, an undecodable sign or the word "o" may be no marker, and needs a sibling."""
    label, follows = marker[0].strip(), marker.string[marker.end()]
    initial = len(label) == 2 and label[0].isalpha() and label[1] == "."
    figure = follows.isdigit() and (marker["dash"] or (label[0] == "(" and len(label) == 5))  # or a dialling code
    if initial or figure or label == "o" or label[0] == "\ufffd" or label.endswith("]."):
        near = markers[max(at - SIBLING_REACH, 0) : at + SIBLING_REACH]
        return has_sibling(label, [other[0] for other in near if other and other is not marker])
    return not (label[-1].isdigit() and not follows.isupper())


def _indent(draft: Draft) -> float:
    return (draft.lines[0].x0 - draft.passage.column.x0) / draft.main.size


def _is_within(draft: Draft, outermost: _Level) -> bool:
    return _indent(draft) > outermost.indent + SAME_INDENT or draft.text[0].islower()


def _kind(label: str, indent: float, stack: list[_Level]) -> str:
    core = label.strip("()[]. ")
    if not core or not core[0].isalnum() or label == "o":
        return label
    if core[0].isdigit():
        return re.sub("[a-z]", "a", re.sub(r" ?\d+", "1", label)).rstrip(".") or "1"
    before = label.replace(core, chr(ord(core[0]) - 1))
    after_letter = len(core) == 1 and any(e.label == before and indent < e.indent + RIGHT_ALIGNED_SLACK for e in stack)
    sample = "i" if ROMAN.fullmatch(core) and not after_letter else "a"
    return label.replace(core, sample.upper() if core.isupper() else sample)


def _depth(stack: list[_Level], draft: Draft, previous: Draft | None) -> int:
    """Pop the levels that this item closes, and push its own."""
    indent, kind = _indent(draft), _kind(draft.label, _indent(draft), stack)
    alike = [at for at, level in enumerate(stack) if level.kind == kind]
    if alike and previous and not draft.shares_flow(previous):
        shift = _column_shift(stack, alike, draft, previous)
        stack[:] = [level._replace(indent=level.indent + shift) for level in stack]
    slack = RIGHT_ALIGNED_SLACK if len(draft.label) > 1 else SAME_INDENT
    sibling = [at for at in alike if abs(stack[at].indent - indent) < slack]
    if sibling:
        del stack[sibling[-1] :]
    else:
        while stack and stack[-1].indent > indent + SAME_INDENT:
            stack.pop()
        if stack and len(stack[-1].label) == 1 and stack[-1].indent > indent - SAME_INDENT:
            stack.pop()  # another bullet at the same indent is no deeper
    stack.append(_Level(indent, kind, draft.label))
    return len(stack)


def _column_shift(stack: list[_Level], alike: list[int], draft: Draft, previous: Draft) -> float:
    """Indents count from the leftmost text of a column, which in a new column may be the list itself."""
    indent, count = _indent(draft), draft.label.strip("()[].")
    for at in reversed(alike) if count.isdecimal() else ():
        if stack[at].label.strip("()[].") == str(int(count) - 1):
            return indent - stack[at].indent
    if count == "1":
        return indent - stack[-1].indent - 2 * RIGHT_ALIGNED_SLACK
    moved = (previous.passage.column.x0 - draft.passage.column.x0) / draft.main.size
    offsets = [indent - stack[at].indent for at in alike]
    return moved if any(abs(offset - moved) < SAME_INDENT for offset in offsets) else min(offsets, key=abs)
