"""Fighting simulated battles to their end, under a policy for the call."""

from collections.abc import Callable

import numpy as np

from morale.forecast.call import SimulatedCall
from morale.forecast.field import Array, Field, Ranks
from morale.forecast.melee import LAST_TURN, OUT, Melee
from morale.forecast.progress import part, report

Policy = Callable[[Field, int], Array | bool]
"""Given the battles and how many more turns have been fought: in which of them to call now."""

Progress = Callable[[int], None]

_CELLS = 200_000  # fighters x battles at a time: it fits the cache, and keeps memory flat


class Simulator:
    def __init__(self, melee: Melee, seed: int | None) -> None:
        self.melee, self.ranks = melee, Ranks(melee)
        self.call = SimulatedCall(self.ranks)
        self.rng = np.random.default_rng(None if seed is None else abs(seed))

    def run(self, policy: Policy | None, battles: int, progress: Progress | None = None) -> Array:
        """How many battles were drawn, won by the employer, and won by the caller."""
        results = np.zeros(3, np.int64)
        batch = max(_CELLS // len(self.melee.fighters), 1)
        for done in range(0, battles, batch):
            size = min(batch, battles - done)
            winners = np.full(size, OUT)
            with part(done / battles, (done + size) / battles):
                self.finish(Field.drawn_up(self.ranks, size), winners, 0, policy)
            results += np.bincount(winners, minlength=3)
            if progress:
                progress(size)
        return results

    def finish(self, field: Field, winners: Array, start: int, policy: Policy | None) -> None:
        """Fight on from turn `start`, and write down who wins each battle."""
        unspent = np.full(len(winners), policy is not None)
        for turn in range(start, LAST_TURN):
            if policy and (waiting := unspent[field.ids]).any():
                calling = waiting.copy()
                calling[waiting] = policy(field if waiting.all() else field.only(waiting), turn)
                if calling.any():
                    unspent[field.ids[calling]] = False
                    field = self._call_in(field, calling, turn).settle(winners)
            report(1 - len(field) / len(winners))
            if not len(field):
                return
            field.fight(self.rng)
            field = field.settle(winners)

    def _call_in(self, field: Field, calling: Array, turn: int) -> Field:
        called = field if calling.all() else field.only(calling)
        self.call.make(called, turn, self.rng)
        if called is not field:
            for whole, some in zip(field.arrays, called.arrays, strict=True):
                whole[:, calling] = some
        return field


def at_once(field: Field, turn: int) -> bool:
    return True
