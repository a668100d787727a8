"""Measures of a set of lines that several layout steps share."""

from collections import defaultdict
from collections.abc import Iterable

from broadsheet.model.lines import Line
from broadsheet.model.wording import FIELD

PROSE_WIDTH = 8.5  # em: the narrowest newspaper column
ENTRY_QUAD = 0.9  # em before the page number of a contents entry, if italics set it off


def is_long(line: Line) -> bool:
    """Wide enough, and with words enough, to be a line of running text."""
    return line.x1 - line.x0 > PROSE_WIDTH * line.size and (len(line.words) > 2 or not line.text.isascii())


def are_fields(lines: list[Line]) -> bool:
    """Most carry their own label, as "Date: 3 March" does, and need none from the lines beside them."""
    return 2 * sum([FIELD.match(line.text) is not None for line in lines]) > len(lines)


def usual_size(lines: Iterable[Line]) -> float:
    """The size in which most letters are set."""
    letters: dict[float, int] = defaultdict(int)
    for line in lines:
        letters[line.size] += len(line.text)
    half, seen = sum(letters.values()) / 2, 0
    for size in sorted(letters):
        seen += letters[size]
        if seen >= half:
            return max(size, 1.0)
    return 10.0
