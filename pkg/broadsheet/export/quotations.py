"""From the text of a block back to where it is printed."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate

from broadsheet.model.blocks import Block, DocumentModel
from broadsheet.model.geometry import Box, same_line, union
from broadsheet.model.page import Page

Place = tuple[int, Box]

MAX_BLOCK_PAGES = 2  # a longer block, such as a listing, is shown a page at a time

_NOT_LETTERS = re.compile(r"\W+")


def find_page(doc: DocumentModel, number: int) -> Page | None:
    index = bisect_right(doc.pages, number, key=lambda page: page.number) - 1
    return doc.pages[index] if index >= 0 and doc.pages[index].number == number else None


def pieces_of(block: Block) -> dict[int, Block]:
    """The block as it is shown, by the page where each piece begins."""
    if block.table or len({part.page for part in block.parts}) <= MAX_BLOCK_PAGES:
        return {block.page: block}
    pieces = {part.page: replace(block, spans=[], parts=[], label="") for part in block.parts}
    for part in block.parts:
        pieces[part.page].parts.append(part)
    piece = pieces[block.page]
    piece.label = block.label
    for span in block.spans:
        piece = pieces.get(span.page, piece)
        piece.spans.append(span)
    return pieces


def quoted_lines(doc: DocumentModel, block: Block, before: str, quotation: str) -> list[Place]:
    """The lines where a quotation is printed, or the whole block if it cannot be told."""
    words = [(page, word) for part in block.parts if (page := find_page(doc, part.page)) for word in part.words]
    # Letters alone are compared, since joining lines changes hyphens and spaces.
    letters = [_letters(page.words.text[word]) for page, word in words]
    wanted = _letters(quotation)
    start = "".join(letters).find(wanted, len(_letters(before)))
    if start < 0 or not wanted:
        return [(part.page, part.box) for part in block.parts]
    ends = list(accumulate(map(len, letters)))
    quoted = words[bisect_right(ends, start) : bisect_right(ends, start + len(wanted) - 1) + 1]
    return _line_places((page.number, Box(*page.words.boxes[word].tolist())) for page, word in quoted)


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text)


def _line_places(words: Iterable[Place]) -> list[Place]:
    lines: list[Place] = []
    for page, box in words:
        if lines and lines[-1][0] == page and same_line(lines[-1][1], box):
            lines[-1] = page, union((lines[-1][1], box))
        else:
            lines.append((page, box))
    return lines
