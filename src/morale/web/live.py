"""Telling each device when its battle has moved on.

A WebSocket, because a browser allows only six event streams to one server, and then blocks every
other request. It watches the store, so a change from the terminal shows like any other.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from morale.base.refusal import Refusal

_LOOK_EVERY = 0.08
_SPEAK_EVERY = 1  # even with no news, so that a device can tell a dead line from a quiet one


async def tell(socket: WebSocket, look: Callable[[], tuple[int, int]]) -> None:
    await socket.accept()
    told, when = None, 0.0
    with suppress(WebSocketDisconnect):
        while True:
            try:
                version = await run_in_threadpool(look)
            except Refusal as refusal:
                await socket.send_json({"error": str(refusal)})
                return await socket.close()
            if version != told or time.monotonic() - when > _SPEAK_EVERY:
                told, when = version, time.monotonic()
                await socket.send_json({"battle": version[0], "entries": version[1]})
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_EVERY):
                    while (await socket.receive())["type"] != "websocket.disconnect":
                        pass
                    return
