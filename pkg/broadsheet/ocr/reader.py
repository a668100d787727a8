"""OCR outside the browser: draw each page that needs it, and hand the picture to an engine."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property

from broadsheet.errors import BroadsheetError, OptionError
from broadsheet.model.content import Notice, PageContent
from broadsheet.ocr.given import ocr_content
from broadsheet.ocr.scan import Answer, picture_scale, read_scan
from broadsheet.ocr.words import OcrPage, Picture
from broadsheet.render import Renderer

Engine = Callable[[Picture], Answer]
Ocr = Engine | Mapping[int, OcrPage]

log = logging.getLogger(__name__)


class OcrReader:
    def __init__(self, data: bytes, password: str | None, ocr: Ocr) -> None:
        if not (callable(ocr) or isinstance(ocr, Mapping)):
            raise OptionError("ocr must be an engine such as Tesseract(), or a dict of OcrPage by page number.")
        self._data, self._password, self._ocr = data, password, ocr

    @cached_property
    def _renderer(self) -> Renderer:
        return Renderer(self._data, self._password)

    def read(self, content: PageContent) -> PageContent:
        if isinstance(self._ocr, Mapping):
            return ocr_content(content, self._ocr[content.number]) if content.number in self._ocr else content
        if not content.needs_ocr:
            return content
        try:
            return self._recognise(content, self._ocr)
        except (OptionError, MemoryError):
            raise
        except Exception as error:  # the other pages are still worth having
            log.debug("page %d: OCR failed", content.number, exc_info=True)
            cause = str(error) if isinstance(error, BroadsheetError) else f"{type(error).__name__}: {error}"
            notice = Notice("ocr-failed", f"OCR failed on page {content.number}. {cause}", content.number)
            return replace(content, warnings=[*content.warnings, notice])

    def _recognise(self, content: PageContent, engine: Engine) -> PageContent:
        size = content.width, content.height
        steps = read_scan(content, self._renderer.grey_page(content.number, *size, picture_scale(*size)))
        try:
            picture = next(steps)
            while True:
                picture = steps.send(engine(picture))
        except StopIteration as end:
            page: PageContent = end.value
            return page
