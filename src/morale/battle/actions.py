"""What a player can ask for. The JSON API takes these as they stand, named by `do`."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec import Struct, field

from morale.battle.muster import Row
from morale.battle.naming import Who
from morale.battle.state import Battle
from morale.text import Count

Faces = list[int] | Literal["computer", "ask"]
"""Real dice typed ahead, the computer's dice, or real dice still to come."""


class Asked(Struct, kw_only=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower):
    id: str | None = None  # an action whose id is already in the log acts once
    seen: int | None = None  # refuse if the log has moved on from this entry


class Add(Asked):
    rows: list[Row]


class Arrange(Asked):
    together: bool | None = None
    gm: bool | None = None
    opponent: str | None = None  # "" for no opponent


class Next(Asked):
    turn: int | None = None  # the turn to end; if it has ended already, nothing happens


class Hit(Asked):
    figures: Who
    hits: Count


class Heal(Asked):
    figures: Who
    hits: Count


class Down(Asked):
    figures: Who


class Rally(Asked):
    figures: Who


class Set(Asked):
    figures: Who
    values: dict[str, str | int] = {}


class Rolling(Asked, kw_only=True):
    dice: Faces = "computer"
    choose: list[str] = []
    auto: bool = False


class Check(Rolling):
    figures: Who | None = None
    rules: str | None = None
    when: list[str] = []
    modifiers: list[str] = field(default_factory=list, name="with")
    skip: bool = False


class Call(Rolling):
    side: str
    by: str | None = None
    when: list[str] = []


class Answer(Rolling, kw_only=True):
    """Dice or picks for the open check. `face` is one real die, with perhaps more to come."""

    dice: Faces = "ask"
    face: int | None = None


class Undo(Asked):
    die: bool = False  # take back only the last real die of the open check


class Redo(Asked):
    pass


Action = (
    Add | Arrange | Next | Hit | Heal | Down | Rally | Set | Check | Call | Answer | Undo | Redo
)


class Means(NamedTuple):
    """What the referee lends an action, so that this package stays pure."""

    die: Callable[[int], int]
    seeded: bool
    would_call: Callable[[Battle, str], bool]
