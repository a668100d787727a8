"""Charts and diagrams have rules too. These signs tell them from a table's."""

from itertools import pairwise

import numpy as np

from broadsheet.model.content import Floats, PageContent
from broadsheet.model.geometry import Box, centred_in, shared_area
from broadsheet.tables.draft import Draft, Slot, has_bold_header
from broadsheet.tables.index import FragmentIndex
from broadsheet.tables.rulings import TOUCH, Rule, Rulings, between
from broadsheet.tables.shades import FEWEST_TILES, rounded_tiles
from broadsheet.tables.wording import FIGURE

PLOT_SHARE = 0.15  # of the box: with no ruled rows to hold it, so large a shape is the subject and not a cell
PICTURE_ROOM = 2.5  # em
ON_LINE = 0.25  # em
STROKE_SIZE = 3.0  # em: a slanted or curved path this large in both directions is a plot or a connector


def is_drawing(draft: Draft, slots: list[Slot], rows: int, content: PageContent) -> bool:
    """A table with every cell filled needs strong signs against it, and a sparse one only weak signs."""
    tagged = slots if content.words.tags else []
    if 2 * sum([bool((tag := slot.pieces[0].lines[0].tag) and tag.role == "Figure") for slot in tagged]) > len(slots):
        if sum(map(bool, draft.floors)) >= max(rows - 1, 2):
            return False  # a ruled table pasted in as a picture is still one
        if not (draft.captioned and any(draft.floors)):
            return True
    density = len(slots) / (rows * len(draft.columns))
    if density > 0.9 and draft.every_column in draft.floors[:4] and has_bold_header(draft, slots):
        return False  # whatever is drawn in its cells
    if (
        draft.walled
        and len(draft.strips) > 3
        and draft.every_column not in draft.floors
        and _overrun_share(draft) > 0.5
    ):
        return True
    if not any(draft.floors) and _is_gallery(draft, content):
        return True
    signs = 5 * _struck_through(draft) / sum(map(len, draft.strips))
    if (walls := draft.rulings.upright) and not _is_full_grid(draft, rows, density):
        signs += 2 * _free_corners(draft) / max(len(walls), 2) + _stray_walls(draft) / len(draft.columns)
    if len(content.curves) and len(curves := _curves_inside(draft.box, content.curves, draft.em)):
        x0, top, x1, bottom = curves.T
        xs = [divider.x for divider in draft.dividers]
        astride = np.searchsorted(xs, x0) != np.searchsorted(xs, x1)  # unlike a picture in a cell
        large = np.minimum(x1 - x0, bottom - top) > STROKE_SIZE * draft.em
        if draft.every_column not in draft.floors and ((x1 - x0) * (bottom - top) > PLOT_SHARE * draft.box.area).any():
            return True
        signs += min(float((large * (0.25 + astride)).sum()), 2) / 2 + min(len(x0) / len(slots), 1) / 2
    if density < 0.7 and _surrounds_picture(draft, content):
        return True
    if signs <= density - 0.3:
        return False
    if _has_full_row_and_column(draft, slots, rows):
        return signs > max(2 * density, 1)
    return signs > 0 or not _is_ruled_through(draft, rows)


def _is_full_grid(draft: Draft, rows: int, density: float) -> bool:
    """Ruled from side to side and from top to bottom, and well filled: boxes in it are bars or redactions."""
    box, rulings = draft.box, draft.rulings
    if density < 0.6 or rows < 3 or sum(map(bool, draft.floors)) < rows - 1:
        return False
    across = sum([rule.end - rule.start > 0.95 * box.width for rule in rulings.level])
    down = [wall.at for wall in rulings.upright if wall.end - wall.start > 0.8 * box.height]
    return across > max(3, rows / 2) and 2 * sum([divider.x in down for divider in draft.dividers]) > len(
        draft.dividers
    )


def _is_gallery(draft: Draft, content: PageContent) -> bool:
    """A picture stands in each wide blank between its lines, so they are captions."""
    box = draft.box
    blanks = [
        box._replace(top=above[0].bottom, bottom=below[0].top)
        for above, below in pairwise(draft.strips)
        if below[0].top - above[0].bottom > PICTURE_ROOM * draft.em
    ]
    if not blanks or sum([blank.height for blank in blanks]) < box.height / 2:
        return False
    shapes = np.concatenate((content.images, content.curves))
    heights = shapes[:, 3] - shapes[:, 1]
    return all((centred_in(shapes, blank) & (heights < blank.height)).any() for blank in blanks)


def _overrun_share(draft: Draft) -> float:
    """Of its lines, those that lie across the place of an upright rule: that rule is only the side of one box."""
    xs = [divider.x for divider in draft.dividers]
    return sum([any(piece.x0 < x < piece.x1 for piece in strip for x in xs) for strip in draft.strips]) / len(
        draft.strips
    )


def _is_ruled_through(draft: Draft, rows: int) -> bool:
    return draft.captioned or 2 * sum(map(bool, draft.floors)) >= rows > 2


def _surrounds_picture(draft: Draft, content: PageContent) -> bool:
    """The words stand around a picture that takes up several columns, as the labels of a scanned chart do."""
    for picture in map(Box._make, content.images.tolist()):
        if shared_area(picture, draft.box) > draft.box.area / 4:
            inner = picture.grown(-draft.em)
            astride = any(inner.x0 < divider.x < inner.x1 for divider in draft.dividers)
            if astride and 4 * sum(map(inner.holds_centre_of, draft.pieces)) < len(draft.pieces):
                return True
    return False


def has_axis(box: Box, rulings: Rulings, index: FragmentIndex, em: float) -> bool:
    """Numbers outside the box stand on its lines, as a scale does. A table's labels stand between them."""
    left = [line for line in index.across(box.top - em, box.bottom + em) if box.x0 - 2 * em < line.x1 < box.x0 + em / 2]
    below = [
        line for line in index.across(box.bottom, box.bottom + 2 * em) if box.x0 - em < line.x1 and line.x0 < box.x1
    ]
    if len(left) < 3 and len(below) < 3:
        return False
    inner = rulings.within(box.grown(1))
    scales = [
        ([(line.top + line.bottom) / 2 for line in left if FIGURE.fullmatch(line.text)], inner.level),
        ([(line.x0 + line.x1) / 2 for line in below if FIGURE.fullmatch(line.text)], inner.upright),
    ]
    return any(
        sum([bool(between(rules, mark - ON_LINE * em, mark + ON_LINE * em)) for mark in marks])
        >= max(3, 0.8 * len(marks))
        for marks, rules in scales
    )


def _stray_walls(draft: Draft) -> int:
    """Places at which a short upright rule parts no columns, as at the ends of bars."""
    box = draft.box
    xs = [box.x0, *[divider.x for divider in draft.dividers], box.x1]
    places = {wall.at for wall in draft.rulings.upright if draft.em < wall.end - wall.start < box.height / 3}
    return sum([all(abs(x - place) > draft.em for x in xs) for place in places])


def _free_corners(draft: Draft) -> int:
    """Ends of upright rules that a table would not have: a tick, or the corner of a bar or a box."""
    box, level = draft.box.grown(-TOUCH), draft.rulings.level
    count = 0
    for wall in draft.rulings.upright:
        if box.x0 < wall.at < box.x1:
            for y in (wall.start, wall.end):
                if box.top < y < box.bottom and not _ends_well(
                    wall, between(level, y - TOUCH, y + TOUCH), box, draft.em
                ):
                    count += 1
    return count


def _ends_well(wall: Rule, level: list[Rule], box: Box, em: float) -> bool:
    """On a rule that runs through or reaches a side, or in the open after at least a row."""
    touching = [rule for rule in level if rule.start - TOUCH <= wall.at <= rule.end + TOUCH]
    if not touching:
        return wall.end - wall.start > em
    return any(
        rule.start + TOUCH < wall.at < rule.end - TOUCH or rule.start < box.x0 or rule.end > box.x1 for rule in touching
    )


def _struck_through(draft: Draft) -> int:
    """Grid lines run through a chart's labels, but never through a cell's text."""
    count = 0
    for strip in draft.strips if draft.rulings.level else ():
        reach = 0.25 * strip[0].size
        for rule in between(draft.rulings.level, strip[0].middle - reach, strip[0].middle + reach):
            count += sum([rule.start < piece.x0 - piece.size and piece.x1 < rule.end for piece in strip])
    return count


def _curves_inside(box: Box, curves: Floats, em: float) -> Floats:
    """Without the table's own rounded frame, bands or cells."""
    outer = box.grown(TOUCH)
    x0, top, x1, bottom = curves.T
    width = x1 - x0
    inside = (x0 >= outer.x0) & (x1 <= outer.x1) & (top >= outer.top) & (bottom <= outer.bottom)
    height = bottom - top
    inside &= (width < 0.95 * box.width) | ((height < 0.9 * box.height) & (height > 0.5 * box.height))
    curves = curves.compress(inside, axis=0)
    if len(curves) >= FEWEST_TILES and (tiles := set(map(tuple, rounded_tiles(curves, em)))):
        return curves.compress([tuple(shape) not in tiles for shape in curves.round().tolist()], axis=0)
    return curves


def _has_full_row_and_column(draft: Draft, slots: list[Slot], rows: int) -> bool:
    """Even a blank form has its headings and its labels."""
    across, down = [0] * rows, [0] * len(draft.columns)
    for slot in slots:
        down[slot.first] += slot.last_row - slot.row + 1 if slot.first == slot.last else 0
        across[slot.last_row] += 1
    return max(across[:4]) >= max(min(0.7 * len(draft.columns), len(draft.columns) - 1), 2) and max(down) >= 0.6 * rows
