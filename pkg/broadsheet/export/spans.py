"""Changes to a block's spans that several formats make."""

from collections import deque

from broadsheet.export.safety import printable
from broadsheet.model.blocks import Block, DocumentModel
from broadsheet.model.text import BOLD, CODE, ITALIC, STRUCK, SUBSCRIPT, SUPERSCRIPT, UNDERLINED, Span

_MARK_NAMES = {
    BOLD: "bold",
    ITALIC: "italic",
    CODE: "code",
    STRUCK: "struck",
    UNDERLINED: "underlined",
    SUPERSCRIPT: "superscript",
    SUBSCRIPT: "subscript",
}
_RAISED = str.maketrans("0123456789+-−=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")
_LOWERED = str.maketrans("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")


def mark_names(marks: int) -> list[str]:
    return [name for mark, name in _MARK_NAMES.items() if marks & mark] if marks else []


def flat_text(spans: list[Span]) -> str:
    """For formats with no markup: a raised 1 must not turn 100 into 1001, nor a struck figure pass for a valid one."""
    return printable("".join([_flat(span) if span.marks or span.note else span.text for span in spans]))


def _flat(span: Span) -> str:
    text = span.text
    if span.note:
        return f"[{text.strip()}]"
    if span.marks & (SUPERSCRIPT | SUBSCRIPT):
        text = text.translate(_RAISED if span.marks & SUPERSCRIPT else _LOWERED)
    if span.marks & STRUCK and (core := text.strip()):
        text = text.replace(core, f"~~{core}~~", 1)
    return text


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
            marked.append(span._replace(page=0) if span.page else span)
        return marked
