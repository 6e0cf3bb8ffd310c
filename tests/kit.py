"""Short ways to set a scene."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import morale
from morale.battle import actions
from morale.beginning import begin, books_for
from morale.referee import Referee
from morale.roster.sources import read_bytes
from morale.rulebooks import built_in
from morale.rules.parse import parse

ROOT = Path(__file__).parent.parent
ABBEY = Path(morale.SAMPLE).read_text(encoding="utf-8")
ABBEY_DICE = [6, 6, 6, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2]
MORALE = [sys.executable, "-m", "morale"]


def rows(roster):
    return read_bytes(roster.encode()).rows


def battle(roster=ABBEY, *rules, seed=1, **ways):
    """A battle in memory."""
    log = begin(books_for(rules), rows(roster), actions.Arrange(**ways)).log
    return Referee("test", log, seed=seed)


def add(referee, roster):
    return referee.act(actions.Add(rows(roster)))


def seated(referee, seat):
    return Referee(referee.name, referee.load(), seat, seed=1)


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
    """A real server on the loopback address. Gives the host's link."""
    arguments = [*command, "serve", "--port", str(port), "--no-browser", "--json"]
    environment = os.environ | {"MORALE_HOME": str(home)}
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, env=environment) as server:
        try:
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.kill()
