"""Pictures and vector charts, with the labels that belong to them."""

from itertools import pairwise
from statistics import mode

import numpy as np

from broadsheet.layout.measures import is_long
from broadsheet.model.content import WHITE, Floats, PageContent
from broadsheet.model.geometry import Box, Boxed, centred_in, union
from broadsheet.model.lines import Line, rows_of
from broadsheet.model.page import Figure
from broadsheet.model.wording import CAPTION, NOTE_LABEL, is_wordy

SMALLEST_SIDE = 2.5  # em: anything smaller is a bullet, an icon or a symbol in the text
BACKDROP_SHARE = 0.7  # of the page: a scan or a background
CELL = 0.5  # em: marks that come within two cells of each other are one drawing
MOST_CELLS = 400  # along a side of the page
TEXT_COVER = 0.12  # a shape this much covered by running text is a frame or a backdrop
BACKDROP_COVER = 0.06  # a picture with this much full-size text on it is a backdrop
LARGEST_LABEL = 1.4  # em: larger text on a picture is a title
LABEL_REACH = 1.6  # em: axis labels and legends stand this near
CHART_MARKS = 3  # fewer shapes are an ornament, unless they have a scale
LONG_LABELS = 4  # a drawing may hold this many lines as long as prose
MOST_SHAPES = 400  # large shapes tested as frames
PANEL_WIDTH = 12  # em: room for two columns
ROW_PITCH = 4  # em, with the margins of the panel shared out
BAR_LENGTH = 4.5  # times its height
BAR_HEIGHT = 6  # em: two lines of a heading, or an icon
MOST_PANELS = 40
MOST_FIGURES = 60


def find_figures(
    content: PageContent, lines: list[Line], taken: list[Box], em: float
) -> tuple[list[Figure], list[Line]]:
    """Figures outside the `taken` boxes, and the lines that are not their labels."""
    if len(content.images) + len(content.curves) == 0 and len(content.fills) < CHART_MARKS:
        return [], lines
    images, curves, fills = (
        _candidates(boxes, content, taken, em)
        for boxes in (content.images, content.curves, content.fills[content.fill_colors != WHITE])
    )
    if not _may_be_figure(np.concatenate((images, curves, fills)), len(curves) + len(fills), em):
        return [], lines
    text = np.array([(line.x0, line.top, line.x1, line.bottom) for line in lines]).reshape(-1, 4)
    is_prose = np.array([_is_prose(line) for line in lines], np.bool_)
    prose = text[is_prose]
    if len(images):
        full_size = text[is_prose | (np.array([line.size for line in lines]) > 0.9 * em)]
        images = _without_backdrops(_marks(images, full_size, em, BACKDROP_COVER), lines, text, em)
    if len(curves):
        curves = _without_backdrops(_marks(curves, prose, em), lines, text, em)
    if len(fills):
        fills = _without_title_bars(_marks(fills, text, em), lines, text, em)
    marks = np.concatenate((images, curves, fills))
    if not len(marks):
        return [], lines
    marks = np.concatenate((marks, _axes(content.rules, marks[len(images) :], em)))

    figures: list[Figure] = []
    for box in _drawings(marks, content, em):
        pictured = bool(centred_in(images, box).any())
        drawn = int(centred_in(curves, box).sum()) + int(centred_in(fills, box).sum())
        if not pictured and _is_panel(box, fills, drawn, lines):
            continue
        is_chart = drawn >= CHART_MARKS or (drawn > 0 and _has_scale(box, lines, em))
        if (pictured or is_chart) and _cover(np.array([box]), prose)[0] < TEXT_COVER:
            whole = _with_axes(box, content.rules, prose, em) if drawn else box
            labels = _labels(whole, lines, em, reach=LABEL_REACH * em if is_chart else 0)
            if labels:
                claimed = set(labels)
                lines = [line for line in lines if line not in claimed]
            figures.append(Figure(union([whole, *labels]), labels))
    return _merged(figures), lines


def _is_panel(box: Box, fills: Floats, drawn: int, lines: list[Line]) -> bool:
    """Its shapes are only shaded bands of its full width, and the bullets of the text on them."""
    bands = int((centred_in(fills, box) & (fills[:, 2] - fills[:, 0] > 0.98 * box.width)).sum())
    bullets = sum([line.bulleted and box.holds_centre_of(line) for line in lines]) if bands else 0
    return bullets > 0 and drawn <= bands + bullets


def _may_be_figure(shapes: Floats, drawn: int, em: float) -> bool:
    """Most pages have no shapes but a logo or an icon, and their text need not be looked at."""
    if drawn >= CHART_MARKS or not len(shapes):
        return len(shapes) > 0
    return bool((shapes[:, 2:].max(axis=0) - shapes[:, :2].min(axis=0)).min() >= SMALLEST_SIDE * em)


def _is_prose(line: Line) -> bool:
    return is_long(line) and not line.turned and len(line.text) > (18 if line.text[0].islower() else 28)


def _candidates(boxes: Floats, content: PageContent, taken: list[Box], em: float) -> Floats:
    """The shapes that belong neither to the design of the page nor to a table."""
    if not len(boxes):
        return boxes
    width, height = boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]
    keep = width * height < BACKDROP_SHARE * content.width * content.height
    keep &= (width < 0.8 * content.width) | (height > 4 * em)  # banners and ornamental rules
    keep &= (height < 0.8 * content.height) | (width > 6 * em)
    for box in taken:
        keep &= ~centred_in(boxes, box)
    return boxes[keep]


def _marks(boxes: Floats, text: Floats, em: float, cover: float = TEXT_COVER) -> Floats:
    """The shapes that depict something, unlike those that frame or shade text."""
    large = ((boxes[:, 2] - boxes[:, 0] > 2 * em) & (boxes[:, 3] - boxes[:, 1] > 0.8 * em)).nonzero()[0][:MOST_SHAPES]
    if not len(large) or not len(text):
        return boxes
    keep = np.ones(len(boxes), np.bool_)
    keep[large] = _cover(boxes[large], text) < cover
    return boxes[keep]


def _without_title_bars(fills: Floats, lines: list[Line], text: Floats, em: float) -> Floats:
    """A long, low band with a heading on it. The label on a chart's bar is smaller, or plain."""
    width, height = (fills[:, 2:] - fills[:, :2]).T
    bars = []
    for at in ((width > BAR_LENGTH * height) & (height > em) & (height < BAR_HEIGHT * em)).nonzero()[0][:MOST_PANELS]:
        held = [lines[each] for each in centred_in(text, Box(*fills[at].tolist())).nonzero()[0].tolist()]
        if held and all(is_wordy(line.text) and line.size > (0.99 if line.style.bold else 1.15) * em for line in held):
            bars.append(at)
    if len(set(fills[bars, 0].round().tolist())) == 1 and len(set(width[bars].round().tolist())) > 2:
        return fills  # from one axis, to several lengths: a chart after all
    return np.delete(fills, bars, axis=0) if bars else fills


def _without_backdrops(shapes: Floats, lines: list[Line], text: Floats, em: float) -> Floats:
    """A picture or a rounded panel with rows and columns of text on it lies behind a table."""
    wide = (shapes[:, 2] - shapes[:, 0] > PANEL_WIDTH * em).nonzero()[0][:MOST_PANELS].tolist()
    behind = []
    for at in wide:
        held = centred_in(text, Box(*shapes[at].tolist())).nonzero()[0].tolist()
        if len(held) > 2 and _is_grid(rows_of([lines[each] for each in held]), shapes[at, 3] - shapes[at, 1], em):
            behind.append(at)
    return np.delete(shapes, behind, axis=0) if behind else shapes


def _is_grid(rows: list[list[Line]], height: float, em: float) -> bool:
    """Most rows have as many cells as each other, and are more than the two scales of a chart."""
    if len(rows[0]) > 2 and sum([abs(row[0].x0 - rows[0][0].x0) < 1 and is_wordy(row[0].text) for row in rows]) > max(
        3, 0.7 * len(rows)
    ):
        return True  # headings over flush labels
    cells = mode([len(row) for row in rows])
    alike = [row for row in rows if len(row) == cells]
    filled = height < ROW_PITCH * em * len(rows) and (len(alike) > 2 or len(rows) == 1)
    return filled and 2 * len(alike) >= len(rows) and cells > (1 if is_wordy(alike[-1][0].text) else 2)


def _axes(rules: Floats, marks: Floats, em: float) -> Floats:
    """Rules that run through or along several marks, and so tie them into one chart."""
    if len(marks) < CHART_MARKS:
        return rules[:0]
    rules = rules[(rules[:, 2:] - rules[:, :2]).max(axis=1) > 5 * em][:MOST_SHAPES]
    a, b = rules[:, None, :], marks[:MOST_SHAPES]
    touching = ((a[..., :2] < b[:, 2:] + 1) & (a[..., 2:] > b[:, :2] - 1)).all(axis=2)
    axes: Floats = rules[touching.sum(axis=1) >= CHART_MARKS]
    return axes


def _cover(boxes: Floats, text: Floats) -> Floats:
    """The share of each box that text lies on."""
    a = boxes[:, None, :]
    shared = (np.minimum(a[..., 2:], text[:, 2:]) - np.maximum(a[..., :2], text[:, :2])).clip(0)
    area = (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])
    cover: Floats = (shared[..., 0] * shared[..., 1]).sum(axis=1) / (area + 1)
    return cover


def _drawings(marks: Floats, content: PageContent, em: float) -> list[Box]:
    """Clusters of marks, found by cutting at blank strips along each axis in turn."""
    gap = 2 * max(CELL * em, max(content.width, content.height) / MOST_CELLS)
    found: list[Box] = []
    pending = [(marks, 1, False)]
    while pending and len(found) < MOST_FIGURES:
        group, axis, uncut = pending.pop()
        low, high = group[:, :2].min(axis=0).tolist(), group[:, 2:].max(axis=0).tolist()
        if min(high[0] - low[0], high[1] - low[1]) < SMALLEST_SIDE * em:
            continue
        group = group[group[:, axis].argsort()]
        cuts = (group[1:, axis] > np.maximum.accumulate(group[:-1, axis + 2]) + gap).nonzero()[0] + 1
        if len(cuts):
            parts = np.split(group, cuts)
            if _are_bars(parts, axis, em):
                found.append(Box(*low, *high))
            elif charts := _bar_charts(parts, axis, em):
                pending += [(chart, axis, False) for chart in reversed(charts)]
            else:
                pending += [(part, 1 - axis, True) for part in reversed(parts)]
        elif uncut:
            found.append(Box(*low, *high))
        else:
            pending.append((group, 1 - axis, True))
    return found


def _are_bars(parts: list[Floats], axis: int, em: float) -> bool:
    """Narrow shapes of unlike length, evenly spaced, that rise from one line."""
    if not 3 <= len(parts) <= 60:
        return False
    extents = np.array([(*part[:, :2].min(axis=0), *part[:, 2:].max(axis=0)) for part in parts])
    base, tip = (extents[:, 3], extents[:, 1]) if axis == 0 else (extents[:, 0], extents[:, 2])
    spacing = extents[1:, axis] - extents[:-1, axis + 2]
    return bool(np.ptp(base) < 0.2 * em and np.ptp(tip) > em and spacing.max() < 6 * em)


def _bar_charts(parts: list[Floats], axis: int, em: float) -> list[Floats]:
    """Several sets of bars beside each other, each on a line of its own."""
    if not 6 <= len(parts) <= 60:
        return []
    bases = np.array([part[:, 3].max() if axis == 0 else part[:, 0].min() for part in parts])
    steps = ((np.abs(np.diff(bases)) > 0.2 * em).nonzero()[0] + 1).tolist()
    sets = [parts[start:stop] for start, stop in pairwise([0, *steps, len(parts)])]
    return list(map(np.concatenate, sets)) if steps and all(_are_bars(bars, axis, em) for bars in sets) else []


def _has_scale(box: Box, lines: list[Line], em: float) -> bool:
    """A lone curve is a plot if small figures run along it."""
    near = box.grown(4 * em)
    return sum([line.size < em and not is_wordy(line.text) and near.holds_centre_of(line) for line in lines]) > 5


def _with_axes(box: Box, rules: Floats, prose: Floats, em: float) -> Box:
    near = box.grown(em)
    touching = rules[
        (rules[:, 0] < near.x1) & (rules[:, 2] > near.x0) & (rules[:, 1] < near.bottom) & (rules[:, 3] > near.top)
    ]
    if not len(touching):
        return box
    whole = union([box, Box(*touching[:, :2].min(axis=0).tolist(), *touching[:, 2:].max(axis=0).tolist())])
    adds_prose = centred_in(prose, whole).sum() > centred_in(prose, box).sum()
    return box if adds_prose or whole.area > 3 * box.area else whole


def _labels(box: Box, lines: list[Line], em: float, reach: float) -> list[Line]:
    outer = box.grown(3 * reach)
    near = [line for line in lines if line.bottom > outer.top and line.top < outer.bottom]
    text = [line for line in near if _is_prose(line)]
    if reach and sum([box.holds_centre_of(line) for line in text]) <= LONG_LABELS:
        text = [line for line in text if not (box.holds_centre_of(line) and box.grown(em).x1 > line.x1)]
    text += [line for line in near if CAPTION.match(line.text)]
    free = [
        line for line in near if outer.holds_centre_of(line) and not _is_title(line, em) and not _goes_with(line, text)
    ]
    free = [line for line in free if not NOTE_LABEL.match(line.text)]
    labels = [line for line in free if box.holds_centre_of(line)]
    rest = [
        line
        for line in free
        if not box.holds_centre_of(line) and (line.turned or line.size < 0.93 * em or not is_wordy(line.text))
    ]
    while reach and rest:
        around = union([box, *labels]).grown(reach)
        added = [
            line for line in rest if _overlap(line, around) or (line.bulleted and _overlap(line, around.grown(reach)))
        ]
        if not added:
            break
        labels += added
        claimed = set(added)
        rest = [line for line in rest if line not in claimed]
    return labels


def _is_title(line: Line, em: float) -> bool:
    return line.size > LARGEST_LABEL * em and len(line.text) > 6 and not line.turned and is_wordy(line.text)


def _goes_with(line: Line, text: list[Line]) -> bool:
    """The line is running text or a caption, or lies against some of its own size."""
    reach = 1.6 * line.size
    return any(
        abs(other.bottom - line.bottom) < reach
        and abs(other.size - line.size) < 0.1 * line.size
        and other.x0 - reach < line.x1
        and line.x0 < other.x1 + reach
        for other in text
    )


def _merged(figures: list[Figure]) -> list[Figure]:
    """Panels whose labels touch are one figure."""
    merged: list[Figure] = []
    for figure in figures:
        for other in [each for each in merged if _overlap(each.box, figure.box)]:
            merged.remove(other)
            figure = Figure(union([other.box, figure.box]), other.lines + figure.lines)
        merged.append(figure)
    for figure in merged:
        figure.lines = [line for row in rows_of(figure.lines) for line in row]
    return merged


def _overlap(a: Boxed, b: Boxed) -> bool:
    return a.x0 < b.x1 and b.x0 < a.x1 and a.top < b.bottom and b.top < a.bottom
