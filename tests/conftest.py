import io
import json
import os
import shlex
import shutil
import sqlite3
from contextlib import closing
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from morale.cli.main import run
from tests.app import hosting
from tests.kit import serving
from tests.web.bad_line import BadLine

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=100,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a store and a working folder of its own."""
    monkeypatch.setenv("MORALE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Command:
    """The `morale` command, run in this process."""

    def __init__(self, capsys, monkeypatch):
        self.capsys, self.monkeypatch = capsys, monkeypatch

    def run(self, line, typed="", terminal=False):
        stdin = io.TextIOWrapper(io.BytesIO(typed.encode()), encoding="utf-8")
        stdin.isatty = lambda: terminal
        self.monkeypatch.setattr("sys.stdin", stdin)
        status = run(shlex.split(line) if isinstance(line, str) else line)
        return Ran(status, *self.capsys.readouterr())

    def __call__(self, line, typed="", terminal=False):
        ran = self.run(line, typed, terminal)
        assert ran.status == 0, ran.err
        return ran.out

    def json(self, line, typed=""):
        return json.loads(self(f"{line} --json", typed))

    def refused(self, line, typed=""):
        ran = self.run(line, typed)
        assert ran.status != 0
        assert ran.out == ""
        assert ran.err.count("\n") == 1
        return ran.err


@pytest.fixture
def cli(capsys, monkeypatch):
    return Command(capsys, monkeypatch)


@pytest.fixture
def site(home):
    with serving(home) as running:
        yield running


@pytest.fixture
def line(site):
    with closing(BadLine(site)) as bad_line:
        yield bad_line


def need(program, words):
    if not program:
        (pytest.fail if os.environ.get("MORALE_REQUIRE_TOOLS") else pytest.skip)(words)


@pytest.fixture(scope="session")
def playwright():
    need(
        hosting.chromium(), "No Chromium or Chrome is on PATH, so nothing was tested in a browser."
    )
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    return playwright.chromium.launch(executable_path=hosting.chromium())


@pytest.fixture
def tab(browser):
    """Opens tabs of one phone-sized browser. Any script error or outside request fails the test."""
    context, faults = browser.new_context(viewport=hosting.PHONE), []
    context.set_default_timeout(15_000)
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda r: "http://127.0.0.1" in r.url[:22] or faults.append(r.url))

    def open_tab(url, script=""):
        page = context.new_page()
        page.add_init_script(script)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        open_tab.pages.append(page)
        return page

    open_tab.pages = []
    yield open_tab
    context.close()
    assert not faults


@pytest.fixture(scope="session")
def app(playwright, tmp_path_factory):
    """Built once, by whichever of the test processes first wants it."""
    need(shutil.which("npm"), "Node is not on PATH, so the pocket app was not built or tested.")
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base
    with closing(sqlite3.connect(shared / "lock", timeout=600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not (shared / "app/sw.js").exists():
            hosting.build(shared / "app")
    return shared / "app"


@pytest.fixture
def host(app):
    with closing(hosting.Host(app)) as static:
        yield static


@pytest.fixture(params=["server", "app"])
def device(request, tab):
    """For what one device does by itself, which is the same with either."""
    if request.param == "server":
        return request.getfixturevalue("site")
    return hosting.Pocket(request.getfixturevalue("host"), tab)
