"""PDF objects as plain values: a name is a str, a string is bytes, and a number is an int or a float.

Real files put anything anywhere, so each getter follows references and answers with a harmless
default when the entry is missing or of another type.
"""

import codecs
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from pypdf.generic import decode_pdfdocencoding

from broadsheet.pdf import limits

Value = Any
Numbers = list[float]
Values = list[Value]


class Ref:
    """A reference to an indirect object."""

    __slots__ = ("load", "number")

    def __init__(self, number: int, load: Callable[[int], Value]) -> None:
        self.number = number
        self.load = load


def resolve(value: Value) -> Value:
    return value.load(value.number) if type(value) is Ref else value


class Dictionary(dict[str, Value]):
    """Keys are names without their slash. A file loads each object once, so `id()` identifies it."""

    __slots__ = ()

    def value(self, key: str) -> Value:
        value = self.get(key)
        return value.load(value.number) if type(value) is Ref else value

    def child(self, key: str) -> "Dictionary":
        value = self.value(key)
        return value if isinstance(value, Dictionary) else EMPTY

    def array(self, key: str) -> Values:
        """The items, unresolved. A lone value counts as an array of one."""
        value = self.value(key)
        return value if type(value) is list else [] if value is None else [self[key]]

    def children(self, key: str) -> list["Dictionary"]:
        return [item for item in map(resolve, self.array(key)) if isinstance(item, Dictionary)]

    def name(self, key: str) -> str:
        value = self.value(key)
        return value if type(value) is str else ""

    def number(self, key: str, default: float = 0.0) -> float:
        return as_number(self.value(key), default)

    def integer(self, key: str, default: int = 0) -> int:
        return int(as_number(self.value(key), default))

    def numbers(self, key: str, count: int) -> Numbers | None:
        items = self.array(key)
        return [as_number(resolve(item)) for item in items[:count]] if len(items) >= count else None

    def text(self, key: str) -> str:
        return as_text(self.value(key))

    def data(self, key: str) -> bytes:
        value = self.value(key)
        return value.salvage() if isinstance(value, Stream) else b""

    def inherited(self, key: str) -> "Dictionary":
        """The nearest dictionary that has `key`, from this one up through its parents."""
        node = self
        for _ in range(limits.TREE_DEPTH):
            if key in node or not node:
                break
            node = node.child("Parent")
        return node


class Unfinished(Dictionary):
    """Its end was not found, so entries may be missing."""

    __slots__ = ()


class Stream(Dictionary):
    __slots__ = ("read",)
    read: Callable[[], "Decoded"]  # decrypts and decodes anew on each call

    def salvage(self) -> bytes:
        return self.read().data


class Decoded(NamedTuple):
    data: bytes
    whole: bool = True  # otherwise, `data` is as much as could be saved


EMPTY = Dictionary()
LARGEST_NUMBER = 1e15


def as_number(value: Value, default: float = 0.0) -> float:
    return value if type(value) in (int, float) and -LARGEST_NUMBER < value < LARGEST_NUMBER else default


def as_text(value: Value) -> str:
    """A text string, a name or a text stream as Unicode."""
    if isinstance(value, Stream):
        value = value.salvage()
    if type(value) is str:
        return value.encode("latin-1").decode("utf-8", "replace")
    if type(value) is not bytes:
        return ""
    if value.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF16_LE)):
        return value.decode("utf-16", "replace")
    if value.startswith(codecs.BOM_UTF8):
        return value.decode("utf-8-sig", "replace")
    return decode_pdfdocencoding(value.translate(None, b"\x00\x16\x7f\x9f\xad"))  # those codes are undefined


def tree_entries(root: Dictionary, key: str) -> Iterator[tuple[Value, Value]]:
    """The keys and unresolved values of a name tree (`Names`) or a number tree (`Nums`)."""
    pending, seen = [root], set()
    while pending:
        node = pending.pop()
        if id(node) not in seen:
            seen.add(id(node))
            items = node.array(key)
            pairs = zip(map(resolve, items[::2]), items[1::2], strict=False)
            yield from (pair for pair in pairs if type(pair[0]) in (int, float, bytes, str))
            pending += reversed(node.children("Kids"))
