"""Taking an open check as far as its dice and picks allow."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from morale.battle import events as ev
from morale.battle.actions import Action, Answer, Call, Check, Means, Rolling
from morale.battle.naming import find, named
from morale.battle.seats import Seat, picker, side_picks
from morale.battle.state import Battle
from morale.refusal import Forbidden, Illegal, Invalid, at
from morale.rules.dice import Dice
from morale.rules.steps import Pick, Ruling, Waiting, faces_of, play
from morale.text import counted, folded, listed, one_of


class Pending(NamedTuple):
    case: ev.Case
    waiting: Waiting


def pending(battle: Battle) -> Pending | None:
    """What the open check waits for."""
    if not (first := next(battle.check.remaining(), None)):
        return None
    case, faces = first[1], iter(battle.check.faces)
    result = _play(battle, case, lambda _: next(faces, None), lambda _: None)
    return Pending(case, result) if isinstance(result, Waiting) else None


def need_no_open_check(battle: Battle) -> None:
    if battle.check.open:
        call = battle.check.call
        what = f"The call on {call.side}" if call else "A check"
        raise Illegal(f"{what} is still open. Finish that check first, or undo it.")


def resumes(battle: Battle, action: Action) -> bool:
    """Whether this is the open check asked for again, as after Ctrl-C at a prompt."""
    check = battle.check
    if check.open and isinstance(action, Call):
        if not check.call or action.when:
            return False
        asked = action.side, action.by or check.call.by
        return [*map(folded, asked)] == [folded(check.call.side), folded(check.call.by)]
    if not check.open or not isinstance(action, Check):
        return False
    if action.skip or action.rules or action.when or action.modifiers:
        return False
    if action.figures is None:
        return True
    rolling = {id for case in check.cases for id in case.figures}
    return not check.call and rolling <= {figure.id for figure in find(battle, action.figures)}


def answer(battle: Battle, seat: Seat, how: Answer, means: Means) -> Iterator[ev.Event]:
    """Answer the open check."""
    if not (now := pending(battle)):
        raise Illegal("No check is waiting for an answer.")
    need, face = now.waiting.need, how.face
    if isinstance(need, Pick):
        if (how.choose or how.auto) and not seat.picks(battle, now.case, need):
            raise Forbidden(f"That pick is for {picker(battle, now.case, need)} to make.")
        if face is not None:
            raise Illegal("The check is waiting for a pick, not a die.")
    else:
        seat.need_side(now.case.side)
        if face == 0 and need.sides in (10, 100):  # as these dice show it
            face = need.sides
    if face is not None:
        if how.dice != "ask":
            raise Invalid("Give one face or all the dice, not both.")
        yield ev.Rolled((face,), real=True)
    yield from advance(battle, seat, how, means, pick_shown=isinstance(need, Pick))


def advance(
    battle: Battle, seat: Seat, how: Rolling, means: Means, pick_shown: bool = False
) -> Iterator[ev.Event]:
    """Rule on each case in turn. Every event must be applied before the next is asked for."""
    check, typed = battle.check, how.dice if isinstance(how.dice, list) else None
    unseen = typed is None and (how.dice == "computer" or check.computer or check.by_computer)
    if unseen and not means.seeded and how.choose[1 if pick_shown else 0 :]:
        raise Invalid("A pick is made after seeing the dice. Choose ahead only with typed dice.")
    if typed is not None:
        for _, case in check.remaining():
            seat.need_side(case.side)
        yield ev.Rolled(tuple(typed), real=True)
    picks = _Picks(battle, seat, how)
    for number, case in check.remaining():
        handed_over = check.computer or case.side in check.by_computer
        rolls = typed is None and (handed_over or (how.dice == "computer" and seat.runs(case.side)))
        fresh: list[int] = []
        die = partial(_next_face, iter(check.faces), means.die if rolls else None, fresh)
        result = _play(battle, case, die, partial(picks.make, case))
        if fresh:
            yield ev.Rolled(tuple(fresh))
        if isinstance(result, Waiting):
            break
        yield ev.Ruled(number, case, result)
    if typed is not None:
        _count_dice(battle, check.remaining(), len(typed))
    if picks.given:
        raise Invalid(f"No pick is left to answer with {listed(picks.given)}. Leave it out.")
    if next(check.remaining(), None) is None:
        yield ev.Closed()


def _next_face(
    queue: Iterator[int], roll: Callable[[int], int] | None, fresh: list[int], sides: int
) -> int | None:
    """A face already shown; or else, if the computer rolls, a new one, added to `fresh`."""
    face = next(queue, None)
    if face is None and roll:
        fresh.append(face := roll(sides))
    return face


class _Picks:
    """The picks that one action can make: its seat's, and the solo opponent's."""

    def __init__(self, battle: Battle, seat: Seat, how: Rolling) -> None:
        self.battle, self.seat, self.auto, self.given = battle, seat, how.auto, deque(how.choose)
        self.program = battle.opponent()

    def make(self, case: ev.Case, pick: Pick) -> str | None:
        if self.program and side_picks(self.battle, self.program, case, pick):
            return pick.options[0]
        if not self.seat.picks(self.battle, case, pick):
            return None
        if not self.given:
            return pick.options[0] if self.auto else None
        options = {name: name for name in pick.options}
        results = {self.battle.books[case.kind].result(name): name for name in pick.options}
        if len(results) > 1:  # "fight" will do for "charge", if it tells the two apart
            options = results | options
        return options[one_of("option", self.given.popleft(), options)]


def _play(
    battle: Battle,
    case: ev.Case,
    die: Callable[[int], int | None],
    choose: Callable[[Pick], str | None],
) -> Ruling | Waiting:
    with at(_who(battle, case)):
        return play(partial(battle.books[case.kind].check, case.situation), die, choose)


def _count_dice(battle: Battle, remaining: Iterable[tuple[int, ev.Case]], given: int) -> None:
    """Dice typed ahead must fit the whole check, past any pick that is still to be asked."""
    faces, cases = iter(battle.check.faces), [case for _, case in remaining]
    for done, case in enumerate(cases):
        result = _play(battle, case, lambda _: next(faces, None), lambda pick: pick.options[0])
        if isinstance(result, Waiting) and isinstance(need := result.need, Dice):
            later = sum(each.situation.attitude is None for each in cases[done + 1 :])
            another = "another" if faces_of(result.throws) else "a"
            raise Invalid(
                f"Too few dice: you gave {given}, and {_who(battle, case)} needs {another} "
                f"d{need.sides}" + (f", with {later} more to roll after that." if later else ".")
            )
    if spare := len(list(faces)):
        needed = counted(given - spare, "die", "dice") if given > spare else "none. Leave them out"
        raise Invalid(f"Too many dice: you gave {given}, and the check takes {needed}.")


def _who(battle: Battle, case: ev.Case) -> str:
    return named(figure.name for figure in battle.these(case.figures))
