"""The words of a line that holds Hebrew or Arabic, from left-to-right order into reading order."""

from collections.abc import Sequence
from itertools import groupby

from broadsheet.model.wording import RIGHT_TO_LEFT


def reading_order(words: Sequence[int], text: list[str], right_to_left: bool) -> list[int]:
    """Runs in the line's direction keep it; runs against it keep their own order inside."""
    strong = [_direction(text[word]) for word in words]
    resolved: list[bool] = []
    for at, direction in enumerate(strong):
        if direction is None:
            before = next((each for each in reversed(strong[:at]) if each is not None), right_to_left)
            after = next((each for each in strong[at:] if each is not None), right_to_left)
            direction = before if before == after else right_to_left
        resolved.append(direction)
    runs = [
        [word for _, word in run][:: -1 if backwards else 1]
        for backwards, run in groupby(zip(resolved, words, strict=True), key=lambda pair: pair[0])
    ]
    return [word for run in (runs[::-1] if right_to_left else runs) for word in run]


def is_right_to_left(text: str) -> bool:
    return 2 * len(RIGHT_TO_LEFT.findall(text)) >= sum(map(str.isalpha, text))


def _direction(word: str) -> bool | None:
    """True for right to left; None for figures and punctuation, which go with their neighbours."""
    return True if RIGHT_TO_LEFT.search(word) else False if any(map(str.isalpha, word)) else None
