"""Text that tables must neither lose nor swallow."""

from support.typeset import HEIGHT, Pages, prose, texts


def test_skills_rated_with_dots_are_a_table():
    pages, skills = Pages(), [("Milling", 5), ("Boat building", 3), ("Book-keeping", 4), ("Sowing", 2), ("Sailing", 4)]
    for at, (skill, dots) in enumerate(skills):
        pages.text(72, 200 + 16 * at, skill)
        pages.text(200, 200 + 16 * at, " ".join("●" * dots), "ZapfDingbats")
    (table,) = pages.convert().tables
    assert table.rows == [[skill, " ".join("●" * dots)] for skill, dots in skills]


def test_a_paragraph_between_a_ruled_heading_and_a_shaded_listing_stays_whole():
    pages, paragraph = Pages(), prose(1, 50)
    pages.text(72, 126, "Barges", "Helvetica", 15)
    pages.canvas.line(72, HEIGHT - 132, 540, HEIGHT - 132)
    pages.text(72, 143, "A module")
    y = pages.paragraph(72, 180, paragraph, justify=True) + 5
    pages.text(72, y, "Basic use", "Times-Bold")
    pages.canvas.setFillGray(0.94)
    pages.canvas.rect(75, HEIGHT - y - 210, 462, 200, fill=1)
    pages.canvas.setFillGray(0)
    for at in range(19):
        pages.text(78, y + 22 + 10 * at, f"heron({at:2})" + "     0.25%" * 7, "Courier", 8)
    assert paragraph in texts(pages.convert(), "paragraph")
