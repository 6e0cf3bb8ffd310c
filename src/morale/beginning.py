"""Beginning a battle: from rosters, or from those left standing in the last one."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from morale import rulebooks, text
from morale.battle import actions, columns
from morale.battle import events as ev
from morale.battle.books import Books
from morale.battle.log import Log, arranged
from morale.battle.muster import Row, muster
from morale.battle.naming import find_side, named
from morale.battle.seats import HOST
from morale.battle.state import Battle
from morale.refusal import Illegal, Invalid
from morale.rules.book import Rulebook


class Beginning(NamedTuple):
    log: Log
    notes: list[str]


def books_for(rules: Iterable[rulebooks.Rules], earlier: Iterable[Rulebook] = ()) -> Books:
    """Each of `rules` replaces the earlier rulebook of its kind, or the default one."""
    chosen: dict[str, Rulebook] = {}
    for book in map(rulebooks.rulebook, rules):
        if (other := chosen.setdefault(book.kind, book)) is not book:
            raise Invalid(
                f"{other.name} and {book.name} are both {book.kind} rulebooks, and a battle has "
                "one of each kind. Keep one."
            )
    books = Books([*(list(earlier) or rulebooks.defaults()), *chosen.values()])
    books.verify()
    return books


def begin(books: Books, rows: Sequence[Row], options: actions.Arrange | None = None) -> Beginning:
    """A log with its first entry, not yet saved."""
    began = ev.Began(tuple(ev.Text(book.name, book.text) for book in books))
    figures, notes = muster(rows, books, [], first_id=1)
    events: list[ev.Event] = [began, ev.Joined(tuple(figures))]
    battle = Battle(began)
    battle.apply(events[-1])
    if options and (chosen := arranged(battle, options)) != battle.options:
        events.append(chosen)
    return Beginning(Log([ev.Entry(1, "first", HOST.label, tuple(events))]), notes)


def survivors(battle: Battle, side: str) -> tuple[list[Row], list[str]]:
    """The side's figures still in the fight, with their wounds and attitudes; and who is not."""
    side = find_side(battle, side)
    going: list[Row] = []
    left: dict[str, list[str]] = {}
    for figure in battle.figures.values():
        if figure.side == side and figure.in_the_fight:
            # A frenzy and a breakdown of command end with the fight.
            cells = columns.cells(figure) | {"state": "", "orders": ""}
            going.append(Row(cells, figure.name))
        elif side in (figure.side, figure.home):
            why = figure.state if figure.side == side else "switched sides"
            left.setdefault(why, []).append(figure.name)
    if not going:
        raise Illegal(f"{side} has nobody still in the fight to carry over.")
    groups = [f"{named(names, len(names))} ({why})" for why, names in left.items()]
    return going, [f"Left behind: {text.listed(groups) or 'nobody'}."]
