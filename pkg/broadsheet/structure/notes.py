"""Footnotes: find them at the foot of their columns, and link the raised marks that refer to them."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from itertools import groupby, zip_longest

from broadsheet.model.blocks import Block
from broadsheet.model.lines import Sheet
from broadsheet.model.text import SUPERSCRIPT, Span
from broadsheet.model.wording import BULLETS
from broadsheet.structure.body import Body
from broadsheet.structure.drafts import Draft
from broadsheet.structure.roles import is_open

NOTE_SIZE = 0.96  # of the body size, at most
NOTE_ZONE = 0.4  # of the page height: notes begin below this
NOTE_SPACING = 0.8  # em
_LABEL = re.compile(r"(\d{1,3}|[*∗†‡§¶]{1,3})[.)]?")


def mark_footnotes(drafts: list[Draft], body: Body) -> None:
    for _, group in groupby(drafts, key=lambda draft: draft.leaf):
        page = [draft for draft in group if draft.lines]
        marks = cache(partial(_raised_marks, page))
        for _, flow in groupby(page, key=lambda draft: draft.passage.flow):
            _mark_foot_of(list(flow), marks, body)


def _mark_foot_of(flow: list[Draft], marks: Callable[[], set[str]], body: Body) -> None:
    foot: list[Draft] = []
    for draft in reversed(flow):
        label = _raised_label(draft)
        small = draft.main.size < NOTE_SIZE * body.size
        if not (small or label) or draft.passage.box.top < NOTE_ZONE * draft.leaf.page.height:
            break
        foot.append(draft)
    within = False
    for draft in filter(is_open, reversed(foot)):
        label = _raised_label(draft) or _referred_label(draft, marks)
        if label and label != draft.text:
            draft.role, draft.label, within = "footnote", label, True
        elif within := within and _adds_to_notes(draft):
            draft.role = "footnote"


def _adds_to_notes(draft: Draft) -> bool:
    """After a blank, a long paragraph is an abstract under the affiliations, and a bold line heads something new."""
    close = draft.passage.space_above < NOTE_SPACING * draft.main.size
    return close or (len(draft.lines) < 5 and not (draft.main.style.bold and draft.main.uniform))


def _raised_label(draft: Draft) -> str:
    line = draft.lines[0]
    if line.uniform or len(line.words) < 2 or line.text[0].isupper():
        return ""
    sheet, first = draft.sheet, line.words[0]
    raised = sheet.script_of(first, line) == SUPERSCRIPT and sheet.text[first] not in BULLETS
    return sheet.text[first] if raised and len(sheet.text[first]) <= 3 else ""


def _referred_label(draft: Draft, marks: Callable[[], set[str]]) -> str:
    """A label set on the line counts if it is a note sign, or if the page has it as a raised mark."""
    if not (label := _LABEL.match(draft.text)):
        return ""
    sheet, words = draft.sheet, draft.lines[0].words
    tabbed = len(words) > 1 and label[0].isdigit() and sheet.x0[words[1]] - sheet.x1[words[0]] > draft.main.size
    referred = draft.text[label.end() : label.end() + 1] == " " and (tabbed or label[1] in marks())
    return label[0] if not label[1].isdigit() or (referred and any(map(str.isalpha, draft.text))) else ""


def _raised_marks(page: list[Draft]) -> set[str]:
    """Those that refer to a note. One that stands right before a word labels it, as in a run of affiliations."""
    marks: set[str] = set()
    for draft in page:
        sheet = draft.sheet
        for line in [line for line in draft.lines if not line.uniform]:
            for word, following in zip_longest(line.words, line.words[1:]):
                if sheet.script_of(word, line) == SUPERSCRIPT and not _labels_word(sheet, word, following):
                    marks.add(sheet.text[word].rstrip(")"))
    return marks


def _labels_word(sheet: Sheet, mark: int, following: int | None) -> bool:
    return (
        following is not None and sheet.glued[following] and not sheet.glued[mark] and sheet.text[following].istitle()
    )


def link_footnotes(blocks: list[Block]) -> None:
    """Give each footnote that a mark on its page refers to a key, and point the mark at it."""
    notes: dict[int, dict[str, Block]] = defaultdict(dict)
    for block in blocks:
        if block.role == "footnote" and block.label:
            notes[block.page].setdefault(block.label.rstrip(".)"), block)
    keys: set[str] = set()

    def link(spans: list[Span], page: int) -> None:
        for at, span in enumerate(spans):
            page, mark = span.page or page, span.text.rstrip(")")
            if span.marks & SUPERSCRIPT and (note := notes.get(page, {}).get(mark)) and not _is_exponent(spans, at):
                if not note.note:
                    key = mark if mark.isalnum() else "note"
                    note.note = key if key not in keys else f"{key}-{page}-{len(keys)}"
                    keys.add(note.note)
                spans[at] = span._replace(note=note.note, link="")

    if not notes:
        return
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
