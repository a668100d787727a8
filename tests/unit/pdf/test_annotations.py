"""Form fields, notes and links."""

import pytest

from broadsheet import convert
from support.pdfs import Pdf, make_pdf, read, shown, styled, text, unicode_string

RECT = [150, 695, 300, 711]


def widget(kind="Tx", **entries):
    return {"Subtype": "/Widget", "FT": f"/{kind}", "T": "(name)", "Rect": RECT, **entries}


def with_annotation(annotation, content=""):
    pdf = Pdf()
    pdf.page(content, Annots=[annotation(pdf) if callable(annotation) else annotation])
    return read(pdf.write())


def appearance(pdf, string):
    return {"N": pdf.form(text(string, 2, 4), [0, 0, 150, 16])}


def test_each_value_stands_beside_its_label():
    labels = text("Name:", y=500) + text("Married:", y=460) + text("Retired:", y=420)
    fields = [
        widget(V=unicode_string("Zoë Łuk"), Rect=[112, 495, 300, 511]),
        widget("Btn", V="/Yes", AS="/Yes", Rect=[122, 458, 134, 470]),
        widget("Btn", AS="/Off", Rect=[122, 418, 134, 430]),
    ]
    data = make_pdf(labels, Annots=fields)
    assert " ".join(convert(data).text.split()) == "Name: Zoë Łuk Married: ☒ Retired: ☐"
    assert [(each.kind, each.value) for each in read(data).fields] == [
        ("text", "Zoë Łuk"),
        ("checkbox", "Yes"),
        ("checkbox", ""),
    ]


@pytest.mark.parametrize(
    ("annotation", "expected"),
    [
        (lambda pdf: widget(V="(new)", AP=appearance(pdf, "stale")), "new"),
        (lambda pdf: widget(V="(1234.5)", AA={"F": {}}, AP=appearance(pdf, "$1,234.50")), "$1,234.50"),
        (lambda pdf: widget(AP=appearance(pdf, "only drawn")), "only drawn"),
        (
            lambda pdf: {"Subtype": "/Widget", "Rect": RECT, "Parent": pdf.add({"FT": "/Tx", "V": "(inherited)"})},
            "inherited",
        ),
        (widget("Ch", V="(de)", Opt=[["(fr)", "(France)"], ["(de)", "(Germany)"]]), "Germany"),
        (widget(V="(hunter2)", Ff=1 << 13), ""),
        (widget(V="(unseen)", F=2), ""),
        (widget(V="(" + "long value " * 30 + ")", Ff=1 << 12), " ".join(["long value"] * 30)),
        (widget(V="(" + "wide " * 20 + ")"), " ".join(["wide"] * 20)),
        (widget(V=unicode_string("שלום")), "שלום"),
        ({"Subtype": "/FreeText", "Rect": RECT, "Contents": "(A typed note)"}, "A typed note"),
        (lambda pdf: {"Subtype": "/Stamp", "Rect": RECT, "AP": appearance(pdf, "APPROVED")}, "APPROVED"),
        ({"Subtype": "/Text", "Rect": RECT, "Contents": "(A comment behind an icon)"}, ""),
    ],
)
def test_what_an_annotation_shows(annotation, expected):
    content = with_annotation(annotation)
    assert shown(content) == expected
    assert all(x0 >= 150 and x1 <= 300.01 and 80 <= top <= 97 for x0, top, x1, _ in content.words.boxes)


def test_a_password_is_not_among_the_fields():
    assert [field.value for field in with_annotation(widget(V="(hunter2)", Ff=1 << 13)).fields] == [""]


def test_only_the_chosen_radio_button_is_ticked():
    pdf = Pdf()
    group, face = pdf.add({"FT": "/Btn", "Ff": 1 << 15, "T": "(size)", "V": "/Large"}), pdf.form("")
    buttons = [
        {"Subtype": "/Widget", "Parent": group, "Rect": [x, 700, x + 12, 712], "AP": {"N": {state: face}}}
        for x, state in ((100, "Small"), (200, "Large"))
    ]
    pdf.page(Annots=buttons)
    assert shown(read(pdf.write())) == "☐ ☒"


@pytest.mark.parametrize("rectangle", [[124, 697, 172, 709], [121, 694, 173, 713], [128, 697, 168, 709]])
def test_a_link_covers_just_its_words(rectangle):
    link = {"Subtype": "/Link", "Rect": rectangle, "A": {"S": "/URI", "URI": "(https://example.org/a)"}}
    lines = text("see the docs, then", 100, 700, 10, "M") + text("the line below", 100, 688, 10, "M")
    content = with_annotation(link, lines)
    assert styled(content, "link") == ["the", "docs"]
    assert [link.url for link in content.links] == ["https://example.org/a"]


@pytest.mark.parametrize("target", [{"Dest": "(second)"}, {"Dest": "/Old"}, {"A": {"S": "/GoTo", "D": "(second)"}}])
def test_a_link_to_a_page(target):
    pdf = Pdf()
    pdf.page(Annots=[{"Subtype": "/Link", "Rect": RECT, **target}])
    place = [pdf.page(), "/Fit"]
    data = pdf.write(Names={"Dests": {"Kids": [{"Names": ["(second)", {"D": place}]}]}}, Dests={"Old": place})
    assert [(link.target_page, link.box) for link in read(data).links] == [(2, (150, 81, 300, 97))]


def test_a_tick_box_replaces_the_box_printed_under_it():
    printed = text("o", 100, 500, font="Z") + text("Yes", 115, 500) + text("o", 200, 500, font="Z")
    assert shown(with_annotation(widget("Btn", AS="/On", Rect=[99, 498, 111, 510]), printed)) == "Yes ❏ ☒"


def test_a_field_off_the_page_is_hidden_everywhere():
    content = with_annotation(widget(V="(secret)", Rect=[700, 100, 800, 120]))
    assert (shown(content), content.fields) == ("", [])
