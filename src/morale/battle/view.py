"""What a seat may know. Status, the log, the page, odds and exports are all made from this."""

from collections.abc import Callable
from functools import cached_property
from itertools import islice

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

    def own_actions(self, most: int) -> dict[str, int]:
        """The ids of this seat's newest actions, each with its entry's number."""
        own = (entry for entry in reversed(self.log.entries) if Seat(entry.side) == self.seat)
        return {entry.id: entry.number for entry in islice(own, most)}

    def can_undo(self, die: bool = False) -> bool:
        return _can(lambda: undo.to_undo(self.log, self.seat, die))

    def can_redo(self) -> bool:
        return _can(lambda: undo.to_redo(self.log, self.seat))


def view(name: str, log: Log, seat: Seat) -> View:
    """A figure's notes are for its own side and the host."""
    if seat == HOST:
        return View(name, seat, log)
    may_read = _notes_for(seat, log)
    entries = [_without_secrets(entry, may_read) for entry in log.entries]
    return View(name, seat, log if entries == log.entries else Log(entries))


def _notes_for(seat: Seat, log: Log) -> Callable[[int, str], bool]:
    """One who has changed sides brings the note that it has, and none that it once had."""
    joined = {f.id: f for event in log.ever(ev.Joined) for f in event.figures}
    now = joined | log.battle.everyone
    changes = (effect for event in log.ever(ev.Effective) for effect in event.effects)
    moved = {id for effect in changes if "side" in effect.values for id in effect.figures}
    return lambda id, note: seat.runs(now[id].side) and (id not in moved or note == now[id].notes)


def _without_secrets(entry: ev.Entry, may_read: Callable[[int, str], bool]) -> ev.Entry:
    def figure(joining: Figure) -> Figure:
        return joining if may_read(joining.id, joining.notes) else replace(joining, notes="")

    def event(each: ev.Event) -> ev.Event:
        if isinstance(each, ev.Joined):
            return ev.Joined(tuple(map(figure, each.figures)))
        if not isinstance(each, ev.Edited) or (note := each.cells.get("notes")) is None:
            return each
        own = tuple(id for id in each.figures if may_read(id, note))
        rest = [ev.Effect(e.figures, _without_notes(e.values)) for e in each.effects]
        effects = [effect for effect in rest if effect.values]
        if not own:
            return replace(each, cells=_without_notes(each.cells), effects=tuple(effects))
        return replace(each, effects=(*effects, ev.Effect(own, {"notes": note})))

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
