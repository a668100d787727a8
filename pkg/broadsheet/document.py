"""The converted document that callers get."""

from dataclasses import dataclass, field
from functools import cached_property

from broadsheet.export.markdown import to_markdown
from broadsheet.model.blocks import DocumentModel
from broadsheet.options import Options


@dataclass
class Document(DocumentModel):
    options: Options = field(default_factory=Options)

    @cached_property
    def markdown(self) -> str:
        return to_markdown(self, self.options)
