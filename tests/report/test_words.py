from fractions import Fraction

import pytest

import morale
from morale.base.text import percent
from morale.report.chances import bars
from morale.rules.counts import Spread
from tests.kit import ABBEY_DICE, battle


def test_a_ruling_itemises_its_modifiers_and_says_the_outcome():
    [line] = morale.roll(
        rules="hirelings", when=["outnumbered"], modifiers=["bard"], dice=[1]
    ).rulings
    assert str(line) == "Figure rolls 1 +1 (ulterior motive, outnumbered; bard +1): switches sides"
    [line] = morale.roll(rules="bx", score=7, modifiers=["-3"], dice=[2, 4]).rulings
    assert line.roll == "rolls 2+4=6"
    assert line.why == "modifier -3, kept within 2 +1; score 7, so needs 5 or less, missed by 1"


@pytest.mark.parametrize(
    ("chance", "words"), [(0, "0%"), (1e-9, "<1%"), (1 / 3, "33%"), (0.9999, ">99%"), (1, "100%")]
)
def test_a_percentage_never_hides_a_possibility(chance, words):
    assert percent(chance) == words


def test_bars_gather_the_tails_and_lose_nothing():
    spread = Spread([0, 1, 1, 300, 400, 297, 1, 0], 1000)
    assert bars(spread) == [
        ("1-3", Fraction(302, 1000)),
        ("4", Fraction(2, 5)),
        ("5-6", Fraction(298, 1000)),
    ]
    assert [label for label, _ in bars(spread, most=2)] == ["1-4", "5-6"]


def test_the_report_tells_the_battle_by_turns_and_leaves_out_what_was_undone():
    raid = battle()
    raid.hit("Viking 8", 3)
    raid.down("Abbot")
    raid.undo()
    raid.call("Vikings", dice=ABBEY_DICE)
    report = raid.export().decode()
    assert "### Turn 1\n\n- Viking 8: hit for 3.\n- Abbey calls" in report
    assert "| Viking 8 | rolls 4 | honest, wounded | runs away |" in report
    assert "**9 stay, 4 run, 2 switch.**" in report
    assert "| Turncoats | Viking 14-15 |" in report


def test_the_referee_announces_what_follows_from_an_action():
    game = battle("name,side,count,hp\nA,X,2,4\nB,Y,2,4")
    assert game.set("A 1", wounds=4).happened[1:] == ["Down: A 1.", "X: outnumbered, half lost."]
    assert game.heal("A 1", 1).happened == ["A 1: healed by 1. Up again: A 1."]
