"""The sheets that slide up over the battle: a figure, the call, advice, seats and the rest."""

from morale.base import text
from morale.base.refusal import Illegal
from morale.battle.naming import name_ranges
from morale.report import offers
from morale.report.chances import call_odds
from morale.report.shown import FigureStatus, SideStatus, Status
from morale.report.status import status
from morale.report.story import story
from morale.rules import shelf
from morale.web import api
from morale.web.games import band_fields
from morale.web.request import Request, Response

_LOG_PAGE = 100


def _side(now: Status, words: str) -> SideStatus:
    sides = {side.name: side for side in now.sides}
    return sides[text.one_of("side", words, sides)]


def _by_id(request: Request, now: Status) -> list[FigureStatus]:
    wanted = set(map(text.whole, request.get("id").split(",")))
    if not (chosen := [figure for figure in now.figures if figure.id in wanted]):
        raise Illegal("Nobody is left there.")
    return chosen


def _could_command(now: Status, side: str) -> list[FigureStatus]:
    """Those who lead already, and then the first of each band."""
    fighting = [f for f in now.figures if f.side == side and f.state == "fighting"]
    firsts = {figure.band: figure for figure in reversed(fighting)}
    return [f for f in fighting if f.leads] + [
        f for f in fighting if not f.leads and firsts[f.band] is f
    ]


def commander(request: Request) -> Response:
    now = status(request.view)
    chosen = _by_id(request, now)
    candidates = [f for f in _could_command(now, chosen[0].side) if chosen != [f]]
    return request.page("commander.html", now=now, figures=chosen, candidates=candidates)


def figures(request: Request) -> Response:
    """Some figures by their ids, a band or a side."""
    view, now = request.view, status(request.view)
    side = None if "id" in request.query else _side(now, request.get("side"))
    if side:
        own = (figure for figure in now.figures if figure.side == side.name)
        chosen = [figure for figure in own if request.get("band", figure.band) == figure.band]
    else:
        chosen = _by_id(request, now)
    if not chosen:
        raise Illegal("Nobody is left there.")
    ids = [figure.id for figure in chosen]
    may_have_some = side and view.is_partial and now.call and not side.called
    is_callable = side and "band" not in request.query and (side.hirelings or may_have_some)
    return request.page(
        "figures.html",
        now=now,
        title=request.get("band", side.name) if side else name_ranges(f.name for f in chosen),
        whole=bool(side),
        is_unit=now.by_units and ("band" in request.query or len(chosen) == 1),
        commanders=_could_command(now, chosen[0].side),
        rallied_marks=offers.rallied_marks(view),
        figures=chosen,
        owners=[s for s in dict.fromkeys(f.side for f in chosen) if not request.runs(s)],
        cells=offers.shared_cells(view, ids),
        choices=offers.choices(view),
        fields=band_fields(offers.rulebooks(view)),
        callable=is_callable and chosen[0].side != request.side and not view.seat.only_watches,
        offer=offers.check_for(view, ids),
        temptations=offers.temptations_for(view, ids),
    )


def check(request: Request) -> Response:
    now = status(request.view)
    return request.page("check.html", now=now, offer=offers.check_for(request.view, None))


def die(request: Request) -> Response:
    opened, roll, index = (text.whole(request.get(key)) for key in ("check", "roll", "die"))
    real = offers.real_die(request.view, opened, roll, index)
    return request.page("die.html", real=real, roll=roll, index=index, seen=request.view.entries)


def call(request: Request) -> Response:
    now = status(request.view)
    side = _side(now, request.get("side")).name
    return request.page(
        "call.html",
        side=side,
        seen=now.entries,
        secret=now.secret,
        odds=None if request.view.is_partial else call_odds(request.view, side),
        callers=[
            s.name for s in now.sides if s.name != side and s.figures and request.runs(s.name)
        ],
        facts=offers.call_facts(request.view),
    )


def _plans(request: Request) -> dict[str, str]:
    """The forecast's policies, in words that follow "calling"."""
    turn = status(request.view).turn
    return {
        f"turn-{turn}": "now",
        f"turn-{turn + 1}": "after one more turn",
        f"turn-{turn + 2}": "after two more turns",
        "outnumbered": "once they are outnumbered",
        "half": "once they are down to half",
        "best": "at the best moment",
        "never": "never",
    }


def advice(request: Request) -> Response:
    return request.page("advice.html", advice=api.advise(request), plans=_plans(request))


def forecast(request: Request) -> Response:
    return request.page("forecast.html", forecast=api.simulate(request), plans=_plans(request))


def log(request: Request) -> Response:
    end = text.whole(request.get("end", str(request.view.entries)), 1, 10**9)
    start = max(end - _LOG_PAGE + 1, 1)
    told, fights = story(request.view, start, end)[::-1], request.view.battle.fight
    return request.page("log.html", told=told, earlier=start - 1, fights=fights)


def seats(request: Request) -> Response:
    if request.site.pocket:
        return request.page("several.html")
    import segno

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
    return request.page("menu.html", now=now, books=offers.rulebooks(request.view), others=others)


def add(request: Request) -> Response:
    now, fields = status(request.view), band_fields(offers.rulebooks(request.view))
    sides = dict.fromkeys([*(side.name for side in now.sides), now.opponent])
    own = [side for side in sides if side and request.runs(side)]
    first = request.get("side") or request.side or request.view.usual_side or ""
    return request.page("add.html", sides=own, fields=fields, starting=[first])


def onward(request: Request) -> Response:
    now = status(request.view)
    sides = [side for side in now.sides if side.figures]
    others = [side for side in sides if side.name != now.opponent]
    likely = max(others, key=lambda s: (s.name == request.side, s.in_the_fight), default=None)
    return request.page("onward.html", now=now, sides=sides, likely=likely)


SHEETS = (figures, commander, check, die, call, advice, forecast, log, seats, menu, add, onward)
