"""Checking a log that comes from outside, so that no undo or redo can later trip on it."""

from collections.abc import Iterable

from msgspec.structs import asdict

from morale.base import limits
from morale.base.refusal import Invalid, at
from morale.battle import events as ev
from morale.battle.checks.waiting import pending
from morale.battle.log import Log
from morale.rules.book import Rulebook
from morale.rules.dice import Dice
from morale.rules.parse import parse_kept
from morale.rules.table import Table


def audit(entries: Iterable[ev.Entry]) -> Log:
    auditor = _Auditor()
    for entry in entries:
        with at(f"entry {entry.number}"):
            auditor.take(entry)
    log = auditor.log
    need(bool(log.entries), "has no entries")
    need(len(log.battle.figures) <= limits.FIGURES, f"has over {limits.FIGURES:,} figures")
    need(log.battle.check.open == bool(pending(log.battle)), "has a check that cannot go on")
    return log


def need(holds: object, fault: str) -> None:
    if not holds:
        raise Invalid(f"The log {fault}. Export the battle again.")


class _Auditor:
    def __init__(self) -> None:
        self.log, self.number = Log(), 0
        self.ids: set[str] = set()
        self.standing: set[int] = set()  # entries that are not undone
        self.made: dict[tuple[str, int], int] = {}  # the latest entry to make each thing
        self.books: dict[int, Rulebook] = {}
        self.rolls = {0: 0}  # how many rolls the latest check has, after each entry

    def take(self, entry: ev.Entry) -> None:
        first, log, self.number = entry.events[0], self.log, entry.number
        need(entry.number == len(log.entries) + 1, "is not numbered in order")
        need(entry.id not in self.ids, "uses an id twice")
        need((entry.number == 1) == isinstance(first, ev.Began), "does not begin a battle once")
        self.ids.add(entry.id)
        if isinstance(first, ev.Undone | ev.Redone):
            if isinstance(first, ev.Undone):
                group = log.done[-len(first.entries) :]
                self.standing -= set(first.entries)
            else:
                group = log.undone[-1] if log.undone else []
                self.standing |= set(first.entries)
            fits = first.entries == tuple(each.number for each in group) and 1 not in first.entries
            need(fits and len(entry.events) == 1, "takes back what it cannot")
        else:
            self.standing.add(entry.number)
            self.rolls[entry.number] = self.rolls[log.done[-1].number if log.done else 0]
            for event in entry.events:
                self._event(event)
        log.append(entry)

    def _event(self, event: ev.Event) -> None:
        if isinstance(event, ev.BookJoined):
            need(event.id not in self.books, "numbers two rulebooks alike")
            self.books[event.id] = parse_kept(event.name, event.toml)
            self._make("rulebook", event.id)
        for effect in event.effects if isinstance(event, ev.Effective) else ():
            self._known("figure", *effect.figures)
            self._values(effect.values)
        self._known(
            "figure", *(() if isinstance(event, ev.Joined) else getattr(event, "figures", ()))
        )
        match event:
            case ev.BookLeft(id=book) | ev.Skipped(book=book) | ev.TriggerAnswered(book=book):
                self._known("rulebook", book)
            case ev.SideNamed() | ev.BandNamed():
                self._values({"name": event.name})
                self._known("side", getattr(event, "side", None))
                self._make("side" if isinstance(event, ev.SideNamed) else "band", event.id)
            case ev.Healed():
                self._known("figure", *event.still_down)
            case ev.WentOn():
                self.rolls[self.number] = 0
                self._known("side", *event.sides)
                self._known("figure", *(id for ids in event.left_behind.values() for id in ids))
            case ev.OptionsSet():
                self._known("side", event.opponent)
            case ev.Joined():
                for figure in event.figures:
                    need(("figure", figure.id) not in self.made, "numbers two figures alike")
                    self._make("figure", figure.id)
                for figure in event.figures:
                    self._values(asdict(figure))
            case ev.Undone() | ev.Redone():
                need(False, "takes back what it cannot")
            case _:
                self._check(event)

    def _check(self, event: ev.Event) -> None:
        if isinstance(event, ev.Opened):
            self.rolls[self.number] = len(event.rolls)
            self._known("side", *((event.call.side, event.call.by) if event.call else ()))
            for roll in event.rolls:
                self._roll(roll)
        if isinstance(event, ev.Rolled | ev.Corrected | ev.Ruled):
            need(event.number < self.rolls[self.number], "rolls for a check that was not opened")
        if isinstance(event, ev.Ruled):
            self._roll(event.roll)
            pick = event.ruling.pick
            self._outcomes(
                event.roll.book, event.ruling.verdict.outcome, *(pick.options if pick else ())
            )

    def _make(self, what: str, id: int) -> None:
        if self.made.get((what, id)) not in self.standing:
            self.made[what, id] = self.number

    def _known(self, what: str, *ids: int | None) -> None:
        given = (id for id in ids if id is not None)
        need(
            all(self.made.get((what, id)) in self.standing for id in given),
            f"names an absent {what}",
        )

    def _outcomes(self, book: int, *names: str) -> None:
        self._known("rulebook", book)
        need(set(names) <= self.books[book].outcomes.keys(), "invents an outcome")

    def _values(self, values: ev.Values) -> None:
        need(0 < len(values.get("name", "?")) <= limits.NAME, "has a blank or overlong name")
        self._known("side", values.get("side"), values.get("left_leading"))
        self._known("figure", values.get("commander"))
        self._known("band", values.get("band"), values.get("left_band"))
        self._known("rulebook", *values.get("last_turn_checked", ()))
        if last := values.get("last_outcome"):
            self._outcomes(last.book, last.outcome)
        if values.get("damage") is not None:
            Dice.parse(values["damage"])

    def _roll(self, roll: ev.GroupRoll) -> None:
        self._known("figure", *roll.figures)
        self._known("side", roll.side)
        self._known("rulebook", roll.book)
        book, situation = self.books[roll.book], roll.situation
        tempers = book.tempers if isinstance(book, Table) else ()
        need(situation.temper in (None, *tempers), "invents a temper")
        need(not situation.veiled, "is a seat's view of a battle with a GM")
        need(set(situation.triggers) <= book.triggers.keys(), "invents a trigger")
