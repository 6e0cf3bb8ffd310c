"""A roll against a score: the morale check of most other games."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property, partial
from typing import ClassVar, Literal

from msgspec import field
from msgspec.structs import fields, replace

from morale.base.refusal import Invalid, at
from morale.base.text import Count, Number, Positive, counted, listed
from morale.rules import modifiers
from morale.rules.book import Kind, Role, Rulebook, SecondRoll, calls_for
from morale.rules.dice import ENDLESS, Spans
from morale.rules.odds import outcome_weights
from morale.rules.steps import Items, Roll, Situation, Steps, Verdict
from morale.rules.triggers import Schema

_OF_A_SCORE = (
    *("passed", "fail", "fail_by", "holds", "target", "score_from", "hit_dice", "modifiers_on"),
    *("always_holds", "always_fails", "natural_holds", "natural_fails", "holds_when"),
    *("fails_when", "passes"),
)


class HitDice(Schema):
    base: Number
    each_die: Number = 0
    each_bonus: Number = 0


class Instead(Schema):
    of: str
    when: str | tuple[str, ...]

    @property
    def facts(self) -> tuple[str, ...]:
        return (self.when,) if isinstance(self.when, str) else self.when


class Score(Rulebook, kw_only=True, dict=True, eq=False):
    kind: ClassVar[Kind] = "score"

    holds: Literal["at-most", "at-least"] = "at-most"
    passed: str = field(name="pass", default="")
    fail: str | dict[str, str] = ""
    row: dict[str, str] = {}  # in place of a score, a pass and a fail
    score_from: Literal["morale", "loyalty"] = "morale"
    second_roll: SecondRoll | None = None
    target: Number | None = None
    hit_dice: HitDice | None = None
    modifiers_on: Literal["score", "roll"] = "roll"
    modifier_limit: Count | None = None
    always_holds: Number | None = None
    always_fails: Number | None = None
    passes: Positive | None = None
    rolls_for: Literal["band", "figure", "side"] = "band"
    one_by_one: tuple[Role, ...] = ()
    band_score: Literal["best", "worst"] | None = None
    fail_by: Literal["margin", "total"] = "margin"
    natural_holds: Positive | None = None
    natural_fails: Positive | None = None
    holds_when: tuple[str, ...] = ()
    fails_when: tuple[str, ...] = ()
    instead: dict[str, Instead] = {}

    def check(self, situation: Situation) -> Steps:
        if not (verdict := self.with_no_dice(situation)):
            score, items = situation.score or 0, self._modifiers(situation)
            shift = modifiers.total(items)
            target = score + shift if self.modifiers_on == "score" else score - shift
            outcome, reasons = yield Roll(self.main_dice, partial(self._read, target, score))
            verdict = Verdict(outcome, reasons, items, None if self.row else target)
        if self.again and calls_for(self.second_roll, verdict.outcome, situation):
            when = self.second_roll.when if self.second_roll else None
            reasons = (*verdict.reasons, *([self.fact_words(when)] if when else []))
            verdict = replace(verdict, outcome=(yield self.again), reasons=reasons)
        facts = dict(situation.facts)
        for outcome, row in self.instead.items():
            if row.of == verdict.outcome and all(fact in facts for fact in row.facts):
                why = (self.fact_words(f) for f in row.facts if f not in situation.triggers)
                reasons = tuple(dict.fromkeys((*verdict.reasons, *why)))
                return replace(verdict, outcome=outcome, reasons=reasons)
        return verdict

    def with_no_dice(self, situation: Situation) -> Verdict | None:
        """The verdict, if the main dice could not change it."""
        score, facts = situation.score or 0, dict(situation.facts)
        worst = self.failures(ENDLESS if self.fail_by == "margin" else self._sign * ENDLESS)
        if self.passes and situation.passes >= self.passes:
            return Verdict(self.passed, (f"has passed {counted(self.passes, 'check')} already",))
        for names, outcome in ((self.holds_when, self.passed), (self.fails_when, worst)):
            if because := [self.fact_words(name) for name in names if name in facts]:
                return Verdict(outcome, (*because,))
        if self.always_holds is not None and self._sign * (score - self.always_holds) >= 0:
            return Verdict(self.passed, (f"a score of {score} never fails",))
        if self.always_fails is not None and self._sign * (score - self.always_fails) <= 0:
            return Verdict(worst, (f"a score of {score} always fails",))
        return None

    def cannot_fail(self, situation: Situation) -> bool:
        """Nothing that the rulebook lets players declare could make this check come to anything."""
        if self.row:
            return False
        unchanging = self.outcomes[self.passed].clears == () and self.passed not in (
            row.of for row in self.instead.values()
        )
        if verdict := self.with_no_dice(situation):
            return unchanging and verdict.outcome == self.passed
        swayable = self.modifiers or self.facts or not unchanging
        return not swayable and set(outcome_weights(self, situation)) == {self.passed}

    def has_passed(self, outcome: str) -> bool:
        return self.passed == (self.instead[outcome].of if outcome in self.instead else outcome)

    @property
    def is_morale(self) -> bool:
        return self.score_from == "morale" and not self.row

    @property
    def tests_the_mind(self) -> bool:
        return self.score_from == "loyalty"

    @property
    def is_usual(self) -> bool:
        return bool(self.triggers) or (self.is_morale and super().is_usual)

    def rolls_alone(self, role: Role) -> bool:
        return self.rolls_for == "figure" or role in self.one_by_one

    @property
    def counts_by_band(self) -> bool:
        return bool(self.band_score) or super().counts_by_band

    def of_the_band(self, scores: Collection[int]) -> int:
        wants_highest = (self.holds == "at-most") == (self.band_score == "best")
        return max(scores) if wants_highest else min(scores)

    @property
    def _sign(self) -> int:
        return 1 if self.holds == "at-most" else -1

    @property
    def plus_helps(self) -> bool:
        return bool(self.row) or (self.holds == "at-most") == (self.modifiers_on == "score")

    def missed_by(self, total: int, target: int) -> int:
        return self._sign * (total - target)

    def _read(self, target: int, score: int, total: int) -> tuple[str, tuple[str, ...]]:
        if self.row:
            return self.failures(total + score - target), ()
        margin = self.missed_by(total, target)
        natural = self.natural_holds if margin > 0 else self.natural_fails
        reasons = (f"a natural {total}",) if total == natural else ()
        if (margin > 0) == bool(reasons):
            return self.passed, reasons
        modified = total + (score - target if self.modifiers_on == "roll" else 0)
        return self.failures(max(margin, 1) if self.fail_by == "margin" else modified), reasons

    def _modifiers(self, situation: Situation) -> Items:
        facts = dict(situation.facts)
        for name in situation.triggers:
            ousted = self.trigger(name).in_place_of
            if all(facts.get(fact) for fact in ousted):
                facts |= {fact: facts[fact] - 1 for fact in ousted}
        holding = tuple((fact, count) for fact, count in facts.items() if count)
        items = modifiers.itemised(self, replace(situation, facts=holding))
        fired = (
            (name, self.trigger(name).adds) for name in situation.triggers if facts.get(name, 1)
        )
        name, adds = max(fired, key=lambda each: abs(each[1]), default=("", 0))
        if adds:
            items = ((self.fact_words(name), adds), *items)
        shift, limit = modifiers.total(items), self.modifier_limit
        if limit is not None and abs(shift) > limit:
            items += ((f"kept within {limit}", max(-limit, min(limit, shift)) - shift),)
        return items

    def score(self, morale: int | None, hd: str | None) -> int | None:
        """What a figure rolls against. None means that it never checks."""
        if self.row or self.target is not None:
            return self.target or 0
        match = re.fullmatch(r"(\d+)(?:\+(\d+)|-\d+|/\d+)?", hd or "")
        if morale is not None or not self.hit_dice or not match:
            return morale
        dice, bonus = max(int(match[1]) - 1, 0), int(match[2] or 0)
        return self.hit_dice.base + dice * self.hit_dice.each_die + bonus * self.hit_dice.each_bonus

    def asks(self) -> Iterable[str]:
        when = self.second_roll.when if self.second_roll else None
        swaps = (fact for row in self.instead.values() for fact in row.facts)
        return [*([when] if when else []), *self.holds_when, *self.fails_when, *swaps]

    @cached_property
    def failures(self) -> Spans[str]:
        if self.row:
            with at("row"):
                self.need_outcomes(self.row.values())
                return Spans(self.row, self.main_dice.totals)
        table = {"1+": self.fail} if isinstance(self.fail, str) else self.fail
        with at("fail"):
            self.need_outcomes(table.values())
            return Spans(table, range(1 if self.fail_by == "margin" else ENDLESS, ENDLESS + 1))

    @cached_property
    def again(self) -> Roll | None:
        with at("[second-roll]"):
            return self.second(self.second_roll) if self.second_roll else None

    def verify(self) -> None:
        super().verify()
        if self.row:
            keys = (field for field in fields(self) if field.name in _OF_A_SCORE)
            if given := [key.encode_name for key in keys if getattr(self, key.name) != key.default]:
                raise Invalid(f"row: It is read with no score. Remove {listed(given)}.")
        elif missing := [k for k, v in {"pass": self.passed, "fail": self.fail}.items() if not v]:
            raise Invalid(f"It needs {listed(missing)}. Add that.")
        else:
            with at("pass"):
                self.need_outcomes([self.passed])
        _ = self.failures, self.again
        good, bad = self.always_holds, self.always_fails
        if good is not None and bad is not None and self._sign * (good - bad) <= 0:
            raise Invalid(
                f"always-holds: A score of {good} would always fail too. These two keys are about "
                "a figure's score, not what the dice show."
            )
        for key, total in {"holds": self.natural_holds, "fails": self.natural_fails}.items():
            if total is not None and total not in self.main_dice.totals:
                raise Invalid(f"natural-{key}: {self.main_dice} cannot make {total}.")
        for key, facts in {"holds-when": self.holds_when, "fails-when": self.fails_when}.items():
            with at(key):
                self.need_facts(facts)
        for outcome, row in self.instead.items():
            with at(f"[instead] {outcome}"):
                self.need_outcomes([outcome, row.of])
                self.need_facts(row.facts)
