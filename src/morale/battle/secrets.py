"""Taking out of a log what a seat may not know. docs/page.md says what that is."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from morale.battle import events as ev
from morale.battle.books import Books
from morale.battle.figure import OF_THE_MIND, Figure
from morale.battle.log import Log
from morale.battle.seats import Seat
from morale.rules.steps import Ruling, Situation, Verdict

_IN_SIGHT = {"name", "side", "band", "hexes", "state", "left_band", "absent", "last_outcome"}
_IN_PRIVATE = ev.Edited((), {})


def has_any(log: Log) -> bool:
    noted = (figure.notes for event in log.ever(ev.Joined) for figure in event.figures)
    edited = (event.cells.get("notes") for event in log.ever(ev.Edited))
    return log.battle.options.gm or any(noted) or any(edited)


class Censor:
    """For a side's seat or the shared screen. A figure belongs to the side that has it now."""

    def __init__(self, log: Log, seat: Seat) -> None:
        self.seat, self.gm, self.books = seat, log.battle.options.gm, Books()
        joined = {f.id: f for event in log.ever(ev.Joined) for f in event.figures}
        self.now = joined | log.battle.everyone
        events = (event for entry in log.entries for event in entry.events)
        changes = (e for event in events if isinstance(event, ev.Effective) for e in event.effects)
        self.moved = {id for effect in changes if "side" in effect.values for id in effect.figures}
        self.veiled: dict[int, set[int]] = {0: set()}  # the latest check's rolls, after each entry
        self.replayed = Log()

    def entry(self, entry: ev.Entry) -> ev.Entry:
        """Each in turn, from the first."""
        if not self.gm:
            noted = any(isinstance(each, ev.Joined | ev.Edited) for each in entry.events)
            return replace(entry, events=(*map(self._figures, entry.events),)) if noted else entry
        done = self.replayed.done
        self._rolls = self.veiled[done[-1].number if done else 0]
        events = [self._figures(seen) for each in entry.events if (seen := self._checks(each))]
        self.veiled[entry.number] = self._rolls
        self.replayed.append(entry)
        id = entry.id if Seat(entry.side) == self.seat else str(entry.number)
        return replace(entry, id=id, events=tuple(events or [_IN_PRIVATE]))

    def _owns(self, ids: Iterable[int]) -> bool:
        return any(self.now[id].side == self.seat.side for id in ids)

    def _may_know(self, id: int, key: str, value: object) -> bool:
        figure = self.now[id]
        is_own = figure.side == self.seat.side
        if key == "notes":  # a turncoat brings the note that it has, and none that it once had
            return is_own and (id not in self.moved or value == figure.notes)
        return not self.gm or (key not in OF_THE_MIND if is_own else key in _IN_SIGHT)

    def _values(self, id: int, values: ev.Values) -> ev.Values:
        known = {key: value for key, value in values.items() if self._may_know(id, key, value)}
        return {"wounds": min(values["wounds"], 1)} | known if "wounds" in values else known

    def _joining(self, figure: Figure) -> Figure:
        blank = Figure(id=figure.id, name=figure.name, side=figure.side, band=figure.band)
        return replace(blank, **self._values(figure.id, asdict(figure)))

    def _figures(self, event: ev.Event) -> ev.Event:
        if isinstance(event, ev.Joined):
            return ev.Joined(tuple(map(self._joining, event.figures)))
        if isinstance(event, ev.Effective):
            each = ((id, self._values(id, e.values)) for e in event.effects for id in e.figures)
            event = replace(event, effects=tuple(ev.Effect((id,), v) for id, v in each if v))
        if isinstance(event, ev.Edited):
            cells = {
                key: cell
                for key, cell in event.cells.items()
                if any(self._may_know(id, key.rstrip("+-"), cell) for id in event.figures)
            }
            return replace(
                event, cells=cells, figures=() if self.gm and not cells else event.figures
            )
        if isinstance(event, ev.Struck | ev.Healed) and self.gm and not self._owns(event.figures):
            return replace(event, hits=None)
        return event

    def _checks(self, event: ev.Event) -> ev.Event | None:
        """Of another side's checks, and of any test of a hireling's mind, only the outcome."""
        match event:
            case ev.BookJoined():
                self.books.apply(event)
            case ev.TriggerAnswered() if event.side != self.seat.side:
                return None
            case ev.Skipped():
                own = tuple(id for id in event.figures if self._owns([id]))
                return replace(event, figures=own) if own else None
            case ev.Opened():
                self._rolls = {
                    number
                    for number, roll in enumerate(event.rolls)
                    if roll.side != self.seat.side or self.books[roll.book].tests_the_mind
                }
                rolls = (_veil(r) if n in self._rolls else r for n, r in enumerate(event.rolls))
                return replace(event, rolls=tuple(rolls))
            case ev.Rolled() if event.number in self._rolls:
                return None
            case ev.Corrected() if event.number in self._rolls:
                return replace(event, was=(), faces=())
            case ev.Ruled() if event.number in self._rolls:
                deed = Ruling(Verdict(event.ruling.verdict.outcome))
                return replace(event, roll=_veil(event.roll), ruling=deed, real=False)
        return event


def _veil(roll: ev.GroupRoll) -> ev.GroupRoll:
    return replace(roll, situation=Situation(veiled=True))
