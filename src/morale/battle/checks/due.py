"""Which checks have fallen due. Worked out from the battle as it stands, and never stored."""

from typing import NamedTuple

from morale.base.text import listed, spoken
from morale.battle.command import chain_of_command
from morale.battle.figure import Figure
from morale.battle.situations import Situations
from morale.battle.state import Answered, Battle
from morale.rules.book import Rulebook
from morale.rules.score import Score
from morale.rules.table import Table
from morale.rules.triggers import Occasion


class Due(NamedTuple):
    """A figure's check on one rulebook, for all the occasions that call for it."""

    book: int
    figure: Figure
    occasions: tuple[Occasion, ...] = ()
    why: str = ""

    @property
    def triggers(self) -> list[str]:
        return [each.trigger for each in self.occasions if each.trigger]

    @property
    def lapses(self) -> bool:
        """It is only for this turn."""
        return all(each.on in ("autopilot", "turn", "turn-start") for each in self.occasions)


def due(battle: Battle) -> list[Due]:
    """Triggered checks first, since those who flee need no autopilot; then in roster order."""
    busy = {(roll.book, id) for roll in battle.check.remaining().values() for id in roll.figures}
    situations = Situations(battle)
    found: dict[tuple[int, int], dict[Occasion, str]] = {}
    for book, rulebook in battle.books.items():
        for occasion in rulebook.occasions:
            for id, why in _owing(situations, book, occasion).items():
                if (book, id) not in busy:
                    found.setdefault((book, id), {})[occasion] = why
    checks = [
        Due(book, battle.figures[id], (*whys,), listed(whys.values()))
        for (book, id), whys in found.items()
    ]
    at_risk = (each for each in checks if not _cannot_fail(situations, each))
    return sorted(at_risk, key=lambda each: (not each.triggers, each.book, each.figure.id))


def _owing(situations: Situations, book: int, occasion: Occasion) -> dict[int, str]:
    """The figures that have this occasion still to answer, each with the reason in words."""
    battle = situations.battle
    rulebook, figures = battle.books[book], battle.figures.values()
    if occasion.on == "hit":
        struck = (figure for figure in figures if figure.attacked and figure.last_outcome)
        following = (figure for figure in struck if follows(battle, book, figure, occasion.fact))
        return {figure.id: f"{occasion.fact} while {figure.state}" for figure in following}
    state = rulebook.trigger(occasion.trigger).state if occasion.trigger else "fighting"
    able = (f for f in figures if f.state == state and situations.can_roll(rulebook, f))
    if occasion.on == "autopilot" and book == battle.books.serving("autopilot"):
        command = chain_of_command(battle)
        return {
            figure.id: breakdown(command[figure.id].orders)
            for figure in able
            if command[figure.id].on_autopilot
            and _last_autopilot_turn(battle, figure) < battle.turn
        }
    if not occasion.trigger:
        return {}
    heeding = (figure for figure in able if figure.role not in rulebook.on_request)
    why = rulebook.fact_words(occasion.trigger)
    return {figure.id: why for figure in heeding if _has_fired(situations, book, occasion, figure)}


def _has_fired(situations: Situations, book: int, occasion: Occasion, figure: Figure) -> bool:
    """Whether the trigger holds for the figure, and it has not answered since."""
    battle, fact = situations.battle, occasion.fact
    rulebook, timeline = battle.books[book], battle.timeline
    # Contact is soon over, but a rulebook that was there for it is owed its check until answered.
    since_contact = (occasion.on, fact) == ("fact", "contact") and not battle.books.in_play[
        book
    ].since
    if not (since_contact or situations.fact(rulebook, figure, fact)):
        return False
    if occasion.on == "fact":
        return figure.id in battle.owing.get(
            answered(book, rulebook, occasion, figure), [figure.id]
        )
    last_check = timeline.last_check(rulebook.name, figure)
    if occasion.on == "loss" and (count := rulebook.losses_behind(fact)):
        alone = rulebook.rolls_alone(figure.role)
        return situations.losses.count(count, figure, alone).newest > last_check
    if occasion.on == "turn-start":
        then = timeline.at_turn_start(figure)
        held = situations.as_turn_began.fact(rulebook, then, fact)
        return timeline.turn_began > last_check and bool(held)
    marked = timeline.marked.get(figure.id, 0) if fact in rulebook.marks else 0
    return max(timeline.turn_began, timeline.joined[figure.id] + 1, marked) > last_check


def answered(book: int, rulebook: Rulebook, occasion: Occasion, figure: Figure) -> Answered:
    """A trigger that fires once does so for each side, band or figure, as its fact is counted."""
    count = rulebook.counts.get(occasion.fact)
    over = count.over if count else "figure" if occasion.fact in rulebook.marks else "side"
    within = {"side": 0, "band": figure.band}.get(over, figure.id)
    return Answered(book, occasion.trigger, figure.side, within)


def _cannot_fail(situations: Situations, check: Due) -> bool:
    book = situations.battle.books[check.book]
    if not (check.triggers and isinstance(book, Score)):
        return False
    return book.cannot_fail(situations.of(check.book, [check.figure], check.triggers))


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
