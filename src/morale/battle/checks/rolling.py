"""Taking an open check as far as its dice and picks allow, and what each ruling does."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from morale.base.refusal import Forbidden, Illegal, Invalid, Overtaken
from morale.base.text import counted, listed, one_of
from morale.battle import attitudes
from morale.battle import events as ev
from morale.battle.actions import Answer, DiceOptions
from morale.battle.checks.waiting import as_it_stands, nobody, pending, place, play_roll, who
from morale.battle.command import first_to_fall
from morale.battle.draft import Draft, cleared_from_the_fallen, effects
from morale.battle.figure import Figure, LastOutcome
from morale.battle.seats import Seat, picker
from morale.battle.state import TURNCOATS, Battle
from morale.rules.book import Rulebook
from morale.rules.chart import Chart
from morale.rules.dice import Dice
from morale.rules.score import Score
from morale.rules.steps import Face, Pick, Ruling, Waiting, typed_faces


def answer(draft: Draft, how: Answer) -> None:
    """Go on with the open check."""
    battle, seat, draft.answers = draft.battle, draft.seat, True
    if not (now := pending(battle)):
        raise Illegal("No check is waiting for an answer.")
    if how.at not in (None, place(draft.log, now)):
        raise Overtaken(f"The check has moved on, and now waits on {who(battle, now.roll)}.")
    need, handful = (
        now.waiting.need,
        typed_faces(how.faces) if isinstance(how.faces, str) else how.faces,
    )
    handful = handful if how.face is None else [how.face, *handful]
    if handful and how.dice != "ask":
        raise Invalid("Give some faces or all the dice, not both.")
    if isinstance(need, Dice):
        seat.need_roll(battle, now.roll)
    elif handful:
        raise Illegal("The check is waiting for a pick, not a die.")
    elif (how.choose or how.auto) and not seat.picks(battle, now.roll, need):
        raise Forbidden(f"That pick is for {picker(battle, now.roll, need)} to make.")
    roll_on(draft, how, handful, pick_shown=isinstance(need, Pick))
    if how.auto and isinstance(need, Pick) and battle.check.open:
        draft.add(ev.PicksLeftToRulebook(seat.side))


def roll_on(
    draft: Draft,
    how: DiceOptions,
    handful: Sequence[Face] = (),
    pick_shown: bool = False,
    earlier: Mapping[int, Ruling] = {},
) -> None:
    """Rule on each roll in turn, up to the first that must wait for a die or a pick.

    `earlier` are rulings that a correction voided, whose picks stand if the options are the same.
    """
    battle, check = draft.battle, draft.battle.check
    whole = isinstance(how.dice, list)  # typed dice that must fit the whole check
    typed = deque(_read_as_totals(battle, how.dice) if isinstance(how.dice, list) else handful)
    given = len(typed)
    unseen = not whole and (how.dice == "computer" or check.computer or check.by_computer)
    if unseen and not draft.services.seeded and how.choose[1 if pick_shown else 0 :]:
        raise Invalid("A pick is made after seeing the dice. Choose ahead only with typed dice.")
    picks, held_up = _Picks(draft, how, earlier), False
    asked = next(iter(check.remaining()), None) if handful else None
    for number in range(len(check.rolls)):
        if held_up and not (whole or typed):
            break
        if not (roll := check.unruled(number)):
            continue
        # Dice typed ahead are dealt to every roll now, past any pick that is still to be asked.
        choose = nobody if held_up else partial(picks.make, number, roll)
        # The program rolls its own dice, unless all the check's are typed or it was left waiting.
        by_program = roll.side == battle.options.opponent and not whole and number != asked
        theirs: deque[Face] = deque() if by_program or roll.situation.secret else typed
        if theirs:
            draft.seat.need_roll(battle, roll)
        by_computer = by_program or (not whole and _by_computer(draft, roll, how))
        result = _roll(draft, number, roll, theirs, by_computer, choose)
        if isinstance(result, Ruling) and not held_up:
            _rule(draft, number, roll, result)
        elif isinstance(result, Waiting):
            held_up = True
            if whole and isinstance(result.need, Dice):
                raise _too_few_dice(battle, number, result, given)
    if typed and all(roll.situation.secret for roll in check.rolls):
        raise Invalid("Attitudes are secret in this battle, so this takes no real dice.")
    if typed:
        used = given - len(typed)
        needed = counted(used, "die", "dice") if used else "none. Leave them out"
        raise Invalid(f"Too many dice: you gave {given}, and the check takes {needed}.", "dice")
    if picks.given:
        raise Invalid(f"No pick is left to answer with {listed(picks.given)}. Leave it out.")
    if not held_up:
        draft.add(ev.Closed())


def _by_computer(draft: Draft, roll: ev.GroupRoll, how: DiceOptions) -> bool:
    check = draft.battle.check
    handed_over = check.computer or roll.side in check.by_computer
    return handed_over or (how.dice == "computer" and draft.seat.rolls(draft.battle, roll))


def _roll(
    draft: Draft,
    number: int,
    roll: ev.GroupRoll,
    typed: deque[Face],
    by_computer: bool,
    choose: Callable[[Pick], str | None],
) -> Ruling | Waiting:
    """Play the roll with the faces that it has, then typed ones, then the computer's."""
    if roll.situation.secret and isinstance(book := draft.battle.books[roll.book], Chart):
        return Ruling(book.in_secret(roll.situation, draft.services.die))
    shown = iter(draft.battle.check.faces.get(number, ()))
    fresh: dict[bool, list[Face]] = {True: [], False: []}  # by whether they are real

    def die(sides: int) -> Face | None:
        if (face := next(shown, None)) is None and (typed or by_computer):
            real = bool(typed)
            face = as_shown(typed.popleft(), sides) if real else draft.services.die(sides)
            fresh[real].append(face)
        return face

    result = play_roll(draft.battle, roll, die, choose)
    for real, faces in fresh.items():
        if faces:
            draft.add(ev.Rolled(number, tuple(faces), real))
    return result


def as_shown(face: Face, sides: int) -> Face:
    """A d10 and percentile dice show their highest face as 0."""
    return sides if face == 0 and sides in (10, 100) else face


def _read_as_totals(battle: Battle, typed: list[Face]) -> list[Face]:
    """With one number for each throw of several dice, `8 5` and a lone `5` can only be totals."""
    rolls = battle.check.remaining()
    if len(typed) > len(rolls):
        return typed
    waits = (as_it_stands(battle, number, roll) for number, roll in rolls.items())
    needs = [each for each in waits if isinstance(each, Waiting)]
    dice = [w.need for w in needs if isinstance(w.need, Dice) and w.need.number > 1 and not w.shown]
    if not len(typed) == len(needs) == len(dice):
        return typed
    evident = any(isinstance(n, str) or n > d.sides for n, d in zip(typed, dice, strict=True))
    return [f"={str(n).removeprefix('=')}" for n in typed] if evident or len(typed) == 1 else typed


def _too_few_dice(battle: Battle, number: int, waiting: Waiting, given: int) -> Invalid:
    assert isinstance(waiting.need, Dice)
    remaining = battle.check.remaining()
    later = sum(n > number and roll.situation.attitude is None for n, roll in remaining.items())
    return Invalid(
        f"Too few dice: you gave {given}, and {who(battle, remaining[number])} needs "
        f"{'another' if waiting.throws else 'a'} d{waiting.need.sides}"
        + (f", with {later} more to roll after that." if later else ".")
        + (" A total is typed as =5." if waiting.need.number > 1 else ""),
        "dice",
    )


class _Picks:
    """The picks that one action can make: its seat's, and those left to the rulebook."""

    def __init__(self, draft: Draft, how: DiceOptions, earlier: Mapping[int, Ruling]) -> None:
        self.battle, self.seat, self.earlier = draft.battle, draft.seat, earlier
        self.auto, self.given = how.auto, deque(how.choose)
        opponent = self.battle.options.opponent
        self.by_rulebook = [Seat(side) for side in self.battle.check.by_rulebook]
        self.by_rulebook += [Seat(opponent)] if opponent in self.battle.sides() else []

    def make(self, number: int, roll: ev.GroupRoll, pick: Pick) -> str | None:
        if number in self.earlier and self.earlier[number].pick == pick:
            return self.earlier[number].verdict.outcome
        if any(seat.picks(self.battle, roll, pick) for seat in self.by_rulebook):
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
    failed = isinstance(book, Score) and not book.has_passed(name)
    turncoats = _turncoats(draft, roll.side) if outcome.changes_side else None

    # One who leaves between fights is no loss in the next.
    is_on_the_road = not battle.turn and bool(battle.emptied) and _is_alone(battle, roll.side)
    figures = battle.these(roll.figures)
    number_lost = _missed_by(book, ruling) if outcome.costs == "margin" else outcome.costs
    lost = [f.id for f in first_to_fall(battle, figures)[:number_lost]] if number_lost else []

    def change(figure: Figure) -> None:
        figure.last_outcome = LastOutcome(roll.book, name, battle.turn)
        figure.settle_check(roll.book, battle.turn)
        now = battle.books.temper_of(figure)
        calms = table and now and outcome.temper and table.is_steadier(outcome.temper, now)
        if outcome.temper not in (None, "", now) and not (failed and calms):
            figure.fight_temper = outcome.temper
        figure.orders = outcome.orders or figure.orders
        figure.state = "down" if figure.id in lost else outcome.state
        figure.absent = is_on_the_road and not figure.in_the_fight
        figure.marks = [*dict.fromkeys([*figure.marks, *outcome.marks])]
        figure.marks = [mark for mark in figure.marks if mark not in outcome.clears]
        figure.heal(outcome.heals)
        if turncoats and figure.id not in lost:
            _go_over(battle, figure, turncoats)
        if isinstance(book, Chart):
            attitudes.learn(figure, book, roll.situation, ruling, battle.fight)
        elif isinstance(book, Score) and book.passes and not failed:
            figure.passes = figure.passes | {roll.book: figure.passes.get(roll.book, 0) + 1}

    real, changes = bool(battle.check.typed.get(number)), effects(figures, change)
    changes += cleared_from_the_fallen(battle, figures, outcome.clears)
    draft.add(ev.Ruled(number, roll, ruling, real, tuple(lost), effects=changes))


def _is_alone(battle: Battle, side: int) -> bool:
    return all(battle.home(figure) == side for figure in battle.figures.values())


def _missed_by(book: Rulebook, ruling: Ruling) -> int:
    """At least 1, as for a failure that took no dice."""
    if not isinstance(book, Score) or ruling.verdict.target is None:
        return 1
    return max(book.missed_by(sum(ruling.throws[0].faces), ruling.verdict.target), 1)


def _turncoats(draft: Draft, side: int) -> int:
    """The band that those who leave this side join: the caller's, or else its enemy's."""
    call = draft.battle.check.call
    return draft.band_named(call.by if call else draft.enemy_of(side), TURNCOATS)


def _go_over(battle: Battle, figure: Figure, band: int) -> None:
    side = battle.bands[band].side
    if figure.role == "leader":
        figure.left_leading = figure.side
    figure.left_band = None if side == battle.home(figure) else figure.left_band or figure.band
    figure.side, figure.band, figure.role, figure.commander = side, band, "troop", None
    figure.terms = None
