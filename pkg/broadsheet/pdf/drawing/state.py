"""The graphics state, and the operators that change it or paint with it.

Each operator takes its operands as the stream spells them, and raises ValueError if they are wrong.
"""

from broadsheet.pdf.drawing.colors import ColorSpace, device_color
from broadsheet.pdf.drawing.recording import (
    CLIP,
    FILL,
    STROKE,
    Matrix,
    Recording,
    multiply,
    pack_path,
    pack_text_state,
)
from broadsheet.pdf.drawing.resources import Resources
from broadsheet.pdf.drawing.strings import HOLE
from broadsheet.pdf.storage.objects import Dictionary, as_number, resolve

Saved = tuple[
    Matrix, int, int, int, ColorSpace, ColorSpace, int, float, int, float, float, float, float, float, float, int
]


class Painter:
    # Slots and flat attributes, because these methods are the engine's innermost loop.
    __slots__ = (
        *("ctm", "clip", "fill", "stroke", "fill_space", "stroke_space", "effects", "line_width"),
        *("font", "size", "char_space", "word_space", "stretch", "leading", "rise", "mode"),
        *("recording", "resources", "saved", "path", "clips", "mark", "literal"),
    )

    def __init__(self, resources: Resources, ctm: Matrix) -> None:
        self.recording = Recording()
        self.resources = resources
        self.clips: dict[tuple[int, str, Matrix], int] = {}
        self.literal = 0  # the first literal among the current operands
        self.reset(ctm)

    def reset(self, ctm: Matrix) -> None:
        self.saved: list[Saved] = []
        self.path = ""  # segments that wait for their painting operator
        self.mark = 0
        self.ctm = ctm
        self.clip = -1
        self.fill = self.stroke = self.effects = self.font = self.mode = 0
        self.fill_space: ColorSpace = device_color
        self.stroke_space: ColorSpace = device_color
        self.line_width = self.size = self.stretch = 1.0
        self.char_space = self.word_space = self.leading = self.rise = 0.0
        self.write("BT")

    def save(self, operands: str = "") -> None:
        self.saved.append((
            self.ctm, self.clip, self.fill, self.stroke, self.fill_space, self.stroke_space, self.effects,
            self.line_width, self.font, self.size, self.char_space, self.word_space, self.stretch,
            self.leading, self.rise, self.mode,
        ))  # fmt: skip

    def restore(self, operands: str = "") -> None:
        if self.saved:
            (
                self.ctm, self.clip, self.fill, self.stroke, self.fill_space, self.stroke_space, self.effects,
                self.line_width, self.font, self.size, self.char_space, self.word_space, self.stretch,
                self.leading, self.rise, self.mode,
            ) = self.saved.pop()  # fmt: skip

    def transform(self, operands: str) -> None:
        self.ctm = multiply(map(float, operands.split()), self.ctm)

    def set_line_width(self, operands: str) -> None:
        self.line_width = float(operands)

    def set_parameters(self, operands: str) -> None:
        kept, added, state = self.resources.effects[operands]
        self.effects = self.effects & kept | added
        if state:
            self.line_width = state.number("LW", self.line_width)
            match list(map(resolve, state.array("Font"))):
                case [Dictionary() as font, size]:
                    self.font, self.size = self.resources.library.glyphs.add_font(font), as_number(size)

    def set_device_fill(self, operands: str) -> None:
        self.fill = device_color(operands)
        self.fill_space = device_color

    def set_device_stroke(self, operands: str) -> None:
        self.stroke = device_color(operands)
        self.stroke_space = device_color

    def set_fill_space(self, operands: str) -> None:
        self.fill_space = self.resources.color_spaces[operands]
        self.fill = 0

    def set_stroke_space(self, operands: str) -> None:
        self.stroke_space = self.resources.color_spaces[operands]
        self.stroke = 0

    def set_fill(self, operands: str) -> None:
        self.fill = self.fill_space(operands)

    def set_stroke(self, operands: str) -> None:
        self.stroke = self.stroke_space(operands)

    def paint(self, segments: str, use: int = FILL) -> None:
        if self.path:
            segments, self.path = f"{self.path} {segments}", ""
        a, b, c, d, e, f = self.ctm
        self.recording.path_operands.append(segments)
        self.recording.paths.append(
            pack_path(
                a, b, c, d, e, f, self.line_width, self.fill, self.stroke, self.effects, self.clip, use, self.mark
            )
        )

    def stroke_path(self, operands: str) -> None:
        self.paint(operands, STROKE)

    def close_and_stroke(self, operands: str) -> None:
        self.paint(operands + " h", STROKE)

    def fill_and_stroke(self, operands: str) -> None:
        self.paint(operands, FILL | STROKE)

    def close_fill_and_stroke(self, operands: str) -> None:
        self.paint(operands + " h", FILL | STROKE)

    def drop_path(self, operands: str) -> None:
        self.path = ""

    def clip_path(self, operands: str) -> None:
        segments = self.path + operands
        key = (self.clip, segments, self.ctm)  # word processors set the same clip for every run
        if key not in self.clips:
            self.clips[key] = len(self.recording.paths)
            self.paint(operands, CLIP)
        self.clip = self.clips[key]
        self.path = segments

    def set_font(self, operands: str) -> None:
        self.font, self.size = self.resources.fonts[operands]

    def set_char_space(self, operands: str) -> None:
        self.char_space = float(operands)

    def set_word_space(self, operands: str) -> None:
        self.word_space = float(operands)

    def set_stretch(self, operands: str) -> None:
        self.stretch = float(operands) / 100

    def set_leading(self, operands: str) -> None:
        self.leading = float(operands)

    def set_rise(self, operands: str) -> None:
        self.rise = float(operands)

    def set_mode(self, operands: str) -> None:
        self.mode = int(float(operands)) & 7

    def write(self, steps: str) -> None:
        """Takes a stretch of the operators that move and show text, which are followed later."""
        recording = self.recording
        a, b, c, d, e, f = self.ctm
        recording.text_steps.append(steps)
        recording.text_states.append(pack_text_state(
            a, b, c, d, e, f, self.size, self.char_space, self.word_space, self.stretch, self.rise, self.leading,
            self.fill, self.stroke, self.effects, self.clip,
            self.font, self.mode, self.mark, len(recording.paths), self.literal,
        ))  # fmt: skip
        if "D" in steps:  # TD also sets the leading
            try:
                right, up = steps[: steps.rindex("TD")].rsplit(None, 2)[-2:]
                self.leading = -float(up) if right[-1] in "0123456789." else self.leading
            except ValueError:
                return

    def show_spaced_on_next_line(self, operands: str) -> None:
        spacing, hole, _ = operands.partition(HOLE)
        self.word_space, self.char_space = map(float, spacing.split())
        self.write(hole + "'")
