"""The page beside the peers' WebAssembly builds, in one Chromium. Each is timed in a new profile, in turn."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from bench.timing import print_table
from broadsheet.export.formats import FORMATS
from broadsheet.pdf.file import open_pdf
from builder import workspace
from builder.python_runtime import PYODIDE
from builder.workspace import ROOT, WORK
from support.browser import launch_chromium, open_app, serving, wait_for_pool

SCRIPTS = Path(__file__).with_name("in_browser")
PEERS = ("pdf-inspector", "LiteParse")
SETTLE = 500  # ms for start-up's last work to end, as it would while a user chooses a file
OPENINGS = 9  # at least: one takes a second, and varies by a fifth
LONG_FILE = 1000  # pages

TAKE_FILES = """async (input) => {
  probe.files = await Promise.all([...input.files].map(async (file) =>
    new File([await file.arrayBuffer()], file.name, { type: "application/pdf" })));
  input.remove();
}"""


def run(inputs, rounds):
    with sync_playwright() as playwright, serving(_built_site().parent) as app, serving(_peers_site()) as peers:
        bench = Bench(launch_chromium(playwright), f"{app.url}site/", peers.url)
        _start_up(bench, max(rounds, OPENINGS))
        for name, paths in inputs.items():
            pages = sum(open_pdf(path).page_count for path in paths)
            _throughput(bench, f"{name}, {pages} pages", paths, pages, rounds)
            if len(paths) == 1 and pages >= LONG_FILE:
                _streaming(bench, paths, rounds)
        if inputs:
            _operations(bench, max(next(iter(inputs.values())), key=lambda path: open_pdf(path).page_count), rounds)


class Bench:
    def __init__(self, browser, app_url, peers_url):
        self.browser, self.app_url, self.peers_url = browser, app_url, peers_url

    @contextmanager
    def page(self):
        with self.browser.new_context(viewport={"width": 1400, "height": 900}, service_workers="block") as context:
            context.add_init_script(path=SCRIPTS / "probe.js")
            yield context.new_page()

    @contextmanager
    def app(self, paths, query=""):
        with self.page() as page:
            yield _holding(wait_for_pool(open_app(page, self.app_url + query)), paths)

    def time_app(self, paths, query, how):
        with self.app(paths, query) as page:
            return [page.evaluate(f"probe.{how}()") for _ in range(2)]

    def time_peer(self, paths, name):
        with self.page() as page:
            page.goto(self.peers_url)
            page.evaluate("(name) => probe.startPeer(name)", name)
            _holding(page, paths)
            return [page.evaluate("probe.peer()") for _ in range(2)]

    def time_opening(self, url, expression):
        with self.page() as page:
            page.goto(url, wait_until="commit")
            return [page.evaluate(expression)]


def _holding(page, paths):
    """Put the files in the page's memory."""
    chooser = page.evaluate_handle("""document.head.appendChild(
      Object.assign(document.createElement("input"), { type: "file", multiple: true }))""")
    chooser.set_input_files(paths)
    chooser.evaluate(TAKE_FILES)
    page.wait_for_timeout(SETTLE)
    return page


def _medians(contenders, rounds):
    """For each contender, the median of each of the figures that it returns."""
    taken = [{name: measure() for name, measure in contenders.items()} for _ in range(rounds)]
    return {name: [median(each) for each in zip(*(turn[name] for turn in taken), strict=True)] for name in contenders}


def _start_up(bench, rounds):
    contenders = {
        "app": partial(bench.time_opening, bench.app_url, "probe.ready"),
        "bare": partial(bench.time_opening, bench.peers_url, "probe.bare()"),
    }
    (app,), (bare,) = _medians(contenders, rounds).values()
    print(f"\nBrowser, open to ready: {app:.0f} ms; a bare precompiled Pyodide {bare:.0f} ms; ratio {app / bare:.2f}")


def _throughput(bench, title, paths, pages, rounds):
    contenders = {peer: partial(bench.time_peer, paths, peer) for peer in PEERS}
    contenders["Broadsheet, one worker"] = partial(bench.time_app, paths, "?workers=1", "oneByOne")
    contenders["Broadsheet, pool"] = partial(bench.time_app, paths, "", "oneByOne")
    if len(paths) > 1:
        contenders["Broadsheet, pool, one batch"] = partial(bench.time_app, paths, "", "together")
    medians = _medians(contenders, rounds)
    first, second = medians[PEERS[0]]
    print_table(
        f"Browser, {title}: ms a page, and ratio to {PEERS[0]}",
        ["", "first pass", "ratio", "second pass", "ratio"],
        [[name, one / pages, one / first, two / pages, two / second] for name, (one, two) in medians.items()],
    )


def _streaming(bench, paths, rounds):
    def measure():
        with bench.app(paths) as page:
            seen = page.evaluate("probe.streaming()")
            heaps = [worker.evaluate("self.memoryInUse?.() ?? 0") for worker in page.workers]
            return seen["first"], seen["done"], seen["stall"], max(heaps) / 1e6

    first, done, stall, memory = _medians({"app": measure}, rounds)["app"]
    print(f"\nFirst text after {first:.0f} ms, done after {done:.0f} ms; longest stall {stall:.0f} ms")
    print(f"Largest worker's memory: {memory:.0f} MB")


def _operations(bench, path, rounds):
    excluded = {"corrections": [{"kind": "exclude", "page": 1, "box": [0, 0, 200, 200]}]}
    operations = {f"export {name}": [["export_files", name, path.name]] for name in FORMATS if name != "md"}
    operations["redo a page after a correction"] = [["plan", excluded], ["analyse_pages", [1]], ["finish"]]

    def measure():
        with bench.app([path], "?workers=1") as page:
            converting = page.evaluate("probe.together()")
            page.wait_for_timeout(2 * SETTLE)
            return [converting, *(page.evaluate("(calls) => probe.calls(calls)", each) for each in operations.values())]

    times = _medians({"app": measure}, rounds)["app"]
    title = f"Browser, {path.name}, {open_pdf(path).page_count} pages"
    print_table(title, ["", "ms"], list(zip(["convert", *operations], times, strict=True)))


def _built_site():
    if "BROADSHEET_DIST" not in os.environ:
        subprocess.run([sys.executable, ROOT / "build.py"], check=True)
    return Path(os.environ.get("BROADSHEET_DIST", ROOT / "dist")) / "site"


def _peers_site():
    """The peers are installed here alone, beside a bare Pyodide."""

    def make(folder):
        shutil.copytree(SCRIPTS, folder, dirs_exist_ok=True)
        workspace.run("npm", "ci", cwd=folder)
        shutil.copytree(PYODIDE, folder / "pyodide")
        shutil.copy(WORK / "sample" / "sample.pdf", folder)
        for archive in archives:
            shutil.copy(archive, folder / f"{archive.parent.name}.zip")
        (folder / "index.html").write_text("<!doctype html><title>Peers</title>")

    archives = [WORK / name / "archive.zip" for name in ("python-stdlib", "python-packages")]
    return workspace.step("benchmark-peers", [SCRIPTS, *archives], make)
