"""Limits on what a file may ask of the reader. Each lies well above real files; see docs/limits.md."""

from broadsheet.errors import LimitError

MEGABYTE = 1 << 20

FILE_BYTES = 1024 * MEGABYTE
PAGES = 50_000
STREAM_BYTES = 64 * MEGABYTE  # one stream once inflated, and all the content of one page
OBJECT_BYTES = 16 * MEGABYTE  # one dictionary, array or character map
OPERATORS_PER_PAGE = 2_000_000  # a path with all its segments counts as one
STRINGS_PER_PAGE = 2_000_000
GLYPHS_PER_PAGE = 2_000_000
SEGMENTS_PER_PAGE = 2_000_000
NUMBERS_PER_PAGE = 8_000_000  # in paths
OVERLAPS_PER_PAGE = 20_000_000  # pairs of a shape and a piece of text at the same height
FORM_DEPTH = 32
TREE_DEPTH = 128  # of pages, bookmarks, fields, names and tags
COORDINATE = 1e6  # points; anything further out is taken to be there


def exceeded(limit: float, what: str) -> LimitError:
    return LimitError(f"There are more than {limit:,.0f} {what}, which is the limit.")


def require(amount: float, limit: float, what: str) -> None:
    if amount > limit:
        raise exceeded(limit, what)
