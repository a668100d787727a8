"""An engine's boxes hug the ink. Layout needs boxes one em tall, of a steady size along a line."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from statistics import median

import numpy as np

from broadsheet.model.geometry import Box, same_line
from broadsheet.ocr.words import OcrWord

# Where ink reaches in a typical face, in em from the baseline.
ASCENDER, X_HEIGHT, DESCENDER = 0.71, 0.49, 0.21
_SHORT = frozenset("acemnorsuvwxzgpqy.,:;-–—_=+~«»<>•авгежзиклмнопрстухцчшщъыьэюяαεικνοπστυωγημρχ")
_DESCENDING = frozenset("gjpqyQ()[]{}|@çруфцщβγζημξρφχψ")
WIDEST_GAP = 1.6  # of the words' height: beyond it lies another cell or column
SAME_SIZE = 0.13  # measured sizes this close are one size
SAME_SIZE_SHORT = 0.25  # for a line of few letters, which says little about its size
FEW_LETTERS = 8
FIXED_PITCH = 0.6  # em
PITCH_SPREAD = 0.015  # in a proportional face, words differ by 4% or more in their width per letter
PITCH_SAMPLE = 8  # words


@dataclass(slots=True)
class OcrLine:
    words: list[OcrWord]  # left to right
    size: float = 0.0
    baseline: float = 0.0

    @property
    def letters(self) -> int:
        return sum(len(word.text) for word in self.words)


def measure_lines(words: Sequence[OcrWord]) -> list[OcrLine]:
    lines = chain_lines(words)
    tight = _boxes_hug_ink(lines)
    for line in lines:
        line.size = _size(line, tight)
    _snap_sizes(lines)
    by_size: dict[float, list[OcrLine]] = defaultdict(list)
    for line in lines:
        line.baseline = median(_baseline(word, line.size, tight) for word in _telling(line.words))
        by_size[line.size].append(line)
    for group in by_size.values() if tight else ():
        _fit_fixed_pitch(group)
    return lines


def chain_lines(words: Sequence[OcrWord]) -> list[OcrLine]:
    """Runs of words that stand side by side, in the order in which the engine gave them."""
    groups: dict[object, list[OcrWord]] = defaultdict(list)
    for word in words:
        groups[word.line].append(word)
    order = {id(word): place for place, word in enumerate(words)}
    lines = [line for group in groups.values() for line in _chain(group)]
    return sorted(lines, key=lambda line: order[id(line.words[0])])


def slope_of(lines: Iterable[OcrLine]) -> float:
    """The skew that long lines show, in degrees clockwise."""
    slopes = []
    for line in lines:
        words, size = _telling(line.words), _size(line, tight=True)
        points = [((word.box[0] + word.box[2]) / 2, _baseline(word, size, tight=True)) for word in words]
        pairs = zip(points, points[(len(points) + 1) // 2 :], strict=False)
        slopes += [(y1 - y0) / (x1 - x0) for (x0, y0), (x1, y1) in pairs if x1 - x0 > 5 * size]
    return float(np.degrees(np.arctan(median(slopes)))) if slopes else 0.0


def _chain(words: list[OcrWord]) -> list[OcrLine]:
    height = median(word.box[3] - word.box[1] for word in words)
    lines: list[OcrLine] = []
    ends: dict[int, OcrLine] = {}  # the latest line at each height
    for word in sorted(words, key=lambda word: word.box[0]):
        box = Box(*word.box)
        lane = int((box.top + box.bottom) / height) if word.line is None else 0
        near = (ends[at] for at in (lane, lane - 1, lane + 1) if at in ends)
        line = next((line for line in near if _follows(line.words[-1], word, height)), None)
        if line is None:
            lines.append(line := OcrLine([]))
        line.words.append(word)
        ends[lane] = line
    return lines


def _follows(before: OcrWord, word: OcrWord, height: float) -> bool:
    left, right = Box(*before.box), Box(*word.box)
    close = right.x0 - left.x1 < WIDEST_GAP * max(height, min(left.height, right.height))
    return close and (word.line is not None or same_line(left, right))


@cache
def _reach(letter: str) -> tuple[float, float]:
    if unicodedata.east_asian_width(letter) in "WF":
        return 0.8, 0.12
    top = X_HEIGHT if letter in _SHORT else 0.62 if letter == "t" else ASCENDER
    return top, DESCENDER if letter in _DESCENDING else 0.13 if letter in ",;" else 0.08 if letter == "$" else 0.0


def _extent(word: OcrWord, tight: bool) -> tuple[float, float]:
    """How far the word's box reaches above and below the baseline, in em."""
    if not tight:
        return 0.8, 0.2
    tops, bottoms = zip(*map(_reach, word.text), strict=True)
    return max(tops), max(bottoms)


def _word_size(word: OcrWord, tight: bool) -> float:
    return (word.box[3] - word.box[1]) / sum(_extent(word, tight))


def _telling(words: list[OcrWord]) -> list[OcrWord]:
    return [word for word in words if any(map(str.isalnum, word.text))] or words


def _size(line: OcrLine, tight: bool) -> float:
    return median(_word_size(word, tight) for word in _telling(line.words))


def _baseline(word: OcrWord, size: float, tight: bool) -> float:
    if word.baseline is not None:
        return word.baseline
    if tight and not any(map(str.isalnum, word.text)):  # a dash or a bullet floats at half the x-height
        return word.box[3] if word.text[0] in "._," else (word.box[1] + word.box[3] + X_HEIGHT * size) / 2
    return word.box[3] - _extent(word, tight)[1] * size


def _boxes_hug_ink(lines: list[OcrLine]) -> bool:
    """Some engines give every word the height of its line. Then the letters say nothing about the box."""
    pairs = [pair for line in lines for pair in pairwise(_telling(line.words))]

    def unsteadiness(tight: bool) -> float:
        return sum(min(abs(_word_size(a, tight) / _word_size(b, tight) - 1), 0.3) for a, b in pairs)

    return unsteadiness(True) <= unsteadiness(False)


def _fit_fixed_pitch(lines: list[OcrLine]) -> None:
    """Typewriter letters are small for their width, so that their spaces would pass for gutters."""
    words = [word for line in lines for word in line.words if len(word.text) > 3 and word.text.isascii()]
    # Digits have one width in any face. The ink of a word is a sixth of a letter short of its width.
    pitches = [(word.box[2] - word.box[0]) / (len(word.text) - 1 / 6) for word in words if word.text.isalpha()]
    if len(pitches) < PITCH_SAMPLE:
        return
    pitch = median(pitches)
    if median(abs(each - pitch) for each in pitches) < PITCH_SPREAD * pitch:
        for line in lines:
            line.size = max(line.size, pitch / FIXED_PITCH)


def _snap_sizes(lines: list[OcrLine]) -> None:
    """A page is set in a few sizes. Take the commonest, give it to the lines near it, and repeat."""
    sizes = np.log([line.size for line in lines])
    letters = np.array([line.letters for line in lines])
    has_letters = np.array([any(map(str.isalnum, "".join(word.text for word in line.words))) for line in lines])
    slack = np.where(has_letters, np.where(letters < FEW_LETTERS, SAME_SIZE_SHORT, SAME_SIZE), np.inf)
    left = np.arange(len(lines))
    while len(left):
        bins = np.rint((sizes[left] - sizes.min()) / (SAME_SIZE / 3)).astype(np.intp)
        weights = np.convolve(np.bincount(bins, letters[left]), [1, 2, 3, 2, 1])[2:-2]
        core = left[np.abs(bins - bins[weights[bins].argmax()]) <= 1]
        size = float(np.average(sizes[core], weights=letters[core]))
        near = np.abs(sizes[left] - size) <= slack[left]
        for index in left[near].tolist():
            lines[index].size = float(np.exp(size))
        left = left[~near]
