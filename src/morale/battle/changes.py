"""What players say happened to figures: blows, healing, rallies and corrections."""

import re

from morale.battle import actions, columns
from morale.battle import events as ev
from morale.battle.figure import Figure
from morale.battle.muster import Names
from morale.battle.naming import find, named
from morale.battle.seats import Seat
from morale.battle.state import Battle
from morale.refusal import Illegal, Invalid, at
from morale.text import folded, listed, unknown

Change = actions.Hit | actions.Heal | actions.Down | actions.Rally | actions.Set


def change(battle: Battle, seat: Seat, action: Change) -> ev.Event:
    figures = find(battle, action.figures)
    seat.need_figures(figures)

    def those(able: list[Figure], otherwise: str) -> tuple[int, ...]:
        if not able:
            down = any(f.state == "down" for f in figures) and not isinstance(action, actions.Down)
            cure = " To stand up a figure that is down, set its state to fighting." if down else ""
            raise Illegal(f"{named(figure.name for figure in figures)}: {otherwise}.{cure}")
        return tuple(figure.id for figure in able)

    everyone = tuple(figure.id for figure in figures)
    match action:
        case actions.Hit(hits=hits):
            standing = [f for f in figures if f.state != "down"]
            felled = tuple(f.id for f in standing if hits and f.hp and f.wounds + hits >= f.hp)
            return ev.Struck(tuple(f.id for f in standing) or everyone, hits, felled)
        case actions.Heal():
            return ev.Healed(
                those([f for f in figures if f.wounds], "no wounds to heal"), action.hits
            )
        case actions.Down():
            standing_still = [f for f in figures if f.state != "down" or f.fell_from]
            return ev.Downed(those(standing_still, "down already"))
        case actions.Rally():
            broken = [f for f in figures if f.state not in ("fighting", "down")]
            return ev.Rallied(those(broken, "not berserk, fleeing or surrendered, so no rally"))
        case actions.Set():
            return ev.Edited(everyone, _values(battle, seat, figures, action))


def felled_by(event: ev.Event) -> tuple[int, ...]:
    if isinstance(event, ev.Struck):
        return event.felled
    return event.figures if isinstance(event, ev.Downed) else ()


def _values(
    battle: Battle, seat: Seat, figures: list[Figure], action: actions.Set
) -> dict[str, ev.Value]:
    values: dict[str, ev.Value] = {}
    for key, cell in action.values.items():
        column = columns.COLUMNS.get(columns.spelling(key))
        if column == "count":
            raise Invalid("A count cannot be set. Use add for more figures, and down for fewer.")
        if column is None:
            raise unknown("column", key, columns.PER_FIGURE)
        with at(column):
            if column != "modifiers" and re.fullmatch(r"[+-]\d+", str(cell).strip()):
                raise Invalid(f"Give the new value, with no sign: {cell} could mean a change.")
            values |= columns.read(column, str(cell), battle.books)
    if not values:
        raise Invalid(f"Say what to set: {listed(columns.PER_FIGURE, 'or', 20)}.")
    names = Names(battle.figures.values())
    for what in ("side", "band"):
        if what in values:
            values[what] = names.spelled(what, str(values[what]))
    if values.get("side", seat.side) != seat.side:
        seat.need_host("move a figure to another side")
    if name := str(values.get("name", "")):
        if len(figures) > 1:
            raise Invalid("A name belongs to one figure. Set it for one at a time.")
        if names.taken(name) and folded(name) != folded(figures[0].name):
            raise Illegal(f"Another figure is named {name}. Choose a different name.")
    return values
