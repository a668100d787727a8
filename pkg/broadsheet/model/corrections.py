"""A user's corrections, as plain data. A correction whose `page` is None applies to every page."""

from dataclasses import dataclass

from broadsheet.model.blocks import Role
from broadsheet.model.geometry import Box


@dataclass(frozen=True, slots=True)
class DrawTable:
    """The box is a table. Dividers are the inner ones; None has them detected.

    With `follow`, the edges follow the table that stands there on each page, however large it is.
    """

    page: int | None
    box: Box
    columns: tuple[float, ...] | None = None
    rows: tuple[float, ...] | None = None
    follow: bool = False


@dataclass(frozen=True, slots=True)
class NotTable:
    page: int | None
    box: Box


@dataclass(frozen=True, slots=True)
class SetGutters:
    """The page's columns part at these x positions. With none, it is a single column."""

    page: int | None
    gutters: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Exclude:
    page: int | None
    box: Box


@dataclass(frozen=True, slots=True)
class Restore:
    """Words set aside within the box go back into the output."""

    page: int | None
    box: Box


@dataclass(frozen=True, slots=True)
class SetRole:
    """Text blocks whose centre is in the box take this role."""

    page: int | None
    box: Box
    role: Role
    level: int = 0


Correction = DrawTable | NotTable | SetGutters | Exclude | Restore | SetRole
