"""Going on to the next fight: who comes along, and what they leave behind them."""

from collections.abc import Collection, Iterable

from morale.base.refusal import Illegal, Invalid
from morale.base.text import listed
from morale.battle import events as ev
from morale.battle import muster
from morale.battle.actions import Onward
from morale.battle.draft import Draft, effects
from morale.battle.figure import Figure
from morale.battle.naming import find_side
from morale.battle.state import Battle

_GONE = ("fleeing", "surrendered")


def go_on(draft: Draft, action: Onward) -> None:
    battle = draft.battle
    if not all(draft.seat.runs(battle, side) for side in draft.sides):
        draft.seat.need_host("go on to the next fight")
    kept = kept_sides(battle, [action.keep] if isinstance(action.keep, str) else action.keep)
    going = {f.id: f for f in battle.figures.values() if f.side in kept and f.state not in _GONE}
    if not going:
        names = listed(battle.side_names[side] for side in kept)
        raise Illegal(f"Nobody of {names} is left to go on. Rally someone first.")
    behind: dict[str, tuple[int, ...]] = {}
    for figure in battle.figures.values():
        if figure.id not in going and kept.keys() & {figure.side, battle.home(figure)}:
            why = figure.state if figure.side in kept else "switched sides"
            behind[why] = (*behind.get(why, ()), figure.id)
    lasting = {name for name, mark in battle.books.marks.items() if mark.lasts}

    def rest(figure: Figure) -> None:
        figure.begin_afresh(lasting)
        if not (above := going.get(figure.commander or 0)) or above.side != figure.side:
            figure.commander = None

    # A side that stood empty for a whole fight is forgotten, once another is there to be filled.
    fought = [side for side, own in battle.sides().items() if own and side not in kept]
    remain = {*kept, *(fought or draft.sides), battle.options.opponent}
    sides = tuple(side for side in draft.sides if side in remain)
    rested = effects(going.values(), rest)
    draft.add(ev.WentOn(battle.fight + 1, (*going,), sides, behind, effects=rested))
    if action.rows:
        muster.add(draft, action.rows)
        if (side := battle.options.opponent) and not battle.sides().get(side):
            name = battle.side_names[side]
            draft.notes.append(f"The program plays {name}, which has no figures in this fight.")


def kept_sides(battle: Battle, names: Iterable[str]) -> dict[int, None]:
    if kept := dict.fromkeys(find_side(battle, name) for name in names):
        return kept
    sides = listed((battle.side_names[side] for side in battle.sides()), "or")
    raise Invalid(f"Say who goes on: {sides or 'there is nobody yet'}.", "keep")


def waiting_side(battle: Battle, kept: Collection[int] | None = None) -> str | None:
    """The side that figures join if they name none. With `kept`, in the next fight."""
    sides = battle.sides()
    if kept is None:
        manned = {battle.home(figure) for figure in battle.figures.values()}
        kept = manned.difference(battle.emptied)
    in_order = filter(None, [battle.options.opponent, *sorted(sides, key=lambda s: -len(sides[s]))])
    empty = (side for side in in_order if side not in kept)
    return next((battle.side_names[side] for side in empty), None)
