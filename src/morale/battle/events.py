"""What a battle's log holds. This is the stored format: see docs/architecture.md."""

import re
from typing import TYPE_CHECKING, Annotated, Any, TypedDict

from msgspec import Meta
from msgspec.structs import fields

from morale.base.text import Count, Positive, Words
from morale.battle.figure import Figure
from morale.rules.steps import Face, Record, Ruling, Situation

Ids = Annotated[tuple[int, ...], Meta(min_length=1)]
Name = Annotated[Words, Meta(min_length=1)]

if TYPE_CHECKING:
    Values = dict[str, Any]
else:  # any of a figure's fields but its id, each checked as it is read
    Values = TypedDict("Values", {f.name: f.type for f in fields(Figure)[1:]}, total=False)


class Effect(Record, frozen=True):
    """These figures now have these values."""

    figures: Ids
    values: Values


class GroupRoll(Record, frozen=True):
    """One roll within a check: a figure, or a band that rolls as one."""

    book: int
    side: int
    figures: Ids
    situation: Situation
    unit: Words = ""  # the band's name, in a battle of units, if it rolls whole


class CallMade(Record, frozen=True):
    side: int
    by: int
    turn: Count
    solo: bool = False
    fight: Positive = 1


def _tag(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "-", name).lower()


class Tagged(Record, frozen=True, tag_field="event", tag=_tag):
    """An event, stored under its class's name: `side-named`."""


class Effective(Tagged, frozen=True, kw_only=True):
    """An event that changes figures. Its other fields only say how, for the telling."""

    effects: tuple[Effect, ...] = ()

    def with_new_state(self) -> list[int]:
        changed = (effect for effect in self.effects if "state" in effect.values)
        return sorted(id for effect in changed for id in effect.figures)


class Began(Tagged, frozen=True):
    pass


class BookJoined(Effective, frozen=True):
    id: Positive
    name: Words
    toml: str
    since: Count = 0  # the turn; a new edition's is that of the first
    stands_in: bool = False  # it is not the battle's autopilot or call, though it could be


class BookLeft(Tagged, frozen=True):
    id: int


class OptionsSet(Tagged, frozen=True):
    together: bool = False
    gm: bool = False
    opponent: int | None = None
    secret: bool = False


class SideNamed(Tagged, frozen=True):
    """A new side, or a new name for one."""

    id: Positive
    name: Name


class BandNamed(Tagged, frozen=True):
    id: Positive
    side: int
    name: Name


class Joined(Tagged, frozen=True):
    figures: tuple[Figure, ...]


class Removed(Effective, frozen=True):
    figures: Ids


class Turned(Tagged, frozen=True):
    turn: Positive


class WentOn(Effective, frozen=True):
    """To the next fight, with only these figures, and these sides."""

    fight: Positive
    figures: Ids
    sides: Ids
    left_behind: dict[Words, Ids] = {}  # of the sides that were kept, by why


class Struck(Effective, frozen=True):
    figures: Ids
    hits: Count | None  # None only in a view that hides it


class Healed(Effective, frozen=True):
    figures: Ids
    hits: Count | None
    still_down: tuple[int, ...] = ()


class Downed(Effective, frozen=True):
    figures: Ids


class Rallied(Effective, frozen=True):
    figures: Ids


class Edited(Effective, frozen=True):
    figures: Ids
    cells: dict[Words, Words]


class TriggerAnswered(Tagged, frozen=True):
    """A side's trigger has been answered, by all but the figures that still owe it a check."""

    book: int
    trigger: Words
    side: int
    owing: tuple[int, ...] = ()
    within: int = 0  # the band or the figure, for a trigger that is counted over those


class Skipped(Effective, frozen=True):
    book: int
    figures: Ids


class Opened(Effective, frozen=True):
    rolls: tuple[GroupRoll, ...]
    call: CallMade | None = None
    computer: bool = False  # the computer goes on rolling after each pick
    temptation: Words = ""  # in words


class Rolled(Tagged, frozen=True):
    """More faces for the open check's roll of this number."""

    number: Count
    faces: tuple[Face, ...]
    real: bool = False


class Corrected(Effective, frozen=True):
    """Other faces, in place of a roll's typed ones. The effects take back the voided rulings."""

    number: Count
    figures: Ids
    was: tuple[Face, ...]
    faces: tuple[Face, ...]
    voids: tuple[int, ...] = ()


class PicksLeftToRulebook(Tagged, frozen=True):
    """For the rest of the open check, by the seat of this side; None is the host."""

    side: int | None = None


class Ruled(Effective, frozen=True):
    number: Count
    roll: GroupRoll
    ruling: Ruling
    real: bool = False  # players typed some of its dice
    costs: tuple[int, ...] = ()  # the figures that it cost its band


class Closed(Tagged, frozen=True):
    pass


class Undone(Tagged, frozen=True):
    entries: Ids


class Redone(Tagged, frozen=True):
    entries: Ids


Event = (
    Began
    | BookJoined
    | BookLeft
    | OptionsSet
    | SideNamed
    | BandNamed
    | Joined
    | Removed
    | Turned
    | WentOn
    | Struck
    | Healed
    | Downed
    | Rallied
    | Edited
    | TriggerAnswered
    | Skipped
    | Opened
    | Rolled
    | Corrected
    | PicksLeftToRulebook
    | Ruled
    | Closed
    | Undone
    | Redone
)


class Entry(Record, frozen=True):
    """One action, whole."""

    number: int
    id: Words
    events: Annotated[tuple[Event, ...], Meta(min_length=1)]
    side: int | None = None  # the seat that acted; None is the host
    answers: bool = False  # it goes on with a check that an earlier entry opened
