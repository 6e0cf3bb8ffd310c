"""Roster rows to figures: bands are counted out, and every figure gets a name of its own."""

import re
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Any

from msgspec import Struct

from morale.base import limits, text
from morale.base.refusal import Invalid, at
from morale.base.text import counted, folded, listed, whole
from morale.battle import columns
from morale.battle import events as ev
from morale.battle.books import Books
from morale.battle.command import need_no_loop
from morale.battle.draft import Draft
from morale.battle.figure import OF_THE_MIND, Figure, Stats
from morale.battle.naming import find_commander, numbered


class RosterRow(Struct, frozen=True):
    """One band, as text by column, and where it came from."""

    cells: dict[str, str]
    place: str = "The figure"
    source: str = ""
    number: int | None = None  # in a form that the player can be led back to

    def at(self, column: str) -> AbstractContextManager[None]:
        place = f"{self.source}, {self.place}" if self.source else self.place
        return at(f"{place}, column {column}", column if self.number else None, self.number)


class _Names:
    """The names in use."""

    def __init__(self, figures: Iterable[Stats]) -> None:
        self._taken: set[str] = set()
        self._highest: dict[str, int] = {}
        for figure in figures:
            self._take(figure.name)

    def give(self, name: str, count: int, exact: bool) -> list[str]:
        """A name used again continues the numbering. An `exact` name stands if it is free."""
        key = folded(name)
        if count == 1 and key not in self._taken and (exact or key not in self._highest):
            return [self._take(name)]
        stem = numbered(name)[0] if count == 1 else name
        first = self._highest.get(folded(stem), 0) + 1
        return [self._take(text.name(f"{stem} {first + n}")) for n in range(count)]

    def _take(self, name: str) -> str:
        self._taken.add(folded(name))
        stem, number = numbered(folded(name))
        self._highest[stem] = max(self._highest.get(stem, 0), number or 1)
        return name


def add(draft: Draft, rows: Iterable[RosterRow]) -> None:
    """The rows' figures join. What could not be read of them goes into the draft's notes."""
    battle = draft.battle
    names = _Names(battle.figures.values())
    figures: list[Figure] = []
    led: list[tuple[RosterRow, str, list[Figure]]] = []
    unreadable: dict[str, list[str]] = {}
    for row in rows:
        values = _values(row, battle.books, unreadable)
        with row.at("count"):
            count = _count(row.cells)
            if len(battle.figures) + len(figures) + count > limits.FIGURES:
                raise Invalid(f"A battle can have at most {limits.FIGURES:,} figures.")
        with row.at("hp"):
            hps = _hit_points(row.cells.get("hp", ""), count, battle.books)
        name, exact, first = values.pop("name"), "band" in values, len(figures)
        commander = values.pop("commander", None)
        values["side"] = draft.side_named(values["side"])
        draft.seat.need_side(battle, values["side"])
        if values.keys() & OF_THE_MIND:
            draft.seat.need_to_know(battle, "say what a hireling has in mind")
        if values.keys() & {"attitude", *columns.LEARNED}:
            draft.seat.need_host("give a figure its attitude")
        if battle.turn and values.get("role") == "leader" and values.get("modifiers"):
            draft.seat.need_host("bring in a leader with modifiers once the fight has begun")
        values["band"] = draft.band_named(values["side"], values.get("band", name))
        with row.at("name"):
            for each, hp in zip(names.give(name, count, exact), hps, strict=True):
                figures.append(Figure(id=draft.new_figure_id(), name=each, hp=hp, **values))
                if not columns.keeps_its_feet(row.cells.get("state", "")):
                    figures[-1].fall_if_out_of_hp()
        if commander:
            led.append((row, commander, figures[first:]))
    if not figures:
        raise Invalid("There are no figures to add. Name at least one.")
    _give_commanders(battle.figures | {figure.id: figure for figure in figures}, led)
    draft.add(ev.Joined(tuple(figures)))
    for column, cells in unreadable.items():
        draft.notes.append(f"Could not read {column}, so it is unknown, for {listed(cells)}.")
    draft.notes += _about_scores(figures, battle.books)


def _give_commanders(
    everyone: dict[int, Figure], led: list[tuple[RosterRow, str, list[Figure]]]
) -> None:
    """Once all have joined, since a commander may be further down the roster."""
    by_name: dict[str, dict[int, Figure]] = {}
    for figure in everyone.values() if led else ():
        for name in (figure.name, numbered(figure.name)[0]):
            by_name.setdefault(folded(name).replace(" ", ""), {})[figure.id] = figure
    for row, name, followers in led:
        with row.at("commander"):
            near = by_name.get(folded(name).replace(" ", ""), everyone)
            commander = find_commander(near.values(), followers[0].side, name)
        for figure in followers:
            if figure is not commander or len(followers) == 1:  # one of a band may lead the rest
                figure.commander = commander.id
    clear: set[int] = set()
    for row, _, followers in led:
        with row.at("commander"):
            for figure in followers:
                need_no_loop(everyone, figure.id, clear)


def _values(row: RosterRow, books: Books, unreadable: dict[str, list[str]]) -> dict[str, Any]:
    """What all the row's figures share."""
    values: dict[str, Any] = {}
    for column, cell in {"name": "", "side": "", **row.cells}.items():
        if column not in columns.SPELLINGS:
            raise Invalid(f"{row.place}: {text.unknown('column', column, columns.SPELLINGS)}")
        if column in ("name", "side") or (column not in ("count", "hp") and cell.strip()):
            with row.at(column):
                try:
                    values |= columns.read(column, cell, books)
                except columns.Unreadable:
                    about = f"{values['name']} {text.quoted(cell)}"
                    unreadable.setdefault(column, []).append(about)
    return values


def _about_scores(figures: list[Figure], books: Books) -> list[str]:
    scores = [figure.morale for figure in figures if figure.morale]
    if scores and not books.scores:
        return ["Morale scores count only with a rulebook that rolls against them, such as bx."]
    if scores and all(max(scores) * 8 < b.main_dice.totals[-1] for b in books.scores.values()):
        dice = listed(dict.fromkeys(book.dice for book in books.scores.values()), "or")
        return [f"These morale scores are very low for {dice}. Are they another game's?"]
    return []


def _count(cells: dict[str, str]) -> int:
    cell = cells.get("count", "").strip()
    if re.fullmatch(r"[1-9](\d{3,}|\d{0,2}(,\d{3})+)", cell):
        return int(cell.replace(",", "")[:9])  # the limit on figures is the one to name
    return whole(cell, 1, limits.FIGURES) if cell else 1


def _hit_points(cell: str, count: int, books: Books) -> list[Any]:
    cell = text.within(cell, limits.NOTE * 10, "A cell").strip().removesuffix(" each")
    one = re.fullmatch(r"\d+[.,]00?", cell)
    parts = [cell] if one else re.findall(r"[^\s,;/]+", cell) or [""]
    hps = [columns.read("hp", part, books)["hp"] for part in parts]
    if len(hps) not in (1, count):
        raise Invalid(
            f"It has {len(hps)} numbers for {counted(count, 'figure')}. "
            "Give one number, or one for each figure."
        )
    return hps * (count // len(hps))
