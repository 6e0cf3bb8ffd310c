"""Short ways to set a scene."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import httpx

import morale
from morale.battle import actions
from morale.battle.seats import Seat
from morale.referee.referee import Referee
from morale.referee.rosters import Rosters
from morale.referee.setup import SetUp, begin
from morale.referee.store import Store
from morale.roster.sources import Roster, read
from morale.rules.parse import parse
from morale.rules.shelf import built_in, rulebook

ROOT = Path(__file__).parent.parent
ABBEY = Path(morale.SAMPLE).read_text(encoding="utf-8")
ABBEY_DICE = [6, 6, 6, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2]
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
MORALE = [sys.executable, "-m", "morale"]


def rows(roster):
    return read([Roster(roster.encode())]).rows


def notes(roster):
    return " ".join(read([Roster(roster.encode())]).notes)


def battle(roster=ABBEY, *rules, seed=1, **ways):
    """A battle in memory."""
    rosters, books = Rosters([Roster(roster.encode())]), list(map(rulebook, rules))
    return begin(SetUp("test", rosters, rules=books, **ways), Store(), seed=seed)


def save(name, referee):
    Store().create(name, referee.view().log.entries)


def add(referee, roster):
    return referee.act(actions.Add(rows(roster)))


def seated(referee, seat):
    """The same battle from a side's seat, given by its name, or from any other."""
    if isinstance(seat, str):
        seat = next(Seat(side.id) for side in referee.status().sides if side.name == seat)
    return Referee(referee.name, referee.view().log, seat, seed=1)


def figure(referee, name):
    return next(each for each in referee.status().figures if each.name == name)


def conditions(referee, side):
    return next(each.conditions for each in referee.status().sides if each.name == side)


def due(referee):
    return {each.figure: each.why for each in referee.status().due}


def results(report):
    return [line.behaviour or line.result for line in report.rulings]


def house(name, old, new):
    """A built-in rulebook with one edit."""
    text = built_in(name).text
    assert old in text
    return parse("mine", text.replace(old, new, 1))


@contextmanager
def serving(home, port=0, command=MORALE):
    """A real server on the loopback address."""
    arguments = [*command, "serve", "--port", str(port), "--no-browser", "--json"]
    environment = os.environ | {"MORALE_HOME": str(home)}
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, env=environment) as server:
        try:
            site = Site(json.loads(server.stdout.readline())["url"])
            site.pid = server.pid
            with site.client:
                yield site
        finally:
            server.kill()


class Site:
    """A running server, as the host's program sees it."""

    def __init__(self, url):
        self.url, self.origin = url, url.partition("/?")[0]
        self.key = parse_qs(urlsplit(url).query)["key"][0]
        self.client = httpx.Client(base_url=self.origin, trust_env=False, timeout=60)

    def send(self, path, body=None, key=None, **more):
        headers = {"Authorization": f"Bearer {key or self.key}"} | more.pop("headers", {})
        method = "GET" if body is None and "content" not in more else "POST"
        return self.client.request(method, path, json=body, headers=headers, **more)

    def json(self, path, body=None, key=None):
        response = self.send(path, body, key)
        assert response.status_code == 200, response.text
        return response.json()

    def begin(self, **form):
        """Begin a battle, and give each seat's key by its title."""
        self.json("/api/battles", form or {"sample": True})
        return {seat["title"]: seat["key"] for seat in self.json("/api/seats")["seats"]}

    def link(self, key=None):
        name = self.json("/api/status")["name"]
        return f"{self.origin}/?key={key}" if key else f"{self.url}&battle={name}"
