"""With a GM, what a player's device is sent does not depend on the secrets."""

import json
import re

import pytest

import morale
from morale.battle.seats import SHARED_SCREEN, Seat
from morale.referee import keys
from morale.referee.referee import open_battle
from morale.referee.store import Store
from morale.web import routes
from morale.web.request import Site
from tests.kit import battle, figure, save, seated

HEAD = "name,side,role,count,hp,morale,loyalty,attitude,temper,modifiers,dx,notes,commander\n"
ROSTERS = [
    "Hero,Party,leader,1,9,,,,,,,,\nGrim,Party,hireling,1,6,,7,6,,,,,\n"
    "Boss,Orcs,leader,1,20,,,,valiant,charisma,14,has the key,\n"
    "Orc,Orcs,hireling,4,5,7,,1,,,,,Boss",
    "Hero,Party,leader,1,9,,,,,,,,\nGrim,Party,hireling,1,6,,10,,,,,,\n"
    "Boss,Orcs,,1,31,,,,,,,,\nOrc,Orcs,,4,8,12,,,panicked,+1,9,is a spy,",
]
QUERIES = ["", "id=2", "id=3", "id=4,5", "side=Orcs", "side=Party", "side=Orcs&band=Orc&pay=1"]
QUERIES += [f"format={each}" for each in ("markdown", "csv", "json")] + ["check=5&roll=0&die=0"]


def steps(game, n):
    """The same deeds, on other numbers. Yields after each."""
    yield game.hit("Boss", [3, 11][n])
    yield game.set("Boss", **[{"notes": "lies"}, {"morale": 4}][n]) and game.set("Boss", morale="")
    yield game.down("Orc 1")
    yield game.check("Orc", dice=[[3, 4], []][n])
    yield game.check("Grim", rules="bx-loyalty", dice="ask")
    yield game.answer(face=[1, 5][n])
    yield game.answer(face=[2, 4][n])
    yield game.correct("Grim", [[2, 2], [5, 5]][n])
    yield game.tempt("Grim", "treasure", dice=[[], [5]][n])
    yield game.call("Party", dice=[])
    yield game.heal("Boss", [1, 2][n])
    yield game.undo()
    yield game.plus("Grim", loyalty=[1, 2][n])
    yield game.onward(keep=["Party", "Orcs"])


def everything_sent(n, seat, monkeypatch, tmp_path):
    monkeypatch.setenv("MORALE_HOME", str(tmp_path / str(n)))
    save("cave", battle(HEAD + ROSTERS[n], "bx", gm=True))
    site = Site(store := Store(), ["http://127.0.0.1"])
    key = keys.keys_for(store, "cave", [seat], False)[seat]
    for step, _ in enumerate(steps(open_battle("cave", store), n)):
        for path in routes._ENDPOINTS["GET"]:
            bare = routes.respond(site, "GET", path, "", key, b"")
            for query in QUERIES if bare.status == 400 or "export" in path else [""]:
                answer = routes.respond(site, "GET", path, query, key, b"")
                yield step, path, query, answer.status, answer.body.replace(key.encode(), b"")
        for who in ("leaders", "hirelings, Orc 2", "followers of Boss", "Boss"):
            probe = json.dumps({"do": "rally", "figures": who}).encode()
            yield step, who, routes.respond(site, "POST", "/api/act", "", key, probe)


@pytest.mark.parametrize("seat", [Seat(1), SHARED_SCREEN])
def test_two_battles_that_differ_only_in_secrets_send_the_same_bytes(seat, monkeypatch, tmp_path):
    one, other = (list(everything_sent(n, seat, monkeypatch, tmp_path)) for n in (0, 1))
    for pair in zip(one, other, strict=True):
        assert pair[0] == pair[1]
    assert sum(each[3:4] == (200,) for each in one) > 300


def test_a_player_sees_what_is_in_sight_and_all_of_its_own_but_the_mind():
    game = battle(HEAD + ROSTERS[0], "bx", gm=True)
    game.hit("Boss, Grim", 3)
    boss, grim = (figure(seated(game, "Party"), name) for name in ("Boss", "Grim"))
    assert (boss.hp, boss.morale, boss.notes, boss.hurt, boss.veiled) == (
        None,
        None,
        "",
        "wounded",
        True,
    )
    assert (grim.hp, grim.wounds, grim.loyalty, grim.attitude, grim.may_be) == (
        6,
        3,
        None,
        None,
        None,
    )
    assert not re.search("9|20|key", seated(game, SHARED_SCREEN).export("csv").decode())


@pytest.mark.parametrize(
    "attempt",
    [
        lambda seat: seat.tempt("Grim", "claim"),
        lambda seat: seat.check("Grim", rules="bx-loyalty"),
        lambda seat: seat.check("Grim"),
        lambda seat: seat.plus("Grim", loyalty=1),
        lambda seat: seat.odds("Party"),
        lambda seat: seat.advise("Orcs"),
        lambda seat: seat.simulate("Orcs"),
        lambda seat: seat.export("json"),
    ],
)
def test_what_only_the_gm_may_do(attempt):
    with pytest.raises(morale.Forbidden, match="only the GM"):
        attempt(seated(battle(HEAD + ROSTERS[0], "bx", gm=True), "Party"))


def test_the_gm_rolls_for_a_sides_hirelings():
    game = battle(HEAD + ROSTERS[1], gm=True)
    assert seated(game, "Orcs").call("Party").waiting.for_the_gm
    with pytest.raises(morale.Forbidden, match="only the GM"):
        seated(game, "Orcs").undo()
    party = seated(game, "Party")
    assert not party.status().waiting.yours
    with pytest.raises(morale.Forbidden, match="only the GM"):
        party.answer(face=6)
    game.answer(face=5)
    assert party.log()[-1].json()["rulings"][0] | {"says": ""} == {
        "figure": "Grim",
        "dice": [],
        "real": False,
        "result": "no-effect",
        "behaviour": None,
        "side": "Party",
        "rules": "hirelings",
        "kept": None,
        "why": "",
        "words": "stays",
        "says": "",
    }
