"""From character codes to text, for each kind of font."""

import pytest

from broadsheet.pdf.fonts.traits import read_traits
from broadsheet.pdf.storage.objects import EMPTY
from support import fonts
from support.fonts import ALPHABET, PANGRAM, cmap_source, coded, composite_font, page_in, simple_font, utf16
from support.pdfs import Pdf, read, shown, styled, text, warning_codes

WIDTHS = [fonts.width_of(character) for character in ALPHABET]
NAMES = {"Differences": [1, *(f"/{fonts.name_of(character)}" for character in ALPHABET)]}
SCRAMBLED = dict(enumerate(" mwoibjcladtfhnegpkrquvsxyz", 1))


def embedded(pdf, key, program):
    return {"Flags": 4, key: pdf.stream(program)}


def numbered(pattern, offset=0):
    return {"Differences": [1, *("/" + pattern % (ord(character) + offset) for character in ALPHABET)]}


SIMPLE_FONTS = {
    "ToUnicode": lambda pdf: simple_font(WIDTHS, ToUnicode=pdf.stream(cmap_source(dict(enumerate(ALPHABET, 1))))),
    "ToUnicode ranges": lambda pdf: simple_font(
        WIDTHS, ToUnicode=pdf.stream("2 beginbfrange <01> <02> [<0020> <0061>] <03><1b><0062> endbfrange")
    ),
    "differences": lambda pdf: simple_font(WIDTHS, Encoding=NAMES),
    "uni names": lambda pdf: simple_font(WIDTHS, Encoding=numbered("uni%04X.alt")),
    "hexadecimal names": lambda pdf: simple_font(WIDTHS, Encoding=numbered("G%02X")),
    "decimal names": lambda pdf: simple_font(WIDTHS, Encoding=numbered("C%d")),
    "glyph numbers": lambda pdf: simple_font(WIDTHS, Encoding=numbered("g%d", -29)),
    "Type 1 program": lambda pdf: simple_font(WIDTHS, FontDescriptor=embedded(pdf, "FontFile", fonts.type1_program())),
    "CFF program": lambda pdf: simple_font(WIDTHS, FontDescriptor=embedded(pdf, "FontFile3", fonts.cff_program())),
    "private-use map": lambda pdf: simple_font(
        WIDTHS, Encoding=NAMES, ToUnicode=pdf.stream("1 beginbfrange <00> <ff> <E000> endbfrange")
    ),
    "scrambled map": lambda pdf: simple_font(WIDTHS, Encoding=NAMES, ToUnicode=pdf.stream(cmap_source(SCRAMBLED))),
    "broken map": lambda pdf: simple_font(WIDTHS, Encoding=NAMES, ToUnicode=pdf.stream("junk", Filter="/FlateDecode")),
}


@pytest.mark.parametrize("kind", SIMPLE_FONTS)
def test_simple_fonts(kind):
    content = page_in(SIMPLE_FONTS[kind], coded(PANGRAM) + " Tj")
    assert (shown(content), content.warnings) == (PANGRAM, [])


@pytest.mark.parametrize("program", [{"mapped": True}, {"mapped": False, "named": True}])
def test_identity_font_is_read_from_its_program(program):
    def font(pdf):
        descriptor = embedded(pdf, "FontFile2", fonts.truetype_program(**program))
        return composite_font(descendant={"W": [1, WIDTHS], "FontDescriptor": descriptor})

    assert shown(page_in(font, coded(PANGRAM, digits=4) + " Tj")) == PANGRAM


@pytest.mark.parametrize("claims_identity", [False, True])
def test_a_stripped_subset_in_the_customary_order_is_known_by_its_widths(claims_identity):
    printable = "".join(map(chr, range(32, 127)))

    def font(pdf):
        wrong = {"ToUnicode": fonts.unicode_font(pdf)["ToUnicode"]} if claims_identity else {}
        return composite_font(descendant={"W": [3, list(map(fonts.width_of, printable))]}, **wrong)

    assert shown(page_in(font, coded("Total: 1,100", printable, 3, 4) + " Tj")) == "Total: 1,100"


@pytest.mark.parametrize("misleading", [False, True])
def test_undecodable_text_is_marked_and_the_rest_kept(misleading):
    pdf = Pdf()
    entries = {"ToUnicode": pdf.stream(cmap_source(SCRAMBLED, 4))} if misleading else {}
    font = composite_font(descendant={"W": [1, WIDTHS]}, **entries)
    lost = f"BT /X 12 Tf 72 600 Td {coded('fox', digits=4)} Tj ET"
    pdf.page(text("This sentence is in a good font") + lost, {"Font": {"X": font}})
    content = read(pdf.write())
    assert shown(content) == "This sentence is in a good font \ufffd\ufffd\ufffd"
    assert (warning_codes(content), content.needs_ocr) == (["undecodable-text"], None)


def test_a_page_of_undecodable_text_needs_ocr():
    assert page_in(lambda pdf: composite_font(), "<000500060007> Tj").needs_ocr == "undecodable font"


def test_glyph_names():
    names = ["/f_f_i", "/fl", "/Asmall", "/oneoldstyle", "/summationdisplay", "/H11005", "/u1D400"]
    content = page_in(lambda pdf: simple_font([500] * 7, Encoding={"Differences": [1, *names]}), "<01020304050607> Tj")
    assert shown(content) == "ffifla1∑=𝐀"


@pytest.mark.parametrize("claimed", [{}, {2: "Ɵ"}])
def test_calibri_ligatures_are_known_by_width(claimed):
    def font(pdf):
        mapping = cmap_source({1: "a", 3: "c", **claimed}, 4)
        return composite_font(name="Calibri", descendant={"W": [1, [479, 557, 423]]}, ToUnicode=pdf.stream(mapping))

    assert shown(page_in(font, "<000100020003> Tj")) == "atic"


def test_symbol_and_dingbats():
    assert shown(read("BT /S 12 Tf 72 700 Td (a\\267 ) Tj /Z 12 Tf (4l) Tj ET")) == "α• ✔●"


@pytest.mark.parametrize(
    ("name", "mapped", "expected"),
    [
        ("SymbolMT", "\uf0b7", "•"),
        ("Wingdings-Regular", "\uf0a7", "▪"),
        ("Wingdings", "ü", "✓"),
        ("F3", "\uf0b7", "•"),
        ("Wingdings", "\uf0d8", "➢"),
        ("Wingdings", "\uf0a8", "☐"),
        ("Wingdings", "\uf026", "•"),
    ],
)
def test_bullets_leave_the_private_use_area(name, mapped, expected):
    def font(pdf):
        return composite_font(name=name, ToUnicode=pdf.stream(cmap_source({9: mapped}, 4)))

    assert shown(page_in(font, "<0009> Tj")) == expected


def test_a_bitmap_font_from_tex_has_text_ligatures_and_a_size():
    characters = {12: "n", **{ord(each): each for each in ALPHABET[1:]}}
    widths = [fonts.width_of(characters[code]) / 10 if code in characters else 0 for code in range(128)]
    encoding = {"Differences": [item for code in characters for item in (code, f"/a{code}")]}
    font = simple_font(widths, 0, subtype="Type3", FontMatrix=[1, 0, 0, -1, 0, 0], Encoding=encoding)
    words = page_in(lambda pdf: font, r"/X 0.1 Tf [(\014ne)-30000(day)] TJ").words
    assert words.text == ["fine", "day"]
    assert words.size[0] == pytest.approx(10, rel=0.1)


@pytest.mark.parametrize(
    ("cmap", "ordering", "codec", "sample"),
    [
        ("90ms-RKSJ-H", "Japan1", "cp932", "日本語 abc ｶﾅ"),
        ("EUC-H", "Japan1", "euc_jp", "あいうえお"),
        ("UniJIS-UTF16-H", "Japan1", "utf-16-be", "𠮷野家"),
        ("GBK-EUC-H", "GB1", "gbk", "简体中文 1"),
        ("GBK2K-H", "GB1", "gb18030", "中文㐀"),
        ("ETen-B5-H", "CNS1", "big5", "繁體中文"),
        ("KSCms-UHC-H", "Korea1", "cp949", "한국어 문장"),
        ("UniKS-UCS2-H", "Korea1", "utf-16-be", "한국어"),
    ],
)
def test_predefined_cmaps(cmap, ordering, codec, sample):
    content = page_in(lambda pdf: composite_font(f"/{cmap}", ordering), f"<{sample.encode(codec).hex()}> Tj")
    assert shown(content) == sample


def test_identifiers_of_a_known_collection():
    assert shown(page_in(lambda pdf: composite_font(ordering="Japan1"), "<034b034d> Tj")) == "あい"


def test_an_embedded_cmap_that_builds_on_a_predefined_one():
    def font(pdf):
        return composite_font(pdf.stream("/90ms-RKSJ-H usecmap 1 begincidchar <41> 843 endcidchar"), "Japan1")

    assert shown(page_in(font, f"<41{'本B'.encode('cp932').hex()}> Tj")) == "あ本B"


def test_vertical_writing():
    words = page_in(lambda pdf: composite_font("/UniJIS-UCS2-V", "Japan1"), utf16("縦書き") + " Tj").words
    assert (words.text, words.angle.tolist()) == (["縦書き"], [90])
    assert words.boxes[0].tolist() == pytest.approx([66, 92, 78, 128])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("TimesNewRomanPS-BoldItalicMT", "bold italic"),
        ("NimbusRomNo9L-Medi", "bold"),
        ("Roboto-Medium", ""),
        ("CMBX12", "bold"),
        ("CMMI10", "italic math"),
        ("CMTT9", "mono"),
        ("AdvOT3bf1a849.B+20", "bold"),
        ("AdvTT5e566946.I", "italic"),
        ("MinionPro-It", "italic"),
        ("HelveticaNeueLTStd-BdCn", "bold"),
        ("MonotypeCorsiva", ""),
        ("Bookman-Light", ""),
    ],
)
def test_traits_from_names(name, expected):
    traits = read_traits(name, EMPTY, even_widths=False)
    assert [each for each in ("bold", "italic", "mono", "math") if getattr(traits, each)] == expected.split()


def test_a_nameless_font_shows_its_weight_in_its_program_and_its_pitch_in_its_widths():
    def font(pdf):
        descriptor = embedded(pdf, "FontFile2", fonts.truetype_program(bold=True))
        return simple_font(
            [600] * 96, 32, "CIDFont+F2", "TrueType", Encoding="/WinAnsiEncoding", FontDescriptor=descriptor
        )

    content = page_in(font, "(code) Tj")
    assert styled(content, "bold") == styled(content, "mono") == ["code"]


@pytest.mark.parametrize(("stem", "slant", "expected"), [(80, 0, []), (140, 0, ["bold"]), (80, 0.2, ["italic"])])
def test_weight_and_slant_are_measured_when_the_name_says_nothing(stem, slant, expected):
    def font(pdf):
        descriptor = embedded(pdf, "FontFile3", fonts.cff_program(stem=stem, slant=slant))
        return simple_font(WIDTHS, name="AdvP1234", FontDescriptor=descriptor)

    content = page_in(font, coded("fox") + " Tj")
    assert [each for each in ("bold", "italic") if styled(content, each)] == expected


@pytest.mark.parametrize(("codes", "expected"), [([15], "•"), ([120, 59, 11], "x,α"), ([11, 97, 46], "ffa.")])
def test_the_encoding_of_a_bitmap_font_shows_in_its_codes(codes, expected):
    encoding = {"Differences": [item for code in codes for item in (code, f"/a{code}")]}
    font = simple_font([500] * 128, 0, subtype="Type3", Encoding=encoding)
    assert shown(page_in(lambda pdf: font, f"<{bytes(codes).hex()}> Tj")) == expected


def test_text_in_a_missing_font_is_kept_and_warned_of():
    content = read(text("a guess", font="Missing"))
    assert (shown(content), warning_codes(content)) == ("a guess", ["damaged-file"])


@pytest.mark.parametrize(("flags", "expected"), [(32, "•"), (4, "∞")])
def test_a_symbol_font_recoded_as_mac_roman(flags, expected):
    def font(pdf):
        descriptor = {"Flags": flags, "FontFile2": pdf.stream(b"")}
        entries = {"BaseFont": "/SymbolMT", "Encoding": "/MacRomanEncoding", "FontDescriptor": descriptor}
        return simple_font([460], 165, subtype="TrueType") | entries

    assert shown(page_in(font, "<a5> Tj")) == expected
