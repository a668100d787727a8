"""Whether a text is hyphenated at all is judged from the words that its lines break."""

from broadsheet import convert
from support.typeset import Pages, prose

FILLER = "a student and a teacher of high and low rank"


def converted(broken, dashes=0):
    pages = Pages(size=(612, 1400))
    y = pages.paragraph(72, 72, f"{prose(1, 900)} {FILLER} {prose(2, 900)}", size=6)
    for head, tail in broken:
        y += 24
        pages.text(72, y, f"{'one - two ' * dashes}it was said of the {head}-", size=6)
        pages.text(72, y + 7, f"{tail} at some length.", size=6)
    return convert(pages.pdf()).text


def test_compounds_keep_their_hyphens_where_no_word_is_broken():
    assert "supra-axillary" in converted([("student", "teacher"), ("supra", "axillary")])


def test_dashes_inside_lines_do_not_count_as_breaks():
    assert "conventions" in converted([("stu", "dent"), ("conven", "tions")], dashes=6)
