"""Where words begin and end, and where they are."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.fonts import page_in, unicode_font, utf16
from support.pdfs import Pdf, literal, make_pdf, read, shown, styled, text


def page(operators, font="F", size=12):
    return read(f"BT /{font} {size} Tf 72 700 Td {operators} ET")


@pytest.mark.parametrize("font", ["F", "T", "M"])
@pytest.mark.parametrize("size", [5, 12, 48])
@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("[(W)80(ord)-250(ga)-20(ps)-170(on)(ly)] TJ", "Word gaps only"),
        ("[(one)-300] TJ (two) Tj", "one two"),
        ("(bal) Tj (loon) Tj", "balloon"),
        ("9 Tw (wide set) Tj", "wide set"),
        ("50 Tz (half as wide) Tj", "half as wide"),
        ("[(A)-300(L)-300(L)-900(G)-300(O)-280(O)-300(D)] TJ", "ALL GOOD"),
        ("[(1)-400(2)-400(3)-400(4)-400(5)] TJ", "1 2 3 4 5"),
        ("[(A)-400(B)-400(C)-400(D)] TJ", "A B C D"),
        ("[(x)-300(X)-300(e)-300(E)] TJ", "x X e E"),
        ("[(I)-280(am)-280(a)-280(cat)] TJ", "I am a cat"),
        ("60 TL (first) Tj (second) ' 1 0 (third) \"", "first second third"),
    ],
)
def test_gaps_part_words(operators, expected, font, size):
    assert shown(page(operators, font, size)) == expected


@pytest.mark.parametrize("spacing", [1.5, 3, 6, 10])
def test_a_letter_spaced_title_keeps_its_words(spacing):
    assert shown(page(f"{spacing} Tc (ANNUAL REPORT 2025) Tj")) == "ANNUAL REPORT 2025"


@pytest.mark.parametrize(
    ("shown_as", "expected"),
    [
        ("(is) -280 (s) -160 (p) -160 (a) -160 (c) -160 (e) -160 (d) -440 (out)", "is spaced out"),
        ("(is) -280 (a) -280 (b) -280 (e) -280 (i) -280 (o) -280 (or)", "is a b e i o or"),
        ("(won.) -480 (W) -250 (L) -250 (W) -250 (D) -250 (W) -250 (is)", "won. W L W D W is"),
    ],
)
def test_a_letter_spaced_word_in_an_ordinary_line(shown_as, expected):
    content = page(f"[(Somewhere) -280 (something) -280 {shown_as} -280 (for) -280 (emphasis)] TJ")
    assert shown(content) == f"Somewhere something {expected} for emphasis"


def test_character_spacing_can_stand_for_the_gap_between_cells():
    assert shown(page("40 Tc (AB) Tj 0 Tc")) == "A B"


def test_a_space_that_is_kerned_away_parts_nothing():
    assert shown(page("[(of)( )278(fice)] TJ")) == "office"


def test_a_box_is_one_em_tall_and_as_wide_as_the_glyphs():
    assert read(text("Hello", 100, 692, 10, "M")).words.boxes.tolist() == [pytest.approx([100, 92, 130, 102])]


def test_a_change_of_style_or_baseline_splits_a_word_and_glues_it():
    words = page("(un) Tj /B 12 Tf (usual) Tj /F 8 Tf 4 Ts (2) Tj /F 12 Tf 0 Ts ( end) Tj").words
    assert words.text == ["un", "usual", "2", "end"]
    assert words.glued.tolist() == [False, True, True, False]


@pytest.mark.parametrize(
    ("string", "expected"),
    [
        (r"(a\(b\) \\ c)", r"a(b) \ c"),
        ("(a (b (c)) d)", "a (b (c)) d"),
        (r"(\101\102C\q)", "ABCq"),
        ("(split\\\nline)", "splitline"),
        ("<48 65 6c6C 7>", "Hellp"),
        ("(100% ET Q)", "100% ET Q"),
        (r"(\\u0041\\x41)", r"\u0041\x41"),
    ],
)
def test_string_syntax(string, expected):
    assert shown(page(f"{string} Tj")) == expected


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text("abcxyzAWil019()\\<>[]%/é.-", min_size=2, max_size=9), min_size=1, max_size=20), st.booleans())
def test_any_words_come_back(words, by_offsets):
    operators = "[" + "-300".join(map(literal, words)) + "] TJ" if by_offsets else literal(" ".join(words)) + " Tj"
    assert page(operators, size=3).words.text == words


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        (r"[(caf)-110(\264)444(e)] TJ", "café"),
        (r"[(cafe)444(\264)-111( noir)] TJ", "café noir"),
        (r"[(fac)416(\270)-83(ade)] TJ", "façade"),
        (r"(M) Tj (u) Tj (ller) Tj 11.3 0 Td (\250) Tj", "Müller"),
        (r"(x^2 and `quoted` ~5) Tj", "x^2 and `quoted` ~5"),
    ],
)
def test_accents_join_the_letters_under_them(operators, expected):
    assert shown(page(operators)) == expected


def test_ligatures_are_spelled_out_and_controls_dropped():
    assert shown(page_in(unicode_font, utf16("o\ufb03ce a\u202eb") + " Tj")).replace(" b", "b") == "office ab"


def test_a_soft_hyphen_shows_only_where_it_takes_room():
    first, second = utf16("per\xad"), utf16("mit\xad")
    assert shown(page_in(unicode_font, f"[{first} 500 {second}] TJ 0 -14 Td {utf16('ted')} Tj")) == "permit- ted"


@pytest.mark.parametrize(
    ("drawn", "actual", "expected"),
    [("X", "ffi", "officer"), ("FFI", "ffi", "oFFIcer"), ("-", "", "o-cer")],
)
def test_actual_text_replaces_glyphs_that_say_something_else(drawn, actual, expected):
    assert shown(page(f"(o) Tj /Span <</ActualText ({actual})>> BDC ({drawn}) Tj EMC (cer) Tj")) == expected


@pytest.mark.parametrize("copies", [2, 4])
def test_text_drawn_again_is_read_once_as_bold(copies):
    content = read("".join(text("Total 1100 still", 72 + 0.3 * copy) for copy in range(copies)) + text("plain", y=680))
    assert shown(content) == "Total 1100 still plain"
    assert styled(content, "bold") == ["Total", "1100", "still"]
    assert {entry.reason for entry in content.aside} == {"overprint"}
    assert not content.warnings


def test_each_glyph_drawn_twice_in_a_row():
    content = page("[" + "".join(f"({each})575({each})25" for each in "1100 all") + "] TJ", "M")
    assert shown(content) == "1100 all"


def test_a_shadow_adds_no_weight():
    content = read(text("Title", 73, 699, state="0.7 g") + text("Title"))
    assert (shown(content), styled(content, "bold")) == ("Title", [])


def test_faked_bold_and_italic():
    content = read(text("stroked", state="2 Tr") + "BT /F 12 Tf 1 0 .25 1 72 600 Tm (sheared) Tj ET")
    assert (styled(content, "bold"), styled(content, "italic")) == (["stroked"], ["sheared"])


UPRIGHT = text("Same place", 72, 700) + "72 600 200 1 re f"


@pytest.mark.parametrize(
    ("rotate", "matrix", "box"),
    [
        (90, "0 1 -1 0 792 0", [0, 0, 792, 612]),
        (180, "-1 0 0 -1 612 792", [0, 0, 612, 792]),
        (-90, "0 -1 1 0 0 612", [0, 0, 792, 612]),
        (0, "1 0 0 1 100 -50", [712, 742, 100, -50]),
    ],
)
def test_rotation_and_crop_box_give_the_upright_page(rotate, matrix, box):
    turned = read(make_pdf(f"{matrix} cm {UPRIGHT}", Rotate=rotate, MediaBox=[-900, -900, 900, 900], CropBox=box))
    upright = read(UPRIGHT)
    assert (turned.width, turned.height, turned.words.text) == (612, 792, upright.words.text)
    assert np.allclose(turned.words.boxes, upright.words.boxes)
    assert np.allclose(turned.rules, upright.rules)


def test_text_that_runs_upwards():
    words = read("BT /M 10 Tf 0 1 -1 0 100 392 Tm (Head cell) Tj ET").words
    assert (words.text, words.angle.tolist()) == (["Head", "cell"], [270, 270])
    assert words.boxes[0].tolist() == pytest.approx([92, 376, 102, 400])


def test_forms_have_their_own_matrix_resources_and_state():
    pdf = Pdf()
    inner = pdf.form("Q Q 1 g q" + text("inner", 0, 0, 10, "M", "0 g"), [0, -5, 100, 20], Matrix=[2, 0, 0, 2, 0, 0])
    pdf.page("q 1 0 0 1 100 692 cm /Inner Do Q" + text("outer", y=300), {"XObject": {"Inner": inner}})
    content = read(pdf.write())
    assert shown(content) == "inner outer"
    assert content.words.boxes[0].tolist() == pytest.approx([100, 84, 160, 104])


@pytest.mark.parametrize(
    "noise",
    [
        "% a comment (with an open string\n",
        "BI /W 4 /H 1 /BPC 8 /CS /G ID (\xff EI \x80\x81<< EI\n",
        "/Tag <</Note (a ) /Inner <</Deep [(b) <41>]>> >> DP",
        "(stray) 5 unknown",
        "1 2 3 1 0 0 1 --0 0.0.0 cm",
        "Q Q EMC ET",
    ],
)
def test_odd_syntax_disturbs_nothing(noise):
    content = read(text("before") + noise + " " + text("after", y=680))
    assert shown(content) == "before after"
    assert content.words.boxes[:, 0].tolist() == [72, 72]


def test_a_closing_comment_is_no_damage():
    assert read(text("word") + "% the end").warnings == []
