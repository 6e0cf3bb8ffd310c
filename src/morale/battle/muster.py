"""Roster rows to figures: bands are counted out, and every figure gets a name of its own."""

from collections.abc import Iterable

from morale.base import limits, text
from morale.base.refusal import Invalid
from morale.base.text import folded, listed
from morale.battle import columns, rows
from morale.battle import events as ev
from morale.battle.books import Books
from morale.battle.command import need_no_loop
from morale.battle.draft import Draft
from morale.battle.figure import OF_THE_MIND, Figure, Stats
from morale.battle.naming import find_commander, numbered
from morale.battle.rows import RosterRow
from morale.rules.dice import Dice

_NAMED = 25  # bands in one note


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


def add(draft: Draft, roster: Iterable[RosterRow]) -> None:
    """The rows' figures join. What could not be read of them goes into the draft's notes."""
    battle = draft.battle
    names = _Names(battle.figures.values())
    figures: list[Figure] = []
    led: list[tuple[RosterRow, str, list[Figure]]] = []
    remarks: dict[str, dict[str, None]] = {}  # each with the bands that it is about
    for row in roster:
        values, count, hps, unread = rows.read(row, battle.books)
        with row.at("count"):
            if len(battle.figures) + len(figures) + count > limits.FIGURES:
                raise Invalid(f"A battle can have at most {limits.FIGURES:,} figures.")
        if isinstance(hps, Dice):
            remarks.setdefault("Hit points were rolled for", {})[f"{values['name']} ({hps})"] = None
            hps = [_rolled(draft, hps) for _ in range(count)]
        for why in row.doubts.values():
            remarks.setdefault(text.tidy(why[: limits.NAME]), {})[values["name"]] = None
        for column, why in unread.items():
            about = f"{values['name']} {text.quoted(row.cells[column])}"
            remarks.setdefault(why, {})[about] = None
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
    draft.notes += (f"{why} {listed(about, most=_NAMED)}." for why, about in remarks.items())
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


def _about_scores(figures: list[Figure], books: Books) -> list[str]:
    scores = [figure.morale for figure in figures if figure.morale]
    if scores and not books.scores:
        return ["Morale scores count only with a rulebook that rolls against them, such as bx."]
    if scores and all(max(scores) * 8 < b.main_dice.totals[-1] for b in books.scores.values()):
        dice = listed(dict.fromkeys(book.dice for book in books.scores.values()), "or")
        return [f"These morale scores are very low for {dice}. Are they another game's?"]
    return []


def _rolled(draft: Draft, dice: Dice) -> int:
    return max(sum(draft.services.die(dice.sides) for _ in range(dice.number)) + dice.plus, 1)
