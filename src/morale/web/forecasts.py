"""Forecasts wait their turn on one thread, so that they never crowd out play."""

import asyncio
import threading
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from morale.forecast.progress import watching
from morale.web.request import Busy, Response

MOST_WAITING = 6  # different forecasts, the one under way among them
_MOST_KEPT = 32
_LONGEST_PAUSE = 0.04


class _Unwanted(Exception):
    """Nobody waits for this forecast any more."""


class _Job:
    def __init__(self) -> None:
        self.waiting, self.done = 0, 0.0
        self.task: asyncio.Task[Response]


class Forecasts:
    def __init__(self) -> None:
        self._jobs: dict[Hashable, _Job] = {}
        self._kept: OrderedDict[Hashable, Response] = OrderedDict()
        self._turn = asyncio.Lock()
        self._taps, self._is_quiet = 0, threading.Event()
        self._is_quiet.set()

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        """Python runs one thread at a time, so a forecast pauses while play is being answered."""
        self._taps += 1
        self._is_quiet.clear()
        try:
            yield
        finally:
            self._taps -= 1
            if not self._taps:
                self._is_quiet.set()

    def progress(self, key: Hashable) -> float:
        return self._jobs[key].done if key in self._jobs else float(key in self._kept)

    async def answer(
        self, key: Hashable, work: Callable[[], Response], hung_up: Awaitable[object]
    ) -> Response | None:
        """Like requests share one answer. None if the caller hangs up first."""
        leaving = asyncio.ensure_future(hung_up)
        try:
            return self._kept.get(key) or await self._wait(key, work, leaving)
        finally:
            leaving.cancel()

    async def _wait(
        self, key: Hashable, work: Callable[[], Response], leaving: "asyncio.Future[object]"
    ) -> Response | None:
        if not (job := self._jobs.get(key)):
            if len(self._jobs) >= MOST_WAITING:
                raise Busy("The referee is busy with other forecasts. Ask again in a moment.")
            job = self._jobs[key] = _Job()
            job.task = asyncio.create_task(self._run(key, job, work))
        job.waiting += 1
        try:
            either: list[asyncio.Future[Any]] = [job.task, leaving]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            return job.task.result() if job.task.done() else None
        finally:
            job.waiting -= 1
            if not job.waiting:
                job.task.cancel()
                del self._jobs[key]

    async def _run(self, key: Hashable, job: _Job, work: Callable[[], Response]) -> Response:
        def note(done: float) -> None:
            if not job.waiting:
                raise _Unwanted
            job.done = done
            self._is_quiet.wait(_LONGEST_PAUSE)

        def in_a_thread() -> None:
            outcome: Response | Exception
            try:
                with watching(note):
                    outcome = work()
            except Exception as error:
                outcome = error
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(outcomes.put_nowait, outcome)

        loop, outcomes = asyncio.get_running_loop(), asyncio.Queue[Response | Exception]()
        async with self._turn:
            threading.Thread(target=in_a_thread, daemon=True).start()  # so that Ctrl-C ends it
            if isinstance(outcome := await outcomes.get(), Exception):
                raise outcome
        if outcome.status == 200:
            self._kept[key] = outcome
            if len(self._kept) > _MOST_KEPT:
                self._kept.popitem(last=False)
        return outcome
