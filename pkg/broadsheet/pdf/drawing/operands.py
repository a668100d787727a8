"""Reads the operators and the numbers of all the paths, or all the text, of a page at once."""

import re
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from broadsheet.model.content import Floats, Ints
from broadsheet.pdf import limits
from broadsheet.pdf.storage.syntax import REGULAR, parse_numbers

_NUMERAL = 1
END = 2  # the kind of the operator that is put after each stretch
_NUMERALS = "0123456789.-+"
_NUMERALS_ONLY = bytes(code if chr(code) in _NUMERALS else 32 for code in range(256))
_EXPONENT = re.compile(r"(?<![\d.])\d++\.?\d*+e-\d++")
_NAME = re.compile(f"/{REGULAR}*")


class Operations(NamedTuple):
    kind: NDArray[np.uint8]
    after: Ints  # the index after that of its last operand
    given: Ints  # how many numbers stand between it and the operator before
    numbers: Floats  # ends in an identity matrix, so that an operator without operands can index safely


def kinds_by_letter(kinds: dict[str, int]) -> bytes:
    """A table for `read_operations`, in which one letter is enough to know each operator by."""
    known = {**dict.fromkeys(_NUMERALS, _NUMERAL), ";": END, **kinds}
    return bytes(known.get(chr(code), 0) for code in range(256))


def read_operations(stretches: list[str], kinds: bytes, most: int, what: str) -> Operations:
    text = ";".join(stretches)
    if "/" in text or text.count(";") >= len(stretches):
        text = ";".join([_NAME.sub(" ", each).replace(";", " ") for each in stretches])
    # The standard forbids exponents, but a computed sine of 6.1e-17 slips through.
    if "e" in text and "e-" in text:
        text = _EXPONENT.sub(lambda match: f"{float(match[0]):f}", text)
    data = f" {text};".encode("latin-1")
    classes = np.frombuffer(data.translate(kinds), np.uint8)
    opens = classes[1:] > (classes[:-1] == _NUMERAL).view(np.uint8)  # each operator, and a number's first numeral
    limits.require(int(np.count_nonzero(opens)), most + limits.NUMBERS_PER_PAGE, "operators and numbers on the page")
    tokens = classes[1:][opens.nonzero()[0]]
    places = (tokens != _NUMERAL).nonzero()[0]
    count = len(tokens) - len(places)
    limits.require(len(places), most, what)
    limits.require(count, limits.NUMBERS_PER_PAGE, "coordinates on the page")
    after = places - np.arange(len(places))
    given = after.copy()
    given[1:] -= after[:-1]
    return Operations(tokens[places], after, given, _read_numbers(data, count))


def _read_numbers(data: bytes, count: int) -> Floats:
    text = data.translate(_NUMERALS_ONLY) + b" 1 0 0 1 0 0"
    with suppress(ValueError, DeprecationWarning):  # older numpy warns of a malformed number, and stops at it
        numbers = np.fromstring(text, sep=" ")
        if len(numbers) == count + 6:
            return numbers
    return np.array([next(iter(parse_numbers(word.decode())), 0.0) for word in text.split()])


def bounded(values: Floats, reach: float = limits.COORDINATE) -> Floats:
    """Finite and within reach, whatever the file said. NaN goes to the far corner."""
    if np.abs(values).max(initial=0) <= reach:
        return values
    return np.fmax(np.fmin(values, reach), -reach)
