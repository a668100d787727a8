"""What lies between two level rules of one width: rows of a table, or something else."""

from bisect import bisect
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from broadsheet.model.geometry import Box, union
from broadsheet.model.lines import Line, rows_of
from broadsheet.model.wording import CAPTION, NOTE_LABEL
from broadsheet.tables.index import COLUMN_GAP, PROSE_WORDS, FragmentIndex, side_by_side
from broadsheet.tables.rulings import TOUCH
from broadsheet.tables.wording import LIST_BULLETS, is_amount

HOLE = 5.0  # em: no table has so much empty height without rules at its sides
WRITING_ROOM = 9.0  # em: unless its rows are left tall to write in
SLIDE_ROW = 15.0  # em: a few rows are stretched to fill a slide
TEXT_AREA = 24  # em: taller than any one row
RECENT_ROWS = 8
ROW_HEIGHT = 4.5  # em: a row of up to three lines
TALLEST_ROW = 14  # lines
GROUP_ROW = 2.6  # em: one line between two grids makes them one table; more is a title with space above it
HEADER_HEIGHT = 6.5  # em: a header of up to five lines
PADDING = 2.0  # em: the most between the text of a row and its edge
TITLE_ROW = 3.2  # em: one line with its padding

Band = Literal["tabular", "neutral", "foreign"]


@dataclass(slots=True)
class Region:
    box: Box
    lattice: bool  # upright rules divide it
    open_below: bool = False  # its last rule may be just another rule between rows
    bridged: bool = False  # all its rules are shorter ones, joined across gaps
    tallest_row: float = float("inf")  # between two of its rules, if its rows have one each
    walls: tuple[float, ...] = ()  # the x of the upright rules inside a lattice that may be one stripe


def judge_band(above: Region, below: Region, index: FragmentIndex, em: float, headed: bool, room: float) -> Band:
    """`headed` says that a ruled-off header lies just above, which allows cells of running text."""
    gap = Box(below.box.x0, above.box.bottom, below.box.x1, below.box.top)
    grids = sum([part.box.height > ROW_HEIGHT * em for part in (above, below)])  # tables in their own right
    lines = index.overlapping(gap)
    if not lines:
        return "foreign" if gap.height > (0.6 if above.lattice or below.lattice else 3) * em else "neutral"
    if any(line.x0 < gap.x0 - em or line.x1 > gap.x1 + em for line in lines):
        return "foreign"
    if above.walls and _is_unshaded_row(above, below, lines, index, em):
        return "tabular"
    running = sum([line.text[0].islower() and len(line.words) > 3 for line in lines]) > (0.2 if grids else 0.4) * len(
        lines
    )
    if running and not headed and gap.height > TEXT_AREA * em:
        return "foreign"
    rows = rows_of(lines)
    one_row = not grids and len(rows) <= TALLEST_ROW and is_one_row(lines, gap, em)
    if one_row and gap.height < (SLIDE_ROW if _is_compact(rows, em) else WRITING_ROOM) * em and len(rows) <= 6:
        room = gap.height
    if (grids == 2 and gap.height > GROUP_ROW * em) or is_interrupted(rows, gap, room):
        return "foreign"
    if one_row:
        return "tabular"
    prose = [_is_prose(row, gap) for row in rows]
    prose[1:] = [
        wide or (before and len(row) == 1 and row[0].text[0].islower() and abs(row[0].x0 - gap.x0) < em)
        for before, wide, row in zip(prose, prose[1:], rows[1:], strict=False)
    ]
    split = sum(
        [len(row) > 1 + (row[0].text in LIST_BULLETS) and not wide for row, wide in zip(rows, prose, strict=True)]
    )
    if not split and len(side_by_side(lines, COLUMN_GAP * em)) < 2:
        if prose[0] and rows[-1][-1].text[-1] in ".:" and gap.height > (len(rows) + 1.6) * em:
            return "foreign"  # a sentence with space around it
        return "neutral" if len(rows) <= 2 and gap.height < (GROUP_ROW if grids else ROW_HEIGHT) * em else "foreign"
    if sum(prose) > max(1, split / 2) or sum(prose[-3:]) > 1 or sum(prose[:2]) > 1 or (grids and 2 * split < len(rows)):
        return "foreign"
    if len(rows) < 5 or (headed and not grids):
        return "tabular"
    long = sum([all(len(line.words) >= PROSE_WORDS for line in row) for row in rows])
    return "foreign" if running or long > max(0.6 * len(rows), 5) else "tabular"


def _is_unshaded_row(above: Region, below: Region, lines: list[Line], index: FragmentIndex, em: float) -> bool:
    """White borders show only in the shaded rows. A row between two of those keeps to the same cells, and fills it."""
    walls = above.walls
    if len(walls) != len(below.walls) or any(abs(a - b) > TOUCH for a, b in zip(walls, below.walls, strict=True)):
        return False
    places = [(bisect(walls, line.x0 + 1), bisect(walls, line.x1 - 1)) for line in lines]
    ink = union(lines)
    if any(first != last for first, last in places) or is_interrupted(rows_of(lines), ink, HOLE * em):
        return False
    if len(set(places)) > 1:
        return max(ink.top - above.box.bottom, below.box.top - ink.bottom) < PADDING * em
    # Only its label is filled in. Unlike a heading, that is set as the next row's is, in a row as tall.
    label = min(index.inside(below.box), key=lambda line: line.x0, default=None)
    as_tall = abs(below.box.top - above.box.bottom - below.box.height) < 1.5 * em
    return as_tall and label is not None and label.style == lines[0].style and abs(label.x0 - ink.x0) < 1


def _is_compact(rows: list[list[Line]], em: float) -> bool:
    """Cells abreast, with no blank line between them, unlike a title over a heading."""
    return sum(map(len, rows)) > 1 and all(below[0].top - above[0].bottom < em for above, below in pairwise(rows))


def room_in(run: list[Region], em: float) -> float:
    """The tallest blank that the next band may hold. Under a header, rows may leave room to write in."""
    if len(run) == 2 and tallest_step(run) < ROW_HEIGHT * em:
        return WRITING_ROOM * em
    return min(max(HOLE * em, tallest_step(run) if len(run) > 1 else 0), WRITING_ROOM * em)


def tallest_step(run: list[Region]) -> float:
    return max([below.box.top - above.box.top for above, below in pairwise(run[-RECENT_ROWS:])])


def is_interrupted(rows: list[list[Line]], gap: Box, room: float) -> bool:
    """By a caption, a note or a tall blank."""
    edges = [gap.top, *[edge for row in rows for edge in (row[0].top, row[0].bottom)], gap.bottom]
    if any(edges[place + 1] - edges[place] > room for place in range(0, len(edges), 2)):
        return True
    return any(len(row) < 3 and CAPTION.match(row[0].text) for row in rows) or bool(NOTE_LABEL.match(rows[0][0].text))


def is_one_row(lines: list[Line], gap: Box, em: float) -> bool:
    """Cells that each start afresh, on whatever baselines, or a total without a label."""
    if len(lines) == 1:
        return lines[0].x0 > gap.x0 + gap.width / 2 and gap.height < 3 * em and is_amount(lines[0].text)
    cells = side_by_side(lines, COLUMN_GAP * em)
    if len(cells) > 1 and any(cell[0].text[0].islower() and len(cell[0].words) > 2 for cell in cells):
        return len(cells) == len(lines) and len(lines[0].words) < PROSE_WORDS and len(rows_of(lines)) == 1
    return len(cells) > 1


def is_title_row(above: Box, below: Box, index: FragmentIndex, em: float) -> bool:
    """One bold line, set in the middle of a ruled or shaded band as a cell is."""
    gap = Box(below.x0, above.bottom, below.x1, below.top)
    lines = index.overlapping(gap) if gap.height < TITLE_ROW * em and not above.height else []
    if len(lines) != 1 or CAPTION.match(lines[0].text):
        return False
    line = lines[0]
    if is_unpadded(line.x0, gap, index.overlapping(below._replace(bottom=below.bottom + ROW_HEIGHT * em)), em):
        return False
    return line.style.bold and line.size < 1.2 * em and abs(line.top + line.bottom - gap.top - gap.bottom) < 0.6 * em


def is_unpadded(x: float, band: Box, cells: list[Line], em: float) -> bool:
    """Text that starts at the very end of the rules, where the cells stand in from it, belongs to the page."""
    return x < band.x0 + 0.1 * em and all(cell.x0 > band.x0 + 0.3 * em for cell in cells)


def _is_prose(row: list[Line], gap: Box) -> bool:
    """One line of text across the band, though a loose space may have split it."""
    if len(row) > 3 or row[-1].x1 - row[0].x0 < 0.75 * gap.width or row[0].x0 - gap.x0 > 3 * row[0].size:
        return False
    loose = all(right.x0 - left.x1 < 1.2 * left.size for left, right in pairwise(row))
    return len(row) == 1 or (loose and sum([len(line.words) for line in row]) > PROSE_WORDS * len(row))
