"""The forecast's model as a plain loop, one battle at a time. Side 0 employs; side 1 calls."""

import random
from dataclasses import dataclass

from tests.oracles.written_out import called


@dataclass(slots=True)
class Man:
    side: int
    hp: int
    dx: int
    dice: int
    plus: int
    armour: int
    modifier: int | None = None  # None unless a hireling
    wounds: int = 0
    hexes: int = 1
    hits: int = 0  # in this turn
    stung: bool = False
    over_until: int = -1  # the last turn that he spends knocked over


ABBEY = [
    (0, 14, 12, 3, -1, 3),
    *[(0, 12, 11, 2, 0, 3, 0)] * 15,
    (1, 9, 9, 1, 0, 0),
    *[(1, 11, 10, 1, 1, 1)] * 10,
    *[(1, 9, 9, 1, 0, 0)] * 13,
]


def fight(muster, policy, rng):
    """The winning side, or None."""
    men = [Man(*each) for each in muster]
    sides = [[man for man in men if man.side == side] for side in (0, 1)]
    waves = [[man for man in men if man.dx == dx] for dx in sorted({m.dx for m in men})[::-1]]
    strength, spent, roll = len(sides[0]), False, rng.randint
    for turn in range(100):
        if not spent:
            holds = {
                "contact": turn == 0,
                "outnumbered": sum(m.hexes for m in sides[0]) < sum(m.hexes for m in sides[1]),
                "half": 2 * len(sides[0]) <= strength,
            }
            if spent := holds.get(policy, policy == f"turn-{turn}"):
                _call(sides, [name for name in holds if holds[name]], roll)
        for man in men:
            man.hits = 0
        for wave in waves:
            blows = []
            for man in wave:
                stung, man.stung = man.stung, False
                if man.side < 0 or man.over_until >= turn or not (enemies := sides[1 - man.side]):
                    continue
                target, weak = rng.choice(enemies), man.wounds and man.hp - man.wounds <= 3
                dx = man.dx - 3 * bool(weak) - 2 * stung + 4 * (target.over_until >= turn)
                total = roll(1, 6) + roll(1, 6) + roll(1, 6)
                if total <= 5 or (total <= 15 and total <= dx):
                    damage = sum(roll(1, 6) for _ in range(man.dice)) + man.plus
                    blows.append((target, damage * {3: 3, 4: 2}.get(total, 1)))
            for target, damage in blows:
                _injure(target, max(damage - target.armour, 0), turn)
            if blows:
                sides[:] = [[man for man in side if man.side >= 0] for side in sides]
        if not (sides[0] and sides[1]):
            return 0 if sides[0] else 1 if sides[1] else None
    return None


def _injure(man, hits, turn):
    stings, fells = (15, 25) if man.hp >= 50 else (9, 16) if man.hp >= 30 else (5, 8)
    before, man.hits, man.wounds = man.hits, man.hits + hits, man.wounds + hits
    if before < stings <= man.hits:
        man.stung = True
    if before < fells <= man.hits:
        man.over_until = turn + 1
    if man.wounds >= man.hp:
        man.side = -1


def _call(sides, holding, roll):
    for man in sides[0]:
        if man.modifier is not None:
            result = called(roll(1, 6) + man.modifier, holding + ["wounded"] * bool(man.wounds))
            man.side = {"no-effect": 0, "switches": 1}.get(result, -1)
    sides[:] = [[man for man in sides[0] + sides[1] if man.side == side] for side in (0, 1)]


def callers_share(muster, policy, battles, seed=1):
    rng = random.Random(seed)
    return sum(fight(muster, policy, rng) == 1 for _ in range(battles)) / battles
