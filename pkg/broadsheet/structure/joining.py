"""Join the parts of a paragraph across column ends, floats, footnotes and page ends."""

import re
from itertools import islice

from broadsheet.model.wording import RIGHT_TO_LEFT, ends_sentence
from broadsheet.structure.body import Body
from broadsheet.structure.drafts import Draft

LOOK_BACK = 80  # drafts that may interrupt a paragraph: a page of figures has many
MOST_PAGES_BETWEEN = 6
INDENT = 0.5  # em
SIZE_SLACK = 0.04
RUNNING = ("paragraph", "list_item", "quote")
_ENDS_IN_CODE = re.compile(r"\d{4}[\d-]*$")  # "no. 2026-101" is no stop with a citation after it


def join_parts(drafts: list[Draft], body: Body) -> list[Draft]:
    """An interruption ends up after the paragraph that it interrupted."""
    joined: list[Draft] = []
    for draft in drafts:
        owner = _owner(draft, joined, body) if joined and draft.lines and not draft.label else None
        if owner:
            owner.sequels.append(draft)
        else:
            joined.append(draft)
    return joined


def _owner(draft: Draft, earlier: list[Draft], body: Body) -> Draft | None:
    previous = earlier[-1]
    if draft.role in ("code", "formula"):
        adjoins = previous.role == draft.role and (draft.role == "code" or _is_next_line(previous.last, draft))
        return previous if adjoins else None
    if draft.role not in ("paragraph", "quote") or draft.fixed:
        return None
    if previous.role == "caption" and _continues_caption(previous, draft, body):
        return previous
    if previous.role == "list_item" and _hangs_under(previous, draft):
        return previous
    return _interrupted_paragraph(draft, earlier, body)


def _hangs_under(item: Draft, draft: Draft) -> bool:
    """A line that was broken by hand inside an item starts right under the item's text."""
    first, size = item.lines[0], draft.main.size
    if not item.last.shares_flow(draft) or draft.passage.space_above > 0.45 * size or len(first.words) < 2:
        return False
    text = first.x0 if first.bulleted else item.sheet.x0[first.words[1]]
    return abs(draft.lines[0].x0 - text) < 0.3 * size and abs(item.main.size - size) < 0.3 and item.shares_flow(draft)


def _interrupted_paragraph(draft: Draft, earlier: list[Draft], body: Body) -> Draft | None:
    """Look back for it. A draft that begins in mid-sentence is owed a beginning, and looks further."""
    mid_sentence, floated = draft.text[0].islower(), False
    for other in islice(reversed(earlier), LOOK_BACK):
        last = other.last
        if draft.leaf.page.number - last.leaf.page.number > MOST_PAGES_BETWEEN:
            break
        if other.role in ("heading", "code") or other.displayed:
            in_the_way = other is earlier[-1] if other.role == "code" else other.shares_flow(draft)
            if in_the_way or not mid_sentence:
                break
        elif other.role in ("formula", "contents", "placeholder"):
            break
        elif _could_run_into(other, draft, body):
            if last.shares_flow(draft) and not floated:
                return other if other is earlier[-1] and _runs_on_in_place(last, draft) else None
            if _continues(other, draft, body):
                return other
            is_main_text = len(last.lines) > 3 and last.passage.column.width > 0.8 * draft.passage.column.width
            if not mid_sentence or (is_main_text and ends_sentence(last.text)):
                break
        floated = floated or other.item is not None
    return None


def _could_run_into(other: Draft, draft: Draft, body: Body) -> bool:
    is_note = other.role == "footnote" and draft.main.size < 0.96 * body.size
    return (is_note or other.role in RUNNING) and _same_type(other.last, draft)


def _is_next_line(above: Draft, draft: Draft) -> bool:
    return above.shares_flow(draft) and draft.passage.box.top - above.passage.box.bottom < 0.9 * draft.main.size


def _continues_caption(caption: Draft, draft: Draft, body: Body) -> bool:
    """The title under a bare label, or the rest of a caption that is set in two columns."""
    last = caption.last
    if last.shares_flow(draft):
        bare = len(caption.text) < 14 and not caption.sequels and len(draft.lines) <= 3
        narrow = last.main.style == draft.main.style and len(draft.text) < len(last.text) and _starts_alike(last, draft)
        unfinished = not ends_sentence(last.text) and abs(last.main.size - draft.main.size) < 0.3
        wraps = unfinished and (narrow or _is_full(last))
        return (bare or wraps) and _is_next_line(last, draft)
    beside = last.leaf is draft.leaf and abs(last.passage.box.top - draft.passage.box.top) < draft.main.size
    return beside and _same_type(last, draft) and draft.main.size < 0.96 * body.size


def _starts_alike(above: Draft, draft: Draft) -> bool:
    """The next line of a text that is set to the width of its picture, not of the column."""
    return draft.passage.space_above < 0.4 * draft.main.size and abs(above.lines[-1].x0 - draft.lines[0].x0) < 1


def _same_type(before: Draft, after: Draft) -> bool:
    a, b = before.main, after.main
    slack = SIZE_SLACK if before.leaf.page.source == "text" else 5 * SIZE_SLACK
    if abs(a.size - b.size) > slack * a.size or before.passage.angle != after.passage.angle:
        return False
    if a.style.font == b.style.font:
        return True
    fonts = {line.style.font for line in before.lines[-4:]}
    return any(line.style.font in fonts for line in after.lines[:4]) or (
        a.style.bold == b.style.bold and after.text[0].islower()
    )


def _runs_on_in_place(before: Draft, after: Draft) -> bool:
    """A tall symbol or a loose line opened the spacing in mid-sentence."""
    near = after.passage.space_above < 1.6 * after.main.size
    return (
        near
        and after.text[0].islower()
        and before.text[-1] not in ".:;!?"
        and _is_full(before)
        and len(before.text) > 40
    )


def _is_full(draft: Draft, slack: float = 6.0) -> bool:
    line, column = draft.lines[-1], draft.passage.column
    if RIGHT_TO_LEFT.search(line.text):
        return line.x0 - column.x0 < slack * line.size
    edge = max([each.x1 for each in draft.lines[-6:]]) if len(draft.lines) > 2 else column.x1
    return edge - line.x1 < slack * line.size and line.x1 - line.x0 > 7 * line.size


def _continues(owner: Draft, draft: Draft, body: Body) -> bool:
    last, first = owner.last, draft.lines[0]
    ended, lower = ends_sentence(last.text) and not (last.text[-1] == ":" and _is_full(last)), first.text[0].islower()
    if lower and not ended:
        return _is_full(last, 14) or len(last.lines) > 1
    if not _is_full(last):
        return False
    tag = last.lines[-1].tag
    if tag and first.tag and tag.role == "P" and tag.element == first.tag.element and not last.shares_flow(draft):
        return True
    margin = draft.lines[1].x0 if len(draft.lines) > 1 else draft.passage.column.x0
    if owner.role != "list_item" and abs(first.x0 - margin) > INDENT * first.size:
        return False
    width = draft.passage.column.width
    if draft.leaf is last.leaf and not draft.shares_flow(last) and abs(last.passage.box.width - width) > 0.45 * width:
        return False  # a sidebar, or the text above a set of columns
    if not ended:
        first_line = last.passage.box.width > 0.6 * width and (len(last.lines[0].words) > 3 or not last.text.isascii())
        sentence = len(draft.lines) > 1 or (ends_sentence(draft.text) and not _ENDS_IN_CODE.search(draft.text))
        return len(last.lines) > 1 or (first_line and sentence)
    if owner.role != "paragraph" or draft.sheet.style_of(first.words[0]).bold or abs(first.size - body.size) > 0.5:
        return False
    # The sentence ended with the column. Indents tell whether the paragraph did; so does a justified last line.
    above = last.lines[-2] if len(last.lines) > 1 else None
    flush = above is not None and abs(above.x1 - last.lines[-1].x1) < 0.15 * first.size
    if last.shares_flow(draft) or (not flush and _is_justified(last)):
        return flush
    return flush or (body.indents and len(draft.lines) + _is_full(last, 1.0) > 1)


def _is_justified(draft: Draft) -> bool:
    ends = [line.x1 for line in draft.lines[-4:-1]]
    return len(ends) > 1 and max(ends) - min(ends) < 0.5
