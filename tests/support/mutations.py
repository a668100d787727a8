"""Small files that use most of the reader, and seeded ways to spoil them."""

import random
import re
import struct
import zlib

from broadsheet.pdf.fonts.cmap import parse_cmap
from broadsheet.pdf.fonts.embedded import read_program, read_style
from support import fonts
from support.pdfs import Pdf, encrypted, make_pdf, picture, read, source, standard_font, text

CONTENT = (
    "q 0 0 600 780 re W n 0.9 g 60 600 300 60 re f 0 g 72 698 m 140 698 l 150 720 160 720 170 700 c S\n"
    "/P <</MCID 0 /ActualText (Hi)>> BDC BT /F 12 Tf 14 TL 72 700 Td [(Hel)-20(lo \\(a\\)\\264)444<65>] TJ EMC\n"
    "1 Tc 2 Tw (next line) ' 1 0 0 1 72 620 Tm 3 Tr (unseen) Tj ET BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"
)
CMAP = fonts.cmap_source({1: "a", 2: "ffi", 3: "א"}, 4) + " 2 beginbfrange <04><09><0062> <0a><0b>[<41><42>] endbfrange"
TOKENS = b"0 -1 1e9 99999999999999999999 0.0000001 null true [ ] << >> ( ) <> /X q Q Do BT re % \\ R obj".split()
TOKENS += [b"1 0 R", b"12 0 R", b"[[]]", b"<<>>", b"(x)", b"9" * 400]
_TOKEN = re.compile(rb"\d+ 0 R|/\w+|-?[\d.]+|\([^()]*\)|\[[^\[\]]*\]")


def packed_file(*lines):
    """A page for each line, with an object stream and a cross-reference stream."""
    pages = range(4, 4 + len(lines))
    members = [{"Type": "/Catalog", "Pages": "2 0 R"}, {"Type": "/Pages", "Kids": [f"{n} 0 R" for n in pages]}]
    members.append(standard_font("Helvetica"))
    for page in pages:
        resources = {"Font": {"F": "3 0 R"}}
        members.append(
            {"Type": "/Page", "Parent": "2 0 R", "Resources": resources, "Contents": f"{page + len(lines)} 0 R"}
        )
    index, body = "", ""
    for number, member in enumerate(members, 1):
        index, body = index + f"{number} {len(body)} ", body + source(member) + "\n"
    holder = len(members) + len(lines) + 1
    rows = [(0, 0, 0), *((2, holder, place) for place in range(len(members)))]
    data = bytearray(b"%PDF-1.5\n")

    def add(content, **entries):
        rows.append((1, len(data), 0))
        deflated = zlib.compress(content())
        head = source({"Length": len(deflated), "Filter": "/FlateDecode", **entries}).encode()
        data.extend(b"%d 0 obj\n%b\nstream\n%b\nendstream\nendobj\n" % (len(rows) - 1, head, deflated))

    for line in lines:
        add(text(line).encode)
    add((index + body).encode, Type="/ObjStm", N=len(members), First=len(index))
    table = {"Type": "/XRef", "W": [1, 4, 1], "Size": holder + 2, "Root": "1 0 R"}
    add(lambda: b"".join(struct.pack(">BIB", *row) for row in rows), **table)
    return bytes(data) + b"startxref\n%d\n%%%%EOF\n" % rows[-1][1]


def _with_fonts():
    pdf = Pdf()
    widths = list(map(fonts.width_of, fonts.ALPHABET))
    truetype = {"W": [1, widths, 40, 50, 500], "FontDescriptor": {"FontFile2": pdf.stream(fonts.truetype_program())}}
    chosen = {
        "A": fonts.simple_font(widths, FontDescriptor={"Flags": 4, "FontFile3": pdf.stream(fonts.cff_program())}),
        "C": fonts.composite_font(descendant=truetype, ToUnicode=pdf.stream(CMAP)),
        "D": fonts.composite_font("/90ms-RKSJ-V", "Japan1"),
        "E": fonts.simple_font(
            widths, subtype="Type3", FontMatrix=[1, 0, 0, 1, 0, 0], Encoding={"Differences": [1, "/a97"]}
        ),
    }
    shown = "".join(f"/{name} 9 Tf 0 -20 Td <0001000200030004000c82a0> Tj " for name in chosen)
    pdf.page(f"BT 72 700 Td {shown} ET", {"Font": chosen})
    return pdf.write()


def _with_structure():
    pdf = Pdf()
    root, table, row, cell, layer, mark = (pdf.add({}) for _ in range(6))
    pdf.put(root, {"K": [table], "ParentTree": {"Nums": [0, [cell]]}, "RoleMap": {"Cell": "/TD"}})
    pdf.put(table, {"S": "/Table", "P": root, "K": [row]})
    pdf.put(row, {"S": "/TR", "P": table, "K": [cell]})
    pdf.put(cell, {"S": "/Cell", "P": row, "K": 0, "A": {"ColSpan": 2}})
    form = pdf.form(text("in a form", y=500), Matrix=[1, 0, 0, 1, 5, 5], OC=layer)
    annotations = [
        {"Subtype": "/Link", "Rect": [70, 695, 120, 712], "A": {"URI": "(https://example.org)"}},
        {"Subtype": "/Widget", "FT": "/Tx", "T": "(a)", "V": "(a value)", "Ff": 4096, "Rect": [70, 400, 200, 440]},
        {"Subtype": "/Stamp", "Rect": [70, 300, 200, 340], "AP": {"N": form}},
    ]
    resources = {
        "XObject": {"X": form},
        "ExtGState": {"G": {"ca": 0.5, "LW": 2}},
        "ColorSpace": {"C": ["/Indexed", "/DeviceRGB", 0, "(abc)"]},
    }
    page = pdf.page(CONTENT + "/G gs /C cs 0 sc /X Do", resources, Annots=annotations, StructParents=0, Rotate=90)
    pdf.put(mark, {"Title": "(Mark)", "Dest": [page, "/Fit"]})
    catalog = {"StructTreeRoot": root, "Outlines": {"First": mark}, "PageLabels": {"Nums": [0, {"S": "/r", "St": 2}]}}
    return pdf.write({"Title": "(A title)"}, OCProperties={"D": {"OFF": [layer]}}, **catalog)


def seed_files():
    cells = "".join(
        f"{x} {y} 80 20 re S " + text(f"{x}.{y}", x + 5, y + 5) for x in (72, 152, 232) for y in (500, 520, 540)
    )
    plain = make_pdf(CONTENT + cells, picture() + text("a scan", state="3 Tr"))
    return [plain, _with_fonts(), _with_structure(), packed_file("one", "two"), encrypted(plain, "", "RC4-40")]


def mutate(data, seed):
    rng, data = random.Random(seed), bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 4, 12])):
        at, length, kind = rng.randrange(len(data) + 1), rng.randint(1, 40), rng.random()
        if kind < 0.55 and (tokens := list(_TOKEN.finditer(bytes(data)))):
            start, end = rng.choice(tokens).span()
            data[start:end] = (b" " + rng.choice([*TOKENS, rng.choice(tokens)[0]]) + b" ").ljust(end - start)
        elif kind < 0.8:
            data[at : at + 1] = rng.randbytes(1)
        elif kind < 0.88:
            del data[at : at + length]
        elif kind < 0.97:
            data[at:at] = data[at : at + length] * rng.randint(1, 30)
        else:
            del data[at:]
    return bytes(data)


def check_content_stream(data):
    content = read(make_pdf(data))
    assert not any("malformed" in notice.message for notice in content.warnings)
    assert len(content.words.text) == len(content.words.boxes)
    assert all(word and word == word.strip() for word in content.words.text)
    for boxes in (content.words.boxes, content.rules, content.fills, content.curves, content.images):
        assert (abs(boxes) < 1e18).all() and (boxes[:, :2] <= boxes[:, 2:]).all()


def check_cmap(data):
    cmap = parse_cmap(data)
    for code in (*range(12), 255, 0xFFFF):
        assert isinstance(cmap.text(code), str | None) and isinstance(cmap.identifier(code), int | None)
    assert all(letter.isalpha() for letter, _ in cmap.letter_codes())


def check_font_program(data):
    assert all(isinstance(each, str) for each in (read_style(data), *read_program(data).texts.values()))


def parser_targets():
    """For each of our own parsers: a check that must hold for any bytes, and inputs to start from."""
    programs = [fonts.truetype_program(named=True), fonts.cff_program(), fonts.type1_program()]
    return {
        "content": (check_content_stream, [CONTENT.encode()]),
        "cmap": (check_cmap, [CMAP.encode(), b"/H usecmap 1 begincidrange <00> <ff> 1 endcidrange"]),
        "font": (check_font_program, programs),
    }
