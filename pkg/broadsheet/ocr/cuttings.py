"""Pieces of a picture set out as plain lines on a sheet of their own."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from broadsheet.model.geometry import Box
from broadsheet.ocr.words import OcrWord, Picture

MAX_HEIGHT = 16_000  # pixels; Tesseract takes twice that
STAGGERS = 3
SOFT_EDGE = 1  # pixels of grey around the ink


class Cuttings:
    """Each piece stands between two copies of `lead`, a word that reads well, and the lines are staggered.

    So the sheet looks like prose. A straight column of lone figures would be passed over again.
    """

    def __init__(self, picture: Picture, pieces: list[Box], lead: Box | None, gap: int) -> None:
        self._gap = gap
        self._lead_width = int(lead.width) + gap if lead else 0
        heights = [int(max(piece.height, lead.height if lead else 0)) for piece in pieces]
        self._tops: list[int] = np.cumsum([gap, *(height + gap for height in heights)]).tolist()
        self.pieces = pieces[: bisect_right(self._tops, MAX_HEIGHT) - 1]
        width = self._left(STAGGERS - 1) + max((int(piece.width) for piece in self.pieces), default=0)
        self.sheet = np.full((self._tops[len(self.pieces)], width + self._lead_width + gap), 255, np.uint8)
        for place, piece in enumerate(self.pieces):
            left = self._left(place)
            self._paste(picture, piece, left, self._top(place, piece))
            if lead:
                for x in left - self._lead_width, left + int(piece.width) + gap:
                    self._paste(picture, lead, x, self._top(place, lead))

    def readings(self, answer: Iterable[OcrWord]) -> dict[Box, list[OcrWord]]:
        """The words that were read on the sheet, by piece, with their boxes back on the picture."""
        readings: dict[Box, list[OcrWord]] = defaultdict(list)
        for word in answer:
            x0, top, x1, bottom = word.box
            place = bisect_right(self._tops, (top + bottom + self._gap) / 2) - 1
            if 0 <= place < len(self.pieces):
                piece = self.pieces[place]
                right, down = piece.x0 - self._left(place), piece.top - self._top(place, piece)
                box = Box(x0 + right, max(top + down, piece.top), x1 + right, min(bottom + down, piece.bottom))
                if box.height > 0 and piece.holds_centre_of(box) and box.width < piece.width + 2 * self._gap:
                    readings[piece].append(OcrWord(word.text, box, word.confidence))
        return readings

    def _left(self, place: int) -> int:
        return self._gap * (1 + 2 * (place % STAGGERS)) + self._lead_width

    def _top(self, place: int, box: Box) -> int:
        """Centred on its line, as its baseline is not known."""
        return (self._tops[place] + self._tops[place + 1] - self._gap - int(box.height)) // 2

    def _paste(self, picture: Picture, box: Box, x: int, y: int) -> None:
        x0, top, x1, bottom = (max(int(edge), 0) for edge in box.grown(SOFT_EDGE))
        cutting = picture[top:bottom, x0:x1]
        self.sheet[y - SOFT_EDGE :, x - SOFT_EDGE :][: cutting.shape[0], : cutting.shape[1]] = cutting
