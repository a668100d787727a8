"""Reading again what an engine skipped or doubted.

Tesseract's page analysis passes over lone figures and narrow columns without a word, but their ink is still there.
"""

from collections.abc import Sequence

import numpy as np

from broadsheet.model.content import Flags, Ints
from broadsheet.model.geometry import Box
from broadsheet.ocr.content import mean_confidence
from broadsheet.ocr.cuttings import Cuttings
from broadsheet.ocr.joining import into_lines
from broadsheet.ocr.marks import find_figures, fit_to_ink
from broadsheet.ocr.picture import components, runs_of
from broadsheet.ocr.words import OcrWord, Picture, boxes_of

SURE = 0.75  # confidence
PLAUSIBLE = 0.5  # for what is made of ink that the engine passed over, which may be dirt
BETTER = 0.1
MAX_DOUBTED = 0.25  # of the words; with more, the scan or the language is the cause and no second look helps
FEW = 5
USUAL_LETTER = 5.0  # points
MIN_LETTER = 4  # pixels
# In heights of the page's usual letter:
PIECE_HEIGHT = (0.75, 6)
DASH_LENGTH = (0.5, 3)
EM_DASH_LENGTH = 1.4
MAX_DASH_HEIGHT = 0.3
PIECE_GAP = 1.3
MAX_LEAD_HEIGHT = 2.2


class SecondLook:
    def __init__(self, picture: Picture, ink: Flags, words: list[OcrWord], scale: float) -> None:
        blots, _ = components(*runs_of(ink))
        self._words = words = fit_to_ink(words, blots)
        doubted = [word.confidence < SURE for word in words]
        if sum(doubted) > MAX_DOUBTED * len(words) + FEW:
            doubted = [word.confidence == 0 for word in words]
        self._doubted = np.flatnonzero(doubted)
        self._doubted_boxes = boxes_of(words)[self._doubted]

        heights = blots[:, 3] - blots[:, 1]
        read = _within(blots, [word.box for word, doubt in zip(words, doubted, strict=True) if not doubt], ink.shape)
        drawn = _within(blots, find_figures(ink, words, scale).tolist(), ink.shape)
        self._letter = max(float(np.median(heights[read])) if read.any() else USUAL_LETTER * scale, MIN_LETTER)
        found = self._gather(blots[~read & ~drawn & (heights <= PIECE_HEIGHT[1] * self._letter)], ink.shape)
        self._dashes = [box for box in found if self._is_dash(box, ink)]
        self._pieces = [box for box in found if PIECE_HEIGHT[0] <= box.height / self._letter <= PIECE_HEIGHT[1]]
        self._cuttings = Cuttings(picture, self._pieces, self._lead(), round(self._letter))
        self.sheet = self._cuttings.sheet if self._cuttings.pieces else None

    def mended(self, answer: Sequence[OcrWord]) -> tuple[list[OcrWord], list[Box]]:
        """Given the words on the sheet: the words of the page, and the pieces that still have none."""
        readings = self._cuttings.readings(answer)
        for dash in self._dashes:
            readings[dash] = [OcrWord("—" if dash.width > EM_DASH_LENGTH * self._letter else "-", dash, SURE + BETTER)]
        replaced: set[int] = set()
        added: list[OcrWord] = []
        unread: list[Box] = []
        for piece in self._pieces + self._dashes:
            words, earlier = readings.get(piece, []), self._doubted_at(piece)
            bar = mean_confidence([self._words[at] for at in earlier]) + BETTER if earlier else PLAUSIBLE
            if mean_confidence(words) >= bar:
                replaced.update(earlier)
                added += words
            elif not earlier:
                unread.append(piece)
        kept = [word for at, word in enumerate(self._words) if at not in replaced]
        return kept + into_lines(added, self._words), unread

    def _lead(self) -> Box | None:
        plain = (word for word in self._words if word.text.isalpha() and word.confidence >= SURE)
        boxes = [Box(*word.box) for word in plain if word.box[3] - word.box[1] <= MAX_LEAD_HEIGHT * self._letter]
        return max(boxes, key=lambda box: box.width, default=None)

    def _doubted_at(self, piece: Box) -> list[int]:
        x0, top, x1, bottom = self._doubted_boxes.T
        across = np.minimum(x1, piece.x1) - np.maximum(x0, piece.x0)
        down = np.minimum(bottom, piece.bottom) - np.maximum(top, piece.top)
        overlaid = (2 * across > x1 - x0) & (2 * down > np.minimum(bottom - top, piece.height))
        found: list[int] = self._doubted[overlaid].tolist()
        return found

    def _gather(self, blots: Ints, shape: tuple[int, ...]) -> list[Box]:
        """Blots that stand side by side make one piece."""
        reach = round(PIECE_GAP * self._letter)
        mask = np.zeros((shape[0], shape[1] + reach), np.bool_)
        for x0, top, x1, bottom in blots.tolist():
            mask[top:bottom, x0 : x1 + reach] = True
        boxes, _ = components(*runs_of(mask))
        return [Box(x0, top, x1 - reach, bottom) for x0, top, x1, bottom in boxes.tolist()]

    def _is_dash(self, box: Box, ink: Flags) -> bool:
        """A short solid bar with nothing near it."""
        is_flat = box.height <= min(MAX_DASH_HEIGHT * self._letter, box.width / 2)
        if not (is_flat and DASH_LENGTH[0] <= box.width / self._letter <= DASH_LENGTH[1]):
            return False
        x0, top, x1, bottom = (max(round(edge), 0) for edge in box.grown(self._letter / 2))
        return bool(0.6 * box.area <= ink[top:bottom, x0:x1].sum() <= box.area)


def _within(blots: Ints, boxes: Sequence[Sequence[float]], shape: tuple[int, ...]) -> Flags:
    mask = np.zeros(shape, np.bool_)
    for box in boxes:
        x0, top, x1, bottom = (max(round(edge), 0) for edge in box)
        mask[top : bottom + 1, x0 : x1 + 1] = True
    return mask[(blots[:, 1] + blots[:, 3]) // 2, (blots[:, 0] + blots[:, 2]) // 2]
