"""Setting figures' values, which is how the players have the last word."""

import re
from typing import Any, cast

from morale.base import limits
from morale.base.refusal import Illegal, Invalid, at
from morale.base.text import folded, listed, tidy, unknown, whole
from morale.battle import columns
from morale.battle import events as ev
from morale.battle.actions import Cells, Set
from morale.battle.books import Books
from morale.battle.command import need_no_loop
from morale.battle.draft import Draft, effects
from morale.battle.figure import OF_THE_MIND, Figure
from morale.battle.naming import find_commander
from morale.battle.seats import HOST, Seat
from morale.battle.state import Battle
from morale.rules import modifiers

_TERMS = (
    "role",
    "modifiers",
    "morale",
    "loyalty",
    "hd",
    "hexes",
)  # what a check or a call rests on


def edit(draft: Draft, figures: list[Figure], action: Set) -> None:
    values, plus, minus = _read(draft, action.values), _steps(action.plus), _steps(action.minus)
    if not (values or plus or minus):
        raise Invalid(f"Say what to set: {listed(columns.PER_FIGURE, 'or', 20)}.")
    _need_the_right(draft, {*values, *plus, *minus}, values.get("state"))
    if "name" in values:
        _need_free_name(draft, figures, values["name"])
    told = {key: _in_words(value) for key, value in values.items() if key in columns.PER_FIGURE}
    told |= {
        f"{key}{sign}": cell for sign, by in (("+", plus), ("-", minus)) for key, cell in by.items()
    }
    bands = _new_bands(draft, figures, values.pop("side", None), values.pop("band", None))
    battle, ids = draft.battle, {figure.id for figure in figures}
    if values.get("commander"):
        sides = {battle.bands[bands.get(f.band, f.band)].side for f in figures}
        with at("commander", "commander"):
            for side in sides:
                commander = find_commander(battle.figures.values(), side, values["commander"])
        values["commander"], told["commander"] = commander.id, commander.name

    def change(figure: Figure) -> None:
        marks, above = figure.marks, battle.figures.get(figure.commander or 0)
        if "attitude" in values or "may_be" in values:  # in place of all that was known
            figure.attitude, figure.may_be, figure.deeds = None, None, []
        for key, value in values.items():
            if key != "state":
                setattr(figure, key, value)
        if figure.commander == figure.id and len(ids) > 1:
            # One of them is put over the rest. If its own commander is gone, it takes that place.
            is_there = not above or (above.state == "fighting" and above.side == figure.side)
            figure.commander = None if not above else above.id if is_there else above.commander
        for sign, steps in ((-1, minus), (1, plus)):
            for key, cell in steps.items():
                with at(f"{figure.name}, {key}", key):
                    _step(battle.books, figure, key, cell, sign)
        if ruled := [m for m in marks if m not in figure.marks and m in battle.books.ruled_marks]:
            draft.seat.need_host(f"take off {listed(ruled)} other than by the rules")
        if "temper" in values:
            figure.fight_temper = None
        if {"hp", "wounds"} & {*values, *plus, *minus}:
            figure.rise_if_able()
            figure.fall_if_out_of_hp()
        if "state" in values:
            figure.put(values["state"])
        figure.band = bands.get(figure.band, figure.band)
        if (side := battle.bands[figure.band].side) != figure.side:
            _move(figure, side, in_battle=battle.turn > 0)
            if "commander" not in values and above and above.id not in ids and above.side != side:
                figure.commander = None

    if values.get("modifiers"):
        had = (name for figure in figures for name in figure.modifiers)
        if dropped := listed(dict.fromkeys(n for n in had if n not in values["modifiers"])):
            draft.notes.append(f"That took off {dropped}. To keep the rest, add one with +=.")
    draft.add(ev.Edited(tuple(f.id for f in figures), told, effects=effects(figures, change)))
    if values.get("commander"):
        with at("commander"):
            need_no_loop(battle.figures, values["commander"], set())


def _move(figure: Figure, side: int, in_battle: bool) -> None:
    """It counts as always having been of its new side, but its old one has still lost a leader."""
    if figure.left_leading == side:
        figure.left_leading = None
    elif in_battle and figure.role == "leader":
        figure.left_leading = figure.left_leading or figure.side
    figure.side, figure.left_band = side, None


def _need_the_right(draft: Draft, keys: set[str], state: str | None) -> None:
    """A side must not be able to edit its way out of a check or a call."""
    if keys.intersection(OF_THE_MIND):
        draft.seat.need_to_know(draft.battle, "change what a hireling has in mind")
    if keys & {"attitude", *columns.LEARNED}:
        draft.seat.need_host("give a figure its attitude")
    if state == "berserk":
        draft.seat.need_host("make a figure berserk, which spares it its checks")
    if draft.battle.turn and (terms := [key for key in _TERMS if key in keys]):
        draft.seat.need_host(f"change {listed(terms)} once the fight has begun")


def settable(battle: Battle, seat: Seat) -> list[str]:
    """The columns that this seat may set now."""
    barred = () if seat == HOST else ("side", "attitude", *(_TERMS if battle.turn else ()))
    hidden = OF_THE_MIND if seat.is_kept_in_the_dark(battle) else ()
    return [column for column in columns.PER_FIGURE if column not in (*barred, *hidden)]


def _column(key: str) -> str:
    column = columns.COLUMNS.get(columns.spelling(key))
    if column == "count":
        raise Invalid("A count cannot be set. Add more figures, or remove some.")
    if column is None:
        raise unknown("column", key, columns.PER_FIGURE)
    return column


def _read(draft: Draft, cells: Cells) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, cell in cells.items():
        column, words = _column(key), ", ".join(cell) if isinstance(cell, list) else str(cell)
        with at(column, column):
            if column not in ("modifiers", "terms") and re.fullmatch(r"[+-]\d+", words.strip()):
                raise Invalid(f"Give the new value, with no sign: {cell} could mean a change.")
            values |= columns.read(column, words, draft.battle.books)
    return values


def _steps(cells: Cells) -> dict[str, str]:
    return {_column(key): tidy(_in_words(cell)) for key, cell in cells.items()}


def _step(books: Books, figure: Figure, column: str, cell: str, sign: int) -> None:
    """Add to a number or a list, or take from it. A new modifier ousts the rest of its group."""
    now = getattr(figure, column, None)
    if column == "modifiers":
        items = cast(list[str], columns.read(column, cell, books)[column])
        figure.modifiers = modifiers.changed(figure.modifiers, items, books, adding=sign > 0)
    elif column == "marks":
        items = cast(list[str], columns.read(column, cell, books)[column])
        kept = [mark for mark in figure.marks if mark not in items]
        figure.marks = [*dict.fromkeys([*figure.marks, *items])] if sign > 0 else kept
    elif isinstance(now, int) and column not in ("side", "band", "commander"):
        new = now + sign * whole(cell)
        if new < 1 and column in ("morale", "loyalty"):
            raise Invalid("That would leave no score.")
        setattr(figure, column, columns.read(column, str(new), books)[column])
    else:
        raise Invalid("There is no number here to add to or take from. Set one instead.")


def _in_words(value: object) -> str:
    items = value if isinstance(value, list) else [] if value is None else [value]
    return ", ".join(map(str, items))[: limits.NOTE]


def _need_free_name(draft: Draft, figures: list[Figure], name: str) -> None:
    if len(figures) > 1:
        raise Invalid("A name belongs to one figure. Set it for one at a time.", "name")
    for other in draft.battle.figures.values():
        if other is not figures[0] and folded(other.name) == folded(name):
            raise Illegal(f"Another figure is named {name}. Choose a different name.", "name")


def _new_bands(
    draft: Draft, figures: list[Figure], side_name: str | None, band_name: str | None
) -> dict[int, int]:
    """Which band the figures of each band go to. A whole band given a new name is renamed."""
    battle, moves = draft.battle, {}
    side = _new_side(draft, figures, side_name) if side_name else None
    moving = {figure.id for figure in figures}
    staying = {f.band for f in battle.figures.values() if f.id not in moving}
    bands = list(dict.fromkeys(figure.band for figure in figures))
    if band_name and len(bands) == 1 and bands[0] not in staying:
        own = battle.bands[bands[0]].side
        others = {folded(battle.bands[id].name) for id in staying if battle.bands[id].side == own}
        if side in (None, own) and folded(band_name) not in others:
            draft.add(ev.BandNamed(bands[0], own, band_name))
            return {}
    for id in bands if side or band_name else ():
        band = battle.bands[id]
        moves[id] = draft.band_named(side or band.side, band_name or band.name)
    return moves


def _new_side(draft: Draft, figures: list[Figure], name: str) -> int:
    """A whole side given a new name is renamed, and so keeps its seat, its call and its losses."""
    battle, side = draft.battle, figures[0].side
    sides = battle.sides()
    others = {*sides, battle.options.opponent or side} - {side}
    is_new = folded(name) not in {folded(battle.side_names[other]) for other in others}
    if is_new and figures == sides[side]:
        if name != battle.side_names[side]:
            draft.seat.need_host("rename a side")
            draft.add(ev.SideNamed(side, name))
        return side
    if (side := draft.side_named(name)) != draft.seat.side:
        draft.seat.need_host("move a figure to another side")
    return side
