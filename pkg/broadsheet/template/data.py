"""Options to and from JSON-ready data."""

from collections.abc import Callable, Collection
from dataclasses import MISSING, asdict, fields
from difflib import get_close_matches
from typing import Any

from broadsheet.errors import OptionError
from broadsheet.model.corrections import Correction, DrawTable, Exclude, NotTable, Restore, SetGutters, SetRole
from broadsheet.model.geometry import Box
from broadsheet.options import Options

MAX_COORDINATE = 1e6  # points
MAX_DIVIDERS = 1000
MAX_LEVEL = 9

KINDS: dict[str, type[Correction]] = {
    "draw_table": DrawTable,
    "not_table": NotTable,
    "set_gutters": SetGutters,
    "exclude": Exclude,
    "restore": Restore,
    "set_role": SetRole,
}
TEXT_ROLES = (
    *("paragraph", "heading", "list_item", "code", "quote", "formula"),
    *("caption", "footnote", "contents", "furniture"),
)
_KIND_NAMES = {kind: name for name, kind in KINDS.items()}


def options_to_data(options: Options) -> dict[str, Any]:
    data = {each.name: getattr(options, each.name) for each in fields(options)}
    data["corrections"] = [{"kind": _KIND_NAMES[type(each)], **asdict(each)} for each in options.corrections]
    return data


def options_from_data(data: dict[str, Any]) -> Options:
    """Settings that are left out keep their defaults."""
    check_keys(data, [each.name for each in fields(Options)], "setting")
    listed, size = data.get("corrections", []), data.get("template_page_size")
    if not isinstance(listed, list | tuple):
        raise OptionError("corrections must be a list.")
    corrections = []
    for number, each in enumerate(listed, 1):
        try:
            corrections.append(_correction(each))
        except OptionError as error:
            raise OptionError(f"Correction {number}: {error}") from None
    parsed: dict[str, Any] = {"corrections": tuple(corrections), "template_page_size": _page_size(size)}
    return Options(**(data | parsed))


def check_keys(data: dict[str, Any], known: Collection[str], what: str) -> None:
    """A misspelt key would otherwise change nothing, and say nothing."""
    for key in data:
        if key not in known:
            hint = "".join(f" Did you mean {close!r}?" for close in get_close_matches(key, known, 1, cutoff=0.7))
            raise OptionError(f"There is no {what} {key!r}.{hint}")


def _correction(data: object) -> Correction:
    if not isinstance(data, dict):
        raise OptionError("it must be an object with a kind.")
    name = data.get("kind")
    if not isinstance(name, str) or name not in KINDS:
        raise OptionError(f"kind must be one of {', '.join(KINDS)}, not {name!r}.")
    wanted = fields(KINDS[name])
    check_keys(data, ["kind", *(each.name for each in wanted)], f"{name} field")
    for each in wanted:
        if each.name not in data and each.default is MISSING:
            raise OptionError(f"{each.name} is missing." + " Give null for every page." * (each.name == "page"))
    return KINDS[name](**{key: _READERS[key](key, value) for key, value in data.items() if key != "kind"})


def _numbers(name: str, value: object) -> tuple[float, ...]:
    if not isinstance(value, list | tuple) or not all(map(_is_coordinate, value)):
        raise OptionError(f"{name} must be a list of numbers, in points.")
    if len(value) > MAX_DIVIDERS:
        raise OptionError(f"{name} has more than {MAX_DIVIDERS:,} numbers, which is the limit.")
    return tuple(map(float, value))


def _is_coordinate(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= MAX_COORDINATE


def _dividers(name: str, value: object) -> tuple[float, ...] | None:
    return None if value is None else _numbers(name, value)


def _box(name: str, value: object) -> Box:
    edges = _numbers(name, value)
    if len(edges) != 4 or edges[0] > edges[2] or edges[1] > edges[3]:
        raise OptionError("box must be [left, top, right, bottom], measured from the top left of the page.")
    return Box(*edges)


def _page_size(value: object) -> tuple[float, ...] | None:
    size = _dividers("The page size", value)
    if size is not None and (len(size) != 2 or min(size) <= 0):
        raise OptionError("The page size must be [width, height], in points.")
    return size


def _checked(is_valid: Callable[[Any], bool], wanted: str) -> Callable[[str, object], object]:
    def read(name: str, value: object) -> object:
        if not is_valid(value):
            raise OptionError(f"{name} must be {wanted}, not {value!r}.")
        return value

    return read


_READERS: dict[str, Callable[[str, object], Any]] = {
    "page": _checked(lambda page: page is None or (type(page) is int and page >= 1), "a number from 1, or null"),
    "box": _box,
    "columns": _dividers,
    "rows": _dividers,
    "gutters": _numbers,
    "follow": _checked(lambda follow: isinstance(follow, bool), "true or false"),
    "role": _checked(lambda role: role in TEXT_ROLES, "one of " + ", ".join(TEXT_ROLES)),
    "level": _checked(lambda level: type(level) is int and 0 <= level <= MAX_LEVEL, f"from 0 to {MAX_LEVEL}"),
}
