"""Exact odds for many figures: how many of them get a result."""

from collections import Counter
from collections.abc import Collection, Iterable
from fractions import Fraction
from itertools import count
from math import gcd, log10, prod
from operator import mul
from typing import NamedTuple

from morale.base import limits
from morale.base.refusal import Invalid
from morale.rules.book import Rulebook
from morale.rules.odds import outcome_weights
from morale.rules.steps import Situation


class Spread(NamedTuple):
    """Exactly k figures get the result in `weights[k]` ways, out of `total`."""

    weights: list[int]
    total: int

    def fractions(self) -> list[Fraction]:
        return [Fraction(weight, self.total) for weight in self.weights]


class Counts:
    """Figures that each make their own check. Like figures are walked once."""

    def __init__(self, book: Rulebook, situations: Iterable[Situation]) -> None:
        self.book = book
        self._kinds = [(outcome_weights(book, kind), n) for kind, n in Counter(situations).items()]
        self.figures = sum(n for _, n in self._kinds)

    def of(self, result: str) -> Spread:
        return self._spread(self._giving(result))

    def expected(self, result: str) -> Fraction:
        groups = self._groups(self._giving(result)).items()
        return sum((Fraction(n * yes, no + yes) for (no, yes), n in groups), Fraction(0))

    def _giving(self, result: str) -> list[str]:
        return [name for name in self.book.outcomes if self.book.result(name) == result]

    def leaving(self) -> Spread:
        return self._spread([name for name, o in self.book.outcomes.items() if o.leaves])

    def _groups(self, outcomes: Collection[str]) -> Counter[tuple[int, int]]:
        """How many figures there are at each odds against and for these outcomes."""
        groups: Counter[tuple[int, int]] = Counter()
        for weights, n in self._kinds:
            yes, total = sum(weights.get(o, 0) for o in outcomes), sum(weights.values())
            common = gcd(yes, total)
            groups[(total - yes) // common, yes // common] += n
        return groups

    def _spread(self, outcomes: Collection[str]) -> Spread:
        groups = self._groups(outcomes)
        always, never = groups.pop((0, 1), 0), groups.pop((1, 0), 0)
        if sum(n * log10(no + yes) for (no, yes), n in groups.items()) > limits.ODDS_DIGITS:
            raise Invalid(
                f"These exact odds run past the limit of {limits.ODDS_DIGITS:,} digits. "
                "Ask about fewer figures."
            )
        total = prod((no + yes) ** n for (no, yes), n in groups.items())
        return Spread([0] * always + _coefficients(groups) + [0] * never, total)


def _coefficients(groups: Counter[tuple[int, int]]) -> list[int]:
    """The coefficients of P, the product of (no + yes*x)**n over the groups.

    With Q the product of the bare factors, P'Q = PR for a short polynomial R. Matching powers
    of x gives each coefficient from the few before it, so no two long numbers are multiplied.
    """
    q, r = [1], [0]
    for (no, yes), n in groups.items():
        r = [
            no * a + yes * b + n * yes * c
            for a, b, c in zip([*r, 0], [0, *r], [*q, 0], strict=True)
        ]
        q = [no * a + yes * b for a, b in zip([*q, 0], [0, *q], strict=True)]
    p = [prod(no**n for (no, _), n in groups.items())]
    # For the next coefficient after p[k], p[k - j] is multiplied by r[j] - q[j + 1] * (k - j).
    factors = zip(*(count(r[j] + q[j + 1] * j, -q[j + 1]) for j in range(len(groups))), strict=True)
    for k in range(1, groups.total() + 1):
        p.append(sum(map(mul, next(factors), reversed(p))) // (q[0] * k))
    return p
