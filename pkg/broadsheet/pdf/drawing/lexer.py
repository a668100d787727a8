"""A content stream as (operands, operator) pairs, in two passes of a regular expression.

The first pass lifts out the literals (strings, dictionaries and inline images) and leaves a
`HOLE` for each, so that a page's strings are decoded together. The second cuts what is left at
each operator. Segments such as `m`, `l` and `re` do not count as operators: a whole path is the
operand of whatever paints it, and costs one turn of the interpreter's loop. So does a stretch of
`TEXT_STEPS`, in which all but the last are left among the operands.
"""

import re
from itertools import islice
from string import hexdigits
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from broadsheet.model.content import Ints
from broadsheet.pdf import limits
from broadsheet.pdf.storage.syntax import REGULAR, SEPARATOR, STRING, repeated, unescape_joined

HOLE = "("  # every parenthesis starts a literal, so none is left to be mistaken for a hole
TEXT_STEPS = {"BT", "ET", "Tm", "Td", "TD", "T*", "Tj", "TJ", "'"}

_ENTRIES = rf"[^<>(]++|{STRING}|<[^<>]*+>"
_INNER_DICTIONARY = "<<" + repeated(f"{_ENTRIES}|<<[^>]*+>?>?") + ">?>?"
_DICTIONARY = "<<" + repeated(f"{_ENTRIES}|{_INNER_DICTIONARY}") + ">?>?"
# Image data can hold "EI" by chance, so the real one has to be followed by plain text.
_IMAGE_END = r"EI(?:\s*+\Z|\s++[-+./\dA-Za-z%](?:[\s!-~]{7}|[\s!-~]*+\Z|[\s!-~]{0,6}\())"
_INLINE_IMAGE = rf"BI(?<!{REGULAR}BI)(?<!/BI)\s*+/" + repeated(f"[^E]++|(?!{_IMAGE_END})E")
_LITERAL = re.compile(
    rf"(\([^\\()]*+\)|{STRING}|<(?!<)[^<>]*+>?|{_DICTIONARY}|%[^\r\n]*+|{_INLINE_IMAGE})", re.ASCII | re.DOTALL
)

_PLAIN = r"[\0- !#-&(-.0-@\[-`ehlmvy]*+"  # all but letters, quotes and names, and then the letters of segments
_OPERANDS = _PLAIN + repeated(f"/{REGULAR}*+{_PLAIN}|c(?![ms]){_PLAIN}|re{_PLAIN}")
_STEP = r"(?:T[mdDjJ*]|[BE]T|')"
_STEPS = repeated(rf"{_STEP}[\0- (+-.0-9\[\]]*+(?={_STEP})")
_OPERATION = re.compile(
    f"({_OPERANDS}{_STEPS})"
    r"""(T.|[BDEM][A-Z]{1,2}+|[cr][a-z]|[gs][csh]n?|[CRS][CGS]N?|Do|d[01]|.\*?|\Z)""",
    re.ASCII | re.DOTALL,
)

_NIBBLES = bytes(int(chr(code), 16) if chr(code) in hexdigits else 16 for code in range(256))


class Program(NamedTuple):
    operations: list[tuple[str, str]]
    literals: list[str]  # with their delimiters, in the order of their holes
    size: int  # in bytes
    whole: bool  # its stream was not damaged


class Strings(NamedTuple):
    """The bytes of many strings in one array."""

    data: NDArray[np.uint8]
    start: Ints
    length: Ints


def compile_stream(data: bytes, whole: bool = True) -> Program:
    parts = _LITERAL.split(data.decode("latin-1"), limits.STRINGS_PER_PAGE + 1)
    literals = parts[1::2]
    limits.require(len(literals), limits.STRINGS_PER_PAGE, "strings on the page")
    if b"%" in data and min(literals, default="").startswith("%"):  # of all literals, comments sort first
        parts[1::2] = [" " if literal[0] == "%" else HOLE for literal in literals]
        literals = [literal for literal in literals if literal[0] != "%"]
        code = "".join(parts)
    else:
        code = HOLE.join(parts[::2])
    if literals and not parts[-1] and parts[-2].strip()[:1] not in ("", "%"):
        whole = False  # a literal that is never closed swallows the rest
    if len(code) > limits.OPERATORS_PER_PAGE:  # count before keeping them, so that a refusal takes no memory
        count = sum(1 for _ in islice(_OPERATION.finditer(code), limits.OPERATORS_PER_PAGE + 1))
        limits.require(count, limits.OPERATORS_PER_PAGE, "operators on the page")
    return Program(_OPERATION.findall(code.replace("\0", " ")), literals, len(data), whole)


def decode_strings(literals: list[str]) -> Strings:
    """Literals that are not strings come out empty."""
    text = unescape_joined([*literals, "  "])
    units = np.frombuffer(text.encode("utf-16-le"), np.uint16)
    ends = (units == ord(SEPARATOR)).nonzero()[0]
    starts = np.concatenate(([0], ends[:-1] + 1))
    data = units.astype(np.uint8)
    opener = data[starts]
    strings = Strings(data, starts + 1, np.maximum(ends - starts - 3, 0) * (opener == ord("(")))
    is_hex = (opener == ord("<")) & (data[starts + 1] != ord("<"))
    return _with_hex(strings, is_hex, ends) if is_hex.any() else strings


def _with_hex(strings: Strings, is_hex: NDArray[np.bool_], ends: Ints) -> Strings:
    starts = strings.start - 1
    nibbles = np.frombuffer(strings.data[: ends[-1] + 1].tobytes().translate(_NIBBLES), np.uint8)
    wanted = (nibbles < 16) & is_hex.repeat(ends + 1 - starts)
    counts = np.add.reduceat(wanted, starts, dtype=np.intp)
    wanted[ends[counts % 2 == 1]] = True  # an odd string is padded with a zero
    digits = nibbles[wanted] & 15
    lengths = (counts + 1) // 2
    return Strings(
        np.concatenate((strings.data, digits[::2] << 4 | digits[1::2])),
        np.where(is_hex, len(strings.data) + lengths.cumsum() - lengths, strings.start),
        strings.length + lengths,
    )
