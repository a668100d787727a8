"""Hebrew and Arabic words come out as they are typed, however they are drawn."""

import pytest

from support.fonts import page_in, unicode_font, utf16

# Each sample is given as the glyphs stand from the left, and as the words should come out from the left.
SAMPLES = [
    (" ".join(["שלום"[::-1], "Python", "2025", "עולם"[::-1]]), ["שלום", "Python", "2025", "עולם"]),
    ("12.5% " + "3,400" + "ب" + " " + "مرحبا"[::-1], ["12.5%", "ب3,400", "مرحبا"]),
    (".2025 " + "בשנת"[::-1], ["2025.", "בשנת"]),
    ("(" + "שלום"[::-1] + ") " + "אמר"[::-1], ["(שלום)", "אמר"]),
    (")" + "שלום"[::-1] + "( " + "אמר"[::-1], ["(שלום)", "אמר"]),
    (".New York " + "גרנו שם בעיר"[::-1], ["New", "York.", "בעיר", "שם", "גרנו"]),
    ("\ufee1\ufefc\ufeb3", ["سلام"]),
]


@pytest.mark.parametrize(("glyphs", "words"), SAMPLES)
def test_drawn_from_the_left(glyphs, words):
    assert page_in(unicode_font, utf16(glyphs) + " Tj").words.text == words


@pytest.mark.parametrize(("glyphs", "words"), SAMPLES)
def test_drawn_from_the_right(glyphs, words):
    operators = "300 0 Td " + " ".join(f"{utf16(glyph)} Tj -6 0 Td" for glyph in reversed(glyphs))
    assert page_in(unicode_font, operators).words.text == words


def test_words_stored_as_typed_are_known_by_their_final_letters():
    assert page_in(unicode_font, utf16("עולם שלום") + " Tj").words.text == ["עולם", "שלום"]


def test_a_vowel_mark_follows_its_letter():
    operators = f"[{utf16('ב')} {utf16(chr(0x5B8))} 500 {utf16('א')}] TJ"
    assert page_in(unicode_font, operators).words.text == ["א\u05b8ב"]
