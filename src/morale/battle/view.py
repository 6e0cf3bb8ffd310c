"""What a seat may know. Status, the log, the page, odds and exports are all made from this."""

from collections.abc import Callable
from functools import cached_property
from itertools import islice

from morale.base.refusal import Refusal
from morale.battle import events as ev
from morale.battle import secrets, undo
from morale.battle.fights import waiting_side
from morale.battle.log import Log
from morale.battle.seats import HOST, Seat


class View:
    """A log with the secrets taken out, and so a battle that never held them."""

    def __init__(self, name: str, seat: Seat, log: Log) -> None:
        self.name, self.seat, self.log, self.battle = name, seat, log, log.battle

    @property
    def entries(self) -> int:
        return len(self.log.entries)

    @property
    def is_partial(self) -> bool:
        """A GM keeps some of the battle from this seat."""
        return self.seat.is_kept_in_the_dark(self.battle)

    def sees_into(self, side: int) -> bool:
        return not self.is_partial or side == self.seat.side

    def runs(self, side: int) -> bool:
        return self.seat.runs(self.battle, side)

    @property
    def runs_all(self) -> bool:
        return all(map(self.runs, self.battle.sides()))

    @property
    def usual_side(self) -> str | None:
        """For new figures that name none: one that waits for this seat to fill it, or its own."""
        waiting = waiting_side(self.battle) if self.runs_all else None
        return waiting or (self.title if self.seat.side else None)

    def need_all(self, what: str) -> None:
        self.seat.need_to_know(self.battle, what)

    @property
    def title(self) -> str:
        return self.title_of(self.seat)

    def title_of(self, seat: Seat) -> str:
        if seat.side is None:
            return "Host" if seat == HOST else "Shared screen"
        return self.battle.side_names.get(seat.side) or self._past_sides.get(seat.side, "A side")

    @cached_property
    def _past_sides(self) -> dict[int, str]:
        return {event.id: event.name for event in self.log.ever(ev.SideNamed)}

    def own_actions(self, most: int) -> dict[str, int]:
        """The ids of this seat's newest actions, each with its entry's number."""
        own = (entry for entry in reversed(self.log.entries) if Seat(entry.side) == self.seat)
        return {entry.id: entry.number for entry in islice(own, most)}

    def can_undo(self, die: bool = False) -> bool:
        return _can(lambda: undo.to_undo(self.log, self.seat, die))

    def can_redo(self) -> bool:
        return _can(lambda: undo.to_redo(self.log, self.seat))


def view(name: str, log: Log, seat: Seat) -> View:
    if seat == HOST or not secrets.has_any(log):
        return View(name, seat, log)
    entries = list(map(secrets.Censor(log, seat).entry, log.entries))
    return View(name, seat, log if entries == log.entries else Log(entries))


def _can(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except Refusal:
        return False
    return True
