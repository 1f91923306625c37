"""One Chromium, with one tab, for all the player's tests."""

import shutil
from contextlib import contextmanager

import pytest

from tests.support import needs

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    needs(chromium, "chromium on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        needs(False, "playwright")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@contextmanager
def watched(page):
    """Fail if the page logs an error, or asks for anything but a file that the test opened."""
    faults = []
    listeners = {
        "pageerror": faults.append,
        "console": lambda message: message.type in ("error", "warning") and faults.append(message.text),
        "request": lambda request: request.is_navigation_request() or faults.append(request.url),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    yield
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert faults == []


@pytest.fixture(scope="package")
def tab(browser):
    page = browser.new_page()
    page.set_default_timeout(10_000)
    return page


@pytest.fixture
def show(tab, tmp_path):
    """Open some HTML from a file: `show(html(PLAIN), "stop-3")`."""

    def open_page(text, fragment="", size=None, scheme="light", motion="reduce"):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        path.write_text(text, encoding="utf-8")
        tab.set_viewport_size(size or {"width": 1200, "height": 800})
        tab.emulate_media(media="screen", color_scheme=scheme, reduced_motion=motion)
        tab.goto(f"{path.as_uri()}#{fragment}")
        tab.evaluate("new Promise(requestAnimationFrame)")  # in which the player scrolls to its stop
        return tab

    with watched(tab):
        yield open_page
