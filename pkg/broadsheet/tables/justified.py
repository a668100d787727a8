"""Justified text has wide spaces too. It widens all those of a line alike, and its rivers have no straight banks."""

from itertools import pairwise

from broadsheet.model.lines import Line, Sheet
from broadsheet.tables.draft import Draft
from broadsheet.tables.pieces import Piece
from broadsheet.tables.wording import FIGURE

EVEN = 0.1  # em: the spaces of a justified line, its ends, and edges set to one tab stop differ by less
LOOSE_SPACE = 1.25  # em: as wide as the spaces of a narrow justified column get
WIDEST_SPACE = 2.5  # em: a wider gap, on a line that also has plain spaces, was not made by justifying
LINE_STEP = 1.6  # em between the lines of a paragraph, at most

_SMALL_WORDS = frozenset(
    ["of", "the", "and", "is", "are", "be", "that", "with", "from", "by", "or", "as", "for"]
)  # never a cell alone

Row = list[Line]


def is_loose_line(rows: list[Row], index: int, sheet: Sheet) -> bool:
    """Several words, mostly in small letters, spread evenly over a line of a paragraph."""
    row = rows[index]
    if not row[1].text[0].islower() and not row[-1].text[0].islower():
        return False
    words = [word for line in row for word in line.words]
    small = sum([sheet.text[word][0].islower() for word in words])
    if len(words) < 3 or 2 * small < len(words) or not _is_stretched(row, row[-1].x1, sheet):
        return False
    return any(_adjoins(row, other, sheet, may_end=at > index) for at, other in _neighbours(rows, index, index + 1))


def is_loose_paragraph(rows: list[Row], start: int, end: int, sheet: Sheet) -> bool:
    """Lines stretched evenly to one measure, which start mid-sentence or adjoin other lines of that measure."""
    split = [row for row in rows[start:end] if len(row) > 1]
    if not all(_is_stretched(row, split[0][-1].x1, sheet) for row in split):
        return False
    priced = len(split) > 2 and all(FIGURE.fullmatch(row[-1].text) for row in split)
    if any(row[0].text[0].islower() for row in split) and not priced:
        return True
    return any(_adjoins(split[0 if at < start else -1], other, sheet) for at, other in _neighbours(rows, start, end))


def _neighbours(rows: list[Row], start: int, end: int) -> list[tuple[int, Row]]:
    return [(at, rows[at]) for at in (start - 1, end) if 0 <= at < len(rows)]


def _adjoins(row: Row, other: Row, sheet: Sheet, may_end: bool = False) -> bool:
    """The other row is the next line of the same paragraph; with `may_end`, perhaps its short last line."""
    size = row[0].size
    if abs(other[0].x0 - row[0].x0) > EVEN * size or abs(other[0].bottom - row[0].bottom) > LINE_STEP * size:
        return False
    return (may_end and len(other) == 1) or _is_stretched(other, row[-1].x1, sheet)


def _is_stretched(row: Row, right: float, sheet: Sheet) -> bool:
    near = EVEN * row[0].size
    if abs(row[-1].x1 - right) > near:
        return False
    words = [word for line in row for word in line.words]
    spaces = [space for a, b in pairwise(words) if (space := sheet.x0[b] - sheet.x1[a]) > near]
    return not spaces or max(spaces) - min(spaces) < near


def has_rivers(draft: Draft) -> bool:
    """The corridors of a draft are only the wide spaces of loose lines, happening to meet."""
    split = [strip for strip in draft.strips if len(strip) > 1]
    if split == draft.strips[:1] and [piece.bold for piece in split[0]] == [True, True]:
        return False  # the headings of a worksheet
    later = [piece for strip in split for piece in strip[1:]]
    if sum([piece.figure for piece in later]) > 0.6 * len(later) and (len(split) > 2 or len(later) > 4):
        return False
    wide = all(right.x0 - left.x1 > WIDEST_SPACE * draft.em for strip in split for left, right in pairwise(strip))
    if wide and len(split) > max(4, 0.8 * len(draft.strips)) and all(" " in piece.text for piece in later[1:]):
        return False
    near = EVEN * draft.em
    stretched = 0
    for strip in split:
        lines = [line for piece in strip for line in piece.lines]
        gaps = [b.x0 - a.x1 for a, b in pairwise(lines)]
        two_words = len(lines) == 2 and " " not in lines[0].text + lines[1].text
        stretched += two_words or any(abs(a - b) < near for a, b in pairwise(gaps))
    small = sum([piece.text[0].islower() for piece in later]) > 0.4 * len(later)
    if 2 * stretched < len(split) and not small:
        return False
    pieces = draft.pieces
    if (
        sum(
            [
                piece.text.split(" ", 1)[0].rstrip(".").lower() in _SMALL_WORDS and " " not in piece.text
                for piece in pieces
            ]
        )
        > 0.12 * len(pieces)
        and small
    ):
        return True
    if len(draft.columns) > 4 and sum([piece.text.islower() and piece.text.isalpha() for piece in later]) > 0.8 * len(
        later
    ):
        return True
    columns: list[list[Piece]] = [[] for _ in draft.columns]
    for strip in draft.strips:
        for piece in strip:
            columns[piece.first].append(piece)
    edges = [_shared_edge(column, near) for column in columns]
    if small and edges[-1] == "right" and 2 * stretched >= len(split):
        return True
    crooked = sum([edge is None for edge in edges]) + sum([len(piece.lines) > 1 for piece in later])
    return crooked > (0 if small else len(columns) / 4) or (
        len(split) < 3 and (small or all(strip[0].text[0].islower() for strip in split))
    )


def is_scattered_words(draft: Draft) -> bool:
    """Single words hardly farther apart than a space. OCR places words too roughly to tell more by their edges."""
    pieces = draft.pieces
    gaps = [right.x0 - left.x1 for strip in draft.strips for left, right in pairwise(strip)]
    words = sum([" " not in piece.text for piece in pieces]) > 0.9 * len(pieces)
    close = 2 * sum([gap < LOOSE_SPACE * draft.em for gap in gaps]) > len(gaps)
    return words and close and sum([piece.figure for piece in pieces]) < 0.7 * len(pieces)


def _shared_edge(column: list[Piece], near: float) -> str | None:
    """Nearly all the pieces share it. The first may differ, being a heading, and figures may be set on their point."""
    pieces = column[len(column) > 3 :]
    if len(pieces) < 2 or all(piece.figure for piece in pieces):
        return "point" if len(pieces) > 1 else None
    for edge, values in (
        ("left", [piece.x0 for piece in pieces]),
        ("right", [piece.x1 for piece in pieces]),
        ("centre", [piece.centre for piece in pieces]),
    ):
        shared = sum([any(abs(a - b) < near for b in values[max(at - 4, 0) : at]) for at, a in enumerate(values)])
        if shared >= 0.7 * (len(values) - 1):
            return edge
    return None
