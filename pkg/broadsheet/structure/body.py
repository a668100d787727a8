"""How the document sets its running text: the yardstick for everything that stands out from it."""

from collections import Counter
from dataclasses import dataclass
from operator import itemgetter

from broadsheet.model.content import Style
from broadsheet.structure.drafts import Draft

LARGER_BODY_SHARE = 0.4  # notes and references may outnumber the body, which is then the larger type
SHORTEST_PARAGRAPH = 120  # characters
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
    if not any(len(draft.text) > SHORTEST_PARAGRAPH for draft in drafts):  # a cover or a slide
        size, style = min(
            (key for key in letters if letters[key] > 0.1 * letters.total()),
            key=itemgetter(0),
            default=next(iter(letters)),
        )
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
