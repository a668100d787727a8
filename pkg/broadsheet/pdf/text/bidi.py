"""Hebrew and Arabic: from the order of the glyphs on the page to the order in which they are typed."""

import re
import unicodedata
from itertools import groupby

import numpy as np

from broadsheet.model.content import Ints
from broadsheet.pdf.fonts.characters import RIGHT_TO_LEFT
from broadsheet.pdf.fonts.table import GlyphTable
from broadsheet.pdf.text.glyphs import Glyphs, Runs
from broadsheet.pdf.text.spacing import NEW_LINE

_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
# In a word written as one class letter a character: a stretch that runs left to right. Separators stay inside it.
_FORWARD = re.compile(r"[LD](?:[LD]|[SN]+(?=L)(?<=[LSN])|S(?=D))*T?|TD(?:D|S(?=D))*")
_CLASSES = {"R": "R", "AL": "R", "L": "L", "EN": "D", "AN": "D", "CS": "S", "ES": "S", "ET": "T"}
# Letters that only end a word, and the Arabic article, which only begins one.
_ENDING = re.compile(r"\w[ךםןףץةى]\b|\bال\w\w")


def line_numbers(runs: Runs, run: Ints) -> Ints:
    """Counts up wherever the drawing order moves to another line."""
    across, size, angle = runs.across[run], runs.size[run], runs.angle[run]
    moved = (np.abs(np.diff(across)) > NEW_LINE * np.maximum(size[1:], size[:-1])) | (angle[1:] != angle[:-1])
    return np.concatenate(([0], moved.cumsum()))


def sort_visually(glyphs: Glyphs, runs: Runs) -> Glyphs:
    """Puts the glyphs of each line with right-to-left letters in order from the left, however they were drawn."""
    line = line_numbers(runs, glyphs.run)
    affected = np.bincount(line, glyphs.kind & RIGHT_TO_LEFT)[line] > 0
    return glyphs.take(np.lexsort(((glyphs.start + glyphs.end) * affected, line)))


def to_logical_order(words: list[str], lines: Ints, table: GlyphTable) -> list[str]:
    """`words` hold one character a glyph, from the left. The result keeps the order of the words."""
    classes = {each: _class_of(table.text_of(ord(each))) for each in set("".join(words))}
    translation = str.maketrans(classes)
    shapes = [word.translate(translation) for word in words]
    turned = [_turn(word, shape) if "R" in shape else word for word, shape in zip(words, shapes, strict=True)]
    # Some text layers hold each word as typed, and running the wrong way. Spelling tells.
    if _endings(words, table) > 2 * _endings(turned, table) + 1:
        return words
    touched = ["R" in shape for shape in shapes]
    for _, members in groupby(range(len(words)), lines.tolist().__getitem__):
        _turn_punctuation(list(members), turned, shapes, touched)
    return _mirror_brackets(turned, touched)


def _class_of(text: str) -> str:
    found = [_CLASSES.get(unicodedata.bidirectional(character), "N") for character in text]
    return "R" if "R" in found else found[0]


def _turn(word: str, shape: str) -> str:
    pieces, done = [], 0
    for match in _FORWARD.finditer(shape):
        pieces += [word[done : match.start()][::-1], word[match.start() : match.end()]]
        done = match.end()
    return word[done:][::-1] + "".join(reversed(pieces))


def _endings(words: list[str], table: GlyphTable) -> int:
    return len(_ENDING.findall(table.expand(" ".join(words))))


def _turn_punctuation(line: list[int], words: list[str], shapes: list[str], touched: list[bool]) -> None:
    """In a right-to-left line, the full stop after a number or a Latin phrase is drawn on its left."""
    whole = "".join(shapes[index] for index in line)
    if whole.count("R") <= whole.count("L"):
        return
    phrases = [list(members) for is_latin, members in groupby(line, lambda index: "R" not in shapes[index]) if is_latin]
    for phrase in phrases:
        is_latin = any("L" in shapes[index] for index in phrase)
        lettered = [index for index in phrase if "L" in shapes[index] or "D" in shapes[index]] if is_latin else []
        for index in phrase:
            if not lettered or not lettered[0] <= index <= lettered[-1]:
                words[index], touched[index] = _turn(words[index], shapes[index]), True
        if lettered:
            first, last = lettered[0], lettered[-1]
            lead = len(shapes[first]) - len(shapes[first].lstrip("SN"))
            if not set(words[first][:lead]) & set('([{"“'):
                moved, words[first] = words[first][:lead], words[first][lead:]
                words[last] += moved[::-1]


def _mirror_brackets(words: list[str], touched: list[bool]) -> list[str]:
    """Fonts map a mirrored bracket to its shape or to its meaning. The right choice opens before it closes."""
    chosen = [word for word, is_touched in zip(words, touched, strict=True) if is_touched and len(word) > 1]
    opening = sum((word[0] in "([") + (word.rstrip(".,،:")[-1:] in (")", "]")) for word in chosen)
    closing = sum((word[0] in ")]") + (word.rstrip(".,،:")[-1:] in ("(", "[")) for word in chosen)
    if opening > closing:
        return words
    return [word.translate(_MIRRORED) if is_touched else word for word, is_touched in zip(words, touched, strict=True)]
