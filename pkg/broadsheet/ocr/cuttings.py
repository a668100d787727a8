"""Pieces of a picture set out as plain lines on a sheet of their own."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from broadsheet.model.geometry import Box
from broadsheet.ocr.words import OcrWord, Picture

MAX_HEIGHT = 16_000  # pixels; Tesseract takes twice that
SOFT_EDGE = 1  # pixels of grey around the ink


class Cuttings:
    """Each line starts with `lead`, a word that is known to read well: a column of lone figures is not seen as text."""

    def __init__(self, picture: Picture, pieces: list[Box], lead: Box | None, gap: int) -> None:
        self._gap = gap
        self._left = 2 * gap + int(lead.width) if lead else gap
        heights = [int(max(piece.height, lead.height if lead else 0)) for piece in pieces]
        self._tops: list[int] = np.cumsum([gap, *(height + gap for height in heights)]).tolist()
        self.pieces = pieces[: bisect_right(self._tops, MAX_HEIGHT) - 1]
        width = self._left + max((int(piece.width) for piece in self.pieces), default=0) + gap
        self.sheet = np.full((self._tops[len(self.pieces)], width), 255, np.uint8)
        for place, piece in enumerate(self.pieces):
            self._paste(picture, piece, self._left, self._top(place, piece))
            if lead:
                self._paste(picture, lead, gap, self._top(place, lead))

    def readings(self, answer: Iterable[OcrWord]) -> dict[Box, list[OcrWord]]:
        """The words that were read on the sheet, by piece, with their boxes back on the picture."""
        readings: dict[Box, list[OcrWord]] = defaultdict(list)
        for word in answer:
            x0, top, x1, bottom = word.box
            place = bisect_right(self._tops, (top + bottom + self._gap) / 2) - 1
            if 0 <= place < len(self.pieces) and x0 > self._left - self._gap:
                piece = self.pieces[place]
                right, down = piece.x0 - self._left, piece.top - self._top(place, piece)
                box = Box(x0 + right, max(top + down, piece.top), x1 + right, min(bottom + down, piece.bottom))
                if box.height > 0:
                    readings[piece].append(OcrWord(word.text, box, word.confidence))
        return readings

    def _top(self, place: int, box: Box) -> int:
        """Centred on its line, as its baseline is not known."""
        return (self._tops[place] + self._tops[place + 1] - self._gap - int(box.height)) // 2

    def _paste(self, picture: Picture, box: Box, x: int, y: int) -> None:
        x0, top, x1, bottom = (max(int(edge), 0) for edge in box.grown(SOFT_EDGE))
        cutting = picture[top:bottom, x0:x1]
        self.sheet[y - SOFT_EDGE :, x - SOFT_EDGE :][: cutting.shape[0], : cutting.shape[1]] = cutting
