"""Opens a page in the machine's own Chromium."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

PHONE = {"width": 375, "height": 740}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextmanager
def chromium():
    """Playwright's own loop runs meanwhile, so make the page first and leave before asyncio.run."""
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("the pages were not tested: install Chromium, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


def open_page(browser, file, *, scheme="light", viewport=PHONE):
    """The page, and the list of everything else that it asks for."""
    page = browser.new_page(viewport=viewport, color_scheme=scheme)
    requests = []
    page.on("request", lambda r: r.url == file.as_uri() or requests.append(r.url))
    page.goto(file.as_uri())
    return page, requests
