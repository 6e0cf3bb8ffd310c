"""What a battle's log holds. This is the stored format: see docs/architecture.md."""

from typing import Annotated

from msgspec import Meta

from morale.battle.figure import Stats
from morale.rules.book import Kind
from morale.rules.steps import Record, Ruling, Situation
from morale.text import Count, Positive, Words

Ids = Annotated[tuple[int, ...], Meta(min_length=1)]
Value = str | int | list[str] | None


class Text(Record, frozen=True):
    """A rulebook as it was when the battle began."""

    name: Words
    toml: str


class Case(Record, frozen=True):
    """One roll within a check: a figure, or a band that rolls as one."""

    kind: Kind
    side: Words
    figures: Ids
    situation: Situation


class Call(Record, frozen=True):
    side: Words
    by: Words
    turn: Count
    solo: bool = False


class Tagged(Record, frozen=True, tag_field="event", tag=str.lower):
    """An event, stored under its class's name."""


class Began(Tagged, frozen=True):
    rulebooks: tuple[Text, ...]


class Arranged(Tagged, frozen=True):
    together: bool = False
    gm: bool = False
    opponent: Words | None = None


class Joined(Tagged, frozen=True):
    figures: tuple[Stats, ...]


class Turned(Tagged, frozen=True):
    turn: Positive


class Struck(Tagged, frozen=True):
    figures: Ids
    hits: Count
    felled: tuple[int, ...] = ()


class Healed(Tagged, frozen=True):
    figures: Ids
    hits: Count


class Downed(Tagged, frozen=True):
    figures: Ids


class Rallied(Tagged, frozen=True):
    figures: Ids


class Edited(Tagged, frozen=True):
    figures: Ids
    values: dict[str, Value]


class Spent(Tagged, frozen=True):
    """A side's trigger has been answered, by all but the figures that still owe it a check."""

    side: Words
    trigger: Words
    owing: tuple[int, ...] = ()


class Skipped(Tagged, frozen=True):
    kind: Kind
    figures: Ids


class Opened(Tagged, frozen=True):
    cases: tuple[Case, ...]
    call: Call | None = None
    computer: bool = False  # the computer goes on rolling after each pick


class Rolled(Tagged, frozen=True):
    """Faces join the open check's queue, and rulings take them from it in order."""

    faces: tuple[Positive, ...]
    real: bool = False


class Ruled(Tagged, frozen=True):
    number: Count
    case: Case
    ruling: Ruling


class Closed(Tagged, frozen=True):
    pass


class Undone(Tagged, frozen=True):
    entries: Ids


class Redone(Tagged, frozen=True):
    entries: Ids


Event = (
    Began
    | Arranged
    | Joined
    | Turned
    | Struck
    | Healed
    | Downed
    | Rallied
    | Edited
    | Spent
    | Skipped
    | Opened
    | Rolled
    | Ruled
    | Closed
    | Undone
    | Redone
)


class Entry(Record, frozen=True):
    """One action, whole."""

    number: int
    id: Words
    seat: Words
    events: Annotated[tuple[Event, ...], Meta(min_length=1)]
