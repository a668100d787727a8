"""What the text of a cell says about its part in a table."""

import re

_SIGN = r"[-+−–—±<>≤≥~≈]"
_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₪₺¢])"

CURRENCY = re.compile(rf"[(−-]?{_CURRENCY}\(?")
DOTS = re.compile(r"[.·…_ ]{3,}|[.·…]")
# One number, as it stands alone in a cell.
AMOUNT = re.compile(rf"\(?{_SIGN}?{_CURRENCY}?\(?{_SIGN}?[.,]?\d[\d.,'’]*%?\)?[-*%]*")
# Numbers with their signs, brackets and note marks, dates, and what stands in for a missing number.
FIGURE = re.compile(
    r"\d[\d.,]*+|[^\w]*(?:[A-Z]{1,3}[$€£¥])?\d[\W\d]*+(?:(?:[eEx]|to)[\W\d]++)?(?:[a-zA-Z]|CR|DR|Cr|Dr|bn|pp)?\W*"
    r"|[-–—−]{1,3}|[nN][./]?[aAdDsSrR]\.?|[$€£¥] ?[-–—]"
)
MONEY = re.compile(r"[-−(]?(?:[$€£¥] ?\d[\d,.]*|\d[\d,. ]*[.,]\d\d|\d{1,3}(?:,\d{3})+)[-)]?")
LIST_BULLETS = "•◦▪‣➢►\uf0b7\uf0a7\ufffd"  # unlike ticks and dashes, never a cell's value beside text
TICK_BOXES = "☐☑☒"
BULLET = re.compile(r"[•◦▪▫■□●○◆◇►▶➢➤✓✔❑❖‣⁃·*\ue000-\uf8ff\ufffd]|[-–—o](?= |$)")
ENUMERATOR = re.compile(
    r"[(\[]?(?:(?!19|20)\d{4}|\d{1,3}(?:\.\d{1,2})*|[a-zA-Z]|[ivxlc]{1,6}|[IVXLC]{1,6})[.):\]]{0,2}"
)
YEAR = re.compile(r"(?:19|20)\d\d(?![.,]\d)(?:\W{1,3}\d{2,4})?\W*[a-z]?")
_UNFINISHED = re.compile(r"(?:[,/&+=]|\w[-‐–\xad]|\b(?:and|or|of|for|the|to|in|on|at|by|with|from|per|than|an))$")


def is_amount(text: str) -> bool:
    """A figure that is not a year, as years also head columns."""
    return FIGURE.fullmatch(text) is not None and YEAR.fullmatch(text) is None


def is_numbered(text: str) -> bool:
    """It holds a page number or a date, as the right end of a running head or of a CV's entry does."""
    return any(map(str.isdigit, text))


def is_unfinished(text: str) -> bool:
    """The line breaks off where no cell would end."""
    return ("(" in text and text.count("(") > text.count(")")) or _UNFINISHED.search(text[-6:]) is not None
