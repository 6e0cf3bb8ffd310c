"""Telling each device when its battle has moved on.

A WebSocket, because a browser allows only six event streams to one server, and then blocks every
other request. It watches the store, so a change from the terminal shows like any other.
"""

import asyncio
import time
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from morale.refusal import Refusal
from morale.web.visit import admit

_LOOK_EVERY = 0.08
_SPEAK_EVERY = 5  # even with no news, so that a device can tell a dead line from a quiet one


def _entries(socket: WebSocket) -> int:
    visit = admit(socket)  # each time, so that a replaced key stops working at once
    return visit.store.length(visit.battle)


async def live(socket: WebSocket) -> None:
    await socket.accept()
    told, when = None, 0.0
    with suppress(WebSocketDisconnect):
        while True:
            try:
                entries = await run_in_threadpool(_entries, socket)
            except Refusal as refusal:
                await socket.send_json({"error": str(refusal)})
                return await socket.close()
            if entries != told or time.monotonic() - when > _SPEAK_EVERY:
                told, when = entries, time.monotonic()
                await socket.send_json({"entries": entries})
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_EVERY):
                    while (await socket.receive())["type"] != "websocket.disconnect":
                        pass
                    return
