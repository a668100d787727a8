"""The edges that shading shows: where one colour meets another."""

from itertools import pairwise

import numpy as np

from broadsheet.model.content import WHITE, Flags, Floats, Ints, PageContent

SEAM = 0.6  # points: shades that abut this closely show no edge
GROUT = 0.6  # em: two edges this close are the sides of one thick border, or of the gap between two tiles
HIGHLIGHT = 1.5  # em: the height of one line, without a cell's padding
HUG = 0.4  # em: cells have more padding at their sides
STOP = 0.7  # em: a comma or a full stop may stick out of a highlight
LINE_KEY = 1e6  # points: wider than any page
FEWEST_TILES = 3
BAND = 20  # em: the boxes of a diagram are narrower
TILE_GAP = 1.0  # em: the boxes of a diagram stand farther apart, to leave room for arrows

Edge = tuple[float, float, float]  # its position, start and end
Edges = tuple[list[Edge], list[Edge]]  # level and upright


def shade_edges(content: PageContent) -> Edges:
    em = float(content.words.size.sum()) / len(content.words)
    fills, colors = content.fills, content.fill_colors
    if marks := _highlights(fills, colors, content.words.boxes, em):
        fills, colors = np.delete(fills, marks, axis=0), np.delete(colors, marks)
    if len(content.curves) >= FEWEST_TILES and (tiles := rounded_tiles(content.curves, em)):
        fills, colors = np.vstack([fills, tiles]), np.concatenate([colors, np.full(len(tiles), -1)])
    return _painted_edges(fills, colors, GROUT * em) if (colors != WHITE).any() else ([], [])


def _highlights(fills: Floats, colors: Ints, words: Floats, em: float) -> list[int]:
    """Fills that hug some words, as a marker pen or the tint of inline code does. Cells abut instead."""
    low = ((fills[:, 3] - fills[:, 1] < HIGHLIGHT * em) & (colors != WHITE)).nonzero()[0]
    for side in (2, 0):
        if len(low):
            low = low[_is_at_word(fills[low], words, side, em)]
    if not len(low):
        return []
    boxes = fills.round()
    others = {side for box in np.delete(boxes, low, axis=0).tolist() for side in _sides(*box)}
    return [at for at in low.tolist() if others.isdisjoint(_sides(*boxes[at].tolist()))]


def _sides(x0: float, top: float, x1: float, bottom: float) -> tuple[tuple[float, ...], ...]:
    return (x0, top, x0, bottom), (x1, top, x1, bottom), (x0, top, x1, top), (x0, bottom, x1, bottom)


def _is_at_word(fills: Floats, words: Floats, side: int, em: float) -> Flags:
    """The same side of a word lies at this side of the fill. Words are looked up by their line, then by x."""
    keys = np.sort(np.floor((words[:, 1] + words[:, 3]) / (2 * em)) * LINE_KEY + words[:, side])
    wanted = np.floor((fills[:, 1] + fills[:, 3] + [[-em], [em]]) / (2 * em)) * LINE_KEY + fills[:, side]
    beyond = (STOP if side else HUG) * em
    upper, lower = keys.searchsorted(wanted - HUG * em) < keys.searchsorted(wanted + beyond)
    found: Flags = upper | lower
    return found


def rounded_tiles(curves: Floats, em: float) -> list[list[float]]:
    """Curved shapes with an exact neighbour above or below: cells with one beside them too, or bands for whole rows."""
    sizes = curves[:, 2:] - curves[:, :2]
    large = curves[(sizes[:, 0] > 1.5 * em) & (sizes[:, 1] > em)]
    if len(large) < FEWEST_TILES:
        return []
    shapes = [list(shape) for shape in set(map(tuple, large.round().tolist()))]  # filled and stroked, it comes twice

    def with_neighbour(along: int) -> set[int]:
        across = 1 - along
        order = sorted(range(len(shapes)), key=lambda at: (*shapes[at][across::2], shapes[at][along]))
        return {
            at
            for a, b in pairwise(order)
            if shapes[a][across::2] == shapes[b][across::2]
            and -1 <= shapes[b][along] - shapes[a][along + 2] <= TILE_GAP * em
            for at in (a, b)
        }

    bands = {at for at, (x0, top, x1, bottom) in enumerate(shapes) if x1 - x0 > max(BAND * em, 6 * (bottom - top))}
    return sorted([shapes[at] for at in (with_neighbour(0) | bands) & with_neighbour(1)])


def _painted_edges(fills: Floats, colors: Ints, grout: float) -> Edges:
    """Paint the fills in order and trace where the colour changes.

    Word processors shade a cell with many overlapping rectangles, whose own edges mean nothing.
    """
    xs, columns = _ranked(fills[:, 0::2])
    ys, rows = _ranked(fills[:, 1::2])
    canvas = np.full((len(ys) + 1, len(xs) + 1), WHITE, np.int32)
    for (left, right), (top, bottom), color in zip(columns, rows, colors.tolist(), strict=True):
        canvas[top:bottom, left:right] = color
    across, down = canvas[1:] != canvas[:-1], (canvas[:, 1:] != canvas[:, :-1]).T
    xs, ys = _snapped(xs, down.any(axis=1), grout), _snapped(ys, across.any(axis=1), grout)
    return _runs(across, ys, xs), _runs(down, xs, ys)


def _snapped(positions: list[float], is_edge: Flags, grout: float) -> list[float]:
    """Move edges that lie close together to their common middle."""
    groups: list[list[int]] = []
    for place in is_edge.nonzero()[0].tolist():
        if groups and positions[place] - positions[groups[-1][0]] <= grout:
            groups[-1].append(place)
        else:
            groups.append([place])
    snapped = positions[:]
    for group in groups:
        for place in group:
            snapped[place] = (positions[group[0]] + positions[group[-1]]) / 2
    return snapped


def _ranked(pairs: Floats) -> tuple[list[float], list[list[int]]]:
    """The distinct coordinates, and each pair as places among them, counted from 1."""
    distinct: list[float] = []
    for value in sorted(set(pairs.ravel().tolist())):
        if not distinct or value - distinct[-1] > SEAM:
            distinct.append(value)
    return distinct, np.searchsorted(distinct, pairs, "right").tolist()


def _runs(changes: Flags, positions: list[float], stops: list[float]) -> list[Edge]:
    tracks, places = np.nonzero(changes[:, 1:] != changes[:, :-1])
    return [
        (positions[track], stops[start], stops[end])
        for track, (start, end) in zip(tracks[::2].tolist(), places.reshape(-1, 2).tolist(), strict=True)
    ]
