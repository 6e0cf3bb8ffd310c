"""Counting the sides: who is outnumbered, who is down to half, and the other facts."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from morale.battle.figure import Figure
from morale.battle.state import Battle
from morale.rules.book import Rulebook
from morale.rules.facts import FACTS, OF_THE_ENEMY, Headcount, side_facts


def headcounts(battle: Battle) -> dict[int, Headcount]:
    counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for figure in battle.taking_part():
        own, home = counts[figure.side], counts[battle.home(figure)]
        loyal, leads = own is home, figure.role == "leader"
        home["strength"] += 1
        home["deserted"] += not loyal
        if figure.left_leading:
            counts[figure.left_leading]["leaders-lost"] += 1
        if figure.in_the_fight:
            own["left"] += loyal
            own["hexes"] += figure.hexes
        else:
            own["down" if figure.state == "down" else "deserted"] += 1
            own["leaders-down"] += leads and figure.state == "down"
            own["leaders-lost"] += leads
    everyone: Counter[str] = Counter()
    for count in counts.values():
        everyone.update(count)

    def headcount(count: Counter[str], figures: list[Figure]) -> Headcount:
        figures = [figure for figure in figures if not figure.absent]
        lone = figures[0] if len(figures) == count["strength"] == 1 else None
        # A side's own turncoats are not an enemy that anyone has counted.
        known = everyone["strength"] > count["strength"]
        enemy = everyone - count if known else Counter()
        return Headcount(
            turn=battle.turn,
            strength=count["strength"],
            left=count["left"],
            hexes=count["hexes"],
            down=count["down"],
            deserted=count["deserted"],
            leaders_down=count["leaders-down"],
            leaders_lost=count["leaders-lost"],
            lone_hp=lone.hp or 0 if lone else 0,
            lone_wounds=lone.wounds if lone else 0,
            enemy_known=known,
            enemy_hexes=enemy["hexes"],
            enemies_down=enemy["down"],
            enemies_deserted=enemy["deserted"],
        )

    return {side: headcount(counts[side], figures) for side, figures in battle.sides().items()}


def uncounted(battle: Battle, books: list[Rulebook]) -> dict[str, str]:
    """The facts that only players can know: the rulebooks' own, and those of an unlisted enemy."""
    facts = {name: words for book in books for name, words in book.facts.items()}
    if not any(count.enemy_known for count in headcounts(battle).values()):
        asked = [fact for book in books for fact in book.known_facts if fact in OF_THE_ENEMY]
        facts |= {fact: FACTS[fact].capitalize() for fact in asked}
    return facts


def facts_of(count: Headcount, declared: Mapping[str, int] | None = None) -> dict[str, int]:
    """The side's facts. What the players declare stands over what was counted."""
    if declared and "enemies-down" in declared:
        count = count._replace(enemy_known=True, enemies_down=declared["enemies-down"])
    return side_facts(count) | dict(declared or {})


def leaderless(count: Headcount, figures: list[Figure]) -> bool:
    """The side has lost its last leader, and someone with no commander still takes orders."""
    if not count.leaders_lost or any(f.role == "leader" and f.in_the_fight for f in figures):
        return False
    return any(f.state == "fighting" and f.orders == "obeying" and not f.commander for f in figures)
