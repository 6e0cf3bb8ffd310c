"""The one way in to a battle: load it, act, and save."""

import os
import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar, cast

import msgspec
from msgspec.structs import replace

from morale.base import text
from morale.base.files import Source
from morale.base.refusal import Illegal, at
from morale.base.shapes import plainly
from morale.battle import acting, actions, fights, turns
from morale.battle.draft import Services, drafting
from morale.battle.log import Log
from morale.battle.naming import Who, find
from morale.battle.seats import HOST, Seat
from morale.battle.state import Battle
from morale.battle.view import View, view
from morale.referee.reports import Report
from morale.report.chances import BandOdds, call_odds
from morale.report.shown import Status
from morale.report.status import status
from morale.report.story import LogLine, story
from morale.rules import shelf
from morale.rules.steps import Face

if TYPE_CHECKING:
    from morale.forecast.advice import Advice, Forecast
    from morale.forecast.playout import Progress
    from morale.referee.rosters import Rosters
    from morale.referee.store import Store


T = TypeVar("T")
_MOST_THOUGHTS = 3


class Referee:
    """Referees one battle, from one seat. A refused action raises `Refusal` and changes nothing."""

    def __init__(
        self,
        name: str,
        keeper: "Log | Store",
        seat: Seat = HOST,
        seed: int | None = None,
        notes: Sequence[str] = (),
    ) -> None:
        self.name, self.seat, self._keeper = name, seat, keeper
        self.services = services(seed)
        self.notes = list(notes)  # on how a new battle's rosters were read

    def view(self) -> View:
        """What this seat may know, as things stand."""
        return view(self.name, self._load(), self.seat)

    def _load(self) -> Log:
        return self._keeper if isinstance(self._keeper, Log) else self._keeper.load(self.name)

    @contextmanager
    def _holding(self) -> Iterator[Log]:
        if isinstance(self._keeper, Log):
            yield self._keeper
            return
        with self._keeper.writing(self.name) as log:
            yield log

    def act(self, action: actions.Action, notes: Sequence[str] = ()) -> Report:
        """Any action, saved before this returns."""
        id = text.within(text.tidy(action.id or ""), 100, "An id") or os.urandom(8).hex()
        # The solo opponent thinks with nobody held up, and again if the battle moves on meanwhile.
        services, thought_at = self.services, None
        for _ in range(_MOST_THOUGHTS):
            with self._holding() as log:
                must_think = log.battle.options.opponent and turns.begins_a_turn(log.battle, action)
                if not must_think or thought_at == len(log.entries):
                    return self._act_once(log, action, id, notes, services)
            services, thought_at = self._with_its_mind_made_up(log), len(log.entries)
        with self._holding() as log:
            return self._act_once(log, action, id, notes, services)

    def _with_its_mind_made_up(self, log: Log) -> Services:
        call = turns.opponents_call(log, self.services)
        return self.services._replace(would_call=lambda _, side: bool(call and call.side == side))

    def _act_once(
        self, log: Log, action: actions.Action, id: str, notes: Sequence[str], services: Services
    ) -> Report:
        before = status(known := view(self.name, log, self.seat))
        if entry := log.by_id.get(id):
            if Seat(entry.side) != self.seat or entry.number == 1:
                raise Illegal("That id belongs to someone else's action. Choose another.")
        else:
            with drafting(log, id, self.seat, services) as draft:
                acting.act(draft, _as_known(known, action))
            entry, notes = log.entries[-1] if draft.events else None, [*notes, *draft.notes]
        number = entry.number if entry else None
        return Report.of(view(self.name, log, self.seat), number, before, notes)

    def _typed(self, do: str, **fields: object) -> Report:
        return self.act(checked(cast(type[actions.Action], actions.Action), do=do, **fields))

    def rehearsal(self) -> "Referee":
        """A copy in memory, to see what an action would do."""
        return Referee(self.name, self._load().copy(), self.seat)

    def add_rosters(self, rosters: "Rosters", id: str | None = None) -> Report:
        """Figures that name no side join the seat's usual one."""
        known = self.view()
        rows, notes = rosters.read(known.usual_side)
        return self.act(actions.Add(rows, id=id), notes)

    def add(
        self,
        roster: Source,
        side: str | None = None,
        picks: Sequence[str] = (),
        encoding: str | None = None,
    ) -> Report:
        """Reinforcements, from a file of any kind that `morale roster` reads."""
        return self.add_rosters(roster_files([roster], side, picks, encoding))

    def onward(
        self,
        *rosters: Source,
        keep: Iterable[str],
        side: str | None = None,
        picks: Sequence[str] = (),
        encoding: str | None = None,
    ) -> Report:
        """The next fight, for the sides in `keep`. The rosters' figures join it."""
        action, battle = checked(actions.Onward, keep=as_list(keep)), self.view().battle
        waiting = fights.waiting_side(battle, fights.kept_sides(battle, action.keep))
        action.rows, notes = roster_files(rosters, side, picks, encoding).read(waiting)
        return self.act(action, notes)

    def remove(self, figures: Who) -> Report:
        """As if they had not been in this fight: no loss, and no trigger."""
        return self._typed("remove", figures=figures)

    def options(
        self,
        *,
        together: bool | None = None,
        gm: bool | None = None,
        secret: bool | None = None,
        opponent: str | None = None,
        rules: Iterable[shelf.Rules] = (),
        without: Iterable[str] = (),
    ) -> Report:
        """Change how the battle is played. An `opponent` of "" ends solo play."""
        books = [rulebook_text(each) for each in as_list(rules)]
        ways = {"together": together, "gm": gm, "secret": secret, "opponent": opponent}
        return self._typed("arrange", rules=books, without=as_list(without), **ways)

    def next(self) -> Report:
        """Begin the next turn."""
        return self._typed("next")

    def hit(self, figures: Who, hits: int) -> Report:
        """Damage after armour. A hit for 0 is still an attack."""
        return self._typed("hit", figures=figures, hits=hits)

    def heal(self, figures: Who, hits: int) -> Report:
        return self._typed("heal", figures=figures, hits=hits)

    def down(self, figures: Who, count: int | None = None) -> Report:
        """With `count`, only so many of them, the rank and file first."""
        return self._typed("down", figures=figures, count=count)

    def rally(self, figures: Who) -> Report:
        return self._typed("rally", figures=figures)

    def set(self, figures: Who, /, **values: str | int) -> Report:
        """Change `state`, or any roster column but `count`."""
        return self._typed("set", figures=figures, values=values)

    def plus(self, figures: Who, /, **values: str | int) -> Report:
        """Add to a number such as `morale`, or add one of the `modifiers` to the rest."""
        return self._typed("set", figures=figures, plus=values)

    def minus(self, figures: Who, /, **values: str | int) -> Report:
        return self._typed("set", figures=figures, minus=values)

    def check(
        self,
        figures: Who | None = None,
        *,
        rules: shelf.Rules | None = None,
        when: Iterable[str] = (),
        modifiers: Iterable[str] = (),
        dice: actions.Faces = "computer",
        choose: Iterable[str] = (),
        auto: bool = True,
        skip: bool = False,
    ) -> Report:
        """Roll all that is due, or check these figures. Without `auto`, it stops at a pick."""
        lists = {"when": as_list(when), "with": as_list(modifiers), "choose": as_list(choose)}
        book = None if rules is None else rulebook_for_check(rules)
        return self._typed(
            "check", figures=figures, rules=book, dice=dice, auto=auto, skip=skip, **lists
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
        return self._typed("call", side=side, by=by, when=as_list(when), dice=dice)

    def tempt(self, figures: Who, when: str, *, dice: actions.Faces = "computer") -> Report:
        """Hirelings have their chance: `treasure`, `helpless` or `claim`."""
        return self._typed("tempt", figures=figures, when=when, dice=dice, auto=True)

    def answer(
        self,
        dice: actions.Faces = "ask",
        *,
        face: Face | None = None,
        faces: Iterable[Face] = (),
        choose: Iterable[str] = (),
        auto: bool = False,
    ) -> Report:
        """Go on with the open check: all its dice, one real die's face or several, or a pick."""
        lists = {"faces": as_list(faces), "choose": as_list(choose)}
        return self._typed("answer", dice=dice, face=face, auto=auto, **lists)

    def correct(self, figures: Who, dice: Iterable[Face]) -> Report:
        """Other faces for the figures' real dice in the latest check, open or finished."""
        return self._typed("correct", figures=figures, dice=as_list(dice))

    def undo(self, die: bool = False) -> Report:
        """With `die`, only the last real die of the open check."""
        return self._typed("undo", die=die)

    def redo(self) -> Report:
        return self._typed("redo")

    def status(self) -> Status:
        return status(self.view())

    def log(self) -> list[LogLine]:
        return story(self.view())

    def odds(self, side: str, when: Iterable[str] = ()) -> BandOdds:
        """What a call on the side would do now."""
        return call_odds(self.view(), side, as_list(when))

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

        return advice.simulate(self.view(), side, policy, battles, seed, progress)

    def advise(self, side: str, pay: bool = False, seed: int | None = None) -> "Advice":
        """Call on the side now, or wait?"""
        from morale.forecast import advice

        return advice.advise(self.view(), side, pay, seed)

    def rename(self, name: str) -> None:
        """Give the battle another name. Its seats' links go on working."""
        self.seat.need_host("rename the battle")
        with at("", "name"):
            name = text.name(name)
        if not isinstance(self._keeper, Log):
            self._keeper.rename(self.name, name)
        self.name = name

    def export(self, format: str = "markdown") -> bytes:
        """As `markdown`, `csv` or `json`."""
        from morale.referee.export import export

        return export(self.view(), format)


def _as_known(known: View, action: actions.Action) -> actions.Action:
    """Words such as `leaders` mean those that the seat knows of, so no refusal tells of more."""
    words = getattr(action, "figures", None)
    if not (known.is_partial and isinstance(words, str)) or known.seat.only_watches:
        return action
    known.seat.need_figures(known.battle, figures := find(known.battle, words))
    is_heal = isinstance(action, actions.Heal)  # which passes over the fallen unless they are named
    return action if is_heal else replace(action, figures=[figure.id for figure in figures])


def open_battle(
    name: str | None, store: "Store", seat: Seat = HOST, seed: int | None = None
) -> Referee:
    """A saved battle. With no name, the current one."""
    return Referee(store.find(name), store, seat, seed)


def services(seed: int | None) -> Services:
    dice = random.SystemRandom() if seed is None else random.Random(seed)
    return Services(lambda sides: dice.randint(1, sides), seed is not None, _would_call)


def roster_files(
    sources: Iterable[Source], side: str | None, picks: Iterable[str], encoding: str | None
) -> "Rosters":
    from morale.referee.rosters import Rosters
    from morale.roster.sources import from_file

    return Rosters(list(map(from_file, sources)), (), side, as_list(picks), encoding)


def rulebook_text(rules: shelf.Rules) -> actions.RulebookText:
    """A built-in rulebook, or a file on this computer, as an action carries it."""
    book = shelf.rulebook(rules)
    return actions.RulebookText(book.name, book.text)


def rulebook_for_check(rules: shelf.Rules) -> actions.Rules:
    """A name that is no file's is left for the battle to find, among its own copies first."""
    is_name = isinstance(rules, str) and rules != "-" and not os.path.isfile(rules)
    return cast(str, rules) if is_name else rulebook_text(rules)


def checked(shape: type[T], **fields: object) -> T:
    """Arguments from a program, checked as those from the JSON API are."""
    try:
        return msgspec.convert(fields, shape)
    except msgspec.ValidationError as error:
        raise plainly(error) from None


def as_list(values: Iterable[T]) -> list[T]:
    """A lone string is one value, not a list of letters."""
    return [cast(T, values)] if isinstance(values, str | os.PathLike) else list(values)


def _would_call(battle: Battle, side: int) -> bool:
    from morale.forecast.advice import would_call

    return would_call(battle, side)
