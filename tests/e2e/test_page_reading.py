"""What the page shows: overlays, the link between page and output, evidence, search and the report."""

import io
import re
from itertools import pairwise

import pypdf
import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf.generic import NameObject, NumberObject, RectangleObject

import broadsheet
from builder.workspace import ROOT
from support import documents
from support.browser import download, download_markdown, drop, wait_for_state
from support.inspector import Sheet, button, details, download_zip, go_to_page, open_panel, settle, show
from support.specimens import scanned

VARIETY = ROOT.parent / "shared/corpus/variety"
A4_WIDTH = 595.28


def open_sample(page):
    button(page, "Try the sample").click()
    settle(page)
    return Sheet(page, width=A4_WIDTH)


def test_the_sample_shows_columns_tables_and_their_evidence(app):
    sheet = open_sample(app)
    output = app.get_by_test_id("markdown")
    expect(output.locator("h1")).to_have_text("The Shape of Paper")
    expect(output.locator("h2").first).to_have_text("A sheet that halves")
    assert len([box for box in sheet.boxes(".column") if box[2] - box[0] < 170]) == 3

    sheet.point(450, 200)
    expect(output.locator(".pointed")).to_contain_text("A wide sheet")
    output.get_by_role("cell", name="Posters").hover()
    [(x0, top, x1, bottom)] = sheet.boxes(".pointed")
    app.mouse.move(0, 0)
    sheet.click((x0 + x1) / 2, (top + bottom) / 2)
    expect(output.locator("td.chosen")).to_have_text("Posters")
    expect(details(app)).to_contain_text(re.compile(r"8 rows by 5 columns · found by its rules · \d+% confidence"))

    sheet.find('.band[data-verdict="newspaper"]').click()
    expect(details(app)).to_contain_text("Newspaper: read column after column")
    expect(details(app).locator(".histogram rect")).to_have_count(2)

    button(app, "Layers").click()
    for name, selector in [("Reading order", ".order"), ("Columns and bands", ".column"), ("Text set aside", ".aside")]:
        expect(sheet.find(selector).first).to_be_attached()
        app.get_by_label(name).uncheck()
        expect(sheet.find(selector)).to_have_count(0)
    app.get_by_label("Block roles").check()
    expect(sheet.find(".role").first).to_have_text("Heading 1")
    app.keyboard.press("Escape")

    output.get_by_role("cell", name="Nordic").click()
    expect(Sheet(app, 2).find(".corridor")).to_have_count(3)
    fitted = Sheet(app, 2).element.bounding_box()["width"]
    button(app, "Zoom in").click()
    assert Sheet(app, 2).element.bounding_box()["width"] == pytest.approx(1.25 * fitted, rel=0.02)


def test_copies_and_downloads(app):
    app.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_sample(app)
    markdown = download_markdown(app)
    app.get_by_role("tab", name="Markdown").click()
    source = app.get_by_role("region", name="Markdown source")
    source.get_by_text("Many titles").click()
    expect(Sheet(app, 2).find(".chosen")).to_be_in_viewport()
    assert source.text_content() == markdown
    button(app, "Copy the Markdown").click()
    expect(app.get_by_text("Markdown copied.")).to_be_visible()
    assert app.evaluate("navigator.clipboard.readText()") == markdown

    app.get_by_role("tab", name="Tables").click()
    button(app, "Copy table 2").click()
    expect(app.get_by_text("Table copied.")).to_be_visible()
    assert "Nordic\t400\t570\t0.228" in app.evaluate("navigator.clipboard.readText()")
    assert b"Nordic,400,570,0.228" in download(app, button(app, "CSV of table 2"))[1]

    for item, suffix in [("Plain text", "txt"), ("Web page", "html"), ("JSON,", "json"), ("Chunks", "jsonl")]:
        button(app, "Other formats").click()
        name, data = download(app, app.get_by_role("button", name=item))
        assert name.endswith(f".{suffix}")
        assert b"Nordic" in data
    button(app, "Other formats").click()
    assert len(download_zip(app, app.get_by_role("button", name="Tables as CSV")).namelist()) == 2


def test_outline_search_and_ledger(app):
    show(app, documents.paper())
    output = app.get_by_test_id("markdown")
    panel = open_panel(app, "find")
    panel.get_by_role("button", name="Results").click()
    expect(output.locator(".chosen")).to_have_text("2 Results")
    expect(Sheet(app, 2).find(".chosen")).to_be_in_viewport()

    panel.get_by_label("Search the text").fill("HARBOUR  mouth")
    expect(panel).to_contain_text("1 result")
    app.keyboard.press("Enter")
    expect(output.locator("mark")).to_have_text("harbour mouth")
    expect(output.locator("mark")).to_be_in_viewport()
    expect(Sheet(app, 3).find(".marked").first).to_be_in_viewport()

    panel = open_panel(app, "report")
    expect(panel).to_contain_text("A text PDF of 3 pages.")
    total, kept, aside = map(int, re.findall(r"\d+", app.get_by_test_id("ledger").inner_text().replace(",", "")))
    assert (total, aside) == (kept + aside, 12)
    panel.get_by_text("Headers and footers").click()
    panel.get_by_role("button", name=re.compile("Restore .* on page 2")).click()
    expect(app.get_by_test_id("ledger")).to_contain_text(", 8 set aside")
    assert re.findall(r"Estuary Letters, page \d", download_markdown(app)) == ["Estuary Letters, page 2"]


def test_text_from_a_pdf_stays_text(app):
    lines = ["Follow this link.", '<img src="x" onerror="alert(1)"> and <b>bold</b>', "![a](b) [c](javascript:d)"]
    show(app, documents.note(*lines, link="javascript:alert(1)"))
    output = app.get_by_test_id("markdown")
    for line in lines:
        expect(output).to_contain_text(line)
    assert output.locator("img, b, a, script").count() == 0


def test_bad_files_name_their_cause_and_a_password_is_asked_for_again(app):
    for file, cause in [(("empty.pdf", b""), "empty"), (("words.pdf", b"Only words."), "not a PDF")]:
        drop(app, file)
        assert wait_for_state(app, "done", "failed") == "failed"
        expect(app.get_by_role("alert")).to_contain_text(cause)

    drop(app, documents.contract(encrypt="anchor"))
    app.get_by_label("Password").fill("anger")
    app.keyboard.press("Enter")
    expect(app.get_by_role("alert")).to_contain_text("That password is wrong")
    app.get_by_label("Password").fill("anchor")
    app.keyboard.press("Enter")
    settle(app)
    assert "Lease of a Mooring" in download_markdown(app)
    expect(app.locator(".sheet canvas").first).to_be_attached(timeout=30_000)
    open_panel(app, "corrections")
    assert b"anchor" not in download(app, button(app, "Download as a template"))[1]


def test_a_folder_converts_around_a_bad_file(app, tmp_path):
    for path, data in [
        ("a-broken.pdf", b"%PDF-1.7\n"),
        ("2024/note.pdf", documents.note("From last year.")[1]),
        ("2025/note.pdf", documents.note("From this year.")[1]),
        ("2025/readme.txt", b"Not for converting."),
    ]:
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_bytes(data)
    with app.expect_file_chooser() as dialog:
        button(app, "Open a folder").click()
    dialog.value.set_files(tmp_path)
    settle(app)
    panel = open_panel(app, "files")
    expect(panel).to_contain_text("2 of 3 files converted")
    expect(panel.locator('[data-status="failed"]')).to_contain_text("a-broken.pdf")
    archive = download_zip(app, button(app, "All Markdown"))
    assert {name: archive.read(name).strip() for name in archive.namelist()} == {
        "2024-note.md": b"From last year.",
        "2025-note.md": b"From this year.",
    }
    drop(app, ("2024-note.pdf", documents.note("A namesake.")[1]))
    settle(app)
    names = download_zip(app, button(app, "Every format")).namelist()
    assert {"2024-note/2024-note.md", "2025-note/2025-note.json", "2024-note-2/2024-note.md"} <= set(names)


@pytest.mark.skipif(not VARIETY.exists(), reason="needs the corpus")
def test_overlays_lie_on_the_print_of_real_files(app):
    for name, width, count in [("federal-register-2020-17221", 612, 3), ("multicolumn", A4_WIDTH, 2)]:
        path = VARIETY / f"{name}.pdf"
        show(app, path)
        go_to_page(app, 2)
        sheet = Sheet(app, 2, width)
        columns = [box for box in sheet.boxes(".column") if box[3] - box[1] > 150]
        assert len(columns) == count
        assert columns == sorted(columns)
        for left, right in pairwise(columns):
            middle, top, bottom = (left[2] + right[0]) / 2, max(left[1], right[1]), min(left[3], right[3])
            assert sheet.ink((middle - 1, top, middle + 1, bottom)) < 0.005
            assert min(sheet.ink(left), sheet.ink(right)) > 0.05
        order = [x1 for _, top, x1, _ in sheet.boxes(".order") if top > columns[0][1] - 10]
        visits = [sum(x > column[2] for column in columns) for x in order]
        assert list(dict.fromkeys(visits)) == list(range(count))
        if count == 3:
            # Each phrase runs from the foot of one column to the head of the next.
            markdown = download_markdown(app)
            assert "airspeed disagree alert, and altitude disagree alert" in markdown
            assert "the operator, and the Ethiopian Civil Aviation Authority" in markdown

    path = VARIETY / "nics-background-checks-2015-11.pdf"
    show(app, path)
    sheet = Sheet(app, 1, broadsheet.convert(path).pages[0].width)
    row = app.get_by_test_id("markdown").get_by_role("row").filter(has_text="Alabama")
    expect(row.locator("td")).to_have_count(25)
    expect(row.locator("td").last).to_have_text("71,137")
    row.locator("td").first.hover()
    [cell] = sheet.boxes(".pointed")
    assert cell[2] < sheet.width / 6
    assert sheet.ink(cell) > 0.02


def test_a_scan_shows_its_progress_can_be_skipped_and_is_marked(app):
    _, letter = documents.note("The harbour office opens at nine on every working day.")
    drop(app, ("scan.pdf", scanned(letter)))
    expect(app.get_by_test_id("status")).to_have_text("Reading scan 1 of 1 by OCR")
    button(app, "Cancel OCR").dispatch_event("click")
    settle(app)
    expect(app.locator(".folio")).to_have_text("Page 1 · needs OCR")
    button(app, "Read them").click()
    assert "harbour office" in download_markdown(app)
    expect(app.locator(".folio")).to_have_text(re.compile(r"Page 1 · read by OCR, \d+% sure"))
    expect(open_panel(app, "report")).to_contain_text("A scanned PDF of 1 page.")


def test_a_dropped_folder_shares_one_password(app, tmp_path):
    (tmp_path / "inner").mkdir()
    for name in ("lease-10.pdf", "inner/lease-2.pdf", "._lease-10.pdf"):
        (tmp_path / name).write_bytes(documents.contract(encrypt="anchor")[1])
    browser = app.context.new_cdp_session(app)
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": 600, "y": 400, "data": data})
    expect(app.locator('.files [data-status="locked"]')).to_have_count(2)
    app.get_by_label("Password", exact=True).fill("anchor")
    app.keyboard.press("Enter")
    expect(app.get_by_role("complementary")).to_contain_text("2 of 2 files converted")


def test_the_page_tells_of_a_dead_worker_and_keeps_its_results(app):
    show(app, documents.paper())
    markdown = download_markdown(app)
    app.evaluate("""() => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message, ...rest) {
        if (!message?.json) return post.call(this, message, ...rest);
        Worker.prototype.postMessage = post;
        this.terminate();
      };
    }""")
    open_panel(app, "find").get_by_label("Search the text").fill("harbour")
    expect(app.locator(".notice")).to_contain_text("A worker stopped", timeout=30_000)
    assert download_markdown(app) == markdown
    expect(app.get_by_role("complementary")).to_contain_text("1 result", timeout=30_000)


def test_overlays_follow_a_turned_cropped_and_scaled_page(app):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(documents.note("A short line of print.")[1]))
    page = writer.pages[0].rotate(90)
    page.cropbox = RectangleObject((40, 450, 340, 700))
    page[NameObject("/UserUnit")] = NumberObject(2)
    writer.write(file := io.BytesIO())
    show(app, ("turned.pdf", file.getvalue()))
    app.get_by_test_id("markdown").get_by_text("A short line").hover()
    sheet = Sheet(app, width=250)
    [box] = sheet.boxes(".pointed")
    assert sheet.ink(box) > 0.05
    assert sheet.ink((0, 0, box[0], 290)) == sheet.ink((box[2], 0, 249, 290)) == 0


def test_the_figures_of_other_files_are_drawn_while_one_is_on_screen(app):
    _, paper = documents.paper()
    show(app, documents.note("The first file."), ("one.pdf", paper), ("two.pdf", paper))
    archive = download_zip(app, button(app, "Every format"))
    pictures = [Image.open(archive.open(name)) for name in archive.namelist() if name.endswith(".png")]
    assert [each.convert("RGB").getpixel((20, 20)) for each in pictures] == [documents.FIGURE_COLOUR] * 2
    canvas = app.locator(".sheet canvas")
    width = canvas.get_attribute("width")
    button(app, "Zoom in").click()
    expect(canvas).not_to_have_attribute("width", width, timeout=30_000)


def test_pages_are_drawn_after_files_are_dropped_in_quick_succession(app):
    drop(app, documents.paper())
    wait_for_state(app, "done")
    drop(app, documents.note("The second file."))
    expect(app.get_by_test_id("markdown")).to_contain_text("The second file.")
    expect(app.locator(".sheet canvas")).to_have_count(1, timeout=30_000)
    open_panel(app, "files")
    app.locator(".files .row").first.click()
    expect(app.get_by_test_id("markdown")).not_to_contain_text("The second file.")
    expect(app.locator(".sheet canvas").first).to_be_attached(timeout=30_000)


def test_a_file_that_made_way_for_another_still_shows_all_its_pages(app):
    drop(app, documents.book(20))
    wait_for_state(app, "done")
    drop(app, documents.note("The second file."))
    expect(app.get_by_test_id("markdown")).to_contain_text("The second file.")
    open_panel(app, "files")
    app.locator(".files .row").first.click()
    expect(app.get_by_test_id("markdown")).to_contain_text("voyage number 20 begins", timeout=30_000)
