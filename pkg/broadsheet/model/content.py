"""What is on a page before any layout: words, rules, fills and pictures."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from broadsheet.model.geometry import Box
from broadsheet.model.pickling import pickled_as_arguments

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

# A word's box is always one em tall. Fonts' own ascents are too often wrong to lay out by.
ASCENT = 0.8
DESCENT = 0.2

WHITE = 0xFFFFFF

AsideReason = Literal["furniture", "line number", "watermark", "hidden", "overprint", "leader", "excluded"]
OcrReason = Literal["scan", "outlined text", "undecodable font"]
TextSource = Literal["text", "ocr layer", "ocr"]


def no_boxes() -> Floats:
    return np.zeros((0, 4))


class Style(NamedTuple):
    font: str = ""  # without its subset prefix
    bold: bool = False
    italic: bool = False
    mono: bool = False
    math: bool = False
    color: int = 0  # 0xRRGGBB
    struck: bool = False
    underlined: bool = False
    link: str = ""


class TagCell(NamedTuple):
    table: int  # the `element` number of the table
    row: int
    column: int
    row_span: int
    column_span: int
    header: bool


class Tag(NamedTuple):
    """The block-level structure element of a tagged PDF that holds a word."""

    role: str  # a standard type after role mapping: H2, P, LI, TD, Caption, Figure, TOCI, Artifact
    element: int  # equal for the words of one element, across pages too
    order: int = 0  # the element's place in the structure tree among those of its page
    list_depth: int = 0
    cell: TagCell | None = None


@dataclass(slots=True)
class Words:
    """The words of a page in drawing order, as parallel columns: a word is an index.

    A change of style, size or baseline inside a word splits it, and `glued` marks the later piece.
    Right-to-left words hold their letters in logical order, but follow each other left to right.
    """

    text: list[str]  # never empty, and without spaces at the ends
    boxes: Floats  # a row per word: x0, top, x1, bottom
    size: Floats
    angle: Ints  # writing direction in degrees clockwise: 0 upright, 90 downwards, 270 upwards
    glued: Flags  # no space between this word and the one before it
    style: Ints  # into `styles`
    tag: Ints  # into `tags`, or -1
    styles: list[Style]
    tags: list[Tag]

    def __len__(self) -> int:
        return len(self.text)

    def __reduce__(self) -> tuple[object, ...]:
        """Analysed pages travel between workers, and a few long values pickle far quicker than many short ones."""
        measures = np.concatenate((self.boxes.ravel(), self.size)).tobytes()
        numbers = np.array([self.angle, self.glued, self.style, self.tag], np.int32).tobytes()
        return _unpickle_words, ("\n".join(self.text), measures, numbers, self.styles, self.tags)

    @classmethod
    def empty(cls) -> "Words":
        none = np.zeros(0, np.intp)
        return cls([], no_boxes(), np.zeros(0), none, np.zeros(0, np.bool_), none, none, [], [])


def _unpickle_words(text: str, measures: bytes, numbers: bytes, styles: list[Style], tags: list[Tag]) -> Words:
    texts, floats = text.split("\n") if text else [], np.frombuffer(measures).copy()
    angle, glued, style, tag = np.frombuffer(numbers, np.int32).reshape(4, -1).astype(np.intp)
    boxes, size = floats[: 4 * len(texts)].reshape(-1, 4), floats[4 * len(texts) :]
    return Words(texts, boxes, size, angle, glued > 0, style, tag, styles, tags)


@dataclass(slots=True)
class SetAside:
    """An entry of the ledger: words that are on the page but not in the output, and why."""

    reason: AsideReason
    page: int
    box: Box
    words: Sequence[int]
    text: str
    detail: str = ""  # such as "under an opaque box" or "running head"


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning for the user. It never quotes hidden text."""

    code: str  # hidden-text, undecodable-text, needs-ocr, unreadable-page, damaged-file, template-mismatch
    message: str
    page: int | None = None
    box: Box | None = None


@pickled_as_arguments
@dataclass(slots=True)
class Link:
    box: Box
    url: str = ""
    target_page: int | None = None


@dataclass(slots=True)
class Field:
    """A form field. Its value is also among the page's words, where the page shows it."""

    name: str
    kind: Literal["text", "checkbox", "radio", "choice", "signature"]
    value: str
    box: Box


@dataclass(slots=True)
class PageContent:
    """The input of layout, from a content stream or from OCR. Box arrays have a row per item."""

    number: int  # from 1
    width: float
    height: float
    words: Words = field(default_factory=Words.empty)
    rules: Floats = field(default_factory=no_boxes)  # level or upright strokes, and thin filled rectangles
    fills: Floats = field(default_factory=no_boxes)  # other filled rectangles, in drawing order
    fill_colors: Ints = field(default_factory=lambda: np.zeros(0, np.intp))
    curves: Floats = field(default_factory=no_boxes)  # paths with curves or slants, and shadings
    images: Floats = field(default_factory=no_boxes)
    links: list[Link] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    aside: list[SetAside] = field(default_factory=list)  # hidden and overprinted words; still in `words`
    warnings: list[Notice] = field(default_factory=list)
    label: str = ""  # the printed page number that the file declares
    source: TextSource = "text"
    ocr_confidence: float | None = None
    needs_ocr: OcrReason | None = None


class Bookmark(NamedTuple):
    title: str
    level: int  # from 1
    page: int | None


@dataclass(slots=True)
class FileInfo:
    page_count: int
    metadata: dict[str, str] = field(default_factory=dict)  # title, author, subject, created and the like
    bookmarks: list[Bookmark] = field(default_factory=list)
    tagged: bool = False
    warnings: list[Notice] = field(default_factory=list)
