"""Rules, fills, curves and pictures, and the rules that decorate text."""

import pytest

from support.pdfs import picture, read, styled, text


def counts(content):
    return {name: len(boxes) for name in ("rules", "fills", "curves", "images") if len(boxes := getattr(content, name))}


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("100 100 m 300 100 l S", {"rules": 1}),
        ("100 100 200 50 re S", {"rules": 4}),
        ("100 100 m 300 100 l 300 150 l 100 150 l s", {"rules": 4}),
        ("100 100 200 0.5 re 100 100 0.5 50 re f", {"rules": 2}),
        ("100 100 m 300 100 l 299 101 l 101 101 l f", {"rules": 1}),
        ("100 100 200 50 re 101 101 198 48 re f*", {"rules": 8}),
        ("100 100 200 50 re f", {"fills": 1}),
        ("100 100 200 50 re 0.5 g f", {"fills": 1}),
        ("100 100 200 50 re B", {"rules": 4, "fills": 1}),
        ("20 w 100 100 m 300 100 l S", {"fills": 1}),
        ("100 100 m 150 200 250 200 300 100 c 50 50 m 70 90 l S", {"curves": 1}),
        ("100 100 200 50 re n", {}),
        ("100 100 200 50 re W n /Any sh", {"curves": 1}),
        ("1 G 100 100 m 300 100 l S", {}),
        ("50 50 300 100 re f 1 G 100 100 m 300 100 l S", {"rules": 1, "fills": 1}),
        ("700 100 200 50 re f", {}),
        (picture(100, 100, 200, 50), {"images": 1}),
        (picture(100, 100, 200, 0.5), {"rules": 1}),
        ("q 50 0 0 50 9 9 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q", {"images": 1}),
    ],
)
def test_what_a_path_becomes(operators, expected):
    assert counts(read(operators)) == expected


def test_boxes_are_transformed_and_clipped():
    content = read("100 592 100 100 re W n 2 0 0 2 0 0 cm 1 0 0 rg 75 0 200 321 re f 0 300 m 300 300 l S")
    assert content.fills.tolist() == [[150, 150, 200, 200]]
    assert content.fill_colors.tolist() == [0xFF0000]
    assert content.rules.tolist() == [[100, 191, 200, 193]]


LINE = text("within 30 60 days", 100, 700, 10, "M")  # 30 runs from 142 to 154, and 60 from 160 to 172


@pytest.mark.parametrize("turn", ["", "0 1 -1 0 800 100 cm "])
@pytest.mark.parametrize(
    "bars", ["142 702.6 12 0.6 re 160 698.4 12 0.6 re f", "0.5 w 142 703 m 154 703 l 160 699 m 172 699 l S"]
)
def test_struck_and_underlined(bars, turn):
    content = read(turn + LINE + bars)
    assert (styled(content, "struck"), styled(content, "underlined")) == (["30"], ["60"])


def test_a_bar_can_strike_part_of_a_word():
    content = read(text("3060days", 100, 700, 10, "M") + "100 702.6 12 0.6 re f")
    assert (content.words.text, styled(content, "struck")) == (["30", "60days"], ["30"])


@pytest.mark.parametrize("rule", ["72 698 400 0.5 re f", "0.5 w 98 698 106 12 re S", "100 694 102 0.5 re f"])
def test_table_rules_decorate_nothing(rule):
    content = read(LINE + rule)
    assert styled(content, "underlined") == styled(content, "struck") == []


def test_a_sign_with_a_line_under_it_is_the_sign_that_it_looks_like():
    assert read(text("age >65", 100, 700, 10, "M") + "124 698.6 6 0.5 re f").words.text == ["age", "≥65"]
