"""A battle's log: it takes actions, keeps their events, and knows which of them stand."""

from collections.abc import Collection, Iterable, Iterator

from morale import limits, text
from morale.battle import actions, checks, sitting
from morale.battle import events as ev
from morale.battle.changes import change, felled_by
from morale.battle.muster import muster
from morale.battle.naming import find_side
from morale.battle.seats import HOST, VIEW, Seat
from morale.battle.state import Battle
from morale.refusal import Forbidden, Illegal, Invalid


class Log:
    def __init__(self, entries: Iterable[ev.Entry]) -> None:
        self.entries: list[ev.Entry] = []
        self.done: list[ev.Entry] = []
        self.undone: list[list[ev.Entry]] = []
        self._battle: Battle | None = None
        for entry in entries:
            self.append(entry)

    def append(self, entry: ev.Entry) -> None:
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
            return
        self._battle = None

    @property
    def battle(self) -> Battle:
        if self._battle is None:
            began = self.done[0].events[0]
            assert isinstance(began, ev.Began)
            battle = Battle(began)
            for entry in self.done:
                for event in entry.events:
                    battle.apply(event)
            self._battle = battle
        return self._battle

    def act(
        self, action: actions.Action, id: str, seat: Seat, means: actions.Means
    ) -> ev.Entry | None:
        """Add the action's entry and return it; None if it changes nothing."""
        if seat == VIEW:
            raise Forbidden("This link only watches. Ask the host for a side's link.")
        if action.seen not in (None, len(self.entries)):
            raise Illegal("Someone else got there first. Look again, and repeat it if need be.")
        return self.record(self._events(action, seat, means), id, seat)

    def record(self, happenings: Iterable[ev.Event], id: str, seat: Seat) -> ev.Entry | None:
        """Apply events as they come, and keep all of them or none."""
        events = []
        try:
            for event in happenings:
                self.battle.apply(event)
                events.append(event)
        except BaseException:
            if events:
                self._battle = None
            raise
        if not events:
            return None
        self.append(ev.Entry(len(self.entries) + 1, id, seat.label, tuple(events)))
        return self.entries[-1]

    def _events(
        self, action: actions.Action, seat: Seat, means: actions.Means
    ) -> Iterator[ev.Event]:
        battle = self.battle
        match action:
            case actions.Undo():
                yield ev.Undone(_numbers(self.to_undo(seat, action.die)))
                return
            case actions.Redo():
                yield ev.Redone(_numbers(self.to_redo(seat)))
                return
            case actions.Answer():
                yield from sitting.answer(battle, seat, action, means)
                return
            case actions.Next(turn=int(turn)) if turn < battle.turn:
                return
        sitting.need_no_open_check(battle)
        match action:
            case actions.Next():
                if action.turn not in (None, battle.turn):
                    raise Illegal(f"It is turn {battle.turn}, not {action.turn}. Look again.")
                yield from self._begin_turn(seat, means)
            case actions.Add():
                yield self._add(action, seat)
            case actions.Arrange():
                seat.need_host("change how the battle is played")
                yield arranged(battle, action)
            case actions.Check():
                yield from checks.open_check(battle, seat, action)
                if not action.skip:
                    yield from sitting.advance(battle, seat, action, means)
            case actions.Call():
                yield checks.open_call(battle, seat, action)
                yield from sitting.advance(battle, seat, action, means)
            case _:
                event = change(battle, seat, action)
                if self.begins_a_turn(action):
                    yield from self._begin_turn(seat, means, fallen=felled_by(event))
                yield event

    def begins_a_turn(self, action: actions.Action) -> bool:
        first_blood = isinstance(action, actions.Hit | actions.Down) and self.battle.turn == 0
        return first_blood or isinstance(action, actions.Next)

    def _begin_turn(
        self, seat: Seat, means: actions.Means, fallen: Collection[int] = ()
    ) -> Iterator[ev.Event]:
        """A solo opponent may call at the blow that ends contact. Those it fells do not roll."""
        battle, call = self.battle, self.opponents_call(means)
        cases = checks.call_cases(battle, call.side) if call else ()
        if rolling := tuple(case for case in cases if case.figures[0] not in fallen):
            yield ev.Opened(rolling, call)
            yield from sitting.advance(battle, seat, actions.Answer(), means)
        yield ev.Turned(battle.turn + 1)

    def opponents_call(self, means: actions.Means) -> ev.Call | None:
        """The solo opponent's decision. A call that it once made, it makes again after an undo."""
        battle = self.battle
        by, sides = battle.opponent(), battle.sides()
        if by is None or not any(figure.in_the_fight for figure in sides[by]):
            return None
        made = {e.call for e in self._all_events() if isinstance(e, ev.Opened)}
        for side, figures in sides.items():
            if side != by and side not in battle.called and checks.hirelings(battle, figures):
                call = ev.Call(side, by, battle.turn, solo=True)
                if call in made or means.would_call(battle, side):
                    return call
        return None

    def _all_events(self) -> Iterator[ev.Event]:
        return (event for entry in self.entries for event in entry.events)

    def _add(self, action: actions.Add, seat: Seat) -> ev.Joined:
        joined = (e.figures for e in self._all_events() if isinstance(e, ev.Joined))
        first_id = max((figures[-1].id for figures in joined if figures), default=0) + 1
        battle = self.battle
        figures = muster(action.rows, battle.books, list(battle.figures.values()), first_id).figures
        if not figures:
            raise Invalid("There are no figures to add. Name at least one.")
        if figures[-1].id > limits.NUMBER:
            raise Illegal(f"At most {limits.NUMBER:,} figures can ever join one battle.")
        for figure in figures:
            seat.need_side(figure.side)
        return ev.Joined(tuple(figures))

    def to_undo(self, seat: Seat, die: bool = False) -> list[ev.Entry]:
        """The newest action; a check goes back whole, with all its answers."""
        if len(self.done) == 1:
            raise Illegal("There is nothing to undo.")
        start = len(self.done) - 1
        if die:
            last = self.done[-1].events[0]
            if not (self.battle.check.open and isinstance(last, ev.Rolled) and last.real):
                raise Illegal("There is no real die to take back.")
        while (
            not die and start > 1 and isinstance(self.done[start].events[0], ev.Rolled | ev.Ruled)
        ):
            start -= 1
        return _allowed(self.done[start:], seat)

    def to_redo(self, seat: Seat) -> list[ev.Entry]:
        if not self.undone:
            raise Illegal("There is nothing to redo.")
        return _allowed(self.undone[-1], seat)


def arranged(battle: Battle, action: actions.Arrange) -> ev.Arranged:
    now = battle.options
    opponent = now.opponent
    if action.opponent is not None:
        opponent = text.name(action.opponent) if action.opponent else None
        sides = battle.sides()
        # With one side so far, the opponent's figures may be still to come.
        if opponent and (len(sides) > 1 or text.folded(opponent) in map(text.folded, sides)):
            opponent = find_side(battle, opponent)
    return ev.Arranged(
        together=now.together if action.together is None else action.together,
        gm=now.gm if action.gm is None else action.gm,
        opponent=opponent,
    )


def _numbers(entries: list[ev.Entry]) -> tuple[int, ...]:
    return tuple(entry.number for entry in entries)


def _allowed(entries: list[ev.Entry], seat: Seat) -> list[ev.Entry]:
    for entry in entries if seat != HOST else ():
        if any(isinstance(event, ev.Rolled | ev.Ruled) for event in entry.events):
            raise Forbidden("Only the host can undo or redo a roll.")
        if entry.seat != seat.label:
            raise Forbidden("That was not your action. Whoever made it, or the host, can.")
    return entries
