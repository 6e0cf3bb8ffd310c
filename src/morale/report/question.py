"""What an open check asks of the players."""

from itertools import islice
from typing import Literal

from msgspec import Struct

from morale.battle.checks.waiting import as_it_stands, pending, place, who
from morale.battle.seats import picker
from morale.battle.view import View
from morale.report.rulings import meaning
from morale.rules.ahead import NextThrow, dice_ahead
from morale.rules.dice import Dice
from morale.rules.steps import Pick, Throw, Waiting, faces_of

_ROLLS_AHEAD = 60


class Option(Struct):
    outcome: str
    words: str
    says: str


class Question(Struct):
    """A die with so many sides, or a pick among the options."""

    who: str
    side: str
    throws: tuple[Throw, ...]
    die: int | None
    dice: str | None  # the roll that the die is part of
    call: bool
    options: list[Option]
    picker: str | None
    wanted: str | None  # "better" or "worse"
    left: int
    yours: bool  # this seat may answer
    for_the_gm: bool  # nobody else may see its dice
    real: bool  # the dice so far were all typed
    why: str  # for a die after the first throw
    at: tuple[int, int, int]  # for an answer to quote


def question(view: View) -> Question | None:
    battle, seat = view.battle, view.seat
    if not (now := pending(battle)):
        return None
    check, roll, need = battle.check, now.roll, now.waiting.need
    book, pick = battle.books[roll.book], need if isinstance(need, Pick) else None
    return Question(
        who=who(battle, roll),
        side=battle.side_names[roll.side],
        throws=now.waiting.throws,
        die=need.sides if isinstance(need, Dice) else None,
        dice=str(need) if isinstance(need, Dice) else None,
        call=check.call is not None,
        options=[
            Option(name, book.words(name), meaning(book, name, roll.situation))
            for name in (pick.options if pick else ())
        ],
        picker=picker(battle, roll, pick) if pick else None,
        wanted={"player": "better", "gm": "worse"}[pick.by] if pick else None,
        left=len(check.remaining()),
        yours=seat.picks(battle, roll, pick) if pick else seat.rolls(battle, roll),
        for_the_gm=roll.situation.veiled,
        real=bool(check.typed) and not (check.computer or check.by_computer),
        why=now.waiting.why,
        at=place(view.log, now),
    )


class RollAhead(Struct):
    number: int
    who: str
    given: int  # how many faces it has had
    shown: list[int]  # those of the throw that is under way
    throw: NextThrow | Literal["ask"]


def rolls_ahead(view: View) -> list[RollAhead]:
    """The next rolls that this seat can enter, as far as no ruling can change who they are for."""
    battle = view.battle
    found: list[RollAhead] = []
    remaining = battle.check.remaining()
    first = next(iter(remaining.values()), None)
    for number, roll in islice(remaining.items(), _ROLLS_AHEAD):
        if not first or roll.book != first.book or not view.seat.rolls(battle, roll):
            break
        if found and roll.side == battle.options.opponent or roll.side in battle.check.by_computer:
            break
        if isinstance(waiting := as_it_stands(battle, number, roll), Waiting):
            whole = waiting.throws[:-1] if waiting.shown else waiting.throws
            throw = dice_ahead(battle.books[roll.book], roll.situation, whole) or "ask"
            faces = faces_of(waiting.throws)
            shown = faces[len(faces) - waiting.shown :]
            found.append(RollAhead(number, who(battle, roll), len(faces), shown, throw))
    return found
