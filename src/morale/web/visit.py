"""The gate: every request shows its key, and becomes a visit from a seat."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import urlencode

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response

from morale import limits
from morale.battle.seats import HOST, VIEW, Seat
from morale.referee import Referee
from morale.refusal import Forbidden, Illegal, Invalid, Refusal, StoreTrouble
from morale.store import Store
from morale.text import folded
from morale.web.render import render

T = TypeVar("T")

ACTION_BYTES = 256_000
UPLOAD_BYTES = limits.ROSTER_BYTES * 3 // 2  # a file travels as base64

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "connect-src 'self' ws:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class NoKey(Forbidden):
    """The request has no key, or one that has been replaced."""


class TooLarge(Invalid):
    """The request's body is past the limit."""


_STATUS = {NoKey: 401, Forbidden: 403, Illegal: 409, TooLarge: 413, StoreTrouble: 503}


@dataclass
class Visit:
    store: Store
    key: str
    seat: Seat
    battle: str | None  # None for the host, when the request names no battle
    query: QueryParams
    origins: list[str]  # where phones can reach this server, or else where this visitor did
    shared: bool
    body: bytes = b""

    def referee(self) -> Referee:
        return Referee(self.store.find(self.battle), self.store, self.seat)

    def read(self, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(self.body, type=shape)
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            raise Invalid(f"The request cannot be read: {error}.") from None

    def link(self, path: str = "/", **query: object) -> str:
        values = {"key": self.key, "battle": self.battle if self.seat == HOST else None, **query}
        return f"{path}?{urlencode({k: v for k, v in values.items() if v is not None})}"

    def page(self, template: str, **values: object) -> Response:
        html = render(template, visit=self, seat=self.seat, host=self.seat == HOST, **values)
        return Response(html, media_type="text/html")


def admit(connection: HTTPConnection) -> Visit:
    headers, query, state = connection.headers, connection.query_params, connection.app.state
    here = headers.get("host", "")
    if "origin" in headers and headers["origin"].partition("://")[2] != here:
        raise Forbidden("A request from another site is refused.")
    key = headers.get("authorization", "").removeprefix("Bearer ")
    # A link can carry a key, but only a header, which no other site can set, may change things.
    if connection.scope.get("method", "GET") in ("GET", "HEAD"):
        key = key or query.get("key", "")
    if not (found := state.store.seat(key)):
        raise NoKey("This link has no key, or it has been replaced. Ask the host for a new link.")
    label, battle = found
    if battle and folded(query.get("battle") or battle) != folded(battle):
        raise Forbidden("This key is for another battle.")
    origins = state.origins or [f"http://{here}"]
    battle = battle or query.get("battle") or None
    return Visit(state.store, key, Seat(label), battle, query, origins, bool(state.origins))


def gate(
    handle: Callable[[Visit], object], most: int = ACTION_BYTES
) -> Callable[[Request], Awaitable[Response]]:
    """An endpoint. Whatever `handle` returns that is not a response goes out as JSON."""

    def answer(visit: Visit) -> Response:
        result = handle(visit)
        return result if isinstance(result, Response) else _json(result)

    async def endpoint(request: Request) -> Response:
        try:
            visit = await run_in_threadpool(admit, request)
            if request.method == "POST":
                visit.body = await _body(request, ACTION_BYTES if visit.seat == VIEW else most)
            response = await run_in_threadpool(answer, visit)
        except Refusal as refusal:
            status = _STATUS.get(type(refusal), 400)
            if "text/html" in request.headers.get("accept", ""):
                page = render("refused.html", message=str(refusal))
                response = Response(page, status, media_type="text/html")
            else:
                response = _json({"error": str(refusal)}, status)
        response.headers.update(_HEADERS)
        return response

    return endpoint


async def _body(request: Request, most: int) -> bytes:
    too_large = TooLarge(f"This is too large: a request here can be at most {most:,} bytes.")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise too_large
    except ClientDisconnect:
        raise Invalid("The request was cut short.") from None
    return bytes(body)


def _json(data: object, status: int = 200) -> Response:
    return Response(json.dumps(msgspec.to_builtins(data)), status, media_type="application/json")
