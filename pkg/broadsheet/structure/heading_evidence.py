"""Points for and against a passage being a heading, from its type and its wording."""

import re
from itertools import pairwise

from broadsheet.model.content import WHITE, Style
from broadsheet.model.lines import Line
from broadsheet.model.wording import DIVISION, FIELD, dangles, ends_sentence
from broadsheet.structure.body import Body
from broadsheet.structure.drafts import Draft
from broadsheet.structure.heading_signs import NUMBERING, Face

# Points for type above so many times the size of the body.
SIZE_EVIDENCE = ((1.35, 3.0), (1.14, 2.25), (1.08, 1.5), (1.06, 1.0), (0.88, 0.0), (0.0, -1.25))
LARGE_SIZE = 1.14  # times the body size: plainly a step up
DISPLAY_SIZE = 1.25  # times the body size: too large for a label or a lead-in
SHORT_LINE = 40  # characters: anything longer is text rather than a label
# Contracts set their connecting words and their warnings in capitals.
_RECITAL = re.compile(
    r"(?:(?:BY AND )?(?:BETWEEN|AMONG)|WHEREAS|IN WITNESS WHEREOF|AND|NOW,? THEREFORE|.*\bAS FOLLOWS)\W*$"
)
_SIGNATORY = re.compile(r"(?:Dr|Prof|Mrs?|Ms)\.? [A-Z]\S+(?: [A-Z]\S+){1,2}$|(?:[A-Z]\S* ){1,3}[A-Z]\S+, (?:MD|PhD)\b")
_QUOTED_WORDS = re.compile(r'[“"‘][^”"’,.]{2,25}[”"’] [^\W\d]')  # a term, not a quotation
_CODE = re.compile(r"(?!\D*(?:19|20)\d\d\b)\S*\d{4}\S*")  # the value in "Order number: A-1043"
_WARNING = re.compile(r"\b(?:SHALL|MUST|HEREBY|LIABLE|DISCLAIMS|EXCLUDES|AS IS|(?:IS|ARE|WILL|DOES|DO|MAY) NOT)\b")


def type_evidence(draft: Draft, face: Face, body: Body, before: Draft | None, following: list[Draft]) -> float:
    own = draft.main.style
    if not face.capitals and body.text_types and (round(draft.main.size, 1), own) in body.text_types:
        return 0
    text = next((each.main for each in following if is_text(each, draft)), None)
    above = before.main if before and not face.bold and len(before.lines) > 2 else None
    for line in () if face.capitals else (text, above):
        if line and _is_set_like(line, own, face.size):
            return 0
    below = text or (following[0].main if face.bold and following and len(following[0].text) > SHORT_LINE else None)
    heads_small_print = below is not None and below.size <= face.size + 0.3
    among_capitals = face.capitals and bool(following) and _is_shouted_like(following[0], draft)
    small_capitals = face.capitals and text is not None and face.size > 0.72 * body.size
    scale = max(face.size / body.size, heads_small_print or small_capitals)
    score = next((points for least, points in SIZE_EVIDENCE if scale > least), 0.0)
    score += 1.75 * (face.capitals and not among_capitals)
    if draft.lines[0].style == body.style == draft.lines[-1].style:
        return score

    styles = _word_styles(draft)
    ends = styles[0], styles[-1]  # emphasis seldom covers both
    if face.bold and not body.style.bold:
        whole = all(style.bold or style.math or style.italic for style in ends)
        score += 2 if whole and not _is_field(draft, styles) else -1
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


def _is_shouted_like(other: Draft, draft: Draft) -> bool:
    """Capitals set nothing off from more capitals in the same type right below, as in a listing or on a form."""
    if not (other.text.isupper() and other.shares_flow(draft)) or other.passage.space_above > 0.6 * draft.main.size:
        return False
    return _is_set_like(other.main, draft.main.style, draft.main.size)


def _word_styles(draft: Draft) -> list[Style]:
    if len(draft.lines) == 1 and draft.main.uniform:
        return [draft.main.style]
    sheet = draft.sheet
    text, style, styles = sheet.text, sheet.style, sheet.styles
    words = [word for line in draft.lines for word in line.words]
    return [styles[style[word]] for word in words if text[word][0].isalpha()] or [draft.main.style]


def _is_field(draft: Draft, styles: list[Style]) -> bool:
    """Bold at both ends with plain words between: labels and their values, as in "Received: May 2 Accepted"."""
    plain = sum([not (style.bold or style.italic or style.math or style.mono) for style in styles])
    return plain > 0 and FIELD.match(draft.text) is not None


def _colour_evidence(color: int) -> float:
    """White is reversed out of a band. A hue calls for attention, and grey may as well play a line down."""
    channels = color.to_bytes(3)
    return 2 if color == WHITE else 1.5 if max(channels) - min(channels) > 48 else 1.25


def _is_set_like(text: Line, style: Style, size: float) -> bool:
    other = text.style
    same_ink = other.color == style.color and other.underlined == style.underlined
    return abs(text.size - size) < 0.5 and other[:3] == style[:3] and same_ink


def is_text(draft: Draft, heading: Draft) -> bool:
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
    titled = text[-1] == "?" or (number and text[-1].isalpha() and len(draft.lines) == 1)
    if _RECITAL.match(text) or (len(title) > SHORT_LINE and not titled and (shouted or _WARNING.search(text))):
        score -= 4.5 * (draft.main.size < DISPLAY_SIZE * body.size)
    if number and text[-1].isalpha() and dangles(text):
        score -= 1  # a clause that leads on to the next
    if _SIGNATORY.match(text) and draft.main.size < LARGE_SIZE * body.size:
        score -= 2
    if (label := FIELD.match(text)) and _CODE.fullmatch(text, label.end()) and not DIVISION.match(text):
        score -= 2.5 * (draft.main.size < DISPLAY_SIZE * body.size)
    if text[0] in "([" or (text[0] in '“"‘' and not _QUOTED_WORDS.match(text)):
        score -= 0 if number else 1.5
    x0, x1, wide, first = draft.sheet.x0, draft.sheet.x1, 2.5 * draft.main.size, 2 if number else 0
    gaps = [a for line in draft.lines for a, b in pairwise(line.words[first:]) if x0[b] - x1[a] > wide]
    score -= 2 * min(len(gaps), 2)  # cells of a row
    paragraph = len(draft.lines) > 2 or (text[-1] == "." and len(title) > 1.5 * SHORT_LINE)
    if paragraph and not draft.main.style.bold and draft.main.size < 1.35 * body.size:
        score -= 1  # on a page of small print
    length = len(title) * min(body.size / draft.main.size, 1)
    return score - (0 if length < 90 else 0.5 if length < 140 else 1.25)
