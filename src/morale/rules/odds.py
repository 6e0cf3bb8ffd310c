"""Exact odds for one figure, by walking its check down every branch."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import lcm

from morale.rules.book import Rulebook
from morale.rules.dice import ways
from morale.rules.steps import Pick, Situation, Verdict


@lru_cache(maxsize=1024)  # the page asks again after every action
def outcome_weights(book: Rulebook, situation: Situation) -> Mapping[str, int]:
    """Each outcome's weight, with nobody to ask about picks.

    A branch that starts again is left out: it ends in the same proportions as all the rest.
    """
    ends: list[tuple[str, int, int]] = []
    branches: list[tuple[tuple[Hashable, ...], int, int]] = [((None,), 1, 1)]
    while branches:
        answers, weight, out_of = branches.pop()
        steps = book.check(situation)
        try:
            for answer in answers:
                step = steps.send(answer)
        except StopIteration as end:
            if end.value is not None:
                ends.append((end.value.outcome, weight, out_of))
            continue
        if isinstance(step, Pick):
            branches.append(((*answers, step.options[0]), weight, out_of))
            continue
        out_of *= step.dice.sides**step.dice.number
        readings: dict[Hashable, int] = {}  # totals that read the same are one branch
        for total, count in ways(step.dice).items():
            if isinstance(reading := step.read(total), Verdict):
                ends.append((reading.outcome, weight * count, out_of))
            else:
                readings[reading] = readings.get(reading, 0) + count
        branches += [((*answers, key), weight * count, out_of) for key, count in readings.items()]
    common = lcm(*{out_of for _, _, out_of in ends})
    weights: dict[str, int] = {}
    for outcome, weight, out_of in ends:
        weights[outcome] = weights.get(outcome, 0) + weight * (common // out_of)
    return weights


def outcome_odds(book: Rulebook, situation: Situation) -> dict[str, Fraction]:
    weights = outcome_weights(book, situation)
    total = sum(weights.values())
    return {outcome: Fraction(weights.get(outcome, 0), total) for outcome in book.outcomes}


def result_odds(book: Rulebook, situation: Situation) -> dict[str, Fraction]:
    odds = dict.fromkeys(book.results, Fraction(0))
    for outcome, chance in outcome_odds(book, situation).items():
        odds[book.result(outcome)] += chance
    return odds
