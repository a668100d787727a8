"""Phase two: from analysed pages to the blocks of one document."""

from collections.abc import Iterable
from dataclasses import replace

from broadsheet.model.blocks import Block, DocumentModel, Part
from broadsheet.model.content import FileInfo
from broadsheet.model.geometry import Box
from broadsheet.model.page import Page, Passage
from broadsheet.model.text import Span
from broadsheet.options import Options
from broadsheet.structure.body import Body, measure_body
from broadsheet.structure.continued_tables import join_continued_tables
from broadsheet.structure.drafts import Draft, Leaf, drafts_of
from broadsheet.structure.furniture import remove_furniture
from broadsheet.structure.heading_signs import BookmarkIndex
from broadsheet.structure.headings import join_chapter_numbers, mark_headings
from broadsheet.structure.hyphens import Hyphenation
from broadsheet.structure.joining import join_parts
from broadsheet.structure.lists import mark_list_items
from broadsheet.structure.notes import link_footnotes, mark_footnotes
from broadsheet.structure.outline import assign_levels
from broadsheet.structure.roles import apply_chosen_roles, mark_plain_roles, mark_quotes
from broadsheet.structure.run_in import split_run_in_headings
from broadsheet.structure.spans import SpanWriter
from broadsheet.structure.writing import write_ahead, write_block


class Intake:
    """Does what needs one page alone as the pages arrive, in any order, while other workers are still busy."""

    def __init__(self, pages: Iterable[Page] = ()) -> None:
        self.writer = SpanWriter(Hyphenation())
        self.drafts: dict[Leaf, list[Draft]] = {}
        for page in pages:
            self.add(page)

    def add(self, page: Page) -> None:
        self.writer.hyphenation.add(page)
        leaf = Leaf(page)
        self.drafts[leaf] = _placeholder(leaf) + drafts_of(leaf)
        for draft in self.drafts[leaf]:
            write_ahead(draft, self.writer)


def build_model(info: FileInfo, intake: Intake, options: Options) -> DocumentModel:
    """It uses the intake up."""
    leaves = sorted(intake.drafts, key=lambda leaf: leaf.page.number)
    pages = [leaf.page for leaf in leaves]
    drafts = remove_furniture([intake.drafts[leaf] for leaf in leaves], options)
    body, bookmarks = measure_body(drafts), BookmarkIndex(info.bookmarks)

    apply_chosen_roles(drafts, options)
    mark_plain_roles(drafts, body)
    mark_footnotes(drafts, body)
    mark_headings(drafts, body, bookmarks)
    drafts = join_chapter_numbers(drafts)
    drafts = split_run_in_headings(drafts, body, bookmarks)
    assign_levels(drafts, bookmarks)
    mark_list_items(drafts)
    mark_quotes(drafts)
    writer = _writer_for(body, intake.writer, drafts)
    drafts = join_parts(drafts, body)

    blocks = [_placeholder_block(d) if d.role == "placeholder" else write_block(d, writer) for d in drafts]
    link_footnotes(blocks)
    blocks, repeated_headers = join_continued_tables(blocks, pages)

    by_number = {leaf.page.number: leaf for leaf in leaves}
    for entry in repeated_headers:
        by_number[entry.page].aside.append(entry)
    finished = [replace(leaf.page, aside=leaf.page.aside + leaf.aside) for leaf in leaves]
    return DocumentModel(info, finished, blocks, [*info.warnings, *[w for page in pages for w in page.warnings]])


def _writer_for(body: Body, usual: SpanWriter, drafts: list[Draft]) -> SpanWriter:
    """Only now is it known whether the document is typewritten, and so has to be written anew."""
    if not body.style.mono:
        return usual
    for draft in drafts:
        draft.written = None
    return SpanWriter(usual.hyphenation, typewritten=True)


def _placeholder(leaf: Leaf) -> list[Draft]:
    """A page whose content is missing says so in the output."""
    page = leaf.page
    if page.needs_ocr and page.source != "ocr":
        text = f"Page {page.number} needs OCR ({page.needs_ocr})."
    elif any(warning.code == "unreadable-page" for warning in page.warnings):
        text = f"Page {page.number} could not be read{' in full' if page.items else ''}."
    else:
        return []
    box = Box(0, 0, page.width, page.height)
    return [Draft("placeholder", leaf, Passage([], box, box, -2), text)]


def _placeholder_block(draft: Draft) -> Block:
    return Block("placeholder", [Span(draft.text)], [Part(draft.leaf.page.number, draft.passage.box, [])])
