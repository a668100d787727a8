"""Chunks for a search index: Markdown cut at headings and at a size limit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from broadsheet.export.cutting import cut_block
from broadsheet.export.json import json_line, rounded
from broadsheet.export.markdown import markdown_blocks
from broadsheet.export.spans import flat_text, labelled
from broadsheet.model.blocks import Block, DocumentModel
from broadsheet.model.geometry import Box
from broadsheet.options import Options

_GAP = "\n\n"  # between blocks


@dataclass(frozen=True, slots=True)
class Chunk:
    text: str  # Markdown that stands alone
    headings: list[str]  # the path to it, outermost first
    pages: list[int]
    boxes: list[tuple[int, Box]]  # each with its page


def to_chunks(model: DocumentModel, options: Options) -> list[Chunk]:
    return _Chunker(model, options).chunks()


def to_json_lines(model: DocumentModel, options: Options, source: str) -> str:
    return "".join(
        json_line(
            {
                "source": source,
                "index": index,
                "headings": chunk.headings,
                "pages": chunk.pages,
                "boxes": [{"page": page, "box": rounded(box)} for page, box in chunk.boxes],
                "text": chunk.text,
            }
        )
        for index, chunk in enumerate(to_chunks(model, options))
    )


class _Chunker:
    def __init__(self, model: DocumentModel, options: Options) -> None:
        self.model = model
        self.options = replace(options, page_markers=False)
        self.limit = options.chunk_size

    def chunks(self) -> list[Chunk]:
        # A footnote's reference and its text may fall in different chunks, so they are not linked.
        blocks = [replace(block, note="") if block.note else block for block in self.model.blocks]
        chunks: list[Chunk] = []
        path: list[Block] = []
        held: list[Block] = []
        size = 0
        for block, length in self._fitting(blocks, self.limit):
            goes_deeper = bool(held) and held[-1].role == "heading" and held[-1].level < block.level
            if held and (size + length > self.limit or (block.role == "heading" and not goes_deeper)):
                chunks.append(self._chunk(held, path))
                held, size = [], 0
            if block.role == "heading":
                path = [*(outer for outer in path if outer.level < block.level), block]
            held.append(block)
            size += length
        return [*chunks, self._chunk(held, path)] if held else chunks

    def _pieces(self, blocks: list[Block]) -> list[str]:
        return markdown_blocks(DocumentModel(self.model.info, [], blocks), self.options)

    def _fitting(self, blocks: list[Block], limit: int) -> Iterator[tuple[Block, int]]:
        """Each block that has any text, cut up if it must be, and the room that it takes."""
        above = 0  # headings must fit in one chunk with the start of their text
        for block, piece in zip(blocks, self._pieces(blocks), strict=True):
            length = len(piece.rstrip("\n"))
            room = limit if block.role == "heading" else max(limit - above, limit // 2)
            if length > room and (parts := cut_block(block, room / length)):
                yield from self._fitting(parts, room)
            elif length:
                yield block, length + len(_GAP)
            above = above + length + len(_GAP) if block.role == "heading" else 0

    def _chunk(self, blocks: list[Block], path: list[Block]) -> Chunk:
        boxes = list(dict.fromkeys((part.page, part.box) for block in blocks for part in block.parts))
        headings = [flat_text(labelled(heading)) for heading in path]
        return Chunk("".join(self._pieces(blocks)).rstrip("\n"), headings, sorted({page for page, _ in boxes}), boxes)
