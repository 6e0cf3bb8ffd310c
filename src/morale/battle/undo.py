"""What undo and redo would take, and who may ask for it."""

from morale.base.refusal import Forbidden, Illegal
from morale.battle import events as ev
from morale.battle.log import Log
from morale.battle.seats import HOST, Seat


def to_undo(log: Log, seat: Seat, die: bool = False) -> tuple[int, ...]:
    """The newest action; a check goes back whole, but a correction goes alone."""
    if len(log.done) == 1:
        raise Illegal("There is nothing to undo.")
    start = len(log.done) - 1
    if die:
        last = log.done[-1].events[0]
        if not (log.battle.check.open and isinstance(last, ev.Rolled) and last.real):
            raise Illegal("There is no real die to take back.")
    alone = die or isinstance(log.done[-1].events[0], ev.Corrected)
    while not alone and start > 1 and log.done[start].answers:
        start -= 1
    return _allowed(log, log.done[start:], seat)


def to_redo(log: Log, seat: Seat) -> tuple[int, ...]:
    if not log.undone:
        raise Illegal("There is nothing to redo.")
    return _allowed(log, log.undone[-1], seat)


def _allowed(log: Log, entries: list[ev.Entry], seat: Seat) -> tuple[int, ...]:
    for entry in entries if seat != HOST else ():
        if any(isinstance(event, ev.Rolled | ev.Corrected | ev.Ruled) for event in entry.events):
            raise Forbidden("Only the host can undo or redo a roll.")
        if ev.Opened in map(type, entry.events):  # who is to roll tells something too
            seat.need_to_know(log.battle, "take back a check or a call")
        if Seat(entry.side) != seat:
            raise Forbidden("That was not your action. Whoever made it, or the host, can.")
    return tuple(entry.number for entry in entries)
