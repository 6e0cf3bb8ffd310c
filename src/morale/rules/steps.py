"""A check is a generator of steps: dice to roll and picks to make, ending in a verdict.

It touches no random generator, prompt or clock. `play` walks it down one branch with whatever
dice it is given; `morale.rules.odds` walks it down every branch.
"""

import re
from collections.abc import Callable, Generator, Hashable
from typing import Any, Literal

from msgspec import Struct

from morale.base.refusal import Invalid
from morale.base.text import Count, Positive, Words, quoted
from morale.rules.dice import Dice

Items = tuple[tuple[Words, int], ...]
Picker = Literal["player", "gm"]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something that a battle's log keeps."""


class Situation(Record, frozen=True):
    """All that a check may know about a figure, fixed when the check is begun."""

    temper: Words | None = None
    facts: Items = ()
    triggers: tuple[Words, ...] = ()
    modifiers: Items = ()
    score: int | None = None
    passes: Count = 0
    attitude: Positive | None = None


class Roll(Struct, frozen=True):
    """Roll the dice. The check is sent what `read` makes of their total.

    A check that is sent a verdict must end in that verdict, which spares the odds a replay.
    """

    dice: Dice
    read: Callable[[int], Hashable]


class Pick(Record, frozen=True):
    """Someone picks an outcome. With nobody to ask, the first option stands."""

    by: Picker
    options: tuple[Words, Words]


class Verdict(Record, frozen=True):
    outcome: Words
    reasons: tuple[Words, ...] = ()
    modifiers: Items = ()
    target: int | None = None


Steps = Generator[Roll | Pick, Any, Verdict | None]
"""A check under way. It ends in None to say: start again."""


class Throw(Record, frozen=True):
    sides: Positive
    faces: tuple[Positive, ...]


class Ruling(Record, frozen=True):
    """A finished check, with its working."""

    verdict: Verdict
    throws: tuple[Throw, ...] = ()
    pick: Pick | None = None


class Waiting(Struct, frozen=True):
    """A check that has stopped for a pick, or for the next die of a roll."""

    need: Pick | Dice
    throws: tuple[Throw, ...]


def play(
    begin: Callable[[], Steps],
    die: Callable[[int], int | None],
    choose: Callable[[Pick], str | None],
) -> Ruling | Waiting:
    """Walk a check until it ends, or until `die` or `choose` has no answer."""
    throws: list[Throw] = []
    pick = None
    steps = begin()
    answer: Hashable = None
    while True:
        try:
            step = steps.send(answer)
        except StopIteration as end:
            if end.value is not None:
                return Ruling(end.value, tuple(throws), pick)
            steps, answer = begin(), None
            continue
        if isinstance(step, Pick):
            pick = step
            if (answer := choose(step)) is None:
                return Waiting(step, tuple(throws))
            continue
        throw = _throw(step.dice, die)
        if throw.faces:
            throws.append(throw)
        if len(throw.faces) < step.dice.number:
            return Waiting(step.dice, tuple(throws))
        answer = step.read(sum(throw.faces))


def _throw(dice: Dice, die: Callable[[int], int | None]) -> Throw:
    faces: list[int] = []
    while len(faces) < dice.number and (face := die(dice.sides)) is not None:
        if not 1 <= face <= dice.sides:
            raise Invalid(f"A d{dice.sides} has no {face}. Give a face from 1 to {dice.sides}.")
        faces.append(face)
    return Throw(dice.sides, tuple(faces))


def faces_of(throws: tuple[Throw, ...]) -> list[int]:
    return [face for throw in throws for face in throw.faces]


def typed_faces(text: str) -> list[int]:
    """Real dice as players type them. Percentile dice show 100 as 00."""
    words = re.findall(r"[^\s,;]+", text)
    for word in words:
        if not re.fullmatch(r"\d{1,9}", word):
            raise Invalid(f"{quoted(word)} is not a face of a die. Type numbers, as in 6 6 5.")
    return [100 if word == "00" else int(word) for word in words]
