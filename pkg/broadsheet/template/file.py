"""The template file: versioned JSON."""

import json
import os
from typing import Any

from broadsheet.errors import OptionError, TemplateError
from broadsheet.options import Options
from broadsheet.template.data import check_keys, options_from_data, options_to_data

FORMAT = "broadsheet-template"
VERSION = 1
MAX_BYTES = 10_000_000

_NOT_SETTINGS = ("password", "corrections", "template_page_size")


def write_template(options: Options) -> str:
    """Every setting is written, so that a later change of a default cannot alter the result. A password never is."""
    data = options_to_data(options)
    template = {
        "format": FORMAT,
        "version": VERSION,
        "page_size": options.template_page_size,
        "settings": {key: value for key, value in data.items() if key not in _NOT_SETTINGS},
        "corrections": data["corrections"],
    }
    return json.dumps(template, indent=2) + "\n"


def load_template(path: str | os.PathLike[str]) -> Options:
    try:
        with open(path, "rb") as file:
            return read_template(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise TemplateError(f"The template cannot be read: {error.strerror}.") from error


def read_template(text: str | bytes) -> Options:
    if len(text) > MAX_BYTES:
        raise TemplateError(f"The template has more than {MAX_BYTES:,} bytes, which is the limit.")
    if not text.strip():
        raise TemplateError("The template is empty.")
    try:
        data = text.encode() if isinstance(text, str) else text
        return _options(json.loads(data, object_pairs_hook=_without_repeats, parse_float=_number))
    except OptionError as error:
        raise TemplateError(f"The template is not valid. {error}") from None
    except json.JSONDecodeError as error:
        rule = "JSON allows no comments, and no comma before a closing bracket."
        raise TemplateError(f"The template is not JSON: {error.msg} at line {error.lineno}. {rule}") from None
    except (ValueError, RecursionError):
        raise TemplateError("The template is not JSON text. Save it as UTF-8.") from None


def _number(text: str) -> float:
    """JSON has one kind of number, and some programs write 1 as 1.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise OptionError(f"{key!r} is given twice.")
        data[key] = value
    return data


def _options(data: object) -> Options:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise TemplateError(f'The file is not a Broadsheet template: it lacks "format": "{FORMAT}".')
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise OptionError(f"version must be a whole number from 1, not {version!r}.")
    if version > VERSION:
        raise TemplateError(f"The template has version {version}, which needs a later release of Broadsheet.")
    check_keys(data, ("format", "version", "page_size", "settings", "corrections"), "key")
    settings = data.get("settings", {})
    if not isinstance(settings, dict):
        raise OptionError("settings must be an object.")
    check_keys(settings, [key for key in options_to_data(Options()) if key not in _NOT_SETTINGS], "setting")
    return options_from_data(
        {**settings, "corrections": data.get("corrections", []), "template_page_size": data.get("page_size")}
    )
