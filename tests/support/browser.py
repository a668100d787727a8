"""Drives the built app as a user would."""

import base64
import threading
from contextlib import contextmanager
from pathlib import Path

from builder.checks import find_chromium
from builder.server import Server, StaticFiles

# Without these, Chromium itself calls home.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
]

DROP = """async (files) => {
  const transfer = new DataTransfer();
  for (const [name, data] of files) {
    const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
    transfer.items.add(new File([bytes], name, { type: name.endsWith(".pdf") ? "application/pdf" : "" }));
  }
  const target = document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  for (const type of ["dragenter", "dragover", "drop"]) {
    target.dispatchEvent(new DragEvent(type, { dataTransfer: transfer, bubbles: true, cancelable: true }));
  }
}"""


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)


@contextmanager
def serving(folder, handler=StaticFiles):
    with Server(folder, handler=handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def wait_for_state(page, *states, timeout=60):
    """Wait until <body data-state> is one of these, and return it."""
    selector = ", ".join(f'body[data-state="{state}"]' for state in states)
    return page.wait_for_selector(selector, state="attached", timeout=timeout * 1000).get_attribute("data-state")


def open_app(page, url):
    page.goto(url)
    assert wait_for_state(page, "ready", "failed") == "ready", page.inner_text("body")
    return page


def named(files):
    return [(file.name, file.read_bytes()) if isinstance(file, Path) else file for file in files]


def drop(page, *files):
    """Drop files on the middle of the window. Each is a path, or a name and bytes."""
    page.evaluate(DROP, [(name, base64.b64encode(data).decode()) for name, data in named(files)])


def download(page, locator):
    """Click, and return the name and bytes of the file that the browser saves."""
    with page.expect_download() as saving:
        locator.click()
    return saving.value.suggested_filename, saving.value.path().read_bytes()


def download_markdown(page):
    return download(page, page.get_by_test_id("download-markdown"))[1].decode()


def convert(page, file, timeout=60):
    """Drop one file, and return the Markdown that the page then gives."""
    drop(page, file)
    assert wait_for_state(page, "done", "failed", timeout=timeout) == "done", page.inner_text("body")
    return download_markdown(page)


def wait_until_offline(page):
    """Wait until the service worker holds the whole app."""
    page.evaluate("""() => navigator.serviceWorker.controller ? null
      : new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", () => resolve()))""")
    return page


def wait_for_pool(page):
    """Wait until every worker has started, not only the first."""
    page.evaluate("""() => new Promise((resolve) => {
      const check = (marks) => marks.getEntriesByName("broadsheet:pool-started").length && resolve();
      new PerformanceObserver(check).observe({ type: "mark", buffered: true });
    })""")
    return page
