"""Reading again what an engine skipped or doubted.

Tesseract's page analysis passes over lone figures and narrow columns without a word. Their ink is still there, so it
is cut out and set as plain lines on a sheet of its own.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from broadsheet.model.content import Flags, Ints
from broadsheet.model.geometry import Box
from broadsheet.ocr.content import mean_confidence
from broadsheet.ocr.lines import into_lines
from broadsheet.ocr.marks import find_figures, fit_to_ink
from broadsheet.ocr.picture import components, runs_of
from broadsheet.ocr.words import OcrWord, Picture

SURE = 0.75  # confidence
PLAUSIBLE = 0.5  # for what is made of ink that the engine passed over, which may be dirt
BETTER = 0.1
MAX_DOUBTED = 0.25  # of the words; with more, the scan or the language is the cause and no second look helps
FEW = 5
USUAL_LETTER = 5.0  # points
# In heights of the page's usual letter:
PIECE_HEIGHT = (0.75, 6)
DASH_LENGTH = (0.5, 3)
MAX_DASH_HEIGHT = 0.3
PIECE_GAP = 1.3
MAX_SHEET = 16_000  # pixels high; Tesseract takes twice that


class SecondLook:
    def __init__(self, picture: Picture, ink: Flags, words: list[OcrWord], scale: float) -> None:
        blots, _ = components(*runs_of(ink))
        self._words = words = fit_to_ink(words, blots)
        doubted = [word.confidence < SURE for word in words]
        if sum(doubted) > MAX_DOUBTED * len(words) + FEW:
            doubted = [word.confidence == 0 for word in words]
        self._doubted = np.flatnonzero(doubted)
        self._doubted_boxes = np.array([words[at].box for at in self._doubted], np.float64).reshape(-1, 4)
        read = _within(blots, [word.box for word, doubt in zip(words, doubted, strict=True) if not doubt], ink.shape)
        self._letter = float(np.median(blots[read, 3] - blots[read, 1])) if read.any() else USUAL_LETTER * scale
        self._letter = max(self._letter, USUAL_LETTER * scale / 2)
        drawn = _within(blots, find_figures(ink, words, scale).tolist(), ink.shape)
        left = blots[~read & ~drawn & (blots[:, 3] - blots[:, 1] <= PIECE_HEIGHT[1] * self._letter)]
        found = self._gather(left, ink.shape)
        self._dashes = [box for box in found if self._is_dash(box, ink)]
        self.pieces = [box for box in found if PIECE_HEIGHT[0] <= box.height / self._letter <= PIECE_HEIGHT[1]]
        self._margin = round(1.5 * self._letter)
        self._tops = np.cumsum([self._margin, *(int(box.height) + self._margin for box in self.pieces)]).tolist()
        del self.pieces[bisect_right(self._tops, MAX_SHEET) - 1 :]
        self.sheet = self._set_out(picture)

    def mended(self, answer: Sequence[OcrWord]) -> list[OcrWord]:
        """The page's words, given the words that were read on the sheet."""
        readings: dict[Box, list[OcrWord]] = defaultdict(list)
        for word in answer:
            x0, top, x1, bottom = word.box
            place = bisect_right(self._tops, (top + bottom + self._margin) / 2) - 1
            if 0 <= place < len(self.pieces):
                piece = self.pieces[place]
                right, down = piece.x0 - self._margin, piece.top - self._tops[place]
                top, bottom = max(top + down, piece.top), min(bottom + down, piece.bottom)
                if top < bottom:
                    readings[piece].append(OcrWord(word.text, (x0 + right, top, x1 + right, bottom), word.confidence))
        for dash in self._dashes:
            readings[dash] = [OcrWord("—" if dash.width > 1.4 * self._letter else "-", dash, SURE + BETTER)]
        replaced: set[int] = set()
        added: list[OcrWord] = []
        for piece, words in readings.items():
            earlier = self._doubted_at(piece)
            bar = mean_confidence([self._words[at] for at in earlier]) + BETTER if earlier else PLAUSIBLE
            if mean_confidence(words) >= bar:
                replaced.update(earlier)
                added += words
        return [word for at, word in enumerate(self._words) if at not in replaced] + into_lines(added, self._words)

    def _doubted_at(self, piece: Box) -> list[int]:
        x0, top, x1, bottom = self._doubted_boxes.T
        across = np.minimum(x1, piece.x1) - np.maximum(x0, piece.x0)
        down = np.minimum(bottom, piece.bottom) - np.maximum(top, piece.top)
        found: list[int] = self._doubted[
            (2 * across > x1 - x0) & (2 * down > np.minimum(bottom - top, piece.height))
        ].tolist()
        return found

    def _gather(self, blots: Ints, shape: tuple[int, ...]) -> list[Box]:
        """Blots that stand side by side make one piece. A dot or an accent joins the letter below it."""
        reach = round(PIECE_GAP * self._letter)
        mask = np.zeros((shape[0], shape[1] + reach), np.bool_)
        for x0, top, x1, bottom in blots.tolist():
            mask[top:bottom, x0 : x1 + reach] = True
        boxes, _ = components(*runs_of(mask))
        return [Box(x0, top, x1 - reach, bottom) for x0, top, x1, bottom in boxes.tolist()]

    def _is_dash(self, box: Box, ink: Flags) -> bool:
        if (
            box.height > MAX_DASH_HEIGHT * self._letter
            or not DASH_LENGTH[0] <= box.width / self._letter <= DASH_LENGTH[1]
        ):
            return False
        x0, top, x1, bottom = (max(round(edge), 0) for edge in box.grown(self._letter / 2))
        return box.width >= 2 * box.height and 0.6 * box.area <= ink[top:bottom, x0:x1].sum() <= box.area

    def _set_out(self, picture: Picture) -> Picture:
        width = max((int(box.width) for box in self.pieces), default=0) + 2 * self._margin
        sheet = np.full((self._tops[len(self.pieces)], width), 255, np.uint8)
        for piece, y in zip(self.pieces, self._tops, strict=False):
            x0, top, x1, bottom = map(int, piece)
            left, above = min(x0, 1), min(top, 2)  # the soft edge of the ink
            cutting = picture[top - above : bottom + 2, x0 - left : x1 + 1]
            sheet[y - above :, self._margin - left :][: cutting.shape[0], : cutting.shape[1]] = cutting
        return sheet


def _within(blots: Ints, boxes: Sequence[Sequence[float]], shape: tuple[int, ...]) -> Flags:
    mask = np.zeros(shape, np.bool_)
    for box in boxes:
        x0, top, x1, bottom = (max(round(edge), 0) for edge in box)
        mask[top : bottom + 1, x0 : x1 + 1] = True
    return mask[(blots[:, 1] + blots[:, 3]) // 2, (blots[:, 0] + blots[:, 2]) // 2]
