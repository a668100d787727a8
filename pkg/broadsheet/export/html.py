"""A whole HTML page that runs nothing and loads nothing but its own figures."""

from collections.abc import Mapping
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from broadsheet.export.delimited import inert
from broadsheet.export.html_inline import html_text, inline_html, page_marker, table_html
from broadsheet.export.lists import is_bullet, item_number
from broadsheet.export.safety import printable
from broadsheet.export.spans import PageStarts, flat_text, labelled, without_bold
from broadsheet.model.blocks import Block, DocumentModel
from broadsheet.model.table import Cell, Table
from broadsheet.model.text import SUPERSCRIPT, Span
from broadsheet.options import Options

_HEAD = """<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; img-src 'self' file:">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark }}
body {{ font: 1.05rem/1.55 Georgia, serif; max-width: 48rem; margin: 2rem auto; padding: 0 1rem }}
table {{ border-collapse: collapse; margin: 1em 0; font-variant-numeric: tabular-nums }}
th, td {{ border: 1px solid #8886; padding: .2em .5em; vertical-align: top }}
pre {{ overflow-x: auto }}
img {{ max-width: 100% }}
li.labelled, li.contents {{ list-style: none }}
.caption, .footnote, .furniture, figure {{ font-size: .9em }}
.formula {{ text-align: center }}
.placeholder {{ font-style: italic }}
</style>
</head>
<body>"""


def to_html(model: DocumentModel, options: Options, images: Mapping[int, str] | None = None) -> str:
    """`images` gives the path of a figure's picture by the index of its block."""
    title = next((flat_text(block.spans) for block in model.blocks if block.role == "heading"), "Document")
    writer = _Writer(PageStarts(model, options.page_markers))
    for index, block in enumerate(model.blocks):
        writer.write(block, images.get(index) if images else None)
    writer.close_lists(-1)
    ending = map(page_marker, writer.starts.rest())
    return "\n".join([_HEAD.format(title=html_text(title)), *writer.lines, *ending, "</body>\n</html>\n"])


def table_to_html(table: Table) -> str:
    """One table, with its merged cells, as spreadsheets and word processors take it from the clipboard."""
    return table_html(table, lambda cell: html_text(inert(" ".join(flat_text(cell.spans).split()))))


class _OpenList(NamedTuple):
    level: int
    tag: str


class _Writer:
    def __init__(self, starts: PageStarts) -> None:
        self.starts = starts
        self.lines: list[str] = []
        self.lists: list[_OpenList] = []

    def write(self, block: Block, image: str | None) -> None:
        self.lines += map(page_marker, self.starts.up_to(block.page))
        if block.role in ("list_item", "contents"):
            self._item(block)
        elif html := self._body(block, image):
            self.close_lists(-1)
            self.lines.append(html)

    def close_lists(self, deeper_than: int) -> None:
        while self.lists and self.lists[-1].level > deeper_than:
            self.lines.append(f"</li></{self.lists.pop().tag}>")

    def _inline(self, spans: list[Span]) -> str:
        return inline_html(self.starts.within(spans), link_notes=True)

    def _cell(self, cell: Cell) -> str:
        return "".join(map(page_marker, self.starts.up_to(cell.page))) + self._inline(cell.spans)

    def _body(self, block: Block, image: str | None) -> str:
        if block.table:
            return table_html(block.table, self._cell)
        match block.role:
            case "heading":
                level = min(max(block.level, 1), 6)
                return f'<h{level} dir="auto">{self._inline(without_bold(labelled(block)))}</h{level}>'
            case "code":
                return f"<pre><code>{html_text(block.text)}</code></pre>"
            case "quote":
                return f'<blockquote dir="auto">{self._inline(labelled(block))}</blockquote>'
            case "figure":
                picture = f'<img src="{quote(image)}" alt="Figure on page {block.page}">' if image else ""
                labels = f"<p>{self._inline(block.spans)}</p>" if block.text else ""
                return f"<figure>{picture}{labels}</figure>" if picture or labels else ""
            case "footnote":
                anchor = f' id="note-{escape(printable(block.note))}"' if block.note else ""
                return f'<p class="footnote"{anchor} dir="auto">{self._inline(labelled(block, SUPERSCRIPT))}</p>'
            case role:
                kind = "" if role == "paragraph" else f' class="{role}"'
                return f'<p{kind} dir="auto">{self._inline(labelled(block))}</p>'

    def _item(self, block: Block) -> None:
        number = item_number(block.label) if block.label.endswith(".") else None
        tag = "ul" if number is None else "ol"
        self.close_lists(block.level)
        if self.lists and self.lists[-1] == (block.level, tag):
            self.lines[-1] += "</li>"
        else:
            self.close_lists(block.level - 1)
            self.lists.append(_OpenList(block.level, tag))
            self.lines.append(f"<{tag}>")
        if number is not None:
            attribute, spans = f' value="{number}"', block.spans
        elif block.role == "contents":
            attribute, spans = ' class="contents"', labelled(block)
        elif is_bullet(block.label):
            attribute, spans = "", block.spans
        else:
            attribute, spans = ' class="labelled"', labelled(block)
        self.lines.append(f'<li{attribute} dir="auto">{self._inline(spans)}')
