import pytest

import morale
from tests.kit import battle, due, figure, results

MOB = "name,count,temper,orders,hp\nMob,3,panicked,unwilling,6"


@pytest.mark.parametrize("orders", ["out-of-command", "hesitant", "unclear", "unable", "unwilling"])
def test_each_breakdown_brings_a_check_every_turn_from_the_first(orders):
    game = battle(f"name,orders\nLost,{orders}\nLed,")
    assert not due(game)
    for _ in range(2):
        game.next()
        assert list(due(game)) == ["Lost"]
        game.check(dice=[5])
        assert not due(game)
        assert (figure(game, "Lost").doing, figure(game, "Lost").state) == (
            "Stand fast!",
            "fighting",
        )
    game.next()
    assert figure(game, "Lost").doing is None


def test_an_unrolled_check_lapses_and_a_skipped_one_returns_next_turn():
    game = battle("name,orders\nLost,unable")
    game.next()
    game.next()
    assert len(game.status().due) == 1
    game.check(skip=True)
    with pytest.raises(morale.Illegal, match="No check is due"):
        game.check()
    game.next()
    assert list(due(game)) == ["Lost"]


def test_berserk_rout_and_surrender_last_until_a_rally():
    game = battle(MOB)
    game.hit("Mob", 2)
    game.check(dice=[1, 2, 3, 5])
    game.next()
    states = [(each.state, each.wounds) for each in game.status().figures]
    assert states == [("berserk", 1), ("fleeing", 2), ("surrendered", 2)]
    assert not due(game)
    with pytest.raises(morale.Illegal, match="Only a fighting figure"):
        game.check("Mob")
    game.rally("Mob")
    assert len(due(game)) == 3


def test_a_figure_that_surrendered_in_panic_checks_again_when_hit_even_for_nothing():
    game = battle(MOB)
    game.next()
    game.check(dice=[5, 5, 5])
    game.set("Mob", temper="valiant")
    game.hit("Mob 1-2", 0)
    game.hit("Mob 3", 6)
    assert due(game) == dict.fromkeys(["Mob 1", "Mob 2"], "attacked while surrendered")
    assert results(game.check(dice=[6, 4])) == ["surrender", "rout"]
    assert not due(game)


def test_a_hireling_who_surrendered_at_the_call_is_not_in_a_panic():
    game = battle("name,role\nH,hireling")
    game.hit("H", 1)
    game.call("Monsters", dice=[1])
    game.hit("H", 1)
    assert figure(game, "H").state == "surrendered"
    assert not due(game)


def test_only_a_routing_figure_can_be_cornered():
    game = battle(MOB)
    game.check("Mob 1", dice=[3])
    with pytest.raises(morale.Illegal, match="only rout"):
        game.check("Mob 2", when=["cornered"])
    assert results(game.check("Mob", when=["cornered"], dice=[4, 6])) == ["surrender"]


def test_a_unit_makes_one_check_for_each_temper_in_it():
    game = battle("name,count,orders\nPike,4,unable\nBow,2,unable", together=True)
    game.set("Pike 2,4", temper="shaken")
    game.next()
    lines = [(line.who, line.behaviour) for line in game.check(dice=[1, 3, 5]).rulings]
    assert lines == [("Pike 1,3", "charge"), ("Pike 2,4", "withdraw"), ("Bow", "stand-fast")]


def test_losing_the_last_leader_is_an_offer_and_imposes_nothing():
    game = battle("name,count,role\nChief,2,leader\nOrc,2,")
    assert game.down("Chief 1").leaderless == []
    assert game.down("Chief 2").leaderless == ["Monsters"]
    assert not due(game)
    assert game.next().leaderless == []


def test_it_says_when_checks_begin_and_which_lapse():
    game = battle("name,orders,morale\nLost,unable,\nOrc,,7\nImp,,", "bx")
    assert game.status().reminder == "The autopilot's checks begin in turn 1, for Lost."
    status = game.down("Imp").status
    assert [(each.figure, each.lapses) for each in status.due] == [("Orc", False), ("Lost", True)]
    assert status.reminder == "Unrolled checks for Lost lapse at the next turn."
