"""Starlette, as one caller of `routes.respond`."""

import asyncio
import mimetypes
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from morale.base.refusal import Forbidden, Invalid, Refusal
from morale.referee.store import Store
from morale.web import routes
from morale.web.forecasts import Forecasts
from morale.web.live import Watcher
from morale.web.request import Response as Answer
from morale.web.request import Site, admit

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "connect-src 'self' ws:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_TELL_APART = ("authorization", "origin", "host")


def build(store: Store, origins: list[str]) -> Starlette:
    # Windows takes these from its registry, where other programs change them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")

    watcher, forecasts = Watcher(store.database.path), Forecasts()

    def arrival(connection: HTTPConnection) -> tuple[Site, str, str]:
        """The site as this visitor reached it, the query and the key."""
        headers = connection.headers
        here = headers.get("host", "")
        if "origin" in headers and headers["origin"].partition("://")[2] != here:
            raise Forbidden("A request from another site is refused.")
        key = headers.get("authorization", "").removeprefix("Bearer ")
        query = connection.scope["query_string"].decode(errors="replace")
        return Site(store, origins or [f"http://{here}"], bool(origins)), query, key

    async def endpoint(request: Request) -> Response:
        path, method, body = request.scope["path"], request.method.replace("HEAD", "GET"), b""
        try:
            site, query, key = arrival(request)
            if method == "POST":
                most = routes.ACTION_BYTES
                if int(request.headers.get("content-length", most + 1)) > most:
                    most = await run_in_threadpool(routes.most_bytes, site, path, query, key)
                body = await _body(request, most)
            respond = partial(routes.respond, site, method, path, query, key, body)
            if method == "GET" and path in routes.FORECASTS:
                state = await run_in_threadpool(routes.forecast_state, site, path, query, key)
                answer = await forecast(request, state, respond)
            else:
                with forecasts.giving_way():
                    answer = await run_in_threadpool(respond)
            if method == "POST":
                watcher.changed()
        except Refusal as refusal:
            answer = routes.refused(refusal, path)
        return Response(answer.body, answer.status, answer.headers | _HEADERS, answer.media_type)

    async def forecast(request: Request, state: Hashable, work: Callable[[], Answer]) -> Answer:
        if "progress" in request.query_params:
            return Answer.json({"progress": forecasts.progress(state)})
        with suppress(asyncio.CancelledError):  # by Ctrl-C, which is no fault
            if answer := await forecasts.answer(state, work, _hung_up(request)):
                return answer
        return Answer.json({"error": "The forecast was stopped."}, 503)

    async def watch(socket: WebSocket) -> None:
        def version() -> tuple[int, int]:
            site, query, key = arrival(socket)
            # Admitted each time, so that a replaced key stops working at once.
            return store.version(admit(site, "GET", query, key).battle)

        who = (socket.scope["query_string"], *map(socket.headers.get, _TELL_APART))
        await watcher.tell(socket, who, version)

    return Starlette(
        routes=[
            WebSocketRoute("/api/live", watch),
            Mount("/static", StaticFiles(packages=[("morale.web", "static")])),
            Route("/{path:path}", endpoint, methods=["GET", "POST"]),
        ]
    )


async def _hung_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def _body(request: Request, most: int) -> bytes:
    routes.need_within(int(request.headers.get("content-length", 0)), most)
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            routes.need_within(len(body), most)
    except ClientDisconnect:
        raise Invalid("The request was cut short.") from None
    return bytes(body)
