"""Setting figures' values, which is how the players have the last word."""

import re
from collections.abc import Mapping
from typing import Any

from morale.base import limits
from morale.base.refusal import Illegal, Invalid, at
from morale.base.text import folded, listed, unknown
from morale.battle import columns
from morale.battle import events as ev
from morale.battle.draft import Draft, effects
from morale.battle.figure import Figure


def edit(draft: Draft, figures: list[Figure], cells: Mapping[str, str | int]) -> None:
    values = _read(draft, cells)
    if "name" in values:
        _need_free_name(draft, figures, values["name"])
    told = {key: _in_words(value) for key, value in values.items() if key in columns.PER_FIGURE}
    bands = _new_bands(draft, figures, values.pop("side", None), values.pop("band", None))
    battle = draft.battle

    def change(figure: Figure) -> None:
        for key, value in values.items():
            if key != "state":
                setattr(figure, key, value)
        if "temper" in values:
            figure.fight_temper = None
        if "hp" in values or "wounds" in values:
            figure.rise_if_able()
            figure.fall_if_out_of_hp()
        if "state" in values:
            figure.put(values["state"])
        figure.band = bands.get(figure.band, figure.band)
        if (side := battle.bands[figure.band].side) != figure.side:
            _move(figure, side, in_battle=battle.turn > 0)

    draft.add(ev.Edited(tuple(f.id for f in figures), told, effects=effects(figures, change)))


def _move(figure: Figure, side: int, in_battle: bool) -> None:
    """It counts as always having been of its new side, but its old one has still lost a leader."""
    if figure.left_leading == side:
        figure.left_leading = None
    elif in_battle and figure.role == "leader":
        figure.left_leading = figure.left_leading or figure.side
    figure.side, figure.left_band = side, None


def _read(draft: Draft, cells: Mapping[str, str | int]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, cell in cells.items():
        column = columns.COLUMNS.get(columns.spelling(key))
        if column == "count":
            raise Invalid("A count cannot be set. Use add for more figures, and remove for fewer.")
        if column is None:
            raise unknown("column", key, columns.PER_FIGURE)
        with at(column):
            if column != "modifiers" and re.fullmatch(r"[+-]\d+", str(cell).strip()):
                raise Invalid(f"Give the new value, with no sign: {cell} could mean a change.")
            values |= columns.read(column, str(cell), draft.battle.books)
    if not values:
        raise Invalid(f"Say what to set: {listed(columns.PER_FIGURE, 'or', 20)}.")
    return values


def _in_words(value: object) -> str:
    words = ", ".join(value) if isinstance(value, list) else "" if value is None else str(value)
    return words[: limits.NOTE]


def _need_free_name(draft: Draft, figures: list[Figure], name: str) -> None:
    if len(figures) > 1:
        raise Invalid("A name belongs to one figure. Set it for one at a time.")
    for other in draft.battle.figures.values():
        if other is not figures[0] and folded(other.name) == folded(name):
            raise Illegal(f"Another figure is named {name}. Choose a different name.")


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
