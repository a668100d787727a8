"""The structure tree of a tagged PDF, climbed from each page's content so that no other part of it is parsed."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from broadsheet.model.content import Ints, Tag, TagCell
from broadsheet.pdf import limits
from broadsheet.pdf.drawing.recording import Mark
from broadsheet.pdf.storage.objects import Dictionary, Ref, Value, resolve, tree_entries

ARTIFACT = Tag("Artifact", -1)
WIDEST_SPAN = 1000
_HEADINGS = {"Title", "H", *(f"H{level}" for level in range(1, 7))}
# These keep their role whatever paragraphs they hold.
_HOLDERS = {"LI", "TD", "TH", "TOCI", "Caption", "Figure", "Formula", "Note", "FENote", "BlockQuote", "Artifact"}
_GROUPS = {
    "Document",
    "Part",
    "Art",
    "Sect",
    "Div",
    "Aside",
    "L",
    "Table",
    "THead",
    "TBody",
    "TFoot",
    "TR",
    "TOC",
    "Index",
}
_INLINE = {"Span", "Link", "Lbl", "LBody", "Reference", "Quote", "Em", "Strong", "Sub", "Annot", "Form", "NonStruct"}
_STANDARD = {"P", "Code", "BibEntry", *_HEADINGS, *_HOLDERS, *_GROUPS, *_INLINE}


class Element(NamedTuple):
    """What an element passes down to its content."""

    tag: Tag | None  # None among the groups above any block
    place: tuple[int, ...] = ()  # of that block: its index among its siblings, after those of its ancestors
    path: tuple[int, ...] = ()  # the same for the element itself
    lists: int = 0
    sections: int = 0
    table: Ref | None = None
    cell: TagCell | None = None


_ROOT = Element(None)


class StructureTree:
    def __init__(self, catalog: Dictionary) -> None:
        self._root = catalog.child("StructTreeRoot")
        self._elements: dict[int, Element] = {}
        self._roles: dict[str, str] = {}
        self._child_indices: dict[int, dict[int, int]] = {}
        self._grids: dict[int, dict[int, TagCell]] = {}

    def __bool__(self) -> bool:
        return "K" in self._root

    @cached_property
    def _parents(self) -> dict[Value, Value]:
        return dict(tree_entries(self._root.child("ParentTree"), "Nums"))

    def tags_of(self, marks: list[Mark], used: list[int]) -> tuple[list[Tag], Ints]:
        """The tags of a page, and for each mark the index of its tag, or -1. Only `used` marks are looked up."""
        found = {index: element for index in used if (element := self._owner(marks[index])) and element.tag}
        blocks = sorted({element.place: element.tag for element in found.values() if element.tag}.items())
        numbers = {place: number for number, (place, _) in enumerate(blocks)}
        tags = [Tag(tag.role, tag.element, order, tag.list_depth, tag.cell) for order, (_, tag) in enumerate(blocks)]
        indices = np.full(len(marks), -1, np.intp)
        indices[list(found)] = [numbers[element.place] for element in found.values()]
        if artifacts := [index for index in used if marks[index].artifact and index not in found]:
            indices[artifacts] = len(tags)
            tags.append(ARTIFACT._replace(order=len(tags)))
        return tags, indices

    def _owner(self, mark: Mark) -> Element | None:
        if mark.content_id < 0 or not self._root:
            return None
        owners = resolve(self._parents.get(mark.parents_key))
        if type(owners) is not list or mark.content_id >= len(owners):
            return None
        return self._element(owners[mark.content_id], limits.TREE_DEPTH)

    def _element(self, reference: Value, depth: int) -> Element:
        if type(reference) is not Ref or not depth:
            return _ROOT
        if reference.number not in self._elements:
            entries = resolve(reference)
            is_element = isinstance(entries, Dictionary) and "S" in entries
            self._elements[reference.number] = self._describe(reference, entries, depth) if is_element else _ROOT
        return self._elements[reference.number]

    def _describe(self, reference: Ref, entries: Dictionary, depth: int) -> Element:
        outer, role, number = self._element(entries.get("P"), depth - 1), self._role(entries), reference.number
        holder = outer.tag.role if outer.tag else ""
        if holder and role not in _HEADINGS and role not in _GROUPS and role not in _HOLDERS:
            # Paragraphs in a cell, a note or a quotation stay apart. In the other holders they are one block.
            if role != "P" or holder not in ("TD", "TH", "BlockQuote", "P"):
                return outer
            role = holder
        elif role in ("Figure", "Formula") and holder and holder not in _HOLDERS:
            return outer  # inside a line of text
        path = (*outer.path, self._index_in(entries.child("P"), number))
        lists, sections = outer.lists + (role == "L"), outer.sections + (role == "Sect")
        table = reference if role == "Table" else outer.table
        cell = self._grid(table).get(number, outer.cell) if table and role in ("TD", "TH") else outer.cell
        if role in _GROUPS and not (holder and role == "Div"):
            return Element(None, path, path, lists, sections, table, cell)
        if role == "Div":
            return outer._replace(path=path)
        if role == "H":
            role = f"H{min(max(sections, 1), 6)}"
        elif role in _INLINE or role not in _STANDARD:
            role = "Span"  # no block holds it, so it says nothing of paragraphs
        return Element(Tag(role, number, 0, lists, cell), path, path, lists, sections, table, cell)

    def _role(self, entries: Dictionary) -> str:
        name = entries.name("S")
        if name not in self._roles:
            role, role_map = name, self._root.child("RoleMap")
            for _ in range(limits.TREE_DEPTH):
                if role in _STANDARD or role not in role_map:
                    break
                role = role_map.name(role)
            self._roles[name] = role
        return self._roles[name]

    def _index_in(self, parent: Dictionary, number: int) -> int:
        if id(parent) not in self._child_indices:
            children = enumerate(parent.array("K"))
            self._child_indices[id(parent)] = {child.number: index for index, child in children if type(child) is Ref}
        indices = self._child_indices[id(parent)]
        return indices.get(number, len(indices) + number)

    def _members(self, parent: Dictionary, roles: tuple[str, ...], depth: int = 2) -> list[tuple[int, Dictionary]]:
        """The children with one of the roles, looking through wrappers such as TBody."""
        members = []
        for child in parent.array("K"):
            if type(child) is Ref and isinstance(entries := resolve(child), Dictionary):
                if self._role(entries) in roles:
                    members.append((child.number, entries))
                elif depth and self._role(entries) in ("THead", "TBody", "TFoot", "NonStruct", "Div"):
                    members += self._members(entries, roles, depth - 1)
        return members

    def _grid(self, table: Ref) -> dict[int, TagCell]:
        if table.number not in self._grids:
            cells = self._grids[table.number] = {}
            free_from: dict[int, int] = {}  # by column: the first row that no cell above reaches into
            for row, (_, entries) in enumerate(self._members(resolve(table), ("TR",))):
                column = 0
                for number, cell in self._members(entries, ("TD", "TH")):
                    while free_from.get(column, 0) > row:
                        column += 1
                    rows, columns = self._spans(cell)
                    cells[number] = TagCell(table.number, row, column, rows, columns, self._role(cell) == "TH")
                    if rows > 1:
                        free_from.update(dict.fromkeys(range(column, column + columns), row + rows))
                    column += columns
        return self._grids[table.number]

    def _spans(self, cell: Dictionary) -> tuple[int, int]:
        attributes = cell.children("A")
        for name in cell.array("C"):
            attributes += self._root.child("ClassMap").children(name) if type(name) is str else []
        rows = columns = 1
        for each in attributes:
            rows, columns = max(rows, each.integer("RowSpan")), max(columns, each.integer("ColSpan"))
        return min(rows, WIDEST_SPAN), min(columns, WIDEST_SPAN)
