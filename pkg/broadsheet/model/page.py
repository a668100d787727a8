"""The result of analysing one page. It needs no other page, and it pickles."""

from dataclasses import dataclass, field
from typing import Literal

from broadsheet.model.content import Field, Link, Notice, OcrReason, SetAside, TextSource, Words
from broadsheet.model.geometry import Box
from broadsheet.model.lines import Line
from broadsheet.model.pickling import pickled_as_arguments
from broadsheet.model.table import Table

Verdict = Literal["single", "newspaper", "tabular", "manual"]


@dataclass(slots=True)
class Band:
    """A strip of the page, and the evidence for how it was read."""

    box: Box
    verdict: Verdict
    reason: str
    gutters: list[tuple[float, float]] = field(default_factory=list)
    histogram: list[int] = field(default_factory=list)  # lines over each bin, from `box.x0`
    bin_width: float = 2.0


@pickled_as_arguments
@dataclass(slots=True, eq=False)
class Passage:
    """Lines of one column that belong together: a paragraph, a heading or an item, or a part of one."""

    lines: list[Line]
    box: Box
    column: Box  # the text area that the lines were set in
    flow: int  # equal for passages of one column
    space_above: float = 0.0  # to the item before it in its column
    edge: Literal["top", "bottom", "side"] | None = None  # it stands apart in this margin
    angle: int = 0  # `box` is a page box; lines and column lie in their own upright frame


@dataclass(slots=True, eq=False)
class Figure:
    box: Box
    lines: list[Line]  # its labels


@dataclass(slots=True)
class Page:
    number: int
    width: float
    height: float
    words: Words
    items: list[Passage | Table | Figure]  # in reading order
    columns: list[Box]  # text columns in reading order; a single-column page has one
    bands: list[Band]
    aside: list[SetAside]
    warnings: list[Notice]
    links: list[Link]
    fields: list[Field]
    label: str
    source: TextSource
    ocr_confidence: float | None
    needs_ocr: OcrReason | None

    @property
    def lines(self) -> list[Line]:
        """Of its passages, cells and figures."""
        lines: list[Line] = []
        for item in self.items:
            for holder in item.cells if isinstance(item, Table) else (item,):
                lines += holder.lines
        return lines

    @property
    def tables(self) -> list[Table]:
        """The tables as found on this page, before they are joined across pages."""
        return [item for item in self.items if isinstance(item, Table)]
