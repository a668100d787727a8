"""Quick pickling for the records of which a page has hundreds, since analysed pages travel between workers."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any


class PickledAsArguments:
    """A slotted dataclass that pickles as a call of its constructor, not as a dictionary of its fields."""

    __slots__ = ()

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        kind: type = type(self)
        return kind, _arguments_of(kind)(self)


@cache
def _arguments_of(kind: Any) -> Callable[[object], Any]:
    return attrgetter(*kind.__slots__)
