import io
import json
import shlex
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from morale.cli.main import run
from tests.kit import serving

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
