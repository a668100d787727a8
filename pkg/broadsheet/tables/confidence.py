"""How far a table can be trusted."""

import re

from broadsheet.options import Options
from broadsheet.tables.draft import Draft, Slot
from broadsheet.tables.pieces import Piece

SAMPLE = 80  # cells
_WHOLE_PART = re.compile(r"\D*\d+(?:,\d{3})*")


def confidence(draft: Draft, slots: list[Slot], drawn: bool, options: Options) -> float:
    rows = max([slot.last_row for slot in slots]) + 1
    count = len(draft.columns)
    filled = [0] * rows
    for slot in slots:
        filled[slot.row] += 1
    paired = sum([each > 1 for each in filled])
    figures = sum([slot.pieces[0].figure for slot in slots if slot.first]) / len(slots)
    if drawn and draft.walled:
        return 0.9 if paired else 0.3
    evidence = (paired - 1) * (count - 1) * (1 + 3 * figures) * (2 if drawn else 1)
    density = len(slots) / (rows * count)
    anchored = _anchored_share(draft, slots, options.table_alignment_tolerance / 10 * draft.em)
    return round(0.9 * evidence / (evidence + 3) * min(1.0, 0.3 + density) * min(1.0, anchored + 0.3), 2)


def _anchored_share(draft: Draft, slots: list[Slot], tolerance: float) -> float:
    """The share of cells that repeat the left edge, right edge, centre or decimal point of a cell above them."""
    above: list[list[Piece]] = [[] for _ in draft.columns]
    tried = anchored = 0
    for slot in slots[:SAMPLE]:
        if slot.first == slot.last:
            piece, others = slot.pieces[0], above[slot.first]
            if others:
                tried += 1
                anchored += any(_share_anchor(piece, other, tolerance) for other in others[:-4:-1])
            others.append(piece)
    return anchored / tried if tried else 0.0


def _share_anchor(a: Piece, b: Piece, tolerance: float) -> bool:
    left, right = a.x0 - b.x0, a.x1 - b.x1
    if abs(left) <= tolerance or abs(right) <= tolerance or abs(left + right) <= 2 * tolerance:
        return True
    return a.figure and b.figure and abs(_decimal_point(a) - _decimal_point(b)) <= tolerance


def _decimal_point(piece: Piece) -> float:
    """Digits are all of one width, so the place in the text gives the place on the page."""
    whole = _WHOLE_PART.match(piece.text)
    return piece.x0 + (piece.x1 - piece.x0) * (whole.end() if whole else 0) / len(piece.text)
