"""Whether a grid is a table at all, or something else that happens to line up."""

from broadsheet.model.content import WHITE, PageContent
from broadsheet.model.wording import CAPTION
from broadsheet.tables.draft import (
    Columns,
    Draft,
    Slot,
    figure_share,
    has_bold_header,
    is_blank_sheet,
    is_row_of_amounts,
    row_count,
)
from broadsheet.tables.drawings import is_drawing
from broadsheet.tables.justified import has_rivers, is_scattered_words
from broadsheet.tables.listings import is_code, is_typed_picture
from broadsheet.tables.lookalikes import (
    is_bulleted,
    is_byline,
    is_cards,
    is_contents,
    is_formula,
    is_index,
    is_list,
    is_sections,
)
from broadsheet.tables.prose import is_keyed, is_labelled_text, is_running_text
from broadsheet.tables.rulings import TOUCH
from broadsheet.tables.sequence import is_drawn_by_cells, is_set_in_cells

FEWEST_CELLS = 4  # a smaller grid must be a closed box, and a single column needs as many rows
BOXED_LINES = 8  # in each row of a boxed column under a heading
OVERRUN = 2.0  # em: more than a spare line or the padding of a cell
CLOSE = 1.5  # em: the most padding of a cell
MARGIN = 0.08  # of the page
PAGE_HEAD = 0.14  # of the page: its text starts no lower
FRAMED_LINES = 15  # more, with no rule between them, may be a page between its head and foot rules


def first_objection(draft: Draft) -> str | None:
    """What its lines and columns alone give away, which saves working out its rows."""
    if _is_cut_out(draft):
        return "a piece of a form"
    if _is_captioned_and_ruled(draft):
        return None
    if is_contents(draft):
        return "a contents list"
    return "an index" if is_index(draft) else None


def objection(draft: Draft, slots: list[Slot], rows: int, content: PageContent, drawn: bool) -> str | None:
    """What the grid is, if it is not a table."""
    columns: Columns = [[] for _ in draft.columns]
    for slot in slots:
        columns[slot.first].append(slot)
    if drawn and rows == 1 and (is_blank_sheet(draft) or is_row_of_amounts(draft)):
        return None
    if what := _objection_to_shape(draft, columns, rows, content, drawn):
        return what
    if len(columns) > 1 and is_drawing(draft, slots, rows, content):
        return "a chart or a diagram"
    if content.source != "text" and not drawn and is_scattered_words(draft):
        return "the words of a scan, happening to line up"
    if _is_captioned_and_ruled(draft):
        return None
    if is_running_text(draft, columns, rows) and not (drawn and _is_remnant(draft, slots, content)):
        return "running text"
    if is_cards(draft, slots):
        return "a row of cards"
    if is_code(draft, columns, content) or is_typed_picture(draft):
        return "code"
    return None if drawn and draft.walled else _objection_without_walls(draft, slots, columns, drawn)


def _is_captioned_and_ruled(draft: Draft) -> bool:
    """A caption and a rule under its first lines make it a table, whatever its text resembles."""
    return draft.captioned and any(draft.floors[:5])


def is_ruled_column(draft: Draft) -> bool:
    """Rules cut it into several short rows. A panel has one rule at most, under its title."""
    rows = sum(map(bool, draft.floors)) + 1
    if rows == FEWEST_CELLS - 1:
        return len(draft.strips) == rows and _is_boxed(draft) and _is_headed_list(draft)
    if rows < FEWEST_CELLS:
        return False
    boxed, headed = _is_boxed(draft), _is_headed_list(draft)
    return (boxed or headed) and len(draft.strips) <= (BOXED_LINES if boxed and headed else 3) * rows


def _objection_to_shape(draft: Draft, columns: Columns, rows: int, content: PageContent, drawn: bool) -> str | None:
    box, walled = draft.box, drawn and draft.walled
    if len(columns) == 2 and len(columns[0]) == 1 and CAPTION.match(columns[0][0].text):
        return "a caption in a box"
    if (rows == 1 or (walled and sum(map(len, columns)) < FEWEST_CELLS)) and not (walled and _is_boxed(draft)):
        return "a single line" if rows == 1 else "a few labels"
    if rows <= 2 and not walled and min(box.bottom, content.height - box.top) < MARGIN * content.height:
        return "a running head or foot"
    bleeds = box.x0 < TOUCH and box.x1 > content.width - TOUCH
    return "the design of the page" if drawn and bleeds and rows <= FEWEST_CELLS else None


def _objection_without_walls(draft: Draft, slots: list[Slot], columns: Columns, drawn: bool) -> str | None:
    ruled = any(draft.floors)
    if (drawn or draft.captioned) and has_bold_header(draft, slots):
        ruled = True
    if not ruled and has_rivers(draft) and not is_set_in_cells(slots, len(columns)):
        return "justified text"
    if is_list(columns) or is_bulleted(draft, columns):
        return "a list"
    if is_formula(draft, columns, drawn and ruled):
        return "a formula"
    if (drawn or ruled) and is_sections(draft):
        return "text under ruled headings"
    closed = drawn and _is_closed(draft) and not slots[-1].pieces[0].lines[0].style.mono
    if ruled or (closed and is_keyed(columns, row_count(slots)) and is_drawn_by_cells(slots)):
        return None
    if is_labelled_text(draft, columns):
        return "running text with labels beside it"
    if drawn and len(draft.strips) > FRAMED_LINES and figure_share(slots) < 0.25:
        return "text between two rules, to be judged in its column"
    return "a row of names or addresses" if not drawn and is_byline(draft) else None


def _is_remnant(draft: Draft, slots: list[Slot], content: PageContent) -> bool:
    """The last rows of a table, at the head of a page. The first may be the rest of a row, without its label."""
    rows, labels = row_count(slots), [slot for slot in slots if slot.first == 0]
    if rows > 2 or draft.box.top > PAGE_HEAD * content.height or len(labels) != 1 or labels[0].row != rows - 1:
        return False
    label = labels[0]
    short = label.last == 0 and len(label.pieces) < 3 and label.text.count(" ") < 4 and not label.text[0].islower()
    closed = _is_boxed(draft) if rows == 1 else draft.every_column in draft.floors
    return short and closed and len(draft.strips) < FRAMED_LINES * rows


def _is_cut_out(draft: Draft) -> bool:
    """An upright rule inside it runs on well beyond it, so the rules were drawn for something larger."""
    box, left, right = draft.box, draft.columns[0].start + draft.em, draft.columns[-1].end - draft.em / 2
    return any(
        left < wall.at < right and max(box.top - wall.start, wall.end - box.bottom) > OVERRUN * draft.em
        for wall in draft.rulings.upright
    )


def _is_headed_list(draft: Draft) -> bool:
    """Only its first entry is emphasised, and no rule stands upright inside it, as a diagram's connectors do."""
    first, *rest = [strip[0].lines[0].style for strip in draft.strips]
    box = draft.box.grown(-TOUCH)
    joined = any(box.x0 < wall.at < box.x1 for wall in draft.rulings.upright)
    return (first.bold or first.color == WHITE) and rest.count(first) < 2 and not joined and _is_closed(draft)


def _is_closed(draft: Draft) -> bool:
    """Its rules lie close over its first line and under its last, unlike those of a page's head and foot."""
    level, strips, near = draft.rulings.level, draft.strips, CLOSE * draft.em
    return (
        len(level) > 1 and 0 < strips[0][0].top - level[0].at < near and 0 < level[-1].at - strips[-1][0].bottom < near
    )


def _is_boxed(draft: Draft) -> bool:
    """Ruled all round and between its columns. One line of bold or white type in such a box is a heading."""
    box, rulings = draft.box, draft.rulings
    across = sum([rule.end - rule.start > 0.95 * box.width for rule in rulings.level])
    down = sum([rule.end - rule.start > 0.9 * box.height for rule in rulings.upright])
    banner = across == 2 and all(piece.bold or piece.lines[0].style.color == WHITE for piece in draft.pieces)
    return across > 1 and down > len(draft.columns) and not banner
