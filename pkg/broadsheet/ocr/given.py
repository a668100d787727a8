"""Words that an engine has already read, from a picture that may be sideways or skewed."""

import re
from collections.abc import Iterable
from itertools import pairwise
from math import isfinite

import numpy as np

from broadsheet.errors import OptionError
from broadsheet.layout.frames import turn_boxes
from broadsheet.model.content import Floats, PageContent
from broadsheet.ocr.content import Recognised, fill_page
from broadsheet.ocr.lines import chain_lines, slope_of
from broadsheet.ocr.picture import MIN_SKEW, ink_of, skew_of, straighten, straighten_boxes
from broadsheet.ocr.rules import lift_rules
from broadsheet.ocr.words import OcrPage, OcrWord, Picture, boxes_of

LONG_WORD = 4  # letters: enough for its box to show which way it runs


def ocr_content(content: PageContent, page: OcrPage) -> PageContent:
    """The page's content with these words in it."""
    if not (0 < page.width < np.inf and 0 < page.height < np.inf):
        raise OptionError("The width and height of an OcrPage must be above zero.")
    picture = None if page.picture is None else checked_picture(page.picture)
    height, width = (content.height, content.width) if picture is None else picture.shape
    words = _moved(checked_words(page.words), np.tile([width / page.width, height / page.height], 2))
    if angle := _direction(words):
        turned = turn_boxes(boxes_of(words), angle, width, height).tolist()
        words = [word._replace(box=tuple(box), baseline=None) for word, box in zip(words, turned, strict=True)]
        width, height = (height, width) if angle % 180 else (width, height)
    if picture is None:
        skew = slope_of(chain_lines(words))
        words = _straightened(words, skew if abs(skew) >= MIN_SKEW else 0.0, width, height)
        return fill_page(content, Recognised(single_words(words), width, height, angle))
    picture = np.rot90(picture, angle // 90)
    skew, _ = skew_of(ink_of(picture))
    picture, rules = lift_rules(straighten(picture, skew), max(width, height) / max(content.width, content.height))
    words = single_words(_straightened(words, skew, width, height))
    return fill_page(content, Recognised(words, width, height, angle, ink_of(picture), rules))


def checked_picture(picture: Picture) -> Picture:
    picture = np.asarray(picture)
    if picture.ndim != 2 or picture.dtype != np.uint8 or not picture.size:
        raise OptionError("The picture must be a two-dimensional array of uint8 grey values.")
    return picture


def checked_words(words: Iterable[OcrWord]) -> list[OcrWord]:
    checked = []
    for word in words:
        box = tuple(map(float, word.box))
        if len(box) != 4 or not all(map(isfinite, box)) or box[0] > box[2] or box[1] > box[3]:
            raise OptionError(f"The box of an OCR word must be (left, top, right, bottom), not {word.box}.")
        if not 0 <= word.confidence <= 1:
            raise OptionError(f"The confidence of an OCR word must be from 0 to 1, not {word.confidence}.")
        if word.text.strip():
            thinnest = 1e-4 * max(abs(box[3]), 1)
            checked.append(word._replace(box=(box[0], min(box[1], box[3] - thinnest), box[2], box[3])))
    return checked


def single_words(words: Iterable[OcrWord]) -> list[OcrWord]:
    """A text with spaces shares its box out by the count of its letters."""
    singles = []
    for word in words:
        x0, top, x1, bottom = word.box
        text = word.text.strip()
        step = (x1 - x0) / len(text)
        for piece in re.finditer(r"\S+", text):
            box = x0 + step * piece.start(), top, x0 + step * piece.end(), bottom
            singles.append(word._replace(text=piece[0], box=box))
    return singles


def _moved(words: list[OcrWord], factors: Floats) -> list[OcrWord]:
    return [
        word._replace(box=tuple(box), baseline=word.baseline and word.baseline * factors[1])
        for word, box in zip(words, (boxes_of(words) * factors).tolist(), strict=True)
    ]


def _direction(words: list[OcrWord]) -> int:
    """Sideways words are taller than wide, and the engine's order tells whether they run up or down."""
    long = [word.box for word in words if len(word.text) >= LONG_WORD]
    if 2 * sum(bottom - top > x1 - x0 for x0, top, x1, bottom in long) <= len(long):
        return 0
    steps = [b.box[1] > a.box[1] for a, b in pairwise(words) if a.box[0] < b.box[2] and b.box[0] < a.box[2]]
    return 90 if 2 * sum(steps) > len(steps) else 270


def _straightened(words: list[OcrWord], skew: float, width: float, height: float) -> list[OcrWord]:
    straight = []
    for word, box in zip(words, straighten_boxes(boxes_of(words), skew, width, height).tolist(), strict=True):
        x0, top, x1, bottom = box
        excess = (
            min(abs(np.sin(np.radians(skew))) * (x1 - x0), (bottom - top) / 2) / 2
        )  # a slanted word's box is taller
        baseline = word.baseline and word.baseline + top - word.box[1]
        straight.append(word._replace(box=(x0, top + excess, x1, bottom - excess), baseline=baseline))
    return straight
