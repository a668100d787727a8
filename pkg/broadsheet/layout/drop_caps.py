"""Large initials that begin a paragraph."""

from dataclasses import replace

from broadsheet.model.lines import Line

MOST_DROP_CAPS = 30
DROP_CAP_SIZE = 1.9  # times the text beside it


def merge_drop_caps(lines: list[Line], em: float) -> list[Line]:
    """Give each drop cap to the line that it begins, and take its indent off the lines beside it."""
    caps = [line for line in lines if line.size > DROP_CAP_SIZE * em and len(line.text) <= 2 and not line.turned]
    for cap in caps[:MOST_DROP_CAPS]:
        beside = [
            line
            for line in lines
            if line.size * DROP_CAP_SIZE < cap.size
            and -0.5 * em < line.x0 - cap.x1 < 1.2 * em
            and cap.top < line.bottom - 0.3 * line.size < cap.bottom - 0.15 * cap.size
        ]
        if beside and cap.text[-1].isupper():
            first = min(beside, key=lambda line: line.top)
            for line in beside:
                line.x0 = cap.x0
            whole = replace(first, text=cap.text + first.text, words=[*cap.words, *first.words], uniform=False)
            lines = [whole if line is first else line for line in lines if line is not cap]
    return lines
