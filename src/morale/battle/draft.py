"""An action under way. Each event is applied as it is added, and the log keeps all or none."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from typing import NamedTuple

from msgspec.structs import astuple, replace

from morale.base import limits
from morale.base.refusal import Illegal
from morale.base.text import folded
from morale.battle import events as ev
from morale.battle.figure import Figure
from morale.battle.log import Log
from morale.battle.seats import Seat
from morale.battle.state import Battle


class Services(NamedTuple):
    """What the referee lends an action, so that this package has no chance or cunning in it."""

    die: Callable[[int], int]
    seeded: bool
    would_call: Callable[[Battle, int], bool]


class Draft:
    def __init__(self, log: Log, seat: Seat, services: Services) -> None:
        self.log, self.seat, self.services = log, seat, services
        self.battle = log.battle
        self.events: list[ev.Event] = []
        self.notes: list[str] = []  # for the player, and not for the log
        self.answers = False

    def add(self, event: ev.Event) -> None:
        self.events.append(event)
        self.battle.apply(event)

    def side_named(self, name: str) -> int:
        """The side of this name, made if need be. One with no figures takes this spelling."""
        key = folded(name)
        if key not in self._sides:
            # A side that was undone comes back with its id, so that its seat's link still works.
            past = self._past_sides.get(key)
            taken = past in self.battle.side_names and folded(self.battle.side_names[past]) != key
            self._sides[key] = past if past and not taken else _next(self._side_ids)
            if self.battle.side_names.get(self._sides[key]) != name:
                self.add(ev.SideNamed(self._sides[key], name))
        return self._sides[key]

    def enemy_of(self, side: int) -> int:
        """The program's side, or the first other that has figures. One is made if need be."""
        sides = self.battle.sides()
        manned_first = sorted(sides, key=lambda other: not sides[other])
        others = (o for o in (self.battle.options.opponent, *manned_first) if o and o != side)
        name = f"Enemies of {self.battle.side_names[side]}"[: limits.NAME]
        return next(others, None) or self.side_named(name)

    def band_named(self, side: int, name: str) -> int:
        """The side's band of this name, made if need be."""
        key = side, folded(name)
        if key not in self._bands:
            self._bands[key] = _next(self._band_ids)
            self.add(ev.BandNamed(self._bands[key], side, name))
        return self._bands[key]

    def new_figure_id(self) -> int:
        return _next(self._figure_ids)

    def new_book_id(self) -> int:
        return _next(self._book_ids)

    @cached_property
    def sides(self) -> list[int]:
        """As they were when first asked for, so that a long action counts them once."""
        return list(self.battle.sides())

    @cached_property
    def _sides(self) -> dict[str, int]:
        return {folded(self.battle.side_names[side]): side for side in self.battle.sides()}

    @cached_property
    def _past_sides(self) -> dict[str, int]:
        return {folded(event.name): event.id for event in self.log.ever(ev.SideNamed)}

    @cached_property
    def _bands(self) -> dict[tuple[int, str], int]:
        bands = self.battle.bands
        ids = {id for f in self.battle.figures.values() for id in (f.band, f.left_band) if id}
        return {(bands[id].side, folded(bands[id].name)): id for id in ids}

    @cached_property
    def _side_ids(self) -> Iterator[int]:
        return _after(event.id for event in self.log.ever(ev.SideNamed))

    @cached_property
    def _band_ids(self) -> Iterator[int]:
        return _after(event.id for event in self.log.ever(ev.BandNamed))

    @cached_property
    def _book_ids(self) -> Iterator[int]:
        return _after(event.id for event in self.log.ever(ev.BookJoined))

    @cached_property
    def _figure_ids(self) -> Iterator[int]:
        return _after(figure.id for event in self.log.ever(ev.Joined) for figure in event.figures)


def _after(used: Iterable[int]) -> Iterator[int]:
    return count(max(used, default=0) + 1)


def _next(ids: Iterator[int]) -> int:
    if (id := next(ids)) > limits.NUMBER:
        raise Illegal(f"At most {limits.NUMBER:,} figures, bands or sides can ever join a battle.")
    return id


@contextmanager
def drafting(log: Log, id: str, seat: Seat, services: Services) -> Iterator[Draft]:
    """Adds the draft to the log as one entry, unless it is empty or is refused part way."""
    draft = Draft(log, seat, services)
    try:
        yield draft
    except BaseException:
        if draft.events:
            log.replay_afresh()
        raise
    if draft.events:
        entry = ev.Entry(len(log.entries) + 1, id, tuple(draft.events), seat.side, draft.answers)
        log.append(entry, draft.battle)


def effects(figures: Iterable[Figure], change: Callable[[Figure], None]) -> tuple[ev.Effect, ...]:
    """What `change` would do to the figures, found by trying it on copies of them."""
    groups: dict[str, tuple[list[int], ev.Values]] = {}
    for figure in figures:
        change(after := replace(figure))
        pairs = zip(Figure.__struct_fields__, astuple(figure), astuple(after), strict=True)
        if values := {key: new for key, old, new in pairs if new != old}:
            groups.setdefault(repr(values), ([], values))[0].append(figure.id)
    return tuple(ev.Effect(tuple(ids), values) for ids, values in groups.values())


def cleared_from_the_fallen(
    battle: Battle, figures: Iterable[Figure], marks: Collection[str]
) -> tuple[ev.Effect, ...]:
    """So that one who is healed does not bring back a mark that its band has shaken off."""
    bands = {figure.band for figure in figures}
    fallen = (f for f in battle.figures.values() if f.band in bands and f.state == "down")

    def clear(figure: Figure) -> None:
        figure.marks = [mark for mark in figure.marks if mark not in marks]

    return effects(fallen, clear) if marks else ()
