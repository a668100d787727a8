"""What the picture shows that engines do not report: bold type, bullets and figures."""

from itertools import pairwise
from statistics import median

import numpy as np

from broadsheet.model.content import Flags, Floats, Ints
from broadsheet.ocr.lines import OcrLine
from broadsheet.ocr.picture import components, runs_of
from broadsheet.ocr.words import OcrWord

BOLD_STROKE = 1.25  # times the stroke of the body text, at equal size
LARGE_TYPE_GAIN = 0.6
BULLET_SIDE = (0.15, 0.62)  # em
BULLET_ASPECT = 1.3
MAX_DIP = 0.08  # em below the baseline, for a letter that stands on it
BULLET_FILL = 0.7  # a disc fills 0.79 of its box, a letter about half
MAX_STACK = 1.75  # a word's height over its tallest letter: an ascender and a descender make 1.4
SURE = 0.6  # confidence
FIGURE_CELL = 3.0  # points
MIN_FIGURE_SIDE = 40.0  # points
MIN_FIGURE_FILL = 0.1  # of its box, in cells with ink
MAX_FIGURE_TEXT = 0.2  # of its box; with more it is text on a tinted or dirty ground
MAX_FIGURE_SHARE = 0.8  # of the page; more is the edge of the scan


def _patch(ink: Flags, box: tuple[float, float, float, float]) -> Flags:
    x0, top, x1, bottom = (max(round(edge), 0) for edge in box)
    return ink[top:bottom, x0:x1]


def fit_to_ink(words: list[OcrWord], blots: Ints) -> list[OcrWord]:
    """Tesseract's boxes can be loose, or span two lines that it ran together. Then it is wrong however sure it is."""
    blots = blots[np.argsort(blots[:, 1] + blots[:, 3])]
    xs, ys = (blots[:, 0] + blots[:, 2]) / 2, (blots[:, 1] + blots[:, 3]) / 2
    fitted = []
    for word in words:
        x0, top, x1, bottom = word.box
        first, last = np.searchsorted(ys, (top, bottom))
        own = blots[first:last][(x0 <= xs[first:last]) & (xs[first:last] <= x1)]
        if len(own):
            (left, high), (right, low) = own[:, :2].min(axis=0).tolist(), own[:, 2:].max(axis=0).tolist()
            tallest = int((own[:, 3] - own[:, 1]).max())
            stacked = word.text.isascii() and any(map(str.isalnum, word.text)) and low - high > MAX_STACK * tallest
            box = max(x0, left), max(top, high), min(x1, right), min(bottom, low)
            word = word._replace(box=box, confidence=0.0 if stacked else word.confidence)
        fitted.append(word)
    return fitted


def bold_lines(lines: list[OcrLine], ink: Flags) -> list[bool]:
    if not lines:
        return []
    letters = np.array([line.letters for line in lines])
    sizes = np.array([line.size for line in lines])
    strokes = np.array([median(_stroke(_patch(ink, word.box)) for word in line.words) for line in lines])
    sizes, body = sizes / np.median(sizes.repeat(letters)), np.median(strokes.repeat(letters))
    # Blur thickens small type most, so that must be heavy outright. Large type is heavy by its size alone.
    bold: list[bool] = ((letters > 2) & (strokes > BOLD_STROKE * body * sizes.clip(1) ** LARGE_TYPE_GAIN)).tolist()
    return bold


def _stroke(patch: Flags) -> float:
    """Twice the area over the outline is the width of a stroke."""
    patch = np.pad(patch, 1)
    outline = np.count_nonzero(patch[1:] != patch[:-1]) + np.count_nonzero(patch[:, 1:] != patch[:, :-1])
    return 2 * int(np.count_nonzero(patch)) / max(int(outline), 1)


def mend_bullet(line: OcrLine, ink: Flags) -> None:
    """An engine reads a bullet as e, ¢ or @."""
    word = line.words[0]
    if len(word.text) > 2:
        return
    patch = _patch(ink, word.box)
    patch = patch[patch.any(axis=1)][:, patch.any(axis=0)]
    short, long = sorted(side / line.size for side in patch.shape)
    if BULLET_SIDE[0] < short and long < min(BULLET_SIDE[1], BULLET_ASPECT * short) and patch.mean() > BULLET_FILL:
        line.words[0] = word._replace(text="•", confidence=1.0)


def mend_pronoun(line: OcrLine) -> None:
    """In a sans-serif face, an engine takes the word I for a bar. A real bar reaches below the baseline."""
    for place, (word, following) in enumerate(pairwise(line.words)):
        if word.text == "|" and following.text.islower() and word.box[3] < line.baseline + MAX_DIP * line.size:
            line.words[place] = word._replace(text="I")


def find_figures(ink: Flags, words: list[OcrWord], scale: float) -> Floats:
    """Large patches of ink that were not read as words, in pixels."""
    cell = max(round(FIGURE_CELL * scale), 1)
    height, width = ink.shape[0] // cell, ink.shape[1] // cell
    grid = np.asarray(ink[: height * cell, : width * cell].reshape(height, cell, width, cell).any(axis=(1, 3)))
    text = np.zeros_like(grid)
    for word in words:
        if word.confidence >= SURE:
            x0, top, x1, bottom = (max(int(edge // cell), 0) for edge in word.box)
            text[top : bottom + 1, x0 : x1 + 1] = True
    boxes, areas = components(*runs_of(grid & ~text))
    figures = [
        (x0, top, x1, bottom)
        for (x0, top, x1, bottom), area in zip(boxes.tolist(), areas.tolist(), strict=True)
        if min(x1 - x0, bottom - top) * FIGURE_CELL >= MIN_FIGURE_SIDE
        and area / MIN_FIGURE_FILL >= (x1 - x0) * (bottom - top) <= MAX_FIGURE_SHARE * grid.size
        and text[top:bottom, x0:x1].mean() <= MAX_FIGURE_TEXT
    ]
    in_pixels: Floats = np.array(figures, np.float64).reshape(-1, 4) * cell
    return in_pixels
