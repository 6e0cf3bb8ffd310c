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


def _pulse(socket: WebSocket) -> tuple[int, int]:
    visit = admit(socket)  # each time, so that a replaced key stops working at once
    return visit.store.pulse(visit.battle)


async def live(socket: WebSocket) -> None:
    await socket.accept()
    told, when = None, 0.0
    with suppress(WebSocketDisconnect):
        while True:
            try:
                pulse = await run_in_threadpool(_pulse, socket)
            except Refusal as refusal:
                await socket.send_json({"error": str(refusal)})
                return await socket.close()
            if pulse != told or time.monotonic() - when > _SPEAK_EVERY:
                told, when = pulse, time.monotonic()
                await socket.send_json({"battle": pulse[0], "entries": pulse[1]})
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_EVERY):
                    while (await socket.receive())["type"] != "websocket.disconnect":
                        pass
                    return
