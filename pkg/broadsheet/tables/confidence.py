"""How far a table can be trusted."""

import re

from broadsheet.model.geometry import axis_offset
from broadsheet.model.table import TableMethod
from broadsheet.options import Options
from broadsheet.tables.draft import Draft, Slot, has_bold_header, is_blank_sheet, is_row_of_amounts, row_count
from broadsheet.tables.header import MOST_LINES
from broadsheet.tables.pieces import Piece
from broadsheet.tables.sequence import is_set_in_cells
from broadsheet.tables.wording import is_numbered

ENOUGH_EVIDENCE = 3.4  # two columns need five rows of words, or three of figures
LONE_ROW = 0.6  # no other row confirms its columns
LABEL_LINES = 4
SAMPLE = 80  # cells beyond the first two rows
_WHOLE_PART = re.compile(r"\D*\d+(?:,\d{3})*")


def confidence(draft: Draft, slots: list[Slot], header_rows: int, method: TableMethod, options: Options) -> float:
    """Below one half, the grid may be a coincidence. Above it, the less that had to be guessed the higher."""
    rows: list[list[Slot]] = [[] for _ in range(row_count(slots))]
    for slot in slots:
        rows[slot.row].append(slot)
    real = _existence(draft, slots, rows, method, options)
    if real > 0.5 and method != "tagged":
        real = 0.5 + (real - 0.5) * _certainty(draft, slots, rows, header_rows)
    return round(real, 2)


def _existence(draft: Draft, slots: list[Slot], rows: list[list[Slot]], method: TableMethod, options: Options) -> float:
    """Every further row and column that lines up makes a coincidence less likely, and figures more than words."""
    count = len(draft.columns)
    paired = sum([len(row) > 1 for row in rows])
    if method == "tagged" or (method == "ruled" and (draft.walled or is_blank_sheet(draft))):
        return 0.99 if paired or len(rows) > 2 else 0.3
    if len(rows) == 1 and is_row_of_amounts(draft):
        return LONE_ROW
    figures = sum([slot.pieces[0].figure for slot in slots if slot.first]) / len(slots)
    headed = all(slot.pieces[0].bold for slot in rows[0]) and not all(slot.pieces[0].bold for slot in rows[-1])
    if len(rows) == 2 and any(draft.floors):  # under a ruled header, the lines of tall cells are evidence too
        paired += min(len(draft.strips) - 2, 2) * (paired == 2)
    density = len(slots) / (len(rows) * count)
    if (method == "ruled" or count > 2 or paired == 1) and _is_worksheet(draft, slots, rows):
        paired, density = len(rows), 1.0
    evidence = (paired - 1) * min(count - 1, paired + 4 * figures) * (1 + 3 * figures + headed)
    evidence *= 1 + (density == 1 and figures < 0.5 and is_set_in_cells(slots, count))
    evidence *= (2 if method == "ruled" or any(draft.floors) else 1) * (3 if draft.captioned else 1)
    anchored = _anchored_share(draft, slots, options.table_alignment_tolerance / 10 * draft.em)
    return (
        evidence
        / (evidence + ENOUGH_EVIDENCE)
        * min(1.0, 0.4 + density)
        * min(1.0, anchored + (0.8 if any(draft.floors) else 0.3))
    )


def _is_worksheet(draft: Draft, slots: list[Slot], rows: list[list[Slot]]) -> bool:
    """A heading over every column but perhaps the first, and a label in every row: its blanks are meant."""
    header = sorted(rows[0], key=lambda slot: slot.first)
    if len(header) < len(draft.columns) - 1 or not header[-1].first or header[0].text.endswith(":"):
        return False
    if len(header) < 3 and is_numbered(header[-1].text):
        return False
    if sum([row[0].last == 0 and len(row[0].pieces) <= LABEL_LINES for row in rows[1:] if row]) < 0.8 * (len(rows) - 1):
        return False
    signs = (draft.every_column in draft.floors[: MOST_LINES + 1]) + has_bold_header(draft, slots)
    return len(rows) >= 5 - signs > 2 and signs > 0


def _certainty(draft: Draft, slots: list[Slot], rows: list[list[Slot]], header_rows: int) -> float:
    """From 1, where rules or figures decide every row and column, towards 0."""
    body = rows[header_rows:]
    doubt = 0.0
    if sum(map(bool, draft.floors)) < len(rows) - 1:
        guessed_rows = len(body) - len({slot.row for row in body for slot in row[1:] if slot.pieces[0].figure})
        wrapped = len({slot.row for row in body for slot in row if len(slot.pieces) > 1})
        doubt = (1.5 * guessed_rows + wrapped) / max(len(body), 1)
    spanning = sum([slot.last > slot.first for slot in slots])
    joined = sum([len(piece.lines) > 1 for slot in slots for piece in slot.pieces])
    doubt += (0.5 if draft.walled else 3) * spanning / len(rows) + 2 * joined / len(slots)
    doubt += 0.0 if draft.walled else 0.15 * abs(header_rows - 1)
    doubt += 0.1 * (not any(draft.floors)) + 0.5 * max(1 - len(slots) / (len(rows) * len(draft.columns)), 0)
    return 1 / (1 + doubt)


def _anchored_share(draft: Draft, slots: list[Slot], tolerance: float) -> float:
    """The share of cells that repeat the left edge, right edge, centre or decimal point of a cell above them."""
    above: list[list[Piece]] = [[] for _ in draft.columns]
    tried = anchored = 0
    for slot in slots[: SAMPLE + 2 * len(above)]:
        if slot.first == slot.last:
            piece, others = slot.pieces[0], above[slot.first]
            if others:
                tried += 1
                anchored += _share_anchor(piece, others[-1], tolerance) or any(
                    _share_anchor(piece, other, tolerance) for other in others[-3:-1]
                )
            others.append(piece)
    return anchored / tried if tried else 0.0


def _share_anchor(a: Piece, b: Piece, tolerance: float) -> bool:
    if axis_offset(a, b) <= tolerance:
        return True
    return a.figure and b.figure and abs(_decimal_point(a) - _decimal_point(b)) <= tolerance


def _decimal_point(piece: Piece) -> float:
    """Digits are all of one width, so the place in the text gives the place on the page."""
    whole = _WHOLE_PART.match(piece.text)
    return piece.x0 + (piece.x1 - piece.x0) * (whole.end() if whole else 0) / len(piece.text)
