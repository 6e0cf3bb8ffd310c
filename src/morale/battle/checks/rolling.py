"""Taking an open check as far as its dice and picks allow, and what each ruling does."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from morale.base.refusal import Forbidden, Illegal, Invalid, at
from morale.base.text import counted, folded, listed, one_of
from morale.battle import events as ev
from morale.battle.actions import Call, Check, DiceOptions
from morale.battle.draft import Draft, effects
from morale.battle.figure import Figure, LastOutcome
from morale.battle.naming import find, name_ranges
from morale.battle.seats import Seat, picker
from morale.battle.state import TURNCOATS, Battle
from morale.rules.chart import Chart
from morale.rules.dice import Dice
from morale.rules.score import Score
from morale.rules.steps import Pick, Ruling, Waiting, faces_of, play

Die = Callable[[int], int | None]
"""The next face of a die with so many sides, or None if there is none to be had yet."""


class Pending(NamedTuple):
    number: int
    roll: ev.GroupRoll
    waiting: Waiting


def pending(battle: Battle) -> Pending | None:
    """What the open check waits for."""
    for number, roll in battle.check.remaining().items():
        result, _ = _play(battle, number, roll, lambda _: None, lambda _: None)
        return Pending(number, roll, result) if isinstance(result, Waiting) else None
    return None


def need_no_open_check(battle: Battle) -> None:
    if battle.check.open:
        call = battle.check.call
        what = f"The call on {battle.side_names[call.side]}" if call else "A check"
        raise Illegal(f"{what} is still open. Finish that check first, or undo it.")


def resumes(battle: Battle, action: Check | Call) -> bool:
    """Whether this is the open check asked for again, as after Ctrl-C at a prompt."""
    check, call = battle.check, battle.check.call
    if not check.open or action.when:
        return False
    if isinstance(action, Call):
        if not call:
            return False
        side, by = (folded(battle.side_names[id]) for id in (call.side, call.by))
        return folded(action.side) == side and folded(action.by or by) == by
    if action.skip or action.rules or action.modifiers:
        return False
    if action.figures is None:
        return True
    rolling = {id for roll in check.rolls for id in roll.figures}
    return not call and rolling <= {figure.id for figure in find(battle, action.figures)}


def answer(draft: Draft, how: DiceOptions, face: int | None = None) -> None:
    """Go on with the open check. `face` is one real die, with perhaps more to come."""
    battle, seat, draft.answers = draft.battle, draft.seat, True
    if not (now := pending(battle)):
        raise Illegal("No check is waiting for an answer.")
    need = now.waiting.need
    if isinstance(need, Pick):
        if (how.choose or how.auto) and not seat.picks(battle, now.roll, need):
            raise Forbidden(f"That pick is for {picker(battle, now.roll, need)} to make.")
        if face is not None:
            raise Illegal("The check is waiting for a pick, not a die.")
    else:
        seat.need_side(battle, now.roll.side)
        if face == 0 and need.sides in (10, 100):  # as these dice show it
            face = need.sides
    if face is not None:
        if how.dice != "ask":
            raise Invalid("Give one face or all the dice, not both.")
        draft.add(ev.Rolled(now.number, (face,), real=True))
    roll_on(draft, how, pick_shown=isinstance(need, Pick))


def roll_on(draft: Draft, how: DiceOptions, pick_shown: bool = False) -> None:
    """Rule on each roll in turn, up to the first that must wait for a die or a pick."""
    battle, check = draft.battle, draft.battle.check
    typed = deque(how.dice) if isinstance(how.dice, list) else None
    unseen = typed is None and (how.dice == "computer" or check.computer or check.by_computer)
    if unseen and not draft.services.seeded and how.choose[1 if pick_shown else 0 :]:
        raise Invalid("A pick is made after seeing the dice. Choose ahead only with typed dice.")
    picks, held_up = _Picks(draft, how), False
    for number in range(len(check.rolls)):
        if not (roll := check.unruled(number)):
            continue
        # Dice typed ahead are dealt to every roll now, past any pick that is still to be asked.
        choose = (lambda _: None) if held_up else partial(picks.make, roll)
        result, fresh = _play(battle, number, roll, _die(draft, roll, how, typed), choose)
        if fresh:
            draft.add(ev.Rolled(number, fresh, real=typed is not None))
        if isinstance(result, Ruling):
            if not held_up:
                _rule(draft, number, roll, result)
            continue
        held_up = True
        if typed is None:
            break
        if isinstance(result.need, Dice):
            raise _too_few_dice(battle, number, result, len(how.dice))
    if typed:
        used = len(how.dice) - len(typed)
        needed = counted(used, "die", "dice") if used else "none. Leave them out"
        raise Invalid(f"Too many dice: you gave {len(how.dice)}, and the check takes {needed}.")
    if picks.given:
        raise Invalid(f"No pick is left to answer with {listed(picks.given)}. Leave it out.")
    if not held_up:
        draft.add(ev.Closed())


def _die(draft: Draft, roll: ev.GroupRoll, how: DiceOptions, typed: deque[int] | None) -> Die:
    """Where this roll's new faces come from."""
    check = draft.battle.check
    if typed is not None:
        draft.seat.need_side(draft.battle, roll.side)
        return lambda _: typed.popleft() if typed else None
    handed_over = check.computer or roll.side in check.by_computer
    if handed_over or (how.dice == "computer" and draft.seat.runs(roll.side)):
        return draft.services.die
    return lambda _: None


def _play(
    battle: Battle, number: int, roll: ev.GroupRoll, die: Die, choose: Callable[[Pick], str | None]
) -> tuple[Ruling | Waiting, tuple[int, ...]]:
    """The roll, played with the faces that it has and then with `die`; and the new faces."""
    shown, fresh = iter(battle.check.faces.get(number, ())), []

    def next_face(sides: int) -> int | None:
        if (face := next(shown, None)) is None and (face := die(sides)) is not None:
            fresh.append(face)
        return face

    with at(_who(battle, roll)):
        result = play(partial(battle.books[roll.book].check, roll.situation), next_face, choose)
    return result, tuple(fresh)


def _too_few_dice(battle: Battle, number: int, waiting: Waiting, given: int) -> Invalid:
    assert isinstance(waiting.need, Dice)
    remaining = battle.check.remaining()
    later = sum(n > number and roll.situation.attitude is None for n, roll in remaining.items())
    return Invalid(
        f"Too few dice: you gave {given}, and {_who(battle, remaining[number])} needs "
        f"{'another' if waiting.throws else 'a'} d{waiting.need.sides}"
        + (f", with {later} more to roll after that." if later else ".")
    )


def _who(battle: Battle, roll: ev.GroupRoll) -> str:
    return name_ranges(figure.name for figure in battle.these(roll.figures))


class _Picks:
    """The picks that one action can make: its seat's, and the solo opponent's."""

    def __init__(self, draft: Draft, how: DiceOptions) -> None:
        self.battle, self.seat = draft.battle, draft.seat
        self.auto, self.given = how.auto, deque(how.choose)
        opponent = self.battle.options.opponent
        self.program = Seat(opponent) if opponent in self.battle.sides() else None

    def make(self, roll: ev.GroupRoll, pick: Pick) -> str | None:
        if self.program and self.program.picks(self.battle, roll, pick):
            return pick.options[0]
        if not self.seat.picks(self.battle, roll, pick):
            return None
        if not self.given:
            return pick.options[0] if self.auto else None
        options = {name: name for name in pick.options}
        results = {self.battle.books[roll.book].result(name): name for name in pick.options}
        if len(results) > 1:  # "fight" will do for "charge", if it tells the two apart
            options = results | options
        return options[one_of("option", self.given.popleft(), options)]


def _rule(draft: Draft, number: int, roll: ev.GroupRoll, ruling: Ruling) -> None:
    """Record the ruling, with all that its outcome does to the figures."""
    battle, name = draft.battle, ruling.verdict.outcome
    book, table = battle.books[roll.book], battle.books.table
    outcome = book.outcomes[name]
    failed = isinstance(book, Score) and name != book.passed
    turncoats = _turncoats(draft, roll.side) if outcome.changes_side else None

    def change(figure: Figure) -> None:
        figure.last_outcome = LastOutcome(roll.book, name, battle.turn)
        figure.settle_check(roll.book, battle.turn)
        now = battle.books.temper_of(figure)
        calms = table and now and outcome.temper and table.is_steadier(outcome.temper, now)
        if outcome.temper not in (None, "", now) and not (failed and calms):
            figure.fight_temper = outcome.temper
        figure.orders = outcome.orders or figure.orders
        figure.state = outcome.state
        figure.heal(outcome.heals)
        if turncoats:
            _go_over(battle, figure, turncoats)
        if isinstance(book, Chart):
            figure.attitude = sum(faces_of(ruling.throws)) or figure.attitude
        elif isinstance(book, Score) and book.passes and not failed:
            figure.passes = figure.passes | {roll.book: figure.passes.get(roll.book, 0) + 1}

    changes = effects(battle.these(roll.figures), change)
    draft.add(ev.Ruled(number, roll, ruling, number in battle.check.typed, effects=changes))


def _turncoats(draft: Draft, side: int) -> int:
    """The band that those who leave this side join: the caller's, or the first other side's."""
    if call := draft.battle.check.call:
        return draft.band_named(call.by, TURNCOATS)
    return draft.band_named(next((s for s in draft.sides if s != side), side), TURNCOATS)


def _go_over(battle: Battle, figure: Figure, band: int) -> None:
    side = battle.bands[band].side
    if figure.role == "leader":
        figure.left_leading = figure.side
    figure.left_band = None if side == battle.home(figure) else figure.left_band or figure.band
    figure.side, figure.band, figure.role = side, band, "troop"
