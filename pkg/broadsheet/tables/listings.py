"""Typewriter text that is lined up with spaces, yet is no table: programs, and pictures made of characters."""

import re
from itertools import pairwise

from broadsheet.model.content import PageContent
from broadsheet.model.wording import is_wordy
from broadsheet.tables.draft import Columns, Draft, figure_share
from broadsheet.tables.lookalikes import MANY, share
from broadsheet.tables.pieces import Strip
from broadsheet.tables.wording import MONEY

_LISTING = re.compile(r"(?:Example|Listing|Algorithm) \d")
_CODE = re.compile(r"[;{}]$|^(?:\\\w|//|#|/\*|\}|def |for |if |return\b)|[=!<>:]=|\w\(\)| = ")
_COMMENT = re.compile(r"/\*|// |; ?[A-Za-z]|[#%] [^\W\d]|%%+$|//$|#define |\\\w+\{")
_STROKES = re.compile(r"\+--|--\+|^\||\|$|\\_|_/|^\*$|^[*●○•]+(?: [*●○•]+)+$")
_HEADING = re.compile(r"[A-Z][A-Za-z]+(?:[ -][A-Za-z]+)*\.?")
_PLAIN_WORDS = re.compile(r"(?:^| )[^\W\d_]{2,} [^\W\d_]{2,}(?: |$)")


def is_code(draft: Draft, columns: Columns, content: PageContent) -> bool:
    """A captioned listing, or typewriter lines with the punctuation of a program or with line numbers."""
    strips = draft.strips
    if _LISTING.match(strips[0][0].text) and not _LISTING.match(strips[-1][0].text):
        return True
    typed = [strip for strip in strips if strip[-1].lines[-1].style.mono and not strip[-1].figure]
    if 2 * len(typed) < len(strips):
        return False
    if len(columns) == 1:
        return True
    if _is_report(draft):
        return False
    if len(strips) > 2 and all(floor == draft.every_column for floor in draft.floors[1:]):
        return False
    if share([any(_COMMENT.match(piece.text) for piece in strip) for strip in strips]) > 0.5:
        return True
    if any(len(column) > 2 and figure_share(column) > 0.5 for column in columns[1:]):
        return False
    numbers = [int(slot.text) for slot in columns[0] if slot.text.isdecimal() and len(slot.text) < 6]
    if len(numbers) == len(columns[0]) > 2 and all(b == a + 1 for a, b in pairwise(numbers)):
        return True
    if share([any(_CODE.search(piece.text) for piece in strip) for strip in typed]) > MANY:
        return True
    return not any(draft.floors) and _is_verbatim(strips, content)


def _is_report(draft: Draft) -> bool:
    """A line printer's table has words over its columns, or sums of money in them."""
    fewest = max(len(draft.columns) - 1, 2)
    if any(
        len(strip) >= fewest and all(_HEADING.fullmatch(piece.text) for piece in strip) for strip in draft.strips[:2]
    ):
        return True
    return share([any(MONEY.fullmatch(piece.text) for piece in strip[1:]) for strip in draft.strips]) > 0.5


def _is_verbatim(strips: list[Strip], content: PageContent) -> bool:
    """Names and arguments with no header and no phrase among them, on a page that is otherwise set in a book face."""
    lines = [line for strip in strips for piece in strip for line in piece.lines]
    if any(not line.style.mono or line.style.bold for line in lines):
        return False
    if share([bool(_PLAIN_WORDS.search(strip[-1].text)) for strip in strips]) > MANY:
        return False
    names = share([any(mark in piece.text[1:-1] for piece in strip for mark in "._/") for strip in strips])
    return names > 0.5 and not all(style.mono for style in content.words.styles)


def is_typed_picture(draft: Draft) -> bool:
    """Bars, dashes and stars draw boxes, wires or a plot. A code block keeps their places, and a table would not."""
    return not draft.walled and share(list(map(_draws, draft.strips))) > MANY and not _is_report(draft)


def _draws(strip: Strip) -> bool:
    """Dots in a book face are the points of a plot, unless they stand beside words, as a rating does."""
    if strip[-1].text[0] in "●○":
        return not any(len(piece.text) > 2 and is_wordy(piece.text) for piece in strip)
    return any(piece.lines[0].style.mono and _STROKES.search(piece.text) for piece in strip)
