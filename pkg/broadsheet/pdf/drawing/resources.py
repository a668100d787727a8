"""What the names in a content stream stand for. Each font, form and state is read once per file."""

from functools import partial

from broadsheet.model.memo import Memo
from broadsheet.pdf.drawing.colors import ColorSpace, color_space
from broadsheet.pdf.drawing.layers import Layers
from broadsheet.pdf.drawing.lexer import Program, compile_stream
from broadsheet.pdf.drawing.recording import BLENDED, FILL_ALPHA, MASKED, NO_FILL, NO_STROKE, OVERPRINTED
from broadsheet.pdf.fonts.table import GlyphTable
from broadsheet.pdf.storage.objects import EMPTY, Dictionary, Stream, Value, resolve
from broadsheet.pdf.storage.syntax import Parser, parse_name

CACHED_FORM_BYTES = 8 << 20  # of source; a file with a form on each page would otherwise keep them all
INVISIBLE_ALPHA = 0.01


class Library:
    """What the pages of one file share."""

    def __init__(self, catalog: Dictionary) -> None:
        self.glyphs = GlyphTable()
        self.properties = Memo(_parse_properties)
        self.layers = Layers(catalog)
        self._resources: dict[int, Resources] = {}
        self._programs: dict[int, tuple[Stream, Program]] = {}
        self._program_bytes = 0

    def close(self) -> None:
        while self._resources:
            vars(self._resources.popitem()[1]).clear()

    def resources(self, entries: Dictionary) -> "Resources":
        if id(entries) not in self._resources:
            self._resources[id(entries)] = Resources(entries, self)
        return self._resources[id(entries)]

    def program(self, form: Stream) -> Program:
        if id(form) not in self._programs:
            if self._program_bytes > CACHED_FORM_BYTES:
                self._programs.clear()
                self._program_bytes = 0
            program = compile_stream(*form.read())
            self._programs[id(form)] = form, program  # holding the form keeps its id from being reused
            self._program_bytes += program.size
        return self._programs[id(form)][1]


class Resources:
    """One resource dictionary. Its tables are keyed by operands just as the stream spells them."""

    def __init__(self, entries: Dictionary, library: Library) -> None:
        self.entries = entries
        self.library = library
        self.fonts = Memo(self._font)
        self.objects = Memo(partial(self.find, "XObject"))
        self.color_spaces = Memo(self._color_space)
        self.effects = Memo(self._effects)

    def find(self, kind: str, operand: str) -> Dictionary:
        return self.entries.child(kind).child(last_name(operand))

    def _font(self, operands: str) -> tuple[int, float]:
        name, size = operands.rsplit(None, 1)
        return self.library.glyphs.add_font(self.find("Font", name)), float(size)

    def _color_space(self, operand: str) -> ColorSpace:
        name = last_name(operand)
        return Memo(color_space(self.entries.child("ColorSpace").value(name) or name)).__getitem__

    def _effects(self, operand: str) -> tuple[int, int, Dictionary]:
        """The effects that a graphics state leaves alone, those that it sets, and the state if it sets more."""
        state = self.find("ExtGState", operand)
        blend: Value = resolve(next(iter(state.array("BM")), None))
        settings = [
            ("ca", NO_FILL, state.number("ca", 1) < INVISIBLE_ALPHA),
            ("ca", FILL_ALPHA, state.number("ca", 1) < 1 - INVISIBLE_ALPHA),
            ("CA", NO_STROKE, state.number("CA", 1) < INVISIBLE_ALPHA),
            ("BM", BLENDED, blend not in ("Normal", "Compatible")),
            ("SMask", MASKED, bool(state.child("SMask"))),
            ("op", OVERPRINTED, state.value("op") is True),
        ]
        kept = ~sum(effect for key, effect, _ in settings if key in state)
        added = sum(effect for key, effect, is_on in settings if key in state and is_on)
        return kept, added, state if "LW" in state or "Font" in state else EMPTY


def _parse_properties(source: str) -> Dictionary:
    value = Parser().parse(source)
    return value if isinstance(value, Dictionary) else EMPTY


def last_name(operands: str) -> str:
    return parse_name(operands.rpartition("/")[2].strip(" \t\r\n\f"))
