"""Telling each device when its battle has moved on.

A WebSocket, because a browser allows only six event streams to one server, and then blocks every
other request. One watcher serves them all. The server tells it of its own changes, and it notices
the terminal's by the store's size and time.
"""

import asyncio
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from morale.base.refusal import Refusal

_GLANCE_EVERY = 0.1
_SPEAK_EVERY = 1  # even with no news, so that a device can tell a dead line from a quiet one
_LOOK_EVERY = 10  # however the file looks, since some disks keep its time only roughly

News = dict[str, int | str]


class _Link:
    """The devices that have one key, for one battle."""

    def __init__(self, look: Callable[[], tuple[int, int]]) -> None:
        self._look = look
        self.news: News = {}
        self.devices: set[asyncio.Event] = set()

    def look(self) -> News:
        try:
            return dict(zip(("battle", "entries"), self._look(), strict=True))
        except Refusal as refusal:
            return {"error": str(refusal)}

    def wake(self) -> None:
        for device in self.devices:
            device.set()


class Watcher:
    def __init__(self, store: Path) -> None:
        self._store, self._changed = store, asyncio.Event()
        self._links: dict[Hashable, _Link] = {}
        self._task: asyncio.Task[None] | None = None

    def changed(self) -> None:
        self._changed.set()

    async def tell(
        self, socket: WebSocket, who: Hashable, look: Callable[[], tuple[int, int]]
    ) -> None:
        await socket.accept()
        link, woken = self._links.setdefault(who, _Link(look)), asyncio.Event()
        link.devices.add(woken)
        link.news = {}  # so that all are told afresh, this one among them
        self.changed()
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._watch())
        speaking = asyncio.create_task(_speak(socket, link, woken))
        try:
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            speaking.cancel()
            link.devices.remove(woken)
            if not link.devices:
                del self._links[who]

    async def _watch(self) -> None:
        seen, looked, spoke = None, 0.0, 0.0
        while self._links:
            stamp, now = self._stamp(), time.monotonic()
            if self._changed.is_set() or stamp != seen or now - looked > _LOOK_EVERY:
                self._changed.clear()
                seen, looked, links = stamp, now, list(self._links.values())
                found = await run_in_threadpool(list, map(_Link.look, links))
                for link, news in zip(links, found, strict=True):
                    if news != link.news:
                        link.news = news
                        link.wake()
            if now - spoke > _SPEAK_EVERY:
                spoke = now
                for link in self._links.values():
                    link.wake()
            with suppress(TimeoutError):
                async with asyncio.timeout(_GLANCE_EVERY):
                    await self._changed.wait()

    def _stamp(self) -> object:
        """The file is not opened here: closing it would let go of SQLite's locks."""
        with suppress(OSError):
            found = self._store.stat()
            return found.st_mtime_ns, found.st_size, found.st_ino
        return None


async def _speak(socket: WebSocket, link: _Link, woken: asyncio.Event) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while await woken.wait():
            woken.clear()
            if news := link.news:
                await socket.send_json(news)
            if "error" in news:
                return await socket.close()
