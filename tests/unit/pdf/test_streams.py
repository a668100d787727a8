"""However a content stream spells its strings and its moves, the same text lands in the same places."""

import random

import pytest

from broadsheet.pdf.drawing.lexer import compile_stream
from support.pdfs import Pdf, make_pdf, read, shown, text

ESCAPES = {10: rb"\n", 13: rb"\r", 40: rb"\(", 41: rb"\)", 92: rb"\\"}
BETWEEN = [b"", b" -12.5 ", b" Tj\n", b"\0", b" % a (comment <4\n", b" /P <</A true>> BDC ", b" ) ", b" > "]
BETWEEN += [b" BI /W 1 /H 1 ID (\xff<%\\ EI Q q Q q "]


def spelled(rng, value):
    if rng.random() < 0.3:
        digits = value.hex(" ") if rng.random() < 0.5 else value.hex().upper().removesuffix("0")
        return f"<{digits}>".encode()
    letters = [b"\\%03o" % byte if rng.random() < 0.2 else ESCAPES.get(byte, bytes([byte])) for byte in value]
    return b"(%b)" % rng.choice([b"", b"\\\n"]).join(letters)


def strings_of(source):
    strings = compile_stream(source).strings
    return [strings.string(index) for index in range(len(strings.start))]


@pytest.mark.parametrize("seed", range(60))
def test_strings_come_out_as_they_went_in(seed):
    rng = random.Random(seed)
    values = [bytes(rng.choices(b"ab0 ()\\<>%\0\n\xff", k=rng.randrange(7))) for _ in range(rng.randrange(1, 12))]
    assert strings_of(b"".join(spelled(rng, value) + rng.choice(BETWEEN) for value in values)) == values


def test_parentheses_in_pairs_need_no_escape():
    assert strings_of(b"(a(b(<41>))c)(" + b"(" * 20 + b")" * 21) == [b"a(b(<41>))c", b"(" * 20 + b")" * 20]


def test_operators_that_touch_lose_no_text():
    assert shown(read("q BT /F 10 Tf 72 700 Td(one)Tj 0 -20 Td(two)Tj ETQ")) == "one two"


def test_a_number_with_an_exponent():
    assert shown(read("BT /F 10 Tf 1 6.1e-17 -6.1e-17 1 72 500 Tm (upright) Tj ET")) == "upright"


def test_a_move_without_both_operands_sets_no_leading():
    assert shown(read("BT /F 10 Tf 12 TL 72 100 Td (one) Tj 300 TD 0 g T* (two) Tj ET")) == "one two"


def test_odd_values_do_not_end_a_dictionary():
    assert shown(read("BT /F 10 Tf 72 700 Td /Span <</A True /ActualText (meant)>> BDC (x) Tj EMC ET")) == "meant"


def moves(rng):
    """Random steps, and the same words each placed by a matrix of its own."""
    steps, plain = ["BT /F 4 Tf"], ["BT /F 4 Tf"]
    scale, x, y, leading = 1, 0, 0, 0
    for number in range(20):
        right, up, word = rng.randint(-9, 9), rng.randint(-12, -6), f"(w{number})"
        kind = rng.choice(["Tm", "Td", "TD", "T*", "'", "TL", "BT"]) if number else "Tm"
        if kind == "Tm":
            scale, x, y = rng.choice([1, 2]), rng.randint(200, 400), 700 - number
            steps.append(f"{scale} 0 0 {scale} {x} {y} Tm {word} Tj")
        elif kind == "BT":
            scale, x, y = 1, rng.randint(200, 400), 700 - number
            steps.append(f"ET BT {x} {y} Td {word} Tj")
        elif kind in ("Td", "TD"):
            x, y, leading = x + scale * right, y + scale * up, -up if kind == "TD" else leading
            steps.append(f"{right} {up} {kind}{rng.choice([' ', ' 0 g '])}[{word}]TJ")
        elif kind == "TL" or not leading:
            y, leading = y + scale * up, -up
            steps.append(f"{leading} TL q 99 TL Q T* {word} Tj")
        else:
            y -= scale * leading
            steps.append(f"{word} '" if kind == "'" else f"T* {word} Tj")
        plain.append(f"{scale} 0 0 {scale} {x} {y} Tm {word} Tj")
    return ["\n".join([*each, "ET"]) for each in (steps, plain)]


@pytest.mark.parametrize("seed", range(25))
def test_relative_moves_add_up(seed):
    stepped, placed = (read(make_pdf(content)).words for content in moves(random.Random(seed)))
    assert stepped.text == placed.text and len(placed) >= 20
    assert stepped.boxes == pytest.approx(placed.boxes)


@pytest.mark.parametrize(
    "steps",
    [
        "[(a) -400 -200 () -300 (b)] TJ",
        "[(a) -900] TJ (b) Tj",
        "5 Td [(a) -900 (b)] TJ",
        "(c) 0 0 Td [(a) -900 (b)] TJ",
    ],
)
def test_adjustments_add_up_and_odd_operands_are_ignored(steps):
    odd, usual = (read(f"BT /F 10 Tf 72 700 Td {each} ET") for each in (steps, "[(a) -900 (b)] TJ"))
    assert shown(odd) == "a b"
    assert odd.words.boxes == pytest.approx(usual.words.boxes)


def test_an_appearance_starts_with_a_fresh_text_matrix():
    pdf = Pdf()
    look = pdf.form("/F 10 Tf 2 6 Td (Approved) Tj", box=(0, 0, 100, 20))
    stamp = {"Subtype": "/Stamp", "Rect": [72, 500, 172, 520], "AP": {"N": look}}
    pdf.page(text("Invoice"), Annots=[pdf.add(stamp)])
    assert shown(read(pdf.write())) == "Invoice Approved"
