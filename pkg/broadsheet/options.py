"""Every setting of a conversion."""

from dataclasses import dataclass, field
from typing import Literal, TypeVar

from broadsheet.model.corrections import Correction

Kind = TypeVar("Kind", bound=Correction)


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """Lengths are points at a 10 pt text size, and scale with the text."""

    pages: str | None = None  # such as "1-3,7" or "5-"
    password: str | None = field(default=None, repr=False)
    keep_furniture: bool = False
    reveal_hidden: bool = False
    page_markers: bool = False
    table_format: Literal["auto", "pipe", "html"] = "auto"
    chunk_size: int = 2000  # characters

    xy_cut: bool = True
    min_gutter: float = 8.0

    detect_tables: bool = True
    table_min_gap: float = 12.0
    table_alignment_tolerance: float = 3.0
    table_min_rows: int = 2
    table_min_columns: int = 2
    table_min_confidence: float = 0.5

    corrections: tuple[Correction, ...] = ()

    def corrections_for(self, page: int, kind: type[Kind]) -> list[Kind]:
        return [each for each in self.corrections if isinstance(each, kind) and each.page in (None, page)]
