"""Running text under a grid: columns of a page, panels, and paragraphs with labels in the margin."""

from itertools import pairwise

from broadsheet.model.wording import ends_sentence
from broadsheet.tables.draft import Columns, Draft, Slot, has_bold_header
from broadsheet.tables.pieces import Piece
from broadsheet.tables.sequence import is_drawn_by_cells

PROSE_SPACES = 3  # a line with this many spaces can be running text
TALLEST_CELL = 14  # lines: more, in a grid of two or three rows, is a text column
FEWEST_TERMS = 3
TERM_LINES = 3
DEFINITION_LINES = 8
DISPLAY_SIZE = 1.6  # times the cells' size: a headline


def _is_wordy(piece: Piece) -> bool:
    return not piece.figure and piece.text.count(" ") >= PROSE_SPACES


def is_running_text(draft: Draft, columns: Columns, rows: int) -> bool:
    """In a table, text starts afresh in each row. Columns of prose run on through any rows laid over them."""
    ruled_rows = draft.floors.count(draft.every_column)
    if (2 * ruled_rows >= rows > 2) or (rows == 2 and _has_ruled_header(draft)):
        return False
    wordy = [[slot for slot in column if _is_wordy(slot.pieces[0])] for column in columns]
    if draft.every_column in draft.floors[:5] and rows > 2 and not any(slot.row for some in wordy for slot in some):
        return False  # long headings over short cells
    if rows > 3 and all(len(column) == 1 and not column[0].row and column[0].pieces[0].bold for column in columns[1:]):
        return False  # questions with room for the answers
    pieces = draft.pieces
    prose = sum([len(piece.text) for column in wordy for slot in column for piece in slot.pieces])
    if 2 * prose < sum([len(piece.text) for piece in pieces]):
        return False
    if _has_own_rows(draft, columns, rows) or is_term_list(draft, columns):
        return False
    if _cut_share(draft, columns, wordy) > (0.2 if sum([piece.figure for piece in pieces]) < 0.8 * rows + 1 else 0.5):
        return True
    opening = [slot.pieces[0] for column in columns for slot in column[:1] if slot.row == 0]
    if not draft.walled and all(map(_is_wordy, opening)) and any(piece.text[0].islower() for piece in opening):
        return True  # it begins mid-sentence
    tallest = max([len(slot.pieces) for column in wordy for slot in column])
    if tallest > TALLEST_CELL and (rows <= 2 or not ruled_rows) and not _has_ruled_header(draft):
        return True
    neighbours = sum(map(len, columns)) - len({slot.row for column in columns for slot in column})
    if has_headline(draft) or (2 * neighbours < rows and ruled_rows < 3):
        return True
    first = draft.strips[0]
    headed = len(first) == len(columns) and all(piece.bold and not _is_wordy(piece) for piece in first)
    all_wordy = all(2 * len(some) > len(column) for some, column in zip(wordy, columns, strict=True))
    return all_wordy and not headed and not ruled_rows


def _has_own_rows(draft: Draft, columns: Columns, rows: int) -> bool:
    """The file draws it as a table, and each row has a short key, or starts afresh under a header."""
    slots = [slot for column in columns for slot in column]
    if len(slots) < 1.8 * rows or max([len(slot.pieces) for slot in slots]) > TALLEST_CELL:
        return False
    ruled = draft.every_column in draft.floors[:5] and any(slot.row == 0 for slot in columns[-1])
    headed = ruled or has_bold_header(draft, sorted(slots, key=lambda slot: slot.row))
    afresh = headed and not any(slot.text[0].islower() for slot in slots)
    return (is_keyed(columns, rows) or afresh) and is_drawn_by_cells(slots)


def is_keyed(columns: Columns, rows: int) -> bool:
    """Most rows start with a few words that are no number or marker."""
    keys = [slot.pieces[0] for slot in columns[0] if slot.last == 0]
    return rows > 2 and sum([len(key.text) > 1 and not (key.figure or _is_wordy(key)) for key in keys]) > 0.7 * rows


def has_headline(draft: Draft) -> bool:
    return any(piece.size > DISPLAY_SIZE * draft.em and len(piece.text) > 3 for piece in draft.pieces)


def _cut_share(draft: Draft, columns: Columns, wordy: Columns) -> float:
    """How often, for each cell of text, the edge of a row falls inside a sentence."""
    cuts = sum([_runs_into(above, below) for column in columns for above, below in pairwise(column)])
    if not draft.walled:
        cuts += sum([slot.last_row - slot.row for column in wordy for slot in column])
    return cuts / sum(map(len, wordy))


def _has_ruled_header(draft: Draft) -> bool:
    """A short heading over every column, ruled off from what follows."""
    length = next((index for index, floor in enumerate(draft.floors[:5]) if floor == draft.every_column), 0)
    pieces = [piece for strip in draft.strips[:length] for piece in strip]
    headed = {piece.first for piece in pieces if piece.first == piece.last and len(piece.text) < 45}
    return len(headed) == len(draft.columns) and (draft.walled or all(piece.bold for piece in pieces))


def _runs_into(above: Slot, below: Slot) -> bool:
    last, first = above.pieces[-1], below.pieces[0]
    near = first.middle - last.middle < 2.1 * first.size
    return (
        near
        and first.text[0].islower()
        and first.text[1:3] not in (". ", ") ")
        and _is_wordy(last)
        and not ends_sentence(last.text)
    )


def is_term_list(draft: Draft, columns: Columns) -> bool:
    """Every row is a term and one short text about it, in type of one size.

    Bold labels beside nothing but whole paragraphs are side heads, unless rules set them off from the page.
    """
    if len(columns) != 2 or len(columns[0]) < FEWEST_TERMS or draft.columns[1].x0 - draft.columns[0].x1 < draft.em:
        return False
    terms, texts = columns
    if [slot.row for slot in terms] != [slot.row for slot in texts] or any(slot.last for slot in terms):
        return False
    for term, text in zip(terms, texts, strict=True):
        label = term.pieces[0]
        named = label.text[0].isupper() and len(label.text) > 2 and term.pieces[-1].text[-1] not in ":."
        if not named or label.lines[0].style.mono or abs(label.size - text.pieces[0].size) > 0.1 * draft.em:
            return False
        if len(term.pieces) > TERM_LINES or len(text.pieces) > DEFINITION_LINES:
            return False
    heads = all(term.pieces[0].bold for term in terms) and all(len(text.pieces) > 2 for text in texts)
    return (not heads or bool(draft.rulings.level)) and is_drawn_by_cells(terms + texts)


def is_labelled_text(draft: Draft, columns: Columns) -> bool:
    """One column of paragraphs, with a few words beside some of them and no header: side heads or definitions."""
    letters = [sum([len(piece.text) for slot in column for piece in slot.pieces]) for column in columns]
    main = columns[letters.index(max(letters))]
    if len(columns) > 3 or max(letters) < 0.7 * sum(letters) or draft.captioned or is_term_list(draft, columns):
        return False
    if any(sum([slot.pieces[0].figure for slot in column]) > 0.7 * len(main) for column in columns[1:]):
        return False
    if len(columns) == 3 and 2 < len(columns[0]) == len(columns[1]) == len(columns[2]) and is_keyed(columns, len(main)):
        return False  # a label and a value in each row
    paragraphs = sum([len(slot.pieces) > 1 and _is_wordy(slot.pieces[0]) for slot in main])
    unlabelled = len(main) - len({slot.row for column in columns if column is not main for slot in column})
    first = [slot.pieces[0] for column in columns for slot in column[:1] if slot.row == 0 and len(slot.pieces) < 3]
    headed = len(first) == len(columns) and all(len(piece.text) < 30 and piece.bold == first[0].bold for piece in first)
    if headed and (first[0].bold or not unlabelled):
        return False
    sentences = 4 * sum([_is_wordy(slot.pieces[0]) for slot in main]) > len(main)
    if not sentences and not main[0].pieces[0].lines[0].style.mono and is_keyed(columns, len(columns[0])):
        unlabelled = 0  # several short values under one key
    return 4 * (paragraphs + max(unlabelled, 0)) >= len(main)
