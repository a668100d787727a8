import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from builder.workspace import ROOT
from support.browser import launch_chromium, open_app, serving
from support.elsewhere import Elsewhere


@pytest.fixture(scope="session")
def dist():
    """The build named by BROADSHEET_DIST, or else dist/, brought up to date."""
    if "BROADSHEET_DIST" in os.environ:
        return Path(os.environ["BROADSHEET_DIST"])
    subprocess.run([sys.executable, ROOT / "build.py"], check=True)
    return ROOT / "dist"


@pytest.fixture(scope="session")
def site_url(dist):
    """The site, under a sub-path."""
    with serving(dist) as server:
        yield f"{server.url}site/"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def new_page(browser):
    """Makes pages, each in a profile of its own. An uncaught error on one fails the test."""
    contexts, errors = [], []

    def make(**settings):
        defaults = {"viewport": {"width": 1400, "height": 900}, "service_workers": "block"}
        contexts.append(browser.new_context(**defaults | settings))
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        return contexts[-1].new_page()

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def app(new_page, site_url):
    """The app, ready, with one worker."""
    return open_app(new_page(), f"{site_url}?workers=1")


@pytest.fixture
def elsewhere():
    other = Elsewhere()
    with other.listener:
        yield other
