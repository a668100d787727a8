"""Dense forms and charts are known by their rules. Parts of them line up, but are no tables."""

from weakref import WeakKeyDictionary

from broadsheet.model.geometry import Box, shared_area
from broadsheet.model.lines import Sheet
from broadsheet.tables.draft import Draft

FEWEST_CELLS = 100  # more than the labels of a diagram
SMALLEST = 0.4  # of the page
PLOT_SHARE = 0.15  # of the grid: more than a small chart in one cell
FEW_ROWS = 3
CLEAN_GRID = 0.85  # confidence: only such a table stands out among the boxes of a form

_forms: WeakKeyDictionary[Sheet, list[Box]] = WeakKeyDictionary()
_charts: WeakKeyDictionary[Sheet, list[Box]] = WeakKeyDictionary()


def note_chart(plot: Box, sheet: Sheet) -> None:
    _charts.setdefault(sheet, []).append(plot)


def is_part_of_chart(draft: Draft, sheet: Sheet) -> bool:
    """Its cells stand on and around a plot, as the scale and the legend do."""
    return any(
        shared_area(plot, draft.box) > PLOT_SHARE * draft.box.area and draft.box.holds_centre_of(plot)
        for plot in _charts.get(sheet, ())
    )


def note_refusal(draft: Draft, cells: int, sheet: Sheet) -> None:
    """The largest sets of rules are tried first, so a form is known before any of its parts."""
    content = sheet.content
    if draft.walled and cells > FEWEST_CELLS and draft.box.area > SMALLEST * content.width * content.height:
        _forms.setdefault(sheet, []).append(draft.box)


def is_part_of_form(draft: Draft, rows: int, trust: float, sheet: Sheet) -> bool:
    if rows > 2 and draft.floors.count(draft.every_column) == rows - 1 == len(draft.strips) - 1:
        return False  # one line to a row, and each ruled right across
    doubtful = trust < CLEAN_GRID and (draft.walled or rows <= FEW_ROWS)
    return doubtful and any(box.holds_centre_of(draft.box) for box in _forms.get(sheet, ()))
