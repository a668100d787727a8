"""Reading the picture of a page with an engine that the caller drives, so that the browser can await it."""

from collections.abc import Generator, Iterable, Sequence

import numpy as np

from broadsheet.layout.frames import turn_boxes
from broadsheet.model.content import PageContent
from broadsheet.ocr.coarse import best_of, reduced
from broadsheet.ocr.content import Recognised, fill_page, mean_confidence
from broadsheet.ocr.given import LONG_WORD, checked_picture, checked_words, single_words
from broadsheet.ocr.ground import whiten
from broadsheet.ocr.joining import into_lines, rejoin_figures
from broadsheet.ocr.leaders import lift_leaders
from broadsheet.ocr.picture import as_pgm, ink_of, skew_of, straighten
from broadsheet.ocr.rules import lift_rules
from broadsheet.ocr.second_look import SecondLook
from broadsheet.ocr.words import OcrWord, Picture, parse_tsv

__all__ = ["Answer", "as_pgm", "picture_scale", "read_scan"]

DPI = 300  # what Tesseract is trained for
MAX_PIXELS = 18_000_000  # A3 at 300 dpi
MAX_SIDE = 10_000  # pixels
READS_WELL = 0.7  # mean confidence; upside-down text gets about 0.4
CLEAN_SCAN = 0.9
SAMPLE_SHARE = 0.3  # of the page's height, to try another way up
CLEARLY_BETTER = 1.5
SURE = 0.8

Answer = str | Iterable[OcrWord]  # Tesseract's TSV, or any engine's words


def picture_scale(width: float, height: float) -> float:
    """The pixels per point at which to draw a page of this size."""
    return float(min(DPI / 72, (MAX_PIXELS / (width * height)) ** 0.5, MAX_SIDE / max(width, height)))


def read_scan(content: PageContent, picture: Picture) -> Generator[Picture, Answer, PageContent]:
    """Yields pictures to recognise, is sent the answer for each, and returns the page's content."""
    picture = checked_picture(picture)
    scale = picture.shape[1] / content.width
    picture = whiten(picture, scale)
    ink = ink_of(picture)
    (skew, level), (sideways_skew, sideways) = skew_of(ink), skew_of(np.rot90(ink))
    angle, skew = (270, sideways_skew) if sideways > level else (0, skew)
    picture, rules = lift_rules(straighten(np.rot90(picture, angle // 90), skew), scale)
    clean, leaders = lift_leaders(picture, scale)
    words = _words((yield clean)) if ink.any() else []
    if ink.any() and not _reads_well(words) and (turn := (yield from _better_turn(clean, words))):
        rules = turn_boxes(rules, turn, picture.shape[1], picture.shape[0])
        clean, leaders = lift_leaders(np.rot90(picture, turn // 90), scale)
        angle, words = (angle + turn) % 360, _words((yield clean))
    if words and mean_confidence(words) < CLEAN_SCAN and min(clean.shape) >= 3:
        words = best_of(words, _words((yield reduced(clean))))
    ink = ink_of(clean)
    second = SecondLook(clean, ink, words, scale)
    words, unread = second.mended([] if second.sheet is None else _words((yield second.sheet)))
    words = rejoin_figures(words + into_lines(leaders, words))
    return fill_page(content, Recognised(words, clean.shape[1], clean.shape[0], angle, ink, rules, unread))


def _words(answer: Answer) -> list[OcrWord]:
    return single_words(checked_words(parse_tsv(answer) if isinstance(answer, str) else answer))


def _level_words(words: Sequence[OcrWord]) -> list[OcrWord]:
    """Tesseract reads some sideways text by itself, and then gives tall boxes."""
    return [w for w in words if len(w.text) >= LONG_WORD and w.box[2] - w.box[0] > w.box[3] - w.box[1]]


def _reads_well(words: Sequence[OcrWord]) -> bool:
    level = _level_words(words)
    return mean_confidence(level) >= READS_WELL and 2 * len(level) > sum(len(w.text) >= LONG_WORD for w in words)


def _sure_letters(words: Sequence[OcrWord]) -> int:
    return sum(len(word.text) for word in _level_words(words) if word.confidence >= SURE)


def _better_turn(picture: Picture, words: Sequence[OcrWord]) -> Generator[Picture, Answer, int]:
    """Try the busiest strip of the page the other three ways up. Most often it is upside down."""
    ink = ink_of(picture)
    height = max(int(len(ink) * SAMPLE_SHARE), 1)
    edges = np.count_nonzero(ink[:, 1:] != ink[:, :-1], axis=1)
    top = int(np.convolve(edges, np.ones(height), "valid").argmax())
    best, most = 0, CLEARLY_BETTER * _sure_letters([word for word in words if top <= word.box[1] < top + height])
    for turn in (180, 90, 270):
        sample = _words((yield np.rot90(picture[top : top + height], turn // 90)))
        if _sure_letters(sample) > most + 2 * LONG_WORD:
            best, most = turn, _sure_letters(sample)
            if _reads_well(sample):
                break
    return best
