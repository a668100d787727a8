"""What a file says about itself: metadata, bookmarks and page labels."""

import re
from bisect import bisect_right
from functools import cached_property
from html import unescape

from broadsheet.model.content import Bookmark
from broadsheet.pdf import limits
from broadsheet.pdf.destinations import Destinations
from broadsheet.pdf.fonts.characters import tidy
from broadsheet.pdf.storage.objects import Dictionary, as_number, resolve, tree_entries

_TEXT_KEYS = ("Title", "Author", "Subject", "Keywords", "Creator", "Producer")
_DATE_KEYS = {"CreationDate": "created", "ModDate": "modified"}
_XMP_KEYS = {"title": "title", "author": "creator", "subject": "description"}
_XMP_ITEM = re.compile(r"<rdf:li[^<>]*>([^<]*)")
_DATE = re.compile(r"(?:D:)?(\d{4})(\d\d)?(\d\d)?(?:(\d\d)(\d\d)(\d\d)?(?:(Z)|([-+]\d\d)'?(\d\d)?)?)?")
_ROMAN = list(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ["m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"],
        strict=True,
    )
)
LARGEST_SPELLED = 5000  # a larger page number is written in digits, whatever the style


def read_metadata(entries: Dictionary, catalog: Dictionary) -> dict[str, str]:
    metadata = {key.lower(): tidy(entries.text(key)) for key in _TEXT_KEYS}
    metadata |= {name: _iso_date(entries.text(key)) for key, name in _DATE_KEYS.items()}
    metadata["language"] = tidy(catalog.text("Lang"))
    if not metadata["title"]:  # PDF 2.0 keeps these only as XMP
        packet = catalog.data("Metadata").decode("utf-8", "replace")
        for name, element in _XMP_KEYS.items():
            items = _XMP_ITEM.findall(packet.partition(f"<dc:{element}>")[2].partition(f"</dc:{element}>")[0])
            metadata[name] = metadata[name] or tidy(unescape(", ".join(items if name == "author" else items[:1])))
    return {name: value for name, value in metadata.items() if value}


def _iso_date(text: str) -> str:
    match = _DATE.match(text)
    if not match:
        return ""
    year, month, day, hour, minute, second, utc, zone, zone_minutes = match.groups()
    date = "-".join(filter(None, (year, month, day)))
    offset = f"{zone}:{zone_minutes or '00'}" if zone else utc or ""
    return f"{date}T{hour}:{minute}:{second or '00'}{offset}" if hour else date


def read_bookmarks(catalog: Dictionary, destinations: Destinations) -> list[Bookmark]:
    bookmarks, seen = [], set()
    pending = [(catalog.child("Outlines").child("First"), 1)]
    while pending:
        item, level = pending.pop()
        if item and id(item) not in seen and level <= limits.TREE_DEPTH:
            seen.add(id(item))
            if title := tidy(item.text("Title")):
                bookmarks.append(Bookmark(title, level, destinations.page_of(item)))
            pending += [(item.child("Next"), level), (item.child("First"), level + 1)]
    return bookmarks


class PageLabels:
    def __init__(self, catalog: Dictionary) -> None:
        self._tree = catalog.child("PageLabels")

    @cached_property
    def _ranges(self) -> list[tuple[int, Dictionary]]:
        entries = ((int(as_number(start)), resolve(style)) for start, style in tree_entries(self._tree, "Nums"))
        return sorted((entry for entry in entries if isinstance(entry[1], Dictionary)), key=lambda entry: entry[0])

    def label(self, index: int) -> str:
        after = bisect_right(self._ranges, index, key=lambda entry: entry[0])
        if not after:
            return ""
        start, style = self._ranges[after - 1]
        return tidy(style.text("P") + _numeral(style.integer("St", 1) + index - start, style.name("S")))


def _numeral(number: int, style: str) -> str:
    if style.lower() not in ("r", "a") or not 0 < number <= LARGEST_SPELLED:
        return str(number) if style else ""
    if style.lower() == "a":
        return chr(ord(style) + (number - 1) % 26) * ((number - 1) // 26 + 1)
    numeral = ""
    for value, letters in _ROMAN:
        count, number = divmod(number, value)
        numeral += letters * count
    return numeral.upper() if style == "R" else numeral
