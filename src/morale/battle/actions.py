"""What a player can ask for. The JSON API takes these as they stand, named by `do`."""

from typing import Literal

from msgspec import Struct, field

from morale.base.text import Count, Positive
from morale.battle.naming import Who
from morale.battle.rows import RosterRow
from morale.rules.steps import Face

Faces = list[Face] | Literal["computer", "ask"]
"""Real dice typed ahead, the computer's dice, or real dice still to come."""


Cells = dict[str, str | int | list[str]]


class RulebookText(Struct, forbid_unknown_fields=True):
    """A house rule. An action never names a file, since it may come from another computer."""

    name: str
    toml: str


Rules = str | RulebookText
"""One of the battle's rulebooks, a built-in one, or a house rule."""


class Asked(Struct, kw_only=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower):
    id: str | None = None  # an action whose id is already in the log acts once
    seen: int | None = None  # refuse if the log has moved on from this entry


class Add(Asked):
    rows: list[RosterRow]


class Remove(Asked):
    figures: Who


class SetOptions(Asked, tag="arrange"):
    together: bool | None = None
    gm: bool | None = None
    opponent: str | None = None  # "" for no opponent
    rules: list[Rules] = []
    without: list[str] = []
    secret: bool | None = None


class Next(Asked):
    turn: int | None = None  # the turn to end; if it has ended already, nothing happens


class Onward(Asked):
    keep: list[str] | str = []  # sides
    rows: list[RosterRow] = []


class Hit(Asked):
    figures: Who
    hits: Count


class Heal(Asked):
    figures: Who
    hits: Count


class Down(Asked):
    figures: Who
    count: Positive | None = None  # only so many of them, as a unit's losses


class Rally(Asked):
    figures: Who


class Set(Asked):
    figures: Who
    values: Cells = {}
    plus: Cells = {}  # added to a number, or to a list such as the modifiers
    minus: Cells = {}


class DiceOptions(Asked, kw_only=True):
    dice: Faces = "computer"
    choose: list[str] = []
    auto: bool = False


class Check(DiceOptions):
    figures: Who | None = None
    rules: Rules | None = None
    when: list[str] = []
    modifiers: list[str] = field(default_factory=list, name="with")
    skip: bool = False


class Call(DiceOptions):
    side: str
    by: str | None = None
    when: list[str] = []


class Tempt(DiceOptions):
    figures: Who
    when: str | list[str]


class Answer(DiceOptions, kw_only=True):
    """Dice or picks for the open check. After `face`, or several `faces`, more may be to come."""

    dice: Faces = "ask"
    face: Face | None = None
    faces: list[Face] | str = []
    at: tuple[int, int, int] | None = None  # refuse unless the check is waiting just here


class Correct(Asked):
    """Other faces for the figures' real dice; or with `roll` and `die`, for one of them."""

    figures: Who
    dice: list[Face]
    roll: Count | None = None
    die: Count | None = None


class Undo(Asked):
    die: bool = False  # take back only the last real die of the open check


class Redo(Asked):
    pass


Change = Hit | Heal | Down | Rally | Set
Test = Check | Call | Tempt
Action = Add | Remove | SetOptions | Next | Onward | Change | Test | Answer | Correct | Undo | Redo
