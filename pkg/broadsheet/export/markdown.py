"""GitHub-flavoured Markdown."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import quote

from broadsheet.export.grid import needs_spans
from broadsheet.export.html_inline import inline_html, page_marker, table_html
from broadsheet.export.lists import is_bullet, item_number
from broadsheet.export.markdown_inline import backtick_fence, guard_line_starts, inline_markdown, note_marker
from broadsheet.export.safety import printable
from broadsheet.export.spans import PageStarts, labelled, without_bold
from broadsheet.model.blocks import Block, DocumentModel
from broadsheet.model.table import Cell, Table
from broadsheet.model.text import ITALIC, SUPERSCRIPT, Span
from broadsheet.options import Options

_RULERS = {"left": "---", "right": "---:", "center": ":---:"}
_CLOSING_HASHES = re.compile(r"(?<!\S)#+$")


def to_markdown(model: DocumentModel, options: Options, images: Mapping[int, str] | None = None) -> str:
    """`images` gives the path of a figure's picture by the index of its block."""
    return "".join(markdown_blocks(model, options, images))


def markdown_blocks(model: DocumentModel, options: Options, images: Mapping[int, str] | None = None) -> list[str]:
    """One piece for each block, possibly empty, with the line feeds after it. Joined, they are the document."""
    writer = _Writer(model, options)
    images = images or {}
    pieces = [""] * len(model.blocks)
    last = -1
    for index, block in enumerate(model.blocks):
        piece, tight = writer.write(block, images.get(index))
        if piece:
            if last >= 0 and not tight:
                pieces[last] += "\n"
            pieces[index], last = piece + "\n", index
    if last >= 0:
        pieces[last] += "".join(f"\n{page_marker(page)}\n" for page in writer.starts.rest())
    return pieces


class _OpenItem(NamedTuple):
    level: int
    indent: str  # of its content
    marker: str


class _Writer:
    def __init__(self, model: DocumentModel, options: Options) -> None:
        self.table_format = options.table_format
        self.starts = PageStarts(model, options.page_markers)
        self.items: list[_OpenItem] = []
        self.notes = self._linked_notes(model.blocks)

    def _linked_notes(self, blocks: list[Block]) -> set[str]:
        """Renderers drop a footnote that nothing refers to, and see no reference inside code or an HTML table."""
        defined = {block.note for block in blocks if block.note and block.role == "footnote"}
        referred: set[str] = set()
        for block in blocks if defined else ():
            if block.table:
                if not self._needs_html(block.table):
                    referred.update([span.note for cell in block.table.cells for span in cell.spans])
            elif block.role not in ("code", "footnote"):
                referred.update([span.note for span in block.spans])
        return defined & referred

    def write(self, block: Block, image: str | None) -> tuple[str, bool]:
        """The block's Markdown, and whether it follows the one before with no blank line."""
        markers = self._markers(block.page)
        if block.role in ("list_item", "contents"):
            return self._item(block, markers)
        text = self._body(block, image)
        if markers:
            text = "\n\n".join([*markers, text]).rstrip()
        if text:
            self.items = []
        return text, False

    def _body(self, block: Block, image: str | None) -> str:
        if block.table:
            return self._table(block.table)
        match block.role:
            case "heading":
                text = self._inline(without_bold(labelled(block))).replace("\n", " ")
                return text and "#" * min(max(block.level, 1), 6) + " " + _CLOSING_HASHES.sub(r"\\\g<0>", text)
            case "code":
                code = printable(block.text).strip("\n")
                fence = backtick_fence(code, 3)
                return f"{fence}\n{code}\n{fence}"
            case "quote":
                text = self._lines(labelled(block), "> ")
                return text and "> " + text
            case "footnote" if block.note in self.notes:
                return f"{note_marker(block.note)}: {self._lines(block.spans, '    ')}"
            case "footnote":
                return self._lines(labelled(block, SUPERSCRIPT))
            case "placeholder":
                return self._lines([Span(block.text, ITALIC)])
            case "figure" if image:
                return f"![Figure on page {block.page}]({quote(image)})\n\n{self._lines(block.spans)}".rstrip()
            case _:
                return self._lines(labelled(block))

    def _inline(self, spans: list[Span]) -> str:
        spans = self.starts.within(spans)
        for span in spans:
            if span.note and span.note not in self.notes:
                return inline_markdown([self._unlinked(each) for each in spans])
        return inline_markdown(spans)

    def _unlinked(self, span: Span) -> Span:
        return span._replace(note="", marks=SUPERSCRIPT) if span.note and span.note not in self.notes else span

    def _lines(self, spans: list[Span], indent: str = "") -> str:
        return guard_line_starts(self._inline(spans)).replace("\n", "  \n" + indent)

    def _item(self, block: Block, markers: list[str]) -> tuple[str, bool]:
        number = item_number(block.label)
        marker = "-" if number is None else block.label
        spans = labelled(block) if number is None and not is_bullet(block.label) else block.spans
        items = self.items
        tight = bool(items)
        # Inside a list, a marker is indented into the item before, so that the list goes on.
        lines = [items[-1].indent + each if items else each + "\n" for each in markers]
        sibling = None
        while items and items[-1].level >= block.level:
            sibling = items.pop()
        indent = items[-1].indent if items else ""
        inner = indent + " " * (len(marker) + 1)
        text = self._lines(spans, inner) or "<!-- -->"
        if number is not None:
            if sibling and sibling.marker[-1] == marker[-1] and item_number(sibling.marker) != number - 1:
                lines.append(indent + "<!-- -->")  # ends the list, or a renderer would count on and hide the jump
            elif items and not sibling and number != 1:
                lines.append("")  # only a list that starts at 1 may interrupt a paragraph
        items.append(_OpenItem(block.level, inner, marker))
        return "\n".join([*lines, f"{indent}{marker} {text}"]), tight

    def _needs_html(self, table: Table) -> bool:
        return self.table_format == "html" or (self.table_format == "auto" and needs_spans(table))

    def _table(self, table: Table) -> str:
        def spans_of(cell: Cell) -> list[Span]:
            return without_bold(cell.spans) if cell.row < table.header_rows else cell.spans

        if self._needs_html(table):
            return table_html(
                table, lambda cell: self._cell_start(cell) + inline_html(self.starts.within(spans_of(cell)))
            )
        rows = [[""] * table.column_count for _ in range(table.row_count)]
        for cell in table.cells:
            text = self._cell_start(cell) + self._inline(spans_of(cell) if cell.row == 0 else cell.spans)
            rows[cell.row][cell.column] = text.replace("|", "\\|").replace("\n", "<br>")
        if not table.header_rows:
            rows.insert(0, [""] * table.column_count)
        rows.insert(1, [_RULERS[side] for side in table.alignments] or ["---"] * table.column_count)
        return "\n".join(["| " + " | ".join(row) + " |" for row in rows])

    def _cell_start(self, cell: Cell) -> str:
        return "".join(self._markers(cell.page))

    def _markers(self, page: int) -> list[str]:
        return list(map(page_marker, self.starts.up_to(page))) if self.starts.waiting else []
