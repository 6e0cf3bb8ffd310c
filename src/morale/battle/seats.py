"""Who sits where, and what each seat may do."""

from collections.abc import Iterable
from typing import NamedTuple

from morale.base.refusal import Forbidden
from morale.base.text import listed
from morale.battle.events import GroupRoll
from morale.battle.figure import Figure
from morale.battle.state import Battle
from morale.rules.steps import Pick


class Seat(NamedTuple):
    """A side's, by its id; with no side, the host's or the shared screen's."""

    side: int | None = None
    only_watches: bool = False

    def runs(self, battle: Battle, side: int) -> bool:
        """In solo play, the player moves the program's figures too, from either side's link."""
        is_solo = self.side and battle.options.opponent in (side, self.side)
        return self == HOST or self.side == side or bool(is_solo and not battle.options.gm)

    def rolls(self, battle: Battle, roll: GroupRoll) -> bool:
        is_hidden = self.is_kept_in_the_dark(battle) and battle.books[roll.book].tests_the_mind
        return self.runs(battle, roll.side) and not is_hidden

    def is_kept_in_the_dark(self, battle: Battle) -> bool:
        return battle.options.gm and self != HOST

    def need_to_know(self, battle: Battle, what: str) -> None:
        if self.is_kept_in_the_dark(battle):
            raise Forbidden(f"The host is the GM, and only the GM can {what}.")

    def need_roll(self, battle: Battle, roll: GroupRoll) -> None:
        self.need_side(battle, roll.side)
        if not self.rolls(battle, roll):
            self.need_to_know(battle, "test a hireling")

    def need_host(self, what: str) -> None:
        if self != HOST:
            raise Forbidden(f"Only the host can {what}.")

    def need_side(self, battle: Battle, side: int) -> None:
        if not self.runs(battle, side):
            raise Forbidden(f"That is for {battle.side_names[side]} or the host to do.")

    def need_figures(self, battle: Battle, figures: Iterable[Figure]) -> None:
        for figure in figures:
            if not self.runs(battle, figure.side):
                side = battle.side_names[figure.side]
                raise Forbidden(f"{figure.name} is for {side} or the host to handle.")

    def picks(self, battle: Battle, roll: GroupRoll, pick: Pick) -> bool:
        """A player picks for its own figures. The GM's picks are the host's, or an opponent's."""
        if self.side is None:
            return self == HOST
        if pick.by == "player":
            return self.side == roll.side
        return self.side != roll.side and not battle.options.gm


HOST = Seat()
SHARED_SCREEN = Seat(only_watches=True)


def picker(battle: Battle, roll: GroupRoll, pick: Pick) -> str:
    sides = (side for side in battle.sides() if Seat(side).picks(battle, roll, pick))
    return listed((battle.side_names[side] for side in sides), "or") or "the GM"
