"""The assembled document: blocks in reading order. Exporters read this and nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from broadsheet.model.content import FileInfo, Notice, SetAside
from broadsheet.model.geometry import Box
from broadsheet.model.page import Page
from broadsheet.model.table import Table
from broadsheet.model.text import Span, plain_text

Role = Literal[
    "paragraph",
    "heading",
    "list_item",
    "code",  # its text keeps line breaks and indentation
    "quote",
    "formula",
    "caption",
    "footnote",
    "contents",  # an entry of a contents page
    "table",
    "figure",  # its text is the labels inside it, often none
    "furniture",  # only when furniture is kept
    "placeholder",  # our own sentence, standing for a page that could not be read
]


class Part(NamedTuple):
    """The piece of a block that lies in one column of one page."""

    page: int
    box: Box
    words: Sequence[int]  # into that page's `words`


@dataclass(slots=True)
class Block:
    role: Role
    spans: list[Span]
    parts: list[Part]  # at least one
    level: int = 0  # a heading's depth or a list item's, from 1
    label: str = ""  # the printed marker of a list item or footnote, which `spans` leaves out
    note: str = ""  # a footnote's key, unique in the document; empty if nothing refers to it
    table: Table | None = None

    @property
    def page(self) -> int:
        return self.parts[0].page

    @property
    def box(self) -> Box:
        return self.parts[0].box

    @property
    def text(self) -> str:
        return plain_text(self.spans)


@dataclass
class DocumentModel:
    """The ledger: each word of each page is in one part of one block, or in one entry of `page.aside`."""

    info: FileInfo
    pages: list[Page]
    blocks: list[Block]
    warnings: list[Notice] = field(default_factory=list)

    @property
    def tables(self) -> list[Table]:
        return [block.table for block in self.blocks if block.table]

    @property
    def aside(self) -> list[SetAside]:
        return [entry for page in self.pages for entry in page.aside]
