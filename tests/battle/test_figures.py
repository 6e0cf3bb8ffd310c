import pytest

import morale
from morale.battle.naming import find, name_ranges
from tests.kit import add, battle, figure


def meant(game, words):
    return name_ranges(each.name for each in find(game.view().battle, words))


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Viking 8", "Viking 8"),
        ("  vIKING8 ", "Viking 8"),
        ("viking 1-4,8", "Viking 1-4,8"),
        ("viking 9–11, sigurd, peasant2,3", "Sigurd, Viking 9-11, Peasant 2-3"),
        ("3 peasants", "Peasant 2-4"),
        ("3 vikings", "Viking 1-3"),
        ("militia", "Militia 1-10"),
        ("Vikings", "Sigurd, Viking 1-15"),
        ("abbey/militia", "Militia 1-10"),
        ("abbey/militia 2-3", "Militia 2-3"),
    ],
)
def test_figures_are_named_as_players_name_them(words, expected):
    raid = battle()
    raid.down("Peasant 1")
    assert meant(raid, words) == expected


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("Vikng 8", "Did you mean Viking 8"),
        ("viking 14-99", "viking 16"),
        ("14 peasant", "13 figures"),
    ],
)
def test_an_unknown_name_is_refused_with_the_nearest(words, said):
    with pytest.raises(morale.Refusal, match=said):
        battle().down(words)


def test_a_name_used_again_continues_the_numbering_and_nobody_is_renamed():
    game = battle("name,side,count\nOrc,A,1\norc,B,2\nRat,A,2")
    add(game, "name,side\nRat,b")
    names = [(each.name, each.side) for each in game.status().figures]
    assert [name for name, _ in names] == ["Orc", "orc 2", "orc 3", "Rat 1", "Rat 2", "Rat 3"]
    assert names[-1][1] == "B"


def test_an_ambiguous_name_is_refused_and_each_cure_works():
    game = battle("name,side,count\nOrc,Orc,1\nOrc,Orc,1\nWolf,Orc,1\nOrc,B,1")
    with pytest.raises(morale.Ambiguous) as refusal:
        game.down("orc")
    cures = str(refusal.value).split('"')[3::2]
    assert {meant(game, cure) for cure in cures} == {
        "Orc",
        "Orc, Orc 2",
        "Orc 3",
        "Orc, Orc 2, Wolf",
    }


def test_a_name_may_hold_a_comma():
    assert meant(battle('name,count\n"Ant, Giant",2'), "ant, giant 2") == "Ant, Giant 2"


def test_healing_lifts_a_fall_from_wounds_but_not_a_declared_one():
    game = battle("name,count,hp\nA,3,5")
    game.set("A 2", state="fleeing")
    game.hit("A", 5)
    game.down("A 3")
    game.heal("A", 1)
    assert [each.state for each in game.status().figures] == ["fighting", "fleeing", "down"]


def test_a_figure_with_no_hit_points_never_falls_by_itself():
    game = battle("name\nGhost")
    game.hit("Ghost", 999)
    assert (figure(game, "Ghost").state, figure(game, "Ghost").hp) == ("fighting", None)


def test_the_players_have_the_last_word():
    game = battle("name,hp,morale\nA,5,7")
    game.hit("A", 9)
    game.set("A", state="fighting", name="Hero", ML="", adjDX=9)
    hero = figure(game, "Hero")
    assert (hero.state, hero.wounds, hero.morale, hero.dx) == ("fighting", 9, None, 9)


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"count": 3}, "count cannot"),
        ({"tempr": "shaken"}, "mean temper"),
        ({"temper": "sad"}, "impetuous"),
        ({"hp": 0}, "hp"),
        ({"hp": "+2"}, "no sign"),
        ({"damage": "lots"}, "damage"),
        ({"attitude": 7}, "1 to 6"),
        ({"name": "abbot"}, "Another figure"),
        ({"name": "x" * 201}, "200"),
    ],
)
def test_a_bad_edit_changes_nothing(values, said):
    raid = battle()
    before = raid.status()
    with pytest.raises(morale.Refusal, match=said):
        raid.set("Sigurd", wounds=1, **values)
    assert raid.status() == before


@pytest.mark.parametrize(("action", "turn"), [("hit", 1), ("down", 1), ("set", 0)])
def test_the_first_blow_ends_contact(action, turn):
    raid = battle()
    getattr(raid, action)(
        "Sigurd", **{"hit": {"hits": 0}, "down": {}, "set": {"wounds": 1}}[action]
    )
    assert raid.status().turn == turn


def test_healing_a_band_passes_over_its_fallen_unless_they_are_named():
    game = battle("name,count,hp\nOrc,3,9")
    game.hit("Orc 1", 14)
    game.hit("Orc 2", 9)
    with pytest.raises(morale.Illegal, match="healed only if named: Orc 1-2"):
        game.heal("Orc", 4)
    game.hit("Orc 3", 1)
    assert game.heal("Monsters", 4).notes == ["Down, and healed only if named: Orc 1-2."]
    assert game.heal("Orc 1-2", 4).happened == [
        "Orc 1-2: healed by 4. Up again: Orc 2. Still down: Orc 1."
    ]
    assert (figure(game, "Orc 1").hp_left, figure(game, "Orc 1").rises_at) == (-1, 2)


def test_one_modifier_is_added_or_taken_off_and_a_number_nudged(cli):
    cli("new x -", 'name,morale,modifiers\nA,7,"hostile-race, double-pay"\nB,9,')
    cli("set Monsters modifiers+=triple-pay morale+=1")
    cli("set A modifiers-=hostile-race ml-=3")
    figures = cli.json("status")["figures"]
    assert [(f["morale"], f["modifiers"]) for f in figures] == [
        (5, ["triple-pay"]),
        (10, ["triple-pay"]),
    ]
    assert "B, hp: There is no number" in cli.refused("set B hp+=1")
    assert "no score" in cli.refused("set Monsters morale-=5")
