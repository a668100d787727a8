"""Decryption. This is the only file that touches pypdf's private names; the pin in pyproject.toml covers it."""

import importlib
import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import NamedTuple

from pypdf import PasswordType, PdfReader, _encryption

from broadsheet.errors import PasswordError

AES_BLOCK = 16
BROWSER_AES = "broadsheet_aes"  # a JavaScript module that the page registers with Pyodide


class Ciphers(NamedTuple):
    string: Callable[[bytes], bytes]
    stream: Callable[[bytes], bytes]


PLAIN = Ciphers(bytes, bytes)


def unlock(reader: PdfReader, password: str | None) -> None:
    """A file with only an owner password opens whatever is given."""
    if reader._encryption is None or reader._encryption.is_decrypted():
        return
    if not password:
        raise PasswordError("The PDF needs a password.")
    if reader.decrypt(password) == PasswordType.NOT_DECRYPTED:
        raise PasswordError("The password is wrong.")


def check_cipher(reader: PdfReader) -> None:
    """Refuses the file at once if its cipher is missing, and not page by page."""
    if reader._encryption is not None and reader._encryption.stream_filter == "/AESV2":
        vars(_encryption)["aes_ecb_decrypt"](bytes(AES_BLOCK), bytes(AES_BLOCK))


def ciphers_for(reader: PdfReader, number: int, generation: int) -> Ciphers:
    """What decrypts the strings and the stream of one object."""
    if reader._encryption is None:
        return PLAIN
    keyed = reader._encryption._make_crypt_filter(number, generation)
    return Ciphers(partial(keyed.str_crypt.decrypt, strict=False), partial(keyed.stm_crypt.decrypt, strict=False))


def _browser_aes(operation: str, *arguments: bytes) -> bytes:
    try:
        module: ModuleType = importlib.import_module(BROWSER_AES)
    except ImportError as error:
        message = f"The PDF is encrypted with AES, which needs the cryptography package or a {BROWSER_AES} module."
        raise PasswordError(message) from error
    result: bytes = getattr(module, operation)(*arguments).to_bytes()
    return result


class _BrowserAes:
    def __init__(self, key: bytes) -> None:
        self.key = key

    def decrypt(self, data: bytes, *, strict: bool = True) -> bytes:
        blocks = data[AES_BLOCK : len(data) - len(data) % AES_BLOCK]
        plain = _browser_aes("cbc_decrypt", self.key, data[:AES_BLOCK], blocks) if blocks else b""
        return plain[: -plain[-1]] if plain and 1 <= plain[-1] <= AES_BLOCK else plain


def use_browser_aes() -> None:
    """Pyodide has no wheel of a cipher library, and pypdf's own fallback knows only RC4."""
    vars(_encryption)["CryptAES"] = _BrowserAes
    for operation in ("cbc_decrypt", "cbc_encrypt", "ecb_decrypt", "ecb_encrypt"):
        vars(_encryption)[f"aes_{operation}"] = partial(_browser_aes, operation)


if sys.platform == "emscripten" and "cryptography" not in sys.modules:
    use_browser_aes()
