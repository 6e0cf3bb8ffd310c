"""A check is a generator of steps: dice to roll and picks to make, ending in a verdict.

It touches no random generator, prompt or clock. `play` walks it down one branch with whatever
dice it is given; `morale.rules.odds` walks it down every branch.
"""

import re
from collections.abc import Callable, Generator, Hashable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from morale.base.refusal import Invalid
from morale.base.text import Count, Positive, Words, quoted
from morale.rules.dice import Dice

Items = tuple[tuple[Words, int], ...]
Picker = Literal["player", "gm"]
Face = int | Annotated[str, Meta(pattern=r"\A=\d{1,9}\Z")]
"""What a die shows; or, as `=5`, a whole throw's total. One above any face needs no `=`."""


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
    may_be: tuple[Positive, ...] = ()  # the faces that the attitude may still be, if not all
    secret: bool = False  # the face is drawn unseen, and only the deed is kept
    veiled: bool = False  # only in a seat's view: all the rest is the GM's to know


class Roll(Struct, frozen=True):
    """Roll the dice. The check is sent what `read` makes of their total.

    A check that is sent a verdict must end in that verdict, which spares the odds a replay.
    """

    dice: Dice
    read: Callable[[int], Hashable]
    why: str = ""  # for any roll but a check's first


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
    total_of: Count = 0  # how many dice, if only their total was given


class Ruling(Record, frozen=True):
    """A finished check, with its working."""

    verdict: Verdict
    throws: tuple[Throw, ...] = ()
    pick: Pick | None = None


class Waiting(Struct, frozen=True):
    """A check that has stopped for a pick, or for the next die of a roll."""

    need: Pick | Dice
    throws: tuple[Throw, ...]
    why: str = ""
    shown: int = 0  # how many of this roll's dice are in already


AGAIN = "That result means checking again."


def play(
    begin: Callable[[], Steps],
    die: Callable[[int], Face | None],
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
        if (throw.total_of or len(throw.faces)) < step.dice.number:
            why = step.why or (AGAIN if len(throws) > bool(throw.faces) else "")
            return Waiting(step.dice, tuple(throws), why, len(throw.faces))
        answer = step.read(sum(throw.faces))


def _throw(dice: Dice, die: Callable[[int], Face | None]) -> Throw:
    faces: list[int] = []
    while len(faces) < dice.number and (face := die(dice.sides)) is not None:
        if isinstance(face, str) or (not faces and dice.sides < face <= dice.totals[-1]):
            return _total(dice, int(str(face).removeprefix("=")), faces)
        if not 1 <= face <= dice.sides:
            raise Invalid(f"A d{dice.sides} has no {face}. Give a face from 1 to {dice.sides}.")
        faces.append(face)
    return Throw(dice.sides, tuple(faces))


def _total(dice: Dice, total: int, faces: list[int]) -> Throw:
    if faces:
        raise Invalid(f"One of the {dice} is in already. Give the other faces, not a total.")
    if total not in dice.totals:
        raise Invalid(f"{dice} cannot make {total}.")
    return Throw(dice.sides, (total,), dice.number if dice.number > 1 else 0)


def faces_of(throws: tuple[Throw, ...]) -> list[int]:
    return [face for throw in throws for face in throw.faces]


def typed_faces(text: str) -> list[Face]:
    """Real dice as players type them. Percentile dice show 100 as 00."""
    words = re.findall(r"[^\s,;]+", text)
    for word in words:
        if not re.fullmatch(r"=?\d{1,9}", word):
            message = f"{quoted(word)} is not a face of a die. Type numbers, as in 6 6 5."
            raise Invalid(message, "dice")
    return [word if word[0] == "=" else 100 if word == "00" else int(word) for word in words]
