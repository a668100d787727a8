"""Underlines, strikes and links: things drawn apart from the text that belong to some of its glyphs."""

import numpy as np

from broadsheet.model.content import Flags, Floats, Ints, Link
from broadsheet.pdf.fonts.characters import DIGIT, LETTER
from broadsheet.pdf.overlap import ends_of, overlapping_pairs, spread
from broadsheet.pdf.text.glyphs import LINK_UNIT, STRUCK, UNDERLINED, Glyphs, Runs, boxes_of

# Heights above the baseline, in em.
STRIKE_HEIGHTS = (0.14, 0.5)
UNDERLINE_HEIGHTS = (-0.27, 0.04)
THICKEST = 0.2  # em
OVERHANG = 0.45  # em: a trailing space may be underlined too, but a table's rule runs further past its text
LEAST_COVER = 0.6  # of the rule's length, by words
SHORTEST = 0.3  # em
_TYPED_SIGNS = str.maketrans("<>+", "≤≥±")
JOINT = 1.0  # points between the end of a rule and the one that it meets


def mark_lined(glyphs: Glyphs, runs: Runs, first: Ints, rules: Floats, is_math: Flags) -> None:
    """Flags the glyphs that a rule strikes or underlines. `first` holds the first glyph of each word."""
    run = glyphs.run[first]
    for angle in (0, 90, 180, 270) if runs.angle.any() else (0,):
        words = ((runs.angle[run] == angle) & ~is_math[run]).nonzero()[0]
        if len(words):
            _mark_upright(glyphs, runs, first, words, _turned_upright(rules, angle))


def _turned_upright(boxes: Floats, angle: int) -> Floats:
    for _ in range(angle // 90):
        boxes = boxes[:, [1, 2, 3, 0]] * (1, -1, 1, -1)
    return boxes


def _mark_upright(glyphs: Glyphs, runs: Runs, first: Ints, words: Ints, rules: Floats) -> None:
    is_level = rules[:, 2] - rules[:, 0] > rules[:, 3] - rules[:, 1]
    level, after = rules[is_level], ends_of(first, len(glyphs))
    run = glyphs.run[first[words]]
    start, end, size, baseline = (
        glyphs.start[first[words]],
        glyphs.end[after[words] - 1],
        runs.size[run],
        runs.across[run],
    )
    word, rule = overlapping_pairs(
        np.array([start, baseline - STRIKE_HEIGHTS[1] * size, end, baseline - UNDERLINE_HEIGHTS[0] * size]).T, level
    )
    if not len(word):
        return
    left, top, right, bottom = level[rule].T
    em = size[word]
    height = (baseline[word] - (top + bottom) / 2) / em
    low, high = np.full(len(level), np.inf), np.full(len(level), -np.inf)
    np.minimum.at(low, rule, start[word])
    np.maximum.at(high, rule, end[word])
    cover = np.bincount(rule, np.minimum(end[word], right) - np.maximum(start[word], left))[rule]
    fitting = (left > low[rule] - OVERHANG * em) & (right < high[rule] + OVERHANG * em) & (bottom - top < THICKEST * em)
    fitting &= (cover > LEAST_COVER * (right - left)) & (right - left > SHORTEST * em)
    fitting &= (height >= STRIKE_HEIGHTS[0]) | (height <= UNDERLINE_HEIGHTS[1])
    if not fitting.any():
        return
    fitting[fitting] = ~_is_border(level[rule[fitting]], rules[~is_level])
    word, counts = words[word[fitting]], (after - first)[words[word[fitting]]]
    members = spread(first[word], counts)
    middle = (glyphs.start[members] + glyphs.end[members]) / 2
    lined = (left[fitting].repeat(counts) <= middle) & (middle <= right[fitting].repeat(counts))
    flag = np.where(height[fitting] >= STRIKE_HEIGHTS[0], STRUCK, UNDERLINED).astype(np.int32).repeat(counts)
    np.bitwise_or.at(glyphs.flags, members[lined], flag[lined])
    _complete_signs(glyphs, members[lined & (flag == UNDERLINED)])


def _complete_signs(glyphs: Glyphs, underlined: Ints) -> None:
    """Typists write ≥ as > with a line under it. Without the line it would say something else."""
    chosen = set(underlined.tolist())
    for index, character in zip(underlined.tolist(), glyphs.character[underlined].tolist(), strict=True):
        if character in _TYPED_SIGNS and index - 1 not in chosen and index + 1 not in chosen:
            glyphs.character[index] = _TYPED_SIGNS[character]
            glyphs.flags[index] &= ~UNDERLINED


def _is_border(level: Floats, upright: Floats) -> Flags:
    """A rule that ends on an upright one is the side of a cell or a box."""
    ends = np.concatenate((level[:, [0, 1, 0, 3]], level[:, [2, 1, 2, 3]]))
    _, touching = overlapping_pairs(upright + np.array([-JOINT, -JOINT, JOINT, JOINT]), ends)
    return np.bincount(touching % len(level), minlength=len(level)) > 0


def mark_linked(glyphs: Glyphs, runs: Runs, first: Ints, boxes: Floats, links: list[Link]) -> list[str]:
    """Gives each glyph under a link the number of its address in the returned list."""
    urls = list(dict.fromkeys(["", *(link.url for link in links)]))
    numbers = {url: number for number, url in enumerate(urls)}
    areas = np.array([link.box for link in links])
    words = np.bincount(overlapping_pairs(areas, boxes)[1]).nonzero()[0]
    if not len(words):
        return urls
    members = spread(first[words], (ends_of(first, len(glyphs)) - first)[words])
    own = boxes_of(runs, glyphs.run[members], glyphs.start[members], glyphs.end[members])
    link, glyph = overlapping_pairs(areas, np.tile((own[:, :2] + own[:, 2:]) / 2, 2))
    number = np.zeros(len(members), np.int32)
    number[glyph] = np.array([numbers[each.url] for each in links])[link]

    # Link areas are drawn loosely, so letters and digits that stand together go with their middle one.
    is_alphanumeric = (glyphs.kind[members] & (LETTER | DIGIT) > 0) & (glyphs.character[members] < 0x2E80)
    opens = np.zeros(len(glyphs), np.bool_)
    opens[first] = True
    opens = opens[members]
    opens[1:] |= ~(is_alphanumeric[1:] & is_alphanumeric[:-1])
    starts = opens.nonzero()[0]
    lengths = ends_of(starts, len(members)) - starts
    glyphs.flags[members] |= number[starts + lengths // 2].repeat(lengths) * LINK_UNIT
    return urls
