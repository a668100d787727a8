"""Text from a PDF stays text: in a terminal, in a link and in a file name."""

import re
from collections.abc import Iterable
from unicodedata import normalize
from urllib.parse import quote

# Control characters steer terminals, and lone surrogates cannot be encoded.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_SAFE_URL = re.compile(r"(?:https?://|ftp://|mailto:|tel:)\S", re.IGNORECASE)
_URL_BREAKERS = re.compile(r"""[\s<>()\[\]\\|"'`]""")
_NOT_IN_NAMES = re.compile('[<>:"/\\\\|?*\t\n\ufffd\u200e\u200f\u202a-\u202e\u2066-\u2069]')
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
MAX_STEM_BYTES = 200  # file systems allow 255, and endings are added


def printable(text: str) -> str:
    """The text with each control character, but for tabs and line feeds, replaced."""
    return text if text.isprintable() else _CONTROL.sub(_stand_in, text)


def _stand_in(match: re.Match[str]) -> str:
    return " " if match[0].isspace() else "\ufffd"


def safe_url(url: str) -> str:
    """The address in a form that fits in any markup, or "" if following it could run or open something local."""
    url = printable(url).strip()
    return _URL_BREAKERS.sub(lambda match: quote(match[0]), url) if _SAFE_URL.match(url) else ""


def safe_stem(file_name: str) -> str:
    """The name without its folders and its .pdf, fit for any file system and for a ZIP."""
    name = _NOT_IN_NAMES.sub("_", printable(re.split(r"[/\\]", file_name)[-1]))
    stem = re.sub(r"\.pdf$", "", name, flags=re.IGNORECASE)
    stem = stem.encode()[:MAX_STEM_BYTES].decode(errors="ignore").strip(". ")
    return "_" + stem if _WINDOWS_DEVICE.match(stem) else stem or "document"


def name_key(name: str) -> str:
    """Equal for names that some file system takes for the same."""
    return normalize("NFC", name).casefold()


def unique_names(stems: Iterable[str]) -> list[str]:
    """The stems, with -2, -3 and so on after each that repeats."""
    stems = list(stems)
    taken = set(map(name_key, stems))
    counts: dict[str, int] = {}
    names = []
    for stem in stems:
        key, name = name_key(stem), stem
        while key in counts and name_key(name) in taken:
            counts[key] += 1
            name = f"{stem}-{counts[key]}"
        counts.setdefault(key, 1)
        taken.add(name_key(name))
        names.append(name)
    return names
