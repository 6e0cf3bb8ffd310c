"""Counting by unit. The values for `opr` and `lion-rampant` are written out from their rules."""

from fractions import Fraction

import pytest

import morale
from morale.rules.parse import parse
from tests.kit import add, battle, due, figure, results, seated

OPR = """name,side,band,count,role,quality,hp,marks
Captain,A,Guard,1,leader,3+,3,
Guard,A,Guard,9,,5+,1,
Ogre,A,,3,,4+,3,fearless
Giant,A,,1,,4+,12,
Rat,B,,20,,6+,1,"""
LION = """name,side,count,role,courage
Lord,A,1,leader,3
Knight,A,8,,3
Levy,A,12,,5
Serf,B,12,,6"""


def bands_due(game):
    return {each.unit: each.why for each in game.status().due}


def marks(game, name):
    return figure(game, name).marks


@pytest.fixture
def opr():
    return battle(OPR, "opr")


@pytest.fixture
def lion():
    return battle(LION, "lion-rampant")


def test_opr_rolls_on_the_best_quality_in_the_fight(opr):
    assert opr.check("Guard 4", dice=[3]).totals == {"holds": 10}
    opr.down("Captain")
    assert opr.check("A/Guard", dice=[4]).totals == {"shaken": 9}


@pytest.mark.parametrize(
    ("score", "modifier", "holding"),
    [(4, 0, [4, 5, 6]), (4, 1, [3, 4, 5, 6]), (5, -1, [6]), (6, -3, [6]), (2, 3, [2, 3, 4, 5, 6])],
)
def test_opr_holds_on_quality_with_plain_numbers_and_honours_naturals(score, modifier, holding):
    how = {"rules": "opr", "score": score, "modifiers": [f"{modifier:+}"]}
    report = morale.roll(6, dice=range(1, 7), **how)
    assert [line.dice[0] for line in report.rulings if line.result == "holds"] == holding
    assert morale.odds(**how)["holds"] == Fraction(len(holding), 6)


def test_opr_is_due_after_each_new_loss_at_half_or_fewer(opr):
    opr.down("4 Guard")
    assert not due(opr)
    for _ in range(2):
        opr.down("1 Guard")
        opr.hit("Captain", 1)
        assert bands_due(opr) == {"Guard": "at half strength"}
        opr.check(dice=[6])
        assert not opr.next().status.due
    opr.down("1 Guard")
    opr.down("1 Guard")
    assert len(opr.check(dice=[6]).rulings) == 1


def test_an_opr_band_of_one_counts_its_hit_points(opr):
    opr.hit("Giant", 5)
    assert not due(opr)
    for _ in range(2):
        opr.hit("Giant", 1)
        assert list(due(opr)) == ["Giant"]
        opr.check(dice=[6])
        opr.hit("Giant", 0)
        assert not due(opr)


@pytest.mark.parametrize(
    ("losses", "when", "result", "state"),
    [
        (10, [], "shaken", "fighting"),
        (9, ["lost-melee"], "shaken", "fighting"),
        (10, ["lost-melee"], "routs", "fleeing"),
    ],
)
def test_an_opr_failure_shakes_but_routs_at_half_after_a_lost_melee(
    opr, losses, when, result, state
):
    opr.down("Rat", losses)
    report = seated(opr, "B").check("Rat", when=when, dice=[5])
    assert (report.totals, report.status.due) == ({result: 20 - losses}, [])
    assert (figure(opr, "Rat 20").state, marks(opr, "Rat 20")) == (
        state,
        ["shaken"] * (result == "shaken"),
    )


def test_a_shaken_opr_unit_fails_with_no_die_until_it_is_rallied(opr):
    player = seated(opr, "B")
    opr.down("Rat", 10)
    player.check(dice=[1])
    opr.down("Rat", 1)
    assert results(player.check(dice=[])) == ["shaken"]
    assert results(player.check("Rat", when="lost-melee", dice=[])) == ["routs"]
    opr.undo()
    with pytest.raises(morale.Forbidden):
        player.minus("Rat", marks="shaken")
    assert not player.rally("Rat").rulings
    assert (marks(opr, "Rat 20"), results(opr.check("Rat", dice=[6]))) == ([], ["holds"])


def test_a_fearless_opr_unit_holds_after_all_on_4_or_more_even_when_shaken(opr):
    assert results(opr.check("Ogre", dice=[3, 4])) == ["holds"]
    assert results(opr.check("Ogre", dice=[3, 3])) == ["shaken"]
    opr.down("2 Ogre")
    assert results(opr.check(when="lost-melee", dice=[4])) == ["holds"]
    assert marks(opr, "Ogre 3") == ["fearless", "shaken"]
    assert results(opr.check("Ogre", when="lost-melee", dice=[3])) == ["routs"]
    odds = morale.odds(rules="opr", score=4, when=["fearless", "lost-melee", "half-strength"])
    assert odds == {"holds": Fraction(3, 4), "shaken": 0, "routs": Fraction(1, 4)}


def test_fearless_counts_only_if_all_in_the_fight_have_it(opr):
    opr.plus("Guard 1-9", marks="fearless")
    assert results(opr.check("Captain", dice=[1])) == ["shaken"]
    opr.down("Captain")
    assert results(opr.check("Guard 1", dice=[6])) == ["holds"]


def test_lion_rampant_counts_a_bands_own_losses_and_is_due_after_each(lion):
    lion.down("10 Levy")
    lion.check(skip=True)
    lion.down("1 Knight")
    lion.down("2 Knight")
    assert bands_due(lion) == {"Knight": "casualty"}
    [line] = lion.check(dice=[3, 3]).rulings
    assert (line.shift, line.result, due(lion)) == ("-3", "holds", {})
    lion.down("4 Knight")
    assert lion.check(dice=[5, 5]).rulings[0].shift == "-7"


@pytest.mark.parametrize(
    ("losses", "when", "mark", "dice", "result"),
    [
        (2, [], "", [3, 4], "holds"),
        (2, [], "", [3, 3], "battered"),
        (2, ["leader-near"], "", [3, 3], "holds"),
        (2, [], "half-points", [3, 4], "battered"),
        (2, [], "", [1, 2], "battered"),
        (2, [], "", [1, 1], "routs"),
        (7, ["leader-near"], "half-points", [3, 3], "routs"),
    ],
)
def test_lion_rampant_courage(lion, losses, when, mark, dice, result):
    lion.set("A", marks=mark)
    lion.down("Levy", losses)
    assert results(lion.check(when=when, dice=dice)) == [result]
    last = figure(lion, "Levy 12")
    assert ("battered" in last.marks, last.state) == (
        result == "battered",
        "fleeing" if result == "routs" else "fighting",
    )


def test_lion_rampant_odds():
    odds = morale.odds(rules="lion-rampant", score=4, when=["figures-lost=3"])
    assert odds == {
        "holds": Fraction(21, 36),
        "battered": Fraction(12, 36),
        "routs": Fraction(3, 36),
    }


def test_every_lion_rampant_band_tests_each_time_that_a_leader_is_lost(lion):
    add(lion, "name,side,role,courage\nLady,A,leader,3")
    lion.down("Lord")
    assert set(bands_due(lion)) == {"Knight", "Levy", "Lady"}
    assert lion.check(dice=[6] * 6).summary == "3 units hold"
    lion.set("Lady", state="fleeing")
    assert bands_due(lion) == dict.fromkeys(["Knight", "Levy"], "leader down or deserted")


def test_a_battered_band_rallies_only_by_a_rally_test_and_loses_a_figure_when_it_fails(lion):
    lion.down("1 Levy")
    lion.check(dice=[2, 2])
    assert not due(lion)
    with pytest.raises(morale.Illegal, match="no rally"):
        lion.rally("Levy")
    lion.down("1 Levy")
    assert (results(lion.check(dice=[6, 6])), marks(lion, "Levy 12")) == (["holds"], ["battered"])
    lion.next()
    assert bands_due(lion) == {"Levy": "rally test"}
    report = lion.check(dice=[3, 3])
    assert (report.totals, report.rulings[0].lost, report.status.due) == (
        {"battered": 10},
        "Levy 3",
        [],
    )
    assert figure(lion, "Levy 3").state == "down"
    lion.next()
    [line] = lion.check(dice=[4, 4]).rulings
    assert (line.shift, line.result, marks(lion, "Levy 12")) == ("-3", "holds", [])
    assert not lion.next().status.due


def test_a_band_marked_by_hand_has_not_begun_the_turn_battered(lion):
    lion.next()
    assert not lion.plus("Levy", marks="battered").status.due
    assert lion.next().status.due


def test_a_loss_that_is_taken_back_is_no_cause_and_a_later_one_is(lion):
    lion.down("1 Levy")
    lion.check(dice=[6, 6])
    lion.down("Levy 2")
    assert not lion.set("Levy 1-2", state="fighting").status.due
    assert lion.down("Levy 1").status.due


def test_only_lasting_marks_go_on_to_the_next_fight(opr):
    opr.check("Ogre", dice=[1, 1])
    assert marks(morale.new_battle("next", from_battle=opr, side="A"), "Ogre 1") == ["fearless"]
    with pytest.raises(morale.Invalid, match="Did you mean shaken"):
        opr.set("Ogre", marks="shakn")


def house_rule(count, trigger="0", outcome=""):
    return parse(
        "mine",
        f"""format = 1\nkind = "score"\ntarget = 3\npass = "holds"\nfail = "fails"
        [counts]\nmauled = {{ {count} }}\n[triggers]\nmauled = {trigger}
        [outcomes]\nholds = {{}}\nfails = {{ {outcome} }}""",
    )


@pytest.mark.parametrize(
    ("count", "needed", "who"),
    [
        ('over = "band", lost = "1/3"', 3, {"A"}),
        ('over = "band", lost = "over 1/3"', 4, {"A"}),
        ('over = "band", lost = "40%"', 4, {"A"}),
        ('over = "band", lost = 2', 2, {"A"}),
        ('over = "side", lost = "1/3"', 6, {"A", "B"}),
        ('over = "side", of = "bands", lost = "1/2"', 9, {"B"}),
    ],
)
def test_any_share_is_counted_over_a_band_or_a_side(count, needed, who):
    game = battle("name,count\nA,9\nB,9", house_rule(count), together=True)
    game.down("A", needed - 1)
    assert not due(game)
    game.down("A", 1)
    assert set(bands_due(game)) == who


def test_a_trigger_that_fires_once_does_so_for_each_band():
    game = battle("name,count\nA,6\nB,6", house_rule('over = "band", lost = "1/3"'))
    for band in "AB":
        game.down(band, 2)
        assert [line.who for line in game.check(dice=[1]).rulings] == [band]
        assert not game.down(band, 1).status.due


def test_losses_can_be_counted_within_a_turn_and_cost_the_margin():
    count = 'over = "band", lost = "1/4", within = "turn"'
    game = battle(
        "name,count\nA,16", house_rule(count, '{ fires = "each-turn" }', 'costs = "margin"')
    )
    game.down("A", 3)
    assert not game.next().status.due
    assert not game.down("A", 3).status.due
    game.down("A", 1)
    assert game.check(dice=[5]).rulings[0].lost == "A 8-9"
    assert not game.down("A", 1).status.due


def test_the_terminal_shows_a_unit_on_one_line(cli):
    cli("new war --sample wargame")
    cli("down '3 spears'")
    cli("check --dice '3 3'")
    assert 'morale set "followers of Sir Odo" commander=NAME' in cli("down 'sir odo'")
    status = cli("status")
    assert "Marchers: 6 of 7 units in the fight" in status
    assert "Spears 9 of 12 battered, out of command under Sir Odo" in " ".join(status.split())
    assert (len(status.splitlines()) < 28, "Spears 1-3" in cli("status --figures")) == (True, True)
    assert cli.json("check --dice '1 1 1'")["unit_totals"] == {"fight": 3}


GUARD = "name,count,morale,hp,band\nCaptain,1,3,3,Guard\nGuard,9,5,1,Guard\nSpare,2,5,1,Spare"


@pytest.mark.parametrize(
    "rejoin",
    [
        lambda game: game.heal("Captain", 1),
        lambda game: game.set("Guard 1", state="fighting"),
        lambda game: game.set("Spare 1", band="Guard"),
        lambda game: add(game, "name,morale,band,side\nRecruit,5,Guard,Roster"),
    ],
)
def test_one_who_joins_a_shaken_unit_brings_no_check_and_no_cure(rejoin):
    game = battle(GUARD, "opr")
    game.hit("Captain", 3)
    game.down("7 guard")
    assert results(game.check(dice=[1])) == ["shaken"]
    rejoin(game)
    assert not [name for name in due(game) if name != "Spare 2"]
    assert results(game.check("Guard 9", dice=[])) == ["shaken"]  # with no die


@pytest.mark.parametrize("rules", ["opr", "lion-rampant"])
def test_a_healed_figure_does_not_bring_back_a_mark_that_its_unit_has_lost(rules):
    game, mark = battle(GUARD, rules), {"opr": "shaken", "lion-rampant": "battered"}[rules]
    game.set("Guard", marks=mark)
    game.hit("Captain", 3)
    game.next()
    game.rally("Guard") if rules == "opr" else game.check("Guard", dice=[6, 6])
    game.heal("Captain", 3)
    assert figure(game, "Captain").marks == []


def test_the_autopilot_rolls_once_for_a_unit_unless_told_otherwise():
    for together, dice in ((None, [3]), (False, [3, 3])):
        game = battle(GUARD, "opr", together=together)
        game.set("Spare", orders="unable")
        game.next()
        assert len(game.check(dice=dice).rulings) == len(dice)


def test_the_kings_guard_is_not_the_king():
    roster = "name,count,morale\nGoblin King,1,\nKing's Guard,2,7 (9 with king)"
    game = battle(roster, "bx")
    assert figure(game, "King's Guard 1").score == 9
    game.down("Goblin King")
    assert figure(game, "King's Guard 1").score == 7
