"""Footnotes: find them at the foot of their columns, and link the raised marks that refer to them."""

import re
from collections import defaultdict
from itertools import groupby

from broadsheet.model.blocks import Block
from broadsheet.model.text import SUPERSCRIPT, Span
from broadsheet.structure.body import Body
from broadsheet.structure.drafts import Draft
from broadsheet.structure.roles import is_open

NOTE_SIZE = 0.96  # of the body size, at most
NOTE_ZONE = 0.4  # of the page height: notes begin below this
_LABEL = re.compile(r"(\d{1,3}|[*∗†‡§¶]{1,3})[.)]?")


def mark_footnotes(drafts: list[Draft], body: Body) -> None:
    for _, group in groupby(drafts, key=lambda draft: draft.leaf):
        page = list(group)
        for _, flow in groupby([d for d in page if d.lines], key=lambda draft: draft.passage.flow):
            _mark_foot_of(list(flow), page, body)


def _mark_foot_of(flow: list[Draft], page: list[Draft], body: Body) -> None:
    foot: list[Draft] = []
    for draft in reversed(flow):
        label = _raised_label(draft)
        small = draft.main.size < NOTE_SIZE * body.size
        if not (small or label) or draft.passage.box.top < NOTE_ZONE * draft.leaf.page.height:
            break
        foot.insert(0, draft)
    within = False
    for draft in filter(is_open, foot):
        label = _raised_label(draft) or _referred_label(draft, page)
        if label and label != draft.text:
            draft.role, draft.label, within = "footnote", label, True
        elif within:
            draft.role = "footnote"


def _raised_label(draft: Draft) -> str:
    line = draft.lines[0]
    if line.uniform or len(line.words) < 2 or line.text[0].isupper():
        return ""
    sheet, first = draft.sheet, line.words[0]
    raised = sheet.script_of(first, line) == SUPERSCRIPT
    return sheet.text[first] if raised and len(sheet.text[first]) <= 3 else ""


def _referred_label(draft: Draft, page: list[Draft]) -> str:
    """A label set on the line counts if it is a note sign, or if the page has it as a raised mark."""
    if not (label := _LABEL.match(draft.text)):
        return ""
    if not label[1].isdigit():
        return label[0]
    sheet, size = draft.sheet, draft.main.size
    if draft.text[label.end() : label.end() + 1] != " ":
        return ""
    marks = {word for word, text in enumerate(sheet.text) if text == label[1] and sheet.size[word] < size}
    referred = bool(marks) and any(
        word in marks and sheet.script_of(word, line) == SUPERSCRIPT
        for other in page
        if other.passage.box.top < draft.passage.box.top or not other.shares_flow(draft)
        for line in other.lines
        if not line.uniform
        for word in line.words
    )
    return label[0] if referred else ""


def link_footnotes(blocks: list[Block]) -> None:
    """Give each footnote that a mark on its page refers to a key, and point the mark at it."""
    notes: dict[int, dict[str, Block]] = defaultdict(dict)
    for block in blocks:
        if block.role == "footnote" and block.label:
            notes[block.page].setdefault(block.label.rstrip(".)"), block)
    keys: set[str] = set()

    def link(spans: list[Span], page: int) -> None:
        for at, span in enumerate(spans):
            page = span.page or page
            if (
                span.marks & SUPERSCRIPT
                and (note := notes.get(page, {}).get(span.text))
                and not _is_exponent(spans, at)
            ):
                if not note.note:
                    key = span.text if span.text.isalnum() else "note"
                    note.note = key if key not in keys else f"{key}-{page}-{len(keys)}"
                    keys.add(note.note)
                spans[at] = span._replace(note=note.note, link="")

    for block in blocks:
        if block.role in ("footnote", "formula") or not any(part.page in notes for part in block.parts):
            continue
        link(block.spans, block.page)
        for cell in block.table.cells if block.table else ():
            link(cell.spans, cell.page)


def _is_exponent(spans: list[Span], at: int) -> bool:
    """The mark follows a unit, a one-letter variable or a power of ten."""
    before = "".join([span.text for span in spans[max(at - 2, 0) : at]])
    return re.search(r"(?:(?<![\w'’])(?:[a-zA-Z]|[ckm]m|ft)|[×x] ?10)$", before) is not None
