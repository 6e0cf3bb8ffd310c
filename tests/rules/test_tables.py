from fractions import Fraction
from itertools import product

import icepool
import pytest

import morale
from tests.kit import results
from tests.oracles.written_out import PLAIN, RESULT, TEMPERS, WRINKLE_B, WRINKLE_C

FACES = range(1, 7)
BETTER = ["fight", "freeze", "flight"].index
PICKS = {"impetuous": min, "valiant": min, "frightened": max, "panicked": max}


def rolled(rules, temper, *dice, **more):
    [result] = results(morale.roll(rules=rules, temper=temper, dice=dice, **more))
    return result


@pytest.mark.parametrize("temper", TEMPERS)
def test_the_plain_table_ignores_temper(temper):
    assert [rolled("fff", temper, face) for face in FACES] == PLAIN


@pytest.mark.parametrize(
    ("rules", "temper"), list(product(["fff-a", "fff-b"], ["normal", "shaken"]))
)
def test_middling_tempers_roll_one_die_and_nobody_picks(rules, temper):
    assert [rolled(rules, temper, face) for face in FACES] == PLAIN


@pytest.mark.parametrize("temper", PICKS)
def test_wrinkle_a_picks_between_two_dice(temper):
    for a, b in product(FACES, FACES):
        expected = PICKS[temper](PLAIN[a - 1], PLAIN[b - 1], key=BETTER)
        assert rolled("fff-a", temper, a, b) == expected


@pytest.mark.parametrize("temper", PICKS)
def test_wrinkle_b_picks_between_a_fixed_result_and_a_die(temper):
    expected = [PICKS[temper](WRINKLE_B[temper], result, key=BETTER) for result in PLAIN]
    assert [rolled("fff-b", temper, face) for face in FACES] == expected


def test_a_supplied_pick_overrides_the_order_and_is_not_spent_on_equal_dice():
    report = morale.roll(2, rules="fff-a", temper="valiant", dice=[1, 2, 1, 3], choose=["flight"])
    assert results(report) == ["fight", "flight"]


def test_a_pick_must_be_one_of_the_two():
    with pytest.raises(morale.Invalid, match="freeze"):
        morale.roll(rules="fff-a", temper="valiant", dice=[1, 3], choose=["freeze"])


@pytest.mark.parametrize("temper", TEMPERS)
def test_every_face_of_wrinkle_c(temper):
    for face, behaviour in enumerate(WRINKLE_C[temper].split(), 1):
        if behaviour != "again":
            [line] = morale.roll(temper=temper, dice=[face]).rulings
            assert (line.behaviour, line.result) == (behaviour, RESULT[behaviour])
            assert line.says


@pytest.mark.parametrize("first", [1, 2])
def test_the_second_dice_of_wrinkle_c(first):
    confirmed = ["berserk", "berserk", "rout", "rout", "surrender", "surrender"]
    assert [rolled("fff-c", "panicked", first, face) for face in FACES] == confirmed
    charging = [rolled("fff-c", "shaken", first, face, when=["must-charge"]) for face in FACES]
    assert charging == ["attack"] * 3 + ["hold"] * 3


def test_a_cornered_figure_checks_until_it_stops_routing():
    assert rolled("fff-c", "panicked", 3, 1, 4, 2, 2, when=["cornered"]) == "berserk"


def test_an_uncanny_foe_changes_what_surrender_says():
    plain, uncanny = (
        morale.roll(temper="panicked", dice=[6], when=when).rulings[0].says
        for when in ([], ["uncanny-foe"])
    )
    assert "catatonic" in uncanny
    assert "catatonic" not in plain


def test_veteran_and_green_are_valiant_and_frightened():
    assert (rolled("fff-c", "Veteran", 4), rolled("fff-c", "green", 2)) == ("charge", "retreat")


@pytest.mark.parametrize(
    ("rules", "temper", "when", "published"),
    [
        ("fff-a", "impetuous", [], "5/9 1/9 1/3"),
        ("fff-a", "valiant", [], "5/9 1/9 1/3"),
        ("fff-a", "frightened", [], "1/9 5/9 1/3"),
        ("fff-a", "panicked", ["attacked"], "1/9 5/9 1/3"),
        ("fff-b", "impetuous", [], "1 0 0"),
        ("fff-b", "valiant", [], "1/3 0 2/3"),
        ("fff-b", "frightened", [], "0 1/3 2/3"),
        ("fff-b", "panicked", [], "0 1 0"),
        ("fff-c", "impetuous", [], "1 0 0"),
        ("fff-c", "valiant", [], "2/3 1/6 1/6"),
        ("fff-c", "normal", [], "1/3 1/3 1/3"),
        ("fff-c", "shaken", [], "1/3 1/3 1/3"),
        ("fff-c", "shaken", ["must-charge"], "1/6 1/3 1/2"),
        ("fff-c", "frightened", [], "1/6 1/2 1/3"),
        ("fff-c", "panicked", [], "1/9 4/9 4/9"),
        ("fff-c", "panicked", ["attacked"], "1/9 4/9 4/9"),
        ("fff-c", "panicked", ["cornered"], "1/5 0 4/5"),
    ],
)
def test_the_published_odds(rules, temper, when, published):
    odds = morale.odds(rules=rules, temper=temper, when=when)
    assert [odds["fight"], odds["flight"], odds["freeze"]] == [*map(Fraction, published.split())]


def same(odds, die):
    return {k: p for k, p in odds.items() if p} == {k: die.probability(k) for k in die}


@pytest.mark.parametrize("temper", TEMPERS)
def test_the_odds_are_icepools(temper):
    plain, pick = icepool.Die(PLAIN), PICKS.get(temper)
    second = icepool.Die(["berserk", "rout", "surrender"])
    behaviours = icepool.Die(WRINKLE_C[temper].split()).map({"again": second})
    dice = {"fff": plain, "fff-a": plain, "fff-b": plain, "fff-c": behaviours.map(RESULT)}
    if pick:
        dice["fff-a"] = icepool.map(lambda a, b: pick(a, b, key=BETTER), plain, plain)
        dice["fff-b"] = plain.map(lambda a: pick(a, WRINKLE_B[temper], key=BETTER))
    for rules, die in dice.items():
        assert same(morale.odds(rules=rules, temper=temper), die)
    if temper == "panicked":
        cornered = behaviours.reroll(["rout"], depth="inf").map(RESULT)
        assert same(morale.odds(when=["cornered"]), cornered)
