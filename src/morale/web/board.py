"""The battle, as one seat sees it."""

from collections.abc import Callable
from itertools import groupby
from typing import Any, NamedTuple

from starlette.responses import Response

from morale.battle import events as ev
from morale.battle.log import Log
from morale.battle.seats import VIEW
from morale.battle.sitting import pending
from morale.referee import call_odds
from morale.refusal import Refusal
from morale.report import rulings
from morale.report.status import FigureStatus, by_band, due_groups, status
from morale.report.story import story
from morale.rules.steps import Pick
from morale.web.visit import Visit

_CALLS_SHOWN = 4  # each side's own sheet has its call too
_RECENT = 6


class Group(NamedTuple):
    band: str | None  # None for a run of bands of one, which need no heading
    figures: list[FigureStatus]


def board(visit: Visit) -> Response:
    return visit.page("board.html", **scene(visit))


def scene(visit: Visit) -> dict[str, Any]:
    referee, seat = visit.referee(), visit.seat
    log = referee.load()
    battle = log.battle
    now = status(referee.name, len(log.entries), battle)
    bands, asked = by_band(now.figures), pending(battle)
    sides = sorted(now.sides, key=lambda side: side.name != seat.side)
    to_call = [
        side.name for side in reversed(sides) if side.hirelings and not (asked or now.ending)
    ]
    need = asked.waiting.need if asked else None
    return {
        "now": now,
        "plays": seat != VIEW,
        "sides": [(side, _groups(bands.get(side.name, {}))) for side in sides],
        "due": due_groups(now.due),
        "mine": any(seat.runs(each.side) for each in now.due),
        "call": battle.check.call,
        "answers": asked
        and (
            seat.picks(battle, asked.case, need)
            if isinstance(need, Pick)
            else seat.runs(asked.case.side)
        ),
        "rulings": rulings.latest(battle) if asked or _ruled_this_turn(log) else [],
        "check": _opening(log),
        "calls": [(side, call_odds(battle, side)) for side in to_call[:_CALLS_SHOWN]],
        "recent": story(log, len(log.entries) - _RECENT + 1)[::-1],
        "can_undo": _can(lambda: log.to_undo(seat)),
        "can_undo_die": _can(lambda: log.to_undo(seat, die=True)),
        "can_redo": _can(lambda: log.to_redo(seat)),
    }


def _groups(bands: dict[str, list[FigureStatus]]) -> list[Group]:
    groups = []
    for alone, run in groupby(bands.items(), key=lambda b: [b[0]] == [f.name for f in b[1]]):
        if alone:
            groups.append(Group(None, [figures[0] for _, figures in run]))
        else:
            groups += [Group(*band) for band in run]
    return groups


def _ruled_this_turn(log: Log) -> bool:
    for entry in reversed(log.done):
        if kinds := {type(event) for event in entry.events} & {ev.Ruled, ev.Turned}:
            return ev.Ruled in kinds
    return False


def _opening(log: Log) -> int:
    """The entry that opened the latest check, so that a device can tell a new one."""
    opened = (e.number for e in reversed(log.done) if ev.Opened in map(type, e.events))
    return next(opened, 0)


def _can(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except Refusal:
        return False
    return True
