"""A dense form is one large set of boxes that make no grid. Parts of it line up, but are no tables."""

from weakref import WeakKeyDictionary

from broadsheet.model.geometry import Box
from broadsheet.model.lines import Sheet
from broadsheet.tables.draft import Draft

FEWEST_CELLS = 100  # more than the labels of a diagram
SMALLEST = 0.4  # of the page
FEW_ROWS = 3
CLEAN_GRID = 0.85  # confidence: only such a table stands out among the boxes of a form

_forms: WeakKeyDictionary[Sheet, list[Box]] = WeakKeyDictionary()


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
