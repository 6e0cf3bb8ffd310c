"""The best moment to call, learned by least-squares Monte Carlo.

Battles are fought with no call, and at each turn a copy of each is called and fought out. Working
back from the last turn, the gain of calling over waiting is regressed on the state of the fight.
The policy sees only that state, and is always scored on other battles than it was fitted on.
"""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from morale.forecast.field import Array, Field
from morale.forecast.melee import CALLER, EMPLOYER, LAST_TURN, OUT
from morale.forecast.playout import Simulator, at_once
from morale.forecast.progress import part

_WORK = 19_000_000  # about how many fighter-turns the fit may take
_RIDGE = 0.3
# Every turn at first, then more thinly, since the work grows with the square of their number.
_MOMENTS = sorted({*range(1, 13), *(round(12 * 1.18**n) for n in range(13))})


class _Moment(NamedTuple):
    turn: int
    ids: Array
    features: Array
    bites: Array
    wins: Array  # whether the caller won the copy that was called


class Timing:
    """The fitted policy for every later turn. Whether to call right now is not its question."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator, ranks = simulator, simulator.ranks
        self._blow = {}  # what each fighter's hit is worth, if it fights for that team
        for team in (EMPLOYER, CALLER):
            armour = ranks.armour[ranks.team != team].mean()
            means = [np.maximum(table - armour, 0).mean() + 0.1 for table in ranks.damage]
            self._blow[team] = np.array(means, np.float32)[ranks.weapon, None]
        self._turns: list[int] = []
        self._weights: list[Array] = []
        self.by_turn: dict[int, float] = {}  # the caller's chance, calling after so many turns
        self.never = 0.0
        self._fit()

    def __call__(self, field: Field, turn: int) -> Array | bool:
        if turn == 0 or not self._turns:
            return False
        features, bites = self._features(field, turn)
        weights = self._weights[bisect_right(self._turns, turn) - 1]
        calling: Array = bites & (np.einsum("k,kb->b", weights, features) > 0)
        return calling

    def bites_now(self) -> bool:
        """Whether a call made at once could move anyone at all."""
        return bool(self._features(Field.drawn_up(self._simulator.ranks, 1), 0)[1][0])

    def _fit(self) -> None:
        simulator, size = self._simulator, self._battles()
        winners = np.full(size, OUT)
        field = Field.drawn_up(simulator.ranks, size)
        moments: list[_Moment] = []
        for turn in range(1, LAST_TURN + 1):
            field.fight(simulator.rng)
            if not len(field := field.settle(winners)):
                break
            if turn in _MOMENTS:
                called = winners.copy()
                with part(1 - 0.8 ** len(moments), 1 - 0.8 ** (len(moments) + 1)):
                    simulator.finish(field.copy(), called, turn, at_once)
                wins = called == CALLER
                moments.append(
                    _Moment(turn, field.ids, *self._features(field, turn), wins[field.ids])
                )
                if len(field) > size / 10:
                    self.by_turn[turn] = float(wins.mean())
        value = (winners == CALLER).astype(np.float32)
        self.never = float(value.mean())
        for turn, ids, features, bites, wins in reversed(moments):
            x, gain = features[:, bites].astype(np.float64), (wins - value[ids])[bites]
            gram = np.einsum("kb,jb->kj", x, x) + _RIDGE * np.eye(len(x))
            weights = np.linalg.solve(gram, np.einsum("kb,b->k", x, gain)).astype(np.float32)
            calling = bites & (np.einsum("k,kb->b", weights, features) > 0)
            value[ids[calling]] = wins[calling]
            self._turns.insert(0, turn)
            self._weights.insert(0, weights)

    def _battles(self) -> int:
        """As many as the work allows, going by how long a few trial battles last."""
        simulator, trials, turns = self._simulator, 50, 0.0
        field = Field.drawn_up(simulator.ranks, trials)
        for _ in range(LAST_TURN):
            if len(field):
                turns += len(field) / trials
                field.fight(simulator.rng)
                field = field.settle(np.zeros(trials))
        work = len(simulator.melee.fighters) * max(turns, 6) * min(max(turns, 6), 20)
        return int(np.clip(_WORK / work, 400, 24_000))

    def _features(self, field: Field, turn: int) -> tuple[Array, Array]:
        """The state of each fight as [feature, battle], and whether a call could move anyone."""
        call, headcount = self._simulator.call, self._simulator.melee.headcount
        now = {team: (field.team == team).astype(np.float32) for team in self._blow}
        after = {team: weights.copy() for team, weights in now.items()}
        for (joins, _), chance in zip(call.effects, call.chances(field, turn), strict=True):
            if joins != EMPLOYER:
                after[EMPLOYER][call.rows] -= chance
            if joins == CALLER:
                after[CALLER][call.rows] += chance
        own, enemy = now[EMPLOYER].sum(0), now[CALLER].sum(0)
        moved = own - after[EMPLOYER].sum(0)
        # Lanchester's square law: a side's might is what it deals times what it can take.
        skill, left = field.skill(), field.left.astype(np.float32) + 2

        def edge(teams: dict[int, Array]) -> Array:
            might = {
                team: (w * skill * self._blow[team]).sum(0) * (w * left).sum(0)
                for team, w in teams.items()
            }
            ratio = (might[CALLER] + 1) / (np.abs(might[EMPLOYER]) + 1)
            return np.asarray(np.log(ratio) * np.sqrt(own + enemy) / 4)

        edges = edge(now), edge(after)
        to_half = own - headcount.strength // 2
        unhurt = (now[EMPLOYER] * (field.left == field.ranks.hp[:, None])).sum(0)
        details = [
            np.ones_like(own),
            moved / own,
            unhurt / own,
            np.tanh(to_half / 2),
            np.tanh((own - enemy) / 2),
            to_half <= 0,
            to_half == 1,
            own < enemy,
            own == enemy,
        ]
        bells = [1 / (1 + each**2) for each in edges]
        features = [
            details[0],
            *(np.tanh(each * scale) for each in edges for scale in (0.4, 1, 2.5)),
            *(bell * detail for bell in bells for detail in details),
            *(bells[0] * np.tanh(edges[0]) * detail for detail in details[1:5]),
        ]
        return np.array(features, np.float32), moved > 1e-4
