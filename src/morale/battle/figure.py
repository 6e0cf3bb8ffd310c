"""One figure: what the roster says of it, and what the battle has done to it."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from morale.rules.book import IN_THE_FIGHT, Kind, Orders, Role, State
from morale.text import Count, Positive, Words

HitDice = Annotated[str, Meta(pattern=r"\A\d{1,3}([+/-]\d{1,3})?\Z")]


class Stats(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A figure as it joins. None is unknown, never zero."""

    id: Positive
    name: Words
    side: Words
    band: Words
    temper: Words
    role: Role = "troop"
    state: State = "fighting"
    orders: Orders = "obeying"
    hp: Positive | None = None
    wounds: Count = 0
    hexes: Positive = 1
    modifiers: list[Words] = []
    attitude: Positive | None = None
    morale: Positive | None = None
    morale_note: Words = ""
    hd: HitDice | None = None
    dx: Count | None = None
    damage: Words | None = None
    armour: Count | None = None
    notes: Words = ""

    @property
    def in_the_fight(self) -> bool:
        return self.state in IN_THE_FIGHT


class Doing(NamedTuple):
    """The outcome of a figure's latest check."""

    kind: Kind
    outcome: str
    turn: int


class Figure(Stats, kw_only=True):
    home: str  # the side whose strength it counts toward; a turncoat's is the side it left
    fell_from: State | None = None  # set while it is down from wounds alone
    doing: Doing | None = None
    piloted: int = 0  # the last turn for which its autopilot check is settled
    attacked: bool = False
    passes: int = 0

    @property
    def spent(self) -> bool:
        return self.hp is not None and self.wounds >= self.hp

    def put(self, state: State) -> None:
        """The players' word on its state."""
        if state != self.state:
            self.doing, self.attacked = None, False
        self.state, self.fell_from = state, None

    def fall_if_spent(self) -> None:
        if self.spent and self.state != "down":
            self.state, self.fell_from, self.attacked = "down", self.state, False

    def rise_if_able(self) -> None:
        if self.fell_from and not self.spent:
            self.state, self.fell_from = self.fell_from, None

    def heal(self, wounds: int) -> None:
        self.wounds = max(0, self.wounds - wounds)
        self.rise_if_able()
