"""Newspaper or tabular: is the text on two sides of a gutter read side after side, or across?"""

from bisect import bisect_left
from collections.abc import Callable
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from broadsheet.layout.measures import are_fields, is_long
from broadsheet.model.lines import Line
from broadsheet.model.wording import BULLETS, is_marker, is_wordy

BASELINE_SLACK = 0.2  # em
FLUSH_SLACK = 0.3  # em
PROSE_LINES = 3
RUN_ON_SHARE = 0.25  # of long lines: prose wraps mid-sentence, cells and entries start afresh
FLUSH_SHARE = 0.6  # of long lines: justified text, in scripts without lower case too
BLOCK_GAP = 1.55  # em from baseline to baseline, unless the text is spaced more widely still
PAIRED_SHARE = 0.75
LABEL_PITCH = 1.8  # em: closer lines may be level with those of an address by chance
PANEL_TITLE = 1.1  # times the text under it; the header of a table is seldom larger than its cells

_by_bottom = attrgetter("bottom")


class Judgement(NamedTuple):
    newspaper: bool
    reason: str


class Side:
    """The lines on one side of a gutter."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = sorted(lines, key=_by_bottom)
        self.bottoms = [line.bottom for line in self.lines]
        self.long = [line for line in self.lines if is_long(line)]
        self.prose_lines = self._count_prose()
        self.is_prose = self.prose_lines >= PROSE_LINES

    def _count_prose(self) -> int:
        long = self.long
        run_on = sum([line.text[0].islower() for line in long])
        if run_on >= RUN_ON_SHARE * len(long):
            return len(long)
        ends = sorted([line.x1 for line in long])
        flush = sum([b - a < FLUSH_SLACK * long[0].size / 3 for a, b in pairwise(ends)])
        return len(long) if flush >= FLUSH_SHARE * len(long) else run_on

    def block_starts(self) -> list[Line]:
        """Lines with blank space above them."""
        steps = [b - a for a, b in pairwise(self.bottoms)]
        lines = self.lines
        tightest = min((step for step, line in zip(steps, lines, strict=False) if step > 0.8 * line.size), default=0)
        return lines[:1] + [
            line
            for step, line in zip(steps, lines[1:], strict=True)
            if step > min(max(BLOCK_GAP * line.size, 1.25 * tightest), 2.6 * line.size)
        ]

    def share_level_with(self, lines: list[Line]) -> float:
        """The share of this side's baselines that one of `lines` has too."""
        return _share_level(self.lines, [line.bottom for line in lines])


def judge(left_lines: list[Line], right_lines: list[Line], holds_table: Callable[[], bool]) -> Judgement:
    left, right = Side(left_lines), Side(right_lines)
    lesser, greater = sorted((left, right), key=lambda side: sum([len(line.text) for line in side.lines]))
    if sum([is_marker(line.text) for line in left.lines]) > 0.7 * len(left.lines):
        return Judgement(False, "One side holds only list markers.")
    turns = _drawing_turns(left.lines, right.lines)
    in_sequence = len(turns) <= 2 + min(len(left.lines), len(right.lines), 32) // 8
    if not in_sequence and _drawn_as_cells(turns):
        return Judgement(False, "The text is drawn block by block across the gap, as the cells of a table are.")

    if in_sequence and _are_panels(left, right):
        return Judgement(True, "Each side is a panel under a title of its own.")
    if left.is_prose and right.is_prose:
        if not in_sequence and (_blocks_pair_up(left, right) or holds_table()):
            return Judgement(False, "Blocks of text start level with each other on both sides, as cells of a row do.")
        return Judgement(True, "The columns hold running text, so each is read to its end.")

    if _are_labels(left, right):
        return Judgement(False, "Each label on the left has its value beside it.")
    paired = lesser.share_level_with(greater.lines)
    fields = in_sequence and are_fields(lesser.lines)
    if not (is_wordy(" ".join([line.text for line in lesser.lines[:40]])) or lesser.is_prose or fields):
        if paired < 0.5 and greater.prose_lines >= 2 * PROSE_LINES and len(lesser.lines) > 5 and in_sequence:
            return Judgement(True, "Figures stand beside running text without sharing its lines.")
        return Judgement(False, "One side holds figures that belong to the lines beside them.")
    if greater.is_prose and not lesser.is_prose and _labels(lesser, greater) and not (in_sequence and lesser is right):
        return Judgement(False, "Short lines stand level with the starts of the blocks that they label.")
    if len(left.lines) < 2 or len(right.lines) < 2:
        apart = in_sequence and len(greater.lines) > 2 and paired < 0.5
        if not apart and lesser is left and right.is_prose and _stands_out(left.lines[0], right.lines[0]):
            return Judgement(False, "A lone line stands level with the start of the block that it labels.")
        return Judgement(apart, "A lone line stands beside a block of text." if apart else "")
    if in_sequence:
        if paired >= PAIRED_SHARE and greater.prose_lines < 4 * PROSE_LINES and holds_table():
            return Judgement(False, "The lines pair up across the gap and form a table.")
        return Judgement(True, "One side is drawn whole before the other, and they form no table.")
    if paired < 0.4 and (greater.is_prose or len(lesser.lines) > 5) and not holds_table():
        return Judgement(True, "The lines on the two sides do not share baselines.")
    if lesser.long and paired < PAIRED_SHARE and greater.prose_lines >= 4 * PROSE_LINES and not holds_table():
        return Judgement(True, "A sidebar stands beside the main column.")
    return Judgement(False, "The lines pair up across the gap and are not running text, so they are read across.")


def _drawing_turns(left: list[Line], right: list[Line]) -> list[list[Line]]:
    """The lines in the order of their tags, or else of drawing, parted wherever that order crosses the gutter."""
    on_left = set(left)
    drawn = sorted(left + right, key=lambda line: line.words[0])
    if all(line.tag and line.tag.element >= 0 for line in drawn):
        drawn.sort(key=lambda line: line.tag.order if line.tag else 0)
    return [list(turn) for _, turn in groupby(drawn, key=on_left.__contains__)]


def _drawn_as_cells(turns: list[list[Line]]) -> bool:
    """Turns come in pairs that start level, and some run over several lines, unlike columns drawn row by row."""
    tops = [min([line.top for line in turn]) for turn in turns]
    level = sum([abs(a - b) < 0.3 * turn[0].size for (a, b), turn in zip(pairwise(tops), turns, strict=False)])
    wrapped = sum(
        [max([line.top for line in turn]) - top > turn[0].size for top, turn in zip(tops, turns, strict=True)]
    )
    return level >= max(3, 0.4 * len(turns)) and wrapped >= 0.25 * len(turns)


def _are_panels(left: Side, right: Side) -> bool:
    """Titles in one type stand level, and beneath each is smaller text that wraps or is listed, unlike cells."""
    a, b = left.lines[0], right.lines[0]
    if a.style != b.style or abs(a.size - b.size) > 0.1 or abs(a.top - b.top) > BASELINE_SLACK * a.size:
        return False
    for side in (left, right):
        text = [line for line in side.lines if line.size * PANEL_TITLE < a.size]
        wraps = any(map(is_long, text)) and any(line.text[0].islower() for line in text)
        if not (wraps or any(line.bulleted or line.text[0] in BULLETS for line in text)):
            return False
    return True


def _are_labels(left: Side, right: Side) -> bool:
    """Short lines, marked by their weight or a colon, whichever side is drawn first."""
    labels, values = left.lines, right.lines
    if not 2 <= len(labels) <= len(values) + 1 <= 3 * len(labels) or 2 * len(left.long) > len(labels):
        return False
    bold = all(line.style.bold for line in labels) and not any(line.style.bold for line in values)
    apart = all(below.bottom - above.bottom > LABEL_PITCH * below.size for above, below in pairwise(labels))
    colons = all(line.text[-1] == ":" for line in labels)
    if not ((bold or colons) if apart else (colons and len(labels) == len(values))) or are_fields(values):
        return False
    starts = [line.bottom for line in values if not line.text[0].islower() or len(line.words) < 3]
    return _share_level(labels, starts, 2 * BASELINE_SLACK) > 0.8


def _stands_out(line: Line, text: Line) -> bool:
    return line.size > PANEL_TITLE * text.size or (line.style.bold and not text.style.bold)


def _blocks_pair_up(left: Side, right: Side) -> bool:
    fewer, more = sorted((left.block_starts(), right.block_starts()), key=len)
    level = _share_level(fewer, [line.bottom for line in more])
    fresh = sum([not line.text[0].islower() for line in fewer])
    return len(fewer) >= 3 and level > 0.85 and 2 * len(fewer) > len(more) and fresh > 0.7 * len(fewer)


def _labels(short: Side, text: Side) -> bool:
    starts = short.block_starts()
    beside = [line for line in text.lines if not line.text[0].islower()]
    return len(starts) > 1 and _share_level(starts, [line.bottom for line in beside]) >= PAIRED_SHARE


def _share_level(lines: list[Line], bottoms: list[float], tolerance: float = BASELINE_SLACK) -> float:
    level = 0
    for line in lines:
        slack = tolerance * line.size
        at = bisect_left(bottoms, line.bottom - slack)
        level += at < len(bottoms) and bottoms[at] <= line.bottom + slack
    return level / len(lines)
