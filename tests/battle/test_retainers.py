"""B/X loyalty and reactions."""

from fractions import Fraction

import pytest

import morale
from tests.kit import battle, due, figure, results

ROSTER = """name,side,role,count,morale,loyalty,modifiers
Hero,Party,leader,1,,,
Torch,Party,hireling,2,,7,
Sellsword,Party,hireling,1,8,7,+2
Goblin,Monsters,,3,7,,+1
Wolf,Monsters,,2,8,,
"""


def test_a_retainer_rolls_its_loyalty_alone_and_only_on_request():
    game = battle(ROSTER, "bx")
    game.down("Hero")
    assert list(due(game)) == ["Sellsword"]
    assert results(game.check("Torch", dice=[3, 4, 4, 4])) == ["holds", "flees"]
    assert results(game.check("Torch 1", when="after-adventure", dice=[4, 4])) == ["quits"]


def test_loyalty_has_no_limit_on_modifiers_and_no_end_to_checks():
    game = battle(ROSTER, "bx")
    for _ in range(3):
        assert results(game.check("Torch 1", modifiers="+4", dice=[5, 6])) == ["holds"]
    assert results(game.check("Torch 1", dice=[5, 6])) == ["flees"]


def test_loyalty_and_morale_never_share_a_modifier():
    game = battle(ROSTER, "bx", "bx-loyalty")
    assert [each.who for each in game.check("Party", modifiers="+1", dice=[1, 1]).rulings] == [
        "Sellsword"
    ]
    assert results(game.check("Sellsword", rules="bx-loyalty", dice=[4, 4])) == ["flees"]


def test_loyalty_is_nudged_in_one_action():
    game = battle(ROSTER, "bx")
    game.plus("Torch 1", loyalty=1)
    assert (figure(game, "Torch 1").loyalty, figure(game, "Torch 1").morale) == (8, None)


REACTIONS = ["attacks", *["hostile"] * 3, *["uncertain"] * 3, *["indifferent"] * 3, "friendly"]


@pytest.mark.parametrize("shift", [-2, 0, 2])
@pytest.mark.parametrize("total", range(2, 13))
def test_one_reaction_for_the_whole_group(total, shift):
    game = battle(ROSTER, "bx")
    report = game.check("Monsters", rules="bx-reaction", modifiers=f"{shift:+}", dice=[f"={total}"])
    assert results(report) == [REACTIONS[min(max(total + shift, 2), 12) - 2]]
    assert {each.state for each in report.status.figures} == {"fighting"}


def test_a_reaction_is_never_rolled_in_place_of_morale():
    game = battle(ROSTER, "bx", "bx-reaction", without=["autopilot"])
    with pytest.raises(morale.Illegal, match="no morale score"):
        game.check("Hero")


def test_both_need_no_battle():
    assert morale.odds(rules="bx-reaction")["uncertain"] == Fraction(16, 36)
    assert results(morale.roll(5, rules="bx-reaction", dice=[6, 6])) == ["friendly"]
    assert morale.odds(rules="bx-loyalty", score=7, when="after-adventure")["quits"] == Fraction(
        15, 36
    )
