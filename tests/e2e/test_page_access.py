"""The page by keyboard, by screen reader and on a phone."""

import pytest
from playwright.sync_api import expect

from builder.workspace import ROOT
from support import documents
from support.browser import download_markdown, drop, open_app
from support.inspector import Sheet, button, details, open_panel, settle, show

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def serious_faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "web/node_modules/axe-core/axe.min.js").read_text())
    violations = page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")["violations"]
    return [
        (fault["id"], node["html"], node["failureSummary"])
        for fault in violations
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(new_page, site_url, scheme):
    page = open_app(new_page(color_scheme=scheme), f"{site_url}?workers=1")
    assert serious_faults(page) == []
    show(page, documents.statement(1), documents.contract(), documents.contract(encrypt="anchor"))
    Sheet(page).click(220, 170)
    assert serious_faults(page) == []
    page.get_by_role("tab", name="Tables").click()
    button(page, "Draw a table").click()
    open_panel(page, "corrections")
    assert serious_faults(page) == []

    open_panel(page, "files").get_by_role("button", name="contract.pdf 2 pages").click()
    page.get_by_role("tab", name="Markdown").click()
    page.locator(".band").first.click()
    for panel in ("find", "report"):
        open_panel(page, panel)
        assert serious_faults(page) == []
    open_panel(page, "files").get_by_role("button", name="Needs a password").click()
    open_panel(page, "settings")
    assert serious_faults(page) == []


def test_a_table_is_corrected_by_keyboard_alone(app):
    def tab_to(target):
        for _ in range(60):
            app.keyboard.press("Tab")
            if target.evaluate("(element) => element === document.activeElement"):
                return
        pytest.fail(f"The tab key never reaches {target}")

    show(app, documents.statement(1))
    tab_to(app.get_by_role("region", name="Pages"))
    app.keyboard.press("ArrowRight")
    expect(details(app)).to_contain_text("Statement 1 of 2025")
    app.keyboard.press("ArrowRight")
    expect(details(app)).to_contain_text("by 5 columns")

    divider = app.get_by_role("slider", name="Column divider 1")
    tab_to(divider)
    while int(divider.get_attribute("aria-valuenow")) > 122:
        app.keyboard.press("Shift+ArrowLeft")
    settle(app)
    expect(app.get_by_test_id("markdown").locator("td").first).to_have_text("2025-01-01")
    expect(divider).to_be_focused()

    app.keyboard.press("/")
    expect(app.get_by_label("Search the text")).to_be_focused()
    app.keyboard.press("Escape")
    tab_to(button(app, "Exclude a region"))
    app.keyboard.press("Enter")
    tab_to(button(app, "Apply"))
    app.keyboard.press("Enter")
    assert "2025-01-11" not in download_markdown(app)


def test_a_phone_shows_one_pane_at_a_time(new_page, site_url):
    page = open_app(new_page(**PHONE), f"{site_url}?workers=1")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    drop(page, documents.paper())
    settle(page)
    expect(page.get_by_role("region", name="Pages")).to_be_hidden()
    page.get_by_test_id("markdown").get_by_text(documents.SENTENCE).tap()
    button(page, "Show on the page").tap()
    expect(Sheet(page, 3).find(".marked").first).to_be_in_viewport()
    for control in page.locator(".masthead button:visible, .rail button, .pages-pane .toolbar button:visible").all():
        expect(control).to_be_in_viewport(ratio=0.99)
    assert serious_faults(page) == []
    assert documents.SENTENCE in download_markdown(page)
