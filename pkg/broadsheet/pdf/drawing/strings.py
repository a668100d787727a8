"""Lifts the strings out of a content stream and decodes them together, with no loop over them."""

from itertools import accumulate
from string import hexdigits
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from broadsheet.model.content import Flags, Ints
from broadsheet.pdf import limits
from broadsheet.pdf.overlap import spread
from broadsheet.pdf.storage.syntax import SEPARATOR, unescape

HOLE = "("  # what is left of a string
SIGNS_PER_STRING = 4  # on average, at most: its two ends, and escapes
DIGITS_PER_CHARACTER = 5  # likewise: two bytes, and a space or a bracket

_OPEN, _CLOSE, _LESS, _GREATER, _BACKSLASH = _SIGNS = b"()<>\\"
_IS_SIGN = bytes(code in _SIGNS for code in range(256))
_NIBBLES = bytes(int(chr(code), 16) if chr(code) in hexdigits else 16 for code in range(256))
_NONE, _EMPTY = np.zeros(0, np.intp), np.zeros(1, np.intp)

Bytes = NDArray[np.uint8]


class Strings(NamedTuple):
    """The bytes of many strings in one array."""

    data: Bytes
    start: Ints
    length: Ints

    def take(self, at: Ints) -> "Strings":
        return Strings(self.data, self.start[at], self.length[at])

    def string(self, index: int) -> bytes:
        return self.data[self.start[index] :][: self.length[index]].tobytes()


NO_STRINGS = Strings(np.zeros(0, np.uint8), _NONE, _NONE)


class Lifted(NamedTuple):
    code: str  # with a `HOLE` for each string
    strings: Strings
    whole: bool = True  # a string that is never closed swallows the rest


def lift_strings(source: bytes) -> Lifted:
    """Comments and inline images are not known here: what follows one may come out wrong."""
    if b"(" not in source and b"<" not in source:
        return Lifted(source.replace(b"\0", b" ").decode("latin-1"), NO_STRINGS)
    source = b" %b >)" % source  # the last signs close what is still open
    is_sign = np.frombuffer(source.translate(_IS_SIGN), np.bool_)
    limits.require(int(np.count_nonzero(is_sign)) // SIGNS_PER_STRING, limits.STRINGS_PER_PAGE, "strings on the page")
    units, places = np.frombuffer(source, np.uint8), is_sign.nonzero()[0]
    sign = units[places]
    escaped = _escaped(places, sign) if b"\\" in source else _NONE
    sign[escaped] = _BACKSLASH
    inside = _in_parentheses(sign)  # after each sign
    if b"<" in source:
        opens_hex = (sign[:-1] == _LESS) & (sign[1:] == _GREATER)
        opens_hex[1:] &= (sign[:-2] != _LESS) | (places[1:-1] - places[:-2] > 1)  # not a dictionary
        inside[:-1] |= opens_hex
    whole = not inside[-3:].any()
    inside[-1] = False
    is_edge = inside.copy()
    is_edge[1:] ^= inside[:-1]
    edges = places[is_edge]
    opening, closing = edges[::2], edges[1::2]
    limits.require(len(opening), limits.STRINGS_PER_PAGE, "strings on the page")
    code = _without(source, opening, closing, places[escaped])

    strings = Strings(units, opening + 1, closing - opening - 1)
    if b"\\" in source:
        owners = opening.searchsorted(places[(sign == _BACKSLASH) & inside]) - 1
        strings = _unescaped(strings, source, np.bincount(owners).nonzero()[0])
    return Lifted(code, _unhexed(strings, (units[opening] == _LESS).nonzero()[0]), whole)


def _escaped(places: Ints, sign: Bytes) -> Ints:
    """The signs that a backslash escapes: every other one of a row."""
    after = (sign == _BACKSLASH).nonzero()[0]
    after = after[places[after + 1] - places[after] == 1] + 1
    row = after.copy()
    row[1:] *= after[1:] - after[:-1] > 1
    escaped: Ints = after[(after - np.maximum.accumulate(row)) & 1 == 0]
    return escaped


def _in_parentheses(sign: Bytes) -> Flags:
    depth: Ints = ((sign == _OPEN).view(np.int8) - (sign == _CLOSE).view(np.int8)).cumsum()
    if depth[:-1].min() >= 0:
        return depth > 0
    return depth > np.minimum.accumulate(np.minimum(depth, 0))  # a stray one closes nothing


def _without(source: bytes, opening: Ints, closing: Ints, escaped: Ints) -> str:
    """The source with a hole for each string."""
    changes = np.zeros(len(source) + 1, np.int8)
    changes[0] = changes[closing + 1] = -1
    changes[opening] += 1
    code = changes[:-1].cumsum(dtype=np.int8)  # all ones outside strings
    code &= np.frombuffer(source.replace(b"\0", b" "), np.int8)
    code[escaped] = code[-2:] = 0
    code[opening] = _OPEN
    return code.tobytes().translate(None, b"\0").decode("latin-1")


def _unhexed(strings: Strings, chosen: Ints) -> Strings:
    if not len(chosen):
        return strings
    spans = strings.length[chosen] + 1  # with the closing bracket, which pads an odd string with a zero
    ends = spans.cumsum()
    limits.require(int(ends[-1]) // DIGITS_PER_CHARACTER, limits.GLYPHS_PER_PAGE, "characters on the page")
    spelled = strings.data[spread(strings.start[chosen], spans)]
    nibbles = np.frombuffer(spelled.tobytes().translate(_NIBBLES), np.uint8)
    wanted = nibbles < 16
    counts = np.add.reduceat(wanted, ends - spans, dtype=np.intp)
    wanted[ends[counts & 1 == 1] - 1] = True
    digits = nibbles[wanted] & 15
    return replaced(strings, chosen, (digits[::2] << 4 | digits[1::2]).tobytes(), (counts + 1) // 2)


def _unescaped(strings: Strings, source: bytes, chosen: Ints) -> Strings:
    if not len(chosen):
        return strings
    text, start = source.decode("latin-1"), strings.start[chosen]
    spelled = [text[a:b] for a, b in zip(start.tolist(), (start + strings.length[chosen]).tolist(), strict=True)]
    plain = unescape(SEPARATOR.join(spelled)).split(SEPARATOR)
    return replaced(strings, chosen, "".join(plain).encode("latin-1"), np.array(list(map(len, plain)), np.intp))


def replaced(strings: Strings, chosen: Ints, data: bytes, lengths: Ints) -> Strings:
    """Gives the chosen strings new bytes. Their starts and lengths change in place."""
    strings.start[chosen], strings.length[chosen] = len(strings.data) + lengths.cumsum() - lengths, lengths
    return strings._replace(data=np.concatenate((strings.data, np.frombuffer(data, np.uint8))))


def join_strings(parts: list[Strings]) -> Strings:
    """They end in an empty one."""
    offsets = accumulate([len(part.data) for part in parts], initial=0)
    return Strings(
        np.concatenate([part.data for part in parts]),
        np.concatenate([*(part.start + offset for part, offset in zip(parts, offsets, strict=False)), _EMPTY]),
        np.concatenate([*(part.length for part in parts), _EMPTY]),
    )
