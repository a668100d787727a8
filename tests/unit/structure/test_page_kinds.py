"""Single pages of textbooks, covers, slides and letters: which lines are headings, and what is read first."""

import io

import pytest
from pypdf import PdfWriter
from pypdf.annotations import Link

from broadsheet import convert
from support.typeset import HEIGHT, Pages, prose, texts

BOLD, SANS, SANS_BOLD = "Times-Bold", "Helvetica", "Helvetica-Bold"
SLIDE = (720, 405)


def between_paragraphs(words, font="Times-Roman", size=10, above=18, below=18, x=72, color=None):
    pages = Pages()
    y = pages.paragraph(72, 100, prose(1, 90)) + above
    pages.text(x, y, words, font, size, color=color)
    pages.paragraph(72, y + below, prose(2, 90))
    return texts(pages.convert(), "heading")


@pytest.mark.parametrize(
    ("words", "setting"),
    [
        ("(2) Roads in autumn", {"font": BOLD}),
        ("b) Roads in autumn", {"font": BOLD}),
        ("a. Roads in autumn", {"font": "Times-Italic"}),
        ("Roads in autumn", {"color": "teal", "above": 10, "below": 22}),
        ("Roads in autumn", {"size": 11, "above": 10, "below": 22}),
        ("ROADS IN AUTUMN", {"size": 8}),
        ("Roads in autumn", {}),
        ("Roads and River Boats", {"above": 10, "below": 22}),
        ("2019", {"font": BOLD, "size": 14}),
        ("Q&A", {"font": BOLD, "size": 14}),
        ("Open Access", {"font": BOLD, "size": 14}),
        ("Dr Ada Miller", {"font": BOLD, "size": 14}),
    ],
)
def test_a_heading_between_paragraphs(words, setting):
    assert between_paragraphs(words, **setting) == [words]


@pytest.mark.parametrize(
    ("words", "setting"),
    [
        ("The boats came late", {"above": 10, "below": 22}),
        ("The boats came late.", {}),
        ("Do not load the boats!", {"font": BOLD}),
        ("Dr Ada Miller", {"font": BOLD}),
        ("Ada Miller", {"font": BOLD, "x": 490}),
        ("4 million", {"font": BOLD, "size": 22}),
        ("“The boats could carry only half of what was stored”", {"font": BOLD, "size": 16}),
        ("The boats could carry only half of what was stored.", {"font": BOLD, "size": 16}),
        ("THE GRAIN IS SOLD WITHOUT WARRANTY OF ANY KIND.", {"font": BOLD}),
        ("IN WITNESS WHEREOF", {"font": BOLD}),
    ],
)
def test_no_heading_between_paragraphs(words, setting):
    assert between_paragraphs(words, **setting) == []


def test_a_recital_borrows_nothing_from_the_headings_in_its_type():
    pages, y = Pages(), 100
    for at, words in enumerate(["BETWEEN:", "1. GRAIN", "2. BOATS"]):
        pages.text(72, y, words, BOLD)
        y = pages.paragraph(72, y + 18, prose(at, 60)) + 18
    assert texts(pages.convert(), "heading") == ["1. GRAIN", "2. BOATS"]


@pytest.mark.parametrize(
    ("words", "top", "found"), [("Roads", 500, True), ("2.1 Roads", 100, True), ("Roads", 100, False)]
)
def test_a_heading_stranded_at_the_end(words, top, found):
    pages = Pages()
    pages.text(72, pages.paragraph(72, top, prose(1, 200)) + 18, words, BOLD)
    assert texts(pages.convert(), "heading") == [words] * found


def test_capitals_right_over_a_lesser_heading():
    pages = Pages()
    y = pages.lines(72, pages.paragraph(72, 100, prose(1, 90)) + 18, ["RIVER TRANSPORT", "Boats"], font=BOLD)
    pages.paragraph(72, y + 4, prose(2, 90))
    assert texts(pages.convert(), "heading") == ["RIVER TRANSPORT", "Boats"]


def test_a_chapter_opening_with_its_label_and_author():
    pages = Pages()
    pages.text(72, 70, "CHAPTER 4", SANS, 9)
    pages.text(72, 96, "THE WET YEAR", SANS_BOLD, 16)
    pages.text(72, 150, "ADA MILLER", SANS, 10)
    pages.text(72, 190, "ROADS", SANS_BOLD, 10)
    pages.paragraph(72, 210, prose(1, 90))
    assert texts(pages.convert(), "heading") == ["CHAPTER 4", "THE WET YEAR", "ROADS"]


def test_a_cover_has_one_heading_and_keeps_its_publisher():
    pages, publisher = Pages(), "River Press | www.example.com"
    pages.text(72, 260, "The wet year", BOLD, 28)
    pages.text(72, 300, "Roads and boats along the river", BOLD, 16)
    pages.text(72, 400, "Second edition", size=12)
    pages.text(230, 750, publisher, size=9)
    document = pages.convert()
    assert texts(document, "heading") == ["The wet year"]
    assert texts(document)[-1] == publisher


def test_a_centred_box_title_under_a_chapter_title_is_no_author():
    pages = Pages()
    for y, words, font, size in ((120, "The Wet Year along the River", BOLD, 22), (170, "Learning Goals", SANS, 12)):
        pages.canvas.setFont(font, size)
        pages.canvas.drawCentredString(306, HEIGHT - y, words)
    y = pages.lines(90, 196, ["• Name the crops", "• Load a boat"])
    pages.paragraph(72, y + 18, prose(1, 90))
    assert texts(pages.convert(), "heading") == ["The Wet Year along the River", "Learning Goals"]


def test_a_journals_logotype_is_not_the_title():
    pages = Pages()
    pages.text(440, 110, "rivers", BOLD, 26)
    pages.text(440, 128, "ISSN 1234-5678")
    pages.text(72, 170, "Roads and boats in the wet year", BOLD, 18)
    pages.paragraph(72, 200, prose(1, 90))
    assert texts(pages.convert(), "heading") == ["Roads and boats in the wet year"]


def test_the_word_thesis_does_not_outrank_the_title():
    pages = Pages()
    for y, words, size in ((200, "Doctoral Thesis", 30), (300, "Roads in the wet year", 20), (400, "Ada Miller", 15)):
        pages.text(72, y, words, BOLD, size)
    pages.text(72, 500, "Low Field")
    assert texts(pages.convert(), "heading") == ["Doctoral Thesis", "Roads in the wet year"]


def test_a_full_heading_that_ends_in_a_small_word_stays_apart():
    pages, title = Pages(), "Roads, boats, barns and what they are good for"
    pages.text(72, 100, title, BOLD)
    pages.paragraph(72, 113, prose(1, 90), 210)
    assert texts(pages.convert(), "heading") == [title]


def test_a_part_page():
    pages = Pages()
    pages.text(72, 260, "Part Two", BOLD, 20)
    pages.text(72, 300, "The wet year", BOLD, 24)
    assert texts(pages.convert(), "heading") == ["Part Two", "The wet year"]


def test_sentences_among_more_small_print_are_no_headings():
    pages, y = Pages(), 100
    for at in range(3):
        pages.text(72, y, prose(at, 14))
        y = pages.paragraph(72, y + 24, prose(at + 5, 150), font=SANS, size=7) + 24
    assert texts(pages.convert(), "heading") == []


def test_a_small_line_under_a_picture_is_no_heading():
    pages = Pages()
    pages.picture(150, 90, 300, 120)
    pages.text(248, 226, "Grain by week in the wet year", "Helvetica-Oblique", 9)
    pages.paragraph(72, 246, prose(1, 90))
    assert texts(pages.convert(), "heading") == []


def test_a_label_left_outside_its_chart_is_no_heading():
    pages = Pages()
    pages.paragraph(72, 100, prose(1, 90), size=8)
    pages.picture(150, 200, 300, 120)
    pages.text(160, 230, "40 sacks", SANS, 8)
    pages.text(150, 345, "Weeks of the wet year", SANS, 9.5)
    pages.text(72, 380, "1 The count leaves out what was carried by road to town", size=8)
    assert texts(pages.convert(), "heading") == []


def test_a_second_list_on_a_contents_page_has_its_heading():
    pages = Pages()
    for top, title in ((100, "Contents"), (260, "List of Figures")):
        pages.text(72, top, title, BOLD, 14)
        for at in range(1, 6):
            pages.text(72, top + 20 * at, f"Roads and boats {'. ' * 60}{3 * at}")
    assert texts(pages.convert(), "heading") == ["Contents", "List of Figures"]


def test_a_centred_title_comes_before_both_columns():
    pages = Pages()
    pages.text(300, 100, "Index", size=16)
    for at, x in enumerate((72, 290)):
        pages.paragraph(x, 114, prose(at, 120), 190)
    assert texts(pages.convert())[0] == "Index"


def test_one_heading_in_the_margin():
    pages = Pages()
    y = pages.paragraph(72, 100, prose(1, 60)) + 18
    pages.text(72, y, "Roads", BOLD)
    pages.paragraph(180, y, prose(2, 90), 360)
    assert texts(pages.convert()) == [prose(1, 60), "Roads", prose(2, 90)]


def test_cards_on_a_slide_are_read_in_turn_under_its_title():
    pages, expected = Pages(size=SLIDE), ["The wet year"]
    pages.text(40, 45, "OVERVIEW", SANS, 12, color="teal")
    pages.text(40, 72, "The wet year", SANS_BOLD, 22)
    for at, title in enumerate(["Fields", "Roads", "Boats"]):
        pages.text(40 + 220 * at, 140, title, SANS_BOLD, 14)
        pages.paragraph(40 + 220 * at, 162, prose(at, 12), 180, SANS, 11)
        expected += [title, prose(at, 12)]
    document = pages.convert()
    assert texts(document)[1:] == expected
    assert texts(document, "heading") == ["The wet year", "Fields", "Roads", "Boats"]


def test_a_title_down_the_left_of_a_slide_comes_first():
    pages = Pages(size=SLIDE)
    pages.lines(30, 150, ["The wet", "year by", "the mill"], font=SANS_BOLD, size=26)
    for at, title in enumerate(["Fields", "Roads", "Boats"]):
        pages.text(270, 90 + 80 * at, title, SANS_BOLD, 14)
        pages.paragraph(270, 106 + 80 * at, prose(at, 12), 400, SANS, 11)
    assert texts(pages.convert(), "heading") == ["The wet year by the mill", "Fields", "Roads", "Boats"]


def test_a_name_in_the_corner_is_no_part_of_a_slides_title():
    pages = Pages(size=SLIDE)
    pages.text(40, 40, "Roads and boats", SANS, 20)
    pages.text(640, 40, "MILL", SANS, 12)
    pages.paragraph(40, 110, prose(1, 60), 640, SANS, 14)
    assert texts(pages.convert(), "heading") == ["Roads and boats"]


def test_the_title_and_the_source_of_a_slide_are_no_furniture():
    pages, title, source = Pages(size=SLIDE), "Harvest | Roads and boats in 2019", "Source: River Survey"
    pages.text(40, 30, title, SANS, 17)
    pages.paragraph(40, 110, prose(1, 60), 640, SANS, 14)
    pages.text(40, 390, source, SANS, 8)
    assert texts(pages.convert()) == [title, prose(1, 60), source]


@pytest.mark.parametrize(
    ("head", "kept"),
    [("River Carriers Ltd | www.example.com", True), ("12 Mill Lane | www.example.com", True), ("Rivers 12(3)", False)],
)
def test_a_sender_at_the_head_of_the_first_page(head, kept):
    pages = Pages()
    pages.text(200, 40, head, size=8)
    pages.paragraph(72, 140, prose(1, 120))
    assert (head in texts(pages.convert())) == kept


def test_an_address_beside_labelled_fields():
    pages = Pages()
    pages.lines(72, 100, ["River Carriers", "The Old Mill", "Low Field"])
    pages.lines(420, 100, ["Invoice no. 2026-101", "Date: 03/03/2026", "Due: 03/04/2026"])
    pages.lines(72, 148, ["To the owner of the barn", "near the river"])
    pages.lines(300, 190, ["Paid with thanks"])
    pages.paragraph(72, 220, prose(1, 60))
    assert texts(pages.convert())[:4] == ["River Carriers", "The Old Mill", "Low Field", "Invoice no. 2026-101"]


def test_tabbed_lines_stay_apart():
    pages = Pages()
    for y, left, right in ((100, "Miller", "2017 - 2021"), (112, "River Carriers", "Low Field")):
        pages.text(72, y, left)
        pages.text(490, y, right)
    pages.paragraph(72, 140, prose(1, 60))
    assert texts(pages.convert())[:2] == ["Miller 2017 - 2021", "River Carriers Low Field"]


@pytest.mark.parametrize(
    "lines",
    [
        ["The boats are loaded as set out in clause", "4. The miller pays for any grain that is lost on the way."],
        ["The boats are loaded at the mill by the river in these two stages:", "1) the oats and 2) the barley."],
    ],
)
def test_a_number_in_a_sentence_starts_no_list(lines):
    pages = Pages()
    pages.lines(72, 100, lines)
    assert [(block.role, block.text) for block in pages.convert().blocks] == [("paragraph", " ".join(lines))]


def test_a_centred_affiliation_is_no_quote():
    pages = Pages()
    y = pages.paragraph(72, 100, prose(1, 60)) + 12
    for at, line in enumerate(
        [
            "Department of Rivers and Roads, School of Inland Transport, University of the Low Field",
            "Institute for the Study of Grain, Barns and Boats, The Old Mill, Mill Lane, Low Field Town",
        ]
    ):
        pages.canvas.setFont("Times-Italic", 10)
        pages.canvas.drawCentredString(306, HEIGHT - y - 12 * at, line)
    assert texts(pages.convert(), "quote") == []


def test_a_caption_set_to_the_width_of_its_picture_is_whole():
    pages, lines = Pages(), ["Figure 1.1: Grain That Came", "Late"]
    pages.picture(250, pages.paragraph(72, 100, prose(1, 60)), 110, 80)
    pages.paragraph(72, pages.lines(250, 250, lines, font="Times-Italic", size=9) + 12, prose(2, 60))
    assert texts(pages.convert(), "caption") == [" ".join(lines)]


def test_words_after_a_numbered_formula_are_not_part_of_it():
    pages = Pages()
    y = pages.paragraph(72, 100, prose(1, 60)) + 8
    pages.text(270, y, "y = a + b", "Times-Italic")
    pages.text(528, y, "(1)")
    pages.text(72, y + 14, "where the load is measured in sacks.")
    assert texts(pages.convert(), "formula") == ["y = a + b (1)"]


@pytest.mark.parametrize("words", ["Dear Mr Smith", "Yours Sincerely", "Kind Regards"])
def test_the_civilities_of_a_letter_are_no_headings(words):
    assert between_paragraphs(words) == []


def test_a_numbered_title_in_capitals_may_say_shall():
    title = "4. THE TENANT SHALL KEEP THE BARN IN GOOD REPAIR AT ALL TIMES"
    assert between_paragraphs(title, BOLD) == [title]


@pytest.mark.parametrize("labels", [["4.1", "4.1.1", "(a)", "5."], ["1.a.", "1.b.", "1.c."]])
def test_clauses_that_end_in_and_stay_apart(labels):
    pages, clause = Pages(), "The miller shall keep full and true records of all the time spent on the roads and"
    y = pages.paragraph(72, 100, prose(1, 60)) + 12
    pages.lines(72, y, [f"{label} {clause}" for label in labels])
    assert [block.label for block in pages.convert().blocks[1:]] == labels


def test_a_running_head_with_a_firm_and_a_folio_is_no_letterhead():
    pages = Pages()
    for number in range(21, 25):
        pages.text(72, 40, f"River Mills Inc. | Accounts for the year {number}", size=8)
        pages.paragraph(72, 100, prose(number, 200))
        pages.turn_page()
    assert "River Mills" not in pages.convert().text


def test_terms_in_the_margin_keep_their_definitions():
    pages = Pages()
    pages.text(72, 100, "DEVICE NAME", BOLD)
    pages.lines(
        108, 112, ["The line that is used to speak to the mill, unless another has been chosen.", "It is shut."]
    )
    for y, term, meaning in (142, "RATE", "Speed of the line"), (159, "BITS", "Number of the bits"):
        pages.text(72, y, term, BOLD)
        pages.text(108, y, f"{meaning}. Defaults to 8.")
    pages.text(72, 176, "PARITY CHECK", BOLD)
    text = pages.convert().text
    assert text.index("RATE") < text.index("Speed") < text.index("BITS") < text.index("Number")


def test_links_to_later_pages_are_entries_and_no_headings():
    pages = Pages()
    y = pages.paragraph(72, 100, prose(1, 90)) + 18
    pages.text(72, y, "2.1 Roads in autumn", BOLD)
    pages.paragraph(72, y + 18, prose(2, 90))
    pages.turn_page()
    pages.paragraph(72, 100, prose(3, 90))
    writer, file = PdfWriter(clone_from=io.BytesIO(pages.pdf())), io.BytesIO()
    assert texts(pages.convert(), "heading") == ["2.1 Roads in autumn"]
    link = writer.add_annotation(0, Link(rect=(72, HEIGHT - y - 3, 165, HEIGHT - y + 9), target_page_index=1))
    link["/Dest"][0] = writer.pages[1].indirect_reference
    writer.write(file)
    assert texts(convert(file.getvalue()), "heading") == []
