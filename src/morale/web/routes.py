"""Every address, and the one function that answers a request for any of them."""

from collections.abc import Callable, Hashable

from morale.base import limits
from morale.base.refusal import Forbidden, Illegal, Invalid, Overtaken, Refusal, StoreTrouble
from morale.battle.seats import HOST
from morale.referee.keys import Deleted
from morale.web import api, board, lobby, sheets
from morale.web.render import render
from morale.web.request import Busy, NoKey, Request, Response, Site, admit

ACTION_BYTES = 256_000
UPLOAD_BYTES = limits.ROSTER_BYTES * 3 // 2  # a file travels as base64

Endpoint = Callable[[Request], object]
"""Whatever it returns that is not a response goes out as JSON."""

_PAGES: dict[str, Endpoint] = {"/": lobby.front, "/new": lobby.new, "/card": lobby.card}
_UPLOADS: dict[str, Endpoint] = {
    "/api/battles": api.new_battle,
    "/api/add": api.add,
    "/api/options": api.set_options,
    "/api/import": api.restore,
    "/part/reading": lobby.reading,
    "/part/bestiary": lobby.bestiary,
}
FORECASTS = ("/api/advise", "/api/simulate", "/part/advice", "/part/forecast")
_ENDPOINTS: dict[str, dict[str, Endpoint]] = {
    "GET": {
        **_PAGES,
        "/api/status": api.status,
        "/api/log": api.log,
        "/api/odds": api.odds,
        "/api/advise": api.advise,
        "/api/simulate": api.simulate,
        "/api/export": api.export,
        "/api/export-all": api.export_all,
        "/api/version": api.version,
        "/api/seats": api.seats,
        "/api/battles": api.battles,
        "/part/board": board.board,
        "/part/quick": lobby.quick,
        **{f"/part/{sheet.__name__}": sheet for sheet in sheets.SHEETS},
    },
    "POST": {
        **_UPLOADS,
        "/api/act": api.act,
        "/api/roll": api.roll,
        "/api/seats": api.replace_seats,
        "/api/rename": api.rename,
        "/api/delete": api.delete,
        "/part/ruling": lobby.ruling,
    },
}


class NotFound(Invalid):
    """Nothing answers at that address."""


class TooLarge(Invalid):
    """The request's body is past the limit."""


_STATUS = {
    NoKey: 401,
    Forbidden: 403,
    NotFound: 404,
    Illegal: 409,
    Overtaken: 409,
    Deleted: 410,
    TooLarge: 413,
    StoreTrouble: 503,
    Busy: 429,
}


def respond(site: Site, method: str, path: str, query: str, key: str, body: bytes) -> Response:
    request = None
    try:
        if not (endpoint := _ENDPOINTS.get(method, {}).get(path)):
            raise NotFound(f"Nothing here answers a {method} to that address.")
        request = admit(site, method, query, key)
        need_within(len(body), _most_bytes(request, path))
        request.body = body
        result = endpoint(request)
    except Refusal as refusal:
        way_on = request.link(battle=None) if request and request.seat == HOST else None
        return refused(refusal, path, "?" if site.pocket else way_on)
    return result if isinstance(result, Response) else Response.json(result)


def forecast_state(site: Site, path: str, query: str, key: str) -> Hashable:
    """All that a forecast's answer rests on, so that like requests can share one."""
    request = admit(site, "GET", query, key)
    asked = [request.get(name, "-") for name in ("side", "pay", "policy", "battles")]
    return path, request.seat, site.store.version(request.battle), *asked


def most_bytes(site: Site, path: str, query: str, key: str) -> int:
    """How long a body this key may send, for a caller that has yet to read it."""
    return _most_bytes(admit(site, "POST", query, key), path)


def _most_bytes(request: Request, path: str) -> int:
    return UPLOAD_BYTES if path in _UPLOADS and not request.seat.only_watches else ACTION_BYTES


def need_within(size: int, most: int) -> None:
    if size > most:
        raise TooLarge(f"This is too large: a request here can be at most {most:,} bytes.")


def refused(refusal: Refusal, path: str, way_on: str | None = None) -> Response:
    status = _STATUS.get(type(refusal), 400)
    if path in _PAGES:
        return Response.html(render("refused.html", message=str(refusal), way_on=way_on), status)
    where = {"field": refusal.field, "row": refusal.row, "cause": refusal.cause}
    return Response.json({"error": str(refusal)} | (where if refusal.field else {}), status)
