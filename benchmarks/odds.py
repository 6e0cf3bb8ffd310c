"""Exactly how many hirelings leave, against icepool and dyce.

Each starts from the hirelings' situations and ends with integer weights. All three group like
figures, and remember a single figure's odds from one round to the next.
"""

from collections import Counter
from functools import cache, reduce
from operator import add

import icepool
from dyce import H

from benchmarks.measure import medians
from morale.rules.counts import Counts
from morale.rules.shelf import built_in
from morale.rules.steps import Situation
from tests.oracles.written_out import called


@cache
def leaving_faces(modifier, facts):
    return sum(called(face + modifier, facts) != "no-effect" for face in range(1, 7))


def groups(band):
    """How many hirelings leave on so many faces of the die."""
    found = Counter()
    for (modifier, facts), n in Counter(band).items():
        found[leaving_faces(modifier, facts)] += n
    return found.items()


def by_icepool(band):
    dice = (n @ icepool.Die({0: 6 - k, 1: k}).simplify() for k, n in groups(band))
    return reduce(add, dice)


def by_dyce(band):
    def times(die, n):
        half = times(die, n // 2) if n > 1 else None
        return die if n == 1 else half + half + die if n % 2 else half + half

    return reduce(add, (times(H({0: 6 - k, 1: k}).lowest_terms(), n) for k, n in groups(band)))


def against_peers():
    chart = built_in("hirelings")
    for size, target in ((15, 1), (150, 10), (1500, 10)):
        band = [(n % 4 - 1, ("outnumbered", "wounded")[: 1 + (n % 3 == 0)]) for n in range(size)]
        seen = [
            Situation(facts=tuple((fact, 1) for fact in facts), modifiers=(("", modifier),))
            for modifier, facts in band
        ]
        die = by_icepool(band)
        assert Counts(chart, seen).leaving().fractions() == [*map(die.probability, range(size + 1))]
        ours, *peers = medians(
            lambda seen=seen: Counts(chart, seen).leaving(),
            lambda band=band: by_icepool(band),
            lambda band=band: by_dyce(band),
            rounds=3 if size > 200 else 101,
        )
        yield (
            f"how many of {size} leave: speed against the faster peer",
            min(peers) / ours,
            "x",
            ">=",
            target,
        )
