"""Stream filters, which pypdf implements."""

from pypdf.errors import LimitReachedError
from pypdf.generic import ArrayObject, DictionaryObject, EncodedStreamObject, NameObject, NumberObject

from broadsheet.errors import DamagedError, LimitError
from broadsheet.pdf import limits
from broadsheet.pdf.objects import Dictionary, resolve

_PARAMETERS = ("Predictor", "Columns", "Colors", "BitsPerComponent", "EarlyChange")


def decode(data: bytes, entries: Dictionary) -> bytes:
    names = [name for name in map(resolve, entries.array("Filter")) if name != "Crypt"]
    if not names:
        return data
    given = [*map(resolve, entries.array("DecodeParms")), *[None] * len(names)]
    stream = EncodedStreamObject()
    stream._data = data
    stream[NameObject("/Filter")] = ArrayObject(NameObject(f"/{name}") for name in names)
    stream[NameObject("/DecodeParms")] = ArrayObject(map(_parameters, given[: len(names)]))
    try:
        data = stream.get_data()
    except LimitReachedError as error:
        raise LimitError("A stream inflates past the limit.") from error
    except Exception as error:
        raise DamagedError("A stream cannot be decoded.") from error
    limits.require(len(data), limits.STREAM_BYTES, "bytes in one stream")
    return data


def _parameters(given: object) -> DictionaryObject:
    if not isinstance(given, Dictionary):
        return DictionaryObject()
    return DictionaryObject(
        {NameObject(f"/{key}"): NumberObject(given.integer(key)) for key in _PARAMETERS if key in given}
    )
