"""The chain of command: who follows whom, and whose orders break down as a result."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from morale.base.refusal import Illegal
from morale.base.text import listed
from morale.battle.figure import Figure
from morale.battle.state import Battle
from morale.rules.book import Orders

_GIVEN: tuple[Orders, ...] = ("hesitant", "unclear")  # of one who leads, these describe its orders


class Command(NamedTuple):
    orders: Orders
    on_autopilot: bool = False
    cause: int | None = None  # the figure above it with whom the breakdown began


def chain_of_command(battle: Battle) -> dict[int, Command]:
    """Each figure's orders as they reach it. This is derived, and so mends itself."""
    found = _follow(battle, {})
    leaders: dict[int, list[int]] = {}
    for figure in battle.figures.values():
        if figure.role == "leader" and figure.state == "fighting":
            leaders.setdefault(figure.side, []).append(figure.id)
    dithering = {
        side: Command(found[ids[0]].orders, True, ids[0])
        for side, ids in leaders.items()
        if all(found[id].orders in _GIVEN for id in ids)
    }
    return _follow(battle, dithering) if dithering else found


def _follow(battle: Battle, dithering: Mapping[int, Command]) -> dict[int, Command]:
    """`dithering` is what reaches those of a side who name no commander."""
    figures, commanding = battle.figures, commanders(battle)
    found: dict[int, Command] = {}

    def command(figure: Figure) -> Command:
        gives = figure.orders in _GIVEN and (figure.role == "leader" or figure.id in commanding)
        if figure.orders != "obeying" and not gives:
            return Command(figure.orders, True)
        if above := figures.get(figure.commander or 0):
            passed_on = found.get(above.id, Command("obeying"))
            is_there = above.state == "fighting" and above.side == figure.side
            if passed_on.orders != "obeying" or not is_there:
                orders = passed_on.orders if passed_on.orders in _GIVEN else "out-of-command"
                return Command(orders, True, passed_on.cause or above.id if is_there else above.id)
        elif figure.role != "leader" and figure.side in dithering:
            return dithering[figure.side]
        return Command(figure.orders)

    for figure in figures.values():
        below: dict[int, Figure] = {}
        next_up: Figure | None = figure
        while next_up and next_up.id not in found and next_up.id not in below:
            below[next_up.id], next_up = next_up, figures.get(next_up.commander or 0)
        for each in reversed(below.values()):
            found[each.id] = command(each)
    return found


def commanders(battle: Battle) -> set[int]:
    return {figure.commander for figure in battle.figures.values() if figure.commander}


def first_to_fall(battle: Battle, figures: Iterable[Figure]) -> list[Figure]:
    """Those in the fight, in roster order, but with any who lead kept for last."""
    leading = commanders(battle)
    standing = (figure for figure in figures if figure.in_the_fight)
    return sorted(standing, key=lambda figure: figure.role == "leader" or figure.id in leading)


def need_no_loop(figures: Mapping[int, Figure], start: int, clear: set[int]) -> None:
    """`clear` gathers those already known to lead up to no loop, so that a long chain is quick."""
    path: dict[int, None] = {}
    id: int | None = start
    while id is not None and id in figures and id not in clear:
        if id in path:
            names = [figures[each].name for each in list(path)[list(path).index(id) :]]
            what = (
                f"{listed(names)} would command each other"
                if names[1:]
                else f"{names[0]} would command itself"
            )
            raise Illegal(f"{what}, in a loop. Leave one of them with no commander.", "commander")
        path[id], id = None, figures[id].commander
    clear.update(path)
