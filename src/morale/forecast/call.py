"""The call in a simulated melee. The chart is tabulated by the odds walker, never rewritten."""

from typing import Any

import numpy as np
from msgspec.structs import replace

from morale.forecast.field import Array, Field, Ranks
from morale.forecast.melee import CALLER, EMPLOYER, OUT
from morale.rules.book import IN_THE_FIGHT, Outcome
from morale.rules.facts import side_facts
from morale.rules.odds import outcome_odds


def _effect(outcome: Outcome) -> tuple[int, int]:
    """The team that a hireling is left on, and the wounds that it heals."""
    if outcome.state not in IN_THE_FIGHT:
        return OUT, 0
    return CALLER if outcome.changes_side else EMPLOYER, outcome.heals


class SimulatedCall:
    """Only for battles in which the call is still to be made."""

    def __init__(self, ranks: Ranks) -> None:
        self.ranks, self.chart, fighters = ranks, ranks.melee.chart, ranks.melee.fighters
        self.rows = np.flatnonzero([fighter.hireling is not None for fighter in fighters])
        situations = [fighter.hireling for fighter in fighters if fighter.hireling]
        self._kinds = {each: n for n, each in enumerate(dict.fromkeys(situations))}
        self._kind = np.array([self._kinds[each] for each in situations], np.intp)
        self.effects = list(dict.fromkeys(map(_effect, self.chart.outcomes.values())))
        self._tables: dict[tuple[int, ...], Array] = {}
        # What the fall of each fighter takes from the employer's headcount.
        self._weights = np.array(
            [
                (1, f.loyal, f.hexes, f.leads, 0, 0)
                if f.team == EMPLOYER
                else (0, 0, 0, 0, 1, f.hexes)
                for f in fighters
            ],
            np.float64,
        ).T

    def facts(self, field: Field, turn: int) -> dict[str, Any]:
        """The employer's facts in each battle, when so many more turns have been fought."""
        was, fallen = self.ranks.melee.headcount, field.team == OUT
        down, loyal, hexes, leaders, enemies, enemy_hexes = np.einsum(
            "kf,fb->kb", self._weights, fallen
        ).astype(np.int64)
        lone = self.ranks.rows[EMPLOYER][0]
        return side_facts(
            was._replace(
                turn=was.turn + turn,
                left=was.left - loyal,
                hexes=was.hexes - hexes,
                down=was.down + down,
                leaders_down=was.leaders_down + leaders,
                leaders_lost=was.leaders_lost + leaders,
                lone_wounds=self.ranks.hp[lone] - field.left[lone],
                enemy_hexes=was.enemy_hexes - enemy_hexes,
                enemies_down=was.enemies_down + enemies,
            )
        )

    def chances(self, field: Field, turn: int) -> Array:
        """[effect, hireling, battle]: the chance of each effect; 0 for a hireling who is down."""
        facts = self.facts(field, turn)
        names = [name for name in self.chart.known_facts if name in facts]
        columns = [np.broadcast_to(facts[name], len(field)).astype(np.int64) for name in names]
        key = np.zeros(len(field), np.int64)
        for column in columns:
            key = key * (column.max() + 1) + column
        _, examples, which = np.unique(key, return_index=True, return_inverse=True)
        tables = np.stack([self._table(names, [int(c[n]) for c in columns]) for n in examples], 1)
        wounded = field.left[self.rows] < self.ranks.hp[self.rows, None]
        cells = (which * len(self._kinds) + self._kind[:, None]) * 2 + wounded
        chances: Array = tables.reshape(len(self.effects), -1).take(cells, axis=1)
        chances *= field.team[self.rows] == EMPLOYER
        return chances

    def _table(self, names: list[str], counts: list[int]) -> Array:
        """[effect, kind of hireling, wounded], under these facts."""
        if (table := self._tables.get(tuple(counts))) is None:
            table = np.zeros((len(self.effects), len(self._kinds), 2), np.float32)
            for situation, kind in self._kinds.items():
                for wounded in (0, 1):
                    facts = dict(zip(names, counts, strict=True), wounded=wounded)
                    facts |= dict(situation.facts)
                    seen = replace(situation, facts=self.chart.relevant(facts))
                    for outcome, chance in outcome_odds(self.chart, seen).items():
                        effect = self.effects.index(_effect(self.chart.outcomes[outcome]))
                        table[effect, kind, wounded] += float(chance)
            self._tables[tuple(counts)] = table
        return table

    def make(self, field: Field, turn: int, rng: np.random.Generator) -> None:
        rows, ranks = self.rows, self.ranks
        team, left = field.team[rows], field.left[rows]
        luck = rng.random(team.shape, np.float32)
        for (joins, heals), chance in zip(self.effects, self.chances(field, turn), strict=True):
            taken = (luck >= 0) & (luck < chance)
            luck -= chance
            team += taken * np.int8(joins - EMPLOYER)
            if heals:
                left = np.minimum(left + taken * heals, ranks.hp[rows, None])
        field.team[rows], field.left[rows] = team, left
        field.dx[rows] = ranks.dx_now(rows[:, None], left)
