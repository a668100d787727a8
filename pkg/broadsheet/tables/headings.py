"""Which columns a heading covers, where no upright rule says."""

from bisect import bisect_left
from itertools import takewhile

from broadsheet.tables.draft import Draft, decorates
from broadsheet.tables.pieces import Piece, Strip
from broadsheet.tables.rulings import between

CENTRED = 0.8  # em off the middle of the columns that a heading covers, plus a little for wide spans
STACKED = 0.25  # em: the lines of one heading share an edge or their centre this closely
WIDEST_REACH = 10  # columns on either side of a heading's own ink

Span = tuple[int, int]


def widen_headings(draft: Draft, index: int, length: int) -> None:
    """Spread the headings of a strip over their columns. The strips below it must be done already."""
    strip, below = draft.strips[index], draft.strips[index + 1 : length]
    nearest: dict[int, Piece] = {}  # the heading next below, in each column
    for lower in reversed(below):
        for piece in lower:
            nearest.update(dict.fromkeys(range(piece.first, piece.last + 1), piece))
    for place, piece in enumerate(strip):
        low = strip[place - 1].last + 1 if place else min(piece.first, 1)
        high = strip[place + 1].first - 1 if place + 1 < len(strip) else len(draft.columns) - 1
        if low < high:
            room = max(low, piece.first - WIDEST_REACH), min(high, piece.last + WIDEST_REACH)
            span = _over_rule(piece, (low, high), strip, below, draft) or _by_position(
                piece, room, strip, below, nearest, draft
            )
            piece.first, piece.last = span


def _over_rule(piece: Piece, room: Span, strip: Strip, below: list[Strip], draft: Draft) -> Span | None:
    """A short rule under a heading gathers its columns."""
    rules = between(draft.rulings.level, piece.middle, below[0][0].middle)
    rule = next((each for each in rules if each.start <= piece.centre <= each.end and not decorates(each, strip)), None)
    if rule is None:
        return None
    first, last = bisect_left(draft.centres, rule.start), bisect_left(draft.centres, rule.end) - 1
    return (first, last) if room[0] <= first <= last <= room[1] else None


def _by_position(
    piece: Piece, room: Span, strip: Strip, below: list[Strip], nearest: dict[int, Piece], draft: Draft
) -> Span:
    own = piece.first, piece.last
    under = nearest.get(piece.first)
    if under and under is nearest.get(piece.last) and _is_stacked(piece, under):
        own = (under.first, under.last) if room[0] <= under.first and under.last <= room[1] else own
        centred = _centred_span(piece, room, strip, nearest, draft)
        return centred if centred and _heads_a_group(centred, under, below) else own
    return _centred_span(piece, room, strip, nearest, draft) or _flush_span(piece, room, nearest) or own


def _is_stacked(upper: Piece, lower: Piece) -> bool:
    offsets = upper.x0 - lower.x0, upper.x1 - lower.x1, upper.centre - lower.centre
    return min(map(abs, offsets)) < STACKED * upper.size


def _heads_a_group(span: Span, under: Piece, below: list[Strip]) -> bool:
    """A heading over an odd number of columns stands on the middle one, like the first line of that one's heading.

    Its subheadings give it away: they repeat, or are figures, or have their line to themselves.
    """
    if under.text[0].islower() or under.text[0] == "(":
        return False
    level = next(strip for strip in below if under in strip)
    inside = [piece for piece in level if span[0] <= piece.first <= span[1]]
    if sum([piece.last - piece.first + 1 for piece in inside]) <= span[1] - span[0]:
        return False
    repeated = len({piece.text for piece in level}) < len(level)
    apart = len(inside) == len(level) and any(strip[0].first == 0 and strip[0].top < under.top for strip in below)
    return repeated or apart or all(piece.figure for piece in inside)


def _centred_span(piece: Piece, room: Span, strip: Strip, nearest: dict[int, Piece], draft: Draft) -> Span | None:
    """The widest run of whole subheadings that the piece is centred on."""
    columns = draft.columns
    firsts = _reach(range(piece.first, max(room[0], 1) - 1, -1), nearest)
    lasts = _reach(range(piece.last, room[1] + 1), nearest)
    best = None
    for first in [column for column in firsts if nearest[column].first == column]:
        for last in [column for column in lasts if nearest[column].last == column]:
            x0, x1 = columns[first].x0, columns[last].x1
            centred = abs((x0 + x1) / 2 - piece.centre) <= CENTRED * draft.em + 0.03 * (x1 - x0)
            wider = best is None or last - first > best[1] - best[0]
            if centred and wider and _is_nearest(piece, strip, draft, first) and _is_nearest(piece, strip, draft, last):
                best = first, last
    return best


def _flush_span(piece: Piece, room: Span, nearest: dict[int, Piece]) -> Span | None:
    """A heading set flush left that runs into the next column reaches as far as the next heading."""
    under = nearest.get(piece.first)
    if piece.first in (0, piece.last) or under is None or abs(under.x0 - piece.x0) > STACKED * piece.size:
        return None
    return piece.first, max(_reach(range(piece.last, room[1] + 1), nearest), default=piece.last)


def _reach(columns: range, nearest: dict[int, Piece]) -> list[int]:
    return list(takewhile(nearest.__contains__, columns))


def _is_nearest(piece: Piece, strip: Strip, draft: Draft, column: int) -> bool:
    """No other heading of the line lies clearly nearer to the column, unless it keeps to its own."""
    x = draft.centres[column]
    rivals = [other for other in strip if other.last > other.first]
    return all(abs(other.centre - x) >= abs(piece.centre - x) / 2 - draft.em for other in rivals)
