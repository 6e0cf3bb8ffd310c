"""What every kind of rulebook shares. docs/rulebooks.md describes each key."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from morale.base.refusal import Invalid, at
from morale.base.text import Count, Number, Words, spoken, unknown
from morale.rules.dice import Dice, Spans
from morale.rules.facts import FACTS, NUMBERS, OF_THE_FIGURE
from morale.rules.steps import Items, Roll, Situation, Steps

FORMAT = 1

Kind = Literal["table", "chart", "score"]
Duty = Literal["autopilot", "call", "neither"]
State = Literal["fighting", "berserk", "fleeing", "surrendered", "down"]
Role = Literal["leader", "hireling", "new-follower", "monster-follower", "troop"]
Orders = Literal["obeying", "out-of-command", "hesitant", "unclear", "unable", "unwilling"]
OutcomeRow = list[str] | dict[str, str]

IN_THE_FIGHT = ("fighting", "berserk")


class Schema(Struct, forbid_unknown_fields=True, rename="kebab"):
    """A part of a rulebook file."""


class Outcome(Schema):
    says: Words = ""
    words: Words = ""
    many: Words = ""
    result: Words = ""
    says_when: dict[str, Words] = {}
    state: State = "fighting"
    heals: Count = 0
    changes_side: bool = False
    temper: Words | None = None
    orders: Orders | None = None

    @property
    def leaves(self) -> bool:
        """Whether the figure is lost to its side."""
        return self.changes_side or self.state not in IN_THE_FIGHT


class Modifier(Schema):
    value: Number
    group: Words = ""


class SecondRoll(Schema):
    on: str
    roll: OutcomeRow
    dice: str = "d6"
    when: str | None = None


class Occasion(NamedTuple):
    """A moment at which a rulebook is rolled. Any rulebook is also rolled on request."""

    on: Literal["fact", "turn", "hit", "call"]
    fact: str = ""


class Rulebook(Schema, kw_only=True, dict=True, eq=False):
    """A parsed rulebook. Its kind says how dice are read; its `occasions`, when they are rolled."""

    kind: ClassVar[Kind]

    name: Words
    text: str
    title: Words = ""
    source: Words = ""
    dice: str = "d6"
    outcomes: dict[str, Outcome]
    facts: dict[str, Words] = {}
    modifiers: dict[str, Number | Modifier] = {}
    serves_as: Duty = "neither"
    roles: tuple[Role, ...] = ("hireling",)
    triggers: dict[str, Number] = {}
    on_request: list[Role] = []

    @cached_property
    def occasions(self) -> list[Occasion]:
        duties = {"autopilot": [Occasion("turn")], "call": [Occasion("call")], "neither": []}
        return [*(Occasion("fact", fact) for fact in self.triggers), *duties[self.serves_as]]

    def check(self, situation: Situation) -> Steps:
        raise NotImplementedError

    def asks(self) -> Iterable[str]:
        """The facts that this kind's own keys name."""
        raise NotImplementedError

    def verify(self) -> None:
        """Refuse a rulebook that reads well and still cannot be played."""
        with at("dice"):
            Dice.for_check(self.dice)
        for name, outcome in self.outcomes.items():
            with at(f"[outcomes] {name}"):
                self.need_facts(outcome.says_when)
        for name in self.modifiers.keys() - FACTS.keys() - self.facts.keys():
            # A slip in a fact's name would make a modifier that is never counted.
            bare = re.sub("[-s]", "", name)
            if meant := [fact for fact in FACTS if re.sub("[-s]", "", fact) == bare]:
                raise Invalid(f"[modifiers] {name}: Did you mean {meant[0]}? If not, rename it.")
        for fact, adds in self.triggers.items():
            with at(f"[triggers] {fact}"):
                self.need_facts([fact])
                if fact in (*OF_THE_FIGURE, *NUMBERS):
                    raise Invalid("This fact cannot be a trigger. Make it a modifier.")
                if adds and self.kind != "score":
                    raise Invalid(f"A {self.kind}'s triggers add nothing. Put 0 here.")
                if adds and fact in self.modifiers:
                    raise Invalid("It is a modifier too, so it would count twice. Put 0 here.")

    @property
    def heading(self) -> str:
        """What players call it."""
        return self.title or self.name

    @cached_property
    def main_dice(self) -> Dice:
        return Dice.for_check(self.dice)

    @cached_property
    def known_facts(self) -> list[str]:
        """Every fact that can matter here, whether counted or declared."""
        counted = (name for name in self.modifiers if name in FACTS)
        said = (fact for outcome in self.outcomes.values() for fact in outcome.says_when)
        return list(dict.fromkeys([*self.triggers, *self.asks(), *counted, *said, *self.facts]))

    @cached_property
    def results(self) -> list[str]:
        return list(dict.fromkeys(map(self.result, self.outcomes)))

    def result(self, outcome: str) -> str:
        return self.outcomes[outcome].result or outcome

    def words(self, outcome: str) -> str:
        return self.outcomes[outcome].words or spoken(outcome)

    def modifier(self, name: str) -> Modifier:
        entry = self.modifiers[name]
        return entry if isinstance(entry, Modifier) else Modifier(entry)

    def relevant(self, facts: Mapping[str, int]) -> Items:
        """The facts that hold and that matter here, so that like figures look alike."""
        return tuple((name, int(facts[name])) for name in self.known_facts if facts.get(name))

    def need_facts(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in FACTS and name not in self.facts:
                refusal = unknown("fact", name, [*self.facts, *FACTS])
                raise Invalid(f"{refusal} A new fact goes under [facts].")

    def need_outcomes(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.outcomes:
                refusal = unknown("outcome", name, self.outcomes)
                raise Invalid(f"{refusal} A new outcome goes under [outcomes].")

    def table(self, row: OutcomeRow, dice: Dice) -> Roll:
        """A roll of the dice on a row of outcomes."""
        self.need_outcomes(row.values() if isinstance(row, dict) else row)
        spans = Spans(row, dice.totals)
        for low, high, _ in spans.rows:
            if high < dice.totals[0] or low > dice.totals[-1]:
                raise Invalid(f"{dice} cannot make {low}. Remove that entry, or change the dice.")
        return Roll(dice, spans)

    def second(self, second: SecondRoll) -> Roll:
        self.need_outcomes([second.on])
        self.need_facts([second.when] if second.when else [])
        roll = self.table(second.roll, Dice.for_check(second.dice))
        return replace(roll, why=f'"{self.words(second.on)}" takes a second roll to settle it.')


def calls_for(second: SecondRoll | None, outcome: str, situation: Situation) -> bool:
    if second is None or second.on != outcome:
        return False
    return second.when is None or second.when in dict(situation.facts)
