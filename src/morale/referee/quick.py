"""Checks and odds that need no battle."""

from msgspec import Struct, field

from morale.base import limits
from morale.base.refusal import Invalid, at
from morale.base.text import Positive
from morale.battle import actions, columns, muster, options
from morale.battle import events as ev
from morale.battle.checks import rolling
from morale.battle.draft import drafting
from morale.battle.log import Log
from morale.battle.rows import RosterRow
from morale.battle.seats import HOST
from morale.battle.situations import Situations
from morale.referee.referee import Referee, services
from morale.referee.reports import Report
from morale.report.chances import BandOdds, Odds
from morale.rules import modifiers
from morale.rules.book import Rulebook
from morale.rules.facts import declared
from morale.rules.score import Score
from morale.rules.table import Table


class LikeFigures(Struct, kw_only=True, forbid_unknown_fields=True):
    """All that the terminal, the page and Python can say of those who make a quick check."""

    count: int = 1
    temper: str | None = None
    when: list[str] = []
    modifiers: list[str] = field(default_factory=list, name="with")
    score: Positive | None = None
    hd: str | None = None
    together: bool = False  # they are one band, and make one roll


class Quick:
    """So many like figures, in a battle of their own that is never saved."""

    def __init__(self, book: Rulebook, who: LikeFigures) -> None:
        _need_fitting(book, who)
        self.book, self._log, self._together = book, Log(), who.together
        self._together |= isinstance(book, Score) and book.rolls_for == "side"
        with drafting(self._log, "first", HOST, services(None)) as draft:
            draft.add(ev.Began())
            self._book = options.join(draft, book)
            cells = {"name": "Figure", "count": str(who.count), "side": "the player"}
            muster.add(draft, [RosterRow(cells)])
        temper = book.temper(who.temper) if isinstance(book, Table) else None
        with at("", "hd"):
            hd = columns.hit_dice(who.hd or "1")
        # An attack is a fact in any autopilot check, though only some tables make anything of it.
        always = ["attacked"] if isinstance(book, Table) else []
        facts = declared(who.when, book.known_facts + always)
        holding = [name for name in facts if facts[name]]
        for figure in draft.battle.figures.values():
            figure.temper, figure.hd = temper, hd
            figure.morale = figure.loyalty = who.score
        # Only what is declared holds, whatever this make-believe battle would count.
        situations = Situations(draft.battle, dict.fromkeys(book.known_facts, 0) | facts)
        follow_up = book.follow_up(holding) if isinstance(book, Table) else None
        extra = modifiers.recognised(who.modifiers, [book])
        self.situation = situations.of(self._book, [figure], holding, follow_up, extra)
        if isinstance(book, Score) and self.situation.score is None:
            raise Invalid(
                f"{book.name} rolls against a {book.score_from} score. Give the score.", "score"
            )

    def roll(self, how: actions.DiceOptions, seed: int | None = None) -> tuple[Referee, Report]:
        """The referee is there to take answers, if the report is waiting for any."""
        referee = Referee("A quick check", self._log, seed=seed)
        with drafting(self._log, "roll", HOST, referee.services) as draft:
            ids, side = tuple(draft.battle.figures), draft.battle.figures[1].side
            groups = [ids] if self._together else [(id,) for id in ids]
            rolls = (ev.GroupRoll(self._book, side, group, self.situation) for group in groups)
            is_call = self.book.serves_as == "call"
            call = ev.CallMade(side, draft.side_named("Caller"), 0) if is_call else None
            draft.add(ev.Opened(tuple(rolls), call, computer=how.dice == "computer"))
            rolling.roll_on(draft, how)
        return referee, Report.of(referee.view(), len(self._log.entries))

    def odds(self) -> Odds:
        return Odds(self.book, self.situation)

    def band_odds(self) -> BandOdds:
        return BandOdds(self.book, [self.situation] * len(self._log.battle.figures))


def _need_fitting(book: Rulebook, who: LikeFigures) -> None:
    if not 1 <= who.count <= limits.FIGURES:
        raise Invalid(f"Roll for 1 to {limits.FIGURES:,} figures, not {who.count:,}.", "count")
    for option, given, fits in (
        ("temper", who.temper, isinstance(book, Table)),
        ("modifiers", who.modifiers, not isinstance(book, Table)),
        ("score", who.score, isinstance(book, Score) and book.target is None and not book.row),
        ("hit dice", who.hd, isinstance(book, Score) and book.hit_dice),
    ):
        if given and not fits:
            raise Invalid(
                f"{book.name} takes no {option}. Leave that out, or use another rulebook."
            )
