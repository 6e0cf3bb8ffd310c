import pytest

import morale
from tests.kit import ABBEY_DICE, add, battle, conditions, figure, house, results

FOUR = "name,side,count,role,modifiers,hexes\nBoss,A,1,leader,,\nH,A,3,hireling,,\nT,B,4,,,"


def test_the_abbey_raid():
    raid = battle()
    raid.hit("Viking 1,2,5,8,11,14", 3)
    report = raid.call("vikings", dice=ABBEY_DICE)
    assert results(report) == [
        *["no-effect"] * 7,
        *["runs-away", "no-effect", "no-effect"],
        *["runs-away"] * 3,
        *["switches"] * 2,
    ]
    turncoat = figure(raid, "Viking 14")
    assert (turncoat.side, turncoat.band, turncoat.role) == ("Abbey", "Turncoats", "troop")
    assert (figure(raid, "Viking 8").state, figure(raid, "Viking 8").attitude) == ("fleeing", 4)


def test_each_side_is_called_once_even_if_nothing_came_of_it():
    game = battle("name,side,role\nX,A,hireling\nY,B,hireling")
    game.next()
    assert results(game.call("A", dice=[1])) == ["no-effect"]
    with pytest.raises(morale.Illegal, match="called already"):
        game.call("A")
    assert [side.called for side in game.status().sides] == [True, False]
    assert len(game.call("B").rulings) == 1


def test_only_fighting_hirelings_roll():
    roles = ["leader", "new-follower", "monster-follower", "troop", "hireling"]
    game = battle("name,role,state\n" + "".join(f"{role},{role},\n" for role in roles))
    add(game, "name,role,state\nWild,hireling,berserk\nGone,hireling,fleeing")
    assert [line.who for line in game.call("Monsters").rulings] == ["hireling"]


def test_hexes_count_for_outnumbering_and_not_for_half():
    game = battle("name,side,count,hexes\nGiant,A,1,3\nMan,A,1,\nOrc,B,4,")
    assert conditions(game, "A") == conditions(game, "B") == ["contact"]
    game.down("Man")
    assert conditions(game, "A") == ["outnumbered", "half"]
    game.down("2 Orc")
    assert (conditions(game, "A"), conditions(game, "B")) == (["half"], ["outnumbered", "half"])


def test_the_berserk_are_in_the_fight_and_reinforcements_count_toward_half():
    game = battle(FOUR)
    game.set("H 1", state="berserk")
    game.set("H 2", state="surrendered")
    game.down("H 3")
    assert "half" in conditions(game, "A")
    add(game, "name,side\nNew,A")
    assert "half" not in conditions(game, "A")


def test_turncoats_count_for_outnumbering_but_not_for_half():
    game = battle("name,side,count,role\nH,A,4,hireling\nT,B,10,")
    game.down("5 T")
    game.call("A", dice=[1, 1, 6, 6])
    game.down("4 T")
    assert conditions(game, "A") == ["outnumbered", "half"]
    assert conditions(game, "B") == ["half"]


def test_desertions_do_not_cascade():
    game = battle(FOUR)
    game.hit("H 1-2", 1)
    assert results(game.call("A", dice=[3, 3, 1])) == ["runs-away", "runs-away", "no-effect"]


def test_wounds_that_were_stopped_or_healed_do_not_count():
    game = battle(FOUR)
    game.hit("H 1", 0)
    game.hit("H 2-3", 2)
    game.heal("H 2", 5)
    assert results(game.call("A", dice=[1, 1, 1])) == ["no-effect", "no-effect", "surrenders"]


def test_a_hirelings_own_modifier_replaces_the_leaders_of_that_group():
    game = battle(FOUR)
    game.set("Boss", modifiers="triple-pay, charisma")
    game.set("H 2", modifiers="double-pay")
    game.set("H 3", modifiers="charisma, hostile-race")
    assert [line.shift for line in game.call("A", dice=[1, 1, 1]).rulings] == ["+3", "+2", "+1"]


def test_a_leader_who_rolls_counts_its_own_modifier_once():
    book = house("hirelings", '["hireling"]', '["hireling", "leader"]')
    game = battle("name,role,modifiers\nBoss,leader,+1", book)
    assert game.call("Monsters", when="half").rulings[0].shift == "+1"


def test_a_known_attitude_takes_no_die_and_todays_modifiers():
    game = battle("name,role,attitude,modifiers\nA,hireling,2,\nB,hireling,2,bard\nC,hireling,,")
    assert results(game.call("Monsters", dice=[1])) == ["runs-away", "no-effect", "runs-away"]


def test_with_several_enemies_the_caller_is_named():
    game = battle(FOUR + "\nW,C,1,,,")
    with pytest.raises(morale.Invalid, match="who calls: B or C"):
        game.call("A")
    with pytest.raises(morale.Illegal, match="own hirelings"):
        game.call("A", by="a")
    game.call("A", by="c", dice=[1, 6, 6])
    assert figure(game, "H 1").side == "C"


def test_with_no_enemy_entered_outnumbering_is_declared():
    game = battle("name,side,count,role\nH,A,3,hireling")
    assert conditions(game, "A") == ["contact"]
    game.call("A", by="Orcs", when=["outnumbered"], dice=[1, 2, 6])
    assert figure(game, "H 2").side == "Orcs"
    assert "outnumbered" not in conditions(game, "A")


def test_the_odds_of_a_call_follow_each_figure():
    game = battle(FOUR)
    game.hit("H 1", 1)
    game.set("H 2", wounds=1, attitude=3)
    assert game.odds("A").json()["leaving"] == ["0", "1/3", "2/3", "0"]


def test_among_several_leaders_the_best_plain_number_counts():
    game = battle("name,count,role,modifiers\nBoss,3,leader,+1\nAide,1,leader,-2\nH,1,hireling,+2")
    assert game.call("Monsters").rulings[0].shift == "+3"
