"""Stream filters. zlib inflates, because pypdf does not tell when it had to give up; pypdf does the rare ones."""

import zlib
from contextlib import suppress

import numpy as np
from pypdf import filters
from pypdf.errors import LimitReachedError
from pypdf.generic import DictionaryObject, NameObject, NumberObject

from broadsheet.pdf import limits
from broadsheet.pdf.storage.objects import Decoded, Dictionary, Value, resolve

MOST_FILTERS = 8
SALVAGE_STEP = 256  # bytes of input, and so the most that is lost before a fault
_PARAMETERS = ("Predictor", "Columns", "Colors", "BitsPerComponent", "EarlyChange")
_FLUSHED = b"\0\0\xff\xff"  # how a stream ends that its producer flushed, and never finished
_NOT_ASCII85 = bytes(code for code in range(256) if not (ord("!") <= code <= ord("u") or code == ord("z")))
_DECODERS = {
    **dict.fromkeys(("ASCIIHexDecode", "AHx"), filters.ASCIIHexDecode.decode),
    **dict.fromkeys(("LZWDecode", "LZW"), filters.LZWDecode.decode),
    **dict.fromkeys(("RunLengthDecode", "RL"), filters.RunLengthDecode.decode),
    **dict.fromkeys(("FlateDecode", "Fl"), filters.FlateDecode.decode),
    "BrotliDecode": filters.BrotliDecode.decode,
}


def decode(data: bytes, entries: Dictionary) -> Decoded:
    whole = True
    given = iter(entries.array("DecodeParms"))
    for name in map(resolve, entries.array("Filter")[:MOST_FILTERS]):
        parameters = resolve(next(given, None))
        if name == "FlateDecode" and not parameters:
            data, complete = _inflate(data)
        elif name in ("ASCII85Decode", "A85"):
            data, complete = _from_ascii85(data), True
        else:
            data, complete = (data, True) if name == "Crypt" else _apply(name, data, parameters)
        whole &= complete
        limits.require(len(data), limits.STREAM_BYTES, "bytes in one stream")
    return Decoded(data, whole)


def _inflate(data: bytes) -> Decoded:
    inflater = zlib.decompressobj()
    with suppress(zlib.error):
        result = inflater.decompress(data, limits.STREAM_BYTES + 1)
        if inflater.eof or len(result) > limits.STREAM_BYTES:
            return Decoded(result)
    # Viewers ignore the header and the checksum, and show what comes before a fault.
    inflater, saved = zlib.decompressobj(-zlib.MAX_WBITS), bytearray()
    with suppress(zlib.error):
        for at in range(2, len(data), SALVAGE_STEP):
            if inflater.eof or len(saved) > limits.STREAM_BYTES:
                break
            saved += inflater.decompress(data[at : at + SALVAGE_STEP])
    checksum = inflater.unused_data[:4].strip(b"\0\r\n")
    finished = inflater.eof and checksum in zlib.adler32(saved).to_bytes(4)
    return Decoded(bytes(saved), finished or not data.strip() or data.rstrip(b"\r\n").endswith(_FLUSHED))


def _from_ascii85(data: bytes) -> bytes:
    """ReportLab wraps every stream in this, and the standard library takes longer over it than we do over the page."""
    text = data.strip().removeprefix(b"<~").partition(b"~")[0].translate(None, _NOT_ASCII85)
    limits.require(4 * text.count(b"z"), limits.STREAM_BYTES, "bytes in one stream")
    text = text.replace(b"z", b"!!!!!")
    padding = -len(text) % 5
    digits = np.frombuffer(text + b"u" * padding, np.uint8).reshape(-1, 5) - ord("!")
    words = (digits @ 85 ** np.arange(4, -1, -1, dtype=np.uint32)).astype(">u4").tobytes()
    return bytes(words[: len(words) - padding])


def _apply(name: Value, data: bytes, given: Value) -> Decoded:
    keys = [key for key in _PARAMETERS if key in given] if isinstance(given, Dictionary) else []
    parameters = DictionaryObject({NameObject(f"/{key}"): NumberObject(given.integer(key)) for key in keys})
    try:
        result = _DECODERS[name](data, parameters)
    except LimitReachedError as error:
        raise limits.exceeded(limits.STREAM_BYTES, "bytes in one stream") from error
    except Exception:  # pypdf's decoders raise many kinds on bad data
        return Decoded(b"", whole=False)
    return Decoded(result, whole=bool(result) or len(data) < 16)
