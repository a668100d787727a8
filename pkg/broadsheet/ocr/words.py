"""The input that every OCR engine fills."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]  # rows of grey values, from black (0) to white (255)

_WORD_LEVEL = "5"
_TSV_COLUMNS = 12


class OcrWord(NamedTuple):
    text: str  # a word, or several if the engine reports whole lines
    box: tuple[float, float, float, float]  # left, top, right, bottom
    confidence: float = 1.0  # from 0 to 1
    line: Hashable = None  # equal for the words of one line
    baseline: float | None = None  # its y, under the middle of the word


@dataclass(frozen=True, slots=True)
class OcrPage:
    """The words read from a picture of a whole page. `width` and `height` are in the unit of their boxes."""

    words: Sequence[OcrWord]
    width: float
    height: float
    picture: Picture | None = None  # at any resolution; it gives ruled lines, figures and bold type


def boxes_of(words: Sequence[OcrWord]) -> NDArray[np.float64]:
    return np.array([word.box for word in words], np.float64).reshape(-1, 4)


def parse_tsv(tsv: str) -> list[OcrWord]:
    """The words in the TSV output of Tesseract or tesseract.js."""
    words = []
    for row in tsv.split("\n"):
        fields = row.split("\t")
        if len(fields) == _TSV_COLUMNS and fields[0] == _WORD_LEVEL and fields[-1].strip():
            left, top, width, height, confidence = map(float, fields[6:11])
            box = left, top, left + width, top + height
            words.append(OcrWord(fields[-1].strip(), box, max(confidence, 0) / 100, tuple(fields[1:5])))
    return words
