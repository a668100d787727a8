"""Drafts: blocks while their roles and extents are still being decided."""

from dataclasses import dataclass, field, replace

from broadsheet.layout.frames import turn_content
from broadsheet.model.blocks import Block, Role
from broadsheet.model.content import PageContent, SetAside
from broadsheet.model.geometry import union
from broadsheet.model.lines import Line, Sheet
from broadsheet.model.page import Figure, Page, Passage
from broadsheet.model.table import Table
from broadsheet.structure.spans import Written

CENTRED_INDENT = 1.5  # em: less may be the indent of a full first line


@dataclass(eq=False)
class Leaf:
    """A page during assembly. It collects what is set aside, since the analysed page must not change."""

    page: Page
    aside: list[SetAside] = field(default_factory=list)
    _sheets: dict[int, Sheet] = field(default_factory=dict)

    def sheet(self, angle: int = 0) -> Sheet:
        if angle not in self._sheets:
            page = self.page
            self._sheets[angle] = Sheet(
                turn_content(PageContent(page.number, page.width, page.height, page.words), angle)
            )
        return self._sheets[angle]


@dataclass(slots=True, eq=False)
class Draft:
    role: Role
    leaf: Leaf
    passage: Passage  # for a table or figure, a passage without lines that marks its place
    text: str
    item: Table | Figure | None = None
    level: int = 0
    label: str = ""
    sequels: list["Draft"] = field(default_factory=list)  # the drafts that continue this one
    fixed: bool = False  # the user chose the role
    displayed: bool = False  # no heading, but set like one, so no paragraph runs on past it
    written: Written | None = None  # ahead of time
    block: Block | None = None  # of a table, likewise
    lines: list[Line] = field(init=False)
    sheet: Sheet = field(init=False, repr=False)
    main: Line = field(init=False, repr=False)  # the line that shows the passage's type best, if it has any

    def __post_init__(self) -> None:
        lines = self.lines = self.passage.lines
        self.sheet = self.leaf.sheet(self.passage.angle)
        most = -1
        for line in lines[:3]:
            if (weight := len(line.text) + 30 * line.uniform) > most:
                self.main, most = line, weight

    @property
    def last(self) -> "Draft":
        return self.sequels[-1] if self.sequels else self

    @property
    def is_centred(self) -> bool:
        """In its column. The last line shows it, since the others may fill the width."""
        line, column = self.lines[-1], self.passage.column
        return line.x0 - column.x0 > CENTRED_INDENT * line.size and (
            abs(line.x0 + line.x1 - column.x0 - column.x1) < line.size
        )

    def shares_flow(self, other: "Draft") -> bool:
        return self.leaf is other.leaf and self.passage.flow == other.passage.flow

    def with_lines(self, lines: list[Line], role: Role) -> "Draft":
        """A draft for some of this one's text."""
        passage = self.passage
        above = passage.space_above if lines[0].words[0] == passage.lines[0].words[0] else 0.0
        box = passage.box if passage.angle else union(lines)
        return text_draft(self.leaf, replace(passage, lines=lines, box=box, space_above=above), role)


def text_draft(leaf: Leaf, passage: Passage, role: Role = "paragraph") -> Draft:
    return Draft(role, leaf, passage, " ".join([line.text for line in passage.lines]))


def drafts_of(leaf: Leaf) -> list[Draft]:
    return [
        text_draft(leaf, item)
        if isinstance(item, Passage)
        else Draft(
            "table" if isinstance(item, Table) else "figure", leaf, Passage([], item.box, item.box, -2), "", item
        )
        for item in leaf.page.items
    ]
