"""Pictures of pages, through the optional pypdfium2. It never supplies text."""

import io
import threading
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from broadsheet.errors import BroadsheetError
from broadsheet.export.figures import FigurePlace
from broadsheet.model.blocks import DocumentModel
from broadsheet.model.geometry import Box

FIGURE_SCALE = 2.0  # pixels per point
MAX_FIGURE_SIDE = 4000  # pixels
FIGURE_MARGIN = 2.0  # points, so that strokes on the edge are whole
NEEDS_EXTRA = "Drawing pages needs Broadsheet's images or ocr extra: pip install pypdfium2 pillow"

# Nearly white text on white could be brought out of the pixels. Whatever is drawn over it stays.
_LEVELLED = {"hidden": 40, "excluded": 255}
_PDFIUM = threading.RLock()  # PDFium is not thread-safe, even across documents


def can_render() -> bool:
    return all(map(find_spec, ("pypdfium2", "PIL")))


class Renderer:
    def __init__(self, data: bytes, password: str | None) -> None:
        if not can_render():
            raise BroadsheetError(NEEDS_EXTRA)
        import pypdfium2

        self._failure = pypdfium2.PdfiumError
        with _PDFIUM:
            for attempt in (password, None):  # a batch has one password, which not every file needs
                try:
                    self._pdf = pypdfium2.PdfDocument(data, password=attempt)
                    break
                except self._failure as error:
                    if attempt is None:
                        raise BroadsheetError("The pages cannot be drawn, as PDFium cannot open the file.") from error
            self._pdf.init_forms()

    def grey_page(self, number: int, width: float, height: float, scale: float) -> NDArray[np.uint8]:
        return np.asarray(self._draw(number, width, height, Box(0, 0, width, height), scale, grayscale=True))

    def figures(self, model: DocumentModel, places: Iterable[FigurePlace]) -> Iterator[bytes]:
        """A PNG of each figure as a viewer shows it: what is hidden on the page is not in the picture."""
        pages = {page.number: page for page in model.pages}
        for place in places:
            page, box = pages[place.page], place.box.grown(FIGURE_MARGIN)
            box = Box(max(box.x0, 0), max(box.top, 0), min(box.x1, page.width), min(box.bottom, page.height))
            scale = min(FIGURE_SCALE, MAX_FIGURE_SIDE / max(box.width, box.height, 1))
            picture = self._draw(page.number, page.width, page.height, box, scale, grayscale=False)
            pixels = np.array(picture)
            for entry in page.aside:
                if entry.reason in _LEVELLED:
                    x0, top, x1, bottom = (np.subtract(entry.box, box[:2] * 2) * scale).round().clip(0).astype(int)
                    _level(pixels[top:bottom, x0:x1], _LEVELLED[entry.reason])
            picture.frombytes(pixels.tobytes())
            output = io.BytesIO()
            picture.save(output, "PNG")
            yield output.getvalue()

    def _draw(self, number: int, width: float, height: float, box: Box, scale: float, grayscale: bool) -> Any:
        with _PDFIUM:
            try:
                page = self._pdf[number - 1]
                unit = page.get_width() / width  # PDFium ignores a page's UserUnit
                crop = [unit * side for side in (box.x0, height - box.bottom, width - box.x1, box.top)]
                bitmap = page.render(scale=scale / unit, crop=crop, grayscale=grayscale)
            except (self._failure, ValueError) as error:
                raise BroadsheetError(f"Page {number} cannot be drawn.") from error
            picture = bitmap.to_pil().convert("L" if grayscale else "RGB")
            bitmap.close()
            page.close()
            return picture


def _level(pixels: NDArray[np.uint8], depth: int) -> None:
    """Give the ground's colour to every pixel within this many levels of it."""
    if pixels.size:
        ground = np.median(pixels, axis=(0, 1))
        pixels[np.abs(pixels - ground).max(axis=2) <= depth] = ground
