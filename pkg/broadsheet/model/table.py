"""Tables and their cells."""

from dataclasses import dataclass, field
from typing import Literal

from broadsheet.model.geometry import Box
from broadsheet.model.lines import Line
from broadsheet.model.pickling import pickled_as_arguments
from broadsheet.model.text import Span, plain_text

TableMethod = Literal["ruled", "whitespace", "tagged", "manual"]
Alignment = Literal["left", "right", "center"]


@pickled_as_arguments
@dataclass(slots=True)
class Cell:
    row: int
    column: int
    page: int
    box: Box
    lines: list[Line]  # from the top, one for each printed line
    row_span: int = 1
    column_span: int = 1
    spans: list[Span] = field(default_factory=list)  # written from `lines` when the document is assembled

    @property
    def text(self) -> str:
        return plain_text(self.spans)


@dataclass(slots=True)
class Table:
    """A grid. For a table that runs over pages, the geometry describes its first part."""

    page: int
    box: Box
    cells: list[Cell]  # row by row; a place that no cell covers is blank
    row_count: int
    column_count: int
    column_edges: list[float]  # ascending x, outer edges included
    row_edges: list[float]
    method: TableMethod
    confidence: float
    header_rows: int = 1
    alignments: list[Alignment] = field(default_factory=list)  # one for each column
    corridors: list[Box] = field(default_factory=list)  # the empty strips that prove the columns
    reason: str = ""  # why this is a table, in a sentence
    angle: int = 0  # a sideways table's boxes are page boxes; its edges lie in its own upright frame

    @property
    def rows(self) -> list[list[str]]:
        """The text of every place in the grid. A spanning cell fills only its first."""
        rows = [[""] * self.column_count for _ in range(self.row_count)]
        for cell in self.cells:
            rows[cell.row][cell.column] = cell.text
        return rows
