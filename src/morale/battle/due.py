"""Which checks have fallen due. Worked out from the battle as it stands, and never stored."""

from collections.abc import Iterator
from typing import NamedTuple

from morale.battle.conditions import facts_of, tallies
from morale.battle.figure import Figure
from morale.battle.state import Battle
from morale.rules.book import Kind
from morale.rules.facts import FACTS
from morale.rules.score import Score
from morale.rules.table import Table
from morale.text import listed, spoken


class Due(NamedTuple):
    kind: Kind
    figure: Figure
    why: str = ""
    triggers: tuple[str, ...] = ()
    follow_up: str | None = None


def due(battle: Battle) -> list[Due]:
    """Score checks first, then the autopilot; each in roster order."""
    busy = {(case.kind, id) for _, case in battle.check.remaining() for id in case.figures}
    found = [*_triggered(battle), *_on_autopilot(battle)]
    return [each for each in found if (each.kind, each.figure.id) not in busy]


def _triggered(battle: Battle) -> Iterator[Due]:
    if not (book := battle.books.score):
        return
    # Contact is soon over, but the check that it calls for is owed until it is answered.
    facts = {side: facts_of(tally, {"contact": 1}) for side, tally in tallies(battle).items()}
    for figure in battle.figures.values():
        if figure.state == "fighting" and _heeds_triggers(book, figure):
            triggers = tuple(
                trigger
                for trigger in book.triggers
                if facts[figure.side].get(trigger)
                and figure.id in battle.owing.get((figure.side, trigger), [figure.id])
            )
            if triggers:
                yield Due("score", figure, listed(FACTS[name] for name in triggers), triggers)


def _heeds_triggers(book: Score, figure: Figure) -> bool:
    if figure.role in book.on_request or (book.passes and figure.passes >= book.passes):
        return False
    return book.score(figure.morale, figure.hd) is not None


def _on_autopilot(battle: Battle) -> Iterator[Due]:
    table = battle.books.table
    for figure in battle.figures.values():
        if figure.attacked and figure.doing and follows(table, figure, "attacked"):
            yield Due("table", figure, f"attacked while {figure.state}", follow_up="attacked")
        elif (
            figure.state == "fighting"
            and figure.orders != "obeying"
            and figure.piloted < battle.turn
        ):
            yield Due("table", figure, breakdown(figure.orders))


def breakdown(orders: str) -> str:
    return f"{orders} leader" if orders in ("hesitant", "unclear") else spoken(orders)


def follows(table: Table, figure: Figure, fact: str) -> bool:
    """Whether the figure is doing what this follow-up follows, by a ruling or the players' word."""
    if fact not in table.follow_ups:
        return False
    after = table.follow_ups[fact].after
    if figure.state != table.outcomes[after].state:
        return False
    return figure.doing is None or figure.doing[:2] == ("table", after)
