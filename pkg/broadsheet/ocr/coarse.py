"""A second opinion on a poor scan. Enlarged to 300 dpi, the flaws of a coarse scan pass for parts of letters."""

from collections.abc import Sequence

import numpy as np

from broadsheet.ocr.content import mean_confidence
from broadsheet.ocr.words import OcrWord, Picture, boxes_of

REDUCTION = 2 / 3
SAME_WORD = 0.7  # shared area over joint area


def reduced(picture: Picture) -> Picture:
    """Each three pixels become two, both ways."""
    for _ in range(2):
        rows = picture[: len(picture) // 3 * 3].astype(np.uint16)
        picture = np.empty((len(rows) // 3 * 2, rows.shape[1]), np.uint8)
        picture[0::2], picture[1::2] = (2 * rows[0::3] + rows[1::3]) // 3, (rows[1::3] + 2 * rows[2::3]) // 3
        picture = picture.T
    return picture


def best_of(words: list[OcrWord], on_reduced: Sequence[OcrWord]) -> list[OcrWord]:
    """The surer reading of the page, with each word that the other reading is surer of."""
    others = [_enlarged(word) for word in on_reduced]
    if _worth(others) > _worth(words):
        words, others = others, words
    if not others:
        return words
    boxes = boxes_of(others)
    areas = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
    best = []
    for word in words:
        x0, top, x1, bottom = word.box
        shared = (np.minimum(boxes[:, 2:], (x1, bottom)) - np.maximum(boxes[:, :2], (x0, top))).clip(0).prod(axis=1)
        at = int(shared.argmax())
        rival = others[at]
        if rival.confidence > word.confidence and shared[at] > SAME_WORD * (
            areas[at] + (x1 - x0) * (bottom - top) - shared[at]
        ):
            word = word._replace(text=rival.text, confidence=rival.confidence)
        best.append(word)
    return best


def _enlarged(word: OcrWord) -> OcrWord:
    x0, top, x1, bottom = (edge / REDUCTION for edge in word.box)
    return word._replace(box=(x0, top, x1, bottom), baseline=word.baseline and word.baseline / REDUCTION)


def _worth(words: Sequence[OcrWord]) -> float:
    return mean_confidence(words) * sum(len(word.text) for word in words)
