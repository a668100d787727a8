"""Corrections, settings and templates, and what the browser stores of them."""

import json

from playwright.sync_api import expect

from support import documents
from support.browser import download, download_markdown, drop, open_app
from support.inspector import Sheet, button, details, open_panel, settle, show


def test_a_table_is_unmarked_drawn_again_and_divided(app):
    show(app, documents.statement(1))
    sheet, detected = Sheet(app), download_markdown(app)
    sheet.click(220, 170)
    button(app, "Not a table").click()
    assert "|" not in download_markdown(app)
    button(app, "Undo").click()
    assert download_markdown(app) == detected
    app.keyboard.press("Control+Shift+Z")
    assert "|" not in download_markdown(app)

    button(app, "Draw a table").click()
    sheet.drag((55, 127), (555, 321))
    expect(details(app)).to_contain_text("12 rows by 6 columns · set by hand")
    app.get_by_role("slider", name="Column divider 1").press("Delete")
    expect(details(app)).to_contain_text("12 rows by 5 columns")
    button(app, "Remove row divider 2").click()
    expect(details(app)).to_contain_text("11 rows by 5 columns")
    sheet.drag((250, sheet.boxes(".handle.y.edge")[1][1]), (250, 286))
    expect(details(app)).to_contain_text("9 rows by 5 columns")
    assert "2025-01-11" in download_markdown(app)


def test_roles_regions_and_gutters(app):
    show(app, documents.paper())
    sheet, detected = Sheet(app), download_markdown(app)
    sheet.click(90, 136)
    details(app).get_by_label("Role").select_option("Heading 4")
    assert "#### 1 Methods" in download_markdown(app)

    button(app, "Exclude a region").click()
    sheet.drag((50, 125), (200, 146))
    expect(details(app)).to_contain_text("Excluded by you")
    markdown = download_markdown(app)
    assert ("Methods" in markdown, "Results" in markdown) == (False, True)
    panel = open_panel(app, "corrections")
    button(app, "Repeat on all pages: Excluded region").click()
    assert "Results" not in download_markdown(app)
    for name in ("Excluded region", "Heading 4"):
        button(app, f"Remove: {name}").click()
    assert download_markdown(app) == detected

    button(app, "Set the columns").click()
    expect(app.get_by_role("slider", name="Gutter 1")).to_be_visible()
    button(app, "Read as one column").click()
    expect(panel).to_contain_text("Read as 1 column")
    assert download_markdown(app) != detected
    button(app, "Add a gutter").click()
    expect(panel).to_contain_text("Read as 2 columns")
    settle(app)
    expect(sheet.find('.band[data-verdict="manual"]').first).to_be_attached()
    button(app, "Detect again").click()
    assert download_markdown(app) == detected


def test_settings_apply_at_once_and_reset(app):
    show(app, documents.paper())
    detected = download_markdown(app)
    panel = open_panel(app, "settings")
    panel.get_by_label("Keep headers and footers").check()
    assert "Estuary Letters" in download_markdown(app)
    pages = panel.get_by_label("Pages", exact=True)
    pages.fill("2")
    pages.press("Enter")
    markdown = download_markdown(app)
    assert ("Methods" in markdown, "Results" in markdown) == (False, True)
    expect(app.locator(".sheet")).to_have_count(1)

    pages.fill("two")
    pages.press("Enter")
    expect(app.get_by_role("alert")).to_contain_text("The last result is still shown")
    expect(app.get_by_test_id("markdown")).to_contain_text("Results")
    button(app, "Reset the settings").click()
    assert download_markdown(app) == detected


def test_templates_outlast_the_visit_and_documents_do_not(app):
    show(app, documents.statement(1))
    Sheet(app).click(130, 76)
    details(app).get_by_role("button", name="Exclude").click()
    open_panel(app, "settings").get_by_label("Mark where each page starts").check()
    panel = open_panel(app, "corrections")
    panel.get_by_label("Template name").fill("Bank")
    button(app, "Save").click()
    template = download(app, button(app, "Download Bank"))
    assert json.loads(template[1])["version"] == 1
    kept = json.dumps(app.context.storage_state(indexed_db=True)).lower()
    assert "bank" in kept
    assert not any(word in kept for word in ("statement", "2025", "balance"))

    open_app(app, app.url)
    show(app, documents.statement(2))
    assert "<!--" in download_markdown(app)
    open_panel(app, "corrections").get_by_role("button", name="Bank Use on this file").click()
    expect(app.get_by_test_id("markdown")).not_to_contain_text("Statement 2")

    drop(
        app, documents.contract(), ("a4.json", json.dumps(json.loads(template[1]) | {"page_size": [595, 842]}).encode())
    )
    expect(open_panel(app, "report")).to_contain_text("A correction does not fit")
    drop(app, ("other.json", b"{}"))
    expect(app.locator(".notice.problem")).to_contain_text("template")

    app.on("dialog", lambda dialog: dialog.accept())
    open_panel(app, "settings").get_by_role("button", name="Clear them").click()
    assert app.evaluate("localStorage.length") == 0


def test_the_dividers_of_a_turned_table_lie_between_its_cells(app):
    for turned in (90, 180, 270):
        show(app, documents.statement(1, turned))
        output = app.get_by_test_id("markdown")
        output.get_by_role("columnheader", name="Debit").click()
        settle(app)
        sheet = Sheet(app)
        [cell] = sheet.boxes(".marked")
        side = 0 if turned == 180 else 1
        lines = [box[side] for box in sheet.boxes(f".handle.divider.{'xy'[side]}")]
        touching = [index for index, line in enumerate(lines) if min(abs(line - edge) for edge in cell[side::2]) < 2]
        assert len(touching) == 2
        # Counted along the page, the divider between Debit and Credit comes first or second.
        between = touching[1 if turned == 270 else 0]
        app.get_by_role("slider", name=f"Column divider {between + 1}").press("Delete")
        expect(output.get_by_role("columnheader", name="Debit Credit")).to_be_visible()


def test_one_page_can_overrule_a_repeated_correction(app):
    show(app, documents.paper())
    button(app, "Exclude a region").click()
    Sheet(app).drag((50, 125), (200, 146))
    panel = open_panel(app, "corrections")
    button(app, "Repeat on all pages: Excluded region").click()
    assert "Results" not in download_markdown(app)
    open_panel(app, "report").get_by_text("Excluded by you").click()
    panel.get_by_role("button", name="Restore “2 Results” on page 2").click()
    markdown = download_markdown(app)
    assert ("Methods" in markdown, "Results" in markdown) == (False, True)
