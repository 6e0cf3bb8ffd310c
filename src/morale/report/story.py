"""The log in words."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from morale.battle import events as ev
from morale.battle.log import Log
from morale.battle.naming import named
from morale.battle.seats import Seat
from morale.report.rulings import Line, as_json, line
from morale.text import listed


class Told(Struct):
    """One entry of the log."""

    number: int
    id: str
    seat: str
    undone: bool
    lines: list[str]
    rulings: list[Line]
    loose: list[int]  # dice that were shown, and that no ruling in this entry used

    @property
    def headline(self) -> str:
        loose = [f"Rolled {' '.join(map(str, self.loose))}."] if self.loose else []
        return " ".join(self.lines + loose)

    def json(self) -> dict[str, Any]:
        plain = {key: getattr(self, key) for key in ("number", "id", "seat", "undone")}
        return plain | {"text": self.headline, "rulings": as_json(self.rulings)}


def story(log: Log, start: int = 1, end: int | None = None) -> list[Told]:
    """The entries from `start` to `end`. Undone ones stay, so an undone roll is there to see."""
    teller, told = _Teller(log), []
    for entry in log.entries[:end]:
        if entry.number >= start:
            told.append(teller.tell(entry))
        else:
            for event in entry.events:
                teller.note(event, entry)
    return told


class _Teller:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.standing = {entry.number for entry in log.done}
        self.names: dict[int, str] = {}

    def note(self, event: ev.Event, entry: ev.Entry) -> None:
        if isinstance(event, ev.Joined):
            self.names |= {stats.id: stats.name for stats in event.figures}
        elif isinstance(event, ev.Edited) and entry.number in self.standing:
            id = event.figures[0]
            self.names[id] = str(event.values.get("name", self.names[id]))

    def who(self, ids: Iterable[int]) -> str:
        return named(self.names[id] for id in ids)

    def tell(self, entry: ev.Entry) -> Told:
        lines, ruled = [], []
        loose: list[int] = []
        for event in entry.events:
            lines.append(self.words(event))
            self.note(event, entry)
            if isinstance(event, ev.Rolled):
                loose += event.faces
            elif isinstance(event, ev.Ruled):
                ruled.append(line(self.log.battle.books, event, self.names.__getitem__))
                del loose[: len(ruled[-1].dice)]
        seat, said = Seat(entry.seat).title, list(filter(None, lines))
        takes_back = isinstance(entry.events[0], ev.Undone | ev.Redone)
        undone = not takes_back and entry.number not in self.standing
        return Told(entry.number, entry.id, seat, undone, said, ruled, loose)

    def words(self, event: ev.Event) -> str:
        match event:
            case ev.Began():
                return f"The battle begins, with {listed(text.name for text in event.rulebooks)}."
            case ev.Arranged():
                return _options(event)
            case ev.Joined():
                sides: dict[str, list[str]] = {}
                for stats in event.figures:
                    sides.setdefault(stats.side, []).append(stats.name)
                return " ".join(f"For {side}: {named(names)}." for side, names in sides.items())
            case ev.Turned():
                return f"Turn {event.turn} begins."
            case ev.Struck():
                felled = f" Down: {self.who(event.felled)}." if event.felled else ""
                return f"{self.who(event.figures)}: hit for {event.hits}.{felled}"
            case ev.Healed():
                return f"{self.who(event.figures)}: healed by {event.hits}."
            case ev.Downed():
                return f"Down: {self.who(event.figures)}."
            case ev.Rallied():
                return f"Rallied: {self.who(event.figures)}."
            case ev.Edited():
                changes = (
                    _edit(*pair) for pair in event.values.items() if pair[0] != "morale_note"
                )
                return f"{self.who(event.figures)}: {', '.join(changes)}."
            case ev.Skipped():
                what = "Autopilot" if event.kind == "table" else "Morale"
                return f"{what} check skipped for {self.who(event.figures)}."
            case ev.Opened(call=ev.Call() as call):
                return f"{call.by} calls on the hirelings of {call.side}."
            case ev.Opened():
                return f"A check for {self.who(id for c in event.cases for id in c.figures)}."
            case ev.Undone() | ev.Redone():
                verb = "Undone" if isinstance(event, ev.Undone) else "Redone"
                events = self.log.entries[event.entries[0] - 1].events
                what = " ".join(filter(None, map(self.words, events)))
                return f"{verb}: {what or 'The last die.'}"
        return ""


def _edit(column: str, value: ev.Value) -> str:
    words = ", ".join(value) if isinstance(value, list) else value
    return f"{column} cleared" if words in (None, "") else f"{column} now {words}"


def _options(options: ev.Arranged) -> str:
    solo = f"The program plays {options.opponent}. " if options.opponent else ""
    return (
        f"{solo}{'Bands check together' if options.together else 'Figures check one by one'}, and "
        f"{'the host' if options.gm else 'the opponent'} makes the GM's picks."
    )
