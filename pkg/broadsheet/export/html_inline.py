"""Spans and tables as HTML, for the HTML export and for Markdown tables with spanning cells."""

from collections.abc import Callable
from html import escape

from broadsheet.export.grid import grid_rows
from broadsheet.export.safety import printable, safe_url
from broadsheet.model.table import Cell, Table
from broadsheet.model.text import BOLD, CODE, ITALIC, STRUCK, SUBSCRIPT, SUPERSCRIPT, UNDERLINED, Span

TAGS = {STRUCK: "s", UNDERLINED: "u", BOLD: "b", ITALIC: "i", SUPERSCRIPT: "sup", SUBSCRIPT: "sub"}  # outermost first


def page_marker(page: int) -> str:
    return f"<!-- page {page} -->"


def html_text(text: str) -> str:
    return escape(printable(text), quote=False)


def inline_html(spans: list[Span], *, link_notes: bool = False) -> str:
    return "".join([_span_html(span, link_notes) for span in spans]).strip().replace("\n", "<br>")


def _span_html(span: Span, link_notes: bool) -> str:
    html = html_text(span.text)
    if span.note:
        target = escape(printable(span.note))
        html = f'<sup><a href="#note-{target}">{html}</a></sup>' if link_notes else f"<sup>{html}</sup>"
    elif span.marks or span.link:
        if span.marks & CODE:
            html = f"<code>{html}</code>"
        for mark, tag in reversed(TAGS.items()):
            if span.marks & mark:
                html = f"<{tag}>{html}</{tag}>"
        if url := safe_url(span.link):
            html = f'<a href="{escape(url)}">{html}</a>'
    return page_marker(span.page) + html if span.page else html


def table_html(table: Table, cell_html: Callable[[Cell], str]) -> str:
    """A line for each row and no blank line, which would end the HTML inside Markdown."""
    aligns = {column: f' align="{side}"' for column, side in enumerate(table.alignments) if side != "left"}
    lines = ["<table>"]
    for number, cells in enumerate(grid_rows(table)):
        tag = "th" if number < table.header_rows else "td"
        line = "<tr>"
        for column, cell in cells:
            if cell is None:
                line += f"<{tag}></{tag}>"
                continue
            attributes = f' colspan="{cell.column_span}"' if cell.column_span > 1 else aligns.get(column, "")
            if cell.row_span > 1:
                attributes += f' rowspan="{cell.row_span}"'
            line += f"<{tag}{attributes}>{cell_html(cell)}</{tag}>"
        lines.append(line + "</tr>")
    return "\n".join([*lines, "</table>"])
