"""The battle as it stands: the fold of its events. Nothing here rolls or re-runs a check."""

from collections import deque
from collections.abc import Iterable, Iterator

from msgspec.structs import asdict, replace

from morale import limits
from morale.battle import events as ev
from morale.battle.books import Books
from morale.battle.figure import Doing, Figure
from morale.rules.parse import parse
from morale.rules.steps import faces_of
from morale.text import folded

TURNCOATS = "Turncoats"


class Sitting:
    """The latest check or call, open or finished."""

    def __init__(self, opened: ev.Opened, is_open: bool = True) -> None:
        self.cases, self.call, self.computer = opened.cases, opened.call, opened.computer
        self.open = is_open
        self.by_computer: set[str] = set()  # sides that have handed their dice to the computer
        self.faces: deque[int] = deque()
        self.ruled: list[ev.Ruled] = []
        self.shaken_up: set[int] = set()

    def remaining(self) -> Iterator[tuple[int, ev.Case]]:
        """Cases still to settle, less the figures that an earlier ruling in this check changed."""
        start = self.ruled[-1].number + 1 if self.ruled else 0
        for number in range(start, len(self.cases) if self.open else 0):
            case = self.cases[number]
            if figures := tuple(id for id in case.figures if id not in self.shaken_up):
                yield number, replace(case, figures=figures)


class Battle:
    def __init__(self, began: ev.Began) -> None:
        self.books = Books(parse(text.name, text.toml) for text in began.rulebooks)
        self.options = ev.Arranged()
        self.turn = 0
        self.figures: dict[int, Figure] = {}
        self.called: set[str] = set()
        self.owing: dict[tuple[str, str], frozenset[int]] = {}
        self.check = Sitting(ev.Opened(()), is_open=False)

    def sides(self) -> dict[str, list[Figure]]:
        """Each side's figures, in roster order. A side that all have deserted is still a side."""
        sides: dict[str, list[Figure]] = {figure.home: [] for figure in self.figures.values()}
        for figure in self.figures.values():
            sides.setdefault(figure.side, []).append(figure)
        return sides

    def opponent(self) -> str | None:
        """The side that the program plays, once it has figures."""
        if not (wanted := self.options.opponent):
            return None
        return next((side for side in self.sides() if folded(side) == folded(wanted)), None)

    def these(self, ids: Iterable[int]) -> list[Figure]:
        return [self.figures[id] for id in ids]

    def apply(self, event: ev.Event) -> None:
        match event:
            case ev.Turned():
                self.turn = event.turn
            case ev.Struck():
                for figure in self.these(event.figures):
                    figure.wounds = min(figure.wounds + event.hits, limits.NUMBER)
                    figure.attacked = figure.state != "down"
                    if event.hits:
                        figure.fall_if_spent()
            case ev.Healed():
                for figure in self.these(event.figures):
                    figure.heal(event.hits)
            case ev.Downed() | ev.Rallied():
                for figure in self.these(event.figures):
                    figure.put("down" if isinstance(event, ev.Downed) else "fighting")
            case ev.Edited():
                for figure in self.these(event.figures):
                    _edit(figure, event.values)
            case ev.Joined():
                for stats in event.figures:
                    self.figures[stats.id] = Figure(**asdict(stats), home=stats.side)
                    self.figures[stats.id].fall_if_spent()
            case ev.Arranged():
                self.options = event
            case _:
                self._apply_to_checks(event)

    def _apply_to_checks(self, event: ev.Event) -> None:
        match event:
            case ev.Spent():
                self.owing[event.side, event.trigger] = frozenset(event.owing)
            case ev.Skipped(kind="table"):
                for figure in self.these(event.figures):
                    figure.piloted, figure.attacked = self.turn, False
            case ev.Opened():
                self.check = Sitting(event)
                if event.call:
                    self.called.add(event.call.side)
            case ev.Rolled():
                self.check.faces.extend(event.faces)
                if not event.real and (now := next(self.check.remaining(), None)):
                    self.check.by_computer.add(now[1].side)
            case ev.Ruled():
                self.check.ruled.append(event)
                for _ in faces_of(event.ruling.throws)[: len(self.check.faces)]:
                    self.check.faces.popleft()
                for figure in self.these(event.case.figures):
                    self._rule(figure, event)
            case ev.Closed():
                self.check.open = False

    def _rule(self, figure: Figure, event: ev.Ruled) -> None:
        kind, name = event.case.kind, event.ruling.verdict.outcome
        outcome = self.books[kind].outcomes[name]
        before = figure.state, figure.temper, figure.side
        figure.doing, figure.attacked = Doing(kind, name, self.turn), False
        figure.temper = outcome.temper or figure.temper
        figure.orders = outcome.orders or figure.orders
        figure.state = outcome.state
        figure.heal(outcome.heals)
        if outcome.changes_side:
            others = (side for side in self.sides() if side != figure.side)
            figure.side = self.check.call.by if self.check.call else next(others, figure.side)
            figure.band, figure.role = TURNCOATS, "troop"
        if kind == "table":
            figure.piloted = self.turn
        elif kind == "chart":
            figure.attitude = sum(faces_of(event.ruling.throws)) or figure.attitude
        elif self.books.score and name == self.books.score.passed:
            figure.passes += 1
        if before != (figure.state, figure.temper, figure.side):
            self.check.shaken_up.add(figure.id)


def _edit(figure: Figure, values: dict[str, ev.Value]) -> None:
    side = figure.side
    for key, value in values.items():
        if key != "state":
            setattr(figure, key, value)
    if figure.side != side:
        figure.home = figure.side
    if "hp" in values or "wounds" in values:
        figure.rise_if_able()
        figure.fall_if_spent()
    if "state" in values:
        figure.put(values["state"])  # type: ignore[arg-type]
