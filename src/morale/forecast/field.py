"""Many copies of one melee, fought in step. Arrays are [fighter, battle]."""

from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from morale.forecast.melee import CALLER, EMPLOYER, OUT, Melee
from morale.rules.dice import Dice, ways

Array = NDArray[Any]

# A roll is 16 random bits, read on a table in which each total of 3d6 has its fair share.
_DAMAGE_BITS = 14
_CHANCE = np.cumsum([ways(Dice(3, 6)).get(total, 0) for total in range(19)]) / 216
_BELOW = np.round(_CHANCE[:16] * (1 << 16)).astype(np.uint16)  # by the most that hits
_TOTAL = np.searchsorted(_CHANCE * (1 << 16), np.arange(1 << 16) + 0.5).astype(np.int8)
_WEAK, _STUNG, _AT_THE_FALLEN = -3, -2, 4

# What a turn's hits leave a figure with, as bits of its `shock`.
_IS_STUNG, _IS_OVER, _STAYS_OVER = 1, 2, 4


def _needed(dx: Array) -> Array:
    """3 to 5 always hit, and 16 to 18 always miss."""
    return np.minimum(np.maximum(dx, 5), 15)


def _damage_table(dice: Dice) -> Array:
    """Totals, each filling its fair share of the table."""
    chances = np.ones(1)
    for _ in range(dice.number):
        chances = np.convolve(chances, np.full(dice.sides, 1 / dice.sides))
    points = (np.arange(1 << _DAMAGE_BITS) + 0.5) / (1 << _DAMAGE_BITS)
    return (np.searchsorted(np.cumsum(chances), points) + dice.totals[0]).astype(np.int16)


class Ranks:
    """What is the same in every copy: each fighter's numbers, and the order of striking."""

    def __init__(self, melee: Melee) -> None:
        self.melee, fighters = melee, melee.fighters
        self.team = np.array([f.team for f in fighters], np.int8)
        self.hp = np.array([f.hp for f in fighters], np.int32)
        self.left = np.array([f.left for f in fighters], np.int32)
        self.armour = np.array([f.armour for f in fighters], np.int32)
        self.dx = np.array([min(f.dx, 99) for f in fighters], np.int8)
        size = np.searchsorted([30, 50], self.hp, "right")
        self.stung_at, self.over_at = np.array([5, 9, 15])[size], np.array([8, 16, 25])[size]
        # The rolls that could hit one who stands, and one who has been knocked over.
        self.may_hit = [_BELOW[_needed(self.dx + n)][:, None] for n in (0, _AT_THE_FALLEN)]
        self.weak_at = np.minimum(3, self.hp - 1)  # weak only if wounded
        dice = {each: n for n, each in enumerate(dict.fromkeys(f.damage for f in fighters))}
        self.damage = np.stack([_damage_table(each) for each in dice])
        self.weapon = np.array([dice[f.damage] for f in fighters])
        self.waves: list[tuple[int, int]] = []
        for _, wave in groupby(fighters, key=lambda f: f.dx):
            start = self.waves[-1][1] if self.waves else 0
            self.waves.append((start, start + len(list(wave))))
        self.may_fight = {
            EMPLOYER: self.team == EMPLOYER,
            CALLER: np.array([f.team == CALLER or f.hireling is not None for f in fighters]),
        }
        self.rows = {team: np.flatnonzero(may) for team, may in self.may_fight.items()}

    def dx_now(self, rows: Array, left: Array) -> Array:
        return self.dx[rows] + (left <= self.weak_at[rows]) * np.int8(_WEAK)


class Field:
    def __init__(self, ranks: Ranks, ids: Array, *arrays: Array) -> None:
        self.ranks, self.arrays = ranks, arrays
        self.ids = ids  # which battle each column is
        self.team, self.left, self.dx, self.shock = arrays

    @classmethod
    def drawn_up(cls, ranks: Ranks, battles: int) -> "Field":
        dx = ranks.dx_now(np.arange(len(ranks.team)), ranks.left)
        one = (ranks.team, ranks.left, dx, np.zeros_like(dx))
        return cls(ranks, np.arange(battles), *(np.repeat(a[:, None], battles, 1) for a in one))

    def __len__(self) -> int:
        return len(self.ids)

    def copy(self) -> "Field":
        return Field(self.ranks, self.ids, *(each.copy() for each in self.arrays))

    def only(self, chosen: Array) -> "Field":
        """A copy of some of the battles."""
        columns = np.flatnonzero(chosen)
        return Field(self.ranks, self.ids[columns], *(a.take(columns, 1) for a in self.arrays))

    def skill(self) -> Array:
        """Each fighter's chance to hit in the coming turn, or nearly."""
        dx = self.dx + (self.shock & _IS_STUNG) * np.int8(_STUNG)
        chance: Array = _CHANCE.astype(np.float32).take(_needed(dx))
        return np.where(self.shock & _IS_OVER, chance / 2, chance)

    def settle(self, winners: Array) -> "Field":
        """Write down the battles that are over (OUT for a draw), and return the others."""
        employer, caller = ((self.team == team).any(axis=0) for team in (EMPLOYER, CALLER))
        going = employer & caller
        if going.all():
            return self
        winners[self.ids[~going]] = (employer * EMPLOYER + caller * CALLER)[~going]
        return self.only(going)

    def fight(self, rng: np.random.Generator) -> None:
        """One turn. Those of equal dx strike before any of their blows land."""
        began = self.left.copy().reshape(-1)
        for start, end in self.ranks.waves:
            rolls = _bits(rng, (end - start) * len(self)).reshape(end - start, -1)
            blows = [
                self._blows(rng, start, rolls, own, enemy)
                for own, enemy in ((EMPLOYER, CALLER), (CALLER, EMPLOYER))
                if self.ranks.may_fight[own][start:end].any()
            ]
            self.shock[start:end] &= ~_IS_STUNG
            for rows, cells, damage in blows:
                self._land(rows, cells, damage, began)
        self.shock[:] = self.shock & _IS_STUNG | (self.shock & _STAYS_OVER) >> 1

    def _blows(
        self, rng: np.random.Generator, start: int, rolls: Array, own: int, enemy: int
    ) -> tuple[Array, Array, Array]:
        """For each hit that gets through: its target's row, its target's cell, and the damage."""
        ranks, size, rows = self.ranks, len(self), self.ranks.rows[enemy]
        wave, shock = slice(start, start + len(rolls)), self.shock.reshape(-1)
        standing = self.team.take(rows, axis=0) == enemy
        counts = standing.view(np.uint8).sum(axis=0, dtype=np.int16).astype(np.intp)
        # Only those whose roll could hit somebody need a target.
        some_over = (standing.view(np.int8) * _IS_OVER & self.shock.take(rows, axis=0)).any(axis=0)
        usual, best = (limit[wave] for limit in ranks.may_hit)
        able = (self.team[wave] == own) & (self.shock[wave] & _IS_OVER == 0) & (counts > 0)
        able &= (rolls < usual) | (some_over & (rolls < best))
        strikers = np.flatnonzero(able)
        totals, strikers = _TOTAL.take(rolls.reshape(-1).take(strikers)), strikers + start * size
        striker_rows = strikers // size
        battles = strikers - striker_rows * size
        # Every enemy in the fight, battle by battle; a battle's run begins at `first`.
        enemies, first = np.flatnonzero(standing.T), np.cumsum(counts) - counts
        luck = rng.bit_generator.random_raw(len(battles)).view(np.int64)
        picks = first.take(battles) + ((luck & 0xFFFFFFFF) * counts.take(battles) >> 32)
        targets = rows.take(enemies.take(picks) - battles * len(rows))
        cells = targets * size + battles
        dx = self.dx.reshape(-1).take(strikers) + (shock.take(strikers) & _IS_STUNG) * _STUNG
        dx += (shock.take(cells) & _IS_OVER) * (_AT_THE_FALLEN // _IS_OVER)
        times = (totals <= _needed(dx)).view(np.int8) + (totals <= 4) + (totals == 3)
        dice = (luck >> 32) & ((1 << _DAMAGE_BITS) - 1)
        damage = ranks.damage.take(dice + (ranks.weapon << _DAMAGE_BITS).take(striker_rows))
        through = damage * times - ranks.armour.take(targets)
        hits = np.flatnonzero(through > 0)
        return targets.take(hits), cells.take(hits), through.take(hits)

    def _land(self, rows: Array, cells: Array, damage: Array, began: Array) -> None:
        ranks, left = self.ranks, self.left.reshape(-1)
        was = left.take(cells)
        np.subtract.at(left, cells, damage)
        now = left.take(cells)
        taken = began.take(cells) - now  # in this turn
        felt = np.flatnonzero((now <= 3) | (taken >= 5))
        rows, cells, now, taken = (each.take(felt) for each in (rows, cells, now, taken))
        before = taken - (was.take(felt) - now)
        stung, over = ranks.stung_at.take(rows), ranks.over_at.take(rows)
        shock = ((before < stung) & (taken >= stung)).view(np.int8)
        shock |= ((before < over) & (taken >= over)) * np.int8(_IS_OVER | _STAYS_OVER)
        self.shock.reshape(-1)[cells] |= shock
        self.dx.reshape(-1)[cells] = ranks.dx_now(rows, now)
        self.team.reshape(-1)[cells.compress(now <= 0)] = OUT


def _bits(rng: np.random.Generator, count: int) -> Array:
    return rng.bit_generator.random_raw(-(-count // 4)).view(np.uint16)[:count]
