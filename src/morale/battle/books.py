"""The rulebooks of one battle."""

from collections.abc import Iterable, Iterator
from typing import get_args

from morale.battle.figure import Stats
from morale.refusal import Invalid, at
from morale.rules.book import Kind, Rulebook
from morale.rules.chart import Chart
from morale.rules.score import Score
from morale.rules.table import Table
from morale.text import folded, listed, quoted, unknown


class Books:
    """A table and a chart always, and perhaps a roll against a score."""

    def __init__(self, books: Iterable[Rulebook]) -> None:
        self._kinds = {book.kind: book for book in books}
        table, chart, score = (self._kinds.get(kind) for kind in get_args(Kind))
        if not isinstance(table, Table) or not isinstance(chart, Chart):
            raise Invalid("A battle needs a table rulebook and a chart rulebook.")
        self.table, self.chart = table, chart
        self.score = score if isinstance(score, Score) else None

    def verify(self) -> None:
        """Refuse a hand-over to a temper that this battle's table lacks."""
        for book in self:
            for name, outcome in book.outcomes.items():
                if outcome.temper and outcome.temper not in self.table.tempers:
                    with at(f"{book.name}: [outcomes] {name}, played with {self.table.name}"):
                        raise unknown("temper", outcome.temper, self.table.tempers)

    def __iter__(self) -> Iterator[Rulebook]:
        return iter(self._kinds.values())

    def __getitem__(self, kind: Kind) -> Rulebook:
        return self._kinds[kind]

    def score_of(self, figure: Stats) -> int | None:
        """What the figure rolls against, if this battle has such a roll and it has a score."""
        return self.score.score(figure.morale, figure.hd) if self.score else None

    def named(self, text: str) -> Rulebook:
        """By its name, the name of its file, or its kind."""
        wanted = folded(text).replace("\\", "/").rpartition("/")[2].removesuffix(".toml")
        for book in self:
            if wanted in (folded(book.name), book.kind):
                return book
        raise Invalid(
            f"This battle is played with {listed(book.name for book in self)}, not "
            f"{quoted(text)}. Rulebooks are chosen when a battle begins."
        )
