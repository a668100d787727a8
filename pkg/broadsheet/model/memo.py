"""A function's results as a dictionary, which is the cheapest call that Python has."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Result = TypeVar("Result")
MOST_ENTRIES = 50_000


class Memo(dict[Key, Result]):
    __slots__ = ("function",)

    def __init__(self, function: Callable[[Key], Result]) -> None:
        self.function = function

    def __missing__(self, key: Key) -> Result:
        if len(self) >= MOST_ENTRIES:
            self.clear()
        result = self[key] = self.function(key)
        return result
