"""Peel running heads, feet and page numbers off the top and bottom of a page."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from broadsheet.layout.margin_wording import FOLIO, Edge, wording_evidence
from broadsheet.layout.measures import is_long
from broadsheet.model.geometry import Box, Boxed, axis_offset
from broadsheet.model.lines import Line
from broadsheet.model.wording import DIVISION, is_wordy

log = logging.getLogger(__name__)

Rows = list[list[Line]]

OUTER_MARGIN, MARGIN = 0.072, 0.135  # of the page height
DEPTH_EVIDENCE = ((0.045, 1.25), (OUTER_MARGIN, 1.0), (0.1, 0.5), (MARGIN, 0.0))
WIDE_MARGIN = 0.25  # where a book page on a larger sheet still has its folio
APART = 0.65  # em of blank space between a head and the text
TEXT_SIZE = 0.0128  # of the page height: ordinary type, even on a page of small print
SLIDE_TITLE = 0.033  # of the page height: no running head is this large
MOST_ROWS = 6
ENOUGH_EVIDENCE = 2.0


@dataclass
class Margins:
    width: float
    height: float
    rules: list[Box]
    content: list[Box]  # tables and form fields, at which a margin ends
    em: float

    def peel(self, rows: Rows) -> tuple[Rows, Rows, Rows]:
        """Split the rows of a page into its head, its body and its foot."""
        head = self._furniture_rows(rows, "top")
        foot = len(rows) - self._furniture_rows(rows[head:][::-1], "bottom")
        body, folios = self._take_outer_folios(rows[head:foot])
        return rows[:head], body, rows[foot:] + folios

    def _depths(self, item: Boxed, edge: Edge) -> tuple[float, float]:
        return (item.top, item.bottom) if edge == "top" else (self.height - item.bottom, self.height - item.top)

    def _furniture_rows(self, rows: Rows, edge: Edge) -> int:
        """How many rows, counted from the edge, are furniture."""
        em = self.em
        limit = min([self._depths(box, edge)[0] for box in self.content], default=self.height)
        long = [rule for rule in self.rules if rule.x1 - rule.x0 > 25 * em]
        rules = [rule.top for rule in long] if edge == "top" else [self.height - rule.bottom for rule in long]
        peeled, reach = 0, 0.0
        for count, row in enumerate(rows[:MOST_ROWS], 1):
            reach = max(reach, *[self._depths(line, edge)[1] for line in row])
            if reach > min(WIDE_MARGIN * self.height, limit + em):
                break
            group, following = rows[peeled:count], rows[count] if count < len(rows) else []
            gap = min([limit, *[self._depths(line, edge)[0] for line in following]]) - reach
            if gap < APART / 3 * min(em, row[0].size):
                continue
            lone_folio = len(group) == len(row) == 1 and FOLIO.fullmatch(row[0].text) is not None
            low, high = reach - 0.3 * em, reach + min(gap, 2 * em)
            ruled = any(low < depth < high for depth in rules)
            resized = bool(following) and abs(following[0].size - row[0].size) > 0.08 * em
            if gap < APART * min(em, row[0].size) and not (lone_folio or ruled or resized):
                continue
            inner = rows[count : count + 4]
            if gap < 2.5 * em and any(_repeats_cells(each, inner, em) for each in group):
                break
            if gap < 6 * em and _is_next_record(group, inner):
                break
            if edge == "bottom" and limit - reach < em and not any(FOLIO.fullmatch(line.text) for line in row):
                break  # the notes of a table
            evidence = wording_evidence(group, edge, em, max(em, TEXT_SIZE * self.height))
            evidence += self._placing(reach, gap) + 0.5 * ruled + self._setting(group, following, edge)
            evidence -= 0.75 * bool(peeled)
            log.debug("%s margin, evidence %.1f of furniture: %.60r", edge, evidence, group[0][0].text)
            alone = not following and not self.content and not lone_folio  # the only text on a page is its content
            if evidence >= ENOUGH_EVIDENCE + 2 * alone:
                peeled = count
            elif reach > OUTER_MARGIN * self.height:
                break
        return peeled

    def _placing(self, reach: float, gap: float) -> float:
        depth = reach / self.height
        place = next((points for deepest, points in DEPTH_EVIDENCE if depth < deepest), -1.0)
        return place + (0.75 if gap > 2.5 * self.em else 0.5 if gap > 1.3 * self.em else 0.0)

    def _setting(self, group: Rows, following: list[Line], edge: Edge) -> float:
        """Heads are spread across the page, centred or pushed right, and the text runs on beneath them."""
        row, em = group[0], self.em
        first = row[0]
        if edge == "top" and len(row) == len(following) == 1 and _labels_title(first, following[0]):
            return -2.0
        if edge == "top" and first.size > max(SLIDE_TITLE * self.height, 0.98 * em) and is_wordy(first.text):
            return -2.0
        if 0 < sum([b.x0 - a.x1 > 3.5 * em for a, b in pairwise(row)]) < 3:
            heads_columns = len(following) > 1 and all(any(abs(a.x0 - b.x0) < 1 for b in following) for a in row)
            if not heads_columns:
                return 1.5 if row[-1].x1 - first.x0 > 25 * em else 0.75
        pushed_right = first.x0 > 0.45 * self.width and row[-1].x1 > 0.75 * self.width and len(following) < 3
        centred = abs(first.x0 + row[-1].x1 - self.width) < 2 * em and first.x0 > 0.17 * self.width
        evidence = 0.75 if pushed_right else 0.5 if centred and not (first.style.bold and edge == "top") else 0.0
        if not following or edge == "bottom":
            return evidence
        below, last = following[0], group[-1][0]
        if below.text[0].islower() and is_long(below) and not last.text[0].islower():
            if last.style == below.style and _is_first_line(last, below):
                return evidence - 1.0
            in_mid_sentence = 1 if below.style.mono or last.style.mono else 2.5  # so what stands above is no heading
            return evidence + in_mid_sentence * (abs(last.x0 - below.x0) > em or last.style != below.style)
        return evidence + 0.5 * (first.style.italic and not below.style.italic)

    def _take_outer_folios(self, rows: Rows) -> tuple[Rows, Rows]:
        """A page number in a corner, outside the width of the text, though level with one of its lines."""
        for at in {0, 1, len(rows) - 2, len(rows) - 1} if len(rows) > 8 else ():
            for line in (rows[at][0], rows[at][-1]):
                near_edge = min(line.bottom, self.height - line.top) < MARGIN * self.height
                if near_edge and line.text.isdecimal() and len(line.text) < 5:
                    rest = [[other for other in row if other is not line] for row in rows]
                    if _stands_outside(line, [other for row in rest for other in row], self.em):
                        return [row for row in rest if row], [[line]]
        return rows, []


def _labels_title(line: Line, title: Line) -> bool:
    """It is "Chapter 4", or the like, in line with the title of that chapter."""
    over = title.size > 1.3 * line.size and title.top - line.bottom < 2 * title.size and axis_offset(line, title) < 1
    return over and DIVISION.fullmatch(line.text.rstrip(".:")) is not None


def _is_first_line(line: Line, below: Line) -> bool:
    """It is indented and about as long as the line that it runs on into, however widely the two are spaced."""
    size = line.size
    return abs(size - below.size) < 0.1 and 0 < line.x0 - below.x0 < 7 * size and line.x1 > below.x1 - 5 * size


def _stands_outside(line: Line, others: Sequence[Line], em: float) -> bool:
    return line.x0 > max([o.x1 for o in others]) + 1.5 * em or line.x1 < min([o.x0 for o in others]) - 3 * em


def _is_next_record(group: Rows, inner: Rows) -> bool:
    """Three cells or more, each starting where that of a row nearby does and in its type: an airy table goes on."""
    return any(
        len(row) == len(other) > 2
        and all(abs(a.x0 - b.x0) < 1 and a.style == b.style for a, b in zip(row, other, strict=True))
        for row in group
        for other in inner
    )


def _repeats_cells(row: list[Line], inner: Rows, em: float) -> bool:
    """The row lines up with one near it, as in a table or a contents page."""
    return len(row) > 1 and any(
        sum([any(axis_offset(cell, line) < 1 for line in other) for cell in row]) >= 2
        for other in inner
        if abs(row[0].size - other[0].size) < 0.11 * em
        and not all(map(is_long, other))
        and (len(row) > 2 or any(b.x0 - a.x1 > 1.5 * em for a, b in pairwise(other)))
    )
