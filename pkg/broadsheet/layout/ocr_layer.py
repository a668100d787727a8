"""Steady the type sizes of an OCR layer, which are guesses made line by line or word by word."""

from dataclasses import replace

import numpy as np

from broadsheet.model.content import PageContent

LETTER_WIDTH = 0.46  # em, on average, in a text face
BY_LINE = 0.88, 1.15  # sizes this near the median are the body size
BY_WORD = 0.3, 1.35  # a size measured on one word depends on which letters it has
FEWEST_WORDS = 30


def steady_sizes(content: PageContent) -> PageContent:
    words = content.words
    upright = words.angle == 0
    if content.source != "ocr layer" or np.count_nonzero(upright) < FEWEST_WORDS:
        return content
    size, boxes = words.size.copy(), words.boxes.copy()
    median = float(np.median(size[upright]))
    low, high = BY_LINE if np.mean(size[1:] == size[:-1]) > 0.6 else BY_WORD
    body = upright & (size >= low * median) & (size <= high * median)
    if not body.any():
        return content
    letters = np.fromiter(map(len, words.text), np.float64, len(words))
    by_width = float(np.median(((boxes[:, 2] - boxes[:, 0]) / letters)[body])) / LETTER_WIDTH
    size[body] = em = max(min(median, by_width), 0.7 * median)
    boxes[body, 1] = boxes[body, 3] - em
    return replace(content, words=replace(words, size=size, boxes=boxes))
