"""The caller's exact chance under the best possible timing, for a few like figures a side.

Everyone has the same hit points, dx 11, 1d6 damage and no armour. A side is a sorted tuple of the
hit points that its figures have left. With 5 or fewer, nobody lives to feel the injury rule.
"""

from collections import Counter
from functools import cache
from itertools import product

from tests.oracles.written_out import called

THREE_DICE = Counter(map(sum, product(range(1, 7), repeat=3)))


def solve(size, hp, modifier):
    """The chance at contact if it calls at once, and if it waits and then plays perfectly."""

    @cache
    def blow(weak):
        chances = Counter()
        for (total, ways), face in product(THREE_DICE.items(), range(1, 7)):
            damage = face * {3: 3, 4: 2}.get(total, 1) * (total <= (8 if weak else 11))
            chances[min(damage, hp)] += ways / 216 / 6
        return chances

    @cache
    def struck(side, strikers):
        if not strikers:
            return {side: 1.0}
        chances = Counter()
        for before, p in struck(side, strikers[1:]).items():
            for target, (damage, q) in product(range(len(side)), blow(strikers[0]).items()):
                after = list(before)
                after[target] = max(after[target] - damage, 0)
                chances[tuple(sorted(after))] += p * q / len(side)
        return chances

    def after_a_turn(side, enemy):
        weak = tuple(sorted(left < hp and left <= 3 for left in enemy))
        return [(tuple(filter(None, after)), p) for after, p in struck(side, weak).items()]

    def turns(own, enemy):
        pairs = product(after_a_turn(own, enemy), after_a_turn(enemy, own))
        return [((a, b), p * q) for (a, p), (b, q) in pairs]

    @cache
    def value(own, enemy, unspent):
        if not own or not enemy:
            return float(bool(enemy))
        moves = [(state, p) for state, p in turns(own, enemy) if state != (own, enemy)]
        waiting = sum(p * value(*state, unspent) for state, p in moves) / sum(p for _, p in moves)
        return max(waiting, calling(own, enemy, [])) if unspent else waiting

    def calling(own, enemy, holding):
        holding += ["outnumbered"] * (len(own) < len(enemy)) + ["half"] * (2 * len(own) <= size)
        total = 0.0
        for faces in product(range(1, 7), repeat=len(own)):
            stay, gone_over = [], list(enemy)
            for left, face in zip(own, faces, strict=True):
                result = called(face + modifier, holding + ["wounded"] * (left < hp))
                {"no-effect": stay, "switches": gone_over}.get(result, []).append(left)
            total += value(tuple(stay), tuple(sorted(gone_over)), False)
        return total / 6 ** len(own)

    fresh = (hp,) * size
    waiting = sum(p * value(*state, True) for state, p in turns(fresh, fresh))
    return calling(fresh, fresh, ["contact"]), waiting
