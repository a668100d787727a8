"""The engine in the browser: the same results as natively, from any number of workers, whatever befalls them."""

import gzip
from pathlib import Path

import pytest

import broadsheet
from builder.workspace import WORK
from support.browser import convert, download_markdown, drop, open_app, wait_for_pool, wait_for_state
from support.pdfs import encrypted
from support.specimens import LETTER, letter, report

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"

# Notes which workers are sent which calls, and can leave a call unanswered, or end a worker without a word.
SPY = """
window.sent = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
  const call = message?.json && JSON.parse(message.json)[0];
  if (call) sent.push({ worker: this, call });
  if (call && call === window.fatalCall && window.deaths-- > 0) this.terminate();
  if (!call || call !== window.endlessCall) post.call(this, message, ...rest);
};
"""


@pytest.fixture
def pooled(new_page, site_url):
    page = new_page()
    page.add_init_script(SPY)
    return wait_for_pool(open_app(page, f"{site_url}?workers=2"))


def native(pdf):
    return broadsheet.convert(pdf).markdown


def test_markdown_equals_the_native(app):
    variety = ("multicolumn", "nics-background-checks-2015-11")
    public = [path for name in variety if (path := CORPUS / "variety" / f"{name}.pdf").exists()]
    for path in (WORK / "sample" / "sample.pdf", *public):
        assert convert(app, path) == native(path), path.name


def test_encrypted_files_open(app):
    for algorithm in ("RC4-128", "AES-128", "AES-256-R5", "AES-256"):
        assert LETTER in convert(app, (f"{algorithm}.pdf", encrypted(letter(), algorithm=algorithm)))


def test_the_pool_shares_the_pages_of_a_file_and_the_files_of_a_batch(pooled):
    pdf = report(60)
    assert convert(pooled, ("long.pdf", pdf)) == native(pdf)
    assert "receive_pages" in pooled.evaluate("sent.splice(0).map(({ call }) => call)")

    drop(pooled, *[(f"{number}.pdf", report(2)) for number in range(6)])
    wait_for_state(pooled, "done")
    assert (
        pooled.evaluate("new Set(sent.filter(({ call }) => call === 'finish').map(({ worker }) => worker)).size") == 2
    )


def test_a_conversion_outlives_a_helper_and_its_home(pooled):
    pdf = report(60)
    for call in ("analyse_for_home", "finish"):
        pooled.evaluate("(call) => Object.assign(window, { fatalCall: call, deaths: 1 })", call)
        assert convert(pooled, ("long.pdf", pdf)) == native(pdf)
        assert pooled.evaluate("deaths") <= 0


def test_a_file_that_always_kills_its_worker_fails_alone(pooled):
    pooled.evaluate("Object.assign(window, { fatalCall: 'plan', deaths: 2 })")
    drop(pooled, ("fatal.pdf", letter()))
    wait_for_state(pooled, "failed")
    assert "memory" in pooled.inner_text("body")
    drop(pooled, ("next.pdf", letter()))
    wait_for_state(pooled, "done")
    assert LETTER in download_markdown(pooled)


def test_cancelling_ends_a_worker_that_does_not_answer(new_page, site_url):
    page = new_page()
    page.add_init_script(SPY)
    open_app(page, f"{site_url}?workers=1").evaluate("window.endlessCall = 'plan'")
    drop(page, ("endless.pdf", letter()))
    page.get_by_role("button", name="Cancel", exact=True).click()
    page.evaluate("window.endlessCall = null")
    assert LETTER in convert(page, ("next.pdf", letter()))
    assert "memory" not in page.inner_text("body")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [({"status": 404}, "could not be loaded"), ({"body": gzip.compress(b"not WebAssembly")}, "could not start")],
)
def test_an_engine_that_cannot_start_says_so(new_page, site_url, answer, cause):
    page = new_page()
    page.route("**/python-wasm-*", lambda route: route.fulfill(**answer))
    page.goto(site_url)
    wait_for_state(page, "failed")
    assert cause in page.inner_text("body")
