"""Where the rules and shades of a page suggest a table: lattices, and stacks of level rules of one width."""

from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import pairwise

from broadsheet.model.geometry import Box, union
from broadsheet.tables.bands import (
    HEADER_HEIGHT,
    ROW_HEIGHT,
    Region,
    is_one_row,
    is_title_row,
    judge_band,
    room_in,
)
from broadsheet.tables.index import FragmentIndex
from broadsheet.tables.rulings import TOUCH, Rule, Rulings, joined
from broadsheet.tables.worksheets import FEWEST_LISTED, holds_labels, is_blank_row, ruled_list, under_open_header

NARROWEST = 5.0  # em: a shorter rule is an underline or a fraction bar
SAME_WIDTH = 0.8  # em at each end
COLUMN_BREAK = 2.0  # em: a rule drawn column by column breaks for no longer
WIDE = 20  # em: room for a label and two columns
MOST_STACKS = 100
STRIPE_RULES = 3  # around one shaded row, or around it and the header


def may_mark_table(rulings: Rulings, em: float) -> bool:
    """Many pages have no rules but a few fraction bars and underlines, too short even if they were joined."""
    if rulings.upright or any(rule.end - rule.start >= NARROWEST * em for rule in rulings.level):
        return True
    return any(rule.end - rule.start >= NARROWEST * em for rule in joined(rulings.level, COLUMN_BREAK * em))


def find_regions(rulings: Rulings, index: FragmentIndex, em: float) -> list[Region]:
    lattices, frames, loose = _lattices(rulings)
    parts = lattices[:]
    whole = joined(loose, COLUMN_BREAK * em)
    for rules, bridged in ((loose, False), (sorted(set(whole) - set(loose)), True)):
        long = [rule for rule in rules if rule.end - rule.start >= NARROWEST * em]
        parts += [Region(Box(start, at, end, at), False, bridged=bridged) for at, start, end in long]
    regions = []
    stacks = _stacks(parts, em)
    for stack in stacks:
        regions += _tabular_runs(stack + _partial_rules(stack[-1].box, stacks, index, em), index, em)
    boxes = {region.box for region in regions}  # a lattice gets a chance of its own, should its run be no table
    regions += [lattice for lattice in lattices if lattice.box not in boxes]
    regions += [Region(box, False) for box in frames if box not in boxes]
    return regions + [stack[0] for stack in stacks if len(stack) == 1 and not stack[0].lattice]


def _lattices(rulings: Rulings) -> tuple[list[Region], list[Box], list[Rule]]:
    """Connected rules with an upright one inside; frames with only level ones inside; the level rules of no lattice."""
    level = rulings.level
    if not rulings.upright:
        return [], [], level
    parent = list(range(len(level)))
    starts, ends = [rule.start for rule in level], [rule.end for rule in level]

    def root(item: int) -> int:
        while parent[item] != item:
            parent[item] = item = parent[parent[item]]
        return item

    anchors = []
    for wall in rulings.upright:
        reach = range(bisect_left(level, (wall.start - TOUCH,)), bisect_left(level, (wall.end + TOUCH,)))
        left, right = wall.at - TOUCH, wall.at + TOUCH
        met = [each for each in reach if starts[each] <= right and left <= ends[each]]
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
            if inner := {wall.at for wall in walls[key] if box.x0 + 3 * TOUCH < wall.at < box.x1 - 3 * TOUCH}:
                lattices.append(Region(box, True, walls=tuple(sorted(inner)) if len(rules) <= STRIPE_RULES else ()))
                boxes += _core(box, rules, walls[key])
                continue
            if len(walls[key]) > 1 and (len(rules) > 4 or _are_three_rows(rules)):
                boxes.append(box)
        loose += rules
    return lattices, boxes, loose


def _are_three_rows(rules: list[Rule]) -> bool:
    """Unlike a double frame, or a panel with a title and a foot, they are evenly spaced."""
    steps = [below.at - above.at for above, below in pairwise(rules)]
    return len(steps) == 3 and max(steps) < 1.5 * min(steps)


def _core(box: Box, rules: list[Rule], walls: list[Rule]) -> list[Box]:
    """The grid within a lattice that also touches a banner, a frame or a chart: most of its level rules end alike."""
    if len(rules) < 4 or all(rule.end - rule.start > 0.9 * box.width for rule in rules):
        return []
    ends = Counter([(round(rule.start), round(rule.end)) for rule in rules])
    (start, end), count = ends.most_common(1)[0]
    if count < 4 or 2 * count < len(rules) or end - start > 0.9 * box.width:
        return []
    heights = [rule.at for rule in rules if (round(rule.start), round(rule.end)) == (start, end)]
    core = Box(start, heights[0], end, heights[-1])
    inner = core.grown(-3 * TOUCH)
    divided = any(inner.x0 < at < inner.x1 and top < inner.top < inner.bottom < foot for at, top, foot in walls)
    return [core] if divided else []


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
            if all(is_one_row(index.inside(Box(box.x0, top, box.x1, end)), box, em) for top, end in around):
                return [Region(part.box._replace(x0=last.x0), False) for part in below]
    return []


def _tabular_runs(stack: list[Region], index: FragmentIndex, em: float) -> list[Region]:
    """Cut a stack wherever something other than rows lies between two of its parts."""
    runs: list[list[Region]] = [[stack[0]]] if stack[0].lattice else [[]]
    waiting: list[Region] = []  # parts after bands that say nothing either way
    for at, (above, below) in enumerate(pairwise(stack)):
        headed = len(runs[-1]) > 1 and above.box.top - runs[-1][0].box.top < ROW_HEIGHT * em
        band = judge_band(above, below, index, em, headed, room_in(runs[-1], em))
        if band != "tabular" and not below.lattice and not waiting:
            run = runs[-1] or under_open_header(stack[at : at + 3], index, em)
            if run and holds_labels(run, below, index, em):
                runs[-1], band = run, "tabular"
        if band == "neutral" and not waiting and is_blank_row(runs[-1], stack[at : at + 3], index, em):
            band = "tabular"
        if band == "foreign" or (below.lattice and not runs[-1] and band != "tabular"):
            runs.append([below] if below.lattice else [])
            waiting = []
        elif band == "tabular" or below.lattice:
            titled = not runs[-1] and at > 0 and is_title_row(stack[at - 1].box, above.box, index, em)
            runs[-1] += [*waiting, below] if runs[-1] else stack[at - titled : at + 2]
            waiting = []
        elif runs[-1]:
            waiting.append(below)
    regions = [_as_region(run, em) for run in runs if run]
    return regions or (ruled_list(stack, index, em) if len(stack) > FEWEST_LISTED else [])


def _as_region(run: list[Region], em: float) -> Region:
    """A header alone is open below, and so are rows with a rule or a shade each. A header and one body are closed."""
    box = union([part.box for part in run])
    edges = [part.box.top for part in run]
    gaps = [below.box.top - above.box.bottom for above, below in pairwise(run) if above.walls and below.walls]
    # Rows that are shaded in turn, each a lattice of its own.
    striped = bool(gaps) and run[-1].box.height < 3 * max(gaps) and len(gaps) == len(run) - 1
    if striped:
        edges = [edge for part in run for edge in (part.box.top, part.box.bottom)]
    steps = [below - above for above, below in pairwise(edges) if below - above > em / 2]
    banded = len(steps) > 2 or (len(steps) == 2 and steps[1] < 2 * steps[0])
    header_only = box.height < HEADER_HEIGHT * em and len(steps) <= 1
    lattice = any(part.lattice for part in run)
    open_below = (header_only or banded) and (striped or run[-1].box.height < ROW_HEIGHT * em)
    return Region(box, lattice, open_below, all(part.bridged for part in run), max(steps) if banded else float("inf"))
