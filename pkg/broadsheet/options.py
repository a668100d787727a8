"""Every setting of a conversion."""

from dataclasses import dataclass, field, fields
from typing import Literal, TypeVar, get_args

from broadsheet.errors import OptionError
from broadsheet.model.corrections import Correction
from broadsheet.page_ranges import parse_ranges

Kind = TypeVar("Kind", bound=Correction)
TableFormat = Literal["auto", "pipe", "html"]

_RANGES = {
    "chunk_size": (50, 100_000_000),
    "min_gutter": (0.5, 1000),
    "table_min_gap": (0.5, 1000),
    "table_alignment_tolerance": (0, 100),
    "table_min_rows": (1, 1000),
    "table_min_columns": (1, 1000),
    "table_min_confidence": (0, 1),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """Lengths are points at a 10 pt text size, and scale with the text."""

    pages: str | None = None  # such as "1-3,7" or "5-"
    password: str | None = field(default=None, repr=False)
    keep_furniture: bool = False
    reveal_hidden: bool = False
    page_markers: bool = False
    table_format: TableFormat = "auto"
    chunk_size: int = 2000  # characters

    xy_cut: bool = True
    min_gutter: float = 6.0

    detect_tables: bool = True
    table_min_gap: float = 12.0
    table_alignment_tolerance: float = 3.0
    table_min_rows: int = 2
    table_min_columns: int = 2
    table_min_confidence: float = 0.5

    corrections: tuple[Correction, ...] = ()
    template_page_size: tuple[float, float] | None = None  # of the page on which the corrections were made

    def __post_init__(self) -> None:
        for each in fields(self):
            _check(each.name, getattr(self, each.name), each.default)
        if self.pages is not None:
            parse_ranges(self.pages)
        if self.table_format not in get_args(TableFormat):
            raise OptionError(f"table_format must be auto, pipe or html, not {self.table_format!r}.")
        if not isinstance(self.corrections, tuple | list) or not all(
            isinstance(each, Correction) for each in self.corrections
        ):
            raise OptionError("corrections must be a tuple of corrections, such as DrawTable or Exclude.")
        object.__setattr__(self, "corrections", tuple(self.corrections))

    def corrections_for(self, page: int, kind: type[Kind]) -> list[Kind]:
        return [each for each in self.corrections if isinstance(each, kind) and each.page in (None, page)]


def _check(name: str, value: object, default: object) -> None:
    if isinstance(default, bool) and not isinstance(value, bool):
        raise OptionError(f"{name} must be true or false, not {value!r}.")
    if name in ("pages", "password") and not isinstance(value, str | None):
        raise OptionError(f"{name} must be text.")
    if name in _RANGES:
        low, high = _RANGES[name]
        whole = isinstance(default, int)
        is_number = isinstance(value, int) or (isinstance(value, float) and not whole)
        if isinstance(value, bool) or not (is_number and low <= value <= high):  # type: ignore[operator]
            raise OptionError(f"{name} must be a {'whole ' * whole}number from {low} to {high:,}, not {value!r}.")
