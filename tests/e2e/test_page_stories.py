"""Four jobs that people bring to the page, each from start to finish."""

import io
import re
import subprocess
import sys

import openpyxl
import pytest
from PIL import Image
from playwright.sync_api import expect

import broadsheet
from builder.workspace import ROOT
from support import documents
from support.browser import download, download_markdown, drop, wait_for_state
from support.inspector import Sheet, button, details, download_zip, go_to_page, open_panel, settle, show


def sheets_of(workbook):
    return [list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(workbook))]


def test_twelve_statements_are_fixed_once_and_stacked(app, tmp_path):
    months = range(1, 13)
    statements = [documents.statement(month) for month in months]
    show(app, *statements)
    sheet = Sheet(app)
    sheet.click(220, 170)
    expect(details(app)).to_contain_text("by 5 columns")

    ruler = sheet.boxes(".ruler.x")[0]
    sheet.click(90, (ruler[1] + ruler[3]) / 2)
    expect(details(app)).to_contain_text("by 6 columns")
    sheet.drag((sheet.boxes(".handle.x.divider")[0][0], 169), (documents.CODE_DIVIDER, 169))
    settle(app)
    button(app, "Apply to all 12 files").click()
    settle(app)

    [[header, *rows]] = stacked = sheets_of(download(app, button(app, "Stack all tables in one workbook"))[1])
    found = [dict(zip(header, row, strict=True)) for row in rows]
    printed = [(f"statement-{month:02}.pdf", row) for month in months for row in documents.statement_rows(month)]
    assert len(found) == len(printed)
    for row, (name, (date, code, words, *amounts)) in zip(found, printed, strict=True):
        assert name in row.values()
        assert (str(row["Date"])[:10], row["Code"], row["Details"]) == (date, code, words)
        assert [row["Debit"], row["Credit"], row["Balance"]] == [float(each) if each else None for each in amounts]

    open_panel(app, "corrections")
    (tmp_path / "template.json").write_bytes(download(app, button(app, "Download as a template"))[1])
    for name, data in statements:
        (tmp_path / name).write_bytes(data)
    command = [sys.executable, "-m", "broadsheet", tmp_path, "--template", tmp_path / "template.json", "-f", "xlsx"]
    subprocess.run([*command, "--stack", "-o", tmp_path / "all.xlsx"], check=True, cwd=ROOT / "pkg")
    assert sheets_of((tmp_path / "all.xlsx").read_bytes()) == stacked


def test_a_sentence_of_a_paper_leads_to_its_place_and_the_zip_holds_its_figure(app):
    name, data = documents.paper()
    show(app, (name, data))
    paragraph = app.get_by_test_id("markdown").get_by_text(documents.SENTENCE)
    paragraph.scroll_into_view_if_needed()
    middle = paragraph.evaluate("""(words) => {
      const range = new Range();
      const start = words.firstChild.data.indexOf("gauge");
      range.setStart(words.firstChild, start);
      range.setEnd(words.firstChild, start + 5);
      const { x, y, width, height } = range.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }""")
    app.mouse.click(*middle)

    expect(app.locator("mark")).to_have_text(documents.SENTENCE)
    sheet = Sheet(app, 3)
    expect(sheet.find(".marked").first).to_be_in_viewport()
    words, marks = broadsheet.convert(data).pages[2].words, sheet.boxes(".marked")
    lit = [
        text
        for text, (x0, top, x1, bottom) in zip(words.text, words.boxes, strict=True)
        if any(box[0] < (x0 + x1) / 2 < box[2] and box[1] < (top + bottom) / 2 < box[3] for box in marks)
    ]
    assert " ".join(lit) == documents.SENTENCE

    button(app, "Other formats").click()
    archive = download_zip(app, app.get_by_role("button", name="Everything, with figures"))
    assert {"paper.md", "paper.txt", "paper.html", "paper.json"} <= set(archive.namelist())
    [link] = re.findall(r"!\[.*?]\((.+?)\)", archive.read("paper.md").decode())
    picture = Image.open(archive.open(link)).convert("RGB")
    assert picture.width / picture.height == pytest.approx(2, abs=0.1)
    for spot in ((20, 20), (picture.width - 20, picture.height - 20)):
        assert picture.getpixel(spot) == documents.FIGURE_COLOUR


def test_a_contract_warns_of_hidden_text_and_leaves_it_out(app):
    show(app, documents.contract())
    markdown = download_markdown(app)
    assert "waives" not in markdown
    assert "~~thirty~~ sixty" in markdown
    expect(app.get_by_test_id("markdown").locator("del")).to_have_text("thirty")
    expect(app.get_by_test_id("markdown")).not_to_contain_text("waives")

    open_panel(app, "report").locator(".warnings button").click()
    sheet = Sheet(app, 2)
    expect(sheet.find(".chosen")).to_be_in_viewport()
    [(x0, top, x1, bottom)], (x, y) = sheet.boxes(".chosen"), documents.HIDDEN_AT
    assert x0 < x < x1
    assert y - 15 < top < y < bottom < y + 10
    expect(details(app)).to_contain_text(documents.HIDDEN)

    button(app, "Restore to the output").click()
    assert documents.HIDDEN in download_markdown(app)


def test_a_thousand_pages_scroll_and_cancel_while_converting(app):
    drop(app, documents.book(1000))
    output = app.get_by_test_id("markdown")
    expect(output).to_contain_text("voyage number 1 begins", timeout=30_000)
    app.get_by_role("region", name="Pages").hover()
    app.mouse.wheel(0, 9000)
    expect(app.get_by_label("Page", exact=True)).not_to_have_value("1")
    number = app.get_by_label("Page", exact=True).input_value()
    expect(output.get_by_text(f"voyage number {number} begins")).to_be_attached()
    assert app.locator(".sheet").count() <= 5

    button(app, "Cancel").click()
    assert wait_for_state(app, "ready", "done", "failed") == "ready"
    read = int(re.search(r"Cancelled after (\d+) pages", app.inner_text("main"))[1])
    assert 0 < read < 1000
    button(app, "Keep just those pages").click()
    settle(app)
    assert download_markdown(app).count("voyage number") == read
    go_to_page(app, read)
    expect(output.get_by_text(f"voyage number {read} begins")).to_be_attached()
    expect(output.locator(f'[data-page="{read}"]')).to_be_in_viewport()

    open_panel(app, "settings").get_by_label("Pages", exact=True).fill(f"1-{read + 20}")
    app.keyboard.press("Enter")
    assert download_markdown(app).count("voyage number") == read + 20
    expect(output.locator(f'[data-page="{read}"]')).to_be_in_viewport()
