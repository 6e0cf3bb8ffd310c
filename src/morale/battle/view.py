"""What a seat may know. Status, the log, the page, odds and exports are all made from this."""

from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from morale.base.refusal import Refusal
from morale.battle import events as ev
from morale.battle import undo
from morale.battle.figure import Figure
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
    def title(self) -> str:
        return self.title_of(self.seat)

    def title_of(self, seat: Seat) -> str:
        if seat.side is None:
            return "Host" if seat == HOST else "Shared screen"
        return self.battle.side_names.get(seat.side) or self._past_sides.get(seat.side, "A side")

    @cached_property
    def _past_sides(self) -> dict[int, str]:
        return {event.id: event.name for event in self.log.ever(ev.SideNamed)}

    def can_undo(self, die: bool = False) -> bool:
        return _can(lambda: undo.to_undo(self.log, self.seat, die))

    def can_redo(self) -> bool:
        return _can(lambda: undo.to_redo(self.log, self.seat))


def view(name: str, log: Log, seat: Seat) -> View:
    """A figure's notes are for its own side and the host."""
    if seat == HOST:
        return View(name, seat, log)
    joined = {f.id: f for event in log.ever(ev.Joined) for f in event.figures}
    others = {id for id, f in (joined | log.battle.everyone).items() if not seat.runs(f.side)}
    entries = [_without_secrets(entry, others) for entry in log.entries]
    return View(name, seat, log if entries == log.entries else Log(entries))


def _without_secrets(entry: ev.Entry, others: set[int]) -> ev.Entry:
    def figure(joining: Figure) -> Figure:
        return replace(joining, notes="") if joining.id in others else joining

    def event(each: ev.Event) -> ev.Event:
        if isinstance(each, ev.Joined):
            return ev.Joined(tuple(map(figure, each.figures)))
        if not isinstance(each, ev.Edited) or "notes" not in each.cells:
            return each
        own = tuple(id for id in each.figures if id not in others)
        rest = [ev.Effect(e.figures, _without_notes(e.values)) for e in each.effects]
        noted = [ev.Effect(own, {"notes": each.cells["notes"]})] if own else []
        cells = each.cells if own else _without_notes(each.cells)
        kept = [effect for effect in rest if effect.values]
        return replace(each, cells=cells, effects=(*kept, *noted))

    if not any(isinstance(each, ev.Joined | ev.Edited) for each in entry.events):
        return entry
    return replace(entry, events=tuple(map(event, entry.events)))


def _without_notes(values: ev.Values) -> ev.Values:
    return {key: value for key, value in values.items() if key != "notes"}


def _can(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except Refusal:
        return False
    return True
