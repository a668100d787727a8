"""The converted document that callers get."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from broadsheet.export.chunks import Chunk, to_chunks
from broadsheet.export.formats import OutputFile, export
from broadsheet.export.html import to_html
from broadsheet.export.json import to_data
from broadsheet.export.ledger import Ledger, count_words
from broadsheet.export.markdown import to_markdown
from broadsheet.export.text import to_text
from broadsheet.model.blocks import DocumentModel
from broadsheet.options import Options


@dataclass(repr=False)
class Document(DocumentModel):
    options: Options = field(default_factory=Options)

    def __repr__(self) -> str:
        counts = f"pages={len(self.pages)} blocks={len(self.blocks)} tables={len(self.tables)}"
        return f"<Document {counts} warnings={len(self.warnings)}>"

    @cached_property
    def markdown(self) -> str:
        return to_markdown(self, self.options)

    @cached_property
    def text(self) -> str:
        return to_text(self, self.options)

    @cached_property
    def html(self) -> str:
        return to_html(self, self.options)

    @cached_property
    def chunks(self) -> list[Chunk]:
        return to_chunks(self, self.options)

    @property
    def ledger(self) -> Ledger:
        return count_words(self)

    def to_dict(self) -> dict[str, Any]:
        """What the JSON export holds."""
        return to_data(self)

    def export(self, format: str, stem: str = "document") -> list[OutputFile]:
        """The names and bytes of the files for md, text, json, html, csv, xlsx or chunks."""
        return export(self, self.options, format, stem)
