"""Tables whose rows hold one cell each, and so show no columns: worksheets to fill in, and ruled lists."""

from itertools import pairwise

from broadsheet.model.content import WHITE
from broadsheet.model.geometry import Box, union
from broadsheet.model.lines import rows_of
from broadsheet.tables.aligned import Row
from broadsheet.tables.bands import (
    HEADER_HEIGHT,
    ROW_HEIGHT,
    WRITING_ROOM,
    Region,
    is_interrupted,
    is_one_row,
    is_unpadded,
    room_in,
    tallest_step,
)
from broadsheet.tables.draft import HEADER_LINES
from broadsheet.tables.index import COLUMN_GAP, FragmentIndex, side_by_side
from broadsheet.tables.wording import is_numbered

FEWEST_LISTED = 4  # rows of a table with one column


def holds_labels(run: list[Region], below: Region, index: FragmentIndex, em: float) -> bool:
    """The next band is rows of a worksheet: it has text under the header's first cell, and none under the others."""
    first, last = run[0].box, run[-1].box
    gap = Box(last.x0, last.bottom, last.x1, below.box.top)
    header = index.inside(first if first.height or len(run) < 2 else union([first, run[1].box]))
    lines = index.overlapping(gap) if header else []
    if not lines or (ink := union(lines)).x1 > max([line.x0 for line in header]):
        return False
    cells = side_by_side(header, COLUMN_GAP * em)
    if len(rows_of(header)) > HEADER_LINES or (len(cells) < 3 and is_numbered(cells[-1][0].text)):
        return False
    later = sum([union(cell).x0 > ink.x1 + COLUMN_GAP * em for cell in cells])
    if later < max(len(cells) - 1, 1) or ink.x0 < gap.x0 - em:
        return False
    before = index.overlapping(gap._replace(top=run[-2].box.top, bottom=gap.top)) if len(run) > 1 else []
    if last.height or is_unpadded(ink.x0, gap, before, em):
        return False
    rows, size = rows_of(lines), lines[0].size
    fits = 0.6 * header[0].size < size < 1.15 * header[0].size and abs(size - lines[-1].size) < 0.1 * em
    regular = len(run) <= 2 or gap.height < 2 * tallest_step(run) + em
    return fits and regular and not is_interrupted(rows, gap, room_in(run, em))


def is_blank_row(run: list[Region], parts: list[Region], index: FragmentIndex, em: float) -> bool:
    """The band between the first two parts is one of several blank rows under a header that is all the run holds."""
    if len(run) < 2 or any(part.lattice for part in (run[0], *parts)):
        return False
    header = index.inside(union([run[0].box, run[1].box]))
    if not all(line.style.bold or line.style.color == WHITE for line in header):
        return False
    rules = [part.box for part in (parts if len(run) == 2 else [run[-2], *parts[:2]])]
    steps = [below.top - above.top for above, below in pairwise(rules)]
    even = len(steps) == 2 and min(steps) > em and abs(steps[0] - steps[1]) < 0.2 * em
    return even and not index.overlapping(union([run[1].box, *rules]))


def under_open_header(parts: list[Region], index: FragmentIndex, em: float) -> list[Region]:
    """The start of a worksheet with no rule over its header: the top of the header stands in for one."""
    rule = parts[0].box
    if len(parts) < 3 or rule.height or parts[2].box.top - rule.top > 2 * WRITING_ROOM * em:
        return []
    top, reach = rule.top, 2 * em
    for row in reversed(rows_of(index.overlapping(rule._replace(top=top - HEADER_HEIGHT * em)))):
        if top - union(row).bottom > reach:
            break
        top, reach = union(row).top, em / 2
    run = [Region(rule._replace(top=top, bottom=top), False), parts[0]]
    if top == rule.top:
        return []
    second = rule._replace(top=parts[1].box.bottom, bottom=parts[2].box.top)
    filled = is_one_row(index.overlapping(second), second, em)
    return run if filled or holds_labels([*run, parts[1]], parts[2], index, em) else []


def ruled_list(stack: list[Region], index: FragmentIndex, em: float) -> list[Region]:
    """A table of one column: a bold heading, then short entries with a rule or a shade each."""
    run: list[Region] = []
    for above, below in pairwise(stack):
        gap = Box(below.box.x0, above.box.bottom, below.box.x1, below.box.top)
        if gap.height < em / 2:
            continue
        lines = index.overlapping(gap) if gap.height < ROW_HEIGHT * em else []
        inside = bool(lines) and all(line.x0 > gap.x0 - 1 and line.x1 < gap.x1 + 1 for line in lines)
        if inside and not lines[0].text[0].islower() and (run or lines[0].style.bold or lines[0].style.color == WHITE):
            run += [below] if run else [above, below]
        elif len(run) > FEWEST_LISTED:
            break
        else:
            run = []
    return [Region(union([part.box for part in run]), False)] if len(run) > FEWEST_LISTED else []


def is_like_last_label(row: Row, rows: list[Row], box: Box) -> bool:
    """The last ruled row had only its label, and this line is set as that one is."""
    line, last = row[0], rows[-1][0]
    alike = len(rows[-1]) == 1 and line.style == last.style and line.top > box.bottom and last.x0 < rows[0][-1].x0
    blank = len(rows) > 2 and all(len(each) == 1 for each in rows[-2:]) and not last.text[0].islower()
    return alike and blank and min(abs(line.x0 - last.x0), abs(line.x0 + line.x1 - last.x0 - last.x1)) < 1
