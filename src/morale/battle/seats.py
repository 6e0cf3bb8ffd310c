"""Who sits where, and what each seat may do."""

from collections.abc import Iterable
from typing import NamedTuple

from morale.battle.events import Case
from morale.battle.figure import Figure
from morale.battle.state import Battle
from morale.refusal import Forbidden
from morale.rules.steps import Pick
from morale.text import listed


class Seat(NamedTuple):
    """`host`, `view`, or `side:` and a side's name."""

    label: str

    @classmethod
    def of(cls, side: str) -> "Seat":
        return cls(f"side:{side}")

    @property
    def side(self) -> str | None:
        return self.label.partition(":")[2] or None

    @property
    def title(self) -> str:
        return self.side or ("Host" if self == HOST else "Shared screen")

    def runs(self, side: str) -> bool:
        return self == HOST or self.side == side

    def need_host(self, what: str) -> None:
        if self != HOST:
            raise Forbidden(f"Only the host can {what}.")

    def need_side(self, side: str) -> None:
        if not self.runs(side):
            raise Forbidden(f"That is for {side} or the host to do.")

    def need_figures(self, figures: Iterable[Figure]) -> None:
        for figure in figures:
            if not self.runs(figure.side):
                raise Forbidden(f"{figure.name} is for {figure.side} or the host to handle.")

    def picks(self, battle: Battle, case: Case, pick: Pick) -> bool:
        return side_picks(battle, self.side, case, pick) if self.side else self == HOST


HOST = Seat("host")
VIEW = Seat("view")


def side_picks(battle: Battle, side: str, case: Case, pick: Pick) -> bool:
    """A player picks for its own figures. The GM's picks are the host's, or else an opponent's."""
    return side == case.side if pick.by == "player" else side != case.side and not battle.options.gm


def picker(battle: Battle, case: Case, pick: Pick) -> str:
    sides = (side for side in battle.sides() if side_picks(battle, side, case, pick))
    return listed(sides, "or") or "the GM"
