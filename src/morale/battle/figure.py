"""One figure: what the roster says of it, and what the battle has done to it."""

from collections.abc import Collection
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from morale.base.text import Count, Positive, Words
from morale.rules.book import IN_THE_FIGHT, Orders, Role, State

HitDice = Annotated[str, Meta(pattern=r"\A\d{1,3}([+/-]\d{1,3})?\Z")]
OF_THE_MIND = ("attitude", "may_be", "deeds", "loyalty")  # a GM keeps these from everyone


class Stats(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a roster can say of a figure, but for who it is with. None is unknown, never zero."""

    id: Positive
    name: Words
    temper: Words | None = None  # None is the rulebook's default
    role: Role = "troop"
    state: State = "fighting"
    orders: Orders = "obeying"
    hp: Positive | None = None
    wounds: Count = 0
    hexes: Positive = 1
    modifiers: list[Words] = []
    marks: list[Words] = []
    attitude: Positive | None = None
    may_be: list[Positive] | None = None  # the faces that secret tests have left; None is all
    terms: list[Words] | None = None  # its leaders' modifiers at its first test
    deeds: list[Words] = []  # those that showed something of its attitude
    loyalty: Positive | None = None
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

    @property
    def out_of_hp(self) -> bool:
        return self.hp is not None and self.wounds >= self.hp


class LastOutcome(NamedTuple):
    book: int
    outcome: str
    turn: int


class Figure(Stats, kw_only=True):
    """Sides, bands and rulebooks are named by id.

    Copies share their lists and dicts, so those are replaced and never changed in place. The
    methods work out an action's effects on a copy; replay never calls them.
    """

    side: int
    band: int
    commander: int | None = None
    left_band: int | None = None  # a turncoat still counts toward the band and side that it left
    left_leading: int | None = None  # the side that it led, until it went over
    fell_from: State | None = None  # set while it is down from wounds alone
    fight_temper: Words | None = None  # a ruling's, which lasts for this fight
    last_outcome: LastOutcome | None = None
    last_turn_checked: dict[int, Count] = {}  # by rulebook
    passes: dict[int, Count] = {}  # by rulebook
    attacked: bool = False
    answered_call: bool = False
    absent: bool = False  # out of it since before this fight, and so no loss in it

    def put(self, state: State) -> None:
        """The players' word on its state."""
        if state != self.state:
            self.last_outcome, self.attacked = None, False
        self.state, self.fell_from, self.absent = state, None, self.absent and state == "down"

    def fall_if_out_of_hp(self) -> None:
        if self.out_of_hp and self.state != "down":
            self.state, self.fell_from, self.attacked = "down", self.state, False

    def rise_if_able(self) -> None:
        if self.fell_from and not self.out_of_hp:
            self.state, self.fell_from, self.absent = self.fell_from, None, False

    def heal(self, wounds: int) -> None:
        self.wounds = max(0, self.wounds - wounds)
        self.rise_if_able()

    def settle_check(self, book: int, turn: int) -> None:
        self.last_turn_checked, self.attacked = self.last_turn_checked | {book: turn}, False

    def begin_afresh(self, lasting_marks: Collection[str]) -> None:
        """A frenzy, a fright and a breakdown of command all end with the fight."""
        self.absent, self.orders = self.state == "down", "obeying"
        self.state = "down" if self.absent else "fighting"
        self.fell_from = "fighting" if self.fell_from else None
        self.marks = [mark for mark in self.marks if mark in lasting_marks]
        self.left_band = self.left_leading = self.fight_temper = self.last_outcome = None
        self.last_turn_checked, self.passes = {}, {}
        self.attacked = self.answered_call = False
