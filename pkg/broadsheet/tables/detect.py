"""The three ways to a table. Each returns the tables and the fragments that are in none of them."""

import logging
from statistics import median

from broadsheet.model.corrections import DrawTable
from broadsheet.model.geometry import Box, union
from broadsheet.model.lines import Line, Sheet
from broadsheet.model.table import Table, TableMethod
from broadsheet.options import Options
from broadsheet.tables.aligned import find_runs
from broadsheet.tables.bands import Region
from broadsheet.tables.confidence import confidence
from broadsheet.tables.draft import Draft, Slot, row_count
from broadsheet.tables.drawings import has_axis
from broadsheet.tables.extent import grown, has_cells_beside, is_captioned, rows_below, under_header_rule
from broadsheet.tables.forms import is_part_of_form, note_refusal
from broadsheet.tables.grid import draft_table, find_slots, finish_table
from broadsheet.tables.index import FragmentIndex
from broadsheet.tables.manual import followed, manual_table
from broadsheet.tables.regions import find_regions, may_mark_table
from broadsheet.tables.rulings import rulings_of
from broadsheet.tables.tagged import objection_to_tags, tagged_draft, tagged_groups
from broadsheet.tables.totals import amounts_end, take_totals
from broadsheet.tables.trimming import seam_between_tables, stacked_tables, trimmed
from broadsheet.tables.verdict import first_objection, is_ruled_column, objection

log = logging.getLogger(__name__)

Found = tuple[list[Table], list[Line]]


def find_drawn_tables(fragments: list[Line], sheet: Sheet, options: Options) -> Found:
    """Tables that rules, shades or tags mark out, anywhere on the page.

    A lattice is what the reader sees, so it comes first. Tags come next, as they know more than level rules do.
    """
    content = sheet.content
    ruled = len(content.rules) + len(content.fills) + len(content.curves) > 0
    if len(fragments) < 2 or not (ruled or content.words.tags):
        return [], fragments
    groups = tagged_groups(fragments) if content.words.tags else []
    if not rulings_of(sheet).level and not groups:
        return [], fragments
    em = median([fragment.size for fragment in fragments])
    if not groups and not may_mark_table(rulings_of(sheet), em):
        return [], fragments
    search = _Search(fragments, sheet, options)
    regions = sorted(find_regions(search.rulings, search.index, em), key=_precedence)
    for region in regions:
        if region.lattice:
            search.try_region(region, em)
    for group in groups:
        search.try_tagged(group)
    for region in regions:
        if not region.lattice:
            search.try_region(region, em)
    return search.result(fragments)


def find_aligned_tables(fragments: list[Line], sheet: Sheet, options: Options) -> Found:
    """Tables that only their white space marks out, in one flow of text."""
    runs = find_runs(fragments, sheet, options)
    if not runs:
        return [], fragments
    search = _Search(fragments, sheet, options)
    for run in runs:
        if free := [line for line in run if line not in search.taken]:
            box = union(free)
            search.try_box(free, box, "whitespace", is_captioned(box, search.index, free[0].size))
    return search.result(fragments)


def build_manual_table(fragments: list[Line], sheet: Sheet, options: Options, correction: DrawTable) -> Found:
    """The table in a box that the user drew."""
    if correction.follow:
        box = correction.box
        beside = [line for line in fragments if line.x1 > box.x0 and line.x0 < box.x1]
        drawn, rest = find_drawn_tables(beside, sheet, options)
        correction = followed(correction, drawn + find_aligned_tables(rest, sheet, options)[0])
    return manual_table(fragments, sheet, options, correction)


def _precedence(region: Region) -> tuple[bool, float, float]:
    """The largest first; but two tables side by side before the one that their rules would make if joined."""
    return region.bridged or not region.box.height, -region.box.area, -region.box.width


class _Search:
    def __init__(self, fragments: list[Line], sheet: Sheet, options: Options) -> None:
        self.sheet, self.options, self.rulings = sheet, options, rulings_of(sheet)
        self.tables: list[Table] = []
        self.taken: set[Line] = set()
        self.index = FragmentIndex(fragments, self.taken)

    def result(self, fragments: list[Line]) -> Found:
        return self.tables, [line for line in fragments if line not in self.taken] if self.taken else fragments

    def try_region(self, region: Region, em: float) -> None:
        index = self.index
        if region.box.height == 0:
            fragments = under_header_rule(region.box, index, self.sheet, self.options, em)
            box: Box | None = union([region.box, *fragments])
        elif has_axis(region.box, self.rulings, index, em):
            self._refuse(region.box, "it has an axis")
            return
        else:
            box = grown(region, index, em)
            fragments = index.inside(box) if box else []
        if box and len(fragments) > 1:
            self.try_box(fragments, box, "ruled", is_captioned(box, index, em))

    def _refuse(self, box: Box, why: str) -> None:
        log.debug("page %d: no table at (%.0f, %.0f, %.0f, %.0f): %s", self.sheet.content.number, *box, why)

    def try_tagged(self, fragments: list[Line]) -> None:
        if self.taken.isdisjoint(fragments) and (found := tagged_draft(fragments, self.sheet)):
            self._judge(fragments, *found, "tagged")

    def try_box(
        self, fragments: list[Line], box: Box, method: TableMethod, captioned: bool = False, trim: bool = True
    ) -> None:
        if len(fragments) < 2:
            return
        draft = draft_table(fragments, box, self.rulings.within(box.grown(1)), self.sheet, self.options)
        draft.captioned = captioned
        if trim and (parts := stacked_tables(draft)):
            for part in parts:
                self.try_box([line for line in fragments if part.holds_centre_of(line)], part, method, captioned)
        elif trim and (inner := trimmed(draft)):
            self.try_box(
                [line for line in fragments if inner.holds_centre_of(line)], inner, method, captioned, trim=False
            )
        elif method == "whitespace" and (x := seam_between_tables(draft)):
            for side in ([line for line in fragments if line.x0 < x], [line for line in fragments if line.x0 >= x]):
                self.try_box(side, union(side), method)
        elif len(draft.columns) > 1 or (is_ruled_column(draft) and not has_cells_beside(draft, self.index)):
            if what := first_objection(draft):
                note_refusal(draft, sum(map(len, draft.strips)), self.sheet)
                self._refuse(draft.box, f"it is {what}")
            else:
                self._judge(fragments, draft, *find_slots(draft, self.sheet), method)

    def _judge(
        self, fragments: list[Line], draft: Draft, slots: list[Slot], header_rows: int, method: TableMethod
    ) -> None:
        options, content = self.options, self.sheet.content
        rows, columns = row_count(slots), len(draft.columns)
        # A box with rules in it is a table even with one row or column, unless more than the usual two are asked for.
        if any(
            size < least > 2 for size, least in ((rows, options.table_min_rows), (columns, options.table_min_columns))
        ):
            return
        what = (
            objection_to_tags(draft, slots)
            if method == "tagged"
            else objection(draft, slots, rows, content, method == "ruled")
        )
        trust = 0.0 if what else confidence(draft, slots, header_rows, method, options)
        if what:
            note_refusal(draft, len(slots), self.sheet)
        elif is_part_of_form(draft, rows, trust, self.sheet):
            what = "a piece of a form"
        if what or trust < options.table_min_confidence:
            self._refuse(draft.box, f"it is {what}" if what else f"its confidence is only {trust:.2f}")
            return
        table = finish_table(draft, slots, header_rows, content.number, method)
        self.taken.update(fragments)
        if method != "tagged" and (end := amounts_end(table)):
            self.taken.update(take_totals(table, end, rows_below(table.box, self.index, draft.em), draft.em))
        table.confidence, table.reason = trust, _reason(draft, method, rows)
        log.debug(
            "page %d: table at (%.0f, %.0f, %.0f, %.0f), confidence %.2f. %s",
            table.page,
            *table.box,
            trust,
            table.reason,
        )
        self.tables.append(table)


def _reason(draft: Draft, method: TableMethod, rows: int) -> str:
    size = f"{rows} {'row' if rows == 1 else 'rows'} and {len(draft.columns)} columns"
    if method == "tagged":
        return f"The file's tags declare {size}, and the words stand where the tags say."
    if draft.walled:
        return f"Rules or shades divide it into {size}."
    bounds = "Rules or shades bound it, and white" if method == "ruled" else "White"
    return f"{bounds} corridors run through it, giving {size}."
