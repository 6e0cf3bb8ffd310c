"""The one way in to a battle: load it, act, and save."""

import os
import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar, cast

import msgspec

from morale import text
from morale.battle import actions, checks
from morale.battle import events as ev
from morale.battle.log import Log
from morale.battle.naming import Who, find_side
from morale.battle.seats import HOST, Seat
from morale.battle.state import Battle
from morale.files import Source
from morale.refusal import Illegal, Invalid
from morale.report.chances import BandOdds
from morale.report.rulings import Line, Question, as_json, latest, summary, totals
from morale.report.status import Status, news, status
from morale.report.story import Told, story

if TYPE_CHECKING:
    from morale.forecast.advice import Advice, Forecast
    from morale.forecast.playout import Progress
    from morale.store import Store


T = TypeVar("T")


class Report(msgspec.Struct):
    """What an action did, and how the battle stands after it."""

    happened: list[str]
    rulings: list[Line]
    leaderless: list[str]  # sides that have just lost their last leader
    status: Status

    @property
    def totals(self) -> dict[str, int]:
        return totals(self.rulings)

    @property
    def summary(self) -> str:
        return summary(self.rulings)

    @property
    def waiting(self) -> Question | None:
        return self.status.waiting

    def json(self) -> dict[str, Any]:
        return {
            "happened": self.happened,
            "rulings": as_json(self.rulings),
            "totals": self.totals,
            "leaderless": self.leaderless,
            **{key: getattr(self.status, key) for key in ("entries", "turn", "due", "waiting")},
        }


class Referee:
    """Referees one battle, from one seat. A refused action raises `Refusal` and changes nothing."""

    def __init__(
        self, name: str, keeper: "Log | Store", seat: Seat = HOST, seed: int | None = None
    ) -> None:
        self.name, self.seat, self._keeper = name, seat, keeper
        dice = random.SystemRandom() if seed is None else random.Random(seed)
        self.means = actions.Means(lambda n: dice.randint(1, n), seed is not None, _would_call)

    def load(self) -> Log:
        return self._keeper if isinstance(self._keeper, Log) else Log(self._keeper.load(self.name))

    @contextmanager
    def _holding(self) -> Iterator[Log]:
        if isinstance(self._keeper, Log):
            yield self._keeper
            return
        with self._keeper.writing(self.name) as (entries, save):
            log = Log(entries)
            yield log
            for entry in log.entries[len(entries) :]:
                save(entry)

    def act(self, action: actions.Action) -> Report:
        """Any action, saved before this returns."""
        id = text.within(text.tidy(action.id or ""), 100, "An id") or os.urandom(8).hex()
        with self._holding() as log:
            if not (log.battle.options.opponent and log.begins_a_turn(action)):
                return self._act_once(log, action, id)
        # The solo opponent thinks with nobody held up, and remembers when it is asked again.
        log.opponents_call(self.means)
        with self._holding() as log:
            return self._act_once(log, action, id)

    def _act_once(self, log: Log, action: actions.Action, id: str) -> Report:
        before = self._status(log)
        entry = next((each for each in log.entries if each.id == id), None)
        if entry and (entry.seat != self.seat.label or entry.number == 1):
            raise Illegal("That id belongs to someone else's action. Choose another.")
        return self.report(log, entry or log.act(action, id, self.seat, self.means), before)

    def report(self, log: Log, entry: ev.Entry | None, before: Status | None) -> Report:
        now = self._status(log)
        before = before or now
        told = story(log, entry.number, entry.number) if entry else []
        lines = [line for each in told for line in each.rulings]
        if now.waiting or (lines and entry is log.entries[-1]):
            lines = latest(log.battle)
        led = {side.name for side in before.sides if not side.leaderless}
        said = [words for each in told for words in each.lines]
        return Report(
            happened=said + [words for words in news(before, now) if words not in " ".join(said)],
            rulings=lines,
            leaderless=[side.name for side in now.sides if side.leaderless and side.name in led],
            status=now,
        )

    def _typed(self, do: str, **fields: object) -> Report:
        """Arguments from a program are checked as those from the JSON API are."""
        try:
            action = msgspec.convert({"do": do, **fields}, actions.Action)
        except msgspec.ValidationError as error:
            raise Invalid(f"{do}: {error}.") from None
        return self.act(action)

    def add(self, roster: Source, side: str | None = None, picks: Sequence[str] = ()) -> Report:
        """Reinforcements, from a file of any kind that `morale roster` reads."""
        from morale.roster.sources import read_files

        return self.act(actions.Add(read_files([roster], side, many(picks)).rows))

    def next(self) -> Report:
        """Begin the next turn."""
        return self._typed("next")

    def hit(self, figures: Who, hits: int) -> Report:
        """Damage after armour. A hit for 0 is still an attack."""
        return self._typed("hit", figures=figures, hits=hits)

    def heal(self, figures: Who, hits: int) -> Report:
        return self._typed("heal", figures=figures, hits=hits)

    def down(self, figures: Who) -> Report:
        return self._typed("down", figures=figures)

    def rally(self, figures: Who) -> Report:
        return self._typed("rally", figures=figures)

    def set(self, figures: Who, /, **values: str | int) -> Report:
        """Change `state`, or any roster column but `count`."""
        return self._typed("set", figures=figures, values=values)

    def check(
        self,
        figures: Who | None = None,
        *,
        rules: str | None = None,
        when: Iterable[str] = (),
        modifiers: Iterable[str] = (),
        dice: actions.Faces = "computer",
        choose: Iterable[str] = (),
        auto: bool = True,
        skip: bool = False,
    ) -> Report:
        """Roll all that is due, or check these figures. Without `auto`, it stops at a pick."""
        lists = {"when": many(when), "with": many(modifiers), "choose": many(choose)}
        return self._typed(
            "check", figures=figures, rules=rules, dice=dice, auto=auto, skip=skip, **lists
        )

    def call(
        self,
        side: str,
        *,
        by: str | None = None,
        when: Iterable[str] = (),
        dice: actions.Faces = "computer",
    ) -> Report:
        """The hirelings of `side` roll. `by` is the side that calls."""
        return self._typed("call", side=side, by=by, when=many(when), dice=dice)

    def answer(
        self, dice: actions.Faces = "ask", *, face: int | None = None, choose: Iterable[str] = ()
    ) -> Report:
        """Go on with the open check: all its dice, one real die's face, or a pick."""
        return self._typed("answer", dice=dice, face=face, choose=many(choose))

    def undo(self) -> Report:
        return self._typed("undo")

    def redo(self) -> Report:
        return self._typed("redo")

    def status(self) -> Status:
        return self._status(self.load())

    def _status(self, log: Log) -> Status:
        return status(self.name, len(log.entries), log.battle)

    def log(self) -> list[Told]:
        return story(self.load())

    def odds(self, side: str, when: Iterable[str] = ()) -> BandOdds:
        """What a call on the side would do now."""
        return call_odds(self.load().battle, side, many(when))

    def simulate(
        self,
        side: str,
        policy: str = "best",
        battles: int = 20_000,
        seed: int | None = None,
        progress: "Progress | None" = None,
    ) -> "Forecast":
        """Play the melee out many times, with `side` called on under the policy."""
        from morale.forecast import advice

        return advice.simulate(self.load().battle, side, policy, battles, seed, progress)

    def advise(self, side: str, pay: bool = False, seed: int | None = None) -> "Advice":
        """Call on the side now, or wait?"""
        from morale.forecast import advice

        return advice.advise(self.load().battle, side, pay, seed)

    def export(self, format: str = "markdown") -> bytes:
        """As `markdown`, `csv` or `json`."""
        from morale import archive

        return archive.export(self.name, self.load(), format)


def many(values: Iterable[T]) -> list[T]:
    """A lone string is one value, not a list of letters."""
    return [cast(T, values)] if isinstance(values, str) else list(values)


def call_odds(battle: Battle, side: str, when: Iterable[str] = ()) -> BandOdds:
    cases = checks.call_cases(battle, find_side(battle, side), when)
    return BandOdds(battle.books.chart, [case.situation for case in cases])


def _would_call(battle: Battle, side: str) -> bool:
    from morale.forecast.advice import would_call

    return would_call(battle, side)
