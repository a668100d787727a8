"""A scanned page may also have real text, such as a stamp or a filled field. It is kept, and not read twice."""

from dataclasses import replace

import numpy as np

from broadsheet.model.content import Flags, PageContent, Words
from broadsheet.model.geometry import Box, centred_in
from broadsheet.pdf.fonts.characters import UNDECODABLE

MAX_SIZE_RATIO = 2.0  # words under a much larger stamp are not a reading of it
SLACK = 0.15  # em


def with_native_words(content: PageContent, recognised: Words) -> PageContent:
    """The page with the recognised words added. They replace an earlier OCR layer, and text that has no meaning."""
    native = content.words
    shown = np.ones(len(native), np.bool_)
    for entry in content.aside:
        shown[list(entry.words)] = False
    replaced = shown & np.array([UNDECODABLE in text or content.source != "text" for text in native.text], np.bool_)
    fresh = np.ones(len(recognised), np.bool_)
    for word in np.flatnonzero(shown & ~replaced).tolist():
        size = native.size[word]
        alike = (recognised.angle == native.angle[word]) & (recognised.size * MAX_SIZE_RATIO > size)
        fresh &= ~(alike & centred_in(recognised.boxes, Box(*native.boxes[word]).grown(SLACK * size)))
    place = (~replaced).cumsum() - 1
    aside = [replace(entry, words=place[list(entry.words)].tolist()) for entry in content.aside]
    return replace(content, words=_joined(native, ~replaced, recognised, fresh), aside=aside)


def _joined(first: Words, from_first: Flags, second: Words, from_second: Flags) -> Words:
    kept = np.concatenate([from_first, from_second])
    glued = np.concatenate([first.glued, second.glued]) & np.roll(kept, 1)
    return Words(
        [text for text, keep in zip(first.text + second.text, kept.tolist(), strict=True) if keep],
        np.concatenate([first.boxes, second.boxes])[kept],
        np.concatenate([first.size, second.size])[kept],
        np.concatenate([first.angle, second.angle])[kept],
        glued[kept],
        np.concatenate([first.style, second.style + len(first.styles)])[kept],
        np.concatenate([first.tag, second.tag])[kept],
        first.styles + second.styles,
        first.tags,
    )
