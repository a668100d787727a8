"""Points for and against a passage being a heading, from its type, its wording and its place."""

import re
from itertools import pairwise

from broadsheet.model.content import WHITE, Style
from broadsheet.model.lines import Line
from broadsheet.model.wording import CAPTION, DIVISION, MARKER, RIGHT_TO_LEFT, ends_sentence
from broadsheet.structure.body import Body
from broadsheet.structure.drafts import Draft
from broadsheet.structure.heading_signs import NUMBERING, Face

# Points for type above so many times the size of the body.
SIZE_EVIDENCE = ((1.35, 3.0), (1.14, 2.25), (1.08, 1.5), (1.06, 1.0), (0.88, 0.0), (0.0, -1.25))
LARGE_SIZE = 1.14  # times the body size: plainly a step up
DISPLAY_SIZE = 1.25  # times the body size: too large for a label or a lead-in
SHORT_LINE = 40  # characters: anything longer is text rather than a label
PAGE_FOOT = 0.6  # of the page's height: below this, what a heading heads may have moved to the next page
LONGEST_PLAIN = 8  # words of a heading that only space sets off
# Contracts set their connecting words and their warnings in capitals.
_RECITAL = re.compile(
    r"(?:(?:BY AND )?(?:BETWEEN|AMONG)|WHEREAS|IN WITNESS WHEREOF|AND|NOW,? THEREFORE|.*\bAS FOLLOWS)\W*$"
)
_SIGNATORY = re.compile(r"(?:Dr|Prof|Mrs?|Ms)\.? [A-Z]\S+(?: [A-Z]\S+){1,2}$")
_MEASURE = re.compile(r"[(%\d]|: ")  # the title of a table or a chart gives its years or its unit
_WARNING = re.compile(r"\b(?:SHALL|MUST|HEREBY|LIABLE|DISCLAIMS|EXCLUDES|AS IS|(?:IS|ARE|WILL|DOES|DO|MAY) NOT)\b")


def type_evidence(draft: Draft, face: Face, body: Body, before: Draft | None, following: list[Draft]) -> float:
    if not face.capitals and (round(draft.main.size, 1), draft.main.style) in body.text_types:
        return 0
    text = next((each.main for each in following if _is_text(each, draft)), None)
    above = before.main if before and not face.bold and len(before.lines) > 2 else None
    if not face.capitals and any(line and _is_set_like(line, draft.main.style, face.size) for line in (text, above)):
        return 0
    heads_small_print = text is not None and text.size <= face.size + 0.3
    small_capitals = face.capitals and text is not None and face.size > 0.72 * body.size
    scale = max(face.size / body.size, heads_small_print or small_capitals)
    score = next((points for least, points in SIZE_EVIDENCE if scale > least), 0.0) + 1.75 * face.capitals
    if draft.lines[0].style == body.style == draft.lines[-1].style:
        return score

    styles = _word_styles(draft)
    ends = styles[0], styles[-1]  # emphasis seldom covers both
    if face.bold and not body.style.bold:
        score += 2 if all(style.bold or style.math or style.italic for style in ends) else -1
    elif face.italic and not body.style.italic:
        score += all(style.italic for style in ends) or sum([style.italic for style in styles]) > 0.6 * len(styles)
        score += 0.5 * (draft.main.uniform and len(draft.lines) == 1 and draft.text[-1].isalpha())
    if all(style.font != body.style.font for style in ends) and not (draft.main.style.mono or draft.main.style.math):
        if _family(face.font) != _family(body.style.font):
            score += 0.5 if face.bold else 1.0 if face.italic else 1.5
        elif not (face.bold or face.italic or body.style.bold or body.style.italic):
            score += 1  # another weight or width of the text face
    if face.color != body.style.color and all(style.color == face.color and not style.link for style in ends):
        score += _colour_evidence(face.color)
    return score + 2 * all(style.underlined and not style.link for style in ends)


def _word_styles(draft: Draft) -> list[Style]:
    if len(draft.lines) == 1 and draft.main.uniform:
        return [draft.main.style]
    sheet = draft.sheet
    text, style, styles = sheet.text, sheet.style, sheet.content.words.styles
    words = [word for line in draft.lines for word in line.words]
    return [styles[style[word]] for word in words if text[word][0].isalpha()] or [draft.main.style]


def _colour_evidence(color: int) -> float:
    """White is reversed out of a band. A hue calls for attention, and grey may as well play a line down."""
    channels = color.to_bytes(3)
    return 2 if color == WHITE else 1.5 if max(channels) - min(channels) > 48 else 1.25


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
    if before.text[-1] == ":" or not ends_sentence(before.text) or not _is_text(follows, draft) or "," in text:
        return False
    title_case = len(words) > 1 and all(word[0].isupper() for word in words if len(word) > 4 or word is words[-1])
    return above > below + 0.4 * size or (above > below - 0.15 * size and (title_case or _is_centred(draft)))


def _is_centred(draft: Draft) -> bool:
    box, column, size = draft.passage.box, draft.passage.column, draft.main.size
    return box.x0 - column.x0 > 2 * size and abs(box.x0 + box.x1 - column.x0 - column.x1) < size


def _is_set_like(text: Line, style: Style, size: float) -> bool:
    other = text.style
    same_ink = other.color == style.color and other.underlined == style.underlined
    return abs(text.size - size) < 0.5 and other[:3] == style[:3] and same_ink


def _is_text(draft: Draft, heading: Draft) -> bool:
    sentence = len(draft.text) > SHORT_LINE and draft.text[-1] == "." and draft.shares_flow(heading)
    return draft.role == "paragraph" and (len(draft.lines) > 2 or sentence)


def _family(font: str) -> str:
    return font.replace(",", "-").partition("-")[0] if "." not in font else font


def wording_evidence(draft: Draft, body: Body) -> float:
    text = draft.text
    number = NUMBERING.match(text)
    title = text[number.end() :] if number else text
    score = 0.0
    if number:
        score += 1.5 if "." in (number["decimal"] or "") else 0.5
    elif DIVISION.match(text):
        score += 1
    if title[0].islower() and title.split()[0].islower():
        score -= 2
    if text[-1] in ",;":
        score -= 2.5
    elif text[-1] in ".。" and ends_sentence(text):
        score -= 0.75 if len(title) < 30 else 1.75
    elif text[-1] == "!":
        score -= 0.75 * (draft.main.size < 1.1 * body.size)
    elif text[-1] == ":":
        score -= 0.25 if len(title) < 45 else 1.75
    shouted = text[-1] == "." and not number and text.isupper()
    if _RECITAL.match(text) or (len(title) > SHORT_LINE and text[-1] != "?" and (shouted or _WARNING.search(text))):
        score -= 4.5 * (draft.main.size < DISPLAY_SIZE * body.size)
    if _SIGNATORY.match(text) and draft.main.size < LARGE_SIZE * body.size:
        score -= 2
    if text[0] in '([“"':
        score -= 0 if number else 1.5
    x0, x1, wide, first = draft.sheet.x0, draft.sheet.x1, 2.5 * draft.main.size, 2 if number else 0
    gaps = [a for line in draft.lines for a, b in pairwise(line.words[first:]) if x0[b] - x1[a] > wide]
    score -= 2 * min(len(gaps), 2)  # cells of a row
    paragraph = len(draft.lines) > 2 or (text[-1] == "." and len(title) > 1.5 * SHORT_LINE)
    if paragraph and not draft.main.style.bold and draft.main.size < 1.35 * body.size:
        score -= 1  # on a page of small print
    length = len(title) * min(body.size / draft.main.size, 1)
    return score - (0 if length < 90 else 0.5 if length < 140 else 1.25)


def place_evidence(drafts: list[Draft], at: int, body: Body) -> float:
    """A heading has space above it, and leads into text."""
    draft, before = drafts[at], drafts[at - 1] if at else None
    after = [each for each in drafts[at + 1 : at + 6] if each.role not in ("furniture", "footnote")]
    if not after:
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
    return not any(each.item for each in earlier) and draft.passage.space_above < 2 * draft.main.size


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
    if len(follows.lines) > 1 and _is_centred(draft):
        score += 0.5  # centred over a paragraph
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
