"""Which dice a check may still ask for, so that a keypad can keep up with a quick finger."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from morale.rules.book import Rulebook
from morale.rules.steps import AGAIN, Pick, Roll, Situation, Throw, Verdict

_MOST_THROWS = 20  # past so many ways to go on, the keypad asks the referee


class NextThrow(Struct):
    """So many dice. A total that is not in `then` ends the check; at `ask`, the keypad waits."""

    number: int
    sides: int
    why: str
    then: list[tuple[list[int], "NextThrow | Literal['ask']"]]


@lru_cache(maxsize=256)
def dice_ahead(
    book: Rulebook, situation: Situation, thrown: tuple[Throw, ...] = ()
) -> NextThrow | Literal["ask"] | None:
    """What follows these whole throws. None if the check takes no more dice."""
    budget = _MOST_THROWS

    def after(totals: tuple[int, ...]) -> NextThrow | Literal["ask"] | None:
        nonlocal budget
        step = _step(book, situation, totals)
        if step is None:
            return None
        if isinstance(step, Pick) or len(totals) > len(thrown) + 2 or (budget := budget - 1) < 0:
            return "ask"
        alike: dict[Hashable, list[int]] = {}
        for total in step.dice.totals:
            if not isinstance(reading := step.read(total), Verdict):
                alike.setdefault(reading, []).append(total)
        then = [(same, more) for same in alike.values() if (more := after((*totals, same[0])))]
        why = step.why or (AGAIN if totals else "")
        return NextThrow(step.dice.number, step.dice.sides, why, then)

    return after(tuple(sum(throw.faces) for throw in thrown))


def _step(book: Rulebook, situation: Situation, totals: tuple[int, ...]) -> Roll | Pick | None:
    """Where the check stands once it has had these totals."""
    steps, answer, left = book.check(situation), None, list(totals)
    while True:
        try:
            step = steps.send(answer)
        except StopIteration as end:
            if end.value is not None:
                return None
            steps, answer = book.check(situation), None
            continue
        if isinstance(step, Pick) or not left:
            return step
        answer = step.read(left.pop(0))
