"""The sheets that slide up over the battle: a figure, the call, advice, seats and the rest."""

from typing import get_args

import segno

from morale.base import text
from morale.report import offers
from morale.report.chances import call_odds
from morale.report.status import SideStatus, Status, status
from morale.report.story import story
from morale.rules import shelf
from morale.rules.book import Role
from morale.web import api
from morale.web.request import Request, Response

_LOG_PAGE = 100


def _side(now: Status, words: str) -> SideStatus:
    sides = {side.name: side for side in now.sides}
    return sides[text.one_of("side", words, sides)]


def figures(request: Request) -> Response:
    """One figure, a band or a side."""
    view, now = request.view, status(request.view)
    side = None if "id" in request.query else _side(now, request.get("side"))
    if side:
        own = (figure for figure in now.figures if figure.side == side.name)
        chosen = [figure for figure in own if request.get("band", figure.band) == figure.band]
    else:
        chosen = [figure for figure in now.figures if figure.id == text.whole(request.get("id"))]
    ids = [figure.id for figure in chosen]
    cells = offers.shared_cells(view, ids)
    return request.page(
        "figures.html",
        now=now,
        title=request.get("band", side.name) if side else chosen[0].name,
        figures=chosen,
        cells=cells,
        choices=offers.choices(view),
        callable=side
        and "band" not in request.query
        and side.hirelings
        and side.name != request.side,
        books=offers.rulebooks(view),
        offer=offers.check_on_request(view, ids),
    )


def check(request: Request) -> Response:
    return request.page("check.html", offer=offers.check_due(request.view))


def call(request: Request) -> Response:
    now = status(request.view)
    side = _side(now, request.get("side")).name
    return request.page(
        "call.html",
        side=side,
        odds=call_odds(request.view, side),
        callers=[each.name for each in now.sides if each.name != side and request.runs(each.name)],
        facts=offers.call_facts(request.view),
    )


def advice(request: Request) -> Response:
    turn = request.referee.status().turn
    fixed = [f"turn-{turn + n}" if turn + n else "contact" for n in range(3)]
    policies = ["best", *fixed, "outnumbered", "half", "never"]
    return request.page("advice.html", advice=api.advise(request), policies=policies)


def forecast(request: Request) -> Response:
    return request.page("forecast.html", forecast=api.simulate(request))


def log(request: Request) -> Response:
    end = text.whole(request.get("end", str(request.view.entries)), 1, 10**9)
    start = max(end - _LOG_PAGE + 1, 1)
    return request.page("log.html", told=story(request.view, start, end)[::-1], earlier=start - 1)


def seats(request: Request) -> Response:
    origins = request.site.origins
    origin = request.get("origin") if request.get("origin") in origins else origins[0]
    host = {"title": "Host", "url": origin + request.link(battle=None)}
    links = [*api.links(request, origin), host]
    for link in links:
        code = segno.make(link["url"], micro=False)
        link["qr"] = code.svg_inline(omitsize=True, light="#fff", border=3)
    return request.page("seats.html", links=links, origin=origin)


def menu(request: Request) -> Response:
    now = request.referee.status()
    others = [shelf.built_in(name) for name in shelf.BUILT_IN if name not in now.rules]
    return request.page("menu.html", now=now, others=others)


def add(request: Request) -> Response:
    sides = [side.name for side in request.referee.status().sides if request.runs(side.name)]
    return request.page("add.html", sides=sides, roles=get_args(Role))


SHEETS = (figures, check, call, advice, forecast, log, seats, menu, add)
