"""The log in words."""

from collections.abc import Collection, Iterable
from itertools import takewhile
from typing import Any

from msgspec import Struct

from morale.base.text import listed
from morale.battle import events as ev
from morale.battle.books import Books
from morale.battle.naming import name_ranges
from morale.battle.seats import Seat
from morale.battle.view import View
from morale.report.rulings import RulingView, as_json, ruling_view
from morale.rules.parse import parse_kept
from morale.rules.steps import Face


class LogLine(Struct):
    """One entry of the log."""

    number: int
    id: str
    seat: str
    fight: int
    undone: bool
    lines: list[str]
    rulings: list[RulingView]
    loose: list[Face]  # dice that were shown, and that no ruling in this entry used
    real: bool  # whether those were typed
    opens: bool  # a check
    voids: list[int]  # the rolls whose rulings a correction took back

    @property
    def headline(self) -> str:
        loose = [
            f"{'Real dice:' if self.real else 'Rolled'} {' '.join(map(str, self.loose))}."
        ] * bool(self.loose)
        return " ".join(self.lines + loose)

    def json(self) -> dict[str, Any]:
        plain = {key: getattr(self, key) for key in ("number", "id", "seat", "fight", "undone")}
        return plain | {"text": self.headline, "rulings": as_json(self.rulings)}


def story(view: View, start: int = 1, end: int | None = None) -> list[LogLine]:
    """The entries from `start` to `end`. Undone ones stay, so an undone roll is there to see."""
    teller = _Teller(view)
    for entry, event in takewhile(lambda each: each[0].number < start, view.log.notable):
        teller.learn_names(event, entry)
    return list(map(teller.tell, view.log.entries[max(start - 1, 0) : end]))


class _Teller:
    """Calls everything by the name that it had at the time."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.figures: dict[int, str] = {}
        self.sides: dict[int, str] = {}
        self.books, self.fight = Books(), 1

    def learn_names(self, event: ev.Event, entry: ev.Entry) -> None:
        stands = self.view.log.stands(entry)
        match event:
            case ev.Joined():
                self.figures |= {figure.id: figure.name for figure in event.figures}
            case ev.Edited(cells={"name": name}) if stands:
                self.figures[event.figures[0]] = name
            case ev.SideNamed() if stands or event.id not in self.sides:
                self.sides[event.id] = event.name
            case ev.BookJoined():
                self.books.apply(event)
            case ev.WentOn() if stands:
                self.fight = event.fight

    def who(self, ids: Iterable[int]) -> str:
        return name_ranges(self.figures[id] for id in ids)

    def tell(self, entry: ev.Entry) -> LogLine:
        lines, rulings = [], []
        loose: dict[int, tuple[Face, ...]] = {}
        for event in entry.events:
            lines.append(self.words(event, entry))
            self.learn_names(event, entry)
            if isinstance(event, ev.Rolled):
                loose[event.number] = loose.get(event.number, ()) + event.faces
            elif isinstance(event, ev.Ruled):
                roll, names = event.roll, [self.figures[id] for id in event.roll.figures]
                rulings.append(
                    ruling_view(self.books[roll.book], event, names, self.sides[roll.side])
                )
                loose.pop(event.number, None)
        takes_back = isinstance(entry.events[0], ev.Undone | ev.Redone)
        return LogLine(
            number=entry.number,
            id=entry.id,
            seat=self.view.title_of(Seat(entry.side)),
            fight=self.fight,
            undone=not takes_back and not self.view.log.stands(entry),
            lines=list(filter(None, lines)),
            rulings=rulings,
            loose=[face for faces in loose.values() for face in faces],
            real=any(isinstance(event, ev.Rolled) and event.real for event in entry.events),
            opens=ev.Opened in map(type, entry.events),
            voids=[n for e in entry.events if isinstance(e, ev.Corrected) for n in e.voids],
        )

    def words(self, event: ev.Event, entry: ev.Entry) -> str:
        match event:
            case ev.Began():
                return "The battle begins."
            case ev.BookJoined(stands_in=False) if entry.number > 1 and not _tempts(entry):
                return f"Now played with {parse_kept(event.name, event.toml).heading}."
            case ev.BookLeft():
                return f"No longer played with {self.books[event.id].heading}."
            case ev.OptionsSet():
                return self._options(event)
            case ev.Joined():
                sides: dict[str, list[str]] = {}
                for figure in event.figures:
                    sides.setdefault(self.sides[figure.side], []).append(figure.name)
                return " ".join(f"For {side}: {name_ranges(who)}." for side, who in sides.items())
            case ev.Removed():
                return f"Removed: {self.who(event.figures)}."
            case ev.Turned():
                return f"Turn {event.turn} begins."
            case ev.WentOn():
                groups = [
                    f"{name_ranges((self.figures[id] for id in ids), len(ids))} ({why})"
                    for why, ids in event.left_behind.items()
                ]
                behind = f" Left behind: {listed(groups)}." if groups else ""
                return f"Fight {event.fight} begins, with {self.who(event.figures)}.{behind}"
            case ev.Struck():
                fallen = self._any("Down", event.with_new_state())
                hits = "" if event.hits is None else f" for {event.hits}"
                return f"{self.who(event.figures)}: hit{hits}.{fallen}"
            case ev.Healed():
                risen = self._any("Up again", event.with_new_state())
                risen += self._any("Still down", event.still_down)
                hits = "" if event.hits is None else f" by {event.hits}"
                return f"{self.who(event.figures)}: healed{hits}.{risen}"
            case ev.Downed():
                return f"Down: {self.who(event.figures)}."
            case ev.Rallied():
                return f"Rallied: {self.who(event.figures)}."
            case ev.Edited(figures=()):
                return "Something happens out of sight."
            case ev.Edited():
                changes = (_edit(*each) for each in event.cells.items())
                return f"{self.who(event.figures)}: {', '.join(changes) or 'a private note'}."
            case ev.Skipped():
                what = "Autopilot" if self.books[event.book].serves_as == "autopilot" else "Morale"
                return f"{what} check skipped for {self.who(event.figures)}."
            case ev.Opened(call=ev.CallMade() as call):
                return f"{self.sides[call.by]} calls on the hirelings of {self.sides[call.side]}."
            case ev.Opened() if event.temptation:
                who_is = self.who(id for roll in event.rolls for id in roll.figures)
                return f"A temptation for {who_is}. {event.temptation}."
            case ev.Opened():
                who = (r.unit or self.figures[id] for r in event.rolls for id in r.figures)
                return f"A check for {name_ranges(who)}."
            case ev.Corrected(faces=()):
                return f"{self.who(event.figures)}: real dice mended."
            case ev.Corrected():
                was, now = (" ".join(map(str, faces)) for faces in (event.was, event.faces))
                return f"{self.who(event.figures)}: real dice mended, from {was} to {now}."
            case ev.PicksLeftToRulebook():
                return "The other picks are left to the rulebook."
            case ev.Undone() | ev.Redone():
                verb = "Undone" if isinstance(event, ev.Undone) else "Redone"
                first = self.view.log.entries[event.entries[0] - 1]
                what = " ".join(filter(None, (self.words(each, first) for each in first.events)))
                return f"{verb}: {what or 'The last die.'}"
        return ""

    def _any(self, what: str, ids: Collection[int]) -> str:
        return f" {what}: {self.who(ids)}." if ids else ""

    def _options(self, options: ev.OptionsSet) -> str:
        solo = f"The program plays {self.sides[options.opponent]}. " if options.opponent else ""
        solo += "Attitudes are secret. " * options.secret
        if not self.books.table:
            return f"{solo}{'The host is GM' if options.gm else 'There is no GM'}."
        return (
            f"{solo}{'Bands check together' if options.together else 'Figures check one by one'}, "
            f"and {'the host' if options.gm else 'the opponent'} makes the GM's picks."
        )


def _tempts(entry: ev.Entry) -> bool:
    return any(isinstance(event, ev.Opened) and event.temptation for event in entry.events)


def _edit(key: str, cell: str) -> str:
    if key[-1:] in ("+", "-"):
        return f"{key[:-1]} {'plus' if key[-1] == '+' else 'less'} {cell}"
    return f"{key} now {cell}" if cell else f"{key} cleared"
