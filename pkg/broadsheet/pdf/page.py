"""Reading one page: the stages in order."""

from broadsheet.errors import DamagedError
from broadsheet.model.content import Notice, PageContent
from broadsheet.pdf import limits
from broadsheet.pdf.annotations.reader import Annotations
from broadsheet.pdf.destinations import Destinations
from broadsheet.pdf.drawing.graphics import sort_graphics
from broadsheet.pdf.drawing.interpreter import Interpreter
from broadsheet.pdf.drawing.lexer import Program, compile_stream
from broadsheet.pdf.drawing.recording import Recording
from broadsheet.pdf.drawing.resources import Library
from broadsheet.pdf.findings import judge_need_for_ocr
from broadsheet.pdf.info import PageLabels
from broadsheet.pdf.storage.objects import Dictionary, Stream, Unfinished, resolve
from broadsheet.pdf.storage.pagetree import Frame, page_frame
from broadsheet.pdf.tags import StructureTree
from broadsheet.pdf.text.formulas import lay_formulas_flat
from broadsheet.pdf.text.stages import read_text


class PageReader:
    """Holds what the pages of one file share."""

    def __init__(self, catalog: Dictionary, pages: list[Dictionary]) -> None:
        self.catalog = catalog
        self.library = Library(catalog)
        self.destinations = Destinations(catalog, pages)
        self.labels = PageLabels(catalog)
        self.tree = StructureTree(catalog)

    def read(self, page: Dictionary, number: int) -> PageContent:
        if not page:
            raise DamagedError("It is missing from the file.")
        frame = page_frame(page)
        content = PageContent(number, frame.width, frame.height, label=self.labels.label(number - 1))
        recording = self._draw(page, frame, content)
        graphics = sort_graphics(recording, frame.width, frame.height)
        content.rules, content.fills, content.fill_colors = graphics.rules, graphics.fills, graphics.fill_colors
        content.curves, content.images = graphics.curves, graphics.images
        legibility = read_text(content, recording, graphics, self.library, self.tree)
        judge_need_for_ocr(content, graphics.areas, *legibility)
        lay_formulas_flat(content)
        if recording.damaged and not (recording.has_text() or len(content.images)):
            raise DamagedError("Its content is damaged or missing.")
        if recording.damaged:
            content.warnings.append(Notice("damaged-file", f"Page {number} is damaged, and may be incomplete.", number))
        return content

    def _draw(self, page: Dictionary, frame: Frame, content: PageContent) -> Recording:
        resources = self.library.resources(page.inherited("Resources").child("Resources"))
        interpreter = Interpreter(resources, frame.matrix, page.integer("StructParents", -1))
        interpreter.run(_page_program(page))
        if "Annots" in page:
            annotations = Annotations(interpreter, frame.matrix, self.catalog.child("AcroForm"), self.destinations)
            for annotation in page.children("Annots"):
                annotations.read(annotation, content)
        return interpreter.recording


def _page_program(page: Dictionary) -> Program:
    parts, size = [], 0
    is_missing = page.get("Contents") is not None and page.value("Contents") is None
    whole = not (is_missing or isinstance(page, Unfinished))
    for stream in map(resolve, page.array("Contents")):
        data, is_whole = stream.read() if isinstance(stream, Stream) else (b"", False)
        parts.append(data)
        size, whole = size + len(data), whole and is_whole
        limits.require(size, limits.STREAM_BYTES, "bytes of content on the page")
    return compile_stream(b"\n".join(parts), whole)
