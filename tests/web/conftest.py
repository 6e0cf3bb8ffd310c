import os
import shutil
from contextlib import closing

import pytest

from tests.kit import BROWSERS
from tests.web.bad_line import BadLine


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    if not (path := next(filter(None, map(shutil.which, BROWSERS)), None)):
        give_up = pytest.fail if os.environ.get("MORALE_REQUIRE_TOOLS") else pytest.skip
        give_up("No Chromium or Chrome is on PATH, so the page was not tested in a browser.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def tab(browser):
    """Opens tabs of one phone-sized browser. Any script error or outside request fails the test."""
    context, faults = browser.new_context(viewport={"width": 360, "height": 740}), []
    context.set_default_timeout(15_000)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda r: r.url.startswith("http://127.0.0.1") or faults.append(r.url))

    def open_tab(url, script=""):
        page = context.new_page()
        page.add_init_script(script)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return page

    yield open_tab
    context.close()
    assert not faults


@pytest.fixture
def line(site):
    with closing(BadLine(site)) as bad_line:
        yield bad_line
