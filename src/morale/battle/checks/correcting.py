"""Mending real dice of the latest check. Only the rulings that rested on them are made again."""

from collections import deque

from msgspec.structs import asdict

from morale.base.refusal import Forbidden, Illegal, Invalid
from morale.battle import events as ev
from morale.battle.actions import Answer, Correct
from morale.battle.checks.rolling import as_shown, roll_on
from morale.battle.checks.waiting import play_roll, who
from morale.battle.draft import Draft, effects
from morale.battle.figure import Figure
from morale.battle.log import Log
from morale.battle.naming import find, name_ranges
from morale.battle.seats import HOST, Seat
from morale.battle.state import Battle
from morale.rules.steps import Face, Ruling, Waiting


def mendable(log: Log, seat: Seat) -> set[int]:
    """The rolls whose real dice this seat may still change."""
    entries = log.latest_check()
    if seat.only_watches or not all(entry.answers for entry in entries[1:]):
        return set()
    typists: dict[int, set[int | None]] = {}
    for entry in entries:
        for event in entry.events:
            if isinstance(event, ev.Corrected) or (isinstance(event, ev.Rolled) and event.real):
                typists.setdefault(event.number, set()).add(entry.side)
    return {number for number, sides in typists.items() if seat == HOST or sides == {seat.side}}


def correct(draft: Draft, action: Correct) -> None:
    battle, draft.answers = draft.battle, True
    figures = find(battle, action.figures)
    numbers = _rolls_of(draft, figures, action.roll)
    if action.die is None:
        dealt = _deal(battle, numbers, action.dice)
    else:
        dealt = {numbers[0]: _with_one_changed(battle, numbers[0], action.die, action.dice)}
    given = {id for number in dealt for id in battle.check.rolls[number].figures}
    missed = {figure.id for figure in figures} - given
    for roll in (battle.check.rolls[number] for number in numbers):
        if missed.intersection(roll.figures):
            raise Invalid(f"Too few dice: there are none for {who(battle, roll)}.", "dice")
    earlier = {number: ruled.ruling for number, ruled in battle.check.ruled.items()}
    for number, faces in dealt.items():
        _replace_faces(draft, number, faces)
    if not draft.events:
        raise Illegal("Those are the dice that were entered, so there is nothing to mend.")
    roll_on(draft, Answer(), earlier=earlier)


def _rolls_of(draft: Draft, figures: list[Figure], only: int | None) -> list[int]:
    check, ids = draft.battle.check, {figure.id for figure in figures}
    theirs = [n for n, r in enumerate(check.rolls) if only in (None, n) and ids & set(r.figures)]
    names = name_ranges(figure.name for figure in figures)
    if not (real := [number for number in theirs if check.typed.get(number)]):
        raise Illegal(f"{names}: no real dice in the latest check. Only those can be mended.")
    if not mendable(draft.log, HOST):
        raise Illegal("Play has moved on since that check. Undo back to it, or set the figure.")
    if not set(real) <= mendable(draft.log, draft.seat):
        raise Forbidden("Only whoever entered those dice, or the host, can mend them.")
    return real


def _deal(battle: Battle, numbers: list[int], dice: list[Face]) -> dict[int, tuple[Face, ...]]:
    """Each roll in turn takes what it needs. The last may be left wanting a further throw."""
    if not dice:
        raise Invalid("Give the faces that the dice really showed.", "dice")
    typed, dealt = deque(dice), {}
    for number in numbers:
        if typed:
            dealt[number], result = _take(battle, number, typed)
            if isinstance(result, Waiting) and result.shown and number in battle.check.ruled:
                raise Invalid(f"Give all of the {result.need}, or their total, as in =5.", "dice")
    if typed:
        raise Invalid(f"Too many dice: that takes {len(dice) - len(typed)}.", "dice")
    return dealt


def _with_one_changed(battle: Battle, number: int, die: int, dice: list[Face]) -> tuple[Face, ...]:
    """Any later dice that the new face has no use for are dropped."""
    faces = battle.check.faces[number][: battle.check.typed[number]]
    if die >= len(faces) or len(dice) != 1:
        raise Invalid("Give one face, for one of the real dice of that roll.", "dice")
    return _take(battle, number, deque([*faces[:die], *dice, *faces[die + 1 :]]))[0]


def _take(
    battle: Battle, number: int, typed: deque[Face]
) -> tuple[tuple[Face, ...], Ruling | Waiting]:
    """The faces that the roll takes from those typed. Any of the computer's stay as they are."""
    check = battle.check
    taken: list[Face] = []
    by_computer = deque(check.faces[number][check.typed[number] :])
    most = check.typed[number] if by_computer else len(typed)

    def die(sides: int) -> Face | None:
        if typed and len(taken) < most:
            taken.append(face := as_shown(typed.popleft(), sides))
            return face
        return by_computer.popleft() if by_computer and len(taken) == most else None

    result = play_roll(battle, check.rolls[number], die)
    return tuple(taken), result


def _replace_faces(draft: Draft, number: int, faces: tuple[Face, ...]) -> None:
    """Void the roll's ruling, and any later one on the same figures, which may not now be due."""
    battle, check = draft.battle, draft.battle.check
    if faces == (was := check.faces[number][: check.typed[number]]):
        return
    touched, voids = set(check.rolls[number].figures), []
    before: dict[int, Figure] = {}
    for later in range(number, len(check.rolls)):
        if touched.intersection(figures := check.rolls[later].figures):
            touched.update(figures)
            if later in check.ruled:
                voids.append(later)
                before = {figure.id: figure for figure in check.before[later]} | before

    def put_back(figure: Figure) -> None:
        for key, value in asdict(before[figure.id]).items():
            setattr(figure, key, value)

    roll, undone = check.rolls[number], effects(battle.these(before), put_back)
    draft.add(ev.Corrected(number, roll.figures, was, faces, tuple(voids), effects=undone))
