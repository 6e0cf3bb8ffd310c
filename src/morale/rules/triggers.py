"""When a rulebook is rolled: what it counts, the marks that it reads, and its triggers."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from morale.base.refusal import Invalid
from morale.base.text import Number, Positive, Words, quoted


class Schema(Struct, forbid_unknown_fields=True, rename="kebab"):
    """A part of a rulebook file."""


class Mark(Schema):
    says: Words = ""
    rally: bool = False  # a rally takes it off, with no roll
    lasts: bool = False  # into the next fight


class LossCount(Schema, eq=False):
    """A number of losses; or with `lost`, whether they have reached so many."""

    over: Literal["side", "band", "figure", "lone-figure"]
    lost: Positive | str | None = None
    of: Literal["figures", "bands"] = "figures"
    only: Literal["down", "leaders"] | None = None
    within: Literal["fight", "turn"] = "fight"
    words: Words = ""

    def value(self, lost: int, strength: int) -> int:
        if not isinstance(self.lost, str):
            return lost if self.lost is None else int(lost >= self.lost)
        share, must_pass = _share(self.lost)
        return int(
            lost > 0 and (lost > share * strength if must_pass else lost >= share * strength)
        )

    def verify(self) -> None:
        if isinstance(self.lost, str):
            _share(self.lost)
        if self.of == "bands" and (self.over != "side" or self.only):
            raise Invalid('Bands are counted over = "side", and with no only.')
        if self.only and self.over not in ("side", "band"):
            raise Invalid("A figure counts its hit points, so only has no meaning. Remove it.")


@lru_cache(maxsize=64)
def _share(words: str) -> tuple[Fraction, bool]:
    match = re.fullmatch(r"(over )?(\d{1,3}) ?(?:/ ?([1-9]\d{0,2})|%)", words.strip())
    if not match or not 0 < (share := Fraction(int(match[2]), int(match[3] or 100))) <= 1:
        raise Invalid(f'lost: {quoted(words)} is not a share. Write "1/3", "25%" or "over 1/2".')
    return share, bool(match[1])


# The losses that lie behind the battle's own facts, for a trigger that fires at each new one.
LOSSES_BEHIND = {
    "first-down": LossCount("side", only="down"),
    **dict.fromkeys(("quarter", "half"), LossCount("side")),
    **dict.fromkeys(("leader-down", "leader-lost"), LossCount("side", only="leaders")),
    **dict.fromkeys(("lone-quarter", "lone-half", "lone-third"), LossCount("figure")),
}


class Trigger(Schema):
    adds: Number = 0
    fires: Literal["once", "each-loss", "each-turn", "turn-start", "each-time"] = "once"
    fact: str = ""  # if it is not the trigger's own name
    in_place_of: tuple[str, ...] = ()
    state: Literal["fighting", "berserk", "fleeing", "surrendered"] = (
        "fighting"  # of those it is for
    )


class Occasion(NamedTuple):
    """A moment at which a rulebook is rolled. Any rulebook is also rolled on request."""

    on: Literal["fact", "loss", "turn", "turn-start", "autopilot", "hit", "call", "temptation"]
    fact: str = ""
    trigger: str = ""

    @classmethod
    def of(cls, name: str, trigger: Trigger) -> "Occasion":
        return cls(_ON[trigger.fires], trigger.fact or name, name)


_ON: dict[str, Literal["fact", "loss", "turn", "turn-start"]] = {
    "once": "fact",
    "each-time": "fact",
    "each-loss": "loss",
    "each-turn": "turn",
    "turn-start": "turn-start",
}
