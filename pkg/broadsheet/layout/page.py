"""Phase one: from the content of a page to its passages, tables and figures in reading order."""

from dataclasses import replace

import numpy as np

from broadsheet.layout.frames import turn_back, turn_content
from broadsheet.layout.ocr_layer import steady_sizes
from broadsheet.layout.reading import Reading, read_sheet
from broadsheet.layout.selection import select_words
from broadsheet.model.content import Ints, PageContent
from broadsheet.model.geometry import Box, union, x_overlap, y_overlap
from broadsheet.model.lines import Sheet
from broadsheet.model.page import Page, Passage
from broadsheet.model.table import Table
from broadsheet.options import Options

SIDEWAYS_BLOCK_WORDS = 40  # fewer are labels, header cells or a stamp
SIDEWAYS_BLOCK_LENGTH = 0.3  # of the page, along the writing direction
SIDE_MARGIN = 0.1  # of the page


def analyse_page(content: PageContent, options: Options | None = None) -> Page:
    """Lay out one page. The result needs no other page, and it pickles."""
    options = options or Options()
    content = steady_sizes(content)
    chosen, aside, warnings = select_words(content, options)
    whole = Reading()
    pending = _directions(content, chosen)
    while pending:
        angle, words = pending.pop(0)
        frame = turn_content(content, angle)
        is_main = not whole.items
        reading = read_sheet(Sheet(frame), words, angle, options, is_main)
        _place_on_page(reading, angle, frame)
        if not is_main:
            _mark_side_notes(reading, whole, content)
        whole.extend(reading)
        if reading.turned:
            pending += _by_angle(content, np.array(sorted(reading.turned), np.intp))
    return Page(
        content.number,
        content.width,
        content.height,
        content.words,
        whole.items,
        whole.columns,
        whole.bands,
        aside + whole.aside,
        warnings,
        content.links,
        content.fields,
        content.label,
        content.source,
        content.ocr_confidence,
        content.needs_ocr,
    )


def _directions(content: PageContent, chosen: Ints) -> list[tuple[int, Ints]]:
    """The words to read in each frame. Stray turned words go with the main text, as labels or header cells."""
    angles = content.words.angle[chosen]
    if not angles.any():
        return [(0, chosen)]
    main, *others = sorted(_by_angle(content, chosen), key=lambda group: -len(group[1]))
    blocks = [group for group in others if _is_block(content, *group)]
    strays = [words for angle, words in others if all(angle != block[0] for block in blocks)]
    return [(main[0], np.sort(np.concatenate([main[1], *strays]))), *blocks]


def _by_angle(content: PageContent, chosen: Ints) -> list[tuple[int, Ints]]:
    quarters = (content.words.angle[chosen] + 45) // 90 % 4 * 90
    return [(angle, chosen[quarters == angle]) for angle in sorted(set(quarters.tolist()))]


def _is_block(content: PageContent, angle: int, words: Ints) -> bool:
    boxes = content.words.boxes[words]
    width, height = boxes[:, 2:].max(axis=0) - boxes[:, :2].min(axis=0)
    length = height / content.height if angle % 180 else width / content.width
    return len(words) >= SIDEWAYS_BLOCK_WORDS and bool(length > SIDEWAYS_BLOCK_LENGTH)


def _place_on_page(reading: Reading, angle: int, frame: PageContent) -> None:
    if angle == 0:
        return

    def back(box: Box) -> Box:
        return turn_back(box, angle, frame)

    for item in reading.items:
        item.box = back(item.box)
        if isinstance(item, Table):
            item.angle = angle
            item.corridors = [back(box) for box in item.corridors]
            for cell in item.cells:
                cell.box = back(cell.box)
        elif isinstance(item, Passage):
            item.angle = angle
    reading.columns = [back(box) for box in reading.columns]
    reading.aside = [replace(entry, box=back(entry.box)) for entry in reading.aside]
    # Gutters and histograms run along x, which a turned page no longer shares.
    reading.bands = [replace(band, box=back(band.box), gutters=[], histogram=[]) for band in reading.bands]


def _mark_side_notes(reading: Reading, main: Reading, content: PageContent) -> None:
    """Text that runs another way, near an edge and outside the main text, is a stamp or a running head."""
    body = [item.box for item in main.items if not isinstance(item, Passage) or len(item.lines) > 1]
    inner = Box(0, 0, content.width, content.height).grown(-SIDE_MARGIN * min(content.width, content.height))
    area = union(body) if body else inner
    for item in reading.items:
        if isinstance(item, Passage) and len(item.lines) <= 3:
            outside = x_overlap(item.box, area) < 0 or y_overlap(item.box, area) < 0
            if outside and not inner.holds_centre_of(item.box):
                item.edge = "side"
    if all(isinstance(item, Passage) and item.edge for item in reading.items):
        reading.columns, reading.bands = [], []
