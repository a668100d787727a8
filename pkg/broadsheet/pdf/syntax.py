"""The syntax of PDF values, shared by indirect objects and by the operands in content streams.

Text here is a file's bytes decoded as Latin-1, which costs nothing and lets `str` methods do the work.
"""

import re
from collections.abc import Callable

from broadsheet.pdf import limits
from broadsheet.pdf.objects import Dictionary, Ref, Value, Values

STRING_NESTING = 8  # deeper parentheses are read as ordinary characters


def _string_pattern() -> str:
    # The closing parenthesis is optional so that a match never fails, which keeps scanning linear.
    pattern = r"\([^\\)]*+(?:\\.[^\\)]*+)*+\)?"
    for _ in range(STRING_NESTING):
        pattern = rf"\([^\\()]*+(?:\)|(?:\\.[^\\()]*+|{pattern}[^\\()]*+)*+\)?)"
    return pattern


STRING = _string_pattern()
REGULAR = r"[^\s\0/\[\]()<>%]"
NUMBER = re.compile(r"(-?)[-+]*+(\d++\.?\d*+|\.\d++)[-\d.]*+", re.ASCII)
_TOKEN = re.compile(
    rf"[\s\0]*+(/{REGULAR}*+|\d++\s++\d++\s++R|<<|>>|\[[-\d\s.]*+\]|[\[\]]|{STRING}|<[^<>]*+>|%[^\r\n]*+|{REGULAR}++|.|\Z)",
    re.ASCII | re.DOTALL,
)
_ODD_ESCAPE = re.compile(r"\\(?:\r\n?|([4-7])(?=[0-7]{2})|(?![0-7nrtbf\n]))")
_NAME_ESCAPE = re.compile("#([0-9A-Fa-f]{2})")
_NOT_HEX = re.compile("[^0-9A-Fa-f]+")
_KEYWORDS = {"true": True, "false": False}


def unescape(text: str) -> str:
    """Resolve the escapes of literal strings, by rewriting them into Python's and using its codec."""
    if "\\" not in text:
        return text
    text = text.replace("\\\\", "\\134").replace("\\(", "\\050").replace("\\)", "\\051")
    text = _ODD_ESCAPE.sub(lambda match: f"\\{int(match[1]) - 4}" if match[1] else "", text)
    return text.encode("raw_unicode_escape").decode("unicode_escape")


def unhex(text: str) -> bytes:
    digits = _NOT_HEX.sub("", text)
    return bytes.fromhex(digits + "0" * (len(digits) % 2))


def parse_name(text: str) -> str:
    return _NAME_ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "#" in text else text


def parse_numbers(text: str) -> list[float]:
    """Every number in the text, forgiving doubled signs and stray characters as viewers do."""
    return [float(sign + digits) for sign, digits in NUMBER.findall(text)]


def _nothing(number: int) -> None:
    return None


def parse_value(text: str, load: Callable[[int], Value] = _nothing, decrypt: Callable[[bytes], bytes] = bytes) -> Value:
    """The first value in the text. Brackets that are still open at the end are closed."""
    if len(text) > limits.OBJECT_BYTES:
        limits.require(len(text), limits.OBJECT_BYTES, "bytes in one object")
    items: Values = []
    outer: list[Values] = []
    for token in _TOKEN.findall(text):
        first = token[:1]
        if first == "/":
            items.append(parse_name(token[1:]) if "#" in token else token[1:])
        elif first in "0123456789":
            if token[-1:] == "R":
                number = token.split(None, 1)[0]
                items.append(Ref(int(number), load) if number.isdecimal() and len(number) < 19 else None)
            elif token:
                items.append(int(token) if token.isdecimal() and len(token) < 19 else _word(token))
        elif token == "<<" or token == "[":
            outer.append(items)
            items = []
        elif token == ">>" or token == "]":
            if outer:
                value = items if token == "]" else _dictionary(items)
                items = outer.pop()
                items.append(value)
        elif first == "[":
            items.append(_number_array(token))
        elif first == "(":
            items.append(decrypt(unescape(token[1:-1]).encode("latin-1")))
        elif first == "<":
            items.append(decrypt(unhex(token)))
        elif first != "%":
            items.append(_word(token))
    if outer:
        members = outer[1] if len(outer) > 1 else items
        return outer[0][0] if outer[0] else _dictionary(members) if text.lstrip().startswith("<<") else members
    return items[0] if items else None


def _dictionary(items: Values) -> Dictionary:
    pairs = iter(items)
    try:
        return Dictionary(zip(pairs, pairs, strict=True))
    except (TypeError, ValueError):  # a key or a value is missing, so pair each name with what follows it
        pairs = iter(items)
        return Dictionary((key, next(pairs, None)) for key in pairs if type(key) is str)


def _number_array(token: str) -> list[float]:
    try:
        return list(map(float, token[1:-1].split()))
    except ValueError:
        return parse_numbers(token)


def _word(token: str) -> Value:
    match = NUMBER.match(token)
    return float(match[1] + match[2]) if match else _KEYWORDS.get(token)
