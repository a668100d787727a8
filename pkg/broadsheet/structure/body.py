"""How the document sets its running text: the yardstick for everything that stands out from it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from broadsheet.model.content import Style
from broadsheet.model.table import Table
from broadsheet.model.wording import NOTE
from broadsheet.structure.drafts import Draft

LARGER_BODY_SHARE = 0.4  # notes and references may outnumber the body, which is then the larger type
SHORTEST_PARAGRAPH = 120  # characters
SHORTEST_SENTENCE = 25  # characters
SMALLEST_TITLE = 14  # points, where there is no other type to compare with
EMPHASIS_WEIGHT = 0.3  # a bold abstract or an italic box may outnumber the plain text on its page
SMALL_TYPE_RANGE = 1.12  # a bold label may be a little smaller than the plain text under it
SAMPLED_CELLS = 60
PARAGRAPH_WEIGHT = 4  # lines in paragraphs count this much more than loose ones
FEWEST_PASSAGES = 8  # fewer may be nothing but titles, and then the notes are the only yardstick
NOTE_ZONE = 0.75  # of the page's height: what is labelled like a note below this says nothing of the body


@dataclass(frozen=True, slots=True)
class Body:
    size: float = 10.0
    style: Style = Style()  # noqa: RUF009 (a named tuple is immutable)
    indents: bool = False  # paragraphs begin with an indent
    text_types: frozenset[tuple[float, Style]] = frozenset()  # sizes and styles that sentences are set in


def measure_body(drafts: list[Draft]) -> Body:
    body = _commonest_setting(drafts)
    if body.style.mono and not any(map(_is_typewritten, drafts)):  # listings may outnumber the text that explains them
        text = [draft for draft in drafts if draft.lines and not draft.main.style.mono]
        if sum([len(draft.text) > SHORTEST_SENTENCE and draft.text[-1] in ".:" for draft in text]) > 1:
            body = _commonest_setting(text)
    return replace(body, text_types=_text_types(drafts, body))


def _text_types(drafts: list[Draft], body: Body) -> frozenset[tuple[float, Style]]:
    """Labels or notes may outnumber the text on a page. Larger type that is mostly sentences is text all the same."""
    uses: dict[tuple[float, Style], list[bool]] = {}
    for draft in drafts:
        if draft.lines and 1.05 < (main := draft.main).size / body.size < 1.5 and not main.style.bold:
            sentence = len(draft.text) > 2 * SHORTEST_SENTENCE and draft.text[-1] in ".:" and not draft.text.isupper()
            uses.setdefault((round(main.size, 1), main.style), []).append(sentence)
    return frozenset(key for key, found in uses.items() if sum(found) > max(1, len(found) / 3))


def _is_note(draft: Draft) -> bool:
    return draft.passage.box.top > NOTE_ZONE * draft.leaf.page.height and NOTE.match(draft.text) is not None


def _is_typewritten(draft: Draft) -> bool:
    text = draft.text
    if len(text) < SHORTEST_PARAGRAPH or not draft.main.style.mono:
        return False
    return sum(map(str.isalpha, text)) + text.count(" ") > 0.93 * len(text) and ". " in text


def _commonest_setting(drafts: list[Draft]) -> Body:
    letters: Counter[tuple[float, Style]] = Counter()
    exact: dict[tuple[float, Style], int] = defaultdict(int)
    text = [draft for draft in drafts if draft.lines]
    if len(rest := [draft for draft in text if not _is_note(draft)]) >= FEWEST_PASSAGES:
        text = rest
    for draft in text:
        length = len(draft.text)
        exact[draft.main.size, draft.main.style] += length * PARAGRAPH_WEIGHT if length > SHORTEST_PARAGRAPH else length
    for (size, style), count in exact.items():
        letters[round(size, 1), style] += count
    if not letters:
        return Body()
    if not any(len(draft.text) > SHORTEST_PARAGRAPH for draft in text):  # a cover, a slide or a table
        for table in [draft.item for draft in drafts if isinstance(draft.item, Table)]:
            cells = table.cells[:: 1 + len(table.cells) // SAMPLED_CELLS]
            for line in [line for cell in cells for line in cell.lines]:
                letters[round(line.size, 1), line.style] += len(line.text)
        if sum([draft.role != "figure" for draft in drafts]) < 3 and min(letters)[0] >= SMALLEST_TITLE:
            return Body()
        common = [key for key, count in letters.items() if count > 0.1 * letters.total()]
        smallest = min(common or letters)[0]
        small = [key for key in common or letters if key[0] <= SMALL_TYPE_RANGE * smallest]
        size, style = min(small, key=lambda key: (key[1].bold, key[0], -letters[key]))
        return Body(max(size, 1.0), style)
    by_size: Counter[float] = Counter()
    for (size, _), count in letters.items():
        by_size[size] += count
    usual, most = by_size.most_common(1)[0]
    size = max(
        s
        for s, count in by_size.items()
        if s == usual or (count > max(LARGER_BODY_SHARE * most, 800) and s < 1.5 * usual)
    )
    styles = [style for each, style in letters if each == size]
    style = max(styles, key=lambda each: letters[size, each] * (EMPHASIS_WEIGHT if each.bold or each.italic else 1))
    openings = [
        draft.lines[0].x0 - draft.lines[1].x0 > 0.5 * size
        for draft in drafts
        if len(draft.lines) > 2 and abs(draft.lines[1].size - size) < 0.3 and draft.text[0].isupper()
    ]
    return Body(max(size, 1.0), style, sum(openings) > 0.25 * len(openings))
