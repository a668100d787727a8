"""Links, form fields and notes. What they show is drawn like the rest of the page, and so is read like it."""

from broadsheet.model.content import Field, Link, PageContent
from broadsheet.model.geometry import Box, shared_area
from broadsheet.pdf.annotations.fields import TICKED, UNTICKED, read_field, tidy_lines
from broadsheet.pdf.annotations.typesetting import RESOURCES, Setting, declared_size, typeset
from broadsheet.pdf.destinations import Destinations
from broadsheet.pdf.drawing.colors import device_color
from broadsheet.pdf.drawing.interpreter import Interpreter
from broadsheet.pdf.drawing.recording import FILL, IDENTITY, UNKNOWN_COLOR, Matrix, multiply
from broadsheet.pdf.storage.objects import Dictionary, Numbers, Stream, as_number, resolve

UNSEEN = 1 << 1 | 1 << 5  # the flags Hidden and NoView
_ICONS = {"Popup", "Text", "FileAttachment", "Sound", "Movie", "Screen", "RichMedia", "3D"}
_LIGHTER_THAN_INK = 0xE0E0E0  # the bits of a colour that are all clear in a black marker pen


class Annotations:
    def __init__(self, interpreter: Interpreter, matrix: Matrix, form: Dictionary, destinations: Destinations) -> None:
        self.interpreter, self.matrix, self.form, self.destinations = interpreter, matrix, form, destinations
        self.library = interpreter.resources.library

    def read(self, annotation: Dictionary, content: PageContent) -> None:
        kind, corners = annotation.name("Subtype"), annotation.numbers("Rect", 4)
        if corners is None or kind in _ICONS:
            return
        if kind == "Link":
            content.links += self._links(annotation, corners)
            return
        rectangle = _bounds(corners, IDENTITY)
        hidden = annotation.integer("F") & UNSEEN or self.library.layers.hides(annotation.child("OC"))
        hidden = hidden or not rectangle.area
        self.interpreter.reset(self.matrix)
        if hidden:
            self.interpreter.hide()
        if kind == "Widget":
            field = self._widget(annotation, rectangle)
            if field and not hidden and shared_area(field.box, Box(0, 0, content.width, content.height)):
                content.fields.append(field)
        elif kind == "FreeText":
            if not self._draw_appearance(annotation, rectangle):
                self._type(tidy_lines(annotation.text("Contents")), annotation, rectangle, multiline=True)
        elif kind == "Highlight":
            self._blot(annotation, "C", _areas(annotation, corners), only_black=True)
        elif kind == "Square" and "AP" not in annotation:
            self._blot(annotation, "IC", [corners], only_black=False)
        else:
            self._draw_appearance(annotation, rectangle)

    def _links(self, annotation: Dictionary, corners: Numbers) -> list[Link]:
        url = self.destinations.url_of(annotation)
        page = None if url else self.destinations.page_of(annotation)
        return [Link(_bounds(area, self.matrix), url, page) for area in _areas(annotation, corners) if url or page]

    def _widget(self, widget: Dictionary, rectangle: Box) -> Field | None:
        entry = read_field(widget)
        if entry is None:
            self._draw_appearance(widget, rectangle)
            return None
        if entry.kind in ("checkbox", "radio"):
            self._type(TICKED if entry.value else UNTICKED, widget, rectangle, alignment=0.5)
        elif not entry.secret:
            # A script can format the value (1234.5 as $1,234.50), and then only the appearance has the result.
            is_formatted = "F" in widget.inherited("AA").child("AA")
            prefers_appearance = entry.kind == "signature" or is_formatted or not entry.value
            if not (prefers_appearance and self._draw_appearance(widget, rectangle)):
                self._type(entry.value, widget, rectangle, entry.multiline)
        return Field(entry.name, entry.kind, entry.value, _bounds(list(rectangle), self.matrix))

    def _draw_appearance(self, annotation: Dictionary, rectangle: Box) -> bool:
        """Whether it showed any text."""
        form = annotation.child("AP").child("N")
        if not isinstance(form, Stream):
            form = form.child(annotation.name("AS"))
        a, b, c, d, e, f = form.numbers("Matrix", 6) or IDENTITY
        bounds = _bounds(form.numbers("BBox", 4) or [0, 0], (a, b, c, d, e, f))
        if not isinstance(form, Stream) or not bounds.area:
            return False
        wider, taller = rectangle.width / bounds.width, rectangle.height / bounds.height
        fitting = (wider, 0, 0, taller, rectangle.x0 - bounds.x0 * wider, rectangle.top - bounds.top * taller)
        interpreter, recording = self.interpreter, self.interpreter.recording
        interpreter.ctm, interpreter.resources = (
            multiply(fitting, self.matrix),
            self.library.resources(self.form.child("DR")),
        )
        stretches, streams = len(recording.text_steps), len(recording.strings)
        interpreter.draw_form(form)
        return recording.has_text(stretches) and any(each.length.any() for each in recording.strings[streams:])

    def _type(
        self, text: str, owner: Dictionary, box: Box, multiline: bool = False, alignment: float | None = None
    ) -> None:
        if not text:
            return
        quarters = (owner.child("MK").integer("R") or owner.integer("Rotate")) // 90 % 4
        turn = [
            (1, 0, 0, 1, box.x0, box.top),
            (0, 1, -1, 0, box.x1, box.top),
            (-1, 0, 0, -1, box.x1, box.bottom),
            (0, -1, 1, 0, box.x0, box.bottom),
        ][quarters]
        width, height = (box.height, box.width) if quarters % 2 else (box.width, box.height)
        size = declared_size(owner.inherited("DA").text("DA") or self.form.text("DA"))
        if alignment is None:
            alignment = owner.inherited("Q").integer("Q") % 3 / 2
        self.interpreter.ctm, self.interpreter.resources = (
            multiply(turn, self.matrix),
            self.library.resources(RESOURCES),
        )
        self.interpreter.fill = UNKNOWN_COLOR  # its real colour is chosen to show on whatever lies behind
        self.interpreter.run(typeset(text, Setting(width, height, size, alignment, multiline)))

    def _blot(self, annotation: Dictionary, key: str, areas: list[Numbers], only_black: bool) -> None:
        """People black out text with a filled square, or with a black highlighter."""
        components = [as_number(resolve(each)) for each in annotation.array(key)]
        if len(components) not in (1, 3, 4) or annotation.number("CA", 1) < 1:
            return
        self.interpreter.fill = device_color(" ".join(map(str, components)))
        if not (only_black and self.interpreter.fill & _LIGHTER_THAN_INK):
            for box in (_bounds(area, IDENTITY) for area in areas):
                self.interpreter.paint(f"{box.x0:f} {box.top:f} {box.width:f} {box.height:f} re", FILL)


def _areas(annotation: Dictionary, corners: Numbers) -> list[Numbers]:
    """An annotation that runs over several lines lists a quadrilateral for each."""
    if "QuadPoints" not in annotation:
        return [corners]
    points = [as_number(resolve(each)) for each in annotation.array("QuadPoints")]
    return [points[at : at + 8] for at in range(0, len(points) - 7, 8)] or [corners]


def _bounds(points: Numbers, matrix: Matrix) -> Box:
    a, b, c, d, e, f = matrix
    xs, ys = points[::2], points[1::2]
    x0, x1, y0, y1 = min(xs), max(xs), min(ys), max(ys)
    xs = [a * x0 + c * y0, a * x1 + c * y0, a * x0 + c * y1, a * x1 + c * y1]
    ys = [b * x0 + d * y0, b * x1 + d * y0, b * x0 + d * y1, b * x1 + d * y1]
    return Box(min(xs) + e, min(ys) + f, max(xs) + e, max(ys) + f)
