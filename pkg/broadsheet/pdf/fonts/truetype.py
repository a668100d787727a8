"""The character maps, glyph names and style of a TrueType or OpenType program."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from broadsheet.pdf.fonts import standard
from broadsheet.pdf.fonts.cff import read_cff
from broadsheet.pdf.fonts.program import FontProgram, Malformed, texts_of_names

MOST_MAPPINGS = 1 << 17  # twice as many as a font can have glyphs
_UNICODE_MAPS = [(3, 10), (0, 4), (3, 1), (0, 3), (0, 1), (0, 0)]
_SYMBOL_MAP, _MACINTOSH_MAP = (3, 0), (1, 0)


def _tables(data: bytes) -> dict[bytes, memoryview]:
    start = int.from_bytes(data[12:16]) if data.startswith(b"ttcf") else 0
    (count,) = struct.unpack_from(">H", data, start + 4)
    records = struct.iter_unpack(">4s4xII", data[start + 12 : start + 12 + 16 * count])
    return {tag: memoryview(data)[offset : offset + length] for tag, offset, length in records}


def read_truetype_style(data: bytes) -> str:
    style = bytes(_tables(data).get(b"head", b"")[45:46]) or b"\0"
    return "Bold " * (style[0] & 1) + "Italic" * (style[0] >> 1 & 1)


def read_truetype(data: bytes) -> FontProgram:
    """Subsetting often leaves one table broken, so each is read for what it is worth."""
    tables, program = _tables(data), FontProgram()
    with suppress(*Malformed):
        if b"CFF " in tables:
            program = read_cff(bytes(tables[b"CFF "]))
        elif b"post" in tables:
            program.texts = texts_of_names(_glyph_names(bytes(tables[b"post"])))
    with suppress(*Malformed):
        _read_character_maps(bytes(tables.get(b"cmap", b"")), program)
    return program


def _read_character_maps(cmap: bytes, program: FontProgram) -> None:
    (count,) = struct.unpack_from(">H", cmap, 2)
    offsets = {(platform, kind): at for platform, kind, at in struct.iter_unpack(">HHI", cmap[4 : 4 + 8 * count])}

    def mappings(*kinds: tuple[int, int]) -> list[tuple[int, int]]:
        found = [offsets[kind] for kind in kinds if kind in offsets]
        return [pair for pair in islice(_subtable(cmap, found[0]), MOST_MAPPINGS) if pair[1]] if found else []

    program.glyphs = {code & 255: glyph for code, glyph in mappings(_SYMBOL_MAP, _MACINTOSH_MAP)}
    # Of several characters with one glyph, the lowest is the plainest: a space before a no-break space.
    for code, glyph in sorted(mappings(_SYMBOL_MAP), reverse=True):
        program.texts.setdefault(glyph, chr(0xF000 | code & 255))
    program.texts |= {glyph: chr(code) for code, glyph in sorted(mappings(*_UNICODE_MAPS), reverse=True) if code >= 32}


def _subtable(cmap: bytes, at: int) -> Iterator[tuple[int, int]]:
    """Pairs of a code and a glyph."""
    (kind,) = struct.unpack_from(">H", cmap, at)
    if kind == 0:
        yield from enumerate(cmap[at + 6 : at + 262])
    elif kind == 4:
        yield from _segments(cmap, at)
    elif kind == 6:
        first, count = struct.unpack_from(">HH", cmap, at + 6)
        yield from enumerate(struct.unpack_from(f">{count}H", cmap, at + 10), first)
    elif kind == 12:
        (count,) = struct.unpack_from(">I", cmap, at + 12)
        for first, last, glyph in struct.iter_unpack(">III", cmap[at + 16 : at + 16 + 12 * count]):
            yield from ((code, glyph + code - first) for code in range(first, min(last, 0x10FFFF) + 1))


def _segments(cmap: bytes, at: int) -> Iterator[tuple[int, int]]:
    count = struct.unpack_from(">H", cmap, at + 6)[0] // 2
    values = struct.unpack_from(f">{4 * count + 1}H", cmap, at + 14)
    for index in range(count):
        last, (first, delta, offset) = values[index], values[count + 1 + index :: count]
        codes = range(first, min(last, 0xFFFE) + 1)
        if offset and codes:
            glyphs = struct.unpack_from(f">{len(codes)}H", cmap, at + 16 + 6 * count + 2 * index + offset)
            yield from ((code, glyph and (glyph + delta) & 0xFFFF) for code, glyph in zip(codes, glyphs, strict=True))
        else:
            yield from ((code, (code + delta) & 0xFFFF) for code in codes)


def _glyph_names(post: bytes) -> list[str]:
    names = list(standard.table("glyph_orders")["macintosh"])
    if not post.startswith(b"\0\2\0\0"):
        return []
    (count,) = struct.unpack_from(">H", post, 32)
    at = 34 + 2 * count
    while at < len(post) and len(names) < MOST_MAPPINGS:
        names.append(post[at + 1 : at + 1 + post[at]].decode("latin-1"))
        at += 1 + post[at]
    return [names[each] if each < len(names) else "" for each in struct.unpack_from(f">{count}H", post, 34)]
