"""How the document sets its running text: the yardstick for everything that stands out from it."""

from collections import Counter
from dataclasses import dataclass

from broadsheet.model.content import Style
from broadsheet.model.table import Table
from broadsheet.structure.drafts import Draft

LARGER_BODY_SHARE = 0.4  # notes and references may outnumber the body, which is then the larger type
SHORTEST_PARAGRAPH = 120  # characters
SAMPLED_CELLS = 60
PARAGRAPH_WEIGHT = 4  # lines in paragraphs count this much more than loose ones


@dataclass(frozen=True, slots=True)
class Body:
    size: float = 10.0
    style: Style = Style()  # noqa: RUF009 (a named tuple is immutable)
    indents: bool = False  # paragraphs begin with an indent


def measure_body(drafts: list[Draft]) -> Body:
    letters: Counter[tuple[float, Style]] = Counter()
    for draft in drafts:
        if draft.lines:
            main = draft.main
            letters[round(main.size, 1), main.style] += len(draft.text) * (
                PARAGRAPH_WEIGHT if len(draft.text) > SHORTEST_PARAGRAPH else 1
            )
    if not letters:
        return Body()
    if not any(len(draft.text) > SHORTEST_PARAGRAPH for draft in drafts):  # a cover, a slide or a table
        for table in [draft.item for draft in drafts if isinstance(draft.item, Table)]:
            for line in [line for cell in table.cells[:SAMPLED_CELLS] for line in cell.lines]:
                letters[round(line.size, 1), line.style] += len(line.text)
        common = [key for key, count in letters.items() if count > 0.1 * letters.total()]
        size, style = min(common or letters, key=lambda key: (key[0], key[1].bold))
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
    style = max((key for key in letters if key[0] == size), key=letters.__getitem__)[1]
    openings = [
        draft.lines[0].x0 - draft.lines[1].x0 > 0.5 * size
        for draft in drafts
        if len(draft.lines) > 2 and abs(draft.lines[1].size - size) < 0.3 and draft.text[0].isupper()
    ]
    return Body(max(size, 1.0), style, sum(openings) > 0.25 * len(openings))
