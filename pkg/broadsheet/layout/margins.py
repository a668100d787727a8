"""Lines that stand apart in the top or bottom margin and look like running heads, feet or page numbers."""

import re
from itertools import pairwise
from typing import Literal

from broadsheet.layout.measures import is_long
from broadsheet.model.geometry import Box
from broadsheet.model.lines import Line
from broadsheet.model.wording import CAPTION, LEADER, MARKER, ends_sentence

Edge = Literal["top", "bottom"]

MARGIN = 0.13  # of the page height
WIDE_MARGIN = 0.25  # where a book page on a larger sheet still has its folio
APART = 0.65  # em of blank space between a head and the text
TEXT_SIZE = 0.0128  # of the page height: ordinary type, even on a page of small print
MOST_ROWS = 5
ENOUGH_EVIDENCE = 2.0

_NUMBER = r"(?:[A-Z]{0,2}-?\d{1,5}|[ivxlc]{1,7}|[IVX]{2,6})"
FOLIO = re.compile(
    rf"[-–—|(\[•·~ ]*(?i:(?:page|p\.|pg\.?|seite|p[aá]gina|стр\.|p a g e)\s*\|?\s*)?{_NUMBER}"
    rf"(?:\s*(?:of|/|von|de|sur|-|–)\s*\d{{1,5}})?(?:\s*\|\s*(?i:p ?a ?g ?e))?[-–—|)\]•·~ ]*"
)
_FOLIO_AT_END = re.compile(r"^\d{1,4}\s*[|•·/]|[|•·]\s*\d{1,4}$|(?i:\bpage\s+\d+)|\b\d+\s+of\s+\d+$")
_IMPRINT = re.compile(
    r"(?i)©|\bcopyright\b|www\.|https?://|\bdoi\b|\bvol(?:ume)?\b\.?\s*\d|\bis[sb]n\b|downloaded"
    r"|rights reserved|\bet al\b"
    r"|\bjournal\b|\S@\S|\b(?:tel|fax|phone)\b|\d{3}[-.]\d{4}\b|\b\d{1,4}[/.-]\d\d?[/.-]\d{2,4}\b|\s\|\s|\bconfidential\b"
    r"|\d\s?\(\d{1,4}\)|\bpp?\. ?\d+|(?:\bno?\.|№|\bnúm\.) ?\d"
)
_NUMBER_AT_END = re.compile(r"^\d{2,4} \D{12,}$|^\D{16,} \d{1,4}$")
_AMOUNT = re.compile(r"[$€£¥] ?\d|^[-(]?\d[\d,. ]*[.,]\d\d\)?$")
_FIELD = re.compile(r"(?!(?i:doi|[ep]?-?is[sb]n|url|e-?mail))[^\W\d][\w .]{2,24}: +\S*\d")  # "Account number: 123"
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_NOTE = re.compile(r"(?:\d{1,3}|[*†‡§¶∗]+)[.)]?\s*[^\W\d]|(?i:sources?|notes?)\s*:")


def peel_margins(
    rows: list[list[Line]], height: float, rules: list[Box], taken: list[Box], em: float
) -> tuple[list[list[Line]], list[list[Line]], list[list[Line]]]:
    """Split the rows of a page into its head, its body and its foot."""
    head = _peel(rows, "top", height, rules, taken, em)
    foot = _peel(rows[head:][::-1], "bottom", height, rules, taken, em)
    return rows[:head], rows[head : len(rows) - foot], rows[len(rows) - foot :]


def _peel(rows: list[list[Line]], edge: Edge, height: float, rules: list[Box], taken: list[Box], em: float) -> int:
    """How many rows, counted from the edge, are furniture."""

    def depths(item: Line | Box) -> tuple[float, float]:
        return (item.top, item.bottom) if edge == "top" else (height - item.bottom, height - item.top)

    obstacles = [depths(box)[0] for box in taken]
    peeled, reach = 0, 0.0
    for count, row in enumerate(rows[:MOST_ROWS], 1):
        reach = max(reach, *[depths(line)[1] for line in row])
        if reach > WIDE_MARGIN * height or any(depth < reach - em for depth in obstacles):
            break
        inner = min([depths(line)[0] for line in rows[count]] if count < len(rows) else [height])
        gap = min([inner, *obstacles]) - reach
        group, following = rows[peeled:count], rows[count] if count < len(rows) else []
        lone_folio = len(group) == len(row) == 1 and FOLIO.fullmatch(row[0].text) is not None
        ruled = any(
            reach - 0.3 * em < depths(rule)[0] < reach + min(gap, 2 * em) for rule in rules if rule.width > 25 * em
        )
        resized = bool(following) and abs(following[0].size - row[0].size) > 0.08 * em
        if gap < (APART / 3 if lone_folio or ruled or resized else APART) * min(em, row[0].size):
            continue
        if _is_row_of_body(row, rows[count : count + 4], gap, em):
            break
        lines = [line for each in group for line in each]
        evidence = _evidence(lines, len(group), edge, em, max(em, TEXT_SIZE * height))
        evidence += (
            _placing(reach / height, gap / em, ruled) + _setting(group, following, edge, em) - 0.75 * bool(peeled)
        )
        alone = not following and not obstacles and not lone_folio  # the only text on a page is its content
        if evidence >= ENOUGH_EVIDENCE + 2 * alone:
            peeled = count
        elif reach > 0.08 * height:
            break
    return peeled


def _is_row_of_body(row: list[Line], inner: list[list[Line]], gap: float, em: float) -> bool:
    """The row repeats the cells of one near it, as in a table or a contents page."""
    if len(row) < 2 or gap > 2.5 * em:
        return False
    alike = [o for o in inner if len(o) > 1 and abs(row[0].size - o[0].size) < 0.11 * em and not all(map(is_long, o))]
    return any(sum([any(_line_up(cell, line) for line in other) for cell in row]) >= 2 for other in alike)


def _line_up(a: Line, b: Line) -> bool:
    return min(abs(a.x0 - b.x0), abs(a.x1 - b.x1), abs(a.x0 + a.x1 - b.x0 - b.x1) / 2) < 1


def _setting(group: list[list[Line]], following: list[Line], edge: Edge, em: float) -> float:
    """Heads are spread across the page or pushed to its right, and the text runs on beneath them."""
    row = group[0]
    spread = len(row) in (2, 3) and any(b.x0 - a.x1 > 3.5 * em for a, b in pairwise(row))
    paired = spread and len(following) > 1 and all(any(abs(a.x0 - b.x0) < 1 for b in following) for a in row)
    if spread and not paired:
        return 1.5 if row[-1].x1 - row[0].x0 > 25 * em else 0.75
    if not following or edge == "bottom":
        return 0.0
    if following[0].text[0].islower() and is_long(following[0]) and not group[-1][0].text[0].islower():
        return 1.0 * (abs(group[-1][0].x0 - following[0].x0) > em or group[-1][0].style != following[0].style)
    pushed_right = row[0].x0 - following[0].x0 > 20 * em and len(following) == 1
    return 0.75 * pushed_right + 0.5 * (row[0].style.italic and not following[0].style.italic)


def _placing(depth: float, gap: float, ruled: bool) -> float:
    place = 1.0 if depth < 0.072 else 0.5 if depth < 0.1 else 0.0 if depth < MARGIN else -1.0
    return place + (0.75 if gap > 2.5 else 0.5 if gap > 1.3 else 0.0) + 0.5 * ruled


def _evidence(lines: list[Line], row_count: int, edge: Edge, em: float, ordinary: float) -> float:
    """What the wording and the type say: above zero for furniture, below for content."""
    main = max(lines, key=lambda line: len(line.text))
    first = min(lines, key=lambda line: (round(line.top / em), line.x0))
    text = " ".join([line.text for line in lines])
    if all(line.tag and line.tag.role == "Artifact" for line in lines) and len(text) < 200:
        return 2.5
    if CAPTION.match(first.text) or LEADER.search(text) or (main.tag and main.tag.role[0] == "H" and len(lines) == 1):
        return -9
    folios = [line for line in lines if FOLIO.fullmatch(line.text)]
    if len(folios) == len(lines):
        return 2.5 if len(lines) <= 2 and main.size < 1.7 * em else -9
    if len(folios) > 2 or len(lines) > 4 * row_count + 1 or any(_AMOUNT.search(line.text) for line in lines):
        return -9  # a row of a table, or its total
    if sum([line.text[0].islower() and len(line.words) > 3 and line.size > 0.9 * em for line in lines]) > 1:
        return -9  # the ends of columns
    beside = [line for line in lines if line is not first and line.top < first.bottom and line.x0 - first.x1 < 2.5 * em]
    labelled = bool(beside) and (first in folios or MARKER.fullmatch(first.text) is not None)
    sentence = (ends_sentence(main.text) and not main.text.isupper()) or main.text.split()[0].strip(
        ","
    ).isalpha() & main.text[0].islower()
    if edge == "bottom" and first.size < 1.02 * em and len(text) > 12:
        raised = not first.uniform or (labelled and first.size < 0.9 * main.size)
        if (labelled or _NOTE.match(first.text)) and not _FOLIO_AT_END.search(first.text) and (raised or sentence):
            return -9  # a footnote
    evidence = 0.0
    if any(line is not first or not labelled for line in folios) or _FOLIO_AT_END.search(text):
        evidence += 2.0
    elif labelled:
        evidence += 0.5 if first.text.isdigit() and not main.style.bold and main.size < 1.02 * em else -1.5
    if _IMPRINT.search(text):
        evidence += 1.5
    elif sentence and (is_long(main) or main.text[0].islower()):
        evidence -= 1.5
    elif _YEAR.search(text) or (_NUMBER_AT_END.search(main.text) and not main.style.bold):
        evidence += 0.5
    if edge == "top" and _FIELD.match(main.text):
        evidence -= 1.5
    if main.size < 0.95 * em:
        evidence += 1.0
    elif main.size > 1.15 * ordinary and edge == "top":
        evidence -= 2.5 if main.size > 1.45 * ordinary else 1.5
    elif main.style.bold and edge == "top":
        evidence -= 0.75
    elif row_count > 1 and is_long(main):
        evidence -= 1.0
    if edge == "bottom" and not sentence:
        evidence += 0.5  # no heading ends a page
    return evidence - 0.5 * max(row_count - 2, 0)
