"""Decryption. This is the only file that touches pypdf's private names; the pin in pyproject.toml covers it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pypdf import PdfReader


class Ciphers(NamedTuple):
    string: Callable[[bytes], bytes]
    stream: Callable[[bytes], bytes]


PLAIN = Ciphers(bytes, bytes)


def ciphers_for(reader: PdfReader, number: int, generation: int) -> Ciphers:
    """What decrypts the strings and the stream of one object."""
    if reader._encryption is None:
        return PLAIN
    keyed = reader._encryption._make_crypt_filter(number, generation)
    return Ciphers(partial(keyed.str_crypt.decrypt, strict=False), partial(keyed.stm_crypt.decrypt, strict=False))
