"""What the wording and type of the rows at the edge of a page say: furniture above zero, content below."""

import re
from itertools import pairwise
from typing import Literal

from broadsheet.layout.measures import is_long
from broadsheet.model.lines import Line
from broadsheet.model.wording import CAPTION, FIELD, LEADER, MARKER, NOTE, ends_sentence
from broadsheet.tables.wording import MONEY

Edge = Literal["top", "bottom"]

CONTENT = -9.0
CERTAIN = 2.5
LONGEST_LABEL = 27  # characters

_NUMBER = r"(?:[A-Z]{0,2}-?\d{1,6}|[ivxlc]{1,7}|[IVX]{2,6})"
FOLIO = re.compile(
    rf"[-–—|(\[•·~ ]*(?i:(?:page|p\.|pg\.?|seite|p[aá]gina|стр\.|p a g e)\s*\|?\s*)?{_NUMBER}"
    r"(?:\s*(?:of|/|von|de|sur|-|–)\s*\d{1,5})?(?:\s*\|\s*(?i:p ?a ?g ?e))?[-–—|)\]•·~ ]*"
)
_FOLIO_WITHIN = re.compile(r"^\d{1,4}\s*[|•·/]|[|•·]\s*\d{1,4}$|(?i:\bpage\s+\d+)|\b\d+\s+of\s+\d+$")
_NUMBER_AT_END = re.compile(r"^\d{2,4} \D{12,}$|^\D{16,} \d{1,4}$")
_RIGHTS = re.compile(
    r"©|copyright (?:\(c\) )?\d|rights reserved|downloaded (?:from|by|on)|is(?<!\wis)[sb]n\b|licen[sc]ed (?:to|under)"
)
_NOTICE = re.compile(r"copyright\b|(?:\w+ ){0,3}confidential$")
_IMPRINT = re.compile(
    r"(?i)www\.|https?://|\bdoi\b|\bvol(?:ume)?\b\.?\s*\d|\bet al\b|\bjournal\b|\S@\S|\b(?:tel|fax|phone)\b|\s[|•]\s"
    r"|\d{3}[-.]\d{4}\b|\b\d{1,4}[/.-]\d\d?[/.-]\d{2,4}\b|\d\s?\(\d{1,4}\)|\bpp?\. ?\d+|(?:\bno?\.|№|\bnúm\.) ?\d"
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_PERIOD = re.compile(r"(?:\w+\.? )?(?:19|20)\d\d ?(?:[-–—]|to) ?(?:(?:\w+\.? )?(?:19|20)\d\d|[^\W\d]+)")
_PRICE = re.compile(r"[$€£¥] ?\d")
_IMPRINT_LABEL = re.compile(r"(?i)doi|[ep]?-?is[sb]n|url|e-?mail")
# What tells one invoice, account or contract from another is content wherever it stands.
IDENTIFIER = re.compile(
    r"(?i)\b(?:invoice|account|order|policy|contract|customer|reference|ref|statement|case|vat|iban|sort code|due"
    r"|rechnung\w*|konto\w*|facture|factura)\b\.?(?: (?:no|nr|number|id|date|period|reg)\b\.?)?[:# ]+[A-Z/-]*\d"
)
_BARRED_NUMBER = re.compile(r"\d(?:\.\d\d?)* \| ")
_SURE_NOTE = re.compile(r"[*∗†‡]{1,3} ?[^*∗†‡]{12}|Sources?: \w")


def wording_evidence(rows: list[list[Line]], edge: Edge, em: float, ordinary_size: float) -> float:
    """The rows come in order from the edge inwards."""
    lines = [line for row in rows for line in row]
    opening = rows[0] if edge == "top" else rows[-1]
    first, main = opening[0], max(lines, key=lambda line: len(line.text))
    text = " ".join([line.text for line in lines])
    if len(text) < 200 and all(line.tag and line.tag.role == "Artifact" for line in lines):
        return CERTAIN
    folios = [line for line in lines if FOLIO.fullmatch(line.text)]
    running = not folios and main.size > 0.95 * em and _is_running_text(main)
    rights = bool(_RIGHTS.search(lower := text.lower()) or _NOTICE.match(lower))
    if (running and not rights) or _are_cells(rows, em) or IDENTIFIER.search(text):
        return CONTENT
    if len(folios) == len(lines):
        return CERTAIN if len(lines) <= 2 and main.size < 1.7 * ordinary_size else CONTENT
    captioned = any(CAPTION.match(line.text) for line in (opening if edge == "bottom" else [first]))
    if captioned or LEADER.search(text) or (len(lines) == 1 and main.tag and main.tag.role[0] == "H"):
        return CONTENT

    sentence = _is_sentence(main)
    section_number = first.style.bold and main.style.bold and len(first.text) < 3
    tab = (4.5 if section_number else 2.5) * em
    label = len(opening) > 1 and opening[1].x0 - first.x1 < tab and (first in folios or MARKER.fullmatch(first.text))
    if not rights and (_PRICE.search(text) or len(folios) > 2 or _run_on(lines, len(rows), em)):
        return CONTENT
    if edge == "top" and len(rows) == 1 and main.size > 0.98 * em and _is_barred_heading(text, first, main):
        return CONTENT
    if edge == "bottom" and any(_SURE_NOTE.match(line.text) for line in lines):
        return CONTENT
    noted = edge == "bottom" and len(text) > 12 and first.size < 1.02 * em and not _FOLIO_WITHIN.match(first.text)
    raised = not first.uniform or (label and first.size < 0.9 * main.size)
    if (
        noted
        and (label or NOTE.match(first.text))
        and (raised or any(map(_is_sentence, lines)) or _is_running_text(main))
        and not (rights and label)
    ):
        return CONTENT  # a footnote

    evidence = _type_evidence(main, len(rows), edge, em, ordinary_size)
    if any(line is not first or not label for line in folios) or _FOLIO_WITHIN.search(text):
        evidence += 2.0
    elif label:  # a numbered heading, or a page number before the head
        evidence += 0.5 if first.text.isdigit() and not main.style.bold and main.size < 1.02 * em else -1.5
    if rights or (_IMPRINT.search(text) and not (sentence and _is_running_text(main))):
        evidence += 1.5 + 0.5 * rights
    elif sentence and (is_long(main) or main.text[0].islower()):
        evidence -= 1.5
    elif _YEAR.search(text) or (_NUMBER_AT_END.search(main.text) and not main.style.bold):
        evidence += 0.5
    if edge == "top":
        return evidence - 1.5 * _is_field(main.text)
    return evidence + 0.5 * (not sentence)  # no heading ends a page


def _is_field(text: str) -> bool:
    """A short label with a number or a few words after it, as "Account number: 123" is, or with none yet."""
    label = FIELD.match(text + " _")
    if not label or label.end() > LONGEST_LABEL or _IMPRINT_LABEL.match(text):
        return False
    value = text[label.end() :].split()
    return len(value) < 4 or any(map(str.isdigit, value[0]))


def _is_barred_heading(text: str, first: Line, main: Line) -> bool:
    """Some journals set a bar between a section's number and its title, as others do beside the page number."""
    number = _BARRED_NUMBER.match(text)
    return number is not None and ("." in number[0] or (first.style.bold and main.style.bold and text.isupper()))


def _is_sentence(line: Line) -> bool:
    opens_lower = line.text[0].islower() and line.text.split()[0].rstrip(",").isalpha()
    return opens_lower or (ends_sentence(line.text) and not line.text.isupper())


def _is_running_text(line: Line) -> bool:
    """Mostly words in lower case, unlike a title or an imprint."""
    words = line.text.split()
    lower = sum([word.isalpha() and word.islower() for word in words])
    return lower >= 5 and 2 * lower > len(words) and (_is_sentence(line) or len(words) > 11)


def _are_cells(rows: list[list[Line]], em: float) -> bool:
    """A row of a table, its total, the years over its columns, or a post and the years in it."""
    return any(
        sum([b.x0 - a.x1 > 1.5 * em for a, b in pairwise(row)]) > 3
        or any(MONEY.fullmatch(line.text) for line in row)
        or (len(row) == 2 and row[0].size > 0.98 * em and _PERIOD.fullmatch(row[1].text) is not None)
        or sum([_YEAR.fullmatch(line.text) is not None for line in row]) > 1
        for row in rows
    )


def _run_on(lines: list[Line], row_count: int, em: float) -> bool:
    """The ends of columns, or the lines of a note."""
    wrapped = [line for line in lines if line.text[0].islower() and len(line.words) > 3 and _is_sentence(line)]
    return len(wrapped) > 1 or (row_count > 1 and any(line.size > 0.9 * em for line in wrapped))


def _type_evidence(main: Line, row_count: int, edge: Edge, em: float, ordinary_size: float) -> float:
    evidence = -(1.0 if edge == "top" else 0.5) * max(row_count - 2, 0)  # a deep block at the top is a letterhead
    if main.size < 0.95 * em:
        return evidence + (1.5 if edge == "top" and not main.style.bold else 1.0)
    if edge == "top" and main.size > 1.15 * ordinary_size:
        return evidence - (2.5 if main.size > 1.45 * ordinary_size else 1.5)
    if edge == "top" and main.style.bold:
        return evidence - 0.75
    return evidence - (row_count > 1 and is_long(main))
