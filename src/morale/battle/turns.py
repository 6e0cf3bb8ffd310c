"""Beginning a turn, which is when a solo opponent makes its call."""

from collections.abc import Collection

from morale.battle import actions
from morale.battle import events as ev
from morale.battle.checks import calls, rolling
from morale.battle.draft import Draft, Services
from morale.battle.log import Log
from morale.battle.state import Battle


def begins_a_turn(battle: Battle, action: actions.Action) -> bool:
    first_blood = isinstance(action, actions.Hit | actions.Down) and battle.turn == 0
    return first_blood or isinstance(action, actions.Next)


def begin_turn(draft: Draft, falling: Collection[int] = ()) -> None:
    """A solo opponent may call at the blow that ends contact. Those it fells do not roll."""
    battle = draft.battle
    if call := opponents_call(draft.log, draft.services):
        rolls = [r for r in calls.call_rolls(battle, call.side) if r.figures[0] not in falling]
        if rolls:
            calls.make_call(draft, call, rolls)
            rolling.roll_on(draft, actions.Answer())
    draft.add(ev.Turned(battle.turn + 1))


def opponents_call(log: Log, services: Services) -> ev.CallMade | None:
    """The solo opponent's decision. A call that it once made, it makes again after an undo."""
    battle = log.battle
    by, sides = battle.options.opponent, battle.sides()
    if by is None or not any(figure.in_the_fight for figure in sides.get(by, ())):
        return None
    made = {event.call for event in log.ever(ev.Opened)}
    for side, figures in sides.items():
        if side != by and calls.would_roll(battle, figures):
            call = ev.CallMade(side, by, battle.turn, solo=True, fight=battle.fight)
            if call in made or services.would_call(battle, side):
                return call
    return None
