"""A battle's log: its entries, and which of them stand after undo and redo."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from morale.battle import events as ev
from morale.battle.state import Battle

E = TypeVar("E", bound=ev.Tagged)


class Log:
    def __init__(self, entries: Iterable[ev.Entry] = ()) -> None:
        self.entries: list[ev.Entry] = []
        self.done: list[ev.Entry] = []
        self.undone: list[list[ev.Entry]] = []
        self._battle: Battle | None = None
        for entry in entries:
            self.append(entry)

    def append(self, entry: ev.Entry, after: Battle | None = None) -> None:
        """`after` is the battle with the entry applied, if the caller has it, to spare a replay."""
        self.entries.append(entry)
        first = entry.events[0]
        if isinstance(first, ev.Undone):
            self.undone.append(self.done[-len(first.entries) :])
            del self.done[-len(first.entries) :]
        elif isinstance(first, ev.Redone):
            self.done += self.undone.pop()
        else:
            self.done.append(entry)
            self.undone.clear()
        self._battle = None if isinstance(first, ev.Undone | ev.Redone) else after

    @property
    def battle(self) -> Battle:
        if self._battle is None:
            battle = Battle()
            for entry in self.done:
                for event in entry.events:
                    battle.apply(event)
            self._battle = battle
        return self._battle

    def latest_check(self) -> list[ev.Entry]:
        """The standing entries, from the one that opened the latest check."""
        for start in range(len(self.done) - 1, 0, -1):
            if ev.Opened in map(type, self.done[start].events):
                return self.done[start:]
        return []

    def replay_afresh(self) -> None:
        """Forget the battle, because it was given events that the log did not keep."""
        self._battle = None

    def ever(self, kind: type[E]) -> Iterator[E]:
        """Every event of a kind, the undone too."""
        return (e for entry in self.entries for e in entry.events if isinstance(e, kind))
