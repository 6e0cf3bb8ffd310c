"""A battle's log: its entries, and which of them stand after undo and redo."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import TypeVar

from morale.battle import events as ev
from morale.battle.state import Battle

E = TypeVar("E", bound=ev.Tagged)


# The few kinds of event that are looked up across the whole log. So is a call.
_NOTABLE = {ev.Joined, ev.Edited, ev.SideNamed, ev.BandNamed, ev.BookJoined, ev.WentOn}


class Log:
    def __init__(self, entries: Iterable[ev.Entry] = ()) -> None:
        self.entries: list[ev.Entry] = []
        self.done: list[ev.Entry] = []
        self.undone: list[list[ev.Entry]] = []
        self.by_id: dict[str, ev.Entry] = {}
        self.notable: list[tuple[ev.Entry, ev.Event]] = []
        self._battle: Battle | None = None
        # The battle as its latest fight began, and where that is in `done`. Copies share this.
        self._fight: list[tuple[int, ev.Entry, Battle] | None] = [None]
        for entry in entries:
            self.append(entry)

    def copy(self) -> "Log":
        other = Log()
        other.entries, other.done, other.undone = self.entries[:], self.done[:], self.undone[:]
        other.by_id, other.notable, other._fight = self.by_id.copy(), self.notable[:], self._fight
        return other

    def append(self, entry: ev.Entry, after: Battle | None = None) -> None:
        """`after` is the battle with the entry applied, if the caller has it, to spare a replay."""
        self.entries.append(entry)
        self.by_id[entry.id], first = entry, entry.events[0]
        for event in entry.events:
            if type(event) in _NOTABLE or (type(event) is ev.Opened and event.call):
                self.notable.append((entry, event))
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
            self._battle, start = self._as_the_fight_began()
            for entry in self.done[start:]:
                self._battle.replay(entry)
        return self._battle

    def _as_the_fight_began(self) -> tuple[Battle, int]:
        """Earlier fights are replayed once, however often the battle is asked for."""
        begins = (e for e, event in reversed(self.notable) if type(event) is ev.WentOn)
        if not (entry := next(filter(self.stands, begins), None)):
            return Battle(), 0
        if not (known := self._fight[0]) or known[1] is not entry:
            end, battle = self._place_of(entry) + 1, Battle()
            for earlier in self.done[:end]:
                battle.replay(earlier)
            known = self._fight[0] = end, entry, battle
        return known[2].between_fights_copy(), known[0]

    def stands(self, entry: ev.Entry) -> bool:
        """It has been done, and not undone."""
        place = self._place_of(entry)
        return place < len(self.done) and self.done[place].number == entry.number

    def _place_of(self, entry: ev.Entry) -> int:
        return bisect_left(self.done, entry.number, key=attrgetter("number"))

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
        """Every notable event of a kind, the undone too."""
        return (e for _, e in self.notable if isinstance(e, kind))
