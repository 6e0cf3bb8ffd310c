"""Taking an action: which part of the battle decides it, and what must hold first."""

from morale.base.refusal import Forbidden, Illegal, Overtaken
from morale.battle import actions, changes, fights, muster, options, turns, undo
from morale.battle import events as ev
from morale.battle.checks import calls, correcting, opening, rolling, tempting, waiting
from morale.battle.checks.due import due
from morale.battle.draft import Draft


def act(draft: Draft, action: actions.Action) -> None:
    """Add the action's events to the draft. With none added, it changes nothing."""
    log, seat, battle = draft.log, draft.seat, draft.battle
    if seat.only_watches:
        raise Forbidden("This link only watches. Ask the host for a side's link.")
    if action.seen not in (None, len(log.entries)):
        raise Overtaken("Someone else got there first. Look again, and repeat it if need be.")
    match action:
        case actions.Undo():
            draft.add(ev.Undone(undo.to_undo(log, seat, action.die)))
        case actions.Redo():
            draft.add(ev.Redone(undo.to_redo(log, seat)))
        case actions.Answer():
            rolling.answer(draft, action)
        case actions.Correct():
            correcting.correct(draft, action)
        case actions.Check() | actions.Call() if waiting.resumes(battle, action):
            again = actions.Answer(dice=action.dice, choose=action.choose, auto=action.auto)
            rolling.answer(draft, again)
        case actions.Next(turn=int(turn)) if turn < battle.turn:
            pass
        case _:
            waiting.need_no_open_check(battle)
            _begin(draft, action)


def _begin(draft: Draft, action: actions.Action) -> None:
    match action:
        case actions.Next():
            if action.turn not in (None, draft.battle.turn):
                raise Illegal(f"It is turn {draft.battle.turn}, not {action.turn}. Look again.")
            if any(e.lapses and e.figure.side == draft.seat.side for e in due(draft.battle)):
                raise Forbidden("Your figures have checks due. Roll them, or ask the host to skip.")
            turns.begin_turn(draft)
        case actions.Onward():
            fights.go_on(draft, action)
        case actions.Add():
            muster.add(draft, action.rows)
        case actions.Remove():
            changes.remove(draft, action)
        case actions.SetOptions():
            options.set_options(draft, action)
        case actions.Check():
            if opening.open_check(draft, action):
                rolling.roll_on(draft, action)
        case actions.Call():
            calls.open_call(draft, action)
            rolling.roll_on(draft, action)
        case actions.Tempt():
            tempting.open_temptation(draft, action)
            rolling.roll_on(draft, action)
        case actions.Hit() | actions.Heal() | actions.Down() | actions.Rally() | actions.Set():
            changes.change(draft, action)
