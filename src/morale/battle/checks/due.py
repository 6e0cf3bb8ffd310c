"""Which checks have fallen due. Worked out from the battle as it stands, and never stored."""

from typing import NamedTuple

from morale.base.text import listed, spoken
from morale.battle.conditions import facts_of, headcounts
from morale.battle.figure import Figure
from morale.battle.state import Battle
from morale.rules.book import Occasion, Rulebook
from morale.rules.chart import Chart
from morale.rules.facts import in_words
from morale.rules.score import Score
from morale.rules.table import Table


class Due(NamedTuple):
    """A figure's check on one rulebook, for all the occasions that call for it."""

    book: int
    figure: Figure
    occasions: tuple[Occasion, ...] = ()

    @property
    def triggers(self) -> list[str]:
        return [each.fact for each in self.occasions if each.on == "fact"]

    @property
    def lapses(self) -> bool:
        """It is only for this turn."""
        return all(each.on == "turn" for each in self.occasions)

    @property
    def why(self) -> str:
        return listed(
            {
                "turn": breakdown(self.figure.orders),
                "hit": f"{each.fact} while {self.figure.state}",
            }.get(each.on, in_words(each.fact))
            for each in self.occasions
        )


def due(battle: Battle) -> list[Due]:
    """Triggered checks first, since those who flee need no autopilot; then in roster order."""
    busy = {(roll.book, id) for roll in battle.check.remaining().values() for id in roll.figures}
    facts = {side: facts_of(count) for side, count in headcounts(battle).items()}
    found: dict[tuple[int, int], tuple[Occasion, ...]] = {}
    for book, rulebook in battle.books.items():
        for occasion in rulebook.occasions:
            for figure in _owing(battle, book, occasion, facts):
                if (key := (book, figure.id)) not in busy:
                    found[key] = (*found.get(key, ()), occasion)
    checks = [Due(book, battle.figures[id], occasions) for (book, id), occasions in found.items()]
    return sorted(checks, key=lambda each: (not each.triggers, each.book, each.figure.id))


def _owing(
    battle: Battle, book: int, occasion: Occasion, facts: dict[int, dict[str, int]]
) -> list[Figure]:
    """The figures that have this occasion still to answer."""
    rulebook, figures = battle.books[book], battle.figures.values()
    if occasion.on == "hit":
        struck = (figure for figure in figures if figure.attacked and figure.last_outcome)
        return [figure for figure in struck if follows(battle, book, figure, occasion.fact)]
    able = [f for f in figures if f.state == "fighting" and can_roll(rulebook, f)]
    if occasion.on == "turn" and book == battle.books.serving("autopilot"):
        loose = (figure for figure in able if figure.orders != "obeying")
        return [figure for figure in loose if _last_autopilot_turn(battle, figure) < battle.turn]
    if occasion.on != "fact":
        return []
    # Contact is soon over, but a rulebook that was there for it is owed its check until answered.
    owed_since_contact = occasion.fact == "contact" and battle.books.in_play[book].since == 0
    return [
        figure
        for figure in able
        if (owed_since_contact or facts[figure.side].get(occasion.fact))
        and figure.id in battle.owing.get((book, occasion.fact, figure.side), [figure.id])
        and _heeds_triggers(battle, book, figure)
    ]


def can_roll(book: Rulebook, figure: Figure) -> bool:
    if isinstance(book, Chart):
        return figure.role in book.roles
    return not isinstance(book, Score) or book.score(figure.morale, figure.hd) is not None


def _heeds_triggers(battle: Battle, book: int, figure: Figure) -> bool:
    rulebook = battle.books[book]
    enough = rulebook.passes if isinstance(rulebook, Score) else None
    has_passed = enough and figure.passes.get(book, 0) >= enough
    return not has_passed and figure.role not in rulebook.on_request


def _last_autopilot_turn(battle: Battle, figure: Figure) -> int:
    """A check on any autopilot settles the turn, so that one can stand in for another."""
    checked = figure.last_turn_checked.items()
    return max((n for id, n in checked if battle.books[id].serves_as == "autopilot"), default=0)


def breakdown(orders: str) -> str:
    return f"{orders} leader" if orders in ("hesitant", "unclear") else spoken(orders)


def follows(battle: Battle, book: int, figure: Figure, fact: str) -> bool:
    """Whether the figure is doing what this follow-up follows, by a ruling or the players' word."""
    table = battle.books[book]
    if not isinstance(table, Table) or fact not in table.follow_ups:
        return False
    after, last = table.follow_ups[fact].after, figure.last_outcome
    if after not in table.outcomes or figure.state != table.outcomes[after].state:
        return False
    return last is None or (battle.books[last.book].name, last.outcome) == (table.name, after)
