"""What a release saved opens in every later one. The files in frozen/ are never regenerated."""

import json
import shutil
from fractions import Fraction
from typing import get_args

import pytest

import morale
from morale.battle.events import Event
from morale.battle.seats import Seat
from morale.referee.keys import seat_for
from morale.referee.store import Store
from tests.kit import ROOT

FROZEN = ROOT / "tests/frozen"


@pytest.fixture(params=["store", "export"])
def old(request, home):
    if request.param == "export":
        return morale.import_battle((FROZEN / "battle-1.json").read_bytes(), save=True)
    home.mkdir()
    shutil.copy(FROZEN / "store-1.sqlite3", home / "battles.sqlite3")
    assert seat_for(Store(), "frozen-key") == (Seat(1), "Frozen")
    return morale.open_battle()


def test_a_format_1_battle_opens_whole_and_plays_on(old):
    status = old.status()
    assert (status.name, status.turn, status.gm, status.together) == ("Frozen", 2, True, True)
    assert status.rules == ["table-1", "chart-1", "score-1"]
    assert [(f.name, f.side, f.state, f.wounds, f.attitude) for f in status.figures] == [
        ("Åsa", "Red", "fighting", 2, None),
        ("Spear 1", "Blue", "fighting", 0, 1),
        ("Spear 2", "Red", "fleeing", 1, 3),
        ("Spear 3", "Red", "fighting", 0, 6),
        ("Orc 1", "Blue", "down", 4, None),
        ("Orc 2", "Blue", "fighting", 0, None),
        ("Wolf", "Blue", "down", 0, None),
    ]
    assert morale.import_battle(old.export("json")).log() == old.log()
    assert len(old.log()) == status.entries
    assert (status.waiting.who, status.waiting.throws[0].faces) == ("Orc 2", (3,))
    assert old.answer(face=2).totals == {"wavers": 1}  # 7, less half and two down, needs 4


@pytest.mark.parametrize("kind", ["store", "export"])
def test_a_format_2_battle_opens_whole_and_plays_on(kind, home):
    if kind == "export":
        morale.import_battle((FROZEN / "battle-2.json").read_bytes(), save=True)
    else:
        home.mkdir()
        shutil.copy(FROZEN / "store-2.sqlite3", home / "battles.sqlite3")
    old = morale.open_battle()
    status = old.status()
    assert (status.fight, status.turn, status.secret, status.gm) == (2, 1, True, True)
    assert [(f.name, f.state, f.wounds, f.may_be, f.terms) for f in status.figures] == [
        ("Åsa", "fighting", 2, None, None),
        ("Spear 1", "fighting", 0, [3, 4, 5, 6], ["charisma"]),
        ("Spear 2", "down", 0, [6], ["charisma"]),
        ("Wolf", "fighting", 0, None, None),
    ]
    assert (status.waiting.who, status.waiting.throws[0].faces) == ("Wolf", (3,))
    assert old.answer(face=6).totals == {"flees": 1}  # 9, against 8
    while len(old.view().log.done) > 1:
        old.undo()
    assert [f.name for f in old.status().figures][-2:] == ["Orc 2", "Orc 3"]


def test_the_examples_hold_every_kind_of_event():
    entries = json.loads((FROZEN / "battle-2.json").read_bytes())["entries"]
    held = {event["event"] for entry in entries for event in entry["events"]}
    assert held == {kind.__struct_config__.tag for kind in get_args(Event)}


def test_format_1_rulebooks_give_the_same_odds():
    table = morale.odds(rules=FROZEN / "table-1.toml", temper="keen")
    chart = morale.odds(rules=FROZEN / "chart-1.toml", when=["outnumbered"], modifiers=["gold"])
    score = morale.odds(rules=FROZEN / "score-1.toml")
    assert (table["fight"], chart["turns"], score["holds"]) == (Fraction(3, 4), 0, Fraction(7, 12))


def test_an_export_from_a_newer_release_is_refused():
    with pytest.raises(morale.Invalid, match="newer morale"):
        morale.import_battle(b'{"format": 99, "whatever": []}')
