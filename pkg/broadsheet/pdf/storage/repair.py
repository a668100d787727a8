"""Finds the objects of a file whose cross-reference table is wrong or lost."""

import re

from broadsheet.errors import DamagedError
from broadsheet.pdf.storage.objects import Dictionary, Stream
from broadsheet.pdf.storage.store import Store, scan_objects

_REFERENCE = r"\s+\d{1,10}\s+\d{1,5}\s+R"
_TRAILER_ENTRIES = [
    re.compile(pattern.encode(), re.DOTALL)
    for pattern in (
        f"/Root{_REFERENCE}",
        f"/Info{_REFERENCE}",
        f"/Encrypt{_REFERENCE}",
        r"/ID\s*\[.{0,600}?[>)]\s*\]",
    )
]
_PASSWORD_HANDLER = re.compile(rb"/Filter\s*/Standard")


def with_new_table(data: bytes) -> bytes:
    """The file with a table of the objects that it really holds, and a trailer of what is left of the old ones."""
    trailer = b" ".join(entry for pattern in _TRAILER_ENTRIES for entry in pattern.findall(data)[-1:])
    if b"/Encrypt" not in trailer and _PASSWORD_HANDLER.search(data):
        raise DamagedError("The PDF is encrypted, and cut short or damaged where its key is kept.")
    rows = [
        b"%d 1\n%010d %05d n \n" % (number, *place) for number, place in sorted(scan_objects(data).items()) if number
    ]
    table = b"\nxref\n0 1\n0000000000 65535 f \n" + b"".join(rows)
    return b"%b%btrailer\n<< %b >>\nstartxref\n%d\n%%%%EOF\n" % (data, table, trailer, len(data) + 1)


def index_object_streams(store: Store) -> None:
    """Of several definitions of an object, the last in the file holds."""
    for number, offset in sorted(store.offsets.items(), key=lambda item: item[1]):
        stream = store.load(number)
        if isinstance(stream, Stream) and stream.name("Type") == "ObjStm":
            for member in store.members(number):
                if store.offsets.get(member, 0) < offset:
                    store.packed[member] = (number, 0)
    store.objects.clear()


def find_objects(store: Store, kind: str) -> list[Dictionary]:
    values = map(store.load, sorted(store.offsets.keys() | store.packed.keys()))
    return [value for value in values if isinstance(value, Dictionary) and value.name("Type") == kind]
