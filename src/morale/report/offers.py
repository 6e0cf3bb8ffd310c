"""What a seat can be offered now: facts to declare, values to edit, sides to call."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from morale.base.refusal import Illegal
from morale.battle import columns
from morale.battle import events as ev
from morale.battle.checks.calls import call_book
from morale.battle.checks.due import can_roll, due, follows
from morale.battle.conditions import uncounted
from morale.battle.view import View
from morale.rules.book import Rulebook
from morale.rules.table import Table


class CheckOffer(NamedTuple):
    books: list[Rulebook]
    facts: dict[str, str]  # only those that could matter, each with its words


def rulebooks(view: View) -> list[Rulebook]:
    return list(view.battle.books)


def check_on_request(view: View, ids: Collection[int]) -> CheckOffer:
    battle, figures = view.battle, view.battle.these(ids)
    books = {
        id: book
        for id, book in battle.books.items()
        if book.serves_as != "call" and any(can_roll(book, figure) for figure in figures)
    }
    return _check(view, books, ids)


def check_due(view: View) -> CheckOffer:
    own = (each for each in due(view.battle) if view.seat.runs(each.figure.side))
    return _check(view, {each.book: view.battle.books[each.book] for each in own}, ())


def _check(view: View, books: dict[int, Rulebook], ids: Collection[int]) -> CheckOffer:
    battle = view.battle
    facts = uncounted(battle, list(books.values()))
    for id, book in books.items():
        for fact in book.follow_ups if isinstance(book, Table) else ():
            if not any(follows(battle, id, figure, fact) for figure in battle.these(ids)):
                facts.pop(fact, None)
    return CheckOffer(list(books.values()), facts)


def call_facts(view: View) -> dict[str, str]:
    return uncounted(view.battle, [view.battle.books[call_book(view.battle)]])


def shared_cells(view: View, ids: Collection[int]) -> dict[str, str]:
    """The figures' roster cells, blank where they differ."""
    battle = view.battle
    rows = [columns.cells(battle, f) | {"state": f.state} for f in battle.these(ids)]
    if not rows:
        raise Illegal("Nobody is left there.")
    unused = {"temper", "orders"} - choices(view).keys()
    unused |= set() if battle.books.serving("call") else {"attitude"}
    return {
        key: cell if all(row[key] == cell for row in rows) else ""
        for key, cell in rows[0].items()
        if key not in unused
    }


def choices(view: View) -> dict[str, Sequence[str]]:
    return columns.choices(view.battle.books)


class LatestCheck(NamedTuple):
    entry: int  # that opened it, so that a device can tell a new check from an old one
    heading: str
    is_call: bool
    this_turn: bool


def latest_check(view: View) -> LatestCheck:
    names, call = view.battle.side_names, view.battle.check.call
    heading = f"{names[call.by]} calls on {names[call.side]}" if call else "Morale check"
    this_turn = None
    for entry in reversed(view.log.done):
        kinds = set(map(type, entry.events))
        if this_turn is None and kinds & {ev.Ruled, ev.Turned}:
            this_turn = ev.Ruled in kinds
        if ev.Opened in kinds:
            return LatestCheck(entry.number, heading, bool(call), bool(this_turn))
    return LatestCheck(0, heading, False, False)
