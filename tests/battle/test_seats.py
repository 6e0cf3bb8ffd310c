import pytest

import morale
from morale.battle import actions as do
from morale.battle.seats import SHARED_SCREEN
from tests.kit import ABBEY, ABBEY_DICE, battle, due, results, rows, seated


def table(*rules, **ways):
    host = battle(ABBEY, *rules, **ways)
    return host, seated(host, "Vikings"), seated(host, "Abbey")


@pytest.mark.parametrize(
    "action",
    [
        do.Hit("Abbot", 1),
        do.Hit("Sigurd, Abbot", 1),
        do.Heal("Abbot", 1),
        do.Down("Abbot"),
        do.Rally("Abbot"),
        do.Set("Abbot", {"hp": 1}),
        do.Set("Sigurd", {"side": "Abbey"}),
        do.Check("Abbot"),
        do.Check("Abbot", skip=True),
        do.Add(rows("name,side\nSpy,Abbey")),
        do.Call("Vikings", by="Abbey"),
        do.SetOptions(gm=True),
    ],
)
def test_a_side_cannot_act_for_another(action):
    host, vikings, _ = table()
    with pytest.raises(morale.Forbidden):
        vikings.act(action)
    assert host.status().entries == 1


def test_the_shared_screen_only_watches():
    with pytest.raises(morale.Forbidden):
        seated(battle(), SHARED_SCREEN).next()


def test_the_opponent_calls_and_the_employer_rolls():
    _, vikings, abbey = table()
    with pytest.raises(morale.Forbidden):
        abbey.call("Vikings", dice=[1] * 15)
    assert abbey.call("Vikings").waiting.side == "Vikings"
    for answer in (do.Answer(face=1), do.Answer(dice="computer")):
        with pytest.raises(morale.Forbidden):
            abbey.act(answer)
    assert vikings.answer(ABBEY_DICE).totals["switches"] == 2


def test_a_caller_cannot_declare_conditions_that_the_battle_counts():
    with pytest.raises(morale.Forbidden, match="overrule"):
        table()[2].call("Vikings", when=["half"])


def test_one_seats_id_never_swallows_anothers_action():
    _, vikings, abbey = table()
    vikings.act(do.Down("Sigurd", id="1"))
    with pytest.raises(morale.Illegal, match="someone else's"):
        abbey.act(do.Down("Abbot", id="1"))


def test_a_side_rolls_only_what_is_due_for_itself():
    host, vikings, _ = table()
    host.set("Sigurd, Abbot", orders="unable")
    host.next()
    assert [line.who for line in vikings.check().rulings] == ["Sigurd"]
    assert list(due(host)) == ["Abbot"]


def test_a_side_undoes_only_its_own_last_action_and_never_a_roll():
    host, vikings, abbey = table()
    vikings.hit("Sigurd", 1)
    with pytest.raises(morale.Forbidden, match="not your action"):
        abbey.undo()
    vikings.undo()
    vikings.check("Sigurd")
    with pytest.raises(morale.Forbidden, match="roll"):
        vikings.undo()
    assert host.undo().happened == ["Undone: A check for Sigurd."]


@pytest.mark.parametrize(
    ("temper", "gm", "picker"),
    [("valiant", False, 1), ("panicked", False, 2), ("panicked", True, 0)],
)
def test_a_pick_waits_for_whoever_makes_it(temper, gm, picker):
    seats = table("fff-a", gm=gm)
    seats[0].set("Sigurd", temper=temper)
    assert seats[1].check("Sigurd", dice=[1, 3], auto=False).waiting.options
    for other in {1, 2} - {picker}:
        with pytest.raises(morale.Forbidden, match="That pick"):
            seats[other].answer(choose=["fight"])
    assert results(seats[picker].answer(choose=["fight"])) == ["fight"]


def test_a_side_cannot_make_the_opponents_pick_automatically():
    host, vikings, _ = table("fff-a")
    host.set("Sigurd", temper="panicked")
    assert vikings.check("Sigurd", dice=[1, 3], auto=True).waiting.picker == "Abbey"


@pytest.mark.parametrize(
    "action",
    [
        do.Set("Viking", {"attitude": 6}),
        do.Set("Viking", {"role": "troop"}),
        do.Set("Sigurd", {"modifiers": "+9"}),
        do.Set("Sigurd", plus={"modifiers": "charisma"}),
        do.Set("Sigurd", plus={"morale": 3}),
        do.Set("Sigurd", {"ML": 12}),
        do.Set("Sigurd", {"hexes": 40}),
        do.Set("Viking", {"state": "berserk"}),
        do.Add(rows("name,side,role,modifiers\nJarl,Vikings,leader,+9")),
        do.Add(rows("name,side,role,attitude\nTrue,Vikings,hireling,6")),
        do.Remove("Viking"),
        do.Check(skip=True),
        do.Next(),
        do.Check("Viking 1", when=["attacked"]),
        do.Check("Sigurd", "bx", when=["half"]),
        do.Check("Sigurd", "bx"),
        do.Check("Viking 2"),
    ],
)
def test_a_side_cannot_dodge_the_rules_but_the_host_can_overrule_them(action):
    host, vikings, _ = table("bx")
    host.set("Sigurd", morale=7)
    host.set("Viking 1", state="surrendered")
    host.set("Viking 3", orders="unable")
    host.next()
    vikings.check("Viking 2")
    with pytest.raises(morale.Forbidden, match="host"):
        vikings.act(action)
    assert host.act(action).entry


def test_a_side_sets_its_own_terms_at_contact_and_checks_again_next_turn():
    host, vikings, _ = table()
    vikings.set("Sigurd", modifiers="double-pay", morale=9)
    vikings.set("Viking 1", role="new-follower")
    vikings.remove("Viking 15")
    with pytest.raises(morale.Forbidden):
        vikings.set("Viking 2", attitude=6)
    for _ in range(2):
        assert vikings.check("Sigurd").rulings
        vikings.next()
    assert host.status().sides[0].hirelings == 13
