"""Checking a log that comes from outside, so that no undo or redo can later trip on it."""

from collections.abc import Iterable

import msgspec

from morale import limits
from morale.battle import events as ev
from morale.battle.books import Books
from morale.battle.figure import Stats
from morale.battle.log import Log
from morale.battle.sitting import pending
from morale.battle.state import Battle
from morale.refusal import Invalid, at
from morale.rules.dice import Dice


def audit(entries: Iterable[ev.Entry]) -> Log:
    auditor = _Auditor()
    for entry in entries:
        with at(f"entry {entry.number}"):
            auditor.take(entry)
    log = auditor.log
    _need(bool(log.entries), "has no entries")
    _need(len(log.battle.figures) <= limits.FIGURES, f"has over {limits.FIGURES:,} figures")
    _need(log.battle.check.open == bool(pending(log.battle)), "has a check that cannot go on")
    return log


def _need(holds: bool, fault: str) -> None:
    if not holds:
        raise Invalid(f"The log {fault}. Export the battle again.")


class _Auditor:
    books: Books

    def __init__(self) -> None:
        self.log = Log([])
        self.ids: set[str] = set()
        self.standing: set[int] = set()  # entries that are not undone
        self.joined: dict[int, int] = {}  # the entry in which each figure joined

    def take(self, entry: ev.Entry) -> None:
        first, log = entry.events[0], self.log
        _need(entry.number == len(log.entries) + 1, "is not numbered in order")
        _need(entry.id not in self.ids, "uses an id twice")
        _need(bool(log.entries) or isinstance(first, ev.Began), "does not begin a battle")
        self.ids.add(entry.id)
        if isinstance(first, ev.Undone | ev.Redone):
            if isinstance(first, ev.Undone):
                group = log.done[-len(first.entries) :]
                self.standing -= set(first.entries)
            else:
                group = log.undone[-1] if log.undone else []
                self.standing |= set(first.entries)
            fits = first.entries == tuple(each.number for each in group) and 1 not in first.entries
            _need(fits and len(entry.events) == 1, "takes back what it cannot")
        else:
            self.standing.add(entry.number)
            for event in entry.events:
                self._event(event, entry)
        log.append(entry)

    def _event(self, event: ev.Event, entry: ev.Entry) -> None:
        match event:
            case ev.Began():
                _need(entry.number == 1 and event is entry.events[0], "begins twice")
                self.books = Battle(event).books
                self.books.verify()
            case ev.Joined():
                for stats in event.figures:
                    _need(stats.id > next(reversed(self.joined), 0), "numbers figures out of order")
                    self.joined[stats.id] = entry.number
                    self._stats(stats)
            case ev.Edited():
                self._edit(event)
            case ev.Opened():
                for case in event.cases:
                    self._case(case)
            case ev.Ruled():
                self._case(event.case)
                pick = event.ruling.pick
                outcomes = {event.ruling.verdict.outcome, *(pick.options if pick else ())}
                _need(outcomes <= self.books[event.case.kind].outcomes.keys(), "invents an outcome")
            case ev.Undone() | ev.Redone():
                _need(False, "takes back what it cannot")
            case ev.Struck():
                self._figures(event.figures + event.felled)
            case ev.Healed() | ev.Downed() | ev.Rallied() | ev.Skipped():
                self._figures(event.figures)

    def _figures(self, ids: Iterable[int]) -> None:
        _need(all(self.joined.get(id) in self.standing for id in ids), "names an absent figure")

    def _stats(self, stats: Stats) -> None:
        names = (stats.name, stats.side, stats.band)
        _need(all(0 < len(name) <= limits.NAME for name in names), "has a blank or overlong name")
        _need(stats.temper in self.books.table.tempers, "invents a temper")
        if stats.damage is not None:
            Dice.parse(stats.damage)

    def _edit(self, event: ev.Edited) -> None:
        self._figures(event.figures)
        _need("id" not in event.values, "changes a figure's id")
        blank = dict.fromkeys(("name", "side", "band"), "?")
        values = {"id": 1, "temper": self.books.table.default_temper, **blank, **event.values}
        try:
            self._stats(msgspec.convert(values, Stats))
        except msgspec.ValidationError as error:
            _need(False, f"has an impossible edit ({error})")

    def _case(self, case: ev.Case) -> None:
        self._figures(case.figures)
        score, situation = self.books.score, case.situation
        _need(case.kind != "score" or score is not None, "rolls on a missing rulebook")
        _need(situation.temper in (None, *self.books.table.tempers), "invents a temper")
        _need(set(situation.triggers) <= set(score.triggers if score else ()), "invents a trigger")
