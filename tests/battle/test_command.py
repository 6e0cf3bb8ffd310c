"""The chain of command."""

import pytest

import morale
from tests.kit import add, battle, due, figure

ARMY = """name,side,count,role,hp,led by
Knights,Red,2,,,King
Levy,Red,2,,,Kay
Kay,Red,1,,5,king
King,Red,1,leader,5,
Scouts,Red,1,,,
Orc,Blue,9,,,"""


@pytest.fixture
def army():
    game = battle(ARMY)
    game.next()
    return game


def orders(game):
    return {f.name: f.orders for f in game.status().figures if f.orders != "obeying"}


@pytest.mark.parametrize("state", ["down", "fleeing", "surrendered", "berserk"])
def test_exactly_its_followers_go_on_autopilot_and_it_is_said_at_once(army, state):
    report = army.set("Kay", state=state)
    assert report.happened[-1].endswith(f" {state}, so the autopilot takes Levy 1-2.")
    assert orders(army) == {"Levy 1": "out-of-command", "Levy 2": "out-of-command"}
    assert list(due(army)) == ["Levy 1", "Levy 2"]
    assert army.set("Kay", state="fighting").happened[-1] == "Back in command: Levy 1-2."
    assert not due(army)


def test_it_runs_down_the_chain_and_healing_mends_it(army):
    report = army.hit("King", 5)
    assert "King is down, so the autopilot takes Knights 1-2, Levy 1-2, Kay." in report.happened
    assert (report.leaderless, "Scouts" in due(army)) == (["Red"], False)
    army.heal("King", 1)
    assert not orders(army)


@pytest.mark.parametrize("how", ["hesitant", "unclear"])
def test_a_commander_who_dithers_does_not_check_but_its_followers_do(army, how):
    army.set("Kay", orders=how)
    assert due(army) == dict.fromkeys(["Levy 1", "Levy 2"], f"{how} leader")
    assert orders(army) == dict.fromkeys(["Levy 1", "Levy 2", "Kay"], how)


def test_those_with_no_commander_check_only_when_every_leader_dithers(army):
    add(army, "name,side,role\nQueen,Red,leader")
    army.set("King", orders="hesitant")
    assert list(due(army)) == ["Knights 1", "Knights 2", "Levy 1", "Levy 2", "Kay"]
    army.set("Queen", orders="unclear")
    assert {"Scouts", "King", "Queen", "Orc 1"} & due(army).keys() == {"Scouts"}
    army.down("King, Queen")
    assert "Scouts" not in due(army)


def test_a_followers_own_breakdown_comes_first_and_any_other_breaks_the_chain(army):
    army.set("Kay", orders="unable")
    army.set("Levy 1", orders="unwilling")
    assert orders(army) == {"Levy 1": "unwilling", "Levy 2": "out-of-command", "Kay": "unable"}


def test_followers_are_handed_on_in_one_action(army):
    army.down("King")
    assert army.set("followers of King", commander="Scouts").status.due == []
    assert [figure(army, name).commander for name in ("Knights 2", "Kay", "Levy 1")] == [
        "Scouts",
        "Scouts",
        "Kay",
    ]


def test_one_of_the_followers_can_step_into_the_commanders_place(army):
    army.down("Kay")
    army.set("Kay's followers", commander="Levy 2")
    assert (figure(army, "Levy 1").commander, figure(army, "Levy 2").commander) == (
        "Levy 2",
        "King",
    )
    assert not due(army)


def test_a_removed_commanders_followers_pass_to_the_one_above(army):
    army.remove("Kay")
    assert (figure(army, "Levy 1").commander, due(army)) == ("King", {})


def test_a_commander_who_goes_over_leaves_its_followers_and_takes_no_orders_along():
    game = battle(ARMY.replace("Kay,Red,1,,", "Kay,Red,1,hireling,"))
    game.next()
    assert (
        "Kay has gone over, so the autopilot takes Levy 1-2." in game.call("Red", dice=[1]).happened
    )
    assert figure(game, "Kay").commander is None
    assert battle(game.export("csv").decode()).status().figures[2].commander is None


def test_a_roster_reads_back_and_survivors_keep_the_commanders_who_came(army):
    assert [f.commander for f in battle(army.export("csv").decode()).status().figures] == [
        f.commander for f in army.status().figures
    ]
    army.down("Kay")
    again = morale.new_battle("next", from_battle=army, side="Red")
    assert [figure(again, name).commander for name in ("Knights 1", "Levy 1")] == ["King", None]


def test_each_side_finds_its_own_commander_of_a_shared_name_and_a_band_its_own_sergeant():
    game = battle(
        "name,side,count,commander\nCaptain,A,1,\nCaptain,B,1,\nMen,B,1,Captain\nPike,A,2,Pike 1"
    )
    assert [f.commander for f in game.status().figures] == [None, None, "Captain 2", None, "Pike 1"]


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("Bow,Red,Kai,", "row 2, column commander: There is no commander .* Did you mean Kay"),
        ("Bow,Blue,Kay,", "row 2, column commander: Kay is of another side"),
        ("Bow,Red,Levy,", "row 2, column commander: .* any of Levy 1-2"),
        ("Bow,Red,Bow,", "row 2, column commander: Bow would command itself"),
        (
            "Axe,Red,Kay,\nBow,Red,Cap,\nCap,Red,Bow,",
            "row 3, column commander: Bow and Cap .* loop",
        ),
        ("Bow,Red,,shaken", "row 2, column marks: There is no mark"),
    ],
)
def test_a_bad_row_is_named_and_changes_nothing(army, rows, said):
    before = army.status()
    with pytest.raises(morale.Refusal, match=said):
        add(army, f"name,side,commander,marks\n{rows}")
    assert army.status() == before


@pytest.mark.parametrize(
    ("who", "commander", "said"),
    [
        ("King", "Levy 1", "loop"),
        ("Kay", "Kay", "itself"),
        ("Kay", "Orc 1", "another side"),
        ("Kay", "Nobody", "no commander"),
    ],
)
def test_a_bad_commander_changes_nothing(army, who, commander, said):
    before = army.status()
    with pytest.raises(morale.Refusal, match=said):
        army.set(who, commander=commander)
    assert army.status() == before


def test_a_chain_of_2000_is_followed_to_its_end():
    game = battle("name,commander\n" + "".join(f"M{n},M{n + 1}\n" for n in range(1999)) + "M1999,")
    assert len(game.down("M1999").status.due) == 1999


def test_a_units_leader_is_the_last_of_it_to_fall():
    game = battle("name,band,count,role\nHero,Guard,1,leader\nSpear,Guard,3,")
    assert game.down("2 Guard").happened[1] == "Down: Spear 1-2."
    assert game.down("Guard", count=1).happened[0] == "Down: Spear 3."
