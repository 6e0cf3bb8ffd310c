"""What every kind of rulebook shares. docs/rulebooks.md describes each key."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import ClassVar, Literal

from msgspec.structs import replace

from morale.base.refusal import Invalid, at
from morale.base.text import Count, Number, Words, spoken, unknown
from morale.rules.dice import Dice, Spans
from morale.rules.facts import FACTS, NUMBERS, OF_THE_FIGURE, in_words
from morale.rules.steps import Items, Roll, Situation, Steps
from morale.rules.triggers import LOSSES_BEHIND, LossCount, Mark, Occasion, Schema, Trigger

FORMAT = 1

Kind = Literal["table", "chart", "score"]
Duty = Literal["autopilot", "call", "temptation", "neither"]
State = Literal["fighting", "berserk", "fleeing", "surrendered", "down"]
Role = Literal["leader", "hireling", "new-follower", "monster-follower", "troop"]
Orders = Literal["obeying", "out-of-command", "hesitant", "unclear", "unable", "unwilling"]
OutcomeRow = list[str] | dict[str, str]

IN_THE_FIGHT = ("fighting", "berserk")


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
    marks: tuple[str, ...] = ()
    clears: tuple[str, ...] = ()
    costs: Count | Literal["margin"] = 0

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
    marks: dict[str, Words | Mark] = {}
    counts: dict[str, LossCount] = {}
    triggers: dict[str, Number | Trigger] = {}
    on_request: list[Role] = []

    @cached_property
    def occasions(self) -> list[Occasion]:
        duties = [] if self.serves_as == "neither" else [Occasion(self.serves_as)]
        return [*(Occasion.of(name, self.trigger(name)) for name in self.triggers), *duties]

    @property
    def counts_by_band(self) -> bool:
        return any(count.over == "band" for count in self.counts.values())

    @property
    def tests_the_mind(self) -> bool:
        """Whether it rests on a hireling's attitude or loyalty, which a GM keeps secret."""
        return False

    @property
    def is_usual(self) -> bool:
        """Whether a check that names no rulebook may mean this one."""
        return bool(self.triggers) or self.serves_as in ("autopilot", "neither")

    def rolls_alone(self, role: Role) -> bool:
        """Whether a figure of this role rolls by itself, even in a band."""
        return True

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
                for mark in (*outcome.marks, *outcome.clears):
                    if mark not in self.marks:
                        refusal = unknown("mark", mark, self.marks)
                        raise Invalid(f"{refusal} A new mark goes under [marks].")
                if outcome.costs == "margin" and self.kind != "score":
                    raise Invalid(f"A {self.kind} has no margin. Give costs a number.")
        for name, count in self.counts.items():
            with at(f"[counts] {name}"):
                count.verify()
                if name in self.facts:
                    raise Invalid("It is under [facts] too. Keep one of them.")
        if self.serves_as == "temptation" and not self.facts:
            raise Invalid("serves-as: Each temptation is a line under [facts]. Add at least one.")
        for name in self.marks:
            if name in FACTS or name in self.facts or name in self.counts:
                raise Invalid(
                    f"[marks] {name}: That is a fact already. Give the mark another name."
                )
        for name in self.modifiers.keys() - self.fact_names:
            # A slip in a fact's name would make a modifier that is never counted.
            bare = re.sub("[-s]", "", name)
            counted = (*FACTS, *self.counts, *self.marks)
            if meant := [fact for fact in counted if re.sub("[-s]", "", fact) == bare]:
                raise Invalid(f"[modifiers] {name}: Did you mean {meant[0]}? If not, rename it.")
        for name in self.triggers:
            with at(f"[triggers] {name}"):
                self._verify_trigger(name, self.trigger(name))

    def _verify_trigger(self, name: str, trigger: Trigger) -> None:
        fact, fires = trigger.fact or name, trigger.fires
        self.need_facts([fact, *trigger.in_place_of])
        if fact in (*OF_THE_FIGURE, *NUMBERS) and fact not in self.counts:
            raise Invalid("This fact cannot be a trigger. Make it a modifier.")
        if trigger.adds and self.kind != "score":
            raise Invalid(f"A {self.kind}'s triggers add nothing. Put 0 here.")
        if trigger.adds and name in self.modifiers:
            raise Invalid("It is a modifier too, so it would count twice. Put 0 here.")
        fits, needs = {
            "each-loss": (self.losses_behind(fact), "a fact that counts losses"),
            "each-turn": (fact not in self.facts, "a mark, or a fact that the battle counts"),
            "turn-start": (fact not in self.facts, "a mark, or a fact that the battle counts"),
            "each-time": (fact in self.facts, "a fact that players declare"),
        }.get(fires, (True, ""))
        if not fits:
            raise Invalid(f'fires = "{fires}" needs {needs}, and {fact} is not one.')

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
        ousted = (fact for name in self.triggers for fact in self.trigger(name).in_place_of)
        own = [*self.facts, *self.counts, *self.marks]
        return list(dict.fromkeys([*self.triggers, *self.asks(), *counted, *said, *ousted, *own]))

    @cached_property
    def fact_names(self) -> list[str]:
        """All that its keys may name. A trigger with a name of its own holds when it has fired."""
        named = (name for name in self.triggers if self.trigger(name).fact not in ("", name))
        return [*self.facts, *self.counts, *self.marks, *named, *FACTS]

    def fact_words(self, name: str) -> str:
        return (self.counts[name].words or spoken(name)) if name in self.counts else in_words(name)

    def is_number(self, fact: str) -> bool:
        return self.counts[fact].lost is None if fact in self.counts else fact in NUMBERS

    def losses_behind(self, fact: str) -> LossCount | None:
        return self.counts.get(fact) or LOSSES_BEHIND.get(fact)

    def trigger(self, name: str) -> Trigger:
        entry = self.triggers[name]
        return entry if isinstance(entry, Trigger) else Trigger(entry)

    def mark(self, name: str) -> Mark:
        entry = self.marks[name]
        return entry if isinstance(entry, Mark) else Mark(entry)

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
            if name not in self.fact_names:
                refusal = unknown("fact", name, self.fact_names)
                raise Invalid(f"{refusal} A new one goes under [facts], [counts] or [marks].")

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
