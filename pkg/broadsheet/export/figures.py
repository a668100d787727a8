"""Where each figure's picture is cut from, and the path that the output links to."""

from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import NamedTuple

from broadsheet.model.blocks import DocumentModel
from broadsheet.model.geometry import Box


class FigurePlace(NamedTuple):
    block: int
    path: str
    page: int
    box: Box


def figure_places(model: DocumentModel, folder: str, prefix: str = "") -> list[FigurePlace]:
    """`folder` is as seen from the file that links to the pictures."""
    counts: Counter[int] = Counter()
    places = []
    for index, block in enumerate(model.blocks):
        if block.role == "figure":
            counts[block.page] += 1
            path = PurePosixPath(folder, f"{prefix}page-{block.page}-figure-{counts[block.page]}.png")
            places.append(FigurePlace(index, str(path), block.page, block.box))
    return places


def image_links(places: Iterable[FigurePlace]) -> dict[int, str]:
    return {place.block: place.path for place in places}
