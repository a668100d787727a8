"""Nothing leaves the machine, and the browser is what sees to it."""

import io
import re

from reportlab.pdfgen.canvas import Canvas

from support.browser import convert, download, open_app, wait_until_offline
from support.elsewhere import REACH
from support.specimens import letter, scanned

SECRET = "Zanzibar"

STORED = """async () => ({
  settings: JSON.stringify([localStorage, sessionStorage, document.cookie]),
  databases: await indexedDB.databases(),
  files: await Array.fromAsync((await navigator.storage.getDirectory()).keys()),
  cached: await Promise.all((await caches.keys()).map(async (name) =>
    (await (await caches.open(name)).keys()).map((request) => request.url))),
})"""


def tempting(url):
    """A page with a link to this address, and with markup that names it."""
    pdf = io.BytesIO()
    canvas = Canvas(pdf, (612, 300))
    markup = [f"![{SECRET}]({url})", f'<img src="{url}">', f'<script src="{url}"></script>', f"See {url} for more."]
    for line, text in enumerate(markup):
        canvas.drawString(72, 220 - 30 * line, text)
    canvas.linkURL(url, (70, 125, 400, 145))
    canvas.save()
    return pdf.getvalue()


def visit(page, url):
    """Convert a text and a scan, and export both."""
    assert SECRET in convert(page, (f"{SECRET}.pdf", tempting(url)))
    page.get_by_test_id("markdown").get_by_text("for more").hover()
    assert SECRET in convert(page, ("scan.pdf", scanned(letter(f"The boat to {SECRET} leaves at noon on Friday."))))
    assert download(page, page.get_by_test_id("download-markdown"))[1]


def reach_from_everywhere(page, url):
    kinds = {worker.evaluate("self.name || typeof TesseractCore") for worker in page.workers}
    assert kinds == {"engine-worker", "pdfjs-worker", "pdfjs-renderer", "function"}
    for scope in (page, *page.workers, *page.context.service_workers):
        scope.evaluate(REACH, url)


def test_the_listener_notices_a_page_with_no_policy(new_page, site_url, elsewhere):
    page = new_page()
    page.goto(f"{site_url}third-party-notices.txt")
    page.evaluate(REACH, elsewhere.url)
    assert elsewhere.was_reached()


def test_a_visit_to_the_site_asks_only_for_its_own_files(new_page, site_url, dist, elsewhere):
    page, requests = new_page(service_workers="allow"), []
    page.context.on("request", lambda request: requests.append(request))
    wait_until_offline(open_app(page, site_url))
    visit(page, elsewhere.url)

    site = dist / "site"
    own = {site_url} | {site_url + file.relative_to(site).as_posix() for file in site.rglob("*")}
    sent = [request for request in requests if not request.url.startswith(("blob:", "data:"))]
    assert {request.url for request in sent} <= own
    assert {(request.method, request.post_data) for request in sent} == {("GET", None)}
    assert SECRET not in str([request.headers for request in sent])

    stored = page.evaluate(STORED)
    assert SECRET not in stored["settings"]
    assert stored["databases"] == stored["files"] == []
    assert {url.partition("?")[0] for cache in stored["cached"] for url in cache} <= own

    assert page.context.service_workers
    reach_from_everywhere(page, elsewhere.url)
    assert not elsewhere.was_reached()


def test_the_single_file_can_make_no_connection(new_page, dist, elsewhere):
    page, requests = new_page(), []
    page.context.on("request", lambda request: requests.append(request.url))
    visit(open_app(page, (dist / "broadsheet.html").as_uri()), elsewhere.url)
    assert [url for url in requests if not url.startswith(("blob:", "data:"))] == [page.url]

    policy = page.locator("meta[http-equiv=Content-Security-Policy]").get_attribute("content")
    assert "connect-src 'none'" in policy
    assert not re.search(r"'self'|https?:|\*(?!')", policy)
    reach_from_everywhere(page, elsewhere.url)
    assert not elsewhere.was_reached()
