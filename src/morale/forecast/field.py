"""Many copies of one melee, fought in step. Arrays are [fighter, battle]."""

from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from morale.forecast.melee import CALLER, EMPLOYER, OUT, Melee
from morale.rules.dice import Dice, ways

Array = NDArray[Any]

# A roll is 16 random bits, set against the chances scaled to match.
_SCALE = 1 << 16
_DAMAGE_BITS = 14
_TO_HIT = ways(Dice(3, 6))


def _at_most(total: int) -> int:
    return round(_SCALE * sum(n for each, n in _TO_HIT.items() if each <= total) / 216)


_TRIPLE, _DOUBLE = _at_most(3), _at_most(4)


def _skill(dx: int) -> int:
    """3 to 5 always hit, and 16 to 18 always miss."""
    return _at_most(min(max(dx, 5), 15))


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
        self.skill = np.array([_skill(f.dx) for f in fighters], np.uint16)
        self.weak_skill = np.array([_skill(f.dx - 3) for f in fighters], np.uint16)
        self.weak_at = np.minimum(3, self.hp - 1)  # weak only if wounded
        dice = {each: n for n, each in enumerate(dict.fromkeys(f.damage for f in fighters))}
        self.damage = np.stack([_damage_table(each) for each in dice])
        self.weapon = np.array([dice[f.damage] for f in fighters])
        self.waves: list[tuple[int, int]] = []
        for _, wave in groupby(fighters, key=lambda f: f.dx):
            start = self.waves[-1][1] if self.waves else 0
            self.waves.append((start, start + len(list(wave))))
        # The rows that can ever fight for each team.
        self.rows = {
            EMPLOYER: np.flatnonzero(self.team == EMPLOYER),
            CALLER: np.flatnonzero([f.team == CALLER or f.hireling is not None for f in fighters]),
        }

    def skills(self, rows: Array, left: Array) -> Array:
        return np.where(left <= self.weak_at[rows], self.weak_skill[rows], self.skill[rows])


class Field:
    def __init__(self, ranks: Ranks, ids: Array, team: Array, left: Array, skill: Array) -> None:
        self.ranks = ranks
        self.ids = ids  # which battle each column is
        self.team, self.left, self.skill = team, left, skill  # skill is 0 for those who are out

    @classmethod
    def drawn_up(cls, ranks: Ranks, battles: int) -> "Field":
        skill = ranks.skills(np.arange(len(ranks.team)), ranks.left)
        arrays = (np.repeat(a[:, None], battles, axis=1) for a in (ranks.team, ranks.left, skill))
        return cls(ranks, np.arange(battles), *arrays)

    def __len__(self) -> int:
        return len(self.ids)

    def copy(self) -> "Field":
        return Field(self.ranks, self.ids, self.team.copy(), self.left.copy(), self.skill.copy())

    def only(self, chosen: Array) -> "Field":
        """A copy of some of the battles."""
        columns = np.flatnonzero(chosen)
        arrays = (a.take(columns, axis=1) for a in (self.team, self.left, self.skill))
        return Field(self.ranks, self.ids[columns], *arrays)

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
        size, team = len(self), self.team.reshape(-1)
        for start, end in self.ranks.waves:
            rolls = _bits(rng, (end - start) * size)
            hits = np.flatnonzero(rolls < self.skill[start:end].reshape(-1))
            teams = team[start * size :].take(hits)
            blows = [
                self._blows(rng, mine + start * size, rolls.take(mine), enemy)
                for own, enemy in ((EMPLOYER, CALLER), (CALLER, EMPLOYER))
                if len(mine := hits.compress(teams == own))
            ]
            for rows, cells, damage in blows:
                self._land(rows, cells, damage)

    def _blows(
        self, rng: np.random.Generator, strikers: Array, rolls: Array, enemy: int
    ) -> tuple[Array, Array, Array]:
        """For each hit: its target's row, its target's cell, and the damage after armour."""
        ranks, size, rows = self.ranks, len(self), self.ranks.rows[enemy]
        striker_rows = strikers // size
        battles = strikers - striker_rows * size
        # Every enemy in the fight, battle by battle; a battle's run begins at `first`.
        standing = self.team.take(rows, axis=0) == enemy
        enemies = np.flatnonzero(standing.T)
        counts = standing.view(np.uint8).sum(axis=0, dtype=np.int16).astype(np.intp)
        first = np.cumsum(counts) - counts
        if not counts.all():
            able = counts.take(battles) > 0
            striker_rows, battles, rolls = striker_rows[able], battles[able], rolls[able]
        luck = rng.bit_generator.random_raw(len(battles)).view(np.int64)
        picks = first.take(battles) + ((luck & 0xFFFFFFFF) * counts.take(battles) >> 32)
        targets = rows.take(enemies.take(picks) - battles * len(rows))
        dice = (luck >> 32) & ((1 << _DAMAGE_BITS) - 1)
        damage = ranks.damage.take(dice + (ranks.weapon << _DAMAGE_BITS).take(striker_rows))
        times = 1 + (rolls < _DOUBLE).view(np.int8) + (rolls < _TRIPLE).view(np.int8)
        through = np.maximum(damage * times - ranks.armour.take(targets), 0)
        return targets, targets * size + battles, through

    def _land(self, rows: Array, cells: Array, damage: Array) -> None:
        left = self.left.reshape(-1)
        np.subtract.at(left, cells, damage)
        now = left.take(cells)
        low = np.flatnonzero(now <= 3)
        rows, cells, now = rows.take(low), cells.take(low), now.take(low)
        self.skill.reshape(-1)[cells] = self.ranks.skills(rows, now) * (now > 0)
        self.team.reshape(-1)[cells.compress(now <= 0)] = OUT


def _bits(rng: np.random.Generator, count: int) -> Array:
    return rng.bit_generator.random_raw(-(-count // 4)).view(np.uint16)[:count]
