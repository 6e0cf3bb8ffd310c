"""The rulebooks of one battle."""

from collections.abc import Iterator
from functools import cached_property

from morale.base.refusal import at
from morale.base.text import folded, unknown
from morale.battle.events import BookJoined, BookLeft
from morale.battle.figure import Figure
from morale.rules.book import Duty, Rulebook
from morale.rules.parse import parse_kept
from morale.rules.score import Score
from morale.rules.table import Table
from morale.rules.triggers import Mark


class Books:
    """Any number of them, by id. One that has left play is kept, since the log speaks of it."""

    def __init__(self) -> None:
        self.texts: dict[int, BookJoined] = {}
        self.in_play: dict[int, BookJoined] = {}
        self._parsed: dict[int, Rulebook] = {}

    def copy(self) -> "Books":
        other = Books()
        other.texts, other.in_play = self.texts.copy(), self.in_play.copy()
        return other

    def apply(self, event: BookJoined | BookLeft) -> None:
        if isinstance(event, BookJoined):
            self.texts[event.id] = self.in_play[event.id] = event
        else:
            self.in_play.pop(event.id, None)
        for cached in ("table", "scores", "marks", "ruled_marks"):
            vars(self).pop(cached, None)

    def __getitem__(self, id: int) -> Rulebook:
        if id not in self._parsed:
            self._parsed[id] = parse_kept(self.texts[id].name, self.texts[id].toml)
        return self._parsed[id]

    def __iter__(self) -> Iterator[Rulebook]:
        return map(self.__getitem__, self.in_play)

    def items(self) -> Iterator[tuple[int, Rulebook]]:
        return zip(self.in_play, self, strict=True)

    def serving(self, duty: Duty) -> int | None:
        """The battle's autopilot, its call, or its temptations."""
        own = (id for id, joined in self.in_play.items() if not joined.stands_in)
        return next((id for id in own if self[id].serves_as == duty), None)

    def find(self, words: str) -> int | None:
        """By its name, the name of its file, its kind, or what it serves as."""
        wanted = folded(words).replace("\\", "/").rpartition("/")[2].removesuffix(".toml")
        by_name = (id for id, book in self.items() if folded(book.name) == wanted)
        by_sort = (id for id, book in self.items() if wanted in (book.kind, book.serves_as))
        return next(by_name, None) or next(by_sort, None)

    @cached_property
    def table(self) -> Table | None:
        """The rulebook whose tempers the figures have: the autopilot, or else the first table."""
        autopilot = self.serving("autopilot")
        books = [self[autopilot], *self] if autopilot else self
        return next((book for book in books if isinstance(book, Table)), None)

    @cached_property
    def scores(self) -> dict[int, Score]:
        """Those that roll against morale."""
        return {id: book for id, book in self.items() if isinstance(book, Score) and book.is_morale}

    @cached_property
    def marks(self) -> dict[str, Mark]:
        return {name: book.mark(name) for book in self for name in book.marks}

    @cached_property
    def ruled_marks(self) -> set[str]:
        """Those that some outcome puts on."""
        return {
            mark for book in self for outcome in book.outcomes.values() for mark in outcome.marks
        }

    def temper_of(self, figure: Figure) -> str | None:
        """As it is now. None in a battle that has no use for tempers."""
        if not (table := self.table):
            return None
        temper = figure.fight_temper or figure.temper or table.default_temper
        return table.aliases.get(temper, temper)

    def verify(self) -> None:
        """Refuse a hand-over to a temper that this battle's table lacks."""
        table = self.table
        for book in self:
            for name, outcome in book.outcomes.items():
                if table and outcome.temper and outcome.temper not in table.tempers:
                    with at(f"{book.name}: [outcomes] {name}, played with {table.name}"):
                        raise unknown("temper", outcome.temper, table.tempers)
