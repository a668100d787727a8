"""The three ways to a table. Each returns the tables and the fragments that are in none of them."""

import logging
from statistics import median

from broadsheet.model.corrections import DrawTable
from broadsheet.model.geometry import Box, union
from broadsheet.model.lines import Line, Sheet
from broadsheet.model.table import Table
from broadsheet.options import Options
from broadsheet.tables.aligned import find_runs
from broadsheet.tables.grid import draft_table, find_slots, finish_table
from broadsheet.tables.manual import manual_table
from broadsheet.tables.regions import FragmentIndex, find_regions
from broadsheet.tables.rulings import Rulings, rulings_of
from broadsheet.tables.verdict import confidence, objection

log = logging.getLogger(__name__)

Found = tuple[list[Table], list[Line]]


def find_drawn_tables(fragments: list[Line], sheet: Sheet, options: Options) -> Found:
    """Tables that tags, rules or shades mark out, anywhere on the page."""
    content = sheet.content
    if len(fragments) < 2 or len(content.rules) + 2 * len(content.fills) < 2:
        return [], fragments
    rulings = rulings_of(content)
    index = FragmentIndex(fragments)
    em = median([fragment.size for fragment in fragments])
    tables = []
    for region in sorted(find_regions(rulings, index, em), key=lambda each: -each.box.area):
        inside = index.inside(region.box)
        if len(inside) > 1 and (table := _table(inside, region.box, rulings, sheet, options, drawn=True)):
            tables.append(table)
            index.taken.update(inside)
    return tables, [fragment for fragment in fragments if fragment not in index.taken]


def find_aligned_tables(fragments: list[Line], sheet: Sheet, options: Options) -> Found:
    """Tables that only their white space marks out, in one flow of text."""
    runs = find_runs(fragments, options)
    if not runs:
        return [], fragments
    rulings = rulings_of(sheet.content)
    tables = []
    taken: set[Line] = set()
    for run in runs:
        if table := _table(run, union(run), rulings, sheet, options, drawn=False):
            tables.append(table)
            taken.update(run)
    return tables, [fragment for fragment in fragments if fragment not in taken]


def build_manual_table(fragments: list[Line], sheet: Sheet, options: Options, correction: DrawTable) -> Found:
    """The table in a box that the user drew."""
    return manual_table(fragments, sheet, options, correction)


def _table(
    fragments: list[Line], box: Box, rulings: Rulings, sheet: Sheet, options: Options, drawn: bool
) -> Table | None:
    page = sheet.content.number
    draft = draft_table(fragments, box, rulings.within(box.grown(1)), sheet, options)
    if len(draft.columns) < options.table_min_columns:
        return None
    slots, header_rows = find_slots(draft, sheet)
    if what := objection(draft, slots, sheet.content, drawn):
        log.debug("page %d: no table at (%.0f, %.0f, %.0f, %.0f): it is %s", page, *box, what)
        return None
    table = finish_table(draft, slots, header_rows, page, "ruled" if drawn else "whitespace")
    table.confidence = confidence(draft, slots, drawn)
    log.debug("page %d: grid at (%.0f, %.0f, %.0f, %.0f), confidence %.2f", page, *box, table.confidence)
    if table.row_count < options.table_min_rows and not draft.walled:
        return None
    return table if table.confidence >= options.table_min_confidence else None
