"""Recognised words as the content of a page, which then takes the same path as any other."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from unicodedata import east_asian_width

import numpy as np

from broadsheet.layout.frames import turn_boxes
from broadsheet.model.content import ASCENT, DESCENT, Flags, Floats, Notice, PageContent, Style, Words, no_boxes
from broadsheet.model.geometry import Box, union
from broadsheet.ocr.lines import OcrLine, measure_lines
from broadsheet.ocr.marks import bold_lines, find_figures, mend_bullet, mend_pronoun
from broadsheet.ocr.native import with_native_words
from broadsheet.ocr.words import OcrWord

SIDE_BEARING = 0.03  # em between a word's ink and its edge
NARROWEST_SPACE = 0.2  # em
LOW_CONFIDENCE = 0.7
_STYLES = [Style("OCR"), Style("OCR", bold=True)]
_MENDED_BY_OCR = ("needs-ocr", "undecodable-text")


@dataclass(slots=True)
class Recognised:
    """What was found on a picture once it was upright and straight. Boxes are in its pixels."""

    words: Sequence[OcrWord]
    width: float
    height: float
    angle: int  # of the text on the page
    ink: Flags | None = None
    rules: Floats = field(default_factory=no_boxes)
    unread: Sequence[Box] = ()  # ink of the size of letters, for which there is no word


def fill_page(content: PageContent, found: Recognised) -> PageContent:
    scale = found.width / (content.height if found.angle % 180 else content.width)

    def on_page(boxes: Floats) -> Floats:
        boxes = turn_boxes(boxes, -found.angle % 360, found.width, found.height)
        width, height = (found.height, found.width) if found.angle % 180 else (found.width, found.height)
        in_points: Floats = boxes * np.tile([content.width / width, content.height / height], 2)
        return in_points

    lines = measure_lines(found.words) if found.words else []
    bold, figures = [False] * len(lines), no_boxes()
    if found.ink is not None:
        for line in lines:
            mend_bullet(line, found.ink)
            mend_pronoun(line)
        bold, figures = bold_lines(lines, found.ink), find_figures(found.ink, list(found.words), scale)
    words = _words(lines, bold, found.angle)
    words.boxes, words.size = on_page(words.boxes), words.size / scale
    confidence = mean_confidence(found.words)
    doubts = _doubts(content.number, found.words, on_page(np.array(found.unread, np.float64).reshape(-1, 4)))
    page = with_native_words(content, words)
    return replace(
        page,
        rules=on_page(found.rules) if found.ink is not None else content.rules,
        curves=no_boxes(),  # letters, if the text was outlined; drawings are among the figures
        images=on_page(figures),
        warnings=[each for each in content.warnings if each.code not in _MENDED_BY_OCR] + doubts,
        source="ocr",
        ocr_confidence=round(confidence, 3),
    )


def mean_confidence(words: Sequence[OcrWord]) -> float:
    return sum(word.confidence * len(word.text) for word in words) / max(sum(len(word.text) for word in words), 1)


def _doubts(number: int, words: Sequence[OcrWord], unread: Floats) -> list[Notice]:
    confidence = mean_confidence(words)
    if not words:
        return [Notice("doubtful-ocr", f"OCR found no text on page {number}.", number)]
    if confidence < LOW_CONFIDENCE:
        cause = "The scan may be poor, or in another language."
        return [Notice("doubtful-ocr", f"OCR is only {confidence:.0%} sure of page {number}. {cause}", number)]
    if len(unread):
        message = f"OCR could not read {len(unread)} mark{'s' * (len(unread) > 1)} on page {number} that may be text."
        return [Notice("doubtful-ocr", message, number, union(map(Box._make, unread.tolist())))]
    return []


def _words(lines: list[OcrLine], bold: list[bool], angle: int) -> Words:
    text, boxes, sizes, glued, styles = [], [], [], [], []
    for line, is_bold in zip(lines, bold, strict=True):
        size, bearing = line.size, SIDE_BEARING * line.size
        glued += [False, *(_is_one_run(a, b, size) for a, b in pairwise(line.words))]
        # An engine's box sometimes runs on over the next word.
        limits = [*(word.box[0] - NARROWEST_SPACE * size for word in line.words[1:]), np.inf]
        for word, limit in zip(line.words, limits, strict=True):
            x0, x1 = word.box[0], max(min(word.box[2], limit), word.box[0])
            text.append(word.text)
            boxes.append((x0 - bearing, line.baseline - ASCENT * size, x1 + bearing, line.baseline + DESCENT * size))
            sizes.append(size)
            styles.append(is_bold)
    count = len(text)
    return Words(
        text,
        np.array(boxes, np.float64).reshape(-1, 4),
        np.array(sizes, np.float64),
        np.full(count, angle, np.intp),
        np.array(glued, np.bool_),
        np.array(styles, np.intp),
        np.full(count, -1, np.intp),
        list(_STYLES),
        [],
    )


def _is_one_run(before: OcrWord, word: OcrWord, size: float) -> bool:
    """Engines cut Chinese and Japanese, which have no spaces, into words."""
    unspaced = all(
        east_asian_width(each) in "WF" and not "가" <= each <= "힣" for each in (before.text[-1], word.text[0])
    )
    return unspaced and word.box[0] - before.box[2] < size
