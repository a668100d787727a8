"""The installed app and the single file, with no server."""

import hashlib
import shutil

import pytest
from playwright.sync_api import expect

import broadsheet
from builder import policy
from support.browser import convert, open_app, serving, wait_for_state, wait_until_offline
from support.elsewhere import REACH, REACH_FROM_NEW_WORKERS
from support.firefox import find_firefox, launch_firefox
from support.specimens import LETTER, letter, report, scanned

MEGABYTE = 1_000_000
LOOK_FOR_UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  await new Promise((resolve) => { installing.onstatechange = resolve; });
  return installing.state;
}"""
IS_DRAWN = """[...document.querySelectorAll(".sheet canvas")].some((canvas) => {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  return new Set(copy.getImageData(0, 0, canvas.width, canvas.height).data).size > 2;
})"""


def assert_converts_text_and_scans(convert_file):
    assert convert_file(("text.pdf", report(2))) == broadsheet.convert(report(2)).markdown
    assert LETTER in convert_file(("scan.pdf", scanned(letter())))


def test_after_one_visit_the_site_needs_no_server(new_page, dist):
    page = new_page(service_workers="allow")
    with serving(dist) as server:
        wait_until_offline(open_app(page, f"{server.url}site/"))
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    open_app(page, f"{server.url}site/?workers=1")
    assert_converts_text_and_scans(lambda file: convert(page, file))


def test_the_single_file_works_from_disk(new_page, dist, tmp_path):
    copy = tmp_path / "a folder" / "broadsheet (1).html"
    copy.parent.mkdir()
    shutil.copy(dist / "broadsheet.html", copy)
    page = open_app(new_page(offline=True), copy.as_uri())
    assert_converts_text_and_scans(lambda file: convert(page, file))
    expect(page.locator(".sheet canvas")).to_be_attached(timeout=30_000)
    assert page.evaluate(IS_DRAWN)


@pytest.mark.skipif(not find_firefox(), reason="Firefox is not installed")
def test_both_work_in_firefox_and_reach_nothing(dist, tmp_path, elsewhere):
    with launch_firefox(tmp_path) as firefox:
        with serving(dist) as server:
            firefox.open_app(f"{server.url}site/?workers=1")
            firefox.wait_until("Boolean(navigator.serviceWorker.controller)")
        for url in (f"{server.url}site/", (dist / "broadsheet.html").as_uri()):
            firefox.open_app(url)
            assert_converts_text_and_scans(firefox.convert)
            firefox.wait_until(IS_DRAWN)
            firefox.evaluate(f"({REACH})('{elsewhere.url}')")
            firefox.evaluate(f"({REACH_FROM_NEW_WORKERS})({REACH}, '{elsewhere.url}')")
    assert not elsewhere.was_reached()


def test_the_site_offers_the_single_file_with_its_hash(dist):
    single = (dist / "site" / "broadsheet.html").read_bytes()
    assert single == (dist / "broadsheet.html").read_bytes()
    assert hashlib.sha256(single).hexdigest() in (dist / "site" / "index.html").read_text("utf-8")
    assert len(single) <= 45 * MEGABYTE


def test_a_first_conversion_downloads_little(new_page, site_url, dist):
    page, requests = new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    open_app(page, site_url)
    before = [url.removeprefix(site_url) or "index.html" for url in requests if url.startswith("http")]
    assert sum((dist / "site" / name).stat().st_size for name in before) <= 12 * MEGABYTE
    convert(page, ("text.pdf", report(1)))
    assert not [url for url in requests if "/ocr-" in url]


def release(site, whole=True):
    """Change the page, as a new release would. Half an upload has the new list of files but not yet the page."""
    index, worker = site / "index.html", site / "service-worker.js"
    old = index.read_bytes()
    new = old.replace(b"<html", b"<html data-release=2")
    worker.write_bytes(worker.read_bytes().replace(policy.integrity(old).encode(), policy.integrity(new).encode()))
    if whole:
        index.write_bytes(new)


def test_an_update_waits_for_the_user_and_for_other_tabs(new_page, dist, tmp_path):
    site = shutil.copytree(dist / "site", tmp_path / "site")
    page = new_page(service_workers="allow")
    with serving(site) as server:
        wait_until_offline(open_app(page, f"{server.url}?workers=1"))
        release(site, whole=False)
        assert page.evaluate(LOOK_FOR_UPDATE) == "redundant"
        release(site)
        assert page.evaluate(LOOK_FOR_UPDATE) == "installed"

        other = open_app(page.context.new_page(), page.url)
        assert other.locator("html").get_attribute("data-release") is None
        update = page.get_by_role("button", name="update")
        update.click()
        page.get_by_text("other tab").first.wait_for()
        assert LETTER in convert(other, ("letter.pdf", letter()))
        other.close()
        update.click()
        page.locator("html[data-release='2']").wait_for()
        wait_for_state(page, "ready")
