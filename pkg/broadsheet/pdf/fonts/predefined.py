"""Adobe's CMaps for Chinese, Japanese and Korean. Their archive is opened only when a font names one."""

import json
from functools import cache, lru_cache
from importlib import resources
from itertools import accumulate
from typing import TYPE_CHECKING

from broadsheet.pdf.fonts.cmap import CMap

if TYPE_CHECKING:
    from zipfile import ZipFile

COLLECTIONS = {"Adobe-CNS1", "Adobe-GB1", "Adobe-Japan1", "Adobe-Korea1", "Adobe-KR"}


@cache
def archive() -> "ZipFile":
    from io import BytesIO
    from zipfile import ZipFile

    return ZipFile(BytesIO((resources.files(__package__) / "cjk" / "cmaps.zip").read_bytes()))


@lru_cache(maxsize=16)
def predefined_cmap(name: str) -> CMap | None:
    """None for the identity, and for a name that is not known."""
    if not name.endswith(("H", "V")) or name.startswith("Identity") or name not in archive().namelist():
        return None
    packed = json.loads(archive().read(name))
    rows = zip(accumulate(packed["low_steps"]), packed["lengths"], accumulate(packed["identifier_steps"]), strict=True)
    return CMap(
        code_spaces=[(bytes.fromhex(low), bytes.fromhex(high)) for low, high in packed["code_spaces"]],
        ranges=[(low, low + length, str(identifier)) for low, length, identifier in rows],
        parent=packed["parent"],
        collection=packed["collection"],
    )


@cache
def collection_texts(collection: str) -> list[str]:
    """The text of each character identifier in one of the `COLLECTIONS`."""
    texts: list[str] = json.loads(archive().read(collection))
    return texts
