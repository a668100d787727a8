"""Hidden text is in no export, by any route."""

import io
import json
import zipfile

import pytest

from broadsheet import Box, Exclude, Options, convert
from broadsheet.export.formats import FORMATS
from support.samples import essay
from support.typeset import Pages, prose


def redacted():
    """A name under a black box: drawn twice, and also a link, a bookmark and the title."""
    pages = Pages()
    canvas = pages.canvas
    canvas.setTitle("Lease for Quimby")
    for title in "About Quimby", "About the river":
        canvas.bookmarkPage(title)
        canvas.addOutlineEntry(title, title)
    canvas.drawString(72, 500, "Quimby")
    canvas.drawString(72.3, 500, "Quimby")
    canvas.linkURL("mailto:Quimby@example.org", (72, 497, 115, 511))
    canvas.rect(68, 494, 60, 20, stroke=0, fill=1)
    pages.paragraph(72, 100, prose(1))
    return pages.pdf()


def everything_in(doc, format):
    files = [file.data for file in doc.export(format)]
    if format == "xlsx":
        archive = zipfile.ZipFile(io.BytesIO(files[0]))
        files = map(archive.read, archive.namelist())
    return b"".join(files)


@pytest.mark.parametrize("format", FORMATS)
def test_no_format_has_it(format):
    assert b"Quimby" not in everything_in(convert(redacted()), format)


def test_json_says_how_much_is_hidden_and_keeps_the_rest():
    data = json.loads(everything_in(convert(redacted()), "json"))
    assert data == convert(redacted()).to_dict()
    (page,) = data["pages"]
    assert (data["format"], data["version"]) == ("broadsheet", 1)
    assert [mark["title"] for mark in data["bookmarks"]] == ["About the river"]
    assert data["ledger"]["words"] - data["ledger"]["output"] == sum(entry["word_count"] for entry in page["aside"]) > 0
    words = {word["id"]: word["text"] for word in page["words"]}
    (block,) = data["blocks"]
    assert " ".join(words[each] for each in block["parts"][0]["words"]) == block["text"] == prose(1)


@pytest.mark.parametrize("format", ["md", "text", "json", "html", "chunks"])
def test_an_option_reveals_it(format):
    assert b"Quimby" in everything_in(convert(redacted(), Options(reveal_hidden=True)), format)


def test_an_excluded_region_is_withheld_too():
    doc = convert(essay(), Options(corrections=(Exclude(1, Box(0, 0, 612, 792)),)))
    assert b"Chapter1" not in everything_in(doc, "json")
