"""A roll against a score: the morale check of most other games."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import ClassVar, Literal

from msgspec import field

from morale.base.refusal import Invalid, at
from morale.base.text import Count, Number, Positive, counted
from morale.rules import modifiers
from morale.rules.book import Kind, Rulebook, Schema, SecondRoll, calls_for
from morale.rules.dice import ENDLESS, Spans
from morale.rules.facts import in_words
from morale.rules.steps import Items, Roll, Situation, Steps, Verdict


class HitDice(Schema):
    base: Number
    each_die: Number = 0
    each_bonus: Number = 0


class Score(Rulebook, kw_only=True, dict=True, eq=False):
    kind: ClassVar[Kind] = "score"

    holds: Literal["at-most", "at-least"] = "at-most"
    passed: str = field(name="pass")
    fail: str | dict[str, str]
    second_roll: SecondRoll | None = None
    target: Number | None = None
    hit_dice: HitDice | None = None
    modifiers_on: Literal["score", "roll"] = "roll"
    modifier_limit: Count | None = None
    always_holds: Number | None = None
    always_fails: Number | None = None
    passes: Positive | None = None
    rolls_for: Literal["band", "figure"] = "band"

    def check(self, situation: Situation) -> Steps:
        score = situation.score or 0
        if self.passes and situation.passes >= self.passes:
            return Verdict(self.passed, (f"has passed {counted(self.passes, 'check')} already",))
        if self.always_holds is not None and self._sign * (score - self.always_holds) >= 0:
            return Verdict(self.passed, (f"a score of {score} never fails",))
        if self.always_fails is not None and self._sign * (score - self.always_fails) <= 0:
            worst = self.failures(ENDLESS)
            verdict = Verdict(worst, (f"a score of {score} always fails",))
        else:
            items = self._modifiers(situation)
            shift = modifiers.total(items)
            target = score + shift if self.modifiers_on == "score" else score - shift
            outcome = yield Roll(self.main_dice, lambda total: self._read(total, target))
            verdict = Verdict(outcome, (), items, target)
        if self.again and calls_for(self.second_roll, verdict.outcome, situation):
            return Verdict((yield self.again), verdict.reasons, verdict.modifiers, verdict.target)
        return verdict

    @property
    def _sign(self) -> int:
        return 1 if self.holds == "at-most" else -1

    @property
    def plus_helps(self) -> bool:
        return (self.holds == "at-most") == (self.modifiers_on == "score")

    def missed_by(self, total: int, target: int) -> int:
        return self._sign * (total - target)

    def _read(self, total: int, target: int) -> str:
        margin = self.missed_by(total, target)
        return self.failures(margin) if margin > 0 else self.passed

    def _modifiers(self, situation: Situation) -> Items:
        items = modifiers.itemised(self, situation)
        trigger = max(situation.triggers, key=lambda name: abs(self.triggers[name]), default=None)
        if trigger and self.triggers[trigger]:
            items = ((in_words(trigger), self.triggers[trigger]), *items)
        shift, limit = modifiers.total(items), self.modifier_limit
        if limit is not None and abs(shift) > limit:
            items += ((f"kept within {limit}", max(-limit, min(limit, shift)) - shift),)
        return items

    def score(self, morale: int | None, hd: str | None) -> int | None:
        """What a figure rolls against. None means that it never checks."""
        if self.target is not None:
            return self.target
        match = re.fullmatch(r"(\d+)(?:\+(\d+)|-\d+|/\d+)?", hd or "")
        if morale is not None or not self.hit_dice or not match:
            return morale
        dice, bonus = max(int(match[1]) - 1, 0), int(match[2] or 0)
        return self.hit_dice.base + dice * self.hit_dice.each_die + bonus * self.hit_dice.each_bonus

    def asks(self) -> Iterable[str]:
        when = self.second_roll.when if self.second_roll else None
        return [when] if when else []

    @cached_property
    def failures(self) -> Spans[str]:
        table = {"1+": self.fail} if isinstance(self.fail, str) else self.fail
        with at("fail"):
            self.need_outcomes(table.values())
            return Spans(table, range(1, ENDLESS + 1))

    @cached_property
    def again(self) -> Roll | None:
        with at("[second-roll]"):
            return self.second(self.second_roll) if self.second_roll else None

    def verify(self) -> None:
        super().verify()
        _ = self.failures, self.again
        with at("pass"):
            self.need_outcomes([self.passed])
        good, bad = self.always_holds, self.always_fails
        if good is not None and bad is not None and self._sign * (good - bad) <= 0:
            raise Invalid(
                f"always-holds: A score of {good} would always fail too. These two keys are about "
                "a figure's score, not what the dice show."
            )
