"""Text that is laid over or beside the content: watermarks and line numbers."""

from itertools import pairwise

from broadsheet.layout.measures import is_long
from broadsheet.model.content import PageContent
from broadsheet.model.lines import Line

WATERMARK_SIZE = 1.8  # times the body size
WATERMARK_LENGTH = 0.25  # of the page width
PALE = 0xB0  # every colour channel at least this light
FEWEST_LINE_NUMBERS = 5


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


def find_line_numbers(rows: list[list[Line]], em: float) -> list[Line]:
    """A ladder of numbers outside the text that counts its lines, one by one or in fives."""
    found: list[Line] = []
    for end in (0, -1):
        numbers = [row[end] for row in rows if len(row[end].text) < 5 and row[end].text.isdecimal()]
        if len(numbers) < FEWEST_LINE_NUMBERS or (found and found[0] in numbers):
            continue
        edge = sorted([line.x1 for line in numbers])[len(numbers) // 2]
        numbers = [line for line in numbers if abs(line.x1 - edge) < 1.2 * em]
        if _counts_lines(numbers, rows, end, em):
            found += numbers
    return found


def _counts_lines(numbers: list[Line], rows: list[list[Line]], end: int, em: float) -> bool:
    steps = [int(b.text) - int(a.text) for a, b in pairwise(numbers)]
    step = max((1, 5), key=steps.count)
    if len(numbers) < FEWEST_LINE_NUMBERS or steps.count(step) < 0.85 * len(steps):
        return False
    ladder = set(numbers)
    spanned = [row for row in rows if numbers[0].top - em < row[0].top < numbers[-1].bottom]
    text = [line for row in spanned for line in row if line not in ladder]
    if not text or len(numbers) * step < 0.6 * len(spanned):
        return False
    outside = min(t.x0 for t in text) > numbers[0].x1 if end == 0 else max(t.x1 for t in text) < numbers[0].x0
    # Numbered rows, items and contents entries each start afresh; numbered lines wrap, or are left blank.
    wrapped = sum([line.text[0].islower() and is_long(line) for line in text])
    blank = sum([len(row) == 1 and row[0] in ladder for row in spanned])
    cells = len(text) > 1.7 * len(spanned) and sum(map(is_long, text)) < 0.6 * len(text)
    return outside and not cells and (wrapped > 0.2 * len(text) or (step == 1 and blank > 1 and len(numbers) >= 20))
