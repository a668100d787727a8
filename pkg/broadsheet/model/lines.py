"""Lines: the unit that layout and table detection work on, so that neither loops over words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from numpy.typing import NDArray

from broadsheet.model.content import DESCENT, PageContent, Style, Tag
from broadsheet.model.geometry import same_line
from broadsheet.model.pickling import pickled_as_arguments
from broadsheet.model.text import SUBSCRIPT, SUPERSCRIPT

SCRIPT_SIZE = 0.9  # of the line's size, at most
SUPERSCRIPT_RISE = 0.15  # em
SUBSCRIPT_DROP = 0.06  # em


@pickled_as_arguments
@dataclass(slots=True, eq=False)
class Line:
    """Words side by side: a fragment with no wide gap inside it, or a whole line joined from fragments."""

    text: str
    x0: float
    top: float  # top and bottom are those of the main text, without raised or lowered pieces
    x1: float
    bottom: float
    size: float
    style: Style  # of most of its letters
    words: Sequence[int]  # left to right
    uniform: bool  # every word has this style, size and baseline
    tag: Tag | None = None
    turned: bool = False  # runs up or down the sheet, as in a narrow header cell
    bulleted: bool = False  # a bullet is drawn before it as a shape, not as a character


def _plain(column: NDArray[Any]) -> Sequence[Any]:
    """Indexes to Python numbers, several times faster than numpy does, and copies nothing."""
    return column.data


class Sheet:
    """A page turned so that the text under analysis is upright, for quick look-ups of single words."""

    def __init__(self, content: PageContent) -> None:
        words = content.words
        self.content = content
        self.text, self.styles = words.text, words.styles
        self.x0: Sequence[float] = _plain(words.boxes[:, 0])
        self.top: Sequence[float] = _plain(words.boxes[:, 1])
        self.x1: Sequence[float] = _plain(words.boxes[:, 2])
        self.bottom: Sequence[float] = _plain(words.boxes[:, 3])
        self.size: Sequence[float] = _plain(words.size)
        self.glued: Sequence[bool] = _plain(words.glued)
        self.style: Sequence[int] = _plain(words.style)
        self.tag: Sequence[int] = _plain(words.tag)

    def style_of(self, word: int) -> Style:
        return self.styles[self.style[word]]

    def script_of(self, word: int, line: Line) -> int:
        """The mark of a word that is smaller than its line and off its baseline, or 0."""
        size = self.size[word]
        if size > SCRIPT_SIZE * line.size or line.turned:
            return 0
        rise = (line.bottom - self.bottom[word] - DESCENT * (line.size - size)) / line.size
        return SUPERSCRIPT if rise > SUPERSCRIPT_RISE else SUBSCRIPT if rise < -SUBSCRIPT_DROP else 0

    def part(self, line: Line, start: int, stop: int) -> Line:
        """The line cut down to `line.words[start:stop]`."""
        words = line.words[start:stop]
        first, last = words[0], words[-1]
        text, glued = self.text, self.glued
        joined = text[first]
        for word in words[1:]:
            joined += text[word] if glued[word] else " " + text[word]
        main = first if line.uniform else max(words, key=lambda word: len(text[word]) * self.size[word])
        uniform = line.uniform or first == last
        tag = self.tag[main]
        return Line(
            joined,
            self.x0[first],
            self.top[main],
            self.x1[last],
            self.bottom[main],
            self.size[main],
            self.styles[self.style[main]],
            words,
            uniform,
            self.content.words.tags[tag] if tag >= 0 else None,
            line.turned,
        )


_by_x0 = attrgetter("x0")


def rows_of(fragments: Iterable[Line]) -> list[list[Line]]:
    """Group fragments that share a line: rows from the top, each from the left."""
    rows: list[list[Line]] = []
    main: Line | None = None
    for fragment in sorted(fragments, key=lambda line: line.top + line.bottom):
        if main is not None and fragment.top < main.bottom and same_line(main, fragment):
            rows[-1].append(fragment)
            if len(fragment.text) > len(main.text):
                main = fragment
        else:
            rows.append([fragment])
            main = fragment
    for row in rows:
        if len(row) > 1:
            row.sort(key=_by_x0)
    return rows


def words_of(lines: Iterable[Line]) -> Sequence[int]:
    """The words of the lines in turn: a range where they were drawn in that order, as most are."""
    stretches: list[Sequence[int]] = []
    last = None
    for line in lines:
        words = line.words
        if type(words) is not range:
            stretches.append(words)
            last = None
        elif last and last.stop == words.start:
            last = stretches[-1] = range(last.start, words.stop)
        else:
            stretches.append(last := words)
    return stretches[0] if len(stretches) == 1 else [word for words in stretches for word in words]


def join_row(row: Sequence[Line]) -> Line:
    """One line from the fragments of a row."""
    if len(row) == 1:
        return row[0]
    main = max(row, key=lambda line: len(line.text))
    return Line(
        " ".join([line.text for line in row]),
        row[0].x0,
        main.top,
        max([line.x1 for line in row]),
        main.bottom,
        main.size,
        main.style,
        words_of(row),
        all(line.uniform and line.style == main.style and abs(line.size - main.size) < 0.1 for line in row),
        main.tag,
        main.turned,
        row[0].bulleted,
    )
