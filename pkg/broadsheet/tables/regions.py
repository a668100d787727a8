"""Where the rules and shades of a page suggest a table: lattices, and stacks of level rules of one width."""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter
from typing import Literal

from broadsheet.model.geometry import Box, union
from broadsheet.model.lines import Line, rows_of
from broadsheet.model.wording import CAPTION
from broadsheet.tables.rulings import TOUCH, Rule, Rulings, joined
from broadsheet.tables.shades import WHITE
from broadsheet.tables.wording import NOTE, is_amount

NARROWEST = 5.0  # em: a shorter rule is an underline or a fraction bar
SAME_WIDTH = 0.8  # em at each end
COLUMN_BREAK = 2.0  # em: a rule drawn column by column breaks for no longer
HOLE = 5.0  # em: no table has so much empty height without rules at its sides
WRITING_ROOM = 9.0  # em
ROW_HEIGHT = 4.5  # em: a row of up to three lines
COLUMN_GAP = 0.8  # em
TALLEST_ROW = 14  # lines
GROUP_ROW = 2.6  # em: one line between two grids makes them one table; more is a title with space above it
HEADER_HEIGHT = 6.5  # em: a header of up to five lines
WIDE = 20  # em: room for a label and two columns
FEWEST_LISTED = 4  # rows of a table with one column
MOST_STACKS = 100
HEADER_LINES = 5
PROSE_WORDS = 6  # a fragment with this many words reads as running text

Band = Literal["tabular", "neutral", "foreign"]


@dataclass(slots=True)
class Region:
    box: Box
    lattice: bool  # upright rules divide it
    open_below: bool = False  # its last rule may be just another rule between rows
    bridged: bool = False  # all its rules are shorter ones, joined across gaps
    tallest_row: float = float("inf")  # between two of its rules, if its rows have one each


class FragmentIndex:
    """Fragments by height, so that a region costs only what lies beside it."""

    def __init__(self, fragments: list[Line], taken: set[Line]) -> None:
        self.fragments = sorted(fragments, key=lambda line: line.top + line.bottom)
        self.middles = [(line.top + line.bottom) / 2 for line in self.fragments]
        self.taken = taken

    def across(self, top: float, bottom: float) -> list[Line]:
        found = self.fragments[bisect_left(self.middles, top) : bisect_left(self.middles, bottom)]
        return [line for line in found if line not in self.taken] if self.taken else found

    def overlapping(self, box: Box) -> list[Line]:
        return [line for line in self.across(box.top, box.bottom) if line.x1 > box.x0 and line.x0 < box.x1]

    def inside(self, box: Box) -> list[Line]:
        return [line for line in self.across(box.top, box.bottom) if box.x0 <= (line.x0 + line.x1) / 2 <= box.x1]


def find_regions(rulings: Rulings, index: FragmentIndex, em: float) -> list[Region]:
    lattices, frames, loose = _lattices(rulings)
    parts = [Region(box, True) for box in lattices]
    whole = joined(loose, COLUMN_BREAK * em)
    for rules, bridged in ((loose, False), (sorted(set(whole) - set(loose)), True)):
        long = [rule for rule in rules if rule.end - rule.start >= NARROWEST * em]
        parts += [Region(Box(start, at, end, at), False, bridged=bridged) for at, start, end in long]
    regions = []
    stacks = _stacks(parts, em)
    for stack in stacks:
        regions += _tabular_runs(stack + _partial_rules(stack[-1].box, stacks, index, em), index, em)
    boxes = {region.box for region in regions}  # a lattice gets a chance of its own, should its run be no table
    regions += [Region(box, True) for box in lattices if box not in boxes]
    regions += [Region(box, False) for box in frames if box not in boxes]
    return regions + [stack[0] for stack in stacks if len(stack) == 1 and not stack[0].lattice]


def _lattices(rulings: Rulings) -> tuple[list[Box], list[Box], list[Rule]]:
    """Connected rules with an upright one inside; frames with only level ones inside; the level rules of no lattice."""
    level = rulings.level
    parent = list(range(len(level)))

    def root(item: int) -> int:
        while parent[item] != item:
            parent[item] = item = parent[parent[item]]
        return item

    anchors = []
    for wall in rulings.upright:
        reach = range(bisect_left(level, (wall.start - TOUCH,)), bisect_left(level, (wall.end + TOUCH,)))
        met = [each for each in reach if level[each].start - TOUCH <= wall.at <= level[each].end + TOUCH]
        if met:
            anchors.append((met[0], wall))
            first = root(met[0])
            for each in met[1:]:
                parent[root(each)] = first
    walls: dict[int, list[Rule]] = defaultdict(list)
    for anchor, wall in anchors:
        walls[root(anchor)].append(wall)
    floors: dict[int, list[Rule]] = defaultdict(list)
    for each, rule in enumerate(level):
        floors[root(each)].append(rule)
    lattices, boxes, loose = [], [], []
    for key, rules in floors.items():
        if key in walls:
            box = union(
                [Box(r.start, r.at, r.end, r.at) for r in rules] + [Box(w.at, w.start, w.at, w.end) for w in walls[key]]
            )
            if any(box.x0 + 3 * TOUCH < wall.at < box.x1 - 3 * TOUCH for wall in walls[key]):
                lattices.append(box)
                boxes += _core(box, rules, walls[key])
                continue
            if len(rules) > 4 and len(walls[key]) > 1:
                boxes.append(box)
        loose += rules
    return lattices, boxes, loose


def _core(box: Box, rules: list[Rule], walls: list[Rule]) -> list[Box]:
    """The grid within a lattice that also touches a banner, a frame or a chart: most of its level rules end alike."""
    ends = Counter([(round(rule.start), round(rule.end)) for rule in rules])
    (start, end), count = ends.most_common(1)[0]
    if count < 4 or 2 * count < len(rules) or end - start > 0.9 * box.width:
        return []
    heights = [rule.at for rule in rules if (round(rule.start), round(rule.end)) == (start, end)]
    core = Box(start, heights[0], end, heights[-1])
    inner = core.grown(-3 * TOUCH)
    return [core] if any(inner.x0 < at < inner.x1 and top < inner.top < inner.bottom < foot for at, top, foot in walls) else []


def _stacks(parts: list[Region], em: float) -> list[list[Region]]:
    """Group the parts that share both ends, each group from the top."""
    stacks: list[list[Region]] = []
    near = SAME_WIDTH * em
    by_start: dict[int, list[list[Region]]] = defaultdict(list)
    for part in sorted(parts, key=lambda each: each.box.top):
        key = int(part.box.x0 // near)
        for stack in by_start[key] + by_start[key - 1] + by_start[key + 1]:
            if abs(stack[-1].box.x0 - part.box.x0) <= near and abs(stack[-1].box.x1 - part.box.x1) <= near:
                stack.append(part)
                break
        else:
            stacks.append([part])
            by_start[key].append(stacks[-1])
    return stacks


def _partial_rules(last: Box, stacks: list[list[Region]], index: FragmentIndex, em: float) -> list[Region]:
    """Rules under the last full one that stop short of the first column, because its label covers several rows."""
    for stack in stacks if last.width > WIDE * em and len(stacks) < MOST_STACKS else ():
        box = stack[0].box
        if abs(box.x1 - last.x1) < TOUCH and last.x0 + 2 * em < box.x0 < last.x0 + 0.4 * last.width:
            below = [part for part in stack if part.box.top > last.bottom and not part.lattice]
            if not below or below[0].box.top - last.bottom > 2 * ROW_HEIGHT * em:
                continue
            around = (last.top - ROW_HEIGHT * em, last.bottom), (last.bottom, below[0].box.top)
            if all(_is_one_row(index.inside(Box(box.x0, top, box.x1, end)), box, em) for top, end in around):
                return [Region(part.box._replace(x0=last.x0), False) for part in below]
    return []


def _tabular_runs(stack: list[Region], index: FragmentIndex, em: float) -> list[Region]:
    """Cut a stack wherever something other than rows lies between two of its parts."""
    runs: list[list[Region]] = [[stack[0]]] if stack[0].lattice else [[]]
    waiting: list[Region] = []  # parts after bands that say nothing either way
    for at, (above, below) in enumerate(pairwise(stack)):
        headed = len(runs[-1]) > 1 and above.box.top - runs[-1][0].box.top < ROW_HEIGHT * em
        band = _judge_band(above, below, index, em, headed, _room(runs[-1], em))
        if band != "tabular" and not below.lattice and not waiting:
            run = runs[-1] or _under_open_header(stack[at : at + 3], index, em)
            if run and _holds_labels(run, below, index, em):
                runs[-1], band = run, "tabular"
        if band == "foreign" or (below.lattice and not runs[-1] and band != "tabular"):
            runs.append([below] if below.lattice else [])
            waiting = []
        elif band == "tabular" or below.lattice:
            titled = not runs[-1] and at and _is_title_row(stack[at - 1].box, above.box, index, em)
            runs[-1] += [*waiting, below] if runs[-1] else [*stack[at - bool(titled) : at + 2]]
            waiting = []
        elif runs[-1]:
            waiting.append(below)
    regions = [_as_region(run, em) for run in runs if run]
    return regions or (_ruled_list(stack, index, em) if len(stack) > FEWEST_LISTED else [])


def _ruled_list(stack: list[Region], index: FragmentIndex, em: float) -> list[Region]:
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


def _is_title_row(above: Box, below: Box, index: FragmentIndex, em: float) -> bool:
    """One bold line, set in the middle of a ruled or shaded band as a cell is."""
    gap = Box(below.x0, above.bottom, below.x1, below.top)
    lines = index.overlapping(gap) if gap.height < 3.2 * em and not above.height else []
    if len(lines) != 1 or CAPTION.match(lines[0].text):
        return False
    line = lines[0]
    return line.style.bold and line.size < 1.2 * em and abs(line.top + line.bottom - gap.top - gap.bottom) < 0.6 * em


def _holds_labels(run: list[Region], below: Region, index: FragmentIndex, em: float) -> bool:
    """The next band is rows of a worksheet: it has text under the header's first cell, and none under the others."""
    first, last = run[0].box, run[-1].box
    gap = Box(last.x0, last.bottom, last.x1, below.box.top)
    header = index.inside(first if first.height or len(run) < 2 else union([first, run[1].box]))
    cells = side_by_side(header, COLUMN_GAP * em)
    lines = index.overlapping(gap)
    if not lines or not cells or len(rows_of(header)) > HEADER_LINES:
        return False
    if len(cells) < 3 and any(map(str.isdigit, cells[-1][0].text)):
        return False  # a running head with its page number
    ink = union(lines)
    later = sum([union(cell).x0 > ink.x1 + COLUMN_GAP * em for cell in cells])
    if later < max(len(cells) - 1, 1) or ink.x0 < gap.x0 - em:
        return False
    rows = rows_of(lines)
    fits = 0.6 < lines[0].size / header[0].size < 1.15 and abs(lines[0].size - lines[-1].size) < 0.1 * em
    return fits and not _is_interrupted(rows, gap, _room(run, em)) and (len(run) == 2 or gap.height < 2 * _tallest_step(run) + em)


def _room(run: list[Region], em: float) -> float:
    """The tallest blank that the next band may hold. Under a header, rows may leave room to write in."""
    if len(run) == 2 and _tallest_step(run) < ROW_HEIGHT * em:
        return WRITING_ROOM * em
    return min(max(HOLE * em, _tallest_step(run) if len(run) > 2 else 0), WRITING_ROOM * em)


def _tallest_step(run: list[Region]) -> float:
    return max([below.box.top - above.box.top for above, below in pairwise(run)], default=run[0].box.height)


def _under_open_header(parts: list[Region], index: FragmentIndex, em: float) -> list[Region]:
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
    return run if top < rule.top and _holds_labels([*run, parts[1]], parts[2], index, em) else []


def _as_region(run: list[Region], em: float) -> Region:
    """A header alone is open below, and so are rows with a rule or a shade each. A header and one body are closed."""
    box = union([part.box for part in run])
    steps = [below.box.top - above.box.top for above, below in pairwise(run) if below.box.top - above.box.top > em / 2]
    banded = len(steps) > 2 or (len(steps) == 2 and steps[1] < 2 * steps[0])
    header_only = box.height < HEADER_HEIGHT * em and len(steps) <= 1
    lattice = any(part.lattice for part in run)
    open_below = (header_only or banded) and run[-1].box.height < ROW_HEIGHT * em
    return Region(box, lattice, open_below, all(part.bridged for part in run), max(steps) if banded else float("inf"))


def _judge_band(above: Region, below: Region, index: FragmentIndex, em: float, headed: bool, room: float) -> Band:
    """`headed` says that a ruled-off header lies just above, which allows cells of running text."""
    gap = Box(below.box.x0, above.box.bottom, below.box.x1, below.box.top)
    grids = sum([part.box.height > ROW_HEIGHT * em for part in (above, below)])  # tables in their own right
    lines = index.overlapping(gap)
    if not lines:
        return "foreign" if gap.height > (0.6 if above.lattice or below.lattice else 3) * em else "neutral"
    if any(line.x0 < gap.x0 - em or line.x1 > gap.x1 + em for line in lines):
        return "foreign"
    rows = rows_of(lines)
    if _is_one_row(lines, gap, em) and gap.height < WRITING_ROOM * em and not grids and len(rows) <= 3:
        room = max(room, gap.height * (len(lines) > 1))
    if (grids == 2 and gap.height > GROUP_ROW * em) or _is_interrupted(rows, gap, room):
        return "foreign"
    if not grids and len(rows) <= TALLEST_ROW and _is_one_row(lines, gap, em):
        return "tabular"
    prose = [_is_prose(row, gap) for row in rows]
    prose[1:] = [
        wide or (before and len(row) == 1 and row[0].text[0].islower() and abs(row[0].x0 - gap.x0) < em)
        for before, wide, row in zip(prose, prose[1:], rows[1:], strict=False)
    ]
    split = sum([len(row) > 1 and not wide for row, wide in zip(rows, prose, strict=True)])
    if not split and len(side_by_side(lines, COLUMN_GAP * em)) < 2:
        if prose[0] and rows[-1][-1].text[-1] in ".:" and gap.height > (len(rows) + 1.6) * em:
            return "foreign"  # a sentence with space around it
        return "neutral" if len(rows) <= 2 and gap.height < (GROUP_ROW if grids else ROW_HEIGHT) * em else "foreign"
    if sum(prose) > max(1, split / 2) or sum(prose[-3:]) > 1 or sum(prose[:2]) > 1 or (grids and 2 * split < len(rows)):
        return "foreign"
    if len(rows) < 5 or (headed and not grids):
        return "tabular"
    running = sum([line.text[0].islower() and len(line.words) > 3 for line in lines])
    long = sum([all(len(line.words) >= PROSE_WORDS for line in row) for row in rows])
    return "foreign" if running > (0.2 if grids else 0.4) * len(lines) or long > max(0.6 * len(rows), 5) else "tabular"


def _is_interrupted(rows: list[list[Line]], gap: Box, room: float) -> bool:
    """By a caption, a note or a tall blank."""
    edges = [gap.top, *[edge for row in rows for edge in (row[0].top, row[0].bottom)], gap.bottom]
    if any(edges[place + 1] - edges[place] > room for place in range(0, len(edges), 2)):
        return True
    return any(len(row) < 3 and CAPTION.match(row[0].text) for row in rows) or bool(NOTE.match(rows[0][0].text))


def _is_one_row(lines: list[Line], gap: Box, em: float) -> bool:
    """Cells that each start afresh, on whatever baselines, or a total without a label."""
    if len(lines) == 1:
        return lines[0].x0 > gap.x0 + gap.width / 2 and gap.height < 3 * em and is_amount(lines[0].text)
    cells = side_by_side(lines, COLUMN_GAP * em)
    level = len(cells) == len(lines) and len(rows_of(lines)) == 1 and len(lines[0].words) < PROSE_WORDS
    return len(cells) > 1 and (level or not any(cell[0].text[0].islower() and len(cell[0].words) > 2 for cell in cells))


def side_by_side(lines: list[Line], gap: float) -> list[list[Line]]:
    """The lines in groups that white runs between from top to bottom: groups from the left, each from the top."""
    groups: list[list[Line]] = []
    reach = float("-inf")
    for line in sorted(lines, key=attrgetter("x0")):
        if line.x0 - reach > gap:
            groups.append([])
        groups[-1].append(line)
        if line.x1 > reach:
            reach = line.x1
    return [sorted(group, key=attrgetter("top")) for group in groups]


def _is_prose(row: list[Line], gap: Box) -> bool:
    """One line of text across the band, though a loose space may have split it."""
    if len(row) > 3 or row[-1].x1 - row[0].x0 < 0.75 * gap.width or row[0].x0 - gap.x0 > 3 * row[0].size:
        return False
    loose = all(right.x0 - left.x1 < 1.2 * left.size for left, right in pairwise(row))
    return len(row) == 1 or (loose and sum([len(line.words) for line in row]) > PROSE_WORDS * len(row))
