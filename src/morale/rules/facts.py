"""The closed list of facts that a battle works out for any rulebook. Each is a count."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from morale.base.refusal import at
from morale.base.text import one_of, spoken, whole

FACTS = {
    "contact": "contact",
    "outnumbered": "outnumbered",
    "wounded": "wounded",
    "attacked": "attacked",
    "first-down": "first figure down",
    "quarter": "a quarter lost",
    "half": "half lost",
    "leader-down": "leader down",
    "leader-lost": "leader down or deserted",
    "lone-quarter": "a quarter of its hit points lost",
    "lone-half": "at half its hit points",
    "lone-third": "at a third of its hit points",
    "friends-down": "friends down",
    "friends-deserted": "friends deserted",
    "enemies-down": "enemies down",
    "enemies-deserted": "enemies deserted",
    "losing": "losses taken and none dealt",
    "winning": "losses dealt and none taken",
}
OF_THE_FIGURE = ("wounded", "attacked")
OF_THE_ENEMY = ("outnumbered", "enemies-down", "enemies-deserted", "losing", "winning")
NUMBERS = ("friends-down", "friends-deserted", "enemies-down", "enemies-deserted")


class Headcount(NamedTuple):
    """A side's numbers: integers for one battle, or the forecast's arrays for many at once."""

    turn: int
    strength: Any
    left: Any
    hexes: Any
    down: Any
    deserted: Any
    leaders_down: Any
    leaders_lost: Any
    lone_hp: Any  # 0 unless the side is one figure whose hit points are known
    lone_wounds: Any
    enemy_known: bool
    enemy_hexes: Any
    enemies_down: Any
    enemies_deserted: Any


def side_facts(t: Headcount) -> dict[str, Any]:
    """Written with `&` in place of `and`, so that it serves arrays too."""
    mustered, lone = t.strength > 0, (t.lone_hp > 0) & (t.left > 0)
    return {
        "contact": t.turn == 0,
        "outnumbered": t.hexes < t.enemy_hexes,
        "first-down": t.down > 0,
        "quarter": mustered & (4 * t.left <= 3 * t.strength),
        "half": mustered & (2 * t.left <= t.strength),
        "leader-down": t.leaders_down > 0,
        "leader-lost": t.leaders_lost > 0,
        "lone-quarter": lone & (4 * t.lone_wounds >= t.lone_hp),
        "lone-half": lone & (2 * t.lone_wounds >= t.lone_hp),
        "lone-third": lone & (3 * t.lone_wounds >= 2 * t.lone_hp),
        "friends-down": t.down,
        "friends-deserted": t.deserted,
        "enemies-down": t.enemies_down,
        "enemies-deserted": t.enemies_deserted,
        "losing": t.enemy_known & (t.down > 0) & (t.enemies_down == 0),
        "winning": (t.enemies_down > 0) & (t.down == 0),
    }


def in_words(name: str) -> str:
    return FACTS.get(name) or spoken(name)


def declared(texts: Iterable[str], known: Iterable[str]) -> dict[str, int]:
    """Facts as players declare them: `must-charge`, or with a count, `enemies-down=3`."""
    names = list(known)
    facts: dict[str, int] = {}
    for text in texts:
        word, has_count, count = text.partition("=")
        fact = one_of("fact", word, names)
        with at(fact):
            facts[fact] = whole(count) if has_count else facts.get(fact, 0) + 1
    return facts
