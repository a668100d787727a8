"""Drafts to finished blocks."""

from dataclasses import replace
from itertools import pairwise

from broadsheet.model.blocks import Block, Part
from broadsheet.model.content import SetAside
from broadsheet.model.geometry import Box
from broadsheet.model.lines import Line, Sheet, words_of
from broadsheet.model.page import Figure
from broadsheet.model.table import Cell, Table
from broadsheet.model.text import Span
from broadsheet.model.wording import LEADER, LEADER_DOTS
from broadsheet.structure.drafts import Draft, Leaf
from broadsheet.structure.hyphens import HYPHENS
from broadsheet.structure.spans import SpanWriter

WIDEST_CODE_GAP = 200  # spaces


def write_ahead(draft: Draft, writer: SpanWriter) -> None:
    """As much of the text as needs nothing of other pages."""
    if draft.lines and not draft.passage.edge:
        draft.written = writer.begin(draft.sheet, draft.lines)
    elif isinstance(draft.item, Table) and not _waits_for_document(draft.item, draft.leaf):
        draft.block = _table_block(draft.item, draft.leaf, writer)


def _waits_for_document(table: Table, leaf: Leaf) -> bool:
    """Only all the pages tell whether monospaced words are code, and whether a hyphen at a line end stays."""
    wrapped = [line for cell in table.cells if len(cell.lines) > 1 for line in cell.lines]
    ends = [line.text.rstrip(LEADER_DOTS + " ")[-1:] for line in wrapped]
    return any(style.mono for style in leaf.page.words.styles) or not set(HYPHENS).isdisjoint(ends)


def write_block(draft: Draft, writer: SpanWriter) -> Block:
    leaf = draft.leaf
    if isinstance(draft.item, Table):
        return draft.block or _table_block(draft.item, leaf, writer)
    if isinstance(draft.item, Figure):
        labels = draft.item.lines
        spans = writer.finish([writer.begin(leaf.sheet(), labels)]) if labels else []
        text = "".join([span.text for span in spans])
        return Block("figure", [Span(text)] if text else [], [_part(leaf, draft.item.box, labels)])
    members = [draft, *draft.sequels]
    if draft.role == "code":
        parts = [_part(each.leaf, each.passage.box, each.lines) for each in members]
        return Block("code", [Span(_code_text(members))], parts)
    texts, parts = [], []
    for each in members:
        if draft.role == "contents":
            written = writer.begin(each.sheet, _without_leaders(each.lines, each.sheet, each.leaf, each.passage.box))
        else:
            written = each.written or writer.begin(each.sheet, each.lines)
        texts.append(written)
        parts.append(Part(written.page, each.passage.box, written.words))
    spans = writer.finish(texts)
    if draft.role == "contents":
        spans = _strip_leaders(spans)
    if draft.label and "".join([span.text for span in spans[:4]]).startswith(draft.label):
        spans = _drop_prefix(spans, len(draft.label))
    elif draft.label.isalnum() or len(draft.label) > 1:
        draft.label = ""  # reordered right-to-left text keeps its label inside
    return Block(draft.role, spans, parts, draft.level, draft.label)


def _part(leaf: Leaf, box: Box, lines: list[Line]) -> Part:
    return Part(leaf.page.number, box, words_of(lines))


def _table_block(table: Table, leaf: Leaf, writer: SpanWriter) -> Block:
    sheet = leaf.sheet(table.angle)
    cells: list[Cell] = []
    for cell in table.cells:
        text = cell.lines[0].text if len(cell.lines) == 1 else "\n".join([line.text for line in cell.lines])
        led = ".." in text or ". ." in text or "…" in text
        lines = _without_leaders(cell.lines, sheet, leaf, cell.box) if led else cell.lines
        if not lines:
            continue  # a leader that runs through a column leaves it blank
        spans = writer.write_cell(sheet, lines)
        spans = _strip_leaders(spans) if led else spans
        cells.append(Cell(cell.row, cell.column, cell.page, cell.box, lines, cell.row_span, cell.column_span, spans))
    part = _part(leaf, table.box, [line for cell in cells for line in cell.lines])
    return Block("table", [], [part], table=replace(table, cells=cells))


def _without_leaders(lines: list[Line], sheet: Sheet, leaf: Leaf, box: Box) -> list[Line]:
    """Words that are nothing but the dots of a leader go to the ledger."""
    kept: list[Line] = []
    for line in lines:
        words = line.words if LEADER.search(line.text) else ()
        dots = {word for word in words if not sheet.text[word].strip(LEADER_DOTS)}
        if not dots:
            kept.append(line)
            continue
        leaf.aside.append(SetAside("leader", leaf.page.number, box, sorted(dots), "…"))
        if rest := [word for word in words if word not in dots]:
            kept.append(sheet.part(replace(line, words=rest), 0, len(rest)))
    return kept


def _strip_leaders(spans: list[Span]) -> list[Span]:
    """Dots that were drawn as part of a word."""
    spans = [span._replace(text=LEADER.sub(" ", span.text).replace("  ", " ")) for span in spans]
    if spans:
        spans[-1] = spans[-1]._replace(text=spans[-1].text.rstrip())
    return [span for span in spans if span.text]


def _drop_prefix(spans: list[Span], length: int) -> list[Span]:
    for at, span in enumerate(spans):
        rest = span.text[length:].lstrip()
        if rest:
            return [span._replace(text=rest), *spans[at + 1 :]]
        length = max(length - len(span.text), 0)
    return []


def _code_text(members: list[Draft]) -> str:
    """Monospaced text goes back on its grid of characters."""
    margins: dict[tuple[int, int], float] = {}
    for each in members:
        place = each.leaf.page.number, each.passage.flow
        margins[place] = min([margins.get(place, float("inf")), *[line.x0 for line in each.lines]])
    steps = [b.bottom - a.bottom for a, b in pairwise([line for each in members for line in each.lines])]
    leading = min([step for step in steps if step > 0.8 * members[0].main.size], default=0)
    text: list[str] = []
    above: Line | None = None
    for each in members:
        sheet, margin = each.sheet, margins[each.leaf.page.number, each.passage.flow]
        for line in each.lines:
            if above and line.bottom - above.bottom > 1.6 * min(leading, 1.7 * line.size):
                text.append("")
            longest = max(line.words, key=lambda word: len(sheet.text[word]))
            pitch = max((sheet.x1[longest] - sheet.x0[longest]) / len(sheet.text[longest]), 0.1)
            row, end = "", margin
            for word in line.words:
                spaces = max(round((sheet.x0[word] - end) / pitch), bool(row) and not sheet.glued[word])
                row, end = row + " " * min(spaces, WIDEST_CODE_GAP) + sheet.text[word], sheet.x1[word]
            text.append(row)
            above = line
    return "\n".join(text)
