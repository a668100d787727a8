"""Quick pickling for the records of which a page has hundreds, since analysed pages travel between workers."""

import copyreg
from operator import attrgetter
from typing import Any, TypeVar

Kind = TypeVar("Kind", bound=type[Any])


def pickled_as_arguments(kind: Kind) -> Kind:
    """A dataclass or a named tuple then pickles as a call of its constructor, and without running any Python."""
    kind._arguments = property(attrgetter(*kind.__match_args__))
    copyreg.pickle(kind, attrgetter("__class__", "_arguments"))
    return kind
