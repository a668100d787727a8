"""Putting together what an engine gave apart."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median

import numpy as np

from broadsheet.model.geometry import Box, union
from broadsheet.ocr.lines import chain_lines
from broadsheet.ocr.words import OcrWord, boxes_of

NARROW_SPACE = 0.7  # of the page's usual space
_CUT_FIGURE = re.compile(r"\d(?:[.,] | [.,])\d{2,3}(?!\d)")


def into_lines(added: Iterable[OcrWord], words: Sequence[OcrWord]) -> list[OcrWord]:
    """Each added word joins the line of a word close beside it, if there is one."""
    x0, top, x1, bottom = boxes_of(words).T
    placed = []
    for word in added:
        box = Box(*word.box)
        middle = (box.top + box.bottom) / 2
        gaps = np.maximum(box.x0 - x1, x0 - box.x1)
        near = np.flatnonzero((top <= middle) & (middle <= bottom + 1) & (gaps < bottom - top))
        placed.append(word._replace(line=words[near[gaps[near].argmin()]].line) if len(near) else word)
    return placed


def rejoin_figures(words: Sequence[OcrWord]) -> list[OcrWord]:
    """In a typewriter face a point has room on both sides. An engine cuts 640.88 in two, even into two columns."""
    gaps = [b.box[0] - a.box[2] for line in chain_lines(words) for a, b in pairwise(line.words)]
    widest = NARROW_SPACE * median(gaps) if gaps else 0
    x0, top, _, bottom = boxes_of(words).T
    joined = dict(enumerate(words))
    for at in np.argsort(-x0).tolist():
        word = joined[at]
        if word.text[-1] in ".,0123456789":
            _, high, right, low = word.box
            for other in np.flatnonzero(
                (abs(x0 - right) < widest) & (top < low) & (bottom > high) & (x0 > x0[at])
            ).tolist():
                if other in joined and _CUT_FIGURE.search(f"{word.text} {joined[other].text}"):
                    rest = joined.pop(other)
                    joined[at] = word._replace(text=word.text + rest.text, box=union([Box(*word.box), Box(*rest.box)]))
                    break
    return list(joined.values())
