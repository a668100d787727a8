"""CMaps: from character codes to Unicode (ToUnicode) or to character identifiers."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from string import ascii_letters

from broadsheet.pdf import limits
from broadsheet.pdf.fonts.standard import text_of_name

_SECTION = re.compile(r"begin(codespacerange|bfchar|bfrange|cidchar|cidrange)")
_ITEM = re.compile(r"<[^<>]*+>|\[[^\[\]]*+\]|/[^\s/<\[]++|\d++", re.ASCII)
_PARENT = re.compile(r"/([\w-]++)\s++usecmap")
_VERTICAL = re.compile(r"/WMode\s++1")
_COMMENT = re.compile(r"%[^\r\n]*+")
_LETTERS = {spelling % ord(letter): letter for letter in ascii_letters for spelling in ("<%04x>", "<%04X>")}
CODE_DIGITS = 8  # codes have at most four bytes


@dataclass(slots=True)
class CMap:
    """Targets stay as the file spells them until a code is looked up: most never are."""

    code_spaces: list[tuple[bytes, bytes]] = field(default_factory=list)
    singles: dict[int, str] = field(default_factory=dict)
    ranges: list[tuple[int, int, str]] = field(default_factory=list)  # sorted
    parent: str = ""
    vertical: bool = False
    collection: str = ""  # of a predefined CMap, such as Adobe-Japan1

    def __bool__(self) -> bool:
        return bool(self.singles or self.ranges)

    def _find(self, code: int) -> tuple[str, int]:
        """The target, and how far into its range the code lies."""
        if code in self.singles:
            return self.singles[code], 0
        after = bisect_right(self.ranges, (code + 1,))
        for index in (after - 1, 0):  # a catch-all range comes first, with exceptions inside it
            if 0 <= index < after and code <= self.ranges[index][1]:
                return self.ranges[index][2], code - self.ranges[index][0]
        return "", 0

    def text(self, code: int) -> str | None:
        target, offset = self._find(code)
        if target[:1] != "<":
            return text_of_name(target[1:]) if target[:1] == "/" else None
        try:
            value = int(target[1:-1], 16) + offset
            return value.to_bytes((len(target) + 1) // 4 * 2, "big").decode("utf-16-be")
        except (ValueError, OverflowError):
            return None

    def letter_codes(self) -> list[tuple[str, int]]:
        """The Latin letters that the map produces, each with its code."""
        found = [(_LETTERS[target], code) for code, target in self.singles.items() if target in _LETTERS]
        for low, high, target in self.ranges:
            if len(target) == 6 and target.startswith("<00") and 0 <= (first := _code(target)) <= ord("z"):
                points = range(max(first, ord("A")), min(first + high - low, ord("z")) + 1)
                found += [(chr(point), low + point - first) for point in points if chr(point).isalpha()]
        return found

    def identifier(self, code: int) -> int | None:
        target, offset = self._find(code)
        return int(target) + offset if target.isdecimal() and len(target) < CODE_DIGITS else None


def parse_cmap(data: bytes) -> CMap:
    limits.require(len(data), limits.OBJECT_BYTES, "bytes in one character map")
    head, *sections = _SECTION.split(_COMMENT.sub("", data.decode("latin-1")))
    parent = _PARENT.search(head) if "usecmap" in head else None
    cmap = CMap(parent=parent[1] if parent else "", vertical=bool(_VERTICAL.search(head)))
    for kind, body in zip(sections[::2], sections[1::2], strict=True):
        items = _ITEM.findall(body.partition("end" + kind)[0])
        if kind == "codespacerange":
            spaces = zip(map(_code_bytes, items[::2]), map(_code_bytes, items[1::2]), strict=False)
            cmap.code_spaces += [(low, high) for low, high in spaces if 0 < len(low) == len(high) <= 4]
        elif kind.endswith("char"):
            cmap.singles.update(zip(map(_code, items[::2]), map(_compact, items[1::2]), strict=False))
        else:
            _add_ranges(cmap, items)
    cmap.ranges.sort()
    return cmap


def _add_ranges(cmap: CMap, items: list[str]) -> None:
    for low, high, target in zip(map(_code, items[::3]), map(_code, items[1::3]), items[2::3], strict=False):
        if target[0] == "[":
            cmap.singles.update(zip(range(low, high + 1), map(_compact, _ITEM.findall(target[1:-1])), strict=False))
        elif low == high:
            cmap.singles[low] = _compact(target)
        elif 0 <= low < high:
            cmap.ranges.append((low, high, _compact(target)))


def _compact(item: str) -> str:
    return item if len(item) == 6 else "".join(item.split())


def _code(item: str) -> int:
    try:
        return int(_compact(item)[1:-1][-CODE_DIGITS:], 16)
    except ValueError:
        return -1


def _code_bytes(item: str) -> bytes:
    try:
        return bytes.fromhex(item[1:-1])
    except ValueError:
        return b""
