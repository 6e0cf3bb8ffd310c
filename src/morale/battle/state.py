"""The battle as it stands: the replay of its events. It applies their effects, and asks no rule."""

from collections.abc import Iterable, Iterator
from copy import copy, deepcopy
from typing import NamedTuple

from msgspec.structs import replace

from morale.battle import events as ev
from morale.battle.books import Books
from morale.battle.figure import Figure
from morale.battle.timeline import Timeline
from morale.rules.steps import Face

TURNCOATS = "Turncoats"


class Band(NamedTuple):
    side: int
    name: str


class Answered(NamedTuple):
    book: int
    trigger: str
    side: int
    within: int


class OpenCheck:
    """The latest check or call, which stays here once it is closed. Its rolls are by number."""

    def __init__(self, opened: ev.Opened, is_open: bool = True) -> None:
        self.rolls, self.call, self.computer = opened.rolls, opened.call, opened.computer
        self.open, self.temptation = is_open, opened.temptation
        self.by_computer: set[int] = set()  # sides that have handed their dice to the computer
        self.by_rulebook: set[int | None] = set()  # seats that have handed over their picks
        self.faces: dict[int, tuple[Face, ...]] = {}
        self.typed: dict[int, int] = {}  # how many of a roll's faces, from the first, are real
        self.ruled: dict[int, ev.Ruled] = {}
        self.before: dict[int, list[Figure]] = {}  # each ruling's figures, as it found them
        self.changed: set[int] = set()  # figures given a new state, temper or side

    def unruled(self, number: int) -> ev.GroupRoll | None:
        """The roll, if it is still to be made, less the figures that this check has changed."""
        if number in self.ruled or not self.open:
            return None
        roll = self.rolls[number]
        figures = tuple(id for id in roll.figures if id not in self.changed)
        return replace(roll, figures=figures) if figures else None

    def remaining(self) -> dict[int, ev.GroupRoll]:
        return {n: roll for n in range(len(self.rolls)) if (roll := self.unruled(n))}

    def take_faces(self, event: ev.Rolled) -> None:
        number = event.number
        self.faces[number] = self.faces.get(number, ()) + event.faces
        if event.real:
            self.typed[number] = self.typed.get(number, 0) + len(event.faces)
        else:
            self.by_computer.add(self.rolls[number].side)

    def take_ruling(self, event: ev.Ruled, figures: list[Figure]) -> None:
        self.ruled[event.number], self.before[event.number] = event, list(map(replace, figures))
        for effect in event.effects:
            if effect.values.keys() & {"state", "fight_temper", "side"}:
                self.changed.update(effect.figures)

    def take_correction(self, event: ev.Corrected) -> None:
        number, self.open = event.number, True
        self.faces[number] = event.faces + self.faces.get(number, ())[len(event.was) :]
        self.typed[number] = len(event.faces)
        for void in event.voids:
            if ruled := self.ruled.pop(void, None):
                self.changed -= set(ruled.roll.figures)


class Battle:
    def __init__(self) -> None:
        self.books = Books()
        self.options = ev.OptionsSet()
        self.fight, self.turn = 1, 0
        self.lasting_sides: tuple[int, ...] = ()  # from an earlier fight, with figures or not
        self.emptied: list[int] = []  # of those, the ones that brought nobody
        self.side_names: dict[int, str] = {}
        self.bands: dict[int, Band] = {}
        self.figures: dict[int, Figure] = {}
        self.everyone: dict[int, Figure] = {}  # the removed too, of whom the log still speaks
        self.called: set[int] = set()
        self.owing: dict[Answered, frozenset[int]] = {}
        self.timeline = Timeline()
        self.check = OpenCheck(ev.Opened(()), is_open=False)

    def home(self, figure: Figure) -> int:
        """The side whose strength it counts toward. A turncoat's is the side that it left."""
        return figure.side if figure.left_band is None else self.bands[figure.left_band].side

    def sides(self) -> dict[int, list[Figure]]:
        """Each side's figures, in roster order. A side that all have deserted is still a side."""
        homes = map(self.home, self.figures.values())
        sides: dict[int, list[Figure]] = {side: [] for side in (*self.lasting_sides, *homes)}
        for figure in self.figures.values():
            sides.setdefault(figure.side, []).append(figure)
        return sides

    @property
    def by_units(self) -> bool:
        """Whether bands are what players think in: they check together, or are counted apart."""
        return self.options.together or any(book.counts_by_band for book in self.books)

    def taking_part(self) -> Iterator[Figure]:
        """Those who count toward their side's strength and losses in this fight."""
        return (figure for figure in self.figures.values() if not figure.absent)

    def these(self, ids: Iterable[int]) -> list[Figure]:
        return [self.everyone[id] for id in ids]

    def between_fights_copy(self) -> "Battle":
        """Of a battle whose fight has just begun. Past figures never change, and are shared."""
        other = copy(self)
        other.books, other.timeline = self.books.copy(), deepcopy(self.timeline)
        other.side_names, other.bands = self.side_names.copy(), self.bands.copy()
        other.figures = {id: replace(figure) for id, figure in self.figures.items()}
        other.everyone, other.called, other.owing = self.everyone | other.figures, set(), {}
        return other

    def replay(self, entry: ev.Entry) -> None:
        for event in entry.events:
            self.apply(event)

    def apply(self, event: ev.Event) -> None:
        self.timeline.now += 1
        if isinstance(event, ev.Ruled):
            self.check.take_ruling(event, self.these(event.roll.figures))
        if isinstance(event, ev.Effective):
            for effect in event.effects:
                for id in effect.figures:
                    figure = self.everyone[id]
                    self.timeline.note_change(event, figure, effect.values)
                    for key, value in effect.values.items():
                        setattr(figure, key, value)
        match event:
            case ev.Rolled():
                self.check.take_faces(event)
            case ev.Opened():
                self.check = OpenCheck(event)
                for roll in event.rolls:
                    self.timeline.note_check(self.books.texts[roll.book].name, roll.figures)
                if event.call:
                    self.called.add(event.call.side)
            case ev.Closed():
                self.check.open = False
            case ev.Turned():
                self.turn = event.turn
                self.timeline.begin_turn()
            case ev.WentOn():
                self._go_on(event)
            case ev.Skipped():
                self.timeline.note_check(self.books.texts[event.book].name, event.figures)
            case ev.Corrected():
                self.check.take_correction(event)
            case ev.BookJoined() | ev.BookLeft():
                self.books.apply(event)
            case ev.PicksLeftToRulebook():
                self.check.by_rulebook.add(event.side)
            case ev.TriggerAnswered():
                answered = Answered(event.book, event.trigger, event.side, event.within)
                self.owing[answered] = frozenset(event.owing)
            case ev.Joined():
                for figure in event.figures:
                    self.figures[figure.id] = self.everyone[figure.id] = replace(figure)
                    self.timeline.joined[figure.id] = self.timeline.now
            case ev.Removed():
                for id in event.figures:
                    self.figures.pop(id, None)
            case ev.SideNamed():
                self.side_names[event.id] = event.name
            case ev.BandNamed():
                self.bands[event.id] = Band(event.side, event.name)
            case ev.OptionsSet():
                self.options = event

    def _go_on(self, event: ev.WentOn) -> None:
        self.fight, self.turn, self.lasting_sides = event.fight, 0, event.sides
        self.figures = {figure.id: figure for figure in self.these(event.figures)}
        kept = {figure.side for figure in self.figures.values()}
        self.emptied = [side for side in event.sides if side not in kept]
        self.called, self.owing, self.timeline = set(), {}, Timeline()
        self.timeline.joined = dict.fromkeys(self.figures, 0)
        self.check = OpenCheck(ev.Opened(()), is_open=False)
        for joined in list(self.books.in_play.values()):
            self.books.apply(replace(joined, since=0))
