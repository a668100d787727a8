"""Colours as 0xRRGGBB, near enough to tell text from its background."""

from collections.abc import Callable
from functools import lru_cache, partial

from broadsheet.pdf.drawing.recording import UNKNOWN_COLOR
from broadsheet.pdf.storage.objects import Dictionary, Stream, Value, as_number, resolve

ColorSpace = Callable[[str], int]  # from the operands of a colour operator
_DEVICE_SPACES = {"DeviceGray", "DeviceRGB", "DeviceCMYK", "CalGray", "CalRGB", "ICCBased", "G", "RGB", "CMYK"}


def _level(part: float) -> int:
    return int(255 * part + 0.5) if 0 < part < 1 else 255 * (part >= 1)


def _pack(components: list[float]) -> int:
    if len(components) == 4:
        white = 1 - min(components[3], 1)
        components = [(1 - ink) * white for ink in components[:3]]
    if len(components) == 1:
        return _level(components[0]) * 0x010101
    red, green, blue = map(_level, components)
    return red << 16 | green << 8 | blue


@lru_cache(maxsize=4096)
def device_color(operands: str) -> int:
    """Grey, RGB or CMYK, by the number of operands."""
    return _pack(list(map(float, operands.split())))


def unknown_color(operands: str) -> int:
    return UNKNOWN_COLOR


def _tint(none: list[float], full: list[float], operands: str) -> int:
    amount = float(operands)
    return _pack([low + amount * (high - low) for low, high in zip(none, full, strict=True)])


def _indexed(palette: bytes, size: int, operands: str) -> int:
    start = int(float(operands)) * size
    return _pack([byte / 255 for byte in palette[start : start + size]])


def color_space(definition: Value) -> ColorSpace:
    family, *rest = _parts(definition)
    if family in _DEVICE_SPACES:
        return device_color
    if family == "Separation" and len(rest) == 3:
        return _separation(*rest)
    if family == "Indexed" and len(rest) == 3 and (size := _component_count(rest[0])):
        palette = rest[2].salvage() if isinstance(rest[2], Stream) else rest[2]
        if isinstance(palette, bytes):
            return partial(_indexed, palette, size)
    return unknown_color


def _parts(definition: Value) -> list[Value]:
    parts = list(map(resolve, definition)) if isinstance(definition, list) else [definition]
    return parts if parts and isinstance(parts[0], str) else [""]


def _component_count(definition: Value) -> int:
    family, *rest = _parts(definition)
    if family == "ICCBased" and rest and isinstance(rest[0], Dictionary):
        return rest[0].integer("N")
    return {"DeviceGray": 1, "CalGray": 1, "DeviceRGB": 3, "CalRGB": 3, "DeviceCMYK": 4}.get(family, 0)


def _separation(ink: Value, alternate: Value, function: Value) -> ColorSpace:
    if ink in ("Black", "All"):
        return partial(_tint, [1.0], [0.0])
    size = _component_count(alternate)
    if size and isinstance(function, Dictionary) and as_number(function.value("FunctionType")) == 2:
        return partial(
            _tint, function.numbers("C0", size) or [0.0] * size, function.numbers("C1", size) or [1.0] * size
        )
    return unknown_color
