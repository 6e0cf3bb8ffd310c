"""Checks and odds that need no battle."""

from collections.abc import Iterable, Iterator

from morale import limits, rulebooks
from morale.battle import actions, checks, columns, sitting
from morale.battle import events as ev
from morale.battle.books import Books
from morale.battle.muster import Row
from morale.battle.seats import HOST
from morale.beginning import begin
from morale.referee import Referee, Report
from morale.refusal import Invalid
from morale.report.chances import BandOdds, Odds
from morale.rules import modifiers
from morale.rules.facts import declared
from morale.rules.score import Score
from morale.rules.table import Table

_SIDE = "the player"


class Quick:
    """So many like figures, in a battle of their own that is never saved."""

    def __init__(
        self,
        count: int = 1,
        rules: rulebooks.Rules = rulebooks.DEFAULTS[0],
        temper: str | None = None,
        when: Iterable[str] = (),
        extra: Iterable[str] = (),
        score: int | None = None,
        hd: str | None = None,
    ) -> None:
        if not 1 <= count <= limits.FIGURES:
            raise Invalid(f"Roll for 1 to {limits.FIGURES:,} figures, not {count:,}.")
        book = self.book = rulebooks.rulebook(rules)
        extra = list(extra)
        rated = isinstance(book, Score) and book.target is None
        for option, given, fits in (
            ("temper", temper, isinstance(book, Table)),
            ("modifiers", extra or None, not isinstance(book, Table)),
            ("score", score, rated),
            ("hit dice", hd, isinstance(book, Score) and book.hit_dice),
        ):
            if given is not None and not fits:
                raise Invalid(f"{book.name} takes no {option}. Leave that out, or change --rules.")
        books = Books([*rulebooks.defaults(), book])
        row = Row({"name": "Figure", "count": str(count), "side": _SIDE})
        self._log = begin(books, [row]).log
        figure = self._log.battle.figures[1]
        figure.temper, figure.morale = books.table.temper(temper), score
        figure.hd = columns.hit_dice(hd or "1")
        # An attack is a fact in any autopilot check, though only some tables make anything of it.
        always = ["attacked"] if isinstance(book, Table) else []
        facts = declared(when, book.known_facts + always)
        self.situation = checks.situation(
            book,
            figure,
            facts,
            modifiers.named(extra, [book]),
            triggers=[*filter(facts.get, facts)],
        )
        if rated and self.situation.score is None:
            raise Invalid(f"{book.name} rolls against a morale score. Give the score.")

    def roll(self, how: actions.Rolling, seed: int | None = None) -> tuple[Referee, Report]:
        """The referee is there to take answers, if the report is waiting for any."""
        log, referee = self._log, Referee("A quick check", self._log, seed=seed)
        cases = (ev.Case(self.book.kind, _SIDE, (id,), self.situation) for id in log.battle.figures)

        def events() -> Iterator[ev.Event]:
            call = ev.Call(_SIDE, "Caller", 0) if self.book.kind == "chart" else None
            yield ev.Opened(tuple(cases), call, computer=how.dice == "computer")
            yield from sitting.advance(log.battle, HOST, how, referee.means)

        return referee, referee.report(log, log.record(events(), "roll", HOST), None)

    def odds(self) -> Odds:
        return Odds(self.book, self.situation)

    def band_odds(self) -> BandOdds:
        return BandOdds(self.book, [self.situation] * len(self._log.battle.figures))
