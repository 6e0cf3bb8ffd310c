"""The pocket app's worker, as the other caller of `routes.respond`."""

import gc
from collections.abc import Callable

from morale.forecast.progress import watching
from morale.referee.store import Store
from morale.web import routes
from morale.web.request import Site

_SITE = Site(Store(), [], pocket=True)

# In a browser, collecting garbage among all the code that has been loaded would stall a tap.
gc.freeze()
gc.set_threshold(50_000)


def answer(
    method: str, path: str, query: str, body: str, watcher: Callable[[float], None] | None = None
) -> tuple[int, str, dict[str, str], bytes]:
    """The status, any package to fetch before asking again, the headers and the body."""
    try:
        with watching(watcher or (lambda _: None)):
            reply = routes.respond(_SITE, method, path, query, "", body.encode(errors="replace"))
    except ModuleNotFoundError as error:
        return 503, (error.name or "").partition(".")[0], {}, b""
    return reply.status, "", {"Content-Type": reply.media_type} | reply.headers, reply.body
