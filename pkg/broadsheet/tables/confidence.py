"""How far a table can be trusted."""

from broadsheet.tables.draft import Draft, Slot


def confidence(draft: Draft, slots: list[Slot], drawn: bool) -> float:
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
    return round(0.9 * evidence / (evidence + 3) * min(1.0, 0.3 + density), 2)
