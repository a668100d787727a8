"""Runs of lines whose gaps line up: the candidates for tables without rules."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from broadsheet.model.geometry import Boxed
from broadsheet.model.lines import Line, Sheet, rows_of
from broadsheet.model.wording import CAPTION, NOTE_LABEL
from broadsheet.options import Options
from broadsheet.tables.following import FEWEST_LABELS, is_header, rows_that_follow
from broadsheet.tables.justified import is_loose_line, is_loose_paragraph
from broadsheet.tables.pieces import strips_of
from broadsheet.tables.placing import starts_words_at
from broadsheet.tables.wording import BULLET, FIGURE, is_amount

ROW_GAP = 2.6  # em of white between two rows of one table
SPARSE_ROWS = 0.8  # em more for each corridor, where the table has been that airy from its start
WRAP_GAP = 0.45  # em of white between two lines of one cell
TITLE_SIZE = 1.35  # times the size of the rows: too large for a group row
HEAD_GAP = 22  # em: two texts farther apart are the ends of a running head
SENTENCE_WORDS = 6
MOST_SINGLE_LINES = 8  # wrapped text and group rows between two rows that have gaps
_TERSE = re.compile(r"[^\W\d][^\d\s,.]*(?: [^\d\s,.]+){0,2}")
_AMOUNT_ENDS = "0123456789)%"
_RUN_TOGETHER = re.compile(
    r"(?:\.\. ?|\. \. |\d[.,]\d+[)%]? )[-($€£ ]*\d[\d.,]*[)%]?$"
)  # leaders or an amount, then one

Row = list[Line]
Gap = tuple[float, float]


def find_runs(fragments: list[Line], sheet: Sheet, options: Options) -> list[list[Line]]:
    if _are_plain_lines(fragments):
        return []
    rows = rows_of(fragments)
    tight = {index for index, row in enumerate(rows) if _runs_together(row[-1].text)}
    if len(fragments) - len(rows) + len(tight) < 2 and not any(len(row) == 2 and is_header(row) for row in rows):
        return []
    originals = rows[:]
    for index in tight:
        rows[index] = _as_cells(rows[index], sheet)
    gaps = [
        _gaps(row, options, index in tight) if len(row) > 1 and not is_loose_line(rows, index, sheet) else []
        for index, row in enumerate(rows)
    ]
    runs = []
    floor = start = 0
    while start < len(rows):
        if not gaps[start] or CAPTION.match(rows[start][0].text):
            start += 1
            continue
        end, corridors = _follow(rows, gaps, start, options)
        if end - start > 2 and _stands_apart(rows, start, end):
            start += 1
            continue
        if sum(map(bool, gaps[start:end])) < 2:
            stop = _reach_far(rows, start, _reach_down(rows, end, corridors), corridors)
            found = _may_stand_alone(rows[start:stop], gaps[start:stop])
            end = stop if found else end
        else:
            found = not is_loose_paragraph(rows, start, end, sheet)
            end = _reach_far(rows, start, _reach_down(rows, end, corridors), corridors) if found else end
        if found:
            start = _reach_up(rows, start, end, floor, corridors, sheet)
            runs.append([line for row in originals[start:end] for line in row])
            floor = end
        start = end
    return runs


def _reach_far(rows: list[Row], start: int, end: int, corridors: list[Gap]) -> int:
    """Take in the rows that stand far apart or hold only a label."""
    if end == len(rows) or not all(leaves_open(rows[end], gap, 1) for gap in corridors):
        return end
    table = [line for row in rows[start:end] for line in row]
    more = len(rows_that_follow(table, (rows[at] for at in range(end, len(rows))), table[-1].size))
    while more > 0:
        more -= len(rows[end])
        end += 1
    return end


def _may_stand_alone(rows: list[Row], gaps: list[list[Gap]]) -> bool:
    """With no close rows to show its columns, a run needs a header or several full rows."""
    full = sum([len(each) >= len(gaps[0]) for each in gaps])
    airy = full > 2 and sum([white_between(above, below) > 1 for above, below in pairwise(rows)]) > 1
    labelled = len(rows) > FEWEST_LABELS and (len(rows[0]) > 2 or _are_terse(rows))
    return airy or (is_header(rows[0]) and (full > 1 or labelled))


def _are_terse(rows: list[Row]) -> bool:
    """A few plain words each, or row numbers: unlike a numbered heading, an address or the entry of a CV."""
    if rows[0][1].x0 - rows[0][0].x1 > HEAD_GAP * rows[0][0].size:
        return False
    labels = [row[0].text for row in rows[1:] if not row[0].text.isdecimal()]
    return all(map(_TERSE.fullmatch, [line.text for line in rows[0]] + labels))


def _are_plain_lines(fragments: list[Line]) -> bool:
    """Each stands under the one before, and none ends in cells that run together: most prose stops here."""
    floor = float("-inf")
    for line in fragments:
        if line.top < floor or _runs_together(line.text):
            return False
        floor = line.bottom
    return True


def _runs_together(text: str) -> bool:
    return text[-1] in _AMOUNT_ENDS and _RUN_TOGETHER.search(text[-28:]) is not None


def _as_cells(row: Row, sheet: Sheet) -> Row:
    """The row as its pieces, with dot leaders counted as white."""
    pieces = sorted([piece for strip in strips_of(row, sheet, []) for piece in strip], key=lambda piece: piece.x0)
    return [replace(piece.lines[0], x1=piece.x1) for piece in pieces]


def _gaps(row: Row, options: Options, tight: bool) -> list[Gap]:
    if len(row) == 2 and BULLET.fullmatch(row[0].text):
        return []
    least = (
        0
        if tight
        else options.table_min_gap / 10 * row[0].size * (1 if len(row) == 2 and not row[1].text[-1].isdigit() else 0.66)
    )
    return [gap for gap in gaps_in(row) if gap[1] - gap[0] > least]


def gaps_in(row: Sequence[Boxed]) -> list[Gap]:
    """A row may hold two lines of one cell, beside a cell that is centred on them."""
    gaps, reach = [], row[0].x1
    for each in row[1:]:
        if each.x0 > reach:
            gaps.append((reach, each.x0))
        if each.x1 > reach:
            reach = each.x1
    return gaps


def white_between(above: Row, below: Row) -> float:
    """In em."""
    return (min([line.top for line in below]) - max([line.bottom for line in above])) / below[0].size


def _follow(rows: list[Row], gaps: list[list[Gap]], start: int, options: Options) -> tuple[int, list[Gap]]:
    """The end of the run that begins at `start`, and the gaps of its fullest row."""
    corridors = gaps[start]
    end = start + 1
    blocking = 0
    widest = 0.0
    for index in range(start + 1, len(rows)):
        row = rows[index]
        white = white_between(rows[index - 1], row)
        airy = len(gaps[index]) == len(corridors) and (end - start == 1 or widest > max(2, white - 1))
        if white > ROW_GAP + airy * SPARSE_ROWS * min(len(corridors), 3) or index - end > MOST_SINGLE_LINES:
            break
        if len(row) < 3 and (CAPTION.match(row[0].text) or (NOTE_LABEL.match(row[0].text) and white > widest + 0.2)):
            break
        if len(row) == 1 and (
            row[0].size > TITLE_SIZE * rows[start][0].size or _is_page_text(row[0], rows[start:index], white)
        ):
            break
        least = options.table_min_gap / 20 * row[0].size
        share = sum([leaves_open(row, gap, least) for gap in corridors]) / len(corridors)
        if not gaps[index]:
            blocking += share < 0.6
            if blocking > (2 if end - start > 2 else 1 if len(corridors) > 1 else 0):
                break
            continue
        if share < (0.8 if blocking else 0.5) or (end - start > 2 and _starts_anew(rows, start, end, index, widest)):
            break
        if len(gaps[index]) >= len(corridors):
            corridors = gaps[index]
        end, blocking, widest = index + 1, 0, max(widest, white)
    return end, corridors


def _is_page_text(line: Line, above: list[Row], white: float) -> bool:
    """A sentence that is set off from the rows and starts further out than they do. A note row starts with them."""
    is_sentence = line.text[-1] in ".:" and len(line.words) > SENTENCE_WORDS
    return is_sentence and white > WRAP_GAP and line.x0 < min([row[0].x0 for row in above]) - line.size


def _starts_anew(rows: list[Row], start: int, end: int, index: int, widest: float) -> bool:
    """After more white than the run has had so far comes a row of headings, where the run had figures."""
    if max([white_between(rows[each - 1], rows[each]) for each in range(end, index + 1)]) < widest + 0.6:
        return False
    row = rows[index]
    had_figures = any(FIGURE.fullmatch(line.text) for line in rows[end - 1][1:])
    same_header = [line.text for line in row[1:]] == [line.text for line in rows[start][1:]]
    return same_header or (had_figures and not any(FIGURE.fullmatch(line.text) for line in row))


def _stands_apart(rows: list[Row], start: int, end: int) -> bool:
    """The first row is a running head or a title line: larger than the rest or far above them, and with few cells."""
    first, rest = rows[start], rows[start + 1 : min(end, start + 12)]
    if len(first) > 2 and len(first) >= max(map(len, rest)):
        return False
    whites = sorted([white_between(above, below) for above, below in pairwise(rest)])
    usual = whites[len(whites) * 3 // 4]  # between rows, not between the wrapped lines of their cells
    apart = white_between(first, rest[0]) > usual + 1.2 and first[0].x0 < min([row[0].x1 for row in rest])
    return apart or first[0].size > 1.25 * rest[-1][0].size


def leaves_open(row: Row, gap: Gap, least: float) -> bool:
    """Some of the gap, at least `least` wide or half of it, is white in this row too."""
    x, end = gap
    least = min(least, (end - x) / 2)
    for line in row:
        if line.x0 >= end:
            break
        if line.x0 - x >= least:
            return True
        if line.x1 > x:
            x = line.x1
    return end - x >= least


def _reach_up(rows: list[Row], start: int, end: int, floor: int, corridors: list[Gap], sheet: Sheet) -> int:
    """Take in headings over the later columns, and the first lines of a first row that has no header above it."""
    first = rows[start]
    headless = any(is_amount(line.text) for line in first[1:])
    singles = {(round(row[0].x0), row[0].style) for row in rows[start:end] if len(row) == 1}
    usual = max([white_between(above, below) for above, below in pairwise(rows[start : min(end, start + 8)])])
    while start > floor and not CAPTION.match(rows[start - 1][0].text):
        row, below = rows[start - 1], rows[start]
        line, white = row[0], white_between(row, below)
        parted = len(row) == len(corridors) + 1 and all(leaves_open(row, gap, 1) for gap in corridors)
        if below is first and (parted or starts_words_at(row, [cell.x0 for cell in first], sheet)):
            belongs = white < usual + 0.3  # a header whose words stand closer than the cells below
        elif white > max(1, min(usual + 0.2, 1.5)) or abs(line.size - first[0].size) > 0.1 * line.size:
            belongs = False
        elif line.x0 >= corridors[0][0]:
            belongs = True
        else:
            like_others = (round(line.x0), line.style) in singles or below[0].text[0].islower()
            belongs = headless and like_others and white < usual + 0.1 and leaves_open(row, corridors[0], 1)
        if not belongs:
            break
        start -= 1
    return start


def _reach_down(rows: list[Row], end: int, corridors: list[Gap]) -> int:
    """Take in the wrapped lines of the last row."""
    while end < len(rows):
        row = rows[end]
        if white_between(rows[end - 1], row) > WRAP_GAP or not all(leaves_open(row, gap, 1) for gap in corridors):
            break
        if abs(row[0].size - rows[end - 1][0].size) > 0.05 * row[0].size or NOTE_LABEL.match(row[0].text):
            break
        end += 1
    return end
