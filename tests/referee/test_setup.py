import base64
import json
from pathlib import Path

import msgspec
import pytest

import morale
from morale.rules.shelf import built_in
from tests.kit import ABBEY, battle, figure

FILES = {
    "party.csv": "name,count,role,hp,ml,class\nBoss,1,leader,9,,Cleric\nH,3,hireling,6,varies,",
    "fvtt-Actor-ogre.json": json.dumps({"name": "Ogre", "system": {"hp": {"max": 20, "hd": "4"}}}),
    "wolves.csv": "name,count,ml,colour\nWolf,3,8,grey",
    "mine.toml": built_in("bx").text,
}


def upload(name):
    return {"name": name, "data": base64.b64encode(FILES[name].encode()).decode()}


def in_the_terminal(cli):
    yield cli.json("new one party.csv fvtt-Actor-ogre.json --rules fff-a --gm")["notes"]
    for line in [
        "add wolves.csv --side Monsters",
        "remove wolf3",
        "options --together --without autopilot",
        "hit h1 2",
        "check wolf --rules mine.toml --dice '4 5'",
    ]:
        yield cli.json(line)
    cli.run("call party --dice ask", "4\n")
    yield cli.json("call party --dice '6 5'")
    cli("new two --from one --side party")
    yield cli.json("roll --rules adnd-1e --hd 3+2 --dice 63")["rulings"]


def in_python():
    ways = {"rules": ["fff-a"], "gm": True, "save": True}
    game = morale.new_battle("one", "party.csv", "fvtt-Actor-ogre.json", **ways)
    yield game.notes
    yield game.add("wolves.csv", "Monsters").json()
    yield game.remove("wolf3").json()
    yield game.options(together=True, without="autopilot").json()
    yield game.hit("h1", 2).json()
    yield game.check("wolf", rules="mine.toml", dice=[4, 5]).json()
    game.call("party", dice="ask")
    game.answer(face=4)
    yield game.call("party", dice=[6, 5]).json()
    morale.new_battle("two", from_battle="one", side="party", save=True)
    yield morale.roll(rules="adnd-1e", hd="3+2", dice=[63]).json()["rulings"]


def through_the_api(site):
    def act(do, **fields):
        return site.json("/api/act", {"do": do, **fields})

    files = [upload("party.csv"), upload("fvtt-Actor-ogre.json")]
    yield site.json(
        "/api/battles", {"name": "one", "files": files, "rules": ["fff-a"], "gm": True}
    )["notes"]
    yield site.json("/api/add", {"files": [upload("wolves.csv")], "side": "Monsters"})
    yield act("remove", figures="wolf3")
    yield act("arrange", together=True, without=["autopilot"])
    yield act("hit", figures="h1", hits=2)
    mine = {"name": "mine", "toml": FILES["mine.toml"]}
    yield act("check", figures="wolf", rules=mine, dice=[4, 5])
    act("call", side="party", dice="ask")
    act("answer", face=4)
    yield act("call", side="party", dice=[6, 5])
    site.json("/api/battles", {"name": "two", "from": "one", "side": "party"})
    yield site.json("/api/roll", {"rules": "adnd-1e", "hd": "3+2", "dice": [63]})["rulings"]


def test_one_game_goes_the_same_in_the_terminal_in_python_and_through_the_api(cli, site):
    for name, content in FILES.items():
        Path(name).write_text(content, "utf-8")
    games = []
    for answers in (in_the_terminal(cli), in_python(), through_the_api(site)):
        games.append(json.loads(msgspec.json.encode(list(answers))))
        for name in ("one", "two"):
            games[-1] += [cli.json(f"status --battle {name}"), cli(f"export --battle {name}")]
            cli(f"delete {name}")
    assert games[0] == games[1] == games[2]
    notes, added, *_, called, [rolled], one, _, two, _ = games[0]
    assert notes == [
        'Columns ignored: "class".',
        'Could not read morale, so it is unknown, for H "varies".',
    ]
    assert 'Columns ignored: "colour".' in added["happened"]
    assert called["totals"] == {"no-effect": 2, "runs-away": 1}
    assert (rolled["result"], [side["name"] for side in one["sides"]]) == (
        "falls-back",
        ["party", "Monsters"],
    )
    assert (two["gm"], two["together"], two["rules"]) == (True, True, ["hirelings", "mine"])


@pytest.mark.parametrize("way", ["csv", "survivors"])
def test_a_figure_kept_fighting_past_its_hit_points_arrives_fighting(way):
    raid = battle()
    raid.hit("Sigurd, Viking 1", 14)
    raid.set("Sigurd", state="fighting")
    if way == "csv":
        again = battle(raid.export("csv").decode())
        assert again.heal("Viking 1", 3).happened[0].endswith("Up again: Viking 1.")
    else:
        again = morale.new_battle("next", from_battle=raid, side="Vikings")
    assert (figure(again, "Sigurd").state, figure(again, "Sigurd").wounds) == ("fighting", 14)


@pytest.mark.parametrize(
    ("enemies", "opponent"),
    [("name\nWolf", "Abbey"), ("name,side\nWolf,Pack", "Pack"), ("", "Abbey")],
)
def test_solo_play_goes_on_against_the_next_enemy(enemies, opponent):
    Path("wolves.csv").write_text(enemies or "name\nWolf")
    last, sources = battle(ABBEY, opponent="Abbey"), ["wolves.csv"] * bool(enemies)
    game = morale.new_battle("next", *sources, from_battle=last, side="Vikings")
    if not enemies:
        game.add("wolves.csv")
    assert game.status().opponent == figure(game, "Wolf").side == opponent


def test_what_is_asked_for_stands_over_what_is_carried():
    last = battle(ABBEY, "bx", gm=True, opponent="Abbey")
    ways = {"gm": False, "opponent": "", "rules": ["mork-borg"]}
    status = morale.new_battle("next", from_battle=last, side="Vikings", **ways).status()
    assert (status.gm, status.opponent, status.rules[2:]) == (False, None, ["mork-borg"])


def test_the_page_numbers_the_next_battle_on_from_the_last(site):
    site.begin(name="Room 12", sample=True)
    assert site.json("/api/battles", {"from": "Room 12", "side": "Abbey"})["name"] == "Room 13"
