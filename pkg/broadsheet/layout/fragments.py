"""Words to fragments: runs of words on one line with no wide gap between them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from broadsheet.model.content import DESCENT, Flags, Floats, Ints
from broadsheet.model.geometry import SAME_LINE_OVERLAP
from broadsheet.model.lines import Line, Sheet, join_row, rows_of

WIDEST_SPACE = 0.8  # em: just under the narrowest gutter
FURTHEST_BACKSTEP = 1.0  # em: a superscript drawn after its subscript steps back
LARGEST_SIZE_STEP = 2.2  # more than this is a drop cap or another text altogether
ORDINARY_SPACE = 0.5  # em
BASELINE_SLACK = 0.12  # em


def build_fragments(sheet: Sheet, chosen: Ints | None = None) -> list[Line]:
    """Fragments of the chosen words (by default all), in drawing order."""
    words = sheet.content.words
    if chosen is None:
        chosen = np.arange(len(words))
    if not words.angle.any():
        return _upright_fragments(sheet, chosen)
    angles = words.angle[chosen]
    fragments = _upright_fragments(sheet, chosen[angles == 0])
    for angle in sorted(set(angles.tolist()) - {0}):
        fragments += _turned_fragments(sheet, chosen[angles == angle], angle)
    return fragments


def mend_rows(fragments: list[Line]) -> list[list[Line]]:
    """Rows in which neighbours that were drawn out of order have become one fragment."""
    rows = rows_of(fragments)
    for row in rows:
        if len(row) == 1:
            continue
        runs = [[row[0]]]
        for fragment in row[1:]:
            before = runs[-1][-1]
            size = before.size if before.size < fragment.size else fragment.size
            if (
                -0.2 * size < fragment.x0 - before.x1 < ORDINARY_SPACE * size
                and abs(fragment.bottom - before.bottom) < 0.6 * size
                and before.size + fragment.size < (1 + LARGEST_SIZE_STEP) * size
            ):
                runs[-1].append(fragment)
            else:
                runs.append([fragment])
        if len(runs) < len(row):
            row[:] = map(join_row, runs)
    return rows


def _upright_fragments(sheet: Sheet, chosen: Ints) -> list[Line]:
    return _fragments(sheet, chosen, sheet.content.words.boxes[_as_slice(chosen)]) if len(chosen) else []


def _turned_fragments(sheet: Sheet, chosen: Ints, angle: int) -> list[Line]:
    """Slanted and sideways words are chained along their own direction, and keep their boxes on the sheet."""
    words = sheet.content.words
    boxes, half = words.boxes[chosen], words.size[chosen] / 2
    x0, top, x1, bottom = boxes.T
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    x, y = (x0 + x1) / 2, (top + bottom) / 2
    along, across = x * cos + y * sin, y * cos - x * sin
    reach = ((x1 - x0 + bottom - top) / (abs(cos) + abs(sin)) - 2 * half) / 2
    fragments = _fragments(sheet, chosen, np.column_stack((along - reach, across - half, along + reach, across + half)))
    for line in fragments:
        line.x0, line.x1 = min(sheet.x0[w] for w in line.words), max(sheet.x1[w] for w in line.words)
        line.top, line.bottom = min(sheet.top[w] for w in line.words), max(sheet.bottom[w] for w in line.words)
        line.turned = True
    return fragments


def _as_slice(chosen: Ints) -> slice | Ints:
    """Most often the chosen words are all of them, and a slice copies nothing."""
    low, high = int(chosen[0]), int(chosen[-1]) + 1
    return slice(low, high) if high - low == len(chosen) else chosen


def _fragments(sheet: Sheet, chosen: Ints, boxes: Floats) -> list[Line]:
    words, at = sheet.content.words, _as_slice(chosen)
    size, style = words.size[at], words.style[at]
    starts_here = _fragment_starts(boxes, size)
    starts = starts_here.nonzero()[0]
    first = starts.tolist()
    spans: Iterable[Sequence[int]]
    if isinstance(at, slice):
        edges = [*(starts + at.start).tolist(), at.stop]
        texts, spans = words.text[at], map(range, edges, edges[1:])
    else:
        indices = chosen.tolist()
        texts, spans = [words.text[index] for index in indices], (indices[a:b] for a, b in pairwise([*first, None]))

    pieces = [" "] * (2 * len(texts))
    pieces[1::2] = texts
    for word in words.glued[at].nonzero()[0].tolist():
        pieces[2 * word] = ""
    for word in first:
        pieces[2 * word] = "\n"

    x0, top, x1, bottom = boxes.T
    main, uniform = _main_words(starts_here, texts, bottom - DESCENT * size, size, style)
    styles, tags = words.styles, [*words.tags, None]
    return list(
        map(
            Line,
            "".join(pieces).split("\n")[1:],
            np.minimum.reduceat(x0, starts).tolist(),
            top[main].tolist(),
            np.maximum.reduceat(x1, starts).tolist(),
            bottom[main].tolist(),
            size[main].tolist(),
            [styles[index] for index in style[main].tolist()],
            spans,
            uniform.tolist(),
            [tags[index] for index in words.tag[chosen[main]].tolist()],
        )
    )


def _fragment_starts(boxes: Floats, size: Floats) -> Flags:
    x0, top, x1, bottom = boxes.T
    smaller, larger = np.minimum(size[1:], size[:-1]), np.maximum(size[1:], size[:-1])
    gap = x0[1:] - x1[:-1]
    overlap = np.minimum(bottom[1:], bottom[:-1]) - np.maximum(top[1:], top[:-1])
    off_line = (overlap < SAME_LINE_OVERLAP * smaller) & ((overlap < 0) | (gap > 0))  # stacked scripts barely meet
    starts = np.ones(len(size), np.bool_)
    starts[1:] = (
        (gap > WIDEST_SPACE * smaller)
        | (gap < -FURTHEST_BACKSTEP * larger)
        | off_line
        | (larger > LARGEST_SIZE_STEP * smaller)
    )
    return starts


def _main_words(starts: Flags, texts: list[str], baseline: Floats, size: Floats, style: Ints) -> tuple[Ints, Flags]:
    """For each fragment, a word of its heaviest run of one setting, and whether that is its only run."""
    new_run = starts.copy()
    new_run[1:] |= (
        (style[1:] != style[:-1])
        | (np.abs(size[1:] - size[:-1]) > 0.03 * size[1:])
        | (np.abs(baseline[1:] - baseline[:-1]) > BASELINE_SLACK * size[1:])
    )
    runs = new_run.nonzero()[0]
    opens = starts[runs]
    if opens.all():
        return runs, opens
    letters = np.fromiter(map(len, texts), np.float64, len(texts))
    weight = np.add.reduceat(letters, runs) * size[runs] ** 4  # a long superscript must not outweigh its base
    owner = opens.cumsum() - 1
    return runs[np.lexsort((-weight, owner))[opens]], np.bincount(owner) == 1
