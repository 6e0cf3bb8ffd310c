"""A table by temper: the autopilot for figures out of command."""

from collections.abc import Generator, Iterable
from functools import cached_property
from typing import ClassVar, Literal

from msgspec.structs import replace

from morale.base.refusal import Invalid, at
from morale.base.text import Words, listed, one_of, spoken, unknown
from morale.rules.book import Duty, Kind, OutcomeRow, Rulebook, SecondRoll, calls_for
from morale.rules.odds import outcome_odds
from morale.rules.steps import Pick, Picker, Roll, Situation, Steps, Verdict
from morale.rules.triggers import Occasion, Schema

_OTHER = "This temper rolls twice, and someone picks."
_CLASSIC_TEMPERS = ("impetuous", "valiant", "normal", "shaken", "frightened", "panicked")


class Temper(Schema):
    roll: OutcomeRow
    pick: Picker | None = None
    offer: str | None = None


class FollowUp(Schema):
    after: str
    temper: str
    again: str | None = None


class Table(Rulebook, kw_only=True, dict=True, eq=False):
    kind: ClassVar[Kind] = "table"

    tempers: dict[str, Temper]
    default_temper: Words = "normal"
    aliases: dict[str, str] = {}
    best_first: list[str] = []
    second_roll: dict[str, SecondRoll] = {}
    follow_ups: dict[str, FollowUp] = {}
    steadiest_first: tuple[str, ...] = _CLASSIC_TEMPERS
    serves_as: Duty = "autopilot"

    @cached_property
    def occasions(self) -> list[Occasion]:
        when_hit = [Occasion("hit", "attacked")] if "attacked" in self.follow_ups else []
        return [*super().occasions, *when_hit]

    def check(self, situation: Situation) -> Steps:
        fact = self.follow_up(name for name, _ in situation.facts)
        name = self.follow_ups[fact].temper if fact else situation.temper or self.default_temper
        temper = self.tempers[name]
        outcome = yield from self._candidate(name, situation)
        if temper.pick:
            other = temper.offer or (yield from self._candidate(name, situation, _OTHER))
            if other != outcome:
                first, last = sorted((outcome, other), key=self._rank, reverse=temper.pick == "gm")
                outcome = yield Pick(temper.pick, (first, last))
        if fact and outcome == self.follow_ups[fact].again:
            return None
        return Verdict(outcome, (spoken(name), *map(spoken, dict(situation.facts))))

    def _candidate(
        self, temper: str, situation: Situation, why: str = ""
    ) -> Generator[Roll, str, str]:
        outcome = yield replace(self.rolls[temper, "first"], why=why)
        if calls_for(self.second_roll.get(temper), outcome, situation):
            outcome = yield self.rolls[temper, "second"]
        return outcome

    def _rank(self, outcome: str) -> int:
        ranked = outcome if outcome in self.best_first else self.result(outcome)
        return self.best_first.index(ranked)

    def follow_up(self, facts: Iterable[str]) -> str | None:
        found = [fact for fact in facts if fact in self.follow_ups]
        if len(found) > 1:
            raise Invalid(f"{listed(found)} are different checks. Give one of them.")
        return found[0] if found else None

    def temper(self, text: str | None) -> str:
        """The temper that a player means."""
        name = one_of("temper", text or self.default_temper, [*self.tempers, *self.aliases])
        return self.aliases.get(name, name)

    def tempers_swayed_by(self, fact: str) -> list[str]:
        """Those whose ordinary check this fact can change, or add words to."""
        said = {name for name, outcome in self.outcomes.items() if fact in outcome.says_when}
        swayed = []
        for name in self.tempers:
            second, odds = self.second_roll.get(name), outcome_odds(self, Situation(name))
            if (second and second.when == fact) or any(odds[outcome] for outcome in said):
                swayed.append(name)
        return swayed

    def is_steadier(self, temper: str, than: str) -> bool:
        """False where either is unranked."""
        order = self.steadiest_first
        return temper in order and than in order and order.index(temper) < order.index(than)

    def asks(self) -> Iterable[str]:
        return [*(each.when for each in self.second_roll.values() if each.when), *self.follow_ups]

    @cached_property
    def rolls(self) -> dict[tuple[str, Literal["first", "second"]], Roll]:
        rolls: dict[tuple[str, Literal["first", "second"]], Roll] = {}
        for name, temper in self.tempers.items():
            with at(f"[tempers] {name}"):
                rolls[name, "first"] = self.table(temper.roll, self.main_dice)
        for name, second in self.second_roll.items():
            with at(f"[second-roll] {name}"):
                self._need_temper(name)
                rolls[name, "second"] = self.second(second)
        return rolls

    def verify(self) -> None:
        super().verify()
        if self.modifiers:
            raise Invalid("[modifiers]: A table takes none. Give the figure another temper.")
        _ = self.rolls
        with at("default-temper"):
            self._need_temper(self.default_temper)
        with at("steadiest-first"):
            for name in self.steadiest_first if self.steadiest_first != _CLASSIC_TEMPERS else ():
                self._need_temper(name)
        for alias, temper in self.aliases.items():
            with at(f"[aliases] {alias}"):
                self._need_temper(temper)
        for name, outcome in self.outcomes.items():
            with at(f"[outcomes] {name}"):
                self._need_temper(outcome.temper or self.default_temper)
        self._verify_picks()
        for fact, follow_up in self.follow_ups.items():
            with at(f"[follow-ups] {fact}"):
                self._verify_follow_up(fact, follow_up)

    def _need_temper(self, name: str) -> None:
        if name not in self.tempers:
            raise unknown("temper", name, self.tempers)

    def _verify_picks(self) -> None:
        for name, temper in self.tempers.items():
            with at(f"[tempers] {name}"):
                self.need_outcomes([temper.offer] if temper.offer else [])
                if temper.offer and not temper.pick:
                    raise Invalid('An offer needs a picker. Add pick = "player" or pick = "gm".')
        with at("best-first"):
            for name in self.best_first:
                if name not in self.results:
                    self.need_outcomes([name])
            ranked = set(self.best_first)
            missing = [name for name in self.outcomes if not ranked & {name, self.result(name)}]
            if missing and any(temper.pick for temper in self.tempers.values()):
                raise Invalid(f"Picks need every outcome ranked. Add {listed(missing)}.")

    def _verify_follow_up(self, fact: str, follow_up: FollowUp) -> None:
        self.need_facts([fact])
        self.need_outcomes(filter(None, [follow_up.after, follow_up.again]))
        self._need_temper(follow_up.temper)
        if not follow_up.again:
            return
        if self.tempers[follow_up.temper].pick:
            raise Invalid("A check with a pick cannot repeat. Remove again, or the pick.")
        second = self.second_roll.get(follow_up.temper)
        once = replace(self, follow_ups={})
        for facts in ([fact], [fact, second.when] if second and second.when else [fact]):
            situation = Situation(follow_up.temper, tuple((name, 1) for name in facts))
            if outcome_odds(once, situation)[follow_up.again] > 0.95:
                raise Invalid(
                    f"This check may never end: {follow_up.temper} gives {follow_up.again}, which "
                    "starts it again, over 19 times in 20. Give that temper other outcomes, or "
                    "remove again."
                )
