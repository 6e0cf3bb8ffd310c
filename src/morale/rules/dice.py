"""Dice notation, and the tables that dice are read on."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from morale.base import limits
from morale.base.refusal import Invalid
from morale.base.text import dashed, quoted

T = TypeVar("T")
ENDLESS = 10**18


class Dice(NamedTuple):
    number: int
    sides: int
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Dice":
        """`2d6`, `d20`, `d%`, `3d6-1`, and The Fantasy Trip's `2d+1`."""
        plain = dashed(text).lower().replace(" ", "").replace("d%", "d100")
        match = re.fullmatch(r"(\d{0,9})d(\d{0,9})([+-]\d{1,3})?", plain)
        if not match or plain == "d":
            raise Invalid(f"{quoted(text)} is not dice. Write them as d6, 2d6 or d100.")
        dice = cls(int(match[1] or 1), int(match[2] or 6), int(match[3] or 0))
        if not (1 <= dice.number <= 30 and 2 <= dice.sides <= 100):
            raise Invalid(f"{quoted(text)} is past the limit: 1 to 30 dice of 2 to 100 sides.")
        return dice

    @classmethod
    @lru_cache(maxsize=64)
    def for_check(cls, text: str) -> "Dice":
        """Dice whose exact odds stay small enough to work out for a whole side."""
        dice = cls.parse(text)
        if dice.plus:
            raise Invalid(f"Write {quoted(text)} without the {dice.plus:+}; that is a modifier.")
        if dice.sides**dice.number > limits.DICE_WAYS:
            raise Invalid(
                f"{dice} can fall in more ways than the limit of {limits.DICE_WAYS:,}. "
                "Use fewer or smaller dice."
            )
        return dice

    @property
    def totals(self) -> range:
        return range(self.number + self.plus, self.number * self.sides + self.plus + 1)

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")


@lru_cache(maxsize=64)
def ways(dice: Dice) -> Mapping[int, int]:
    """In how many ways the dice can make each total."""
    counts = Counter({dice.plus: 1})
    for _ in range(dice.number):
        before, counts = counts, Counter()
        for total, count in before.items():
            for face in range(1, dice.sides + 1):
                counts[total + face] += count
    return counts


class Spans(Generic[T]):
    """A table whose rows are totals or runs of totals, with no gap and no overlap."""

    def __init__(self, table: Mapping[str, T] | Sequence[T], totals: range) -> None:
        first, last = totals[0], totals[-1]
        if not isinstance(table, Mapping):
            if len(table) != len(totals):
                raise Invalid(
                    f"It has {len(table)} entries, and needs {len(totals)}: "
                    f"one for each total from {first} to {last}."
                )
            table = {str(total): entry for total, entry in zip(totals, table, strict=True)}
        self.rows = sorted(((*_span(k), v) for k, v in table.items()), key=lambda row: row[:2])
        reached = min(first, self.rows[0][0] if self.rows else first) - 1
        for low, high, _ in self.rows:
            if low <= reached:
                raise Invalid(f"Two rows overlap at {low}. Give each total to one row.")
            if low > reached + 1:
                raise _gap(reached + 1, low - 1)
            reached = high
        if reached < last:
            raise _gap(reached + 1, last)

    def __call__(self, total: int) -> T:
        """The row's entry. A total off either end reads as that end."""
        for _, high, entry in self.rows:
            if total <= high:
                return entry
        return self.rows[-1][2]

    def labelled(self) -> list[tuple[str, T]]:
        return [(label(low, high), entry) for low, high, entry in self.rows]


def label(low: int, high: int) -> str:
    return f"{low}+" if high >= ENDLESS else str(low) if low == high else f"{low}-{high}"


def _gap(low: int, high: int) -> Invalid:
    return Invalid(f"There is a gap: no row covers {label(low, high)}. Add one, or widen one.")


def _span(key: str) -> tuple[int, int]:
    match = re.fullmatch(r"(-?\d{1,6})(?:-(-?\d{1,6})|(\+))?", dashed(key).replace(" ", ""))
    if not match or int(match[2] or match[1]) < int(match[1]):
        raise Invalid(f'{quoted(key)} is not a total. Write 3, 3-5 or "6+".')
    return int(match[1]), ENDLESS if match[3] else int(match[2] or match[1])
