import os

import pytest
from playwright.sync_api import expect

from scripts import chromium
from scripts.browsing import browsing, serving

PATIENCE = 240_000  # Milliseconds. A first use compiles kernels, and an exploit solves several flops.
expect.set_options(timeout=PATIENCE)

# Playwright acts on whatever is visible, sooner than any player could, and so before a page's scripts listen.
HIDE_UNTIL_READY = """
const sheet = new CSSStyleSheet();
sheet.replaceSync("html { visibility: hidden }");
document.adoptedStyleSheets = [sheet];
addEventListener("DOMContentLoaded", () => sheet.replaceSync(""));
"""


@pytest.fixture(scope="package")
def browser():
    if not chromium.find():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.HOW_TO_GET)
    with browsing() as browser:
        yield browser


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home"), program="tests.repeatable") as address:
        yield address


@pytest.fixture
def page(browser, address):
    yield from _page(browser, address)


@pytest.fixture
def phone(browser, address):
    yield from _page(browser, address, viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)


def _page(browser, address, **device):
    """A page on the running app. The test fails if a script throws or anything is fetched from elsewhere."""
    faults = []
    with browser.new_context(base_url=address, **device) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.add_init_script(HIDE_UNTIL_READY)
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: address in sent.url or faults.append(sent.url))
        yield page
    assert faults == []
