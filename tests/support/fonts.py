"""Fonts for tests: dictionaries for support.pdfs, and real font programs built with fontTools."""

import io
from string import ascii_lowercase

from fontTools.agl import UV2AGL
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.pdfbase.pdfmetrics import stringWidth

from broadsheet.pdf.file import open_pdf
from support.pdfs import Pdf

PANGRAM = "the quick brown fox jumps over a lazy dog"
ALPHABET = " " + ascii_lowercase


def width_of(character):
    return round(stringWidth(character, "Helvetica", 1000))


def name_of(character):
    return UV2AGL[ord(character)]


def cmap_source(mapping, digits=2):
    rows = [f"<{code:0{digits}x}> <{text.encode('utf-16-be').hex()}>" for code, text in mapping.items()]
    space = f"1 begincodespacerange <{'0' * digits}> <{'F' * digits}> endcodespacerange"
    return f"begincmap {space} {len(rows)} beginbfchar\n" + "\n".join(rows) + "\nendbfchar endcmap"


def simple_font(widths, first=1, name="ABCDEF+Subset", subtype="Type1", **entries):
    head = {"Type": "/Font", "Subtype": f"/{subtype}", "BaseFont": f"/{name}"}
    return {**head, "FirstChar": first, "Widths": list(widths), **entries}


def composite_font(encoding="/Identity-H", ordering="Identity", name="Subset", descendant=(), **entries):
    info = {"Registry": "(Adobe)", "Ordering": f"({ordering})", "Supplement": 0}
    inner = {"Type": "/Font", "Subtype": "/CIDFontType2", "CIDSystemInfo": info, **dict(descendant)}
    return {"Subtype": "/Type0", "BaseFont": f"/{name}", "Encoding": encoding, "DescendantFonts": [inner], **entries}


def unicode_font(pdf):
    """Its codes are UTF-16, and each glyph is half an em wide."""
    identity = pdf.stream("1 beginbfrange <0000> <FFFF> <0000> endbfrange")
    return composite_font(descendant={"DW": 500}, ToUnicode=identity)


def utf16(text):
    return f"<{text.encode('utf-16-be').hex()}>"


def coded(text, alphabet=ALPHABET, first=1, digits=2):
    return "<" + "".join(f"{alphabet.index(character) + first:0{digits}x}" for character in text) + ">"


def page_in(font, operators):
    """Reads a page that runs `operators` in a text object. `font` takes the file and gives a font dictionary."""
    pdf = Pdf()
    pdf.page(f"BT /X 12 Tf 72 700 Td {operators} ET", {"Font": {"X": font(pdf)}})
    return open_pdf(pdf.write()).read_page(1)


def truetype_program(alphabet=ALPHABET, named=False, mapped=True, bold=False):
    names = [".notdef", *map(name_of, alphabet)]
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord(character): name_of(character) for character in alphabet} if mapped else {})
    builder.setupGlyf({name: TTGlyphPen(None).glyph() for name in names})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (500, 0)))
    builder.setupHorizontalHeader()
    builder.setupPost(keepGlyphNames=named)
    builder.updateHead(macStyle=int(bold), created=3 << 30, modified=3 << 30)
    builder.font.recalcTimestamp = False
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


def _stem_outline(stem, slant):
    pen = T2CharStringPen(500, None)
    pen.moveTo((50, 0))
    pen.lineTo((50 + 500 * slant, 500))
    pen.curveTo((60 + 500 * slant, 500), (50 + stem + 500 * slant, 500), (50 + stem + 480 * slant, 480))
    pen.lineTo((50 + stem, 0))
    pen.closePath()
    return pen.getCharString()


def cff_program(alphabet=ALPHABET, stem=80, slant=0):
    """Its built-in encoding numbers the alphabet from 1."""
    names = [".notdef", *map(name_of, alphabet)]
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder(names)
    builder.setupCFF("Subset", {}, {name: _stem_outline(stem, slant) for name in names}, {})
    table = builder.font["CFF "]
    table.cff.topDictIndex[0].Encoding = names + [".notdef"] * (256 - len(names))
    return table.compile(builder.font)


def type1_program(alphabet=ALPHABET):
    rows = "".join(f"dup {code} /{name_of(character)} put\n" for code, character in enumerate(alphabet, 1))
    return f"%!PS-AdobeFont-1.0: Subset\n/Encoding 256 array\n{rows}readonly def\ncurrentfile eexec\n".encode()
