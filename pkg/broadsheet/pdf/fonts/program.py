"""What an embedded font program says about its own glyphs."""

import re
import struct
from dataclasses import dataclass, field

from broadsheet.pdf.fonts import standard

Malformed = (struct.error, IndexError, ValueError)

_TYPE1_CODE = re.compile(rb"dup\s+(8#[0-7]{1,3}|\d{1,3})\s*/([^\s/]{1,127})\s+put")
_TYPE1_STYLE = re.compile(rb"/(?:Weight|FullName)\s*\(([^)]{0,127})\)")


@dataclass(slots=True)
class FontProgram:
    names: dict[int, str] = field(default_factory=dict)  # its built-in encoding: glyph names by code
    glyphs: dict[int, int] = field(default_factory=dict)  # or glyph numbers by code
    texts: dict[int, str] = field(default_factory=dict)  # by glyph number


def read_type1(data: bytes) -> FontProgram:
    header = data.partition(b"eexec")[0]
    names = {
        int(code[2:], 8) if b"#" in code else int(code): name.decode("latin-1")
        for code, name in _TYPE1_CODE.findall(header)
    }
    if not names and b"StandardEncoding" in header:
        names = dict(enumerate(standard.table("encodings")["StandardEncoding"]))
    return FontProgram(names)


def read_type1_style(data: bytes) -> str:
    return b" ".join(_TYPE1_STYLE.findall(data.partition(b"eexec")[0])).decode("latin-1")


def texts_of_names(names: list[str]) -> dict[int, str]:
    return {glyph: text for glyph, name in enumerate(names) if (text := standard.text_of_name(name))}
