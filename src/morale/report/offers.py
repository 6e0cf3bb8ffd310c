"""What a seat can be offered now: facts to declare, values to edit, sides to call."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from morale.base.refusal import Illegal
from morale.base.text import listed
from morale.battle import columns
from morale.battle import events as ev
from morale.battle.checks.calls import call_book
from morale.battle.checks.correcting import mendable
from morale.battle.checks.due import due, follows
from morale.battle.checks.opening import for_the_host, on_request, score_conditions
from morale.battle.checks.tempting import temptations
from morale.battle.checks.waiting import as_it_stands, who
from morale.battle.conditions import uncounted
from morale.battle.edits import settable
from morale.battle.naming import name_ranges
from morale.battle.seats import HOST
from morale.battle.situations import Situations
from morale.battle.view import View
from morale.rules import modifiers
from morale.rules.book import Rulebook
from morale.rules.chart import Chart
from morale.rules.dice import Dice
from morale.rules.steps import Face
from morale.rules.table import Table


class CheckOffer(NamedTuple):
    books: list[Rulebook]
    facts: dict[str, str]  # only those that could matter, each with its words
    follow_ups: dict[str, str]  # other checks than the ordinary one, each for its fact
    of_scores: dict[str, bool]  # all their scores' facts, and whether each is a reason to roll
    who: str  # who will roll
    is_due: bool
    barred: str = ""  # why the host must ask for it


def rulebooks(view: View) -> list[Rulebook]:
    return list(view.battle.books)


def check_for(view: View, ids: Collection[int] | None) -> CheckOffer:
    """For these figures; or with None, for all that this seat has due."""
    battle, chosen = view.battle, set(view.battle.figures if ids is None else ids)
    owing = [e for e in due(battle) if e.figure.id in chosen and view.runs(e.figure.side)]
    named = [] if ids is None else battle.these(ids)
    situations = Situations(battle)
    usable = {
        id: book
        for id, book in battle.books.items()
        if book.serves_as in ("autopilot", "neither")
        if any(situations.can_roll(book, f) for f in named)
    }
    checks = owing or on_request(situations, named, list(usable))
    figures = [each.figure for each in checks]
    books = {each.book: battle.books[each.book] for each in checks} | ({} if owing else usable)
    tempers = {battle.books.temper_of(figure) for figure in figures}
    facts = {
        fact: words
        for book in books.values()
        for fact, words in uncounted(battle, [book]).items()
        if not isinstance(book, Table) or tempers & set(book.tempers_swayed_by(fact))
    }
    facts |= score_conditions(battle, figures)
    follow_ups = {
        fact: words
        for id, book in battle.books.items()
        for fact, words in book.facts.items()
        if any(follows(battle, id, figure, fact) for figure in named)
    }
    reasons = (for_the_host(battle, each.book, each.figure) for each in checks)
    barred = "" if view.seat == HOST or owing else next(filter(None, reasons), "")
    names = name_ranges(figure.name for figure in figures)
    scores = (book for book in usable.values() if not isinstance(book, Table))
    reasons_to_roll = {fact: fact in book.triggers for book in scores for fact in book.facts}
    facts |= {
        f: book.facts[f] for book in usable.values() for f in book.facts if reasons_to_roll.get(f)
    }
    return CheckOffer(
        list(books.values()), facts, follow_ups, reasons_to_roll, names, bool(owing), barred
    )


def quick_facts(book: Rulebook) -> dict[str, str]:
    """The facts for a check with no battle, in words that say when each matters."""
    facts = {
        name: book.facts.get(name) or book.fact_words(name).capitalize()
        for name in book.known_facts
    }
    if not isinstance(book, Table):
        return facts
    swayed = {name: book.tempers_swayed_by(name) for name in facts if name not in book.follow_ups}
    return {n: f"{facts[n]} (for {listed(who, 'or')} figures)" for n, who in swayed.items() if who}


def temptations_for(view: View, ids: Collection[int]) -> dict[str, str]:
    """What these figures can be tempted with, in words. Nothing, in a game without attitudes."""
    battle, book = view.battle, temptations(view.battle)
    has_attitudes = battle.options.secret or any(isinstance(each, Chart) for each in battle.books)
    able = any(f.role in book.roles and f.state == "fighting" for f in battle.these(ids))
    return book.facts if has_attitudes and able and not view.is_partial else {}


def has_rates_of_pay(view: View) -> bool:
    call = view.battle.books.serving("call")
    return bool(call and modifiers.rates_of_pay(view.battle.books[call]))


def call_facts(view: View) -> dict[str, str]:
    return uncounted(view.battle, [view.battle.books[call_book(view.battle)]])


def shared_cells(view: View, ids: Collection[int]) -> dict[str, str]:
    """The cells that this seat may edit and this battle has a use for; blank where they differ."""
    battle = view.battle
    rows = [columns.cells(battle, f) | {"state": f.state} for f in battle.these(ids)]
    used = columns.in_use(list(battle.books))
    return {
        key: rows[0][key] if all(row[key] == rows[0][key] for row in rows) else ""
        for key in settable(battle, view.seat)
        if key in used or (key == "loyalty" and any(row[key] for row in rows))
    }


def rallied_marks(view: View) -> list[str]:
    return [name for name, mark in view.battle.books.marks.items() if mark.rally]


def choices(view: View) -> dict[str, Sequence[str]]:
    return columns.choices(view.battle.books)


class LatestCheck(NamedTuple):
    entry: int  # that opened it, so that a device can tell a new check from an old one
    heading: str
    is_call: bool
    is_temptation: bool
    this_turn: bool
    is_last: bool  # nothing else has been done since
    typed: dict[int, int]  # for each roll that this seat may mend, how many of its dice are real


def latest_check(view: View) -> LatestCheck:
    check, names, entries = view.battle.check, view.battle.side_names, view.log.latest_check()
    call, since = check.call, [entry for entry in entries[1:] if not entry.answers]
    books = [view.battle.books[roll.book] for roll in check.rolls[:1]]
    what = next((book.heading for book in books if not book.is_usual), "Morale check")
    return LatestCheck(
        entry=entries[0].number if entries else 0,
        heading=f"{names[call.by]} calls on {names[call.side]}"
        if call
        else check.temptation or what,
        is_temptation=bool(check.temptation),
        is_call=bool(call),
        this_turn=not any(ev.Turned in map(type, entry.events) for entry in since),
        is_last=not since,
        typed={number: check.typed[number] for number in mendable(view.log, view.seat)},
    )


class RealDie(NamedTuple):
    figures: tuple[int, ...]
    who: str
    face: int
    sides: int
    faces: Sequence[Face]  # what it could be instead


def real_die(view: View, opened: int, number: int, index: int) -> RealDie:
    """One die of a roll in the latest check, for mending."""
    battle = view.battle
    if (check := latest_check(view)).entry != opened or index >= check.typed.get(number, 0):
        raise Illegal("Play has moved on, so that die can no longer be mended.")
    roll = battle.check.rolls[number]
    dice = [(t, face) for t in as_it_stands(battle, number, roll).throws for face in t.faces]
    throw, face = dice[index]
    totals = [f"={total}" for total in Dice(throw.total_of, throw.sides).totals]
    faces: Sequence[Face] = totals if throw.total_of else range(1, throw.sides + 1)
    return RealDie(roll.figures, who(battle, roll), face, throw.sides, faces)
