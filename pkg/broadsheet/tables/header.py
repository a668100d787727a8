"""The header: how far it reaches, which columns each heading covers, and how the headings stack."""

from bisect import bisect_left

from broadsheet.tables.draft import Draft, Slot, bits, underlines
from broadsheet.tables.pieces import Piece, Strip
from broadsheet.tables.rulings import between
from broadsheet.tables.wording import YEAR

MOST_LINES = 9
CENTRED = 0.8  # em off the middle of the columns that a heading covers


def header_length(draft: Draft) -> int:
    """The number of strips in the header."""
    strips = draft.strips
    data = next((index for index, strip in enumerate(strips) if index and _is_data(strip)), None)
    most = draft.every_column
    for index in range(1, min(len(strips), MOST_LINES + 1)):
        floor = draft.floors[index]
        if floor == most or (floor | 1 == most and not draft.walled and _completes(strips[:index], strips[index])):
            if (
                data is None
                or index <= data
                or (index <= 4 and not _is_data(strips[0]) and not _twice_data(strips[:index]))
            ):
                return index
            break
    if _is_data(strips[0]):
        return int(all(piece.bold for piece in strips[0]) and not strips[len(strips) // 2][-1].bold)
    length = 1
    while length < min(len(strips) - 1, MOST_LINES) and length != data and _still_header(draft, length, data):
        length += 1
    return length


def _twice_data(strips: list[Strip]) -> bool:
    return sum([_is_data(strip) for strip in strips]) > 1


def _completes(above: list[Strip], below: Strip) -> bool:
    """A rule under all but the first column ends the header, unless it only gathers subheadings."""
    return len(above[-1]) >= len(below) - 1 and (len(above[-1]) > 1 or below[0].first == 0)


def _is_data(strip: Strip) -> bool:
    amounts = sum([piece.figure and not YEAR.fullmatch(piece.text) for piece in strip[1:]])
    return amounts > 0 and (strip[0].first == 0 or 2 * amounts >= len(strip))


def _still_header(draft: Draft, index: int, data: int | None) -> bool:
    strips = draft.strips
    strip = strips[index]
    if len(strip) == 1 and strip[0].first == 0:
        return False
    if all(piece.bold for each in strips[: index + 1] for piece in each) and not strips[-2][-1].bold:
        return True
    if all(each[0].first > 0 for each in strips[:index]):
        return (
            strip[0].first > 0 or (data is not None and data <= MOST_LINES) or len(strip) > len(strips[index - 1]) + 1
        )
    if strip[0].first > 0:
        return True
    return data is not None and data - index <= 2 and sum([p.figure for p in strips[data]]) >= 2


def header_slots(draft: Draft, length: int) -> list[Slot]:
    """Stack the header's pieces: those over the same columns with no rule between them are one heading."""
    for index in range(length - 1):
        _widen(draft, index, length)
    slots: list[Slot] = []
    lowest: dict[int, Slot] = {}
    ruled = 0  # the columns with a rule under their lowest heading
    for index in range(length):
        ruled |= draft.floors[index]
        for piece in draft.strips[index]:
            columns = range(piece.first, piece.last + 1)
            above = [lowest[column] for column in columns if column in lowest]
            own = bits(piece.first, piece.last)
            if (
                len(above) == len(columns)
                and above[0] is above[-1]
                and (above[0].first, above[0].last) == (piece.first, piece.last)
                and not ruled & own
            ):
                above[0].pieces.append(piece)
                continue
            row = max([slot.row + 1 for slot in above], default=0)
            slots.append(Slot(row, row, piece.first, piece.last, [piece]))
            lowest.update(dict.fromkeys(columns, slots[-1]))
            ruled &= ~own
    depth = max([slot.row for slot in slots], default=0)
    for slot in slots:
        if all(lowest[column] is slot for column in range(slot.first, slot.last + 1)):
            slot.last_row = depth
    return slots


def _widen(draft: Draft, index: int, length: int) -> None:
    """Spread each heading over the columns that its rule gathers, or else those that it is centred on."""
    strip = draft.strips[index]
    if draft.walled:
        return
    centres = [(column.start + column.end) / 2 for column in draft.columns]
    rules = between(draft.rulings.level, strip[0].middle, draft.strips[length - 1][0].middle)
    for place, piece in enumerate(strip):
        low = strip[place - 1].last + 1 if place else min(piece.first, 1)
        high = strip[place + 1].first - 1 if place + 1 < len(strip) else len(centres) - 1
        rule = next((r for r in rules if r.start <= piece.centre <= r.end and not underlines(r, strip)), None)
        if rule is not None:
            first, last = bisect_left(centres, rule.start), bisect_left(centres, rule.end) - 1
            over = [each for each in draft.strips[index + 1 : length] if each[0].middle < rule.at]
            stacked = [p for each in over for p in each if first <= p.first <= last]
            one_heading = all(
                min(abs(p.centre - piece.centre), abs(p.x0 - piece.x0), abs(p.x1 - piece.x1)) < draft.em
                for p in stacked
            )
            if low <= first <= last <= high and one_heading:
                piece.first, piece.last = first, last
                continue
        _centre(piece, low, high, draft, draft.strips[index + 1 : length])


def _centre(piece: Piece, low: int, high: int, draft: Draft, below: list[Strip]) -> None:
    columns, near = draft.columns, CENTRED * draft.em
    if piece.first == 0:
        return
    if piece.first == piece.last:
        own = columns[piece.first]
        under = [each for strip in below for each in strip if each.first == each.last == piece.first]
        edges = [(each.x0, each.x1) for each in under[:1]] or [(own.start, own.end)]
        if any(
            min(abs(piece.x0 - x0), abs(piece.x1 - x1), abs(piece.centre - (x0 + x1) / 2)) < 0.2 * draft.em
            for x0, x1 in edges
        ):
            wraps = bool(under) and (under[0].text[0].islower() or under[0].text[0] == "(")
            alone = not wraps and len(columns) > 3 and (low < piece.first and piece.last < high)
            if not (
                alone
                and _all_headed(below, low, high)
                and max(map(len, below)) >= 2 * len(_strip_of(piece, draft)) + 1
                and _subheadings_repeat(below)
            ):
                return
    best = None
    for first in range(max(low, piece.first - 8), piece.first + 1):
        for last in range(piece.last, min(high, piece.last + 8) + 1):
            error = abs((columns[first].x0 + columns[last].x1) / 2 - piece.centre)
            if error <= near + 0.03 * (columns[last].x1 - columns[first].x0) and _all_headed(below, first, last):
                if _fair_share(piece, first, last, draft) and (best is None or last - first > best[1] - best[0]):
                    best = first, last
    if best:
        piece.first, piece.last = best


def _strip_of(piece: Piece, draft: Draft) -> Strip:
    return next(strip for strip in draft.strips if piece in strip)


def _subheadings_repeat(below: list[Strip]) -> bool:
    texts = [piece.text for piece in below[-1]]
    return len(set(texts)) < len(texts)


def _fair_share(piece: Piece, first: int, last: int, draft: Draft) -> bool:
    """No outer column of the span lies nearer to another heading of the same line."""
    for column in (draft.columns[first], draft.columns[last]):
        centre = (column.x0 + column.x1) / 2
        for other in _strip_of(piece, draft):
            if other.last > other.first and abs(other.centre - centre) < abs(piece.centre - centre) - draft.em:
                return False
    return True


def _all_headed(below: list[Strip], first: int, last: int) -> bool:
    covered = 0
    for strip in below:
        for piece in strip:
            covered |= bits(piece.first, piece.last)
    return not bits(first, last) & ~covered
