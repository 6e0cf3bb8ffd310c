from itertools import combinations

import icepool
import pytest

import morale
from morale.report.chances import BandOdds
from morale.rules.shelf import built_in
from morale.rules.steps import Situation
from tests.kit import house, results
from tests.oracles.written_out import ATTITUDES, CHART, COLUMNS, called

EVERY_MIX = [mix for size in range(5) for mix in combinations(COLUMNS, size)]


def six(when, modifiers=(), rules="hirelings"):
    return morale.roll(6, rules=rules, when=when, modifiers=modifiers, dice=range(1, 7))


@pytest.mark.parametrize(("index", "column"), list(enumerate(COLUMNS)))
def test_every_cell(index, column):
    report = six([column])
    assert results(report) == [row[index] for row in CHART.values()]
    assert [line.why.split(",")[0] for line in report.rulings] == ATTITUDES


@pytest.mark.parametrize("mix", EVERY_MIX)
def test_the_worst_result_stands_and_the_odds_are_icepools(mix):
    assert results(six(mix)) == [called(face, mix) for face in range(1, 7)]
    die = (icepool.d6 + 1).map(lambda total: called(total, mix))
    odds = morale.odds(rules="hirelings", when=mix, modifiers=["+1"])
    assert odds == {result: die.probability(result) for result in odds}


def test_at_contact_an_outnumbered_3_stays_and_an_outnumbered_2_switches():
    assert results(six(["contact", "outnumbered"]))[1:3] == ["switches", "no-effect"]


def test_a_rulebook_can_read_the_rightmost_column():
    book = house("hirelings", 'reading = "worst"', 'reading = "rightmost"')
    assert results(six(["outnumbered", "wounded"], rules=book))[:2] == ["surrenders"] * 2


@pytest.mark.parametrize(
    ("modifiers", "value"),
    [
        (["hostile-race"], -2),
        (["sex-appeal"], 1),
        (["sex-appeal-botched"], -1),
        (["master-physicker"], 1),
        (["bard"], 1),
        (["scholar"], 1),
        (["double-pay"], 1),
        (["triple-pay"], 2),
        (["charisma"], 1),
        (["bard", "scholar", "master-physicker"], 1),
        (["charisma", "Charisma"], 1),
        (["charisma", "Triple Pay", "-1", "hostile-race", "+9"], 9),
        (["−9"], -9),
    ],
)
def test_modifiers_move_the_row_and_stop_at_its_ends(modifiers, value):
    attitudes = [line.why.split(",")[0] for line in six([], modifiers).rulings]
    assert attitudes == [ATTITUDES[min(max(face + value, 1), 6) - 1] for face in range(1, 7)]


def test_two_of_a_group_with_different_values_are_refused():
    with pytest.raises(morale.Invalid, match="double-pay and triple-pay"):
        six([], ["double-pay", "triple-pay"])


@pytest.mark.parametrize("side", [["contact"], ["outnumbered"], ["half", "outnumbered"], []])
def test_the_odds_for_a_mixed_band_are_icepools(side):
    band = [(n % 5 - 2, side + ["wounded"] * (n % 3 == 0)) for n in range(23)]
    seen = [
        Situation(facts=tuple((f, 1) for f in facts), modifiers=(("", m),)) for m, facts in band
    ]
    odds = BandOdds(built_in("hirelings"), seen)
    dice = [icepool.Die([called(face + m, facts) for face in range(1, 7)]) for m, facts in band]
    leaves = ["runs-away", "surrenders", "switches"]
    for wanted, spread in [*(([r], s) for r, s in odds.counts.items()), (leaves, odds.leaving)]:
        count = sum(die.map(lambda result, wanted=wanted: int(result in wanted)) for die in dice)
        assert spread.fractions() == [count.probability(k) for k in range(24)]
        if wanted != leaves:
            assert odds.expected()[wanted[0]] == count.mean()
