"""Page ranges as people type them: "1-3,7", "5-", "2 – 4; 9"."""

import re
import sys
from collections.abc import Iterable
from itertools import groupby

from broadsheet.errors import OptionError

_RANGE = re.compile(r"(\d{1,9})?(-)?(\d{1,9})?")


def parse_ranges(text: str) -> list[range]:
    """No range at all stands for every page."""
    return [_parse_range(part) for part in _parts(text)] or [range(1, sys.maxsize)]


def _parts(text: str) -> list[str]:
    return re.sub("[,;]", " ", re.sub(r" ?[-‐‑–—−] ?", "-", " ".join(text.split()))).split()


def _parse_range(part: str) -> range:
    match = _RANGE.fullmatch(part)
    if not match or part == "-" or (match[3] and not match[2]):
        raise OptionError(f"{part!r} is not a page or a range of pages. Write them like 1-3,7 or 5-.")
    first = int(match[1] or 1)
    last = int(match[3] or sys.maxsize - 1) if match[2] else first
    if first < 1:
        raise OptionError("Pages are numbered from 1.")
    if last < first:
        raise OptionError(f"The range of pages {part} runs backwards.")
    return range(first, last + 1)


def select_pages(text: str | None, page_count: int) -> list[int]:
    """The pages of the file that the text asks for, in order and once each."""
    ranges = parse_ranges(text or "")
    numbers = sorted({number for each in ranges for number in range(each.start, min(each.stop, page_count + 1))})
    if text and not numbers:
        raise OptionError(past_the_end(text, page_count))
    return numbers


def past_the_end(text: str | None, page_count: int) -> str:
    """A sentence on the ranges that lie wholly beyond the last page, if any do."""
    absent = [part for part in _parts(text or "") if _parse_range(part).start > page_count]
    return f"There is no page {', '.join(absent)}: the last page is {page_count}." if absent else ""


def name_pages(numbers: Iterable[int]) -> str:
    """Such as "page 4" or "pages 1-3, 7"."""
    ordered = sorted(set(numbers))
    runs = [[number for _, number in run] for _, run in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0])]
    listed = ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
    return f"page{'s' * (len(ordered) > 1)} {listed}"
