"""Finds a font's program, and reads it as what its first bytes say it is: descriptors often mislabel it."""

from broadsheet.pdf.fonts.cff import read_cff, read_cff_style
from broadsheet.pdf.fonts.program import FontProgram, Malformed, read_type1, read_type1_style
from broadsheet.pdf.fonts.truetype import read_truetype, read_truetype_style
from broadsheet.pdf.storage.objects import Dictionary

KEYS = ("FontFile", "FontFile2", "FontFile3")
_TRUETYPE_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf")


def program_bytes(descriptor: Dictionary) -> bytes:
    return b"".join(descriptor.data(key) for key in KEYS if key in descriptor)


def read_program(data: bytes) -> FontProgram:
    try:
        if data.startswith(_TRUETYPE_SIGNATURES):
            return read_truetype(data)
        return read_cff(data) if data.startswith(b"\1") else read_type1(data)
    except Malformed:
        return FontProgram()


def read_style(data: bytes) -> str:
    """Words such as "Bold Italic"."""
    try:
        if data.startswith(_TRUETYPE_SIGNATURES):
            return read_truetype_style(data)
        return read_cff_style(data) if data.startswith(b"\1") else read_type1_style(data)
    except Malformed:
        return ""
