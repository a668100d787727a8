"""Changes to a block's spans that several formats make."""

from collections import deque

from broadsheet.model.blocks import Block, DocumentModel
from broadsheet.model.text import BOLD, Span


def labelled(block: Block, marks: int = 0) -> list[Span]:
    """The spans after the block's printed label."""
    return [Span(block.label, marks), Span(" "), *block.spans] if block.label else block.spans


def without_bold(spans: list[Span]) -> list[Span]:
    """For headings and header cells, which are shown in bold anyway."""
    return [Span(span[0], span[1] & ~BOLD, *span[2:]) if span.marks & BOLD else span for span in spans]


class PageStarts:
    """Hands out each page's marker once, in order; none when markers are off."""

    def __init__(self, model: DocumentModel, wanted: bool) -> None:
        self.waiting = deque(page.number for page in model.pages if wanted)

    def up_to(self, page: int) -> list[int]:
        due = []
        while self.waiting and self.waiting[0] <= page:
            due.append(self.waiting.popleft())
        return due

    def rest(self) -> list[int]:
        return self.up_to(self.waiting[-1]) if self.waiting else []

    def within(self, spans: list[Span]) -> list[Span]:
        """The spans, with `page` set only where a marker is due."""
        for span in spans:
            if span.page:
                break
        else:
            return spans
        marked = []
        for span in spans:
            marked += [Span("", page=page) for page in self.up_to(span.page)]
            marked.append(span._replace(page=0))
        return marked
