"""Sides and bands have ids, so a name is only a name."""

import pytest

import morale
from tests.kit import add, battle, conditions, due, figure, house, seated

PARTY = "name,side,count,role,morale\nBoss,A,1,leader,9\nH,A,4,hireling,\nT,B,4,,7"


def test_a_whole_side_moved_to_a_new_name_keeps_its_call_its_triggers_and_its_seat():
    game = battle(PARTY, "bx")
    player = seated(game, "A")
    game.down("H 1")
    game.check(dice=[1, 1])
    game.call("A", dice=[6, 6, 6])
    assert game.set("A/", side="Norse").happened == ["Boss, H 1-4: side now Norse."]
    assert [(side.name, side.called) for side in game.status().sides] == [
        ("Norse", True),
        ("B", False),
    ]
    assert not due(game)
    with pytest.raises(morale.Illegal, match="Norse has been called already"):
        game.call("Norse")
    player.hit("Boss", 1)
    assert [line.seat for line in game.log()[-2:]] == ["Host", "Norse"]
    assert "B calls on the hirelings of A." in [line.headline for line in game.log()]


@pytest.mark.parametrize("side", ["Norse", "B"])
def test_no_hireling_answers_two_calls(side):
    game = battle(PARTY)
    game.call("A", dice=[6] * 4)
    game.set("H 1-2", side=side)
    with pytest.raises(morale.Illegal, match="not answered a call"):
        game.call(side, by="A")
    add(game, f"name,side,role\nNew,{side},hireling")
    assert [line.who for line in game.call(side, by="A").rulings] == ["New"]


def test_the_program_goes_on_playing_a_side_that_is_renamed():
    game = battle(PARTY, opponent="B")
    assert game.set("B/", side="Orcs").status.opponent == "Orcs"


def test_a_band_is_renamed_whole_and_split_in_part():
    game = battle(PARTY)
    game.set("T", band="Wolves")
    game.set("T 4", band="Cubs")
    assert [f.band for f in game.status().figures[5:]] == ["Wolves"] * 3 + ["Cubs"]
    game.set("Cubs", band="wolves")
    assert {f.band for f in game.status().figures[5:]} == {"Wolves"}


def test_a_side_that_was_undone_keeps_its_seat_and_no_other_side_gets_it():
    game = battle(PARTY)
    add(game, "name,side\nWolf,C")
    player = seated(game, "C")
    game.undo()
    add(game, "name,side\nRat,D")
    add(game, "name,side\nBear,c")
    with pytest.raises(morale.Forbidden):
        player.hit("Rat", 1)
    assert player.hit("Bear", 1).happened


@pytest.mark.parametrize("how", ["ruling", "set"])
def test_a_leader_who_changes_sides_is_a_leader_lost(how):
    chart = house("hirelings", '["hireling"]', '["leader"]')
    game = battle("name,side,count,role,hd\nBoss,A,1,leader,\nM,A,7,,1\nT,B,9,,", chart, "adnd-1e")
    game.next()
    report = game.call("A", dice=[1]) if how == "ruling" else game.set("Boss", side="B")
    assert figure(game, "Boss").side == "B"
    assert report.leaderless == ["A"]
    assert set(due(game).values()) == {"leader down or deserted"}
    assert "leader-lost" not in conditions(game, "B")
    game.set("Boss", side="A", role="leader")
    assert not due(game)


def test_a_leader_put_on_the_right_side_before_the_fight_is_no_loss():
    game = battle(PARTY, "adnd-1e")
    assert game.set("Boss", side="B").leaderless == []


def test_a_removed_figure_is_no_loss_and_fires_no_trigger():
    game = battle(PARTY, "bx")
    assert game.remove("T 3-4").happened == ["Removed: T 3-4."]
    assert (game.status().turn, due(game)) == (0, {})
    assert game.status().sides[1].count == "2 of 2 in the fight"
    game.down("T 1")
    assert due(game) == {"T 2": "first figure down and half down"}
    game.remove("T 1")
    assert not due(game)
    game.undo()
    assert figure(game, "T 1").state == "down"


def test_the_latest_rulings_still_name_one_who_was_removed():
    game = battle(PARTY)
    game.check("H 1", dice=[1])
    game.remove("H 1")
    assert "H 1" in game.export().decode()
    with pytest.raises(morale.Refusal, match="no figure"):
        game.hit([2], 1)


def test_figures_can_be_named_by_role():
    game = battle(PARTY)
    assert game.remove("hirelings").happened[0] == "Removed: H 1-4."
    assert game.down("A/leader").happened[1] == "Down: Boss."
