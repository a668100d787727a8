"""Row spans that no rule shows: a label set halfway down the rows that it belongs to."""

from broadsheet.tables.draft import Slot

OFF_CENTRE = 0.3  # em: a label beside one row of several is at least half a line off their middle
LABEL_COLUMNS = 2  # groups, and groups within them

Heights = dict[int, tuple[float, float]]  # the middles of each row's first and last line


def span_centred_labels(slots: list[Slot], first_row: int, count: int) -> None:
    """Only if the labels of a column share out all the rows between them, each centred on its own."""
    for column in range(LABEL_COLUMNS):
        labels = [slot for slot in slots if slot.first == column]
        if not 1 < len(labels) < count or any(slot.last > column or slot.last_row > slot.row for slot in labels):
            return
        heights: Heights = {}
        for slot in slots:
            if slot.first > column:
                top, bottom = slot.pieces[0].middle, slot.pieces[-1].middle
                known = heights.get(slot.row, (top, bottom))
                heights[slot.row] = min(top, known[0]), max(bottom, known[1])
        if len(heights) < count or not (spans := _share_out(labels, heights, first_row)):
            return
        if not any(_is_between_rows(label, rows, heights) for label, rows in zip(labels, spans, strict=True)):
            return
        for label, rows in zip(labels, spans, strict=True):
            label.row, label.last_row = rows


def _is_between_rows(label: Slot, rows: tuple[int, int], heights: Heights) -> bool:
    """A label level with a row may be that row's alone, as a date or a note's number is, and centred by chance."""
    middle, slack = (label.pieces[0].middle + label.pieces[-1].middle) / 2, OFF_CENTRE * label.pieces[0].size
    return not any(heights[row][0] - slack < middle < heights[row][1] + slack for row in range(rows[0], rows[1] + 1))


def _share_out(labels: list[Slot], heights: Heights, start: int) -> list[tuple[int, int]]:
    spans = []
    for label in labels:
        twice_middle = label.pieces[0].middle + label.pieces[-1].middle
        slack = 2 * OFF_CENTRE * label.pieces[0].size
        end = max(label.row, start)
        while end in heights and heights[start][0] + heights[end][1] < twice_middle - slack:
            end += 1
        if label.row < start or end not in heights or heights[start][0] + heights[end][1] > twice_middle + slack:
            return []
        spans.append((start, end))
        start = end + 1
    return [] if start in heights else spans
