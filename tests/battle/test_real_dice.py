"""Typing real dice, and mending them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import morale
from morale.battle import actions as do
from morale.report.question import rolls_ahead
from tests.kit import ABBEY_DICE, battle, due, figure, results, seated

MOB = "name,count,temper,orders,hp,wounds\nMob,3,panicked,unwilling,6,2"
BANDS = "name,count,morale,orders\nOrc,2,7,unable\nWolf,2,7,"


def called():
    raid = battle()
    raid.hit("Viking 8", 3)
    raid.call("Vikings", dice=ABBEY_DICE)
    return raid


def test_the_last_die_of_a_call_is_mended_alone_and_the_log_shows_both():
    raid = called()
    before = raid.status().figures
    report = raid.correct("Viking 15", [5])
    assert report.summary == "10 stay, 4 run, 1 switches sides"
    assert [f.name for f in report.status.figures if f not in before] == ["Viking 15"]
    viking = figure(raid, "Viking 15")
    assert (viking.side, viking.band, viking.role, viking.attitude) == (
        "Vikings",
        "Viking",
        "hireling",
        5,
    )
    *_, call, mended = raid.log()
    assert (call.rulings[-1].dice, mended.rulings[0].dice) == ([2], [5])
    assert mended.headline == "Viking 15: real dice mended, from 2 to 5."
    assert "| Viking 15 | rolls 5 | reliable | stays | real dice |" in raid.export().decode()
    assert "**10 stay, 4 run, 1 switches sides.**" in raid.export().decode()


def test_undo_takes_back_a_correction_and_then_the_check():
    raid = called()
    before = raid.status().figures
    raid.correct("Viking 1-2", [1, 3])
    assert raid.undo().status.figures == before
    assert not raid.undo().status.sides[0].called


@given(st.lists(st.integers(1, 6), min_size=40, max_size=40), st.data())
def test_a_mended_check_ends_as_if_the_right_dice_had_been_typed(faces, data):
    """Score checks that decide who goes on to the autopilot, whose dice can need more dice."""
    roster = "name,count,morale,orders,temper,hp,wounds\nOrc,3,7,unable,panicked,6,2\nImp,2,7,,,,"
    mended, clean = battle(roster, "mork-borg"), battle(roster, "mork-borg")
    for game in (mended, clean):
        game.down("Orc 1, Imp 1")
        game.set("Imp 1", role="leader")
        report = game.check(dice="ask", auto=False)

    def finish(game, report, next_face):
        while asked := report.waiting:
            report = game.answer(face=next_face(asked))
        return report

    supply = iter(faces)
    report = finish(mended, report, lambda _: next(supply))
    wrong = data.draw(st.sampled_from(report.rulings))
    index = data.draw(st.integers(0, len(wrong.dice) - 1))
    face = data.draw(st.sampled_from([n for n in range(1, 7) if n != wrong.dice[index]]))
    report = mended.act(do.Correct(wrong.who, [face], wrong.number, index))
    report = finish(mended, report, lambda _: next(supply))
    clean.answer([face for ruling in report.rulings for face in ruling.dice])
    assert mended.status().figures == clean.status().figures
    assert mended.status().due == clean.status().due
    assert morale.import_battle(mended.export("json")).status() == mended.status()


def test_a_mended_die_can_call_for_another_while_the_rest_stand():
    game = battle(MOB)
    game.next()
    game.check(dice=[3, 5, 4])
    asked = game.correct("Mob 2", [1]).waiting
    assert (asked.who, asked.why) == ("Mob 2", '"Berserk!" takes a second roll to settle it.')
    assert results(game.answer(face=2)) == ["rout", "berserk", "rout"]
    assert figure(game, "Mob 2").wounds == 1
    assert results(game.correct("Mob 2", [6])) == ["rout", "surrender", "rout"]
    assert figure(game, "Mob 2").wounds == 2


def test_a_die_is_mended_while_the_check_is_open_and_at_a_pick():
    game = battle("name,count,temper\nA,3,valiant", "fff-a")
    game.check("A", dice="ask", auto=False)
    game.answer(faces=[1, 3])
    game.answer(choose=["flight"])
    game.answer(faces=[1, 5])
    assert [option.outcome for option in game.correct("A 2", [3, 5]).waiting.options] == [
        "freeze",
        "flight",
    ]
    report = game.correct("A 1", [2, 4])  # the same two options, so the pick stands
    assert (results(report), report.waiting.who) == (["flight"], "A 2")


def test_a_die_is_mended_only_by_whoever_entered_it_and_only_until_play_moves_on():
    host = battle()
    vikings, abbey = seated(host, "Vikings"), seated(host, "Abbey")
    abbey.call("Vikings")
    host.answer(face=6)
    vikings.answer(face=6)
    vikings.answer("computer")
    for seat, name in ((abbey, "Viking 2"), (vikings, "Viking 1")):
        with pytest.raises(morale.Forbidden, match="whoever entered"):
            seat.correct(name, [5])
    for seat in (host, vikings):
        with pytest.raises(morale.Illegal, match="no real dice"):
            seat.correct("Viking 3", [6])
    vikings.correct("Viking 2", [5])
    with pytest.raises(morale.Forbidden):
        vikings.undo()
    abbey.hit("Abbot", 1)
    with pytest.raises(morale.Illegal, match="moved on"):
        host.correct("Viking 2", [4])


def test_mending_a_real_die_never_rolls_the_computers_again():
    game = battle(MOB, seed=None)
    game.check("Mob 1", dice="ask")
    game.answer(face=1)
    [_, second] = game.answer("computer").rulings[0].dice
    for _ in range(5):
        assert game.correct("Mob 1", [3]).rulings[0].dice == [3]
        assert game.correct("Mob 1", [2]).rulings[0].dice == [2, second]


@pytest.mark.parametrize(
    ("who", "dice", "said"),
    [
        ("Orc", [4], "all of the 2d6"),
        ("Orc", [0, 1], "no 0"),
        ("Orc", [1, 2, 3], "Too many"),
        ("Orc, Wolf", [1, 2], "none for Wolf"),
        ("Orc", [3, 3], "nothing to mend"),
    ],
)
def test_a_bad_correction_changes_nothing(who, dice, said):
    game = battle(BANDS, "bx")
    before = game.check("Monsters", dice=[3, 3, 3, 3]).status
    with pytest.raises(morale.Refusal, match=said):
        game.correct(who, dice)
    assert game.status() == before


@pytest.mark.parametrize(
    ("dice", "rolled"),
    [
        ([8, 5], [[8], [5]]),
        (["=5", "=3"], [[5], [3]]),
        ([9, 3, 2], [[9], [3, 2]]),
        ([3, 2, "=6"], [[3, 2], [6]]),
    ],
)
def test_two_dice_can_be_typed_as_their_total(dice, rolled):
    report = battle(BANDS, "bx").check("Monsters", dice=dice)
    assert [line.dice for line in report.rulings] == rolled
    assert results(report) == ["holds" if sum(each) <= 7 else "flees" for each in rolled]


def test_numbers_that_could_be_faces_are_totals_only_if_one_stands_alone():
    assert morale.roll(rules="bx", score=4, dice=[5]).rulings[0].roll == "rolls 5 in all"
    for dice, said in (
        ([3, 4], "typed as =5"),
        ([3, "=4", 1, 1], "not a total"),
        (["=1", 9], "make 1"),
    ):
        with pytest.raises(morale.Invalid, match=said):
            battle(BANDS, "bx").check("Monsters", dice=dice)


def test_a_handful_need_not_finish_the_check():
    raid = battle()
    raid.call("Vikings", dice="ask")
    assert raid.answer(faces=[6, 6, 5]).waiting.who == "Viking 4"
    with pytest.raises(morale.Invalid, match="Too many"):
        raid.answer(faces=[6] * 13)


def test_a_die_meant_for_another_place_in_the_check_is_refused():
    raid = battle()
    first = raid.call("Vikings", dice="ask").waiting.at
    raid.act(do.Answer(face=6, at=first))
    with pytest.raises(morale.Illegal, match="now waits on Viking 2"):
        raid.act(do.Answer(face=1, at=first))
    raid.undo()
    raid.call("Vikings", dice="ask")
    with pytest.raises(morale.Illegal, match="moved on"):
        raid.act(do.Answer(face=1, at=first))


def test_the_rulebook_makes_every_pick_with_real_dice_too():
    game = battle("name,count,temper\nA,3,valiant", "fff-a")
    game.check("A", dice="ask", auto=False)
    game.answer(faces=[1, 3])
    game.answer(auto=True)
    assert results(game.answer(faces=[3, 5, 5, 1])) == ["fight", "freeze", "fight"]


def test_typed_dice_are_marked_in_the_log(cli):
    cli("new x -", MOB)
    assert [r["real"] for r in cli.json("check mob1 --dice 3")["rulings"]] == [True]
    assert [r["real"] for r in cli.json("check mob2")["rulings"]] == [False]
    cli("undo")
    assert "Surrender!" in cli("correct mob1 --dice 5")
    assert cli("log").count("[real dice]") == 2


def test_the_dice_ahead_say_which_faces_call_for_more_and_stop_where_a_ruling_could_matter():
    game = battle(
        BANDS.replace("morale", "morale,temper").replace("7,", "7,panicked,"), "mork-borg"
    )
    game.down("Orc 1, Wolf 1")
    game.check(dice="ask")
    orc, wolf = rolls_ahead(game.view())
    [(failing, second)] = orc.throw.then
    assert (wolf.who, failing, second.number, second.then) == ("Wolf 2", [8, 9, 10, 11, 12], 1, [])
    game.answer(faces=[1, 1, 1, 1])
    [autopilot] = rolls_ahead(game.view())
    assert [totals for totals, _ in autopilot.throw.then] == [[1, 2]]
    assert not due(game)
