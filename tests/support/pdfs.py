"""Small PDFs written operator by operator, for tests that need exact control over a page.

    make_pdf(text("Hello", 72, 700) + "72 690 100 1 re f")

Values are written as Python data: a dict is a dictionary, a list an array, and a str is PDF source
("/Name", "(string)"). Coordinates are the PDF's own, from the bottom left of a 612 by 792 page.
"""

import io
import re
import zlib

from pypdf import PdfWriter

from broadsheet.pdf.file import open_pdf

WIDTH, HEIGHT = 612, 792
IDENTIFIER = "<00112233445566778899aabbccddeeff>"
FONTS = {
    "F": "Helvetica",
    "B": "Helvetica-Bold",
    "I": "Helvetica-Oblique",
    "T": "Times-Roman",
    "M": "Courier",
    "S": "Symbol",
    "Z": "ZapfDingbats",
}


def source(value):
    if isinstance(value, dict):
        return "<< " + " ".join(f"/{key} {source(item)}" for key, item in value.items()) + " >>"
    if isinstance(value, list | tuple):
        return "[" + " ".join(map(source, value)) + "]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def literal(string):
    """A string operand for the fonts in FONTS."""
    escaped = string.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
    return "(" + escaped.encode("cp1252").decode("latin-1") + ")"


def unicode_string(string):
    """A text string, as for a title or the value of a field."""
    return "<FEFF" + string.encode("utf-16-be").hex() + ">"


def text(string, x=72, y=700, size=12, font="F", state=""):
    """`state` holds operators to apply first, such as "3 Tr" or "1 g"."""
    return f"q BT {state} /{font} {size} Tf {x} {y} Td {literal(string)} Tj ET Q\n"


def picture(x=0, y=0, width=WIDTH, height=HEIGHT):
    return f"q {width} 0 0 {height} {x} {y} cm /Picture Do Q\n"


def standard_font(name):
    encoding = {} if name in ("Symbol", "ZapfDingbats") else {"Encoding": "/WinAnsiEncoding"}
    return {"Type": "/Font", "Subtype": "/Type1", "BaseFont": f"/{name}", **encoding}


class Pdf:
    """A file under construction. Methods that add an object return a reference to it."""

    def __init__(self):
        self.objects = []
        self.pages = []
        self.tree = self.add("null")
        self.fonts = {key: self.add(standard_font(name)) for key, name in FONTS.items()}
        grey = {"Subtype": "/Image", "Width": 1, "Height": 1, "ColorSpace": "/DeviceGray", "BitsPerComponent": 8}
        self.picture = self.stream(b"\x80", **grey)

    def add(self, value="null"):
        self.objects.append(value if isinstance(value, bytes) else source(value).encode("latin-1"))
        return f"{len(self.objects)} 0 R"

    def put(self, reference, value):
        """Fills in an object that was added empty, so that others could refer to it."""
        self.objects[int(reference.split()[0]) - 1] = source(value).encode("latin-1")

    def stream(self, data, compress=False, **entries):
        data = data.encode("latin-1") if isinstance(data, str) else data
        if compress:
            data, entries = zlib.compress(data), {**entries, "Filter": "/FlateDecode"}
        head = source({"Length": len(data), **entries}).encode("latin-1")
        return self.add(head + b"\nstream\n" + data + b"\nendstream")

    def resources(self, Font=(), XObject=(), **others):
        return {"Font": self.fonts | dict(Font), "XObject": {"Picture": self.picture, **dict(XObject)}, **others}

    def form(self, content, box=(0, 0, WIDTH, HEIGHT), **entries):
        return self.stream(content, **{"Subtype": "/Form", "BBox": box, "Resources": self.resources(), **entries})

    def page(self, content="", resources=(), **entries):
        page = {"Type": "/Page", "Parent": self.tree, "MediaBox": [0, 0, WIDTH, HEIGHT]}
        page |= {"Resources": self.resources(**dict(resources)), "Contents": self.stream(content), **entries}
        self.pages.append(self.add(page))
        return self.pages[-1]

    def write(self, info=None, **catalog):
        self.put(self.tree, {"Type": "/Pages", "Kids": self.pages, "Count": len(self.pages)})
        trailer = {"Root": self.add({"Type": "/Catalog", "Pages": self.tree, **catalog})}
        trailer |= {"Info": self.add(info)} if info else {}
        data, rows = bytearray(b"%PDF-1.7\n"), [b"0000000000 65535 f \n"]
        for number, body in enumerate(self.objects, 1):
            rows.append(b"%010d 00000 n \n" % len(data))
            data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
        table = b"xref\n0 %d\n%b" % (len(rows), b"".join(rows))
        trailer = {"Size": len(rows), "ID": [IDENTIFIER] * 2, **trailer}
        ending = f"trailer\n{source(trailer)}\nstartxref\n{len(data)}\n%%EOF\n"
        return bytes(data) + table + ending.encode()


def make_pdf(*contents, **page_entries):
    """A page for each content stream."""
    pdf = Pdf()
    for content in contents:
        pdf.page(content, **page_entries)
    return pdf.write()


def encrypted(data, user_password="", algorithm="AES-256"):
    """`algorithm` is RC4-40, RC4-128, AES-128, AES-256-R5 or AES-256. The owner password is "owner"."""
    writer, output = PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    writer.encrypt(user_password, "owner", algorithm=algorithm)
    writer.write(output)
    # pypdf draws the second identifier at random, and the key does not depend on it.
    return re.sub(rb"(/ID \[ <\w+> )<\w+>", rb"\1" + IDENTIFIER.encode(), output.getvalue())


def read(data, number=1):
    """The content of a page, from a file or from a content stream."""
    return open_pdf(make_pdf(data) if isinstance(data, str) else data).read_page(number)


def shown(content):
    """The words that are not set aside, in drawing order."""
    aside = {index for entry in content.aside for index in entry.words}
    words = enumerate(zip(content.words.text, content.words.glued, strict=True))
    return "".join(word if glued else " " + word for index, (word, glued) in words if index not in aside).strip()


def styled(content, attribute):
    """The words whose style has an attribute set."""
    words = content.words
    return [
        word for word, style in zip(words.text, words.style, strict=True) if getattr(words.styles[style], attribute)
    ]


def warning_codes(content):
    return [notice.code for notice in content.warnings]
