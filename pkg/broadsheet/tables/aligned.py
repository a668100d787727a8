"""Runs of lines whose gaps line up: the candidates for tables without rules."""

from itertools import pairwise

from broadsheet.model.lines import Line, rows_of
from broadsheet.options import Options
from broadsheet.tables.wording import BULLET, CAPTION, NOTE

ROW_GAP = 2.6  # em of white between two rows of one table
MOST_SINGLE_LINES = 6  # wrapped text and group rows between two rows that have gaps

Row = list[Line]
Gap = tuple[float, float]


def find_runs(fragments: list[Line], options: Options) -> list[list[Line]]:
    rows = rows_of(fragments)
    if len(fragments) - len(rows) < 2:
        return []
    gaps = [_gaps(row, options) if len(row) > 1 else [] for row in rows]
    runs = []
    floor = start = 0
    while start < len(rows):
        if not gaps[start] or CAPTION.match(rows[start][0].text):
            start += 1
            continue
        end, corridors = _follow(rows, gaps, start, options)
        if sum(map(bool, gaps[start:end])) >= 2:
            start, end = _reach_up(rows, start, floor, corridors), _reach_down(rows, end, corridors)
            runs.append([line for row in rows[start:end] for line in row])
            floor = end
        start = end
    return runs


def _gaps(row: Row, options: Options) -> list[Gap]:
    return [
        (left.x1, right.x0)
        for left, right in pairwise(row)
        if right.x0 - left.x1 >= options.table_min_gap / 10 * min(left.size, right.size) * (0.66 if len(row) > 2 else 1)
        and not (left is row[0] and len(row) == 2 and BULLET.fullmatch(left.text))
    ]


def _white(above: Row, below: Row) -> float:
    return (below[0].top - above[0].bottom) / below[0].size


def _follow(rows: list[Row], gaps: list[list[Gap]], start: int, options: Options) -> tuple[int, list[Gap]]:
    """The end of the run that begins at `start`, and the gaps of its fullest row."""
    corridors = gaps[start]
    end = start + 1
    blocking = 0
    for index in range(start + 1, len(rows)):
        row = rows[index]
        if _white(rows[index - 1], row) > ROW_GAP or index - end > MOST_SINGLE_LINES:
            break
        if len(row) < 3 and (CAPTION.match(row[0].text) or NOTE.match(row[0].text)):
            break
        least = options.table_min_gap / 20 * row[0].size
        open_ = sum([_leaves_open(row, gap, least) for gap in corridors])
        if not gaps[index]:
            blocking += open_ == 0 or open_ < len(corridors) - 1
            if blocking > (1 if end - start > 1 else 0):
                break
            continue
        if open_ < (0.8 if blocking else 0.5) * len(corridors):
            break
        if len(gaps[index]) >= len(corridors):
            corridors = gaps[index]
        end, blocking = index + 1, 0
    return end, corridors


def _leaves_open(row: Row, gap: Gap, least: float) -> bool:
    x, end = gap
    for line in row:
        if line.x0 >= end:
            break
        if line.x0 - x >= least:
            return True
        x = max(x, line.x1)
    return end - x >= min(least, (gap[1] - gap[0]) / 2)


def _reach_up(rows: list[Row], start: int, floor: int, corridors: list[Gap]) -> int:
    """Take in headings that stand over the later columns only."""
    while start > floor:
        row = rows[start - 1]
        if _white(row, rows[start]) > 1 or row[0].x0 < corridors[0][0] or CAPTION.match(row[0].text):
            break
        if abs(row[0].size - rows[start][0].size) > 0.1 * row[0].size:
            break
        start -= 1
    return start


def _reach_down(rows: list[Row], end: int, corridors: list[Gap]) -> int:
    """Take in the wrapped lines of the last row."""
    while end < len(rows):
        row = rows[end]
        if _white(rows[end - 1], row) > 0.45 or not all(_leaves_open(row, gap, 1) for gap in corridors):
            break
        if abs(row[0].size - rows[end - 1][0].size) > 0.05 * row[0].size or NOTE.match(row[0].text):
            break
        end += 1
    return end
