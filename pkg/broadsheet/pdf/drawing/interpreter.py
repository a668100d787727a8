"""Runs content streams: the operator table, forms, pictures and marked content."""

import re
from collections.abc import Callable

from broadsheet.pdf import limits
from broadsheet.pdf.drawing.lexer import Program
from broadsheet.pdf.drawing.recording import (
    GROUP_SEE_THROUGH,
    IDENTITY,
    IMAGE,
    MASKED,
    NO_FILL,
    SEE_THROUGH,
    SHADING,
    Mark,
    Matrix,
    multiply,
)
from broadsheet.pdf.drawing.resources import Resources, last_name
from broadsheet.pdf.drawing.state import Painter
from broadsheet.pdf.drawing.strings import HOLE, NO_STRINGS, Strings
from broadsheet.pdf.storage.objects import Dictionary, Stream
from broadsheet.pdf.storage.syntax import parse_numbers

UNIT_SQUARE = "0 0 1 1 re"
EVERYWHERE = "-1000000 -1000000 2000000 2000000 re"
MOST_OPERANDS = 6
_ONLY_CONTENT_ID = re.compile(r"\s*/MCID\s+(\d{1,9})\s*>>")
_LEADING_SEGMENTS = re.compile(r"[^/]*[mlcvyhe]")

Operator = Callable[["Interpreter", str], None]


class Interpreter(Painter):
    __slots__ = ("byte_count", "forms", "operator_count", "outer_marks", "own_strings", "parents_key")

    def __init__(self, resources: Resources, ctm: Matrix, parents_key: int = -1) -> None:
        super().__init__(resources, ctm)
        self.parents_key = parents_key
        self.outer_marks: list[int] = []
        self.forms: list[int] = []  # those being drawn, outermost first
        self.own_strings: tuple[Strings, int] = NO_STRINGS, 0  # of the stream being run, and the number of its first
        self.operator_count = self.byte_count = 0

    def run(self, program: Program) -> None:
        recording = self.recording
        next_literal = recording.string_count
        recording.string_count += len(program.strings.start)
        self.operator_count += len(program.operations)
        self.byte_count += program.size
        limits.require(self.operator_count, limits.OPERATORS_PER_PAGE, "operators on the page")
        limits.require(self.byte_count, limits.STREAM_BYTES, "bytes of content on the page")
        limits.require(recording.string_count, limits.STRINGS_PER_PAGE, "strings on the page")
        if len(program.strings.start):
            recording.strings.append(program.strings)
        recording.damaged |= not program.whole
        outer, self.own_strings = self.own_strings, (program.strings, next_literal)
        find = OPERATORS.get
        for operands, steps, name in program.operations:
            operands += steps
            if HOLE in operands:
                self.literal = next_literal
                next_literal += operands.count(HOLE)
            if steps:
                self.write(operands)
            elif (operator := find(name)) is not None:
                try:
                    operator(self, operands)
                except (ValueError, OverflowError):
                    self._retry(operator, operands)
        self.own_strings = outer

    def _retry(self, operator: Operator, operands: str) -> None:
        """Do as viewers do with odd operands: keep a path begun too early, and use the last numbers."""
        if segments := _LEADING_SEGMENTS.match(operands):
            self.path += segments[0] + " "
            operands = operands[segments.end() :]
        numbers = [f"{number:f}" for number in parse_numbers(operands)[-MOST_OPERANDS:]]
        for first in range(len(numbers)):
            try:
                return operator(self, " ".join(numbers[first:]))
            except (ValueError, OverflowError):
                continue
        return None

    def draw_object(self, operands: str) -> None:
        target = self.resources.objects[operands]
        if not isinstance(target, Stream):
            self.recording.damaged |= last_name(operands) in self.resources.entries.child("XObject")
        elif target.name("Subtype") != "Image":
            self.draw_form(target)
        elif not self.resources.library.layers.hides(target.child("OC")):
            self._draw_image(masked=any(target.value(key) for key in ("SMask", "Mask", "ImageMask", "SMaskInData")))

    def draw_inline_image(self, operands: str) -> None:
        self._draw_image(masked=True)

    def _draw_image(self, masked: bool) -> None:
        effects = self.effects
        self.effects |= MASKED * masked
        self.path = ""
        self.paint(UNIT_SQUARE, IMAGE)
        self.effects = effects

    def draw_shading(self, operands: str) -> None:
        self.path = ""
        self.paint(EVERYWHERE, SHADING)

    def draw_form(self, form: Stream) -> None:
        if id(form) in self.forms:
            return  # a form that draws itself is drawn once
        limits.require(len(self.forms) + 1, limits.FORM_DEPTH, "forms inside one another")
        program = self.resources.library.program(form)
        self.save()
        outer = self.resources, self.saved, self.mark, self.outer_marks, self.parents_key
        self.saved, self.outer_marks = [], []  # so that an unbalanced form cannot disturb its caller
        self._enter(form)
        self.forms.append(id(form))
        self.run(program)
        self.forms.pop()
        self.resources, self.saved, self.mark, self.outer_marks, self.parents_key = outer
        self.restore()

    def _enter(self, form: Stream) -> None:
        library = self.resources.library
        if entries := form.child("Resources"):
            self.resources = library.resources(entries)
        self.parents_key = form.integer("StructParents", self.parents_key)
        if library.layers.hides(form.child("OC")) or ("Group" in form and self.effects & NO_FILL):
            self.hide()
        if "Group" in form and self.effects & SEE_THROUGH:
            self.effects |= GROUP_SEE_THROUGH
        self.ctm = multiply(form.numbers("Matrix", 6) or IDENTITY, self.ctm)
        self.path = ""
        if box := form.numbers("BBox", 4):
            left, bottom, right, top = box
            self.clip_path(f"{left:f} {bottom:f} {right - left:f} {top - bottom:f} re")
            self.path = ""

    def begin_mark(self, operands: str) -> None:
        self.outer_marks.append(self.mark)
        if "/Artifact" in operands.partition("<<")[0]:
            self._set_mark(self.recording.marks[self.mark]._replace(artifact=True))

    def begin_mark_with_properties(self, operands: str) -> None:
        self.begin_mark(operands)
        outer = self.recording.marks[self.mark]
        tag, opening, entries = operands.partition("<<")
        if not opening:
            properties = self.resources.find("Properties", operands)
        elif match := _ONLY_CONTENT_ID.match(entries):
            return self._set_mark(Mark(int(match[1]), self.parents_key, *outer[2:]))
        else:
            properties = self._inline_properties(opening + entries)
        return self._set_mark(self._with_properties(outer, tag, properties))

    def _inline_properties(self, source: str) -> Dictionary:
        strings, first = self.own_strings
        start, *rest = source.split(HOLE)
        filled = [f"<{strings.string(index).hex()}>{after}" for index, after in enumerate(rest, self.literal - first)]
        return self.resources.library.properties[start + "".join(filled)]

    def _with_properties(self, mark: Mark, operands: str, properties: Dictionary) -> Mark:
        if "MCID" in properties:
            mark = Mark(properties.integer("MCID", -1), self.parents_key, *mark[2:])
        if "ActualText" in properties and mark.actual_text < 0:
            mark = mark._replace(actual_text=len(self.recording.actual_texts))
            self.recording.actual_texts.append(properties.text("ActualText"))
        if "/OC" in operands and self.resources.library.layers.hides(properties):
            mark = mark._replace(hidden=True)
        return mark

    def hide(self) -> None:
        self._set_mark(self.recording.marks[self.mark]._replace(hidden=True))

    def _set_mark(self, mark: Mark) -> None:
        self.mark = len(self.recording.marks)
        self.recording.marks.append(mark)

    def end_mark(self, operands: str) -> None:
        if self.outer_marks:
            self.mark = self.outer_marks.pop()


OPERATORS: dict[str, Operator] = {
    "q": Interpreter.save,
    "Q": Interpreter.restore,
    "cm": Interpreter.transform,
    "w": Interpreter.set_line_width,
    "gs": Interpreter.set_parameters,
    **dict.fromkeys(("g", "rg", "k"), Interpreter.set_device_fill),
    **dict.fromkeys(("G", "RG", "K"), Interpreter.set_device_stroke),
    "cs": Interpreter.set_fill_space,
    "CS": Interpreter.set_stroke_space,
    **dict.fromkeys(("sc", "scn"), Interpreter.set_fill),
    **dict.fromkeys(("SC", "SCN"), Interpreter.set_stroke),
    **dict.fromkeys(("f", "F", "f*"), Interpreter.paint),
    "S": Interpreter.stroke_path,
    "s": Interpreter.close_and_stroke,
    **dict.fromkeys(("B", "B*"), Interpreter.fill_and_stroke),
    **dict.fromkeys(("b", "b*"), Interpreter.close_fill_and_stroke),
    "n": Interpreter.drop_path,
    **dict.fromkeys(("W", "W*"), Interpreter.clip_path),
    "Tf": Interpreter.set_font,
    "Tc": Interpreter.set_char_space,
    "Tw": Interpreter.set_word_space,
    "Tz": Interpreter.set_stretch,
    "TL": Interpreter.set_leading,
    "Ts": Interpreter.set_rise,
    "Tr": Interpreter.set_mode,
    '"': Interpreter.show_spaced_on_next_line,
    "Do": Interpreter.draw_object,
    "EI": Interpreter.draw_inline_image,
    "sh": Interpreter.draw_shading,
    "BMC": Interpreter.begin_mark,
    "BDC": Interpreter.begin_mark_with_properties,
    "EMC": Interpreter.end_mark,
}
