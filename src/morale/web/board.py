"""The battle, as one seat sees it."""

from itertools import groupby
from typing import Any, NamedTuple

from morale.report import offers, rulings
from morale.report.chances import call_odds
from morale.report.grouping import by_band, due_groups, units, without_commanders
from morale.report.question import rolls_ahead
from morale.report.shown import FigureStatus
from morale.report.status import status
from morale.report.story import story
from morale.web.request import Request, Response

_CALLS_SHOWN = 4  # each side's own sheet has its call too
_RECENT = 6
_OWN_ACTIONS = 20  # so that a device knows a tap has acted, even if the answer to it was lost


class Group(NamedTuple):
    band: str | None  # None for a run of bands of one, which need no heading
    figures: list[FigureStatus]


def board(request: Request) -> Response:
    return request.page("board.html", **scene(request))


def scene(request: Request) -> dict[str, Any]:
    view = request.view
    now, check = status(view), offers.latest_check(view)
    bands = by_band(now.figures)
    sides = sorted(now.sides, key=lambda side: side.name != request.side)
    to_call = [side.name for side in reversed(sides) if side.hirelings and not view.is_partial]
    return {
        "now": now,
        "view": view,
        "plays": not view.seat.only_watches,
        "sides": [(side, _groups(bands.get(side.name, {}))) for side in sides],
        "rates_of_pay": offers.has_rates_of_pay(view),
        "units": units(now.figures),
        "without_commanders": without_commanders(now.figures),
        "rallied_marks": offers.rallied_marks(view),
        "due": due_groups(now.due),
        "mine": any(request.runs(each.side) for each in now.due),
        "check": check,
        "ahead": rolls_ahead(view) if now.waiting and now.waiting.yours else [],
        "done": view.own_actions(_OWN_ACTIONS),
        "rulings": rulings.latest(view) if now.waiting or check.this_turn else [],
        "calls": [
            (side, call_odds(view, side))
            for side in to_call[:_CALLS_SHOWN]
            if not (now.waiting or now.ending)
        ],
        "recent": story(view, now.entries - _RECENT + 1)[::-1],
    }


def _groups(bands: dict[str, list[FigureStatus]]) -> list[Group]:
    groups = []
    for alone, run in groupby(bands.items(), key=lambda b: [b[0]] == [f.name for f in b[1]]):
        if alone:
            groups.append(Group(None, [figures[0] for _, figures in run]))
        else:
            groups += [Group(*band) for band in run]
    return groups
