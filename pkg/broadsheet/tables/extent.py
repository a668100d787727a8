"""Where a table really ends. Rules may stop short of its header or last rows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from math import inf

from broadsheet.model.geometry import Box, union, x_overlap, y_overlap
from broadsheet.model.lines import Line, Sheet, rows_of
from broadsheet.model.wording import CAPTION, NOTE_LABEL, is_marker
from broadsheet.options import Options
from broadsheet.tables.aligned import MOST_SINGLE_LINES, WRAP_GAP, Gap, Row, find_runs, gaps_in, leaves_open
from broadsheet.tables.bands import (
    TALLEST_ROW,
    Region,
    is_one_row,
    is_unpadded,
)
from broadsheet.tables.draft import HEADER_LINES, Draft
from broadsheet.tables.following import WIDEST_GAP, is_header, rows_that_follow
from broadsheet.tables.index import COLUMN_GAP, PROSE_WORDS, FragmentIndex, side_by_side
from broadsheet.tables.totals import is_inset, is_sum
from broadsheet.tables.wording import FIGURE, LIST_BULLETS, is_amount
from broadsheet.tables.worksheets import is_like_last_label

REACH = 1.5  # em of white between a rule and a row that it does not enclose
CLOSE_ROW = 0.8  # em of white: a running foot stands farther off
LOOK_ABOVE = 9  # em
HEAD_MARGIN = 0.1  # of the page: two texts over a rule up here are a running head
CAPTION_REACH = 6  # em
HEADER_SIZE = 1.6  # times the size of the cells, as on a slide
SMALLER = 0.95  # times the last row: such type, well apart from it, is a note or a running foot
OTHER_SIZE = 0.24  # a row that differs in size by this share belongs to something else


def grown(region: Region, index: FragmentIndex, em: float) -> Box | None:
    """The region with the rows that continue its columns; None if it is only the figures of a wider table."""
    box = region.box
    lines = [line for line in index.inside(box) if line.text not in LIST_BULLETS]
    rows = rows_of(lines)
    if not rows:
        return None
    fullest = max(map(gaps_in, reversed(rows)), key=len)
    columns = [union(column) for column in side_by_side(lines, COLUMN_GAP * em)]
    corridors = gaps_in(columns) if len(columns) > len(fullest) else fullest
    if not corridors:
        if not region.lattice or columns[-1].x1 > box.x0 + box.width * 0.8:
            return box
        corridors = [(columns[-1].x1, box.x1)]  # only the labels are filled in
    if labels := _labels_beside(box, rows, index):
        if not region.lattice:
            return None
        corridors.insert(0, (max([label.x1 for label in labels]), columns[0].x0))
        box = union([box, *labels])
    above = _beside(box, box.top - LOOK_ABOVE * em, box.top, index)[::-1]
    headless = any(is_amount(line.text) for row in rows[:2] for line in row[1:]) and not rows[0][-1].style.bold
    extra = _header_above(box, rows, corridors, above, region.tallest_row, em)
    below = _open_end(region, box, rows, corridors, index, em) if region.open_below else []
    if region.open_below and (below or len(rows) <= HEADER_LINES or region.tallest_row < inf):
        below += _last_rows(region, union([box, *below]), lines + extra + below, index, em)
    elif extra and not region.lattice and len(rows) <= TALLEST_ROW and is_one_row(lines, box, em):
        # Perhaps the middle one of three rows, with rules only between them.
        below = _last_rows(replace(region, tallest_row=box.height), box, lines + extra, index, em)
    if below and len(corridors) > 1 and is_amount(rows[-1][-1].text):
        below = _without_totals(below, box)
    extra += below
    if headless and (region.open_below or region.lattice):
        extra += _further_rows(box, rows[::-1], corridors, above if region.open_below else above[:1], em)
    return union([box, *extra]) if extra else box


def _open_end(
    region: Region, box: Box, rows: list[Row], corridors: list[Gap], index: FragmentIndex, em: float
) -> list[Line]:
    """Where every row has its rule, only one can follow the last. Rows of figures speak for themselves."""
    below = _further_rows(box, rows, corridors, rows_below(box, index, em), em)
    one_row = not below or union(below).bottom - box.bottom < 2 * region.tallest_row + 2 * em
    return below if one_row or 5 * sum([is_amount(line.text) for line in below]) > len(below) else []


def _last_rows(region: Region, box: Box, table: list[Line], index: FragmentIndex, em: float) -> list[Line]:
    """Rows below `box` that stand far off or hold only a label. Where every row has its rule, there is only one."""
    if not index.across(box.bottom, box.bottom + (WIDEST_GAP + 1) * em):
        return []
    more = rows_that_follow(table, rows_below(box, index, em), em)
    return more if more and union(more).bottom - region.box.bottom < 2 * region.tallest_row + 2 * em else []


def _without_totals(below: list[Line], box: Box) -> list[Line]:
    """They are added once the grid stands, as their labels would blur its columns."""
    rows = rows_of(below)
    while rows and is_sum(rows[-1]) and is_inset(rows[-1][0], box):
        rows.pop()
    return [line for row in rows for line in row]


def _labels_beside(box: Box, rows: list[Row], index: FragmentIndex) -> list[Line]:
    """Row labels to the left of ruled figures, on the same baselines."""
    numeric = [row for row in rows if FIGURE.fullmatch(row[0].text)]
    if 2 * len(numeric) <= len(rows):
        return []
    labels = []
    for row in numeric:
        middle, near = (row[0].top + row[0].bottom) / 2, 0.1 * row[0].size
        edge = min(box.x0 + row[0].size, row[0].x0)
        if beside := [line for line in index.across(middle - near, middle + near) if line.x1 < edge]:
            labels.append(min(beside, key=lambda line: line.x0))
            if len(beside) > 2 and FIGURE.fullmatch(max(beside, key=lambda line: line.x0).text) and len(rows) > 3:
                return []  # another table
    running = sum([label.text[0].islower() and len(label.words) > 5 for label in labels])
    return labels if len(labels) > 0.7 * len(numeric) and running < 0.4 * len(labels) else []


def has_cells_beside(draft: Draft, index: FragmentIndex) -> bool:
    """Text stands just right of each line of one column: only the labels of a wider table are shaded."""
    near, edge = 0.1 * draft.em, draft.box.x1
    level = [index.across(strip[0].middle - near, strip[0].middle + near) for strip in draft.strips]
    beside = sum([any(edge < line.x0 < edge + 2 * draft.em for line in lines) for lines in level])
    return beside > 0.8 * len(level)


def _beside(box: Box, top: float, bottom: float, index: FragmentIndex) -> list[Row]:
    return rows_of(index.overlapping(Box(box.x0, top, box.x1, bottom)))


def rows_below(box: Box, index: FragmentIndex, em: float) -> Iterator[Row]:
    """Looking farther down only as long as rows are wanted."""
    done, depth = 0, LOOK_ABOVE * em
    while box.bottom + depth <= index.middles[-1]:
        rows = _beside(box, box.bottom, box.bottom + depth, index)[:-1]  # the last may be incomplete
        yield from rows[done:]
        done, depth = max(done, len(rows)), 3 * depth
    yield from _beside(box, box.bottom, float("inf"), index)[done:]


def _fits(row: Row, box: Box, like: Row) -> bool:
    size = like[-1].size
    other_size = all(
        abs(line.size - each.size) > OTHER_SIZE * each.size for line in row for each in (like[0], like[-1])
    )
    if row[0].x0 < box.x0 - size or row[-1].x1 > box.x1 + size or other_size:
        return False
    return not CAPTION.match(row[0].text) and not NOTE_LABEL.match(row[0].text)


def _open_share(row: Row, corridors: list[Gap]) -> float:
    return sum([leaves_open(row, gap, 0.4 * row[0].size) for gap in corridors]) / len(corridors)


def _header_above(
    box: Box, rows: list[Row], corridors: list[Gap], above: list[Row], pitch: float, em: float
) -> list[Line]:
    """A header, or a first row, above the first rule. It is set as far from the rule as the row below is."""
    if len(corridors) < 2 <= len(rows[0]) and all(line.style.bold for line in rows[0]) and not rows[-1][-1].style.bold:
        return []
    taken: list[Line] = []
    edge, reach = box.top, max(1.1 * em, union(rows[0]).top - box.top + 0.6 * em)
    if (
        above
        and pitch < inf
        and len(above[0]) > max(1, 0.7 * len(corridors))
        and not all(line.style.bold for line in rows[0])
    ):
        reach = max(reach, pitch - em)  # it may stand anywhere in a row as tall as the others
    for at, row in enumerate(above):
        white = edge - union(row).bottom
        size = rows[0][-1].size
        larger = (1 + OTHER_SIZE) * size < row[0].size < HEADER_SIZE * size
        larger = larger and (len(row) > 1 or row[0].x0 > corridors[0][0] or bool(taken))  # unlike a title
        fits = _fits(row, box, rows[0]) or (larger and _fits(row, box, taken or row))
        if not fits or white > (1.5 * reach if larger else reach):
            break
        if len(row) == 2 and is_marker(row[0].text):
            break
        if _open_share(row, corridors) <= 0.7 and not (taken and row[0].x0 > corridors[0][0]):
            break
        if taken and len(row) == 1 and row[0].x0 < corridors[0][0] and white > WRAP_GAP * em:
            break
        taken += row
        # A plain row above the first shaded one has the header as far above it.
        is_body = len(row) > len(corridors) and not row[-1].style.bold
        headed = is_body and _heads(above[at + 1 :], len(row), em)
        edge, reach = union(row).top, max(0.8 * max(em, row[0].size), (2 * white + 0.3 * em) * headed)
    whole = max([len(side_by_side(taken, COLUMN_GAP * em)), *[len(row) for row in rows_of(taken)]])
    return taken if whole >= max(2, 0.7 * len(corridors)) else []


def _heads(above: list[Row], columns: int, em: float) -> bool:
    """The nearest lines are bold, and stand in as many columns."""
    bold = takewhile(lambda row: all(line.style.bold for line in row), above[:HEADER_LINES])
    return len(side_by_side([line for row in bold for line in row], COLUMN_GAP * em)) == columns


def under_header_rule(rule: Box, index: FragmentIndex, sheet: Sheet, options: Options, em: float) -> list[Line]:
    """The run of aligned rows whose header a lone rule underlines."""
    heading = _beside(rule, rule.top - 3 * em, rule.top, index)
    cells = max(heading, key=len, default=[])
    in_margin = rule.top < HEAD_MARGIN * sheet.content.height
    if len(cells) < 2 + in_margin or any(is_amount(line.text) for line in heading[-1]):
        return []
    if max([line.size for line in cells]) > HEADER_SIZE * min([line.size for line in cells]):
        return []  # a title with small print beside it: a letterhead
    if all(len(line.words) >= PROSE_WORDS for line in cells) or rule.top > (1 - HEAD_MARGIN) * sheet.content.height:
        return []  # the last lines of text columns, or any text, over the rule of a running foot
    lines: list[Line] = []
    for row in _beside(rule, rule.top - LOOK_ABOVE * em, float("inf"), index):
        if row[0].x0 > rule.x0 - em and row[-1].x1 < rule.x1 + em:
            lines += row
        elif row[0].top > rule.top:
            break
        else:
            lines = []
    for run in find_runs(lines, sheet, options):
        box = union(run)
        if box.top < rule.top < box.bottom:
            return [] if _labels_beside(box, rows_of(run), index) else run
    below = rows_that_follow(cells, rows_of([line for line in lines if line.top > rule.top]), em)
    return cells + below if below and cells is heading[-1] and is_header(cells) else []


def _further_rows(box: Box, rows: list[Row], corridors: list[Gap], beyond: Iterable[Row], em: float) -> list[Line]:
    """Rows past the last rule or shade that keep to the columns. `beyond` leads away from the box, up or down."""
    taken: list[Line] = []
    waiting: list[Line] = []  # single lines, which belong only if a row follows or they wrap the last
    groups = {(round(row[0].x0), row[0].style) for row in rows if len(row) == 1 and row[0].style.bold}
    padding = min(abs(box.bottom - rows[-1][0].bottom), abs(box.top - rows[-1][0].top)) / em
    reach = REACH + max(len(rows) <= 3, 2 * padding)
    last = box
    blocked = False  # by the row before: one heading may cross the corridors
    for row in beyond:
        white = -y_overlap(last, union(row)) / em
        if white > reach or not _fits(row, box, rows[-1]) or len(waiting) > MOST_SINGLE_LINES:
            break
        small_print = bool(taken) and white > REACH and all(line.size < SMALLER * taken[-1].size for line in row)
        if small_print or _fills_the_measure(row, rows, box, em):
            break
        blocks = _open_share(row, corridors) < (1 if len(row) == 1 else 0.7)
        blocks = blocks and not (white < CLOSE_ROW and _ends_like(row, rows[-1], rows[-2:][0]))
        if blocks and (len(row) > 1 or blocked or row[0].x1 - row[0].x0 > 0.6 * box.width):
            break
        if not taken:
            corridors = max(gaps_in(row), corridors, key=len)
        wraps = not blocks and bool(taken) and _wraps(row[0], taken[-1], white, corridors, bool(waiting))
        heads = row[0].top < box.top and white < 0.8 and (round(row[0].x0), row[0].style) in groups
        waiting += row
        labels = not taken and not blocks and is_like_last_label(row, rows, box)
        if len(row) > 1 or wraps or heads or labels:
            taken += waiting
            waiting = []
        last, blocked = union(row), blocks
    return taken


def _ends_like(row: Row, *others: Row) -> bool:
    """Its amount stands under the last ones, though its label runs across the columns before."""
    end = row[-1]
    flush = any(abs(other[-1].x1 - end.x1) < 0.1 * end.size and is_amount(other[-1].text) for other in others)
    return len(row) == 2 and flush and is_amount(end.text)


def _fills_the_measure(row: Row, rows: list[Row], box: Box, em: float) -> bool:
    """It reaches both ends of the rules, which no cell does: a running foot under a rule of the same width."""
    return (
        row[-1].x1 > box.x1 - 0.1 * em
        and all(each[-1].x1 < box.x1 - 0.3 * em for each in rows)
        and is_unpadded(row[0].x0, box, [each[0] for each in rows], em)
    )


def _wraps(line: Line, last: Line, white: float, corridors: list[Gap], after_others: bool) -> bool:
    """A lone line goes on from a cell: closely in the first column, or as a new paragraph in a later one."""
    if abs(line.size - last.size) > 0.02 * line.size:
        return False
    return white < 1 if line.x0 > corridors[0][0] else white < WRAP_GAP and not after_others


def is_captioned(box: Box, index: FragmentIndex, em: float) -> bool:
    """A table's caption starts within a few lines above the box, or just below it."""
    near = index.across(box.top - CAPTION_REACH * em, box.top) + index.across(box.bottom, box.bottom + 3 * em)
    return any(
        line.text[:3].lower() == "tab" and x_overlap(line, box) > 0 and CAPTION.match(line.text) for line in near
    )
