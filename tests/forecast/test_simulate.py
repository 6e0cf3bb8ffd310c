from math import sqrt

import pytest

import morale
from tests.kit import ABBEY, battle, house
from tests.oracles import optimum, plain_melee

HEAD = "name,side,count,role,hp,dx,damage,armour,modifiers,wounds,hexes\n"


def eight(modifier, *rules):
    roster = f"{HEAD}H,A,8,hireling,12,11,2d6,2,{modifier:+},,\nT,B,8,,12,11,2d6,2,,,"
    return battle(roster, *rules)


MIXED = f"""{HEAD}Giant,A,1,leader,25,4,3d6,1,,,3
Weak,A,2,hireling,3,17,1d6-2,0,-1,,
Hurt,A,3,hireling,10,11,2d6,2,+1,7,
Orc,B,2,,9,11,1d6+2,1,,,
Elf,B,2,,8,14,1d6,0,,2,"""
MIXED_MEN = [
    (0, 25, 4, 3, 0, 1, None, 0, 3),
    *[(0, 3, 17, 1, -2, 0, -1)] * 2,
    *[(0, 10, 11, 2, 0, 2, 1, 7)] * 3,
    *[(1, 9, 11, 1, 2, 1)] * 2,
    *[(1, 8, 14, 1, 0, 0, None, 2)] * 2,
]
GIANTS = f"{HEAD}Giant,A,2,,30,9,3d6+3,0,,,\nWyrm,B,1,,50,12,2d6+2,1,,,\nMan,B,1,,12,12,2d6,0,,,"
GIANTS_MEN = [*[(0, 30, 9, 3, 3, 0)] * 2, (1, 50, 12, 2, 2, 1), (1, 12, 12, 2, 0, 0)]


@pytest.mark.parametrize(
    ("roster", "men", "policy"),
    [
        (GIANTS, GIANTS_MEN, "never"),
        *((ABBEY, plain_melee.ABBEY, policy) for policy in ("contact", "turn-2")),
        *(
            (MIXED, MIXED_MEN, policy)
            for policy in ("never", "contact", "outnumbered", "half", "turn-1")
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_the_fast_simulator_agrees_with_the_plain_loop(roster, men, policy):
    game, battles = battle(roster), 60_000 // len(men)
    employer, caller = (side.name for side in game.status().sides)
    fast = game.simulate(employer, policy, 40_000, seed=1).wins[caller]
    slow = plain_melee.callers_share(men, policy, battles)
    assert 0.03 < slow < 0.97
    assert abs(fast - slow) < 3.5 * sqrt(slow * (1 - slow) * (1 / battles + 1 / 40_000))


@pytest.mark.parametrize(
    ("modifier", "reference"),
    [
        (0, [0.49, 0.94, 0.64, 0.75]),
        (1, [0.49, 0.81, 0.63, 0.71]),
        (2, [0.49, 0.49, 0.61, 0.66]),
    ],
)
def test_the_reference_figures_and_that_best_is_never_a_point_behind(modifier, reference):
    """The figures are from the plain loop."""
    policies = ["never", "contact", "outnumbered", "half", "turn-1", "turn-2", "best"]
    wins = [eight(modifier).simulate("A", each, 40_000, seed=1).wins["B"] for each in policies]
    assert wins[:4] == pytest.approx(reference, abs=0.015)
    assert wins[-1] > max(wins) - 0.01


@pytest.mark.parametrize("modifier", [1, 2, 3])
def test_best_is_within_a_point_of_the_exact_optimum(modifier):
    now, waiting = optimum.solve(size=3, hp=5, modifier=modifier)
    game = battle(f"{HEAD}H,A,3,hireling,5,11,1d6,0,+{modifier},,\nT,B,3,,5,11,1d6,0,,,")
    assert game.simulate("A", "contact", 100_000, 1).wins["B"] == pytest.approx(now, abs=0.005)
    best = game.simulate("A", "best", 100_000, 1).wins["B"]
    assert best == pytest.approx(max(now, waiting), abs=0.01)


def test_injury_makes_the_quick_the_favourites_over_the_strong():
    game = battle(f"{HEAD}Big,A,6,,15,10,3d6,0,,,\nQuick,B,6,,10,14,1d6+2,0,,,")
    assert game.simulate("A", "never", seed=1).wins["B"] == pytest.approx(0.60, abs=0.015)


def test_the_same_seed_gives_the_same_result_and_progress_adds_up():
    steps = []
    first, again, other = (
        battle().simulate("Vikings", "turn-1", 9_000, s, steps.append) for s in (1, 1, 2)
    )
    assert first == again != other
    assert sum(steps) == 27_000
    assert sum(first.wins.values()) + first.draws == pytest.approx(1)


def test_it_plays_the_battles_own_chart():
    loyal = house("hirelings", 'state = "fleeing", ', "")
    assert eight(0, loyal).simulate("A", "contact", seed=1).wins["B"] == pytest.approx(
        0.5, abs=0.015
    )


def test_it_starts_from_the_battle_as_it_stands():
    game = eight(0)
    game.down("4 H")
    game.set("H", attitude=1)
    assert game.simulate("A", "half", 1_000, 1).wins == {"B": 1, "A": 0}
    with pytest.raises(morale.Illegal, match="Contact is over"):
        game.simulate("A", "contact")


def test_a_fight_that_nobody_can_win_is_a_draw():
    assert battle("name,side,armour\nX,A,99\nY,B,99").simulate("A", "never", 50).draws == 1


def test_it_says_what_it_assumes():
    game = battle("name,side,role,hp,dx\nX,A,hireling,9,9\nY,B,hireling,9,9")
    said = " ".join(game.simulate("A", "never", 10).assumes)
    assert all(words in said for words in ("no map", "damage 2d6 and armour 0", "X, Y", "unspent"))


def test_it_needs_two_sides():
    with pytest.raises(morale.Illegal, match="A, B and C"):
        battle("name,side\nX,A\nY,B\nZ,C").simulate("A")
