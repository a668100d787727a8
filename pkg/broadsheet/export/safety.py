"""Text from a PDF stays text: in a terminal, in a link and in a file name."""

import re
from urllib.parse import quote

# Control characters steer terminals, and lone surrogates cannot be encoded.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_SAFE_URL = re.compile(r"(?:https?://|ftp://|mailto:|tel:)\S", re.IGNORECASE)
_URL_BREAKERS = re.compile(r"""[\s<>()\[\]\\|"'`]""")


def printable(text: str) -> str:
    """The text with each control character, but for tabs and line feeds, replaced."""
    return text if text.isprintable() else _CONTROL.sub(_stand_in, text)


def _stand_in(match: re.Match[str]) -> str:
    return " " if match[0].isspace() else "\ufffd"


def safe_url(url: str) -> str:
    """The address in a form that fits in any markup, or "" if following it could run or open something local."""
    url = printable(url).strip()
    return _URL_BREAKERS.sub(lambda match: quote(match[0]), url) if _SAFE_URL.match(url) else ""
