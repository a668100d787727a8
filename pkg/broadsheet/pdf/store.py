"""The indirect objects of a file, each parsed when it is first needed.

pypdf supplies the cross-reference table, the keys and the filters. Its object parser is left
out: it reads a byte at a time, and parses a whole object stream to return one member.
"""

import re
from functools import cached_property, partial

from pypdf import PdfReader
from pypdf.generic import IndirectObject

from broadsheet.pdf.crypt import Ciphers, ciphers_for
from broadsheet.pdf.filters import decode
from broadsheet.pdf.objects import EMPTY, Dictionary, Stream, Value
from broadsheet.pdf.syntax import STRING, parse_value

_HEADER = re.compile(rb"[\s\0]*+(\d{1,10})\s++(\d{1,5})\s*+obj")
_ANY_HEADER = re.compile(rb"(?<!\d)(\d{1,10})\s++\d{1,5}\s*+obj")
_BODY = re.compile(
    rf"(?:[^(esto%/]++|/[^\s/(<>\[%]*+|{STRING}|%[^\r\n]*+|(?!endobj|stream|obj)[esto])*+".encode(), re.DOTALL
)
_STREAM_START = re.compile(rb"stream(?:[ \t]*+(?:\r\n|\n|\r))?")
_STREAM_END = re.compile(rb"[\s\0]*+endstream")


class Store:
    def __init__(self, data: bytes, reader: PdfReader) -> None:
        self.data = data
        self.reader = reader
        self.offsets: dict[int, int] = {}
        for generation in sorted(reader.xref):
            self.offsets |= reader.xref[generation]
        self.objects: dict[int, Value] = {}
        self.object_streams: dict[int, dict[int, str]] = {}

    def trailer_entry(self, key: str) -> Dictionary:
        entry = self.reader.trailer.get(f"/{key}")
        value = self.load(entry.idnum) if isinstance(entry, IndirectObject) else None
        return value if isinstance(value, Dictionary) else EMPTY

    def load(self, number: int) -> Value:
        objects = self.objects
        if number not in objects:
            objects[number] = None  # what an object that depends on itself finds
            packed = self.reader.xref_objStm.get(number)
            if packed:
                objects[number] = parse_value(self._members(packed[0]).get(number, ""), self.load)
            else:
                objects[number] = self._parse_loose(number)
        return objects[number]

    @cached_property
    def scanned_offsets(self) -> dict[int, int]:
        """Where objects really are, for when the table is wrong. The last definition wins."""
        return {int(match[1]): match.start() for match in _ANY_HEADER.finditer(self.data)}

    def _header(self, number: int) -> re.Match[bytes] | None:
        header = _HEADER.match(self.data, min(self.offsets.get(number, 0), len(self.data)))
        if header and int(header[1]) == number:
            return header
        return _HEADER.match(self.data, self.scanned_offsets.get(number, len(self.data)))

    def _parse_loose(self, number: int) -> Value:
        header = self._header(number)
        body = header and _BODY.match(self.data, header.end())
        if not header or not body:
            return None
        ciphers = ciphers_for(self.reader, number, int(header[2]))
        value = parse_value(body[0].decode("latin-1"), self.load, ciphers.string)
        start = _STREAM_START.match(self.data, body.end())
        if not start or type(value) is not Dictionary:
            return value
        stream = Stream(value)
        stream.read = partial(self._read_stream, value, start.end(), ciphers)
        return stream

    def _read_stream(self, entries: Dictionary, start: int, ciphers: Ciphers) -> bytes:
        end = start + entries.integer("Length", -1)
        if end < start or not _STREAM_END.match(self.data, min(end, len(self.data))):
            end = self.data.find(b"endstream", start)
        return decode(ciphers.stream(self.data[start : end if end >= 0 else None]), entries)

    def _members(self, number: int) -> dict[int, str]:
        """The source text of each object in an object stream."""
        if number not in self.object_streams:
            self.object_streams[number] = {}
            stream = self.load(number)
            if isinstance(stream, Stream):
                self.object_streams[number] = split_object_stream(stream)
        return self.object_streams[number]


def split_object_stream(stream: Stream) -> dict[int, str]:
    text = stream.read().decode("latin-1")
    first = stream.integer("First")
    index = list(map(int, re.findall("[0-9]{1,10}", text[:first])))
    body, starts = text[first:], index[1::2]
    return {
        number: body[start:end] for number, start, end in zip(index[::2], starts, [*starts[1:], None], strict=False)
    }
