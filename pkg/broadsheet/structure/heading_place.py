"""Points for and against a passage being a heading, from its place among the others."""

import re

from broadsheet.model.geometry import x_overlap
from broadsheet.model.page import Figure
from broadsheet.model.wording import CAPTION, DIVISION, MARKER, RIGHT_TO_LEFT, SALUTATION, ends_sentence
from broadsheet.structure.body import Body
from broadsheet.structure.drafts import Draft
from broadsheet.structure.heading_evidence import DISPLAY_SIZE, LARGE_SIZE, SHORT_LINE, is_text
from broadsheet.structure.heading_signs import NUMBERING

PAGE_FOOT = 0.6  # of the page's height: below this, what a heading heads may have moved to the next page
ADRIFT = 8  # em under the text, which no heading is
LABEL_REACH = 3  # em from a chart
LONGEST_PLAIN = 8  # words of a heading that only space sets off

_FAREWELL = re.compile(r"(?i)yours |(?:\w+ ){0,2}(?:regards|wishes|sincerely|faithfully)$")
_MEASURE = re.compile(r"[(%\d]|: ")  # the title of a table or a chart gives its years or its unit


def place_evidence(drafts: list[Draft], at: int, body: Body) -> float:
    """A heading has space above it, and leads into text."""
    draft, before = drafts[at], drafts[at - 1] if at else None
    after = [each for each in drafts[at + 1 : at + 6] if each.role not in ("furniture", "footnote")]
    if not after:
        if draft.passage.space_above < 0.7 * body.size and _is_stray_label(draft, drafts[max(at - 16, 0) : at]):
            return -3.5
        return _last_line_evidence(draft, before, body)
    score = _spacing_evidence(draft, before, after[0], body) - 0.75 * (not any(map(_is_substance, after)))
    earlier = drafts[max(at - 3, 0) : at]
    if _is_display_sentence(draft, earlier, body) or _is_chart_title(draft, earlier, after[0]):
        score -= 3.5
    if before and before.shares_flow(draft) and draft.passage.space_above < -0.5 * draft.main.size:
        score -= 4  # beside a title, on its line
    if before and before.text.endswith(",") and len(before.text) < SHORT_LINE > len(after[0].text):
        score -= 2  # the name under a letter
    if draft.main.size < DISPLAY_SIZE * body.size and not NUMBERING.match(draft.text):
        score -= _label_evidence(draft, drafts[at + 1 : at + 12])
        close = after[0].shares_flow(draft) and after[0].passage.space_above < 1.5 * draft.main.size
        if _hangs_from_figure(draft, earlier, after[0]) or not (
            close or draft.main.style.bold or _opens_text(after[0])
        ):
            score -= 5 * _is_stray_label(draft, drafts[max(at - 16, 0) : at])
        score -= 1.25 * any(_is_fellow_line(draft, other) for other in (before, after[0]) if other)
        score -= 2 * (_is_pushed_right(draft) or (before is not None and _is_legend(draft, before, after[0], body)))
    return score


def _is_substance(draft: Draft) -> bool:
    return len(draft.text) > SHORT_LINE or draft.role in ("table", "contents", "caption") or is_listed(draft)


def is_listed(draft: Draft) -> bool:
    return bool(draft.lines) and (draft.lines[0].bulleted or MARKER.match(draft.text) is not None)


def _opens_text(draft: Draft) -> bool:
    return _is_paragraph(draft) or is_listed(draft)


def _is_paragraph(draft: Draft) -> bool:
    whole = len(draft.lines) > 1 or (len(draft.text) > SHORT_LINE and draft.text[-1] in ".:")
    return whole and draft.text[0].isupper()


def _last_line_evidence(draft: Draft, before: Draft | None, body: Body) -> float:
    """A title may have a page to itself, and a heading may be stranded at the foot of an extract."""
    if before is None:
        return -1.5 * draft.text.endswith(".")
    if DIVISION.fullmatch(before.text) and before.main.size <= draft.main.size:
        return 0.5
    closes_section = before.item is not None or (len(before.text) > SHORT_LINE and ends_sentence(before.text))
    if not closes_section or draft.passage.space_above < 0.7 * body.size or _is_pushed_right(draft):
        return -1.5
    if draft.passage.space_above > ADRIFT * draft.main.size and draft.main.size < 1.5 * body.size:
        return -1.5  # a foot line
    large = draft.main.size > LARGE_SIZE * body.size
    if draft.text[-1] in ".!" and (not large or sum([word.islower() for word in draft.text.split()]) > 4):
        return -3.5  # a closing remark
    stranded = draft.passage.box.bottom > PAGE_FOOT * draft.leaf.page.height and before.role != "table"
    return 0.5 if stranded or NUMBERING.match(draft.text) or DIVISION.match(draft.text) else 0.25 if large else -0.5


def _is_display_sentence(draft: Draft, earlier: list[Draft], body: Body) -> bool:
    """A standfirst or a pull quote. Only at the head of a page, as on a slide, is a whole sentence a title."""
    text = draft.text
    quoted = text[0] in '“"' and text[-1] in '”"'
    closed = (quoted or text[-1] == ".") and draft.main.size > LARGE_SIZE * body.size
    sentence = closed and sum([word.islower() for word in text.split()]) > 6
    if not (sentence or text[-1] == "。") or NUMBERING.match(text):
        return False
    above = [each for each in earlier if each.lines and each.leaf is draft.leaf]
    return quoted or any(len(each.lines) > 1 or each.main.size > draft.main.size for each in above)


def _is_chart_title(draft: Draft, earlier: list[Draft], follows: Draft) -> bool:
    """It stands between a caption and the figure that the caption belongs to."""
    if follows.role != "figure" or not earlier or earlier[-1].role != "caption" or earlier[-1].leaf is not draft.leaf:
        return False
    return not any(each.item for each in earlier) and draft.passage.space_above < 2.5 * draft.main.size


def _is_stray_label(draft: Draft, earlier: list[Draft]) -> bool:
    """It stands at the side or the foot of a chart, with only other scraps read since."""
    for other in reversed(earlier):
        if isinstance(other.item, Figure) and other.leaf is draft.leaf and _has_values(other.item):
            chart, box, reach = other.item.box, draft.passage.box, LABEL_REACH * draft.main.size
            return box.top > chart.top and x_overlap(box, chart) > -reach and box.top < chart.bottom + reach
        if other.role != "paragraph" or len(other.text) > SHORT_LINE:
            break
    return False


def _hangs_from_figure(draft: Draft, earlier: list[Draft], follows: Draft) -> bool:
    """It is set in from the margin, and nearer to what is above than to what follows, as an axis's title is."""
    place, size = draft.passage, draft.main.size
    if place.box.x0 < place.column.x0 + 3 * size or not any(each.role == "figure" for each in earlier):
        return False
    return place.space_above < size and place.space_above < follows.passage.box.top - place.box.bottom


def _has_values(figure: Figure) -> bool:
    return any(line.text[0].isdigit() for line in figure.lines)


def _is_pushed_right(draft: Draft) -> bool:
    """As a date, a signature or the word over a column of page numbers is."""
    box, column = draft.passage.box, draft.passage.column
    flush = column.x1 - box.x1 < draft.main.size and box.x0 > column.x0 + 0.55 * column.width
    on_axis = abs(box.x0 + box.x1 - draft.leaf.page.width) < 0.1 * draft.leaf.page.width
    return flush and not on_axis and not RIGHT_TO_LEFT.search(draft.text)


def _is_legend(draft: Draft, before: Draft, follows: Draft, body: Body) -> bool:
    """Small type that lies closer to the picture above it than to the text below."""
    if before.role != "figure" or before.leaf is not draft.leaf or draft.main.style.bold:
        return False
    gap = draft.passage.box.top - before.passage.box.bottom
    close = 0 < gap < 1.2 * body.size and (draft.main.style.italic or gap < follows.passage.space_above)
    return close and draft.main.size < 0.95 * body.size


def _spacing_evidence(draft: Draft, before: Draft | None, follows: Draft, body: Body) -> float:
    box, above, size = draft.passage.box, draft.passage.space_above, draft.main.size
    below = follows.passage.space_above if follows.shares_flow(draft) else None
    opens_column = before is None or (not before.shares_flow(draft) and not above)
    under_heading = before is not None and len(before.lines) == 1 and _is_grander(before, draft)
    score = 0.0
    if opens_column or under_heading or above > 0.7 * body.size:
        score += 0.5 + 0.25 * (below is not None and (opens_column or under_heading or above > below - 0.15 * size))
        score += 0.25 * (below is not None and _opens_text(follows))
    elif before and (before.role == "caption" or ends_sentence(before.text or ".")) and _is_paragraph(follows):
        score += 0.5  # between two whole paragraphs
    elif above < 0.35 * size:
        score -= 0.5
    if len(follows.lines) > 1 and draft.is_centred:
        score += 0.5  # centred over a paragraph
    if follows.role == "contents" and opens_column:
        score += 0.75
    if below is not None and below < 0.6 * size and follows.text[0].islower() and size < 1.25 * follows.main.size:
        score -= 1.5  # the start of a sentence
    if before and before.role == "caption" and before.shares_flow(draft) and above < 0.6 * size:
        bare = CAPTION.fullmatch(before.text.rstrip(".:"))
        score -= 6 if bare else 2 * (size < 1.1 * before.main.size)  # the rest of a caption
    if before and before.shares_flow(draft) and above < 0.6 * size and box.x0 > before.passage.box.x0 + 0.5 * size:
        score -= 2 * bool((marker := MARKER.match(before.text)) and not marker["ordinal"])  # more of a list item
    return score


def _is_grander(above: Draft, draft: Draft) -> bool:
    capitals = above.role == "paragraph" and above.text.isupper() and above.main.style.bold and not draft.text.isupper()
    return len(above.text) < 80 and (above.main.size > draft.main.size or capitals)


def _label_evidence(draft: Draft, following: list[Draft]) -> float:
    """That it is the title of a chart or a table, or a label in a diagram."""
    follows = following[0]
    substance = next((each for each in following if len(each.text) > 100 or each.role in ("caption", "table")), None)
    before_caption = (
        substance and substance.role == "caption" and substance.text[0] in "Ff" and substance.leaf is draft.leaf
    )
    box, below, size = draft.passage.box, follows.passage.box, draft.main.size
    if substance and before_caption and not follows.item:
        at_margin = draft.shares_flow(substance) and box.x0 < draft.passage.column.x0 + size
        return 0 if at_margin or (follows is not substance and follows.text.endswith(".")) else 2
    if not follows.item or follows.leaf is not draft.leaf or below.top - box.bottom > 1.5 * size:
        return 0
    set_in = box.x0 > max(below.x0, draft.passage.column.x0) + 2 * size
    if follows.role == "figure":
        return 2.5 if set_in or below.top < box.top else 0 if before_caption else 0.5
    describes = len(draft.text) > SHORT_LINE or _MEASURE.search(draft.text) is not None
    centred = set_in and abs(box.x0 + box.x1 - below.x0 - below.x1) < 2 * size
    return 2.5 if centred else 0.75 * (describes and below.top - box.bottom < 0.8 * size)


def _is_fellow_line(draft: Draft, other: Draft) -> bool:
    """Lines in one type, one right after the other, are an address or a list of names."""
    if not other.shares_flow(draft) or len(other.text) > 80 or other.text.isupper() != draft.text.isupper():
        return False
    a, b = draft.passage.box, other.passage.box
    close = max(a.top - b.bottom, b.top - a.bottom) < 0.5 * draft.main.size
    return close and other.main.style == draft.main.style and abs(other.main.size - draft.main.size) < 0.1


def is_set_off_by_space(drafts: list[Draft], at: int) -> bool:
    """A few words with no stop, alone between two paragraphs, and marked as a title by their case or place."""
    draft = drafts[at]
    text = draft.text
    if len(draft.lines) > 1 or not (text[-1].isalpha() and 0 < at < len(drafts) - 1):
        return False
    before, follows, size = drafts[at - 1], drafts[at + 1], draft.main.size
    if not all(
        len(each.lines) > 1 and each.shares_flow(draft) and each.role == "paragraph" for each in (before, follows)
    ):
        return False
    above, below = draft.passage.space_above, follows.passage.space_above
    number = NUMBERING.match(text)
    words = text[number.end() if number else 0 :].split()
    if above < 0.7 * size or len(words) > LONGEST_PLAIN or not (words[0][0].isupper() and follows.text[0].isupper()):
        return False
    if before.text[-1] == ":" or not ends_sentence(before.text) or not is_text(follows, draft) or "," in text:
        return False
    if before.text[-1] in '”"' or SALUTATION.match(text) or _FAREWELL.match(text):
        return False  # who is quoted, or the civilities of a letter
    title_case = len(words) > 1 and all(word[0].isupper() for word in words if len(word) > 4 or word is words[-1])
    return above > below + 0.4 * size or (above > below - 0.15 * size and (title_case or draft.is_centred))
