import pytest

import morale
from tests.forecast.test_simulate import eight
from tests.kit import ABBEY, battle, figure, results


def test_the_abbey_should_wait_a_turn():
    advice = battle().advise("Vikings", pay=True)
    assert (advice.advice, advice.too_close) == ("wait", False)
    assert advice.margin <= 0.01
    by_turn = [advice.by_turn[turn] for turn in range(3)]
    assert by_turn == pytest.approx([0.71, 0.85, 0.50], abs=0.015)
    assert advice.win_if_wait > 0.84
    assert [each.pay for each in advice.pay] == ["normal pay", "double pay", "triple pay"]
    holds = [each.choice.employer_wins for each in advice.pay]
    assert holds == sorted(set(holds))
    assert advice.sentence.startswith("More pay helps.")
    assert f"for Vikings is {holds[0]:.0%} on normal pay" in advice.sentence


def test_pay_replaces_the_pay_already_given():
    paid = eight(0)
    paid.set("H", modifiers="triple-pay")
    now = [each.choice.win_if_call for each in paid.advise("A", pay=True).pay]
    assert now == pytest.approx([0.94, 0.81, 0.50], abs=0.02)


def test_well_paid_hirelings_are_not_called_at_contact_and_badly_paid_ones_are():
    assert (eight(2).advise("A").advice, eight(-2).advise("A").advice) == ("wait", "call")


def test_a_lost_cause_is_too_close_to_tell():
    game = battle("name,side,role,armour\nBoss,A,leader,99\nH,A,hireling,0\nT,B,,0")
    assert game.advise("A").sentence.startswith("Too close to tell")


def test_a_spent_call_gets_no_advice():
    raid = battle()
    raid.call("Vikings")
    with pytest.raises(morale.Illegal, match="called already"):
        raid.advise("Vikings")


def wounded_raid():
    raid = battle(ABBEY, opponent="abbey")
    assert raid.next().happened == ["Turn 1 begins."]
    raid.hit("Viking 1-10", 4)
    raid.down("8 Peasant")
    return raid


def test_the_solo_opponent_calls_as_a_turn_begins_and_the_player_rolls():
    raid = wounded_raid()
    assert not raid.status().sides[0].called
    report = raid.next()
    assert report.happened == ["Abbey calls on the hirelings of Vikings.", "Turn 2 begins."]
    assert (report.waiting.who, report.rulings) == ("Viking 1", [])
    assert raid.answer([4] * 15).totals == {"no-effect": 5, "runs-away": 10}


def test_the_solo_opponent_uses_its_call_even_in_a_lost_cause():
    game = battle("name,side,role,armour\nBoss,A,leader,99\nH,A,hireling,0\nT,B,,0", opponent="B")
    game.hit("H", 1)
    assert game.next().waiting


def test_undo_cannot_fish_for_another_decision():
    raid = wounded_raid()
    raid.next()
    raid.undo()
    raid.set("Viking", attitude=6)  # nobody in their right mind would call now
    assert raid.next().status.sides[0].called
    calm = battle(ABBEY, opponent="Abbey", seed=None)
    for _ in range(3):
        assert not calm.next().waiting
        calm.undo()


def test_a_call_at_contact_comes_before_the_first_blow_and_the_blow_is_kept():
    game = battle("name,side,count,role,modifiers\nH,A,6,hireling,-2\nT,B,6,,", opponent="B")
    assert game.down("H 1").waiting
    assert results(game.answer([6, 6, 6, 4, 4])) == ["no-effect"] * 3 + ["runs-away"] * 2
    assert figure(game, "H 1").state == "down"


def test_the_solo_opponent_makes_its_own_picks_and_the_gms():
    roster = "name,side,temper\nMine,A,valiant\nScared,A,panicked\nTheirs,B,valiant"
    game = battle(roster, "fff-a", opponent="B")
    assert results(game.check("Scared, Theirs", dice=[1, 3, 1, 3], auto=False)) == [
        "flight",
        "fight",
    ]
    assert game.check("Mine", dice=[1, 3], auto=False).waiting
