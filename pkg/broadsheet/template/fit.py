"""Whether corrections made on one file fit another."""

from collections.abc import Iterator, Sequence

import numpy as np

from broadsheet.model.content import Notice
from broadsheet.model.corrections import DrawTable, SetGutters
from broadsheet.model.geometry import centred_in, x_overlap
from broadsheet.model.page import Page
from broadsheet.model.table import Table
from broadsheet.options import Options
from broadsheet.page_ranges import name_pages

SIZE_TOLERANCE = 0.01  # producers round a paper size differently; A4 and Letter are 3% apart
CUT_DEPTH = 0.25  # em: a divider that only grazes a word has not cut it
CUT_SHARE = 0.25  # of the lines; a title or a note across the columns is cut by any divider
MIN_CUTS = 2


def mismatches(pages: Sequence[Page], page_count: int, options: Options) -> list[Notice]:
    if not options.corrections:
        return []
    notices = [*_missing_pages(page_count, options), *_other_sizes(pages, options), *_empty_tables(pages, options)]
    for page in pages:
        notices += _cut_text(page, options)
    return notices


def _notice(problem: str, page: int | None = None, table: Table | None = None) -> Notice:
    return Notice("template-mismatch", f"A correction does not fit: {problem}.", page, table.box if table else None)


def _missing_pages(page_count: int, options: Options) -> Iterator[Notice]:
    if missing := [each.page for each in options.corrections if each.page and each.page > page_count]:
        yield _notice(f"it is for {name_pages(missing)}, but the last page is {page_count}")


def _other_sizes(pages: Sequence[Page], options: Options) -> Iterator[Notice]:
    if options.template_page_size is None:
        return
    width, height = options.template_page_size
    numbers = {each.page for each in options.corrections}
    corrected = [page for page in pages if None in numbers or page.number in numbers]
    other = [
        page for page in corrected if max(abs(page.width / width - 1), abs(page.height / height - 1)) > SIZE_TOLERANCE
    ]
    # Corrections for single pages may rightly have been made on pages of several sizes.
    if other and (None in numbers or len(other) == len(corrected)):
        found = f"{other[0].width:.0f} × {other[0].height:.0f} pt ({name_pages(page.number for page in other)})"
        yield _notice(f"it was made on a page of {width:.0f} × {height:.0f} pt, not {found}", other[0].number)


def _drawn_tables(page: Page) -> list[Table]:
    return [table for table in page.tables if table.method == "manual"]


def _empty_tables(pages: Sequence[Page], options: Options) -> Iterator[Notice]:
    for drawn in options.corrections:
        if isinstance(drawn, DrawTable):
            chosen = [page for page in pages if drawn.page in (None, page.number)]
            found = (x_overlap(table.box, drawn.box) > 0 for page in chosen for table in _drawn_tables(page))
            if chosen and not any(found):
                yield _notice("there is no table where one was drawn", chosen[0].number)


def _cut_text(page: Page, options: Options) -> Iterator[Notice]:
    words = page.words
    for table in _drawn_tables(page):
        rows = (words.boxes[:, 1] < table.box.bottom) & (words.boxes[:, 3] > table.box.top)
        lines = _line_count(words.boxes[centred_in(words.boxes, table.box)])
        if not table.angle and _cuts_lines(page, rows, table.column_edges, lines):
            yield _notice(f"on page {page.number}, the table's dividers run through text", page.number, table)
    for each in options.corrections_for(page.number, SetGutters):
        if _cuts_lines(page, words.angle == 0, each.gutters, _line_count(words.boxes)):
            yield _notice(f"on page {page.number}, the column gutters run through text", page.number)


def _line_count(boxes: np.ndarray) -> int:
    return len(np.unique(boxes[:, 3].round()))


def _cuts_lines(page: Page, chosen: np.ndarray, dividers: Sequence[float], line_count: int) -> bool:
    boxes, depth = page.words.boxes[chosen], CUT_DEPTH * page.words.size[chosen]
    xs = np.sort(dividers)
    cut = np.searchsorted(xs, boxes[:, 0] + depth) < np.searchsorted(xs, boxes[:, 2] - depth)
    return _line_count(boxes[cut]) >= max(MIN_CUTS, CUT_SHARE * line_count)
