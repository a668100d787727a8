"""The indirect objects of a file, each parsed when it is first needed.

pypdf supplies the cross-reference table, the keys and the filters. Its object parser is left
out: it reads a byte at a time, and parses a whole object stream to return one member.
"""

import re
from functools import cached_property, partial

from pypdf import PdfReader
from pypdf.generic import IndirectObject

from broadsheet.errors import DamagedError, LimitError
from broadsheet.pdf import limits
from broadsheet.pdf.storage.crypt import Ciphers, ciphers_for
from broadsheet.pdf.storage.filters import decode
from broadsheet.pdf.storage.objects import EMPTY, Decoded, Dictionary, Stream, Value, resolve
from broadsheet.pdf.storage.syntax import STRING, Parser, repeated

_HEADER = re.compile(rb"[\s\0]*+(\d{1,10})\s++(\d{1,5})\s*+obj")
_KEYWORD = re.compile(rb"obj(?<!endobj)")
_NUMBERS_BEFORE = re.compile(rb"(?<!\d)(\d{1,10})\s++(\d{1,5})\s*+\Z")
_HEADER_REACH = 32
# Up to "stream", or to the last letter of "endobj" or of the next "obj": j is the rarest one to stop and look at.
_PIECES = repeated(rf"[^(%>j]++|>(?!\s*+stream)|{STRING}|%[^\r\n]*+|j(?<!endobj)(?<![\s\d]obj)")
_BODY = re.compile(rf"({_PIECES}>?)\s*+".encode(), re.DOTALL)
_STREAM_START = re.compile(rb"stream(?:[ \t]*+(?:\r\n|\n|\r))?")
_STREAM_END = re.compile(rb"[\s\0]*+endstream")


class Store:
    def __init__(self, data: bytes, reader: PdfReader) -> None:
        self.data = data
        self.reader = reader
        self.offsets: dict[int, int] = {}
        for generation in sorted(reader.xref):
            self.offsets |= reader.xref[generation]
        self.packed = reader.xref_objStm  # by object: its object stream, and its place there
        self.objects: dict[int, Value] = {}
        self.object_streams: dict[int, dict[int, str]] = {}
        self._parse = Parser(self.load).parse
        self._bytes_left = 8 * len(data) + limits.MEGABYTE
        self._refusals: dict[int, str] = {}

    def close(self) -> None:
        self.objects.clear()
        self.reader.close()
        del self._parse

    def trailer_entry(self, key: str) -> Dictionary:
        entry = self.reader.trailer.get(f"/{key}")
        value = self.load(entry.idnum) if isinstance(entry, IndirectObject) else None
        return value if isinstance(value, Dictionary) else EMPTY

    def load(self, number: int) -> Value:
        objects = self.objects
        if number not in objects:
            objects[number] = None  # what an object that depends on itself finds
            packed = self.packed.get(number)
            try:
                value = self._parse(self.members(packed[0]).get(number, "")) if packed else self._parse_loose(number)
                objects[number] = resolve(value)
            except BaseException:
                del objects[number]  # the next page that needs it must hear of the fault too
                raise
        return objects[number]

    @cached_property
    def _scanned(self) -> dict[int, tuple[int, int]]:
        return scan_objects(self.data)

    def _header(self, number: int) -> re.Match[bytes] | None:
        header = _HEADER.match(self.data, min(abs(self.offsets.get(number, 0)), len(self.data)))
        if header and int(header[1]) == number:
            return header
        return _HEADER.match(self.data, self._scanned.get(number, (len(self.data), 0))[0])

    def _parse_loose(self, number: int) -> Value:
        header = self._header(number)
        body = header and _BODY.match(self.data, header.end())
        if not header or not body:
            return None
        self._spend(len(body[0]))
        ciphers = ciphers_for(self.reader, number, int(header[2]))
        value = self._parse(body[1].decode("latin-1").removesuffix("endob"), ciphers.string)
        start = _STREAM_START.match(self.data, body.end())
        if not start or not isinstance(value, Dictionary):
            return value
        stream = Stream(value)
        stream.read = partial(self._read_stream, value, start.end(), ciphers)
        return stream

    def _spend(self, byte_count: int) -> None:
        """Objects do not overlap, unless their ends are missing: then each would run to the end of the file."""
        self._bytes_left -= byte_count
        if self._bytes_left < 0:
            raise DamagedError("The PDF is damaged: its objects have no ends.")

    def _read_stream(self, entries: Dictionary, start: int, ciphers: Ciphers) -> Decoded:
        end = start + entries.integer("Length", -1)
        if end < start or not _STREAM_END.match(self.data, min(end, len(self.data))):
            end = self.data.find(b"endstream", start)
        if start in self._refusals:
            raise LimitError(self._refusals[start])
        try:
            data, whole = decode(ciphers.stream(self.data[start : end if end >= 0 else None]), entries)
        except LimitError as error:
            self._refusals[start] = str(error)  # so that pages which share the stream are refused at once
            raise
        return Decoded(data, whole and end >= 0)

    def members(self, number: int) -> dict[int, str]:
        """The source text of each object in an object stream."""
        if number not in self.object_streams:
            self.object_streams[number] = {}
            stream = self.load(number)
            if isinstance(stream, Stream):
                self.object_streams[number] = split_object_stream(stream)
        return self.object_streams[number]


def scan_objects(data: bytes) -> dict[int, tuple[int, int]]:
    """The offset and the generation of each object, by search. The last definition wins."""
    places = (keyword.start() for keyword in _KEYWORD.finditer(data))
    headers = (_NUMBERS_BEFORE.search(data, max(place - _HEADER_REACH, 0), place) for place in places)
    return {int(header[1]): (header.start(), int(header[2])) for header in headers if header}


def split_object_stream(stream: Stream) -> dict[int, str]:
    text = stream.salvage().decode("latin-1")
    first = stream.integer("First")
    index = list(map(int, re.findall("[0-9]{1,10}", text[:first])))
    body, starts = text[first:], index[1::2]
    return {
        number: body[start:end] for number, start, end in zip(index[::2], starts, [*starts[1:], None], strict=False)
    }
