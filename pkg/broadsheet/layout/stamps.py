"""Text that is laid over or beside the content: watermarks, line numbers and typed rules."""

import re
from itertools import pairwise

import numpy as np

from broadsheet.layout.measures import is_long
from broadsheet.model.content import Ints, PageContent
from broadsheet.model.lines import Line, Sheet, rows_of

WATERMARK_SIZE = 1.8  # times the body size
WATERMARK_LENGTH = 0.25  # of the page width
PALE = 0xB0  # every colour channel at least this light
RULE_MARKS = " .·…-_=—–─━═+"
RULE_LENGTH = 5  # em
SHORT_RULE = re.compile(r"[-=─━═]{5}")  # as a typewriter rules off one column of amounts
FEWEST_LINE_NUMBERS = 4
PAGE_OF_LINES = 20
SAME_SPACE = 0.2  # em


def find_watermarks(lines: list[Line], content: PageContent, em: float) -> list[Line]:
    """Large text that is set aslant, or is pale and lies under the body."""
    found = []
    for line in lines:
        if line.size < WATERMARK_SIZE * em and not line.turned:
            continue
        aslant = line.turned and 15 < content.words.angle[line.words[0]] % 90 < 75
        if aslant and (line.size > WATERMARK_SIZE * em or line.x1 - line.x0 > WATERMARK_LENGTH * content.width):
            found.append(line)
        elif line.size > 3 * em and min(line.style.color.to_bytes(3)) >= PALE:
            over = [o for o in lines if o.size < line.size / 2 and line.top < o.top < o.bottom < line.bottom]
            if sum([o.x0 < line.x1 - em and o.x1 > line.x0 + em and is_long(o) for o in over]) > 1:
                found.append(line)
    return found if len(found) < len(lines) else []


def find_typed_rules(lines: list[Line]) -> list[list[Line]]:
    """Rows of nothing but dots, dashes or underscores, which stand for a drawn rule."""
    marks = [line for line in lines if line.text[-1] in RULE_MARKS and not line.text.strip(RULE_MARKS)]
    long = {line for line in marks if _is_rule(line)}
    if not long:
        return []
    typed = set(marks)
    return [row for row in rows_of(lines) if typed.issuperset(row) and not long.isdisjoint(row)]


def _is_rule(marks: Line) -> bool:
    if marks.turned or marks.text[0] == "+":  # the corner of a box in a typed picture
        return False
    return marks.x1 - marks.x0 > RULE_LENGTH * marks.size or SHORT_RULE.match(marks.text) is not None


def find_line_numbers(sheet: Sheet, words: Ints, lines: list[Line], em: float) -> list[int]:
    """Ladders of numbers, in a margin or a gutter, that count the lines of the text one by one or in fives."""
    text = sheet.text
    ends = [line.words[0] for line in lines if line.text[0].isdecimal()]
    ends += [line.words[-1] for line in lines if line.text[-1].isdecimal()]
    numbers = sorted({word for word in ends if text[word].isdecimal() and len(text[word]) < 5})
    if len(numbers) < FEWEST_LINE_NUMBERS:
        return []
    ladders: list[list[int]] = []
    for word in sorted(numbers, key=sheet.x1.__getitem__):
        if not ladders or sheet.x0[word] > sheet.x1[ladders[-1][0]]:
            ladders.append([])
        ladders[-1].append(word)
    found: list[int] = []
    for ladder in ladders:
        ladder.sort(key=sheet.top.__getitem__)
        if len(ladder) >= FEWEST_LINE_NUMBERS and _counts_lines(ladder, sheet, words, lines, em):
            found += ladder
    return sorted(found)


def _counts_lines(ladder: list[int], sheet: Sheet, words: Ints, lines: list[Line], em: float) -> bool:
    steps = [int(sheet.text[b]) - int(sheet.text[a]) for a, b in pairwise(ladder)]
    step = max((1, 5), key=steps.count)
    if steps.count(step) < 0.7 * len(steps):
        return False
    top, bottom = sheet.top[ladder[0]] - em / 2, sheet.bottom[ladder[-1]] + em / 2
    x = sorted([(sheet.x0[word] + sheet.x1[word]) / 2 for word in ladder])[len(ladder) // 2]
    boxes = sheet.content.words.boxes[words]
    in_strip = np.count_nonzero((boxes[:, 0] < x) & (boxes[:, 2] > x) & (boxes[:, 1] > top) & (boxes[:, 3] < bottom))
    if in_strip > 1.25 * len(ladder):
        return False
    x0, y, x1, _ = sheet.content.rules.T
    if np.count_nonzero((x0 < x) & (x1 > x + em) & (y > top) & (y < bottom)) >= len(ladder) - 1:
        return False  # ruled off from each other, they number the rows of a table
    rungs = set(ladder)
    text = [line for line in lines if top < line.top < bottom and not rungs.issuperset(line.words)]
    printed = rows_of(text)
    rows, long = len(printed), [line for line in text if is_long(line)]
    counted = step * (len(ladder) - 1) + 1
    if step == 5:
        return 0.7 * counted < rows and 2 * len(long) > len(text)
    # Numbered rows, items and contents entries each start afresh; numbered lines wrap, or are left blank.
    openings = [line.text.lstrip("0123456789 ") for line in long]
    wrapped = sum([opening[:1].islower() for opening in openings])
    cells = len(text) > 1.7 * rows and len(long) < 0.6 * len(text)
    if cells and counted >= PAGE_OF_LINES and _are_justified(printed, em):
        wrapped, cells = sum([row[0].text[0].islower() for row in printed]), False
    return (
        counted > 0.85 * rows
        and not cells
        and (wrapped > 0.25 * rows or (counted >= PAGE_OF_LINES and rows < counted - 1))
    )


def _are_justified(rows: list[list[Line]], em: float) -> bool:
    """Widened spaces have parted the words of most lines, all by the same amount. Cells stand at any distance."""
    spaces = [[right.x0 - left.x1 for left, right in pairwise(row)] for row in rows if len(row) > 2]
    return sum([max(each) - min(each) < SAME_SPACE * em for each in spaces]) > 0.7 * len(spaces)
