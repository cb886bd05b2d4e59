from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import Viewer
from tests.support.screen import PATIENCE_SECONDS, SIZES, Hosting, launch_chromium


@pytest.fixture
def host(monkeypatch):
    """Starts tables, and stops them afterwards. Even one that is open to the home network listens on loopback."""
    monkeypatch.setattr("host.screen.server._EVERY_ADDRESS", "127.0.0.1")
    started = []

    def start(*arguments, **options):
        started.append(Hosting(*arguments, **options))
        return started[-1]

    yield start
    for table in started:
        table.close()


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def view(browser, host):
    """Opens a table's page. Any script error, breach of the page's policy or request to elsewhere fails the test."""
    contexts, faults = [], []

    def open_page(table, size="tv", motion="reduce"):
        contexts.append(browser.new_context(**SIZES[size], reduced_motion=motion))
        page, own = contexts[-1].new_page(), urlsplit(table.link).netloc
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Failed to load" in message.text or faults.append(message.text))
        page.on("request", lambda request: urlsplit(request.url).netloc == own or faults.append(request.url))
        page.goto(table.link)
        page.wait_for_selector("header")
        return Viewer(page, table, size)

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
