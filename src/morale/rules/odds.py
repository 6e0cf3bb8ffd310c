"""Exact odds for one figure, by walking its check down every branch."""

from collections import Counter
from collections.abc import Callable, Hashable
from fractions import Fraction
from math import lcm

from morale.rules.book import Rulebook
from morale.rules.dice import ways
from morale.rules.steps import Pick, Situation, Steps


def walk(check: Callable[[Situation], Steps], situation: Situation) -> Counter[str]:
    """Each outcome's weight, with nobody to ask about picks.

    A branch that starts again is left out: it ends in the same proportions as all the rest.
    """
    ends: list[tuple[str, int, int]] = []
    branches: list[tuple[tuple[Hashable, ...], int, int]] = [((None,), 1, 1)]
    while branches:
        answers, weight, out_of = branches.pop()
        steps = check(situation)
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
        # Totals that read the same are one branch.
        readings: dict[Hashable, int] = {}
        for total, count in ways(step.dice).items():
            reading = step.read(total)
            readings[reading] = readings.get(reading, 0) + count
        out_of *= step.dice.sides**step.dice.number
        branches += [((*answers, key), weight * count, out_of) for key, count in readings.items()]
    common = lcm(*(out_of for _, _, out_of in ends))
    weights: Counter[str] = Counter()
    for outcome, weight, out_of in ends:
        weights[outcome] += weight * (common // out_of)
    return weights


def outcome_odds(book: Rulebook, situation: Situation) -> dict[str, Fraction]:
    weights = walk(book.check, situation)
    return {outcome: Fraction(weights[outcome], weights.total()) for outcome in book.outcomes}


def result_odds(book: Rulebook, situation: Situation) -> dict[str, Fraction]:
    odds = dict.fromkeys(book.results, Fraction(0))
    for outcome, chance in outcome_odds(book, situation).items():
        odds[book.result(outcome)] += chance
    return odds
