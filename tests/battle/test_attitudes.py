"""Secret attitudes and temptations. The charts here are written out from the rules."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import morale
from morale.battle import actions
from morale.battle.log import Log
from morale.referee.referee import Referee
from tests.kit import add, battle, figure, house, results, seated

N, R, S, W = "no-effect", "runs-away", "surrenders", "switches"
DEEDS = {
    "contact": [R, R, N, N, N, N],
    "outnumbered": [W, W, R, N, N, N],
    "wounded": [S, S, R, R, N, N],
    "half": [W, R, R, R, R, N],
    "treasure": ["steals"] * 2 + ["faithful"] * 4,
    "helpless": ["stabs", "deserts"] + ["faithful"] * 4,
    "claim": ["lied"] * 2 + ["faithful"] * 4,
}
SHIFTS = {"hostile-race": -2, "sex-appeal-botched": -1, "": 0, "charisma": 1, "triple-pay": 2}
PARTY = "name,side,role,modifiers\nBoss,Party,leader,{}\nGrim,Party,hireling,\nOrc,Orcs,,"


def tested(entries, column, draw):
    """One secret test with the referee's die fixed. Also gives how many sides that die had."""
    game, sides = Referee("test", Log(entries)), []
    game.services = game.services._replace(die=lambda n: sides.append(n) or draw)
    if column in ("treasure", "helpless", "claim"):
        action = actions.Tempt("Grim", column, id=f"test {len(entries)}")
    else:
        when = [f"{name}={int(name == column)}" for name in list(DEEDS)[:4]]
        action = actions.Check("Grim", "hirelings", when, id=f"test {len(entries)}")
    return game, results(game.act(action))[0], sides[0]


tested.__test__ = False


def branches(entries, column):
    """Each deed with its chance, and the log after it with Grim back in the party."""
    faces = tested(entries, column, 1)[2]
    after, chances = {}, Counter()
    for draw in range(1, faces + 1):
        game, deed, _ = tested(entries, column, draw)
        chances[deed] += Fraction(1, faces)
        # The stored entry is the same whichever face was drawn.
        assert after.setdefault(deed, game).view().log.entries == game.view().log.entries
    for deed, game in after.items():
        game.set("Grim", state="fighting", side="Party", role="hireling")
        yield deed, chances[deed], game.view().log.entries


@pytest.mark.parametrize("modifier", SHIFTS)
def test_three_secret_tests_have_the_odds_of_one_hidden_roll(modifier):
    odds = Counter()

    def walk(entries, columns, deeds, chance):
        if len(columns) == 3:
            odds[columns, deeds] += chance
            return
        for column in DEEDS:
            for deed, share, after in branches(entries, column):
                walk(after, (*columns, column), (*deeds, deed), chance * share)

    walk(battle(PARTY.format(modifier), secret=True).view().log.entries, (), (), 1)
    hidden = Counter()
    for columns, face in product(product(DEEDS, repeat=3), range(1, 7)):
        row = min(max(face + SHIFTS[modifier], 1), 6)
        hidden[columns, tuple(DEEDS[column][row - 1] for column in columns)] += Fraction(1, 6)
    assert odds == hidden


def test_the_rules_own_example():
    entries = battle(PARTY.format(""), secret=True).view().log.entries
    game, deed, _ = tested(entries, "outnumbered", 5)
    grim = figure(game, "Grim")
    assert (deed, grim.may_be, grim.known, grim.attitude) == (
        N,
        [4, 5, 6],
        "honest or better",
        None,
    )
    assert grim.deeds == ["stays (outnumbered) in fight 1"]
    game.onward(keep="Party")
    game.hit("Grim", 1)
    assert game.odds("Party").expected()[R] == Fraction(1, 3)


def test_a_secret_ruling_shows_no_die_and_takes_none():
    game = battle(PARTY.format(""), secret=True)
    with pytest.raises(morale.Invalid, match="secret.*no real dice"):
        game.call("Party", dice=[4])
    ruling = game.call("Party", dice="ask").json()["rulings"][0]
    assert (ruling["dice"], ruling["why"]) in [
        ([], "mediocre or better"),
        ([], "ulterior motive or worse"),
    ]


def test_an_open_die_outside_what_is_known_is_rolled_again():
    entries = battle(PARTY.format(""), secret=True).view().log.entries
    game = tested(entries, "outnumbered", 6)[0]
    game.options(secret=False)
    assert results(game.call("Party", dice=[1, 3, 4])) == [N]
    assert (figure(game, "Grim").attitude, figure(game, "Grim").may_be) == (4, [4])


def test_terms_of_hire_outlast_the_leader_but_pay_moves_the_attitude():
    game = battle(PARTY.format("charisma"))
    assert results(game.tempt("Grim", "treasure", dice=[2])) == ["faithful"]
    game.remove("Boss")
    assert figure(game, "Grim").known == "mediocre"
    assert results(game.tempt("Grim", "helpless")) == ["faithful"]
    add(game, "name,side,role,modifiers\nOgre,Party,leader,hostile-race")
    assert results(game.call("Party")) == [N]
    game.plus("Grim", modifiers="triple-pay")
    assert figure(game, "Grim").known == "reliable"


@pytest.mark.parametrize("when, face", list(product(list(DEEDS)[4:], range(1, 7))))
def test_every_temptation(when, face):
    game, deed = battle(PARTY.format("")), DEEDS[when][face - 1]
    assert results(game.tempt("hirelings", when, dice=[face])) == [deed]
    grim, now = figure(game, "Grim"), game.status()
    assert grim.state == ("fleeing" if deed in ("steals", "deserts") else "fighting")
    assert grim.side == ("Orcs" if deed == "stabs" else "Party")
    assert (now.turn, now.sides[0].called) == (0, False)


def test_one_who_stabs_with_no_enemy_about_becomes_one():
    game = battle("name,side,role\nBoss,Party,leader\nGrim,Party,hireling")
    game.tempt("Grim", "helpless", dice=[1])
    assert figure(game, "Grim").side == "Enemies of Party"


def test_an_edited_chart_of_temptations_leaves_the_call_alone():
    mine = house(
        "temptations", '"mediocre",        cells = ["faithful"', '"mediocre", cells = ["steals"'
    )
    game = battle(PARTY.format(""), mine)
    assert results(game.tempt("Grim", "treasure", dice=[3])) == ["steals"]
    assert game.status().call == "hirelings"


@pytest.mark.parametrize(
    "seat, who, when, words",
    [
        ("Party", "Boss", "claim", "only a hireling"),
        ("Party", "Grim", "gold", "treasure, helpless or claim"),
        ("Orcs", "Grim", "claim", "for Party or the host"),
    ],
)
def test_a_temptation_that_cannot_be_made_changes_nothing(seat, who, when, words):
    game = battle(PARTY.format(""))
    with pytest.raises(morale.Refusal, match=words):
        seated(game, seat).tempt(who, when)
    assert game.status().entries == 1


def test_what_is_known_goes_into_another_battle_and_through_a_spreadsheet():
    entries = battle(PARTY.format("charisma"), secret=True).view().log.entries
    game = tested(entries, "outnumbered", 6)[0]
    game.remove("Boss")
    copied = morale.new_battle("next", from_battle=game, side="Party")
    for each in (copied, battle(game.export("csv").decode())):
        grim = figure(each, "Grim")
        assert (grim.may_be, grim.known, len(grim.deeds)) == ([3, 4, 5, 6], "honest or better", 1)
    assert copied.status().secret
