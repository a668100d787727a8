"""Rows that only their alignment ties to a table: set far apart as on a slide, or blank but for their label."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from broadsheet.model.geometry import Box, axis_offset, union, x_overlap
from broadsheet.model.lines import Line, rows_of
from broadsheet.model.wording import CAPTION, NOTE_LABEL
from broadsheet.tables.bands import TALLEST_ROW
from broadsheet.tables.index import COLUMN_GAP, PROSE_WORDS, side_by_side
from broadsheet.tables.wording import LIST_BULLETS, is_numbered

LINE_GAP = 0.6  # em: lines with less white between them are one block
WIDEST_GAP = 9.0  # em of white between two rows that fill a slide
FIRST_GAP = 2.5  # em of white between a header and a first row that is only a label
AIRY = 1.5  # em of white between rows: such a table has no fixed spacing, as its cells differ in height
ON_AXIS = 0.15  # em off the edge or the centre that a column is set to
FEWEST_LABELS = 3
MOST_LINES = 40  # of one block
RECENT_CELLS = 6

Cells = dict[int, list[Line]]  # the lines of a block by column, each from the top


def rows_that_follow(table: list[Line], below: Iterable[list[Line]], em: float) -> list[Line]:
    """The lines below a header, or below the first rows, that keep to its columns."""
    blocks = _blocks(below, em)
    if (first := next(blocks, None)) is None:
        return []
    follower = _Follower(table, em)
    taken: list[Line] = []
    labels: list[Line] = []  # they wait for a fuller row, or for enough of their like
    for block in chain([first], blocks) if len(follower.columns) > 1 else ():
        if not (cells := follower.take(block)):
            break
        labels += block
        if list(cells) != [0]:
            taken += labels
            labels = []
    return taken + labels if follower.may_end_in(labels) else taken


def is_header(row: list[Line]) -> bool:
    """Short headings, all bold. A date or a page number at the end of two makes them an entry or a running head."""
    short = all(line.style.bold and len(line.words) <= PROSE_WORDS and line.text[-1] != ":" for line in row)
    worded = 2 * sum([len(line.text) > 1 for line in row]) > len(row)  # unlike a spaced-out title
    return short and worded and (len(row) > 2 or not is_numbered(row[-1].text))


def _blocks(rows: Iterable[list[Line]], em: float) -> Iterator[list[Line]]:
    block: list[Line] = []
    bottom = 0.0
    for row in rows:
        box = union(row)
        if block and (box.top - bottom > LINE_GAP * em or len(block) > MOST_LINES):
            yield block
            block = []
        block += row
        bottom = box.bottom
    if block:
        yield block


def _is_like(a: Line, b: Line, loosely: bool) -> bool:
    """Loosely, the font may differ, as that of a tick or a bullet does."""
    return abs(a.size - b.size) < 0.05 * a.size and (a.style.bold == b.style.bold if loosely else a.style == b.style)


def _is_text_column(lines: list[Line]) -> bool:
    """Too tall for a cell, or in the middle of a sentence."""
    return len(lines) > TALLEST_ROW or (len(lines) > 1 and lines[0].text[0].islower() and len(lines[0].words) > 4)


class _Follower:
    def __init__(self, table: list[Line], em: float) -> None:
        self.em = em
        self.columns = side_by_side(table, COLUMN_GAP * em)
        self.extents = [union(column) for column in self.columns]
        self.blocks = [union(block) for block in _blocks(rows_of(table), em)]
        self.header = {line for line in table if line.top < self.columns[-1][0].bottom or self._is_bold_head(line)}

    def _is_bold_head(self, line: Line) -> bool:
        return self.columns[-1][0].style.bold and line.style.bold and self.blocks[0].holds_centre_of(line)

    def take(self, block: list[Line]) -> Cells:
        """Add the block as a row, if it is one."""
        box = union(block)
        if len(block) > MOST_LINES or CAPTION.match(block[0].text) or NOTE_LABEL.match(block[0].text):
            return {}
        if len(self.blocks) == 1 and self._opens_corner(block):
            self.columns.insert(0, [])
            self.extents.insert(0, union([min(block, key=lambda line: line.x1)]))
        cells = self._cells(block)
        if list(cells) == [0] and any(line.bulleted or line.text[0] in LIST_BULLETS for line in block):
            return {}  # a list under an entry, as in a CV
        if not cells or not self._is_near(box, cells) or any(map(_is_text_column, cells.values())):
            return {}
        if not all(self._is_set_alike(lines[0], at, len(cells) > 1) for at, lines in cells.items()):
            return {}
        for at, lines in cells.items():
            self.columns[at] += lines
            self.extents[at] = union([self.extents[at], *lines])
        self.blocks.append(box)
        return cells

    def may_end_in(self, labels: list[Line]) -> bool:
        """Short lines under a full table are the page's own. Under a header, or among blanks, they are rows."""
        if not labels or any(line.text[-1] in ".:" and len(line.words) > 1 for line in labels):
            return False
        first, *others = [sum([line not in self.header for line in column]) for column in self.columns]
        if max(others) <= 1 and len(labels) >= FEWEST_LABELS:
            return True
        return len(others) > 1 and 0 < sum(others) < 0.6 * len(others) * (first - len(labels))

    def _opens_corner(self, block: list[Line]) -> bool:
        """The labels have no heading."""
        return min([line.x1 for line in block]) < self.extents[0].x0 - COLUMN_GAP * self.em

    def _cells(self, block: list[Line]) -> Cells:
        """Nothing, unless every cell has a column and stands clear of the others."""
        groups = side_by_side([line for line in block if line.text not in LIST_BULLETS], COLUMN_GAP * self.em)
        cells: Cells = {}
        clear = COLUMN_GAP * self.em / 2
        for place, group in enumerate(groups):
            cell = union(group)
            met = [at for at, box in enumerate(self.extents) if x_overlap(box, cell) > -clear]
            if not met and len(groups) == len(self.extents):  # set left under a centred heading
                before, after = self.extents[:place], self.extents[place + 1 :]
                met = (
                    [place]
                    if all(box.x1 < cell.x0 for box in before) and all(cell.x1 < box.x0 for box in after)
                    else []
                )
            if len(met) != 1 or met[0] in cells:
                return {}
            cells[met[0]] = group
        return cells

    def _is_near(self, box: Box, cells: Cells) -> bool:
        em, blocks = self.em, self.blocks[-RECENT_CELLS:]
        white = box.top - blocks[-1].bottom
        widest = max([below.top - above.bottom for above, below in pairwise(blocks)], default=0)
        full = len(cells) == len(self.columns)
        if len(blocks) == 1 and self.header.issuperset(self.columns[-1]):
            return white < (WIDEST_GAP if full else FIRST_GAP + 2 * (len(self.columns) > 2)) * em
        if (full and widest > AIRY * em) or (len(blocks) == 2 and 0 in cells and widest > LINE_GAP * em):
            return white < min(WIDEST_GAP * em, 4 * widest + 2 * em * full)
        return white < widest + (1.2 if widest > AIRY * em else 0.5) * em

    def _is_set_alike(self, line: Line, at: int, has_neighbour: bool) -> bool:
        column = self.columns[at]
        body = [each for each in column[-RECENT_CELLS:] if each not in self.header]
        if not body and column and abs(column[0].size - self.columns[-1][0].size) > 0.2 * self.em:
            return False  # the two ends of a banner
        if not body:
            aligned = not column or axis_offset(line, column[0]) <= self.em
            plain = line.size < 1.15 * self.columns[-1][0].size and len(line.words) < 2 * PROSE_WORDS
            headed = has_neighbour and bool(column) and (column[0].style.bold > line.style.bold or len(line.text) < 3)
            return headed or (aligned and (has_neighbour or plain))
        alike = [each for each in body if _is_like(line, each, loosely=has_neighbour and at > 0)]
        agreeing = [axis_offset(line, each) <= ON_AXIS * self.em for each in alike]
        return any(agreeing) and (has_neighbour or all(agreeing[-3:]))
