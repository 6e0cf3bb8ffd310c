"""What an open check asks of the players."""

from msgspec import Struct

from morale.battle.checks.rolling import pending
from morale.battle.naming import name_ranges
from morale.battle.seats import picker
from morale.battle.view import View
from morale.report.rulings import meaning
from morale.rules.dice import Dice
from morale.rules.steps import Pick, Throw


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
    real: bool  # the dice so far were all typed


def question(view: View) -> Question | None:
    battle, seat = view.battle, view.seat
    if not (now := pending(battle)):
        return None
    check, roll, need = battle.check, now.roll, now.waiting.need
    book, pick = battle.books[roll.book], need if isinstance(need, Pick) else None
    return Question(
        who=name_ranges(figure.name for figure in battle.these(roll.figures)),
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
        yours=seat.picks(battle, roll, pick) if pick else seat.runs(roll.side),
        real=bool(check.typed) and not (check.computer or check.by_computer),
    )
