"""Opening files: sources, passwords, damage, and what a file says about itself."""

import base64
import io
import re
import sys
import zlib
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from pypdf import _encryption

from broadsheet.errors import DamagedError, NotPdfError, PasswordError
from broadsheet.pdf.file import open_pdf
from broadsheet.pdf.storage import crypt
from support.mutations import packed_file
from support.pdfs import Pdf, encrypted, make_pdf, read, shown, text, unicode_string, warning_codes

GOOD = make_pdf(text("first page"), text("second page"))
ALGORITHMS = ["RC4-40", "RC4-128", "AES-128", "AES-256-R5", "AES-256"]


def pages_of(source, password=None):
    pdf = open_pdf(source, password)
    return [shown(pdf.read_page(number)) for number in range(1, pdf.page_count + 1)]


def test_sources(tmp_path):
    path = tmp_path / "a.pdf"
    path.write_bytes(GOOD)
    for source in (path, str(path), GOOD, bytearray(GOOD), memoryview(GOOD), io.BytesIO(GOOD)):
        assert pages_of(source) == ["first page", "second page"]


@pytest.mark.parametrize(
    ("data", "error", "cause"),
    [
        (b"", NotPdfError, "empty"),
        (b"Dear reader,", NotPdfError, "not a PDF"),
        (b"\n<!DOCTYPE html><title>Sign in</title>", NotPdfError, "web page"),
        (b"PK\x03\x04 word/document.xml", NotPdfError, "Office"),
        (GOOD[:300], DamagedError, "cut short"),
        (b"%PDF-1.7\nnothing here\n%%EOF", DamagedError, "damaged"),
        (make_pdf(), DamagedError, "no pages"),
        (encrypted(GOOD, "secret", "RC4-128")[:-400], DamagedError, "cut short"),
        (encrypted(GOOD, "secret", "RC4-128").replace(b"/Standard", b"/PubSec  "), PasswordError, "certificate"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(data, error, cause):
    with pytest.raises(error, match=cause):
        open_pdf(data)


DAMAGE = {
    "junk before the header": lambda data: b"HTTP/1.1 200 OK\r\n\r\n" * 100 + data,
    "junk after the end": lambda data: data + b"\0<html>" * 2000,
    "no header": lambda data: data[9:],
    "wrong startxref": lambda data: re.sub(rb"startxref\n\d+", b"startxref\n77", data),
    "no end marker": lambda data: data[:-6],
    "no table or trailer": lambda data: data[: data.rindex(b"endobj") + 6],
    "offsets shifted": lambda data: data.replace(b"\n", b"\n% padding padding padding\n", 1),
    "wrong lengths": lambda data: re.sub(rb"/Length \d", b"/Length 9", data),
}


@pytest.mark.parametrize("good", [GOOD, packed_file("first page", "second page")], ids=["table", "object streams"])
@pytest.mark.parametrize("kind", DAMAGE)
def test_damaged_files_just_open(kind, good):
    assert pages_of(DAMAGE[kind](good)) == ["first page", "second page"]


def test_line_ends_changed_in_transit():
    assert pages_of(GOOD.replace(b"\n", b"\r\n")) == ["first page", "second page"]


def test_a_download_that_stopped_gives_the_pages_that_arrived_and_says_so():
    data = GOOD[: GOOD.index(b"second page")]
    pdf = open_pdf(data)
    assert pages_of(data) == ["first page", ""]
    assert warning_codes(pdf.info) == ["damaged-file"]
    assert warning_codes(pdf.read_page(2)) == ["unreadable-page"]


def test_a_later_revision_replaces_an_object():
    number = re.search(rb"(\d+) 0 obj\n<< /Length \d+ >>\nstream\nq BT", GOOD)[1]
    body = text("revised").encode()
    update = b"%b 0 obj <</Length %d>> stream\n%b\nendstream endobj\n" % (number, len(body), body)
    root, previous = re.search(rb"(/Root \d+ 0 R).*startxref\n(\d+)", GOOD, re.DOTALL).groups()
    table = b"xref\n%b 1\n%010d 00000 n \ntrailer <<%b /Prev %b>>\n" % (number, len(GOOD), root, previous)
    assert pages_of(GOOD + update + table + b"startxref\n%d\n%%%%EOF" % len(GOOD + update))[0] == "revised"


def test_a_broken_page_is_reported_and_the_others_are_read():
    pdf = Pdf()
    lines = "".join(text(f"line {number * 7919}", y=700 - number) for number in range(0, 600, 3)).encode()
    pdf.page(Contents=pdf.stream(b"not deflated at all", Filter="/FlateDecode"))
    pdf.page(Contents=pdf.stream(zlib.compress(lines)[:-300], Filter="/FlateDecode"))
    pdf.page(Contents=pdf.stream(zlib.compress(text("no checksum").encode())[:-4], Filter="/FlateDecode"))
    pdf.page(Contents="999 0 R")
    file = open_pdf(pdf.write())
    pages = [file.read_page(number) for number in (1, 2, 3, 4)]
    assert list(map(warning_codes, pages)) == [["unreadable-page"], ["damaged-file"], [], ["unreadable-page"]]
    assert shown(pages[1]).startswith("line 0 line") and shown(pages[2]) == "no checksum"


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_passwords(algorithm):
    assert pages_of(encrypted(GOOD, "", algorithm), "unneeded")[0] == "first page"
    locked = encrypted(GOOD, "sésame", algorithm)
    assert pages_of(locked, "sésame") == pages_of(locked, "owner") == ["first page", "second page"]
    with pytest.raises(PasswordError, match="needs a password"):
        open_pdf(locked)
    with pytest.raises(PasswordError, match="wrong"):
        open_pdf(locked, "guess")


def test_a_password_for_a_file_that_needs_none_is_ignored():
    assert pages_of(GOOD, "unneeded")[0] == "first page"


def javascript_cipher(mode, direction):
    def operation(key, *rest):
        cipher = getattr(Cipher(algorithms.AES(key), mode(*rest[:-1])), direction)()
        return SimpleNamespace(to_bytes=lambda: cipher.update(rest[-1]))

    return operation


@pytest.mark.parametrize("algorithm", ALGORITHMS[2:])
def test_aes_through_the_module_that_the_browser_registers(algorithm, monkeypatch):
    locked = encrypted(GOOD, "secret", algorithm)
    operations = {
        f"{name}_{direction}": javascript_cipher(mode, f"{direction}or")
        for name, mode in (("cbc", modes.CBC), ("ecb", modes.ECB))
        for direction in ("encrypt", "decrypt")
    }
    for name in ("CryptAES", *(f"aes_{operation}" for operation in operations)):
        monkeypatch.setattr(_encryption, name, None)
    crypt.use_browser_aes()
    with pytest.raises(PasswordError, match="AES"):
        open_pdf(locked, "secret")
    monkeypatch.setitem(sys.modules, crypt.BROWSER_AES, SimpleNamespace(**operations))
    assert pages_of(locked, "secret") == ["first page", "second page"]


def test_metadata_bookmarks_and_labels():
    pdf = Pdf()
    pages = [pdf.page() for _ in range(4)]
    first = pdf.add()
    child = {"Title": "(Part)", "Dest": [pages[2], "/Fit"]}
    pdf.put(first, {"Title": unicode_string("Één\r"), "Dest": [pages[0], "/Fit"], "First": child, "Next": first})
    labels = {"Nums": [0, {"S": "/r", "St": 3}, 2, {"S": "/D", "P": "(A-)"}, 3, {"S": "/A", "St": 28}]}
    info = {"Title": "(Upstream \\(endobj\\))", "CreationDate": "(D:20250304102030+01'00')"}
    file = open_pdf(pdf.write(info, Outlines={"First": first}, PageLabels=labels))
    assert file.info.metadata == {"title": "Upstream (endobj)", "created": "2025-03-04T10:20:30+01:00"}
    assert file.info.bookmarks == [("Één", 1, 1), ("Part", 2, 3)]
    assert [file.read_page(number).label for number in (1, 2, 3, 4)] == ["iii", "iv", "A-1", "BB"]


def test_a_title_that_is_only_in_xmp():
    pdf = Pdf()
    pdf.page()
    packet = '<dc:title><rdf:Alt><rdf:li xml:lang="x-default">R&amp;D</rdf:li></rdf:Alt></dc:title>'
    assert open_pdf(pdf.write(Metadata=pdf.stream(packet))).info.metadata == {"title": "R&D"}


def test_content_split_over_streams():
    pdf = Pdf()
    pdf.page(Contents=[pdf.stream("BT /F 12 Tf 72"), pdf.stream("700 Td (joined) Tj ET", compress=True)])
    assert shown(read(pdf.write())) == "joined"


@pytest.mark.parametrize("spaces", range(5))
def test_filters_in_a_chain(spaces):
    pdf, content = Pdf(), (text("encoded") + "\0" * 8 + " " * spaces).encode()
    pdf.page(Contents=pdf.stream(base64.a85encode(content, wrapcol=20, adobe=True), Filter="/ASCII85Decode"))
    pdf.page(Contents=pdf.stream(zlib.compress(content).hex() + ">", Filter=["/ASCIIHexDecode", "/FlateDecode"]))
    assert pages_of(pdf.write()) == ["encoded", "encoded"]


def test_a_page_does_not_depend_on_those_read_before():
    data = make_pdf(text("b", font="B") + text("a", y=600), text("a") + text("b", y=600, font="B"))
    pdf = open_pdf(data)
    pdf.read_page(1)
    after, alone = pdf.read_page(2).words, read(data, 2).words
    assert (after.styles, after.style.tolist()) == (alone.styles, alone.style.tolist())
