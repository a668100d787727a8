"""Text that a reader cannot see is set aside and warned of. Text that only looks suspect is kept."""

import pytest

from broadsheet import Options, convert
from support.pdfs import Pdf, picture, read, shown, text, warning_codes

VISIBLE = text("A line that anyone can read, and that is longer", y=500)
SECRET = text("secret")
BOX = "70 695 80 16 re "


def build(content, annotation=None):
    pdf = Pdf()
    layer, shown_layer = (pdf.add({"Type": "/OCG", "Name": "(Notes)"}) for _ in range(2))
    resources = {
        "Properties": {
            "Off": layer,
            "On": shown_layer,
            "Both": {"Type": "/OCMD", "OCGs": [layer, shown_layer], "P": "/AllOn"},
        },
        "ExtGState": {"Clear": {"ca": 0}, "Half": {"ca": 0.5}, "Multiply": {"BM": "/Multiply"}},
        "XObject": {"Layered": pdf.form(SECRET, OC=layer), "Cropped": pdf.form(SECRET, [0, 0, 50, 50])},
        "ColorSpace": {"Ink": ["/Separation", "/Black", "/DeviceGray", {}]},
    }
    pdf.page(VISIBLE + content, resources, Annots=[annotation] if annotation else [])
    return pdf.write(OCProperties={"OCGs": [layer, shown_layer], "D": {"OFF": [layer]}})


HIDDEN = {
    "render mode 3": (text("secret", state="3 Tr"), "without ink"),
    "transparent": (text("secret", state="/Clear gs"), "without ink"),
    "unseen on a backdrop": (picture() + text("secret", state="3 Tr"), "without ink"),
    "white on white": (text("secret", state="1 g"), "colour"),
    "no process ink": (text("secret", state="0 0 0 0 k"), "colour"),
    "no spot ink": (text("secret", state="/Ink cs 0 scn"), "colour"),
    "white on a white box on a dark one": (f"{BOX} f 1 g {BOX} f" + SECRET, "colour"),
    "black on black": (f"{BOX} f" + SECRET, "colour"),
    "off the page": (text("secret", 700), "off the page"),
    "clipped": ("0 0 50 50 re W n" + SECRET.replace("q", " q"), "clipped"),
    "clipped twice": ("0 0 50 50 re W n 0 0 612 792 re W n " + SECRET, "clipped"),
    "outside its form": ("/Cropped Do", "clipped"),
    "hidden layer": (f"/OC /Off BDC /Span BMC {SECRET} EMC EMC", "layer"),
    "membership": (f"/OC /Both BDC {SECRET} EMC", "layer"),
    "hidden form": ("/Layered Do", "layer"),
    "black box": (f"{SECRET} {BOX} f", "opaque"),
    "white box": (f"{SECRET} 1 g {BOX} f", "opaque"),
    "box among others": (f"{SECRET} {BOX} 300 300 50 20 re f", "opaque"),
    "box of lines": (f"{SECRET} 70 695 m 150 695 l 150 711 l 70 711 l f", "opaque"),
    "rounded box": (f"{SECRET} 70 695 m 150 695 l 152 695 152 697 152 698 c 152 711 l 70 711 l f", "opaque"),
    "marker pen": (f"{SECRET} 14 w 70 703 m 150 703 l S", "opaque"),
    "black multiplied": (f"{SECRET} /Multiply gs {BOX} f", "opaque"),
    "small picture": (SECRET + picture(70, 695, 80, 16), "opaque"),
    "turned, under a box": ("BT /F 12 Tf 0 1 -1 0 300 600 Tm (secret) Tj ET 288 595 16 60 re f", "opaque"),
    "tiny": (text("secret", size=0.2), "small"),
}
KEPT = {
    "white on dark": f"{BOX} f 1 g " + SECRET,
    "white on a picture": picture(60, 690, 100, 30) + "1 g " + SECRET,
    "white on a disc": "60 690 m 60 730 160 730 160 690 c 160 670 l f 1 g " + SECRET,
    "white on a broad stroke": "16 w 70 703 m 150 703 l S 1 g " + SECRET,
    "white on a shading": "/Any sh 1 g " + SECRET,
    "white on thin strips": "".join(f"70 {695 + y} 80 1 re f " for y in range(16)) + "1 g " + SECRET,
    "white with an outline": text("secret", state="1 g 0 G 2 Tr"),
    "pale grey": text("secret", state="0.85 g"),
    "box drawn first": f"0.9 g {BOX} f 0 g " + SECRET,
    "translucent box": f"{SECRET} /Half gs {BOX} f",
    "yellow highlighter": f"{SECRET} /Multiply gs 1 1 0 rg {BOX} f",
    "frame": f"{SECRET} 60 685 100 36 re {BOX} f*",
    "box clipped elsewhere": f"{SECRET} 0 0 50 50 re W n {BOX} f",
    "box clipped to a shape": f"{SECRET} 0 0 m 612 0 l 612 792 l W n {BOX} f",
    "layer that is on": f"/OC /On BDC {SECRET} EMC",
    "clip that was restored": "q 0 0 50 50 re W n Q " + SECRET,
    "stencil for a picture": "BT 7 Tr /F 12 Tf 72 700 Td (secret) Tj ET " + picture(70, 695, 80, 16),
}


@pytest.mark.parametrize("kind", HIDDEN)
def test_hidden(kind):
    operators, detail = HIDDEN[kind]
    content = read(build(operators) if kind != "unseen on a backdrop" else build(operators + VISIBLE))
    [entry] = [entry for entry in content.aside if entry.text == "secret"]
    assert "secret" not in shown(content)
    assert entry.reason == "hidden" and detail in entry.detail
    notice = next(notice for notice in content.warnings if detail in notice.message)
    assert notice.code == "hidden-text" and "1 word" in notice.message and "secret" not in notice.message
    assert notice.box == entry.box


@pytest.mark.parametrize("kind", KEPT)
def test_kept(kind):
    content = read(build(KEPT[kind]))
    assert shown(content).endswith("secret") and not content.aside


@pytest.mark.parametrize(
    ("annotation", "hides"),
    [
        ({"Subtype": "/Square", "IC": [0, 0, 0]}, True),
        ({"Subtype": "/Highlight", "C": [0]}, True),
        ({"Subtype": "/Highlight", "C": [1, 1, 0]}, False),
        ({"Subtype": "/Square", "C": [1, 0, 0]}, False),
        ({"Subtype": "/Square", "IC": [0], "F": 2}, False),
    ],
)
def test_annotations_as_covers(annotation, hides):
    content = read(build(SECRET, {"Rect": [70, 695, 150, 711], **annotation}))
    assert ("secret" not in shown(content)) == hides


def test_a_box_hides_just_the_characters_under_it():
    assert shown(read(text("SSN:123456789 ok", 100, 700, 10, "M") + "124 697 54 12 re f")) == "SSN: ok"


@pytest.mark.parametrize(
    "operators",
    [
        picture() + text("read by OCR", state="3 Tr"),
        text("read by OCR", state="3 Tr") + picture(),
        text("read by OCR") + picture(),
        text("read by OCR", state="1 g") + picture(),
    ],
)
def test_the_text_layer_of_a_scan_is_kept(operators):
    content = read(operators)
    assert (shown(content), content.source, content.needs_ocr, content.warnings) == (
        "read by OCR",
        "ocr layer",
        None,
        [],
    )


def test_a_box_over_a_scan_hides_its_text_layer():
    content = read(picture() + "3 Tr " + SECRET + VISIBLE + BOX + "f")
    assert "secret" not in shown(content) and warning_codes(content) == ["hidden-text"]


@pytest.mark.parametrize("format", ["md", "text", "json", "html", "chunks"])
def test_no_export_holds_hidden_text_unless_asked(format):
    def exported(**options):
        return b"".join(file.data for file in convert(build(HIDDEN["black box"][0]), Options(**options)).export(format))

    assert b"secret" not in exported()
    assert b"secret" in exported(reveal_hidden=True)


def test_spaces_part_the_words_of_a_text_layer_whatever_its_widths():
    assert shown(read(picture() + "BT 3 Tr /F 12 Tf 72 700 Td [(two )278(words)] TJ ET")) == "two words"


def test_a_stamp_does_not_outvote_a_short_text_layer():
    content = read(text("Plate 3", y=400) + picture() + text("Downloaded from the archive on some day", y=20))
    assert (content.source, content.aside) == ("ocr layer", [])
