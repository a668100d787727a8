"""Sorts what a page paints into rules, fills, curves and pictures."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from broadsheet.model.content import WHITE, Flags, Floats, Ints, no_boxes
from broadsheet.pdf.drawing.operands import bounded
from broadsheet.pdf.drawing.paths import JITTER, Outlines, trace
from broadsheet.pdf.drawing.recording import (
    BLENDED,
    CLIP,
    FILL,
    IMAGE,
    NO_FILL,
    NO_STROKE,
    OVERPRINTED,
    PATH,
    SEE_THROUGH,
    SHADING,
    STROKE,
    UNKNOWN_COLOR,
    Recording,
)
from broadsheet.pdf.overlap import area_of, color_distance, overlapping_pairs

RULE_THICKNESS = 3.0  # points: the heaviest border that word processors offer by default
BROAD_PEN = 5.0  # points
RULE_ASPECT = 4.0  # a mitred or rounded shape this much longer than thick is a rule too
BENT_EDGE = 8.0  # points: the straight side of a rounded frame is longer than this; that of a glyph is not
SAME_COLOR = 6  # of 255, in each channel
PATTERN_GREY = 0xC0C0C0  # stands for a fill whose colour is not known


def _no_ints() -> Ints:
    return np.zeros(0, np.intp)


def _no_flags() -> Flags:
    return np.zeros(0, np.bool_)


@dataclass(slots=True)
class Areas:
    """Everything that can lie behind or over text, in drawing order."""

    boxes: Floats = field(default_factory=no_boxes)
    order: Ints = field(default_factory=_no_ints)  # the index of its path
    color: Ints = field(default_factory=_no_ints)
    solid: Flags = field(default_factory=_no_flags)  # paints its whole box, and nothing shows through
    picture: Flags = field(default_factory=_no_flags)
    shaped: Flags = field(default_factory=_no_flags)  # a filled outline with curves or slants


@dataclass(slots=True)
class Graphics:
    clips: Floats  # by the index of the clipping path; the last row is the page
    rules: Floats = field(default_factory=no_boxes)
    fills: Floats = field(default_factory=no_boxes)
    fill_colors: Ints = field(default_factory=_no_ints)
    curves: Floats = field(default_factory=no_boxes)
    images: Floats = field(default_factory=no_boxes)
    areas: Areas = field(default_factory=Areas)


def sort_graphics(recording: Recording, width: float, height: float) -> Graphics:
    page = np.array([[0.0, 0.0, width, height]])
    if not recording.paths:
        return Graphics(page)
    paths = np.frombuffer(b"".join(recording.paths), PATH)
    outlines = trace(recording.path_operands, paths)
    if not len(outlines.path):
        return Graphics(page.repeat(len(paths) + 1, axis=0))
    clips, exact_clip = _resolve_clips(paths, outlines, page)
    path = outlines.path
    clip = paths["clip"][path]
    use = _visible_uses(paths, recording)[path]
    color = np.where(use & FILL > 0, paths["fill"][path], UNKNOWN_COLOR)
    pen = bounded(np.abs(paths["line_width"]) * np.sqrt(np.abs(paths["x_axis"] * paths["y_axis"])))
    _fill_broad_strokes(paths, outlines, pen, use, color)
    boxes = _intersect(outlines.boxes, clips[clip])
    wide, tall = boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]
    short, long = np.minimum(wide, tall), np.maximum(wide, tall)
    use *= (short >= 0) & (long > 0)
    if not use.any():
        return Graphics(clips)

    filled, picture = use & FILL > 0, (use & IMAGE > 0) & (short > 0)
    thin = (short <= RULE_THICKNESS) & (~outlines.bent | (long >= np.maximum(RULE_ASPECT * short, BENT_EDGE)))
    bar = thin & (filled | picture & (long >= BENT_EDGE))
    frame = _frames(outlines) & filled & ~thin
    block = filled & outlines.rectangular & ~thin & ~frame
    curved = (use & (FILL | STROKE) > 0) & outlines.bent & ~bar | (use & SHADING > 0)

    is_area = (filled | picture | (use & SHADING > 0)) & ~thin
    alone = np.bincount(path)[path] == 1  # so no other subpath can cut a hole in it
    opaque = paths["effects"][path] & np.where(color == 0, SEE_THROUGH & ~(BLENDED | OVERPRINTED), SEE_THROUGH) == 0
    solid = (block | filled & outlines.boxy & alone | picture & outlines.rectangular) & exact_clip[clip] & opaque
    solid &= picture | (color != UNKNOWN_COLOR)
    shaped = filled & ~outlines.rectangular
    areas = Areas(boxes[is_area], path[is_area], color[is_area], solid[is_area], picture[is_area], shaped[is_area])

    outlined = frame | filled & ~outlines.bent & ~outlines.rectangular & ~thin
    strokes, stroke_colors = _stroke_rules(paths, outlines, clips, pen, use & STROKE > 0, outlined)
    rules = _without_invisible(
        np.concatenate((boxes[bar], strokes)), np.concatenate((color[bar], stroke_colors)), areas
    )
    fill_colors = np.where(color == UNKNOWN_COLOR, PATTERN_GREY, color)[block].astype(np.intp)
    curves = _merge_by_path(boxes[curved], path[curved])[0]
    return Graphics(clips, rules, boxes[block], fill_colors, curves, boxes[picture & ~bar], areas)


def _fill_broad_strokes(paths: NDArray[Any], outlines: Outlines, pen: Floats, use: Ints, color: Ints) -> None:
    """A stroke as broad as a line of text is a band or a marker pen, and becomes the fill that it looks like."""
    if pen.max() <= BROAD_PEN:
        return
    flat = outlines.boxes[:, 2:] - outlines.boxes[:, :2] < JITTER
    is_line = flat[:, 0] | flat[:, 1]
    broad = (use == STROKE) & (pen[outlines.path] > BROAD_PEN) & (is_line | outlines.bent)
    path = outlines.path[broad]
    growth = (flat | ~is_line[:, None])[broad] * pen[path, None] / 2
    outlines.boxes[broad] += np.hstack((-growth, growth))
    outlines.rectangular[broad] = outlines.boxy[broad] = is_line[broad]
    use[broad], color[broad] = FILL, paths["stroke"][path]


def _intersect(boxes: Floats, clips: Floats) -> Floats:
    result = np.maximum(boxes, clips)
    np.minimum(boxes[:, 2:], clips[:, 2:], out=result[:, 2:])
    return result


def _merge_by_path(boxes: Floats, path: Ints) -> tuple[Floats, Ints]:
    """The box around each path's subpaths, and the index of its first one."""
    opens = np.ones(len(path), np.bool_)
    opens[1:] = path[1:] != path[:-1]
    first = opens.nonzero()[0]
    if len(first) == len(path):
        return boxes, first
    return np.hstack((np.minimum.reduceat(boxes[:, :2], first), np.maximum.reduceat(boxes[:, 2:], first))), first


def _resolve_clips(paths: NDArray[Any], outlines: Outlines, page: Floats) -> tuple[Floats, Flags]:
    """Each clip's box within the clips around it, and whether the clip is exactly that box."""
    clips = page.repeat(len(paths) + 1, axis=0)
    exact = np.ones(len(clips), np.bool_)
    members = (paths["use"][outlines.path] == CLIP).nonzero()[0]
    if not len(members):
        return clips, exact
    boxes, first = _merge_by_path(outlines.boxes[members], outlines.path[members])
    own = outlines.path[members[first]]
    clips[own] = _intersect(boxes, page)
    exact[own] = outlines.rectangular[members[first]] & (np.bincount(outlines.path[members])[own] == 1)
    outer = np.concatenate((np.where(paths["use"] == CLIP, paths["clip"], -1), [-1]))
    while len(nested := (outer >= 0).nonzero()[0]):  # each turn doubles the depth that is resolved
        around = outer[nested]
        clips[nested] = _intersect(clips[nested], clips[around])
        exact[nested] &= exact[around]
        outer[nested] = outer[around]
    return clips, exact


def _visible_uses(paths: NDArray[Any], recording: Recording) -> Ints:
    effects = paths["effects"]
    unseen = CLIP | (effects & NO_FILL > 0) * (FILL | IMAGE | SHADING) | (effects & NO_STROKE > 0) * STROKE
    in_hidden_layer = np.array([mark.hidden for mark in recording.marks])[paths["mark"]]
    uses: Ints = paths["use"] & ~unseen * ~in_hidden_layer
    return uses


def _frames(outlines: Outlines) -> Flags:
    """Subpaths that lie one inside the other in one path: the inner one is a hole."""
    frame = np.zeros(len(outlines.path), np.bool_)
    later = (outlines.path[1:] == outlines.path[:-1]).nonzero()[0] + 1
    if len(later):
        inset = (outlines.boxes[later] - outlines.boxes[later - 1]) * [1, 1, -1, -1]
        has_area = area_of(outlines.boxes) > 0
        nested = ((inset >= 0).all(axis=1) | (inset <= 0).all(axis=1)) & inset.any(axis=1)
        later = later[nested & has_area[later] & has_area[later - 1]]
        frame[later] = frame[later - 1] = True
    return frame & outlines.rectangular


def _stroke_rules(
    paths: NDArray[Any], outlines: Outlines, clips: Floats, pen: Floats, stroked: Flags, outlined: Flags
) -> tuple[Floats, Ints]:
    """The straight sides of stroked paths, and of filled ones that are not plain rectangles."""
    chosen = (stroked | outlined)[outlines.edge_subpath].nonzero()[0]
    if not len(chosen):
        return no_boxes(), _no_ints()
    edges, subpath = outlines.edges[chosen], outlines.edge_subpath[chosen]
    path, stroked = outlines.path[subpath], stroked[subpath]
    extent = edges[:, 2:] - edges[:, :2]
    level, length = extent[:, 0] >= extent[:, 1], np.maximum(extent[:, 0], extent[:, 1])
    thickness = np.minimum(pen, RULE_THICKNESS)[path] * stroked
    middle = (edges[:, :2] + edges[:, 2:]) / 2
    half = np.where(level[:, None] == [True, False], length[:, None], thickness[:, None]) / 2
    rules = _intersect(np.concatenate((middle - half, middle + half), axis=1), clips[paths["clip"][path]])
    kept = (rules[:, 2] >= rules[:, 0]) & (rules[:, 3] >= rules[:, 1])
    kept &= (length >= BENT_EDGE) | stroked & ~outlines.bent[subpath]
    return rules[kept], np.where(stroked, paths["stroke"][path], paths["fill"][path])[kept]


def _without_invisible(rules: Floats, colors: Ints, areas: Areas) -> Floats:
    """A white rule shows only where it crosses or borders something that is not white."""
    if not (colors >= 0xF00000).any():
        return rules
    white = color_distance(colors, WHITE) <= SAME_COLOR
    tinted = areas.boxes[color_distance(areas.color, WHITE) > SAME_COLOR]
    candidates = white.nonzero()[0]
    centres = (rules[candidates, :2] + rules[candidates, 2:]) / 2
    reach = np.array([-1, -1, 1, 1]) * RULE_THICKNESS
    _, on_tint = overlapping_pairs(tinted + reach, np.hstack((centres, centres)))
    white[candidates[on_tint]] = False
    return rules[~white]
