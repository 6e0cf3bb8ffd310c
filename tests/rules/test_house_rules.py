"""Three other games' rules, drafted by a model that had only the manual to go on."""

from pathlib import Path

from tests.kit import battle, due, figure, results

HERE = Path(__file__).parent


def begun(roster, rules):
    game = battle(roster, HERE / f"{rules}.toml")
    game.next()
    return game


def test_a_unit_panics_at_a_quarter_lost_in_one_turn_and_rallies_from_flight():
    game = begun("name,count,morale\nSpear,20,7", "panic")
    game.down("4 spear")
    game.next()
    game.down("3 spear")  # 3 of the 16 that began the turn
    assert not due(game)
    game.down("1 spear")
    assert results(game.check(dice=[4, 4])) == ["panics"]
    assert (figure(game, "Spear 20").state, due(game)) == ("fleeing", {})
    game.next()
    assert results(game.check(dice=[6, 2])) == ["keeps-running"]
    game.next()
    assert results(game.check(dice=[3, 4])) == ["rallies"]
    assert game.status().sides[0].in_the_fight == 12
    game.next()
    assert not due(game)


def test_a_warband_tests_as_each_turn_begins_once_a_quarter_is_down():
    game = begun("name,count,morale,band\nBoss,1,8,Reik\nWarrior,7,6,Reik", "rout")
    game.down("2 warrior")
    assert not due(game)
    game.next()
    game.down("1 warrior")
    assert results(game.check(dice=[4, 4])) == ["fights-on"]
    assert not due(game)
    game.next()
    assert results(game.check(dice=[4, 5])) == ["routs"]
    assert game.status().sides[0].in_the_fight == 0


def test_a_unit_loses_a_figure_for_each_point_that_it_misses_by():
    game = begun("name,count,morale\nGuard,10,6", "melting")
    game.down("3 guard")
    assert results(game.check(dice=[5])) == ["melts"]  # 5 + 3 slain is 2 over
    assert (game.status().sides[0].in_the_fight, due(game)) == (5, {})
