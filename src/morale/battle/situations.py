"""What each rulebook may know about each figure: its facts, its score and its modifiers."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from functools import cached_property

from morale.base.refusal import at
from morale.battle.conditions import facts_of, headcounts
from morale.battle.figure import Figure
from morale.battle.losses import Losses
from morale.battle.scores import Scores
from morale.battle.state import Battle
from morale.rules import modifiers
from morale.rules.book import Rulebook
from morale.rules.chart import Chart
from morale.rules.score import Score
from morale.rules.steps import Situation
from morale.rules.table import Table


class Situations:
    """Of one battle as it stands. What the players have `declared` stands over what is counted."""

    def __init__(self, battle: Battle, declared: Mapping[str, int] | None = None) -> None:
        self.battle, self.declared = battle, dict(declared or {})
        self.losses, self.scores = Losses(battle), Scores(battle)
        self._side_facts = {
            side: facts_of(count, self.declared) for side, count in headcounts(battle).items()
        }
        self._of_the_band: dict[tuple[int, int], tuple[int | None, set[str]]] = {}

    def fact(self, book: Rulebook, figure: Figure, name: str) -> int:
        if name in self.declared:
            return self.declared[name]
        if name in book.counts:
            return self.losses.count(book.counts[name], figure, book.rolls_alone(figure.role)).value
        if name in book.marks:
            return name in (self._band(book, figure)[1] if as_one(book, figure) else figure.marks)
        return (
            figure.wounds > 0 if name == "wounded" else self._side_facts[figure.side].get(name, 0)
        )

    def score(self, book: Score, figure: Figure) -> int | None:
        """What it rolls against. None means that it never checks."""
        return self._band(book, figure)[0] if as_one(book, figure) else self.own_score(book, figure)

    def own_score(self, book: Score, figure: Figure) -> int | None:
        if book.score_from == "loyalty":
            return book.score(figure.loyalty, None)
        declared = [name for name, count in self.declared.items() if count]
        return book.score(self.scores.morale(figure, declared), figure.hd)

    def can_roll(self, book: Rulebook, figure: Figure) -> bool:
        if isinstance(book, Chart):
            return figure.role in book.roles
        return not isinstance(book, Score) or self.score(book, figure) is not None

    def of(
        self,
        id: int,
        figures: Sequence[Figure],
        triggers: Collection[str] = (),
        follow_up: str | None = None,
        extra: Sequence[str] = (),
    ) -> Situation:
        """What this rulebook needs to know, and nothing more, of a figure or a band as one."""
        book, figure = self.battle.books[id], figures[0]
        facts = {name: max(self.fact(book, f, name) for f in figures) for name in book.known_facts}
        facts |= {name: 1 for name in triggers if name in book.triggers and book.trigger(name).fact}
        if isinstance(book, Table):  # a follow-up is only for those whom it follows
            facts |= {name: name == follow_up for name in book.follow_ups}
            with at(f"{figure.name}, on {book.name}"):
                temper = book.temper(figure.fight_temper or figure.temper)
            return Situation(temper, book.relevant(facts))
        if isinstance(book, Chart):
            own, terms = [*figure.modifiers, *extra], self.terms(book, figure)
            return Situation(
                facts=book.relevant(facts),
                modifiers=modifiers.across([book, self._call or book], own, [terms]),
                attitude=figure.attitude,
                may_be=tuple(figure.may_be or ()),
                secret=self.battle.options.secret,
            )
        assert isinstance(book, Score)
        sets = dict.fromkeys((*_bearing_on(book, each), *extra) for each in figures)
        choose = max if book.plus_helps else min
        counts_passes = book.passes and figure.role not in book.on_request
        return Situation(
            facts=book.relevant(facts),
            triggers=tuple(name for name in book.triggers if name in triggers),
            modifiers=choose((modifiers.standing(book, own) for own in sets), key=modifiers.total),
            score=self.score(book, figure),
            passes=figure.passes.get(id, 0) if counts_passes else 0,
        )

    def terms(self, book: Chart, figure: Figure) -> list[str]:
        """Its terms of hire; or before its first test, what they would be."""
        if figure.terms is not None:
            return figure.terms
        above = [each.modifiers for each in self._leaders[figure.side] if each is not figure]
        items = modifiers.across([self._call or book, book], [], above) if above else ()
        return [name or f"{value:+}" for name, value in items]

    @cached_property
    def _call(self) -> Rulebook | None:
        call = self.battle.books.serving("call")
        return self.battle.books[call] if call else None

    @cached_property
    def as_turn_began(self) -> "Situations":
        then, figures = copy(self.battle), self.battle.figures.items()
        then.figures = {id: then.timeline.at_turn_start(figure) for id, figure in figures}
        return Situations(then)

    @cached_property
    def bands(self) -> dict[int, list[Figure]]:
        """Each band's figures in the fight."""
        bands: dict[int, list[Figure]] = {}
        for figure in self.battle.figures.values():
            if figure.in_the_fight:
                bands.setdefault(figure.band, []).append(figure)
        return bands

    def _band(self, book: Rulebook, figure: Figure) -> tuple[int | None, set[str]]:
        """The score of a band that rolls as one, and its marks.

        One that rulings put on is the band's, whoever has joined since. A trait takes them all.
        """
        assert isinstance(book, Score)
        if (key := (id(book), figure.band)) not in self._of_the_band:
            members = [f for f in self.bands.get(figure.band, ()) if as_one(book, f)] or [figure]
            scores = [n for f in members if (n := self.own_score(book, f)) is not None]
            marks = set.intersection(*(set(each.marks) for each in members))
            marks |= {m for f in members for m in f.marks} & self.battle.books.ruled_marks
            self._of_the_band[key] = book.of_the_band(scores) if scores else None, marks
        return self._of_the_band[key]

    @cached_property
    def _leaders(self) -> dict[int, list[Figure]]:
        """Those whose modifiers count on a chart. Two of each like set are enough to ask."""
        found = {}
        for side, figures in self.battle.sides().items():
            alike: dict[tuple[str, ...], list[Figure]] = {}
            for figure in figures:
                if figure.role == "leader" and figure.modifiers:
                    alike.setdefault(tuple(figure.modifiers), []).append(figure)
            found[side] = [leader for same in alike.values() for leader in same[:2]]
        return found


def _bearing_on(book: Score, figure: Figure) -> list[str]:
    """A figure's plain numbers go on one score only: its morale, or with none, its loyalty."""
    takes_them = book.is_morale or (book.tests_the_mind and figure.morale is None)
    return figure.modifiers if takes_them else modifiers.named(figure.modifiers)


def as_one(book: Rulebook, figure: Figure) -> bool:
    """Whether its band makes one roll, however its figures differ."""
    return isinstance(book, Score) and bool(book.band_score) and not book.rolls_alone(figure.role)
