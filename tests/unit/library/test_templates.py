import json

import pytest

from broadsheet import (
    Box,
    DrawTable,
    Exclude,
    NotTable,
    Options,
    Restore,
    SetGutters,
    SetRole,
    TemplateError,
    convert,
    read_template,
    write_template,
)
from broadsheet.template import options_from_data, options_to_data
from support.samples import DIVIDERS, essay, statement

BOX = Box(60, 138, 420, 252)
EVERYTHING = Options(
    pages="1-3",
    keep_furniture=True,
    min_gutter=8,
    table_min_gap=9.5,
    template_page_size=(612, 792),
    corrections=(
        DrawTable(None, BOX, DIVIDERS, None, True),
        NotTable(2, BOX),
        SetGutters(1, (300,)),
        Exclude(None, BOX),
        Restore(1, BOX),
        SetRole(3, BOX, "heading", 2),
    ),
)
VERSION_1 = """{"format": "broadsheet-template", "version": 1, "page_size": [612, 792],
  "settings": {"pages": "1-3", "keep_furniture": true, "reveal_hidden": false, "page_markers": false,
    "table_format": "auto", "chunk_size": 2000, "xy_cut": true, "min_gutter": 8, "detect_tables": true,
    "table_min_gap": 9.5, "table_alignment_tolerance": 3, "table_min_rows": 2, "table_min_columns": 2,
    "table_min_confidence": 0.5},
  "corrections": [
    {"kind": "draw_table", "page": null, "box": [60, 138, 420, 252], "columns": [130, 330], "rows": null,
     "follow": true},
    {"kind": "not_table", "page": 2, "box": [60, 138, 420, 252]},
    {"kind": "set_gutters", "page": 1, "gutters": [300]},
    {"kind": "exclude", "page": null, "box": [60, 138, 420, 252]},
    {"kind": "restore", "page": 1, "box": [60, 138, 420, 252]},
    {"kind": "set_role", "page": 3, "box": [60, 138, 420, 252], "role": "heading", "level": 2}]}"""


def test_options_survive_a_template_and_plain_data():
    assert read_template(write_template(EVERYTHING)) == EVERYTHING
    assert options_from_data(json.loads(json.dumps(options_to_data(EVERYTHING)))) == EVERYTHING


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_however_an_editor_saved_it(encoding):
    assert read_template(VERSION_1.replace("\n", "\r\n").encode(encoding)) == EVERYTHING


def test_whole_numbers_may_have_a_point():
    assert read_template(VERSION_1.replace(": 1,", ": 1.0,").replace(": 2,", ": 2.0,")) == EVERYTHING


def test_a_password_is_never_saved():
    assert "sesame" not in write_template(Options(password="sesame"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "later release"),
        ('"version": 1', '"version": "1"', "version must be"),
        ("broadsheet-template", "broadsheet", "not a Broadsheet template"),
        ('"corrections"', '"correction"', "Did you mean 'corrections'"),
        ('"keep_furniture"', '"keep-furniture"', "Did you mean 'keep_furniture'"),
        ('"keep_furniture": true', '"keep_furniture": "false"', "true or false"),
        ('"reveal_hidden"', '"keep_furniture"', "given twice"),
        ('"pages"', '"password"', "no setting 'password'"),
        ("9.5", "NaN", "table_min_gap must be a number"),
        ("[612, 792]", "[612]", "width, height"),
        ('"not_table"', '"no_table"', "Correction 2: kind must be"),
        ('"page": 2', '"page": 0', "Correction 2: page must be"),
        ('"page": 2, ', "", "Correction 2: page is missing"),
        ("[300]", '["300"]', "Correction 3: gutters must be a list of numbers"),
        ("[60, 138, 420, 252]", "[420, 138, 60, 252]", "Correction 1: box must be"),
        ('"heading"', '"table"', "Correction 6: role must be"),
        ("[300]}", "[300],}", "line 10"),
        ("[300]", "[" * 100_000, "not JSON"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(TemplateError, match=message):
        read_template(VERSION_1.replace(old, new))


def mismatches(pdf, *corrections):
    warnings = convert(pdf, Options(corrections=corrections, template_page_size=(612, 792))).warnings
    return " ".join(each.message for each in warnings if each.code == "template-mismatch")


def test_a_template_that_fits_says_nothing():
    assert mismatches(statement(), DrawTable(None, BOX, DIVIDERS)) == ""


@pytest.mark.parametrize(
    ("pdf", "correction", "message"),
    [
        (statement(size=(595, 842)), DrawTable(None, BOX, DIVIDERS), "612 × 792 pt, not 595 × 842 pt"),
        (statement(), Exclude(3, BOX), "it is for page 3, but the last page is 1"),
        (statement(), DrawTable(1, Box(60, 500, 420, 600)), "no table where one was drawn"),
        (statement(), DrawTable(None, BOX, (130, 355)), "dividers run through text"),
        (essay(), DrawTable(None, BOX, DIVIDERS), "dividers run through text"),
        (essay(), SetGutters(None, (300,)), "gutters run through text"),
    ],
    ids=range(6),
)
def test_a_template_that_does_not_fit_says_so(pdf, correction, message):
    assert message in mismatches(pdf, correction)
