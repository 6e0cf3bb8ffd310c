"""The sheets that slide up over the battle: a figure, the call, advice, seats and the rest."""

from collections.abc import Collection
from typing import get_args

import segno
from starlette.responses import Response

from morale import text
from morale.battle import checks, columns
from morale.battle.conditions import uncounted
from morale.battle.due import due, follows
from morale.battle.figure import Figure
from morale.battle.naming import find, find_side
from morale.battle.state import Battle
from morale.referee import call_odds
from morale.refusal import Illegal
from morale.report.status import shown
from morale.report.story import story
from morale.rules.book import Role
from morale.web import api
from morale.web.visit import Visit

_LOG_PAGE = 100


def _checking(battle: Battle, kinds: Collection[str], chosen: list[Figure]) -> dict[str, object]:
    """What a check's form offers: only the facts that could matter to it."""
    table, books = battle.books.table, [book for book in battle.books if book.kind in kinds]
    facts = {
        name: words
        for name, words in uncounted(battle, books).items()
        if name not in table.follow_ups or any(follows(table, figure, name) for figure in chosen)
    }
    return {"books": battle.books, "facts": facts, "scored": battle.books.score in books}


def figures(visit: Visit) -> Response:
    """One figure, a band or a side."""
    battle, query = visit.referee().load().battle, visit.query
    if "id" in query:
        chosen = find(battle, [text.whole(query["id"])])
    else:
        own = battle.sides()[find_side(battle, query.get("side", ""))]
        chosen = [figure for figure in own if query.get("band", figure.band) == figure.band]
    if not chosen:
        raise Illegal("Nobody is left there.")
    rows, side = (
        [columns.cells(figure) | {"state": figure.state} for figure in chosen],
        chosen[0].side,
    )
    seen = [shown(figure, battle.books, battle.turn) for figure in chosen]
    scored = any(figure.score is not None for figure in seen)
    whole_side = "id" not in query and "band" not in query
    return visit.page(
        "figures.html",
        title=chosen[0].name if "id" in query else query.get("band", side),
        figures=seen,
        busy=battle.check.open,
        cells={
            key: cell if all(r[key] == cell for r in rows) else "" for key, cell in rows[0].items()
        },
        choices=columns.choices(battle.books),
        callable=whole_side and side != visit.seat.side and checks.can_be_called(battle, side),
        sides=list(battle.sides()),
        **_checking(battle, ["table", "score"] if scored else ["table"], chosen),
    )


def check(visit: Visit) -> Response:
    battle = visit.referee().load().battle
    kinds = {each.kind for each in due(battle) if visit.seat.runs(each.figure.side)}
    return visit.page("check.html", **_checking(battle, kinds, []))


def call(visit: Visit) -> Response:
    battle = visit.referee().load().battle
    side = find_side(battle, visit.query.get("side", ""))
    return visit.page(
        "call.html",
        side=side,
        odds=call_odds(battle, side),
        callers=[name for name in battle.sides() if name != side and visit.seat.runs(name)],
        facts=uncounted(battle, [battle.books.chart]),
    )


def advice(visit: Visit) -> Response:
    turn = visit.referee().load().battle.turn
    fixed = [f"turn-{turn + n}" if turn + n else "contact" for n in range(3)]
    policies = ["best", *fixed, "outnumbered", "half", "never"]
    return visit.page("advice.html", advice=api.advise(visit), policies=policies)


def forecast(visit: Visit) -> Response:
    return visit.page("forecast.html", forecast=api.simulate(visit))


def log(visit: Visit) -> Response:
    whole = visit.referee().load()
    end = text.whole(visit.query.get("end", str(len(whole.entries))), 1, 10**9)
    start = max(end - _LOG_PAGE + 1, 1)
    return visit.page("log.html", told=story(whole, start, end)[::-1], earlier=start - 1)


def seats(visit: Visit) -> Response:
    asked = visit.query.get("origin")
    origin = asked if asked and asked in visit.origins else visit.origins[0]
    links = [*api.links(visit, origin), {"title": "Host", "url": origin + visit.link(battle=None)}]
    for link in links:
        code = segno.make(link["url"], micro=False)
        link["qr"] = code.svg_inline(omitsize=True, light="#fff", border=3)
    return visit.page("seats.html", links=links, origin=origin)


def menu(visit: Visit) -> Response:
    return visit.page("menu.html", now=visit.referee().status())


def add(visit: Visit) -> Response:
    battle = visit.referee().load().battle
    sides = [side for side in battle.sides() if visit.seat.runs(side)]
    return visit.page("add.html", sides=sides, roles=get_args(Role))


SHEETS = (figures, check, call, advice, forecast, log, seats, menu, add)
