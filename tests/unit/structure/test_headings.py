import pytest

from support.typeset import Pages, outline, prose, texts


def sections(pages, headings, y=100):
    for seed, (text, font, size) in enumerate(headings):
        y = pages.paragraph(72, y + 14, text, font=font, size=size)
        y = pages.paragraph(72, y + 2, prose(seed, 55))
    return y


def test_numbering_gives_depth_where_type_does_not():
    pages = Pages()
    expected = [(1, "The harvest report"), (2, "1 Fields"), (3, "1.1 Low ground"), (4, "1.1.1 Drains"), (2, "2 Barns")]
    sections(
        pages, [(text, "Times-Bold", size) for (_, text), size in zip(expected, (20, 14, 10, 10, 14), strict=True)]
    )
    assert outline(pages.convert()) == expected


@pytest.mark.parametrize("lower", [("Times-Bold", 10), ("Helvetica-Oblique", 11), ("Times-BoldItalic", 10)])
def test_type_gives_depth(lower):
    pages = Pages()
    upper = ("Helvetica-Bold", 13)
    sections(pages, [("Fields", *upper), ("Low ground", *lower), ("High ground", *lower), ("Barns", *upper)])
    assert outline(pages.convert()) == [(1, "Fields"), (2, "Low ground"), (2, "High ground"), (1, "Barns")]


def test_bookmarks_give_depth_where_type_does_not():
    pages = Pages()
    expected = [(1, "Fields"), (2, "Low ground"), (2, "High ground"), (1, "Barns")]
    sections(pages, [(text, "Times-Bold", 12) for _, text in expected])
    for level, text in expected:
        pages.canvas.bookmarkPage(text)
        pages.canvas.addOutlineEntry(text, text, level - 1)
    assert outline(pages.convert()) == expected


def test_a_wrapped_heading_is_one():
    pages = Pages()
    title = "How the farms along the bank of the river brought their grain to town in a wet year"
    sections(pages, [(title, "Times-Bold", 16)])
    assert outline(pages.convert()) == [(1, title)]


def test_a_numbered_run_in_heading():
    pages = Pages()
    y = sections(pages, [("2 Barns", "Times-Bold", 14)]) + 10
    pages.text(pages.text(72, y, "2.1 Roofs. ", "Times-Bold"), y, prose(7, 18)[:-1])
    pages.paragraph(72, y + 12, prose(8).lower(), 400)
    document = pages.convert()
    assert outline(document) == [(1, "2 Barns"), (2, "2.1 Roofs.")]
    assert texts(document)[-1].startswith(prose(7, 18)[:-1])


def test_body_text_outnumbered_by_notes_is_no_heading():
    pages = Pages()
    y = pages.paragraph(72, 100, prose(1, 70), size=11) + 10
    y = pages.paragraph(72, y, "The mill took what came", size=11) + 10
    y = pages.paragraph(72, y, prose(2, 60), size=11) + 20
    pages.paragraph(72, y, prose(3, 600), size=8)
    assert outline(pages.convert()) == []


def test_authors_are_no_heading():
    pages = Pages()
    pages.text(150, 120, "Grain transport in a wet year", "Times-Bold", 20)
    pages.text(150, 150, "First Author, Second Author and Third Author", "Times-Bold", 13)
    sections(pages, [("Introduction", "Times-Bold", 13)], 180)
    assert outline(pages.convert()) == [(1, "Grain transport in a wet year"), (2, "Introduction")]


@pytest.mark.parametrize("leader", [" ." * 60, "." * 110, ""])
def test_contents_entries_keep_their_page_numbers(leader):
    pages = Pages()
    pages.text(72, 130, "Contents", "Times-Bold", 18)
    entries = [("Fields and drains", "1"), ("Barns", "9"), ("Roads and boats", "14"), ("The mill", "27")]
    for at, (title, number) in enumerate(entries):
        pages.text(72, 170 + 18 * at, title + leader, "Times-Bold")
        pages.text(500, 170 + 18 * at, number, "Times-Bold")
    document = pages.convert()
    assert outline(document) == [(1, "Contents")]
    assert texts(document, "contents") == [" ".join(entry) for entry in entries]


def test_rules_under_headings_make_no_table():
    pages = Pages()
    titles = ["EXPERIENCE", "EDUCATION", "SKILLS"]
    for at, title in enumerate(titles):
        y = 150 + 100 * at
        pages.text(72, y, title, "Times-Bold", 13)
        pages.canvas.line(72, pages.height - y - 4, 540, pages.height - y - 4)
        pages.text(72, y + 22, "Keeper of the mill")
        pages.text(490, y + 22, "2017 to 2021")
        pages.paragraph(90, y + 42, "• " + prose(at, 30), 440)
    document = pages.convert()
    assert [text for _, text in outline(document)] == titles
    assert not document.tables


def test_one_type_centred_and_at_the_margin_is_two_ranks():
    pages, y = Pages(), 100
    expected = [(1, "Fields"), (2, "Drains"), (2, "Hedges"), (1, "Barns"), (2, "Roofs")]
    for seed, (level, text) in enumerate(expected):
        pages.text(293 if level == 1 else 72, y + 14, text, "Times-Bold")
        y = pages.paragraph(72, y + 30, prose(seed, 55), justify=True)
    assert outline(pages.convert()) == expected


def test_a_section_number_gives_one_depth_in_any_type():
    pages = Pages()
    large, small = ("Times-Bold", 14), ("Times-Bold", 12)
    first = [("1 Fields", *large), ("1.1 Low ground", *small), ("1.2 Meadows", *small)]
    sections(
        pages, [*first, ("Soil", "Times-Italic", 13), ("1.3 High ground", "Helvetica-Bold", 11), ("2 Barns", *large)]
    )
    levels = {text: level for level, text in outline(pages.convert())}
    assert levels["1.1 Low ground"] == levels["1.3 High ground"] == levels["1 Fields"] + 1


def test_italic_lead_ins_as_a_habit():
    pages, leads = Pages(), ["Study area.", "Sampling.", "Statistics."]
    for seed, lead in enumerate(leads):
        pages.text(pages.text(72, 200, lead + " ", "Times-Italic"), 200, prose(seed, 18)[:-1])
        pages.paragraph(72, 212, prose(seed + 5).lower(), 400)
        if lead != leads[-1]:
            pages.turn_page()
    assert texts(pages.convert(), "heading") == leads


def test_a_short_title_under_a_long_number():
    pages = Pages()
    titles = ["2.1.1 CPU", "2.1.2 Memory"]
    sections(pages, [(text, "Times-Bold", 12) for text in titles])
    assert texts(pages.convert(), "heading") == titles


def test_a_lone_sentence_is_no_title():
    pages = Pages()
    pages.text(72, 100, "This page has one sentence.", "Helvetica", 24)
    assert not texts(pages.convert(), "heading")
