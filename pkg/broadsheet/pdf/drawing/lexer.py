"""A content stream as rows of operands, text steps and an operator.

The strings are lifted out first, and a regular expression cuts what is left at each operator.
Segments such as `m`, `l` and `re` do not count as operators: a whole path is the
operand of whatever paints it, and costs one turn of the interpreter's loop. So does a stretch of
the operators that move and show text: its row has those steps, and no operator.
"""

import re
from itertools import islice
from typing import NamedTuple

from broadsheet.pdf import limits
from broadsheet.pdf.drawing.strings import Strings, lift_strings
from broadsheet.pdf.storage.syntax import REGULAR, STRING, repeated

# Image data can hold "EI" by chance, so the real one has to be followed by plain text.
_IMAGE_END = r"EI(?:\s*+\Z|\s++[-+./\dA-Za-z%](?:[\s!-~]{7}|[\s!-~]*+\Z|[\s!-~]{0,6}\())"
_IMAGE_START = rf"BI(?<!{REGULAR}BI)(?<!/BI)\s*+/"
_INLINE_IMAGE = _IMAGE_START + repeated(f"[^E]++|(?!{_IMAGE_END})E")
_WITHOUT_ASIDES = re.compile(
    "(" + repeated(rf"[^(%B]++|{STRING}|(?!{_IMAGE_START})B") + rf")(?:%[^\r\n]*+|{_INLINE_IMAGE}|\Z)",
    re.ASCII | re.DOTALL,
)

_PLAIN = r"[\0- !#-&(-.0-;=-@\[-`ehlmvy]*+"  # no quote, name, dictionary or letter, except those of segments
_ENTRIES = r"<(?:<[^<>]{0,999}+(?=[<>]))?"  # up to the next bracket of a dictionary, any word is a value
_OPERANDS = _PLAIN + repeated(
    "|".join(start + _PLAIN for start in (f"/{REGULAR}*+", "c(?![ms])", "re", _ENTRIES, "true", "false", "null"))
)
_STEP = r"(?:T[mdDjJ*]|[BE]T|')"
_STEPS = _STEP + repeated(r"[\0- (+-.0-9\[\]]*+" + _STEP)
_OPERATOR = r"T.|[BDEM][A-Z]{1,2}+|[cr][a-z]|[gs][csh]n?|[CRS][CGS]N?|Do|d[01]|.\*?|\Z"
_OPERATION = re.compile(f"({_OPERANDS})(?:({_STEPS})|({_OPERATOR}))", re.ASCII | re.DOTALL)


class Program(NamedTuple):
    operations: list[tuple[str, str, str]]
    strings: Strings  # in the order of their holes
    size: int  # in bytes
    whole: bool  # its stream was not damaged


def compile_stream(data: bytes, whole: bool = True) -> Program:
    code, strings, closed = lift_strings(data)
    # Comments and inline images hold anything, parentheses too. One letter is far quicker to search for than two.
    if "%" in code or ("I" in code and "BI" in code):
        code, strings, closed = lift_strings(
            " ".join(_WITHOUT_ASIDES.findall(data.decode("latin-1"))).encode("latin-1")
        )
    if len(code) > limits.OPERATORS_PER_PAGE:  # count before keeping them, so that a refusal takes no memory
        count = sum(1 for _ in islice(_OPERATION.finditer(code), limits.OPERATORS_PER_PAGE + 1))
        limits.require(count, limits.OPERATORS_PER_PAGE, "operators on the page")
    return Program(_OPERATION.findall(code), strings, len(data), whole and closed)
