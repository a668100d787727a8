"""The encoding and the glyph names of a Compact Font Format program (Adobe Technical Note 5176)."""

import struct
from contextlib import suppress
from itertools import pairwise

from broadsheet.pdf.fonts import standard
from broadsheet.pdf.fonts.program import FontProgram, Malformed, texts_of_names
from broadsheet.pdf.fonts.stems import BOLD_STEMS, read_number, style_of_outline

_FULL_NAME, _WEIGHT, _CHARSET, _ENCODING, _CHAR_STRINGS, _REGISTRY = 2, 4, 15, 16, 17, 1230
_PREDEFINED_CHARSETS = 3


class _Tables:
    def __init__(self, data: bytes) -> None:
        _, position = _index(data, data[2])
        dictionaries, position = _index(data, position)
        own_strings, _ = _index(data, position)
        self.strings = standard.table("glyph_orders")["cff"] + [each.decode("latin-1") for each in own_strings]
        self.top = _dictionary(dictionaries[0])
        self.outlines = self.top.get(_CHAR_STRINGS, len(data))
        (count,) = struct.unpack_from(">H", data, self.outlines)
        charset = (
            [] if _REGISTRY in self.top else _charset(data, self.top.get(_CHARSET, 0), count)
        )  # CIDs have no names
        self.names = [self.string(number) for number in charset]

    def string(self, number: int) -> str:
        text: str = self.strings[number] if 0 <= number < len(self.strings) else ""
        return text


def read_cff(data: bytes) -> FontProgram:
    tables = _Tables(data)
    encoding = _encoding(data, tables.top.get(_ENCODING, 0), tables.names, tables.strings) if tables.names else {}
    return FontProgram(encoding, {}, texts_of_names(tables.names))


def read_cff_style(data: bytes) -> str:
    tables = _Tables(data)
    declared = " ".join(tables.string(tables.top.get(key, -1)) for key in (_FULL_NAME, _WEIGHT))
    letter = next((letter for letter in BOLD_STEMS if letter in tables.names), None)
    with suppress(*Malformed):
        if letter:
            return (
                f"{declared} {style_of_outline(letter, _index(data, tables.outlines)[0][tables.names.index(letter)])}"
            )
    return declared


def _index(data: bytes, position: int) -> tuple[list[bytes], int]:
    """The items of an INDEX, and where it ends."""
    (count,) = struct.unpack_from(">H", data, position)
    if not count:
        return [], position + 2
    size, table = data[position + 2], position + 3
    if not 1 <= size <= 4:
        raise ValueError("offsets have one to four bytes")
    base = table + (count + 1) * size - 1
    offsets = [base + int.from_bytes(data[at : at + size]) for at in range(table, base + 1, size)]
    if offsets != sorted(offsets):
        raise ValueError("items overlap")
    return [data[start:end] for start, end in pairwise(offsets)], offsets[-1]


def _dictionary(data: bytes) -> dict[int, int]:
    """The last integer operand of each operator."""
    entries, value, at = {}, 0, 0
    while at < len(data):
        byte, size = data[at], 1
        if byte == 12:
            entries[1200 + data[at + 1]], size = value, 2
        elif byte < 22:
            entries[byte] = value
        elif byte == 30:
            while data[at + size] & 15 != 15:
                size += 1
            size += 1
        else:
            value, end = read_number(data, at)
            size = end - at
        at += size
    return entries


def _charset(data: bytes, position: int, count: int) -> list[int]:
    """The string number of each glyph's name."""
    if position < _PREDEFINED_CHARSETS:
        return list(range(count)) if position == 0 else []
    kind, numbers = data[position], [0]
    if kind == 0:
        return [0, *struct.unpack_from(f">{max(count - 1, 0)}H", data, position + 1)]
    entry = struct.Struct(">HB" if kind == 1 else ">HH")
    position += 1
    while len(numbers) < count:
        first, more = entry.unpack_from(data, position)
        numbers += range(first, first + more + 1)
        position += entry.size
    return numbers[:count]


def _encoding(data: bytes, position: int, names: list[str], strings: list[str]) -> dict[int, str]:
    if position < 2:
        return dict(enumerate(standard.table("encodings")["StandardEncoding"])) if position == 0 else {}
    kind, count = data[position], data[position + 1]
    end = position + 2 + count * (2 if kind & 127 else 1)
    codes = list(data[position + 2 : end])
    if kind & 127:
        codes = [
            code for first, more in zip(codes[::2], codes[1::2], strict=True) for code in range(first, first + more + 1)
        ]
    encoding = dict(zip(codes, names[1:], strict=False))
    if kind & 128:
        extra = struct.iter_unpack(">BH", data[end + 1 : end + 1 + 3 * data[end]])
        encoding.update((code, strings[number]) for code, number in extra)
    return encoding
