"""Where an open check stands: what it waits for, and what it holds up."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from morale.base.refusal import Illegal, at
from morale.base.text import folded
from morale.battle import events as ev
from morale.battle.actions import Call, Check
from morale.battle.log import Log
from morale.battle.naming import find, name_ranges
from morale.battle.state import Battle
from morale.rules.steps import Face, Pick, Ruling, Waiting, faces_of, play


class Pending(NamedTuple):
    number: int
    roll: ev.GroupRoll
    waiting: Waiting


def pending(battle: Battle) -> Pending | None:
    """What the open check waits for."""
    for number, roll in battle.check.remaining().items():
        result = as_it_stands(battle, number, roll)
        return Pending(number, roll, result) if isinstance(result, Waiting) else None
    return None


def as_it_stands(battle: Battle, number: int, roll: ev.GroupRoll) -> Ruling | Waiting:
    faces = iter(battle.check.faces.get(number, ()))
    return play_roll(battle, roll, lambda _: next(faces, None))


def nobody(pick: Pick) -> None:
    """Makes no pick, so that the roll waits for one."""


def need_no_open_check(battle: Battle) -> None:
    if battle.check.open:
        call = battle.check.call
        what = f"The call on {battle.side_names[call.side]}" if call else "A check"
        raise Illegal(f"{what} is still open. Finish that check first. The host can undo it.")


def resumes(battle: Battle, action: Check | Call) -> bool:
    """Whether this is the open check asked for again, as after Ctrl-C at a prompt."""
    check, call = battle.check, battle.check.call
    if not check.open or action.when:
        return False
    if isinstance(action, Call):
        if not call:
            return False
        side, by = (folded(battle.side_names[id]) for id in (call.side, call.by))
        return folded(action.side) == side and folded(action.by or by) == by
    if action.skip or action.rules or action.modifiers:
        return False
    if action.figures is None:
        return True
    rolling = {id for roll in check.rolls for id in roll.figures}
    return not call and rolling <= {figure.id for figure in find(battle, action.figures)}


def place(log: Log, now: Pending) -> tuple[int, int, int]:
    """Just where the open check waits: the entry that opened it, the roll, and the die."""
    return log.latest_check()[0].number, now.number, len(faces_of(now.waiting.throws))


def play_roll(
    battle: Battle,
    roll: ev.GroupRoll,
    die: Callable[[int], Face | None],
    choose: Callable[[Pick], str | None] = nobody,
) -> Ruling | Waiting:
    if roll.situation.veiled:
        return Waiting(battle.books[roll.book].main_dice, ())
    with at(who(battle, roll), "dice"):
        return play(partial(battle.books[roll.book].check, roll.situation), die, choose)


def who(battle: Battle, roll: ev.GroupRoll) -> str:
    return roll.unit or name_ranges(figure.name for figure in battle.these(roll.figures))
