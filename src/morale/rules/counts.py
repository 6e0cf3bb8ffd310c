"""Exact odds for many figures: how many of them get a result."""

from collections import Counter
from collections.abc import Collection, Iterable
from fractions import Fraction
from math import gcd, log10, prod
from typing import NamedTuple

from morale import limits
from morale.refusal import Invalid
from morale.rules.book import Rulebook
from morale.rules.odds import walk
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
        self._kinds = [(walk(book.check, kind), n) for kind, n in Counter(situations).items()]
        self.figures = sum(n for _, n in self._kinds)

    def of(self, result: str) -> Spread:
        return self._spread(self._giving(result))

    def expected(self, result: str) -> Fraction:
        outcomes = self._giving(result)
        means = (Fraction(n * sum(w[o] for o in outcomes), w.total()) for w, n in self._kinds)
        return sum(means, Fraction(0))

    def _giving(self, result: str) -> list[str]:
        return [name for name in self.book.outcomes if self.book.result(name) == result]

    def leaving(self) -> Spread:
        return self._spread([name for name, o in self.book.outcomes.items() if o.leaves])

    def _spread(self, outcomes: Collection[str]) -> Spread:
        groups: Counter[tuple[int, int]] = Counter()
        for weights, n in self._kinds:
            yes, total = sum(weights[outcome] for outcome in outcomes), weights.total()
            common = gcd(yes, total)
            groups[(total - yes) // common, yes // common] += n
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
    for k in range(groups.total()):
        value = 0
        for j in range(min(k + 1, len(groups))):
            value += (r[j] - q[j + 1] * (k - j)) * p[k - j]
        p.append(value // (q[0] * (k + 1)))
    return p
