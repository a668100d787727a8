"""The pages of a file in order, and the coordinate system of each."""

from typing import NamedTuple

from broadsheet.pdf import limits
from broadsheet.pdf.drawing.recording import Matrix
from broadsheet.pdf.storage.objects import EMPTY, Dictionary, resolve

LETTER_PAPER = [0.0, 0.0, 612.0, 792.0]  # what viewers assume


class Frame(NamedTuple):
    width: float
    height: float
    matrix: Matrix  # from the page's own space to ours


def list_pages(catalog: Dictionary) -> list[Dictionary]:
    """A page that is missing from the file keeps its place, as an empty dictionary."""
    pages: list[Dictionary] = []
    pending, branches = [catalog.get("Pages")] if catalog.child("Pages") else [], set()
    while pending:
        node = resolve(pending.pop())
        if not isinstance(node, Dictionary):
            pages.append(EMPTY)
        elif "Kids" not in node and node.name("Type") != "Pages":
            pages.append(node)
        elif id(node) not in branches:
            branches.add(id(node))
            limits.require(len(pages) + len(node.array("Kids")), limits.PAGES, "pages in the file")
            pending += reversed(node.array("Kids"))
    limits.require(len(pages), limits.PAGES, "pages in the file")
    return pages


def _box(page: Dictionary, key: str) -> list[float] | None:
    x0, y0, x1, y1 = page.inherited(key).numbers(key, 4) or [0.0] * 4
    return [min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)] if abs(x1 - x0) >= 1 <= abs(y1 - y0) else None


def page_frame(page: Dictionary) -> Frame:
    media = _box(page, "MediaBox") or LETTER_PAPER
    crop = _box(page, "CropBox") or media
    left, bottom, right, top = (*map(max, media[:2], crop[:2]), *map(min, media[2:], crop[2:]))
    if right - left < 1 or top - bottom < 1:
        left, bottom, right, top = media
    width, height = float(min(right - left, limits.COORDINATE)), float(min(top - bottom, limits.COORDINATE))
    match page.inherited("Rotate").integer("Rotate") % 360:
        case 90:
            return Frame(height, width, (0, 1, 1, 0, -bottom, -left))
        case 180:
            return Frame(width, height, (-1, 0, 0, 1, right, -bottom))
        case 270:
            return Frame(height, width, (0, -1, -1, 0, top, right))
    return Frame(width, height, (1, 0, 0, -1, -left, top))
