from fractions import Fraction
from pathlib import Path

import icepool
import pytest

import morale
from tests.kit import battle, due, house, results

HERE = Path(__file__).parent
TWO_DICE = 2 @ icepool.d6


def same(odds, die):
    return odds == {result: die.probability(result) for result in odds} and set(die) <= set(odds)


@pytest.mark.parametrize("score", range(2, 13))
@pytest.mark.parametrize("modifier", [-5, -1, 0, 2, 3])
def test_the_2d6_games_agree_with_icepool(score, modifier):
    def odds(rules):
        return morale.odds(rules=rules, score=score, modifiers=[f"{modifier:+}"])

    def holding(target, failure="flees"):
        return (target >= TWO_DICE).if_else("holds", failure)

    kept = max(-2, min(2, modifier))
    assert same(odds("bx"), holding({2: 0, 12: 12}.get(score, score + kept)))
    assert same(odds("basic-fantasy"), holding(12 if score == 12 else score + modifier))
    assert same(odds("mork-borg"), holding(score + modifier, icepool.Die(["flees", "surrenders"])))


def adnd(missed_by):
    bands = [(0, "holds"), (15, "falls-back"), (30, "retreats"), (50, "flees"), (999, "surrenders")]
    return next(result for most, result in bands if missed_by <= most)


@pytest.mark.parametrize(
    ("when", "added"),
    [
        ([], 0),
        (["quarter"], 5),
        (["quarter", "half"], 15),
        (["half", "leader-lost"], 30),
        (["superior-enemy"], 0),
        (["leader-unconscious"], 10),
        (["friends-down=3", "friends-deserted=2"], 60),
        (["enemies-down=2", "enemies-deserted"], -25),
        (["losing", "outclassed"], 30),
        (["winning"], -20),
    ],
)
def test_adnd_agrees_with_icepool(when, added):
    die = (icepool.d100 + added - 55).map(adnd)
    assert same(morale.odds(rules="adnd-1e", score=55, when=when), die)


def test_every_face_of_adnd_and_of_mork_borgs_second_die():
    report = morale.roll(100, rules="adnd-1e", score=20, dice=range(1, 101))
    assert results(report) == [adnd(face - 20) for face in range(1, 101)]
    dice = [each for face in range(1, 7) for each in (6, 6, face)]
    report = morale.roll(6, rules="mork-borg", score=7, dice=dice)
    assert results(report) == ["flees"] * 3 + ["surrenders"] * 3


@pytest.mark.parametrize(
    ("hd", "score"), [("3+2", 62), ("1", 50), ("1-1", 50), ("½", 50), ("7+1**", 81), ("", None)]
)
def test_adnd_scores_come_from_hit_dice(hd, score):
    assert battle(f"name,hd\nOgre,{hd}", "adnd-1e").status().figures[0].score == score


@pytest.mark.parametrize(("score", "result"), [(2, "flees"), (12, "holds")])
def test_bx_takes_no_dice_at_2_and_12(score, result):
    assert results(morale.roll(rules="bx", score=score, dice=[])) == [result]


def test_a_house_rule_changes_the_dice_for_play_and_odds_alike():
    book = house("bx", '"2d6"', '"3d6"')
    assert morale.odds(rules=book, score=10)["holds"] == Fraction(1, 2)
    assert results(morale.roll(rules=book, score=10, dice=[4, 4, 3])) == ["flees"]


# These two files were written by a model that had read docs/rulebooks.md and nothing else.


def test_a_quality_roll_written_from_the_manual():
    rules = HERE / "quality.toml"
    die = icepool.Die(["routs", "wavers", "wavers", "stands", "stands", "stands"])
    assert same(morale.odds(rules=rules, score=5, modifiers=["banner"]), die)
    game = battle("name,count,role,morale\nChief,1,leader,3\nPike,4,,4", rules)
    game.down("Chief")
    assert set(due(game).values()) == {"leader down"}
    assert game.check(dice=[1]).totals == {"routs": 4}
    assert not game.status().sides[0].in_the_fight


def test_2d10_with_modifiers_written_from_the_manual():
    rules = HERE / "two-d10.toml"
    odds = morale.odds(rules=rules, score=12, when=["ambushed"], modifiers=["defending-home"])
    assert same(odds, (2 @ icepool.d10 <= 13).if_else("holds", "flees"))
    game = battle("name,side,count,morale\nLevy,A,8,12\nOrc,B,9,", rules)
    game.down("2 Levy")
    assert game.check(dice=[4, 4]).totals == {"holds": 6}
    game.undo()
    assert game.check(dice=[4, 5]).totals == {"flees": 6}


@pytest.mark.parametrize(
    ("when", "modifiers", "added"),
    [(["quarter"], [], -2), (["quarter", "half"], [], -4), (["half"], ["mauled"], -4)],
)
def test_of_counted_modifiers_in_one_group_the_one_furthest_from_0_counts(when, modifiers, added):
    group = "".join(
        f'{name} = {{ value = {value}, group = "losses" }}\n'
        for name, value in {"quarter": -2, "half": -4, "mauled": -3}.items()
    )
    book = house("mork-borg", "[outcomes]", f"[modifiers]\n{group}[outcomes]")
    odds = morale.odds(rules=book, score=10, when=when, modifiers=modifiers)
    assert odds["holds"] == (10 + added >= TWO_DICE).probability(True)
