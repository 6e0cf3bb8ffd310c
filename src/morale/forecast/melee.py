"""The battle as the forecast sees it: two sides of numbers, and no map."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from morale.battle.checks import calls
from morale.battle.conditions import headcounts
from morale.battle.state import Battle
from morale.rules import shelf
from morale.rules.book import Rulebook
from morale.rules.dice import Dice
from morale.rules.facts import FACTS, Headcount
from morale.rules.modifiers import rates_of_pay
from morale.rules.steps import Situation

OUT, EMPLOYER, CALLER = 0, 1, 2
STOCK: dict[str, Any] = {"hp": 12, "dx": 12, "damage": "2d6", "armour": 0}
LAST_TURN = 100


class Fighter(NamedTuple):
    team: int
    hp: int
    left: int
    dx: int
    damage: Dice
    armour: int
    hexes: int
    leads: bool
    loyal: bool
    hireling: Situation | None  # its modifiers and attitude, if it would roll at the call


class Melee(NamedTuple):
    fighters: tuple[Fighter, ...]  # from the highest dx down
    headcount: Headcount  # the employer's, now
    chart: Rulebook

    @property
    def callable(self) -> bool:
        return any(fighter.hireling for fighter in self.fighters)

    def paying(self, pay: str | None) -> "Melee":
        """The same melee, with every hireling on this pay, or on normal pay."""

        def repaid(was: Situation) -> Situation:
            items = [
                (name, value)
                for name, value in was.modifiers
                if name not in rates_of_pay(self.chart)
            ]
            items += [(pay, self.chart.modifier(pay).value)] if pay else []
            return replace(was, modifiers=tuple(items))

        fighters = (f._replace(hireling=f.hireling and repaid(f.hireling)) for f in self.fighters)
        return self._replace(fighters=tuple(fighters))


def melee(battle: Battle, side: int) -> Melee:
    """`side` employs the hirelings; everyone else fights for the caller."""
    # With no call in the battle nobody is a hireling, so any chart will do.
    call = battle.books.serving("call")
    chart = battle.books[call] if call else shelf.built_in("hirelings")
    rolls = calls.call_rolls(battle, side) if calls.would_roll(battle, battle.sides()[side]) else ()
    rolling = {roll.figures[0]: _lasting(roll.situation) for roll in rolls}
    fighters = []
    for figure in (figure for figure in battle.figures.values() if figure.in_the_fight):
        known = {key: getattr(figure, key) for key in STOCK if getattr(figure, key) is not None}
        stats = STOCK | known
        # A figure that the players keep on its feet past its hit points has one left.
        left = max(stats["hp"] - figure.wounds, 1)
        fighters.append(
            Fighter(
                team=EMPLOYER if figure.side == side else CALLER,
                hp=left + figure.wounds,
                left=left,
                dx=stats["dx"],
                damage=Dice.parse(stats["damage"]),
                armour=stats["armour"],
                hexes=figure.hexes,
                leads=figure.role == "leader",
                loyal=figure.side == battle.home(figure),
                hireling=rolling.get(figure.id),
            )
        )
    fighters.sort(key=lambda fighter: -fighter.dx)
    return Melee(tuple(fighters), headcounts(battle)[side], chart)


def _lasting(situation: Situation) -> Situation:
    """The battle's own facts are counted afresh in each simulated fight. A chart's stay as now."""
    return replace(situation, facts=tuple(fact for fact in situation.facts if fact[0] not in FACTS))
