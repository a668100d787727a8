"""Where a table really ends. Rules may stop short of its header or last rows, or enclose its caption and notes."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from broadsheet.model.geometry import Box, union, x_overlap, y_overlap
from broadsheet.model.lines import Line, Sheet, rows_of
from broadsheet.model.wording import CAPTION
from broadsheet.options import Options
from broadsheet.tables.aligned import MOST_SINGLE_LINES, WRAP_GAP, Gap, Row, find_runs, gaps_in, leaves_open
from broadsheet.tables.draft import Draft
from broadsheet.tables.pieces import Strip
from broadsheet.tables.regions import COLUMN_GAP, HEADER_HEIGHT, PROSE_WORDS, FragmentIndex, Region, side_by_side
from broadsheet.tables.wording import CURRENCY, FIGURE, LIST_BULLETS, NOTE, is_amount

REACH = 1.5  # em of white between a rule and a row that it does not enclose
LOOK_ABOVE = 9  # em
HEAD_MARGIN = 0.1  # of the page: two texts over a rule up here are a running head
SEAM_FACTOR = 2.0  # times the next widest corridor
SEAM_WIDTH = 3.0  # em
CAPTION_REACH = 6  # em
NOTE_SPACES = 5  # a line across the columns with this many spaces is a sentence
TITLE_SIZE = 1.3  # times the size of the cells
HEADER_SIZE = 1.6  # times the size of the cells, as on a slide
OTHER_SIZE = 0.24  # a row that differs in size by this share belongs to something else


def grown(region: Region, index: FragmentIndex, em: float) -> Box | None:
    """The region with the rows that continue its columns; None if it is only the figures of a wider table."""
    box = region.box
    rows = rows_of([line for line in index.inside(box) if line.text not in LIST_BULLETS])
    if not rows:
        return None
    fullest = max(map(gaps_in, reversed(rows)), key=len)
    columns = [union(column) for column in side_by_side([line for row in rows for line in row], COLUMN_GAP * em)]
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
    extra = _header_above(box, rows, corridors, above, em)
    if region.open_below:
        below = _further_rows(box, rows, corridors, _rows_below(box, index, em), em)
        # Where every row has its rule, only one can follow the last. Rows of figures speak for themselves.
        one_row = not below or union(below).bottom - box.bottom < 2 * region.tallest_row + 2 * em
        if one_row or 5 * sum([is_amount(line.text) for line in below]) > len(below):
            extra += below
        if not below and not extra and len(columns) > 1 and box.height < HEADER_HEIGHT * em:
            extra = _labels_below(box, columns, _rows_below(box, index, em), em)
    if len(corridors) > 1 and not (extra and union(extra).bottom > box.bottom):
        extra += _totals(box, rows, _rows_below(box, index, em), em)
    if headless and (region.open_below or region.lattice):
        extra += _further_rows(box, rows[::-1], corridors, above if region.open_below else above[:1], em)
    return union([box, *extra]) if extra else box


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


def _beside(box: Box, top: float, bottom: float, index: FragmentIndex) -> list[Row]:
    return rows_of(index.overlapping(Box(box.x0, top, box.x1, bottom)))


def _rows_below(box: Box, index: FragmentIndex, em: float) -> Iterator[Row]:
    """Looking farther down only as long as rows are wanted."""
    done, depth = 0, LOOK_ABOVE * em
    while box.bottom + depth <= index.middles[-1]:
        rows = _beside(box, box.bottom, box.bottom + depth, index)[:-1]  # the last may be incomplete
        yield from rows[done:]
        done, depth = max(done, len(rows)), 3 * depth
    yield from _beside(box, box.bottom, float("inf"), index)[done:]


def _fits(row: Row, box: Box, like: Row) -> bool:
    size = like[-1].size
    other_size = all(abs(line.size - each.size) > OTHER_SIZE * each.size for line in row for each in (like[0], like[-1]))
    if row[0].x0 < box.x0 - size or row[-1].x1 > box.x1 + size or other_size:
        return False
    return not CAPTION.match(row[0].text) and not NOTE.match(row[0].text)


def _open_share(row: Row, corridors: list[Gap]) -> float:
    return sum([leaves_open(row, gap, 0.4 * row[0].size) for gap in corridors]) / len(corridors)


def _header_above(box: Box, rows: list[Row], corridors: list[Gap], above: list[Row], em: float) -> list[Line]:
    """A header, or a first row, above the first rule. It is set as far from the rule as the row below is."""
    if len(corridors) < 2 and all(line.style.bold for line in rows[0]) and not rows[-1][-1].style.bold:
        return []
    taken: list[Line] = []
    edge, reach = box.top, max(1.1 * em, union(rows[0]).top - box.top + 0.6 * em)
    for row in above:
        white = edge - union(row).bottom
        larger = 1 + OTHER_SIZE < row[0].size / rows[0][-1].size < HEADER_SIZE and (len(row) > 1 or row[0].x0 > corridors[0][0] or bool(taken))
        if white > reach * (1 + larger / 2) or not (_fits(row, box, rows[0]) or (larger and _fits(row, box, taken or row))):
            break
        if _open_share(row, corridors) <= 0.7 and not (taken and row[0].x0 > corridors[0][0]):
            break
        if taken and len(row) == 1 and row[0].x0 < corridors[0][0] and white > WRAP_GAP * em:
            break
        taken += row
        edge, reach = union(row).top, 0.8 * max(em, row[0].size)
    whole = max([len(side_by_side(taken, COLUMN_GAP * em)), *[len(row) for row in rows_of(taken)]])
    return taken if whole >= max(2, 0.7 * len(corridors)) else []


def under_header_rule(rule: Box, index: FragmentIndex, sheet: Sheet, options: Options, em: float) -> list[Line]:
    """The run of aligned rows whose header a lone rule underlines."""
    heading = _beside(rule, rule.top - 3 * em, rule.top, index)
    cells = max(heading, key=len, default=[])
    in_margin = rule.top < HEAD_MARGIN * sheet.content.height
    if len(cells) < 2 + in_margin or any(is_amount(line.text) for line in heading[-1]):
        return []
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
    return []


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
        blocks = _open_share(row, corridors) < (1 if len(row) == 1 else 0.7)
        if blocks and (len(row) > 1 or blocked or row[0].x1 - row[0].x0 > 0.6 * box.width):
            break
        if not taken:
            corridors = max(gaps_in(row), corridors, key=len)
        wraps = not blocks and bool(taken) and _wraps(row[0], taken[-1], white, corridors, bool(waiting))
        heads = row[0].top < box.top and white < 0.8 and (round(row[0].x0), row[0].style) in groups
        waiting += row
        labels = not taken and not blocks and _is_like_last_label(row, rows, box)
        if len(row) > 1 or wraps or heads or labels:
            taken += waiting
            waiting = []
        last, blocked = union(row), blocks
    return taken


def _totals(box: Box, rows: list[Row], below: Iterable[Row], em: float) -> list[Line]:
    """Labelled sums under the last rule, set flush with the amounts of the last column."""
    amount = next((row[-1] for row in reversed(rows) if is_amount(row[-1].text)), None)
    taken: list[Line] = []
    edge = box.bottom
    for row in below if amount else ():
        label, *signs, total = row if len(row) > 1 else row * 2
        flush = amount and abs(total.x1 - amount.x1) < em / 2 and is_amount(total.text) and not is_amount(label.text)
        if not flush or label.top - edge > REACH * em or not all(CURRENCY.fullmatch(sign.text) for sign in signs):
            break
        if len(label.words) >= PROSE_WORDS or label.x0 < box.x0 - em:
            break
        taken += row
        edge = total.bottom
    return taken


def _labels_below(header: Box, columns: list[Box], below: Iterable[Row], em: float) -> list[Line]:
    """The rows of a worksheet that has only its header ruled or shaded: short, evenly spaced, and left of the rest."""
    labels: list[Line] = []
    last, widest = header, REACH * em
    for line, *others in below:
        white = line.top - last.bottom
        if others or white > widest + em / 2 or len(line.words) >= PROSE_WORDS or CAPTION.match(line.text):
            break
        if line.x1 > columns[columns[0].x0 < line.x1].x0 or line.x0 < header.x0 or line.style != (labels or [line])[0].style:
            break
        widest = max(2 * white, 0) if not labels else widest
        labels.append(line)
        last = union([line])
    return labels if len(labels) > 2 else []


def _is_like_last_label(row: Row, rows: list[Row], box: Box) -> bool:
    """The last ruled row had only its label, and this line is set as that one is."""
    line, last = row[0], rows[-1][0]
    alike = len(rows[-1]) == 1 and line.style == last.style and line.top > box.bottom and last.x0 < rows[0][-1].x0
    blank = len(rows) > 2 and all(len(each) == 1 for each in rows[-2:]) and not last.text[0].islower()
    return alike and blank and min(abs(line.x0 - last.x0), abs(line.x0 + line.x1 - last.x0 - last.x1)) < 1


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


def seam_between_tables(draft: Draft) -> float | None:
    """The x of a corridor far wider than the others, with labels and then figures on each side of it."""
    if len(draft.columns) < 4:
        return None
    widths = [right.x0 - left.x1 for left, right in pairwise(draft.columns)]
    *_, runner_up, widest = sorted(widths)
    at = widths.index(widest)
    if not 0 < at < len(widths) - 1 or widest < max(SEAM_FACTOR * runner_up, SEAM_WIDTH * draft.em):
        return None

    def holds_figures(column: int) -> bool:
        figures = [piece.figure for strip in draft.strips[1:] for piece in strip if piece.first == column]
        return 2 * sum(figures) > len(figures)

    pattern = [holds_figures(column) for column in (0, at, at + 1, len(widths))]
    return draft.dividers[at].x if pattern == [False, True, False, True] else None


def trimmed(draft: Draft) -> Box | None:
    """The box without a caption at its top or notes at its foot; None if it holds neither."""
    strips = draft.strips
    first, stop = _caption_length(draft) or _preamble_length(draft), _notes_start(draft)
    if (first == 0 and stop == len(strips)) or first >= stop:
        return None
    top = (strips[first - 1][0].bottom + strips[first][0].top) / 2 if first else draft.box.top
    bottom = (strips[stop - 1][0].bottom + strips[stop][0].top) / 2 if stop < len(strips) else draft.box.bottom
    return draft.box._replace(top=top, bottom=bottom)


def _caption_length(draft: Draft) -> int:
    strips = draft.strips
    first = strips[0][0]
    is_title = len(strips[0]) == 1 and first.size > TITLE_SIZE * max(
        [draft.em, *[strip[0].size for strip in strips[2:4]]]
    )
    if len(strips[0]) > 2 or not (is_title or CAPTION.match(first.text)):
        return 0
    if len(strips[0]) == 2 and any(CAPTION.match(strip[0].text) for strip in strips[1:4]):
        return 0  # a table of tables
    length = 1
    while length < len(strips) and len(strips[length]) == 1 and not draft.floors[length]:
        length += 1
    return length


def _preamble_length(draft: Draft) -> int:
    """Sentences in a frame that the table shares, or lines that the file's tags leave out of a tagged table."""
    strips = draft.strips
    tags = [strip[0].lines[0].tag for strip in strips]
    tagged = [index for index, tag in enumerate(tags) if tag and tag.cell]
    if 2 * len(tagged) > len(strips) and all(tag and tag.role != "Artifact" for tag in tags[: tagged[0]]):
        return tagged[0]
    length = next((index for index, strip in enumerate(strips) if len(strip) > 1), 0)
    while length and (strips[length - 1][0].first > 0 or strips[length - 1][0].text[-1] not in ".:"):
        length -= 1
    pieces = [strip[0] for strip in strips[:length]]
    across = any(piece.first == 0 < piece.last and piece.text.count(" ") >= NOTE_SPACES for piece in pieces)
    return length if across and (draft.floors[length] or pieces[-1].text[-1] == ".") else 0


def _notes_start(draft: Draft) -> int:
    strips = draft.strips
    start = len(strips)
    while start > 1 and _could_be_note(strips[start - 1]):
        start -= 1
    for index in range(start, len(strips)):
        first, last = strips[index][0], strips[index][-1]
        across = first.first == 0 and last.last > last.first and last.text.count(" ") >= NOTE_SPACES
        if across or NOTE.match(first.text):
            opened = [each for each in range(start, index + 1) if draft.floors[each]]
            return opened[-1] if opened else index
    return len(strips)


def _could_be_note(strip: Strip) -> bool:
    marked = len(strip[0].text) <= 2 or NOTE.match(strip[0].text) is not None
    return len(strip) == 1 or (len(strip) == 2 and marked and strip[1].last > strip[1].first and not strip[1].figure)
