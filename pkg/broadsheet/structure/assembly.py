"""Phase two: from analysed pages to the blocks of one document."""

from collections.abc import Iterable
from dataclasses import replace

from broadsheet.model.blocks import Block, DocumentModel, Part
from broadsheet.model.content import FileInfo
from broadsheet.model.geometry import Box
from broadsheet.model.page import Page, Passage
from broadsheet.model.text import Span
from broadsheet.options import Options
from broadsheet.structure.body import measure_body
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
from broadsheet.structure.writing import write_block


def build_model(info: FileInfo, arriving: Iterable[Page], options: Options) -> DocumentModel:
    """What needs one page alone is done as it arrives, while other processes are still at work."""
    hyphenation, drafted = Hyphenation(), []
    for leaf in map(Leaf, arriving):
        hyphenation.add(leaf.page)
        drafted.append((leaf, _placeholder(leaf) + drafts_of(leaf)))
    drafted.sort(key=lambda each: each[0].page.number)
    leaves, pages = [leaf for leaf, _ in drafted], [leaf.page for leaf, _ in drafted]

    drafts = remove_furniture([drafts for _, drafts in drafted], options)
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
    drafts = join_parts(drafts, body)

    writer = SpanWriter(body, hyphenation)
    blocks = [_placeholder_block(d) if d.role == "placeholder" else write_block(d, writer) for d in drafts]
    link_footnotes(blocks)
    blocks, repeated_headers = join_continued_tables(blocks, pages)

    by_number = {leaf.page.number: leaf for leaf in leaves}
    for entry in repeated_headers:
        by_number[entry.page].aside.append(entry)
    finished = [replace(leaf.page, aside=leaf.page.aside + leaf.aside) for leaf in leaves]
    return DocumentModel(info, finished, blocks, [*info.warnings, *[w for page in pages for w in page.warnings]])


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
