"""The syntax of PDF values, shared by indirect objects and by the operands in content streams.

Text here is a file's bytes decoded as Latin-1, which costs nothing and lets `str` methods do the work.
"""

import re
import sys
from collections.abc import Callable

from broadsheet.pdf import limits
from broadsheet.pdf.storage.objects import Dictionary, Ref, Unfinished, Value, Values

SEPARATOR = "\u0100"  # outside Latin-1, so in no string
LONGEST_INTEGER = 18  # digits
SHORT_ARRAY = 16  # characters: a colour or a border, which recurs
STRING_NESTING = 8  # deeper parentheses are read as ordinary characters


def repeated(choices: str) -> str:
    """Any number of the choices, without backtracking."""
    # Before Python 3.11.5, a possessive repeat keeps what its last, failed attempt consumed. An empty one is harmless.
    return f"(?:{choices})*+" if sys.version_info >= (3, 11, 5) else f"(?:{choices}|(?!))*+"


def _string_pattern() -> str:
    # The closing parenthesis is optional so that a match never fails, which keeps scanning linear.
    pattern = r"\([^\\)]*+" + repeated(r"\\.[^\\)]*+") + r"\)?"
    for _ in range(STRING_NESTING):
        inside = repeated(rf"\\.[^\\()]*+|{pattern}[^\\()]*+")
        pattern = rf"\([^\\()]*+(?:\)|{inside}\)?)"
    return pattern


STRING = _string_pattern()
REGULAR = r"[^\0\t-\r /\[\]()<>%]"
NUMBER = re.compile(r"(-?)[-+]*+(\d++\.?\d*+|\.\d++)[-\d.]*+", re.ASCII)
_TOKEN = re.compile(
    rf"[\0\t-\r ]*+(/{REGULAR}*+|<<|>>|[0-9]++\s++[0-9]++\s++R|\[[-0-9\t-\r .]*+\]|[\[\]]"
    rf"|{STRING}|<[^<>]*+>|%[^\r\n]*+|{REGULAR}++|.|\Z)",
    re.ASCII | re.DOTALL,
)
_ODD_ESCAPE = re.compile(r"\\(?:\r\n?|([4-7])(?=[0-7]{2})|(?![0-7nrtbf\n]))")
_NAME_ESCAPE = re.compile("#([0-9A-Fa-f]{2})")
_NOT_HEX = re.compile("[^0-9A-Fa-f]+")
_KEYWORDS = {"true": True, "false": False}


def unescape(text: str) -> str:
    """Resolve the escapes of a literal string, by rewriting them into Python's and using its codec."""
    if "\\" not in text:
        return text
    text = text.replace("\\\\", "\\134").replace("\\(", "(").replace("\\)", ")")
    text = _ODD_ESCAPE.sub(lambda match: f"\\{int(match[1]) - 4}" if match[1] else "", text)
    return text.encode("latin-1", "backslashreplace").decode("unicode_escape")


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


class Parser:
    """Names, numbers and references recur all through a file, so each spelling is read once."""

    def __init__(self, load: Callable[[int], Value] = _nothing) -> None:
        self._load = load
        self._atoms: dict[str, Value] = {}

    def parse(self, text: str, decrypt: Callable[[bytes], bytes] = bytes) -> Value:
        """The first value in the text. Brackets that are still open at the end are closed."""
        if len(text) > limits.OBJECT_BYTES:
            raise limits.exceeded(limits.OBJECT_BYTES, "bytes in one object")
        items: Values = []
        outer: list[tuple[Values, str]] = []  # for each open bracket: the items before it, and the bracket
        known = self._atoms.get
        for token in _TOKEN.findall(text):
            if (value := known(token)) is not None:
                items.append(value)
            elif token == "<<" or token == "[":
                outer.append((items, token))
                items = []
            elif token == ">>" or token == "]":
                while outer and (token == ">>" or outer[-1][1] == "["):  # a dictionary's end closes its arrays too
                    members, (items, opener) = items, outer.pop()
                    items.append(members if opener == "[" else _dictionary(members))
                    if token == "]" or opener == "<<":
                        break
            elif token and token[0] != "%":
                items.append(self._read(token, decrypt))
        if outer and not outer[0][0]:
            members = outer[1][0] if len(outer) > 1 else items
            return members if outer[0][1] == "[" else Unfinished(_dictionary(members))
        items = outer[0][0] if outer else items
        if len(items) > 1 and type(items[0]) is Dictionary and type(items[1]) is str:
            return Unfinished(items[0])  # a stray bracket closed it early
        return items[0] if items else None

    def _read(self, token: str, decrypt: Callable[[bytes], bytes]) -> Value:
        first = token[0]
        value: Value
        if first == "/":
            value = parse_name(token[1:])
        elif first == "[":
            value = _number_array(token)
            if len(token) > SHORT_ARRAY:
                return value
        elif first == "(":
            return decrypt(unescape(token[1:-1]).encode("latin-1"))
        elif first == "<":
            return decrypt(unhex(token))
        elif token[-1] == "R" and (number := token.split(None, 1)[0]).isdecimal() and len(number) <= LONGEST_INTEGER:
            value = Ref(int(number), self._load)
        else:
            value = int(token) if token.isdecimal() and len(token) <= LONGEST_INTEGER else _word(token)
        self._atoms[token] = value
        return value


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
