"""Every address that the server answers."""

import mimetypes

from starlette.applications import Starlette
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from morale.store import Store
from morale.web import api, board, live, lobby, sheets
from morale.web.visit import UPLOAD_BYTES, gate

_GET = {
    "/": lobby.front,
    "/new": lobby.new,
    "/card": lobby.card,
    "/api/status": api.status,
    "/api/log": api.log,
    "/api/odds": api.odds,
    "/api/advise": api.advise,
    "/api/simulate": api.simulate,
    "/api/export": api.export,
    "/api/seats": api.seats,
    "/api/battles": api.battles,
    "/part/board": board.board,
    "/part/quick": lobby.quick,
    **{f"/part/{sheet.__name__}": sheet for sheet in sheets.SHEETS},
}
_POST = {
    "/api/act": api.act,
    "/api/seats": api.replace_seats,
    "/api/delete": api.delete,
    "/part/ruling": lobby.ruling,
}
_UPLOADS = {
    "/api/battles": api.new_battle,
    "/api/add": api.add,
    "/api/import": api.restore,
    "/part/reading": lobby.reading,
}


def build(store: Store, origins: list[str]) -> Starlette:
    # Windows takes these from its registry, where other programs change them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    routes: list[BaseRoute] = [
        *(Route(path, gate(handle)) for path, handle in _GET.items()),
        *(Route(path, gate(handle), methods=["POST"]) for path, handle in _POST.items()),
        *(Route(p, gate(handle, UPLOAD_BYTES), methods=["POST"]) for p, handle in _UPLOADS.items()),
        WebSocketRoute("/api/live", live.live),
        Mount("/static", StaticFiles(packages=[("morale.web", "static")])),
    ]
    app = Starlette(routes=routes)
    app.state.store, app.state.origins = store, origins
    return app
