from contextlib import suppress
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import morale
from morale.battle import actions as do
from morale.battle.figure import Stats
from morale.battle.log import Log
from morale.referee.referee import Referee
from morale.referee.store import Store
from tests.kit import ABBEY_DICE, add, battle, figure, results, rows, save

ROSTER = """name,side,count,role,hp,morale,temper,orders
Chief,A,1,leader,6,9,valiant,
H,A,3,hireling,4,7,panicked,unwilling
T,B,5,,3,6,frightened,unable
"""
WHO = st.sampled_from(["Chief", "H", "H 1", "H 2", "T", "T 1", "1 T", "A", "Rat"])
DICE = st.sampled_from(["computer", "computer", "ask", [3], [1, 5]])
VALUES = [
    {"side": "C"},
    {"band": "Odd"},
    {"state": "fleeing"},
    {"hp": 1},
    {"side": "B"},
    {"orders": ""},
    {"temper": "shaken"},
]
ACTIONS = st.one_of(
    st.builds(do.Next),
    st.builds(do.Hit, WHO, st.integers(0, 4)),
    st.builds(do.Heal, WHO, st.integers(1, 4)),
    st.builds(do.Down, WHO),
    st.builds(do.Rally, WHO),
    st.builds(do.Set, WHO, st.sampled_from(VALUES)),
    st.builds(do.Add, st.just(rows("name,side,morale\nRat,B,5"))),
    st.builds(do.Check, st.none() | WHO, dice=DICE, auto=st.booleans(), skip=st.booleans()),
    st.builds(do.Check, WHO, when=st.just(["cornered"])),
    st.builds(do.Call, st.just("A"), dice=DICE),
    st.builds(do.Answer, face=st.integers(1, 6)),
    st.builds(do.Answer, dice=st.just("computer"), auto=st.just(True)),
    st.builds(do.Remove, WHO),
    st.builds(do.Check, st.none() | WHO, st.sampled_from(["fff-b", "bx", "hirelings"])),
    st.builds(do.SetOptions, rules=st.just(["fff-a"])),
    st.builds(do.SetOptions, without=st.sampled_from([["call"], ["autopilot"]])),
    st.builds(do.Undo),
    st.builds(do.Redo),
)
RULES = [[], ["fff-a", "bx"], ["fff-b", "mork-borg"], ["bx-autopilot"], ["adnd-1e"]]
NAMES = map(str, count())


def seen(status):
    return replace(status, entries=0)


@settings(max_examples=60)
@given(st.sampled_from(RULES), st.booleans(), st.lists(ACTIONS, min_size=15, max_size=30))
def test_reopening_gives_the_same_state_and_undo_restores_the_one_before(rules, together, actions):
    name, live = next(NAMES), battle(ROSTER, *rules, together=together)
    save(name, live)
    live.name, saved = name, Referee(name, Store(), seed=1)
    past, future, now = [], [], live.status()
    for action in actions:
        before = now
        with suppress(morale.Refusal):
            live.act(action)
        with suppress(morale.Refusal):
            saved.act(action)
        now = live.status()
        assert morale.open_battle(name).status() == now
        if now.entries == before.entries:
            assert now == before
        elif isinstance(action, do.Undo):
            assert seen(now) == seen(past.pop())
            future.append(before)
        elif isinstance(action, do.Redo):
            assert seen(now) == seen(future.pop())
            past.append(before)
        else:
            future.clear()
            past += [] if before.waiting else [before]
    copy = morale.import_battle(saved.export("json"))
    assert (copy.status(), copy.log()) == (now, saved.log())


def test_a_check_answered_die_by_die_is_undone_whole_and_stays_in_the_log():
    raid = battle()
    before = seen(raid.status())
    raid.call("Vikings", dice="ask")
    for face in ABBEY_DICE:
        report = raid.answer(face=face)
    assert report.totals == {"no-effect": 13, "switches": 2}
    raid.undo()
    assert seen(raid.status()) == before
    assert [line.dice[0] for t in raid.log() if t.undone for line in t.rulings] == ABBEY_DICE
    raid.redo()
    assert figure(raid, "Viking 15").side == "Abbey"


def test_an_open_check_takes_only_its_answers():
    raid = battle()
    raid.call("Vikings", dice="ask")
    for attempt in (raid.next, lambda: raid.hit("Sigurd", 1), lambda: raid.check("Sigurd")):
        with pytest.raises(morale.Illegal, match="still open"):
            attempt()


def test_a_mistyped_die_can_be_taken_back_alone():
    game = battle("name,count\nA,3")
    game.check("A", dice="ask")
    game.answer(face=1)
    game.answer(face=1)
    assert game.act(do.Undo(die=True)).waiting.who == "A 2"
    assert results(game.answer(dice=[3, 5])) == ["charge", "yield", "stand-fast"]


@pytest.mark.parametrize(
    ("dice", "said"),
    [([1, 3, 1], "Too few"), ([1, 3, 1, 1, 1], "Too many"), ([1, 3, 7, 1], "no 7")],
)
def test_wrong_dice_record_nothing_even_past_a_pick(dice, said):
    game = battle("name,count,temper\nA,2,valiant", "fff-a")
    before = game.status()
    with pytest.raises(morale.Invalid, match=said):
        game.check("A", dice=dice, auto=False)
    assert game.status() == before


def test_a_pick_cannot_be_named_ahead_of_unseen_dice():
    game = battle("name,temper\nA,valiant", "fff-a", seed=None)
    with pytest.raises(morale.Invalid, match="after seeing"):
        game.check("A", choose=["fight"])


def test_a_new_action_clears_redo_and_ids_are_never_reused():
    game = battle("name\nA")
    add(game, "name\nB")
    game.undo()
    add(game, "name\nC")
    assert figure(game, "C").id == 3
    with pytest.raises(morale.Illegal, match="nothing to redo"):
        game.redo()


def test_an_action_sent_twice_acts_once():
    raid = battle()
    reports = [raid.act(do.Hit("Sigurd", 2, id="tap")) for _ in range(2)]
    assert reports[0].happened == reports[1].happened
    assert figure(raid, "Sigurd").wounds == 2


def test_an_undone_rename_leaves_no_trace():
    raid = battle()
    raid.set("Sigurd", name="Bob")
    raid.undo()
    assert raid.down("Sigurd").happened[1] == "Down: Sigurd."


def test_the_computer_once_handed_the_dice_goes_on_after_each_pick():
    game = battle("name,count,temper\nA,20,valiant", "fff-a")
    game.check("A", dice="ask", auto=False)
    report, picks = game.answer("computer"), 0
    while asked := report.waiting:
        report, picks = game.answer(choose=[asked.options[0].outcome]), picks + 1
    # Two dice ask for a pick when they fall in different thirds of the die.
    assert len(report.rulings) == 20
    assert (
        2 <= picks == sum((a - 1) // 2 != (b - 1) // 2 for a, b in (r.dice for r in report.rulings))
    )


def test_two_players_ending_the_same_turn_advance_one():
    raid = battle()
    assert [raid.act(do.Next(turn=0)).status.turn for _ in range(2)] == [1, 1]


def test_an_undo_of_something_since_overtaken_is_refused():
    raid = battle()
    entries = raid.next().status.entries
    raid.next()
    with pytest.raises(morale.Illegal, match="got there first"):
        raid.act(do.Undo(seen=entries))


def test_replay_consults_no_rule(monkeypatch):
    raid = battle()
    raid.hit("Abbot", 9)
    raid.hit("Viking 8", 3)
    raid.call("Vikings", dice=ABBEY_DICE)
    log = raid.view().log
    monkeypatch.delattr(Stats, "out_of_hp")
    monkeypatch.delattr("morale.battle.books.parse_kept")
    replayed = Log(log.entries).battle
    assert replayed.figures == log.battle.figures
    assert [replayed.figures[id].state for id in (17, 9)] == ["down", "fleeing"]


def test_asking_for_the_open_check_again_goes_on_with_it():
    raid = battle()
    raid.call("Vikings", dice="ask")
    raid.answer(face=2)
    assert raid.call("vikings", dice=[6] * 14).totals == {"no-effect": 14, "switches": 1}
    assert raid.undo().status.sides[0].hirelings == 15
