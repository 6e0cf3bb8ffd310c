"""How far a forecast has got. Whoever watches can stop it, by raising an exception."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_WATCHER: ContextVar[Callable[[float], None]] = ContextVar("watcher", default=lambda _: None)


def report(done: float) -> None:
    """From 0 to 1, of the part that is under way."""
    _WATCHER.get()(done)


@contextmanager
def watching(watcher: Callable[[float], None]) -> Iterator[None]:
    token = _WATCHER.set(watcher)
    try:
        yield
    finally:
        _WATCHER.reset(token)


@contextmanager
def part(start: float, end: float) -> Iterator[None]:
    """What is done inside takes the whole from `start` to `end`."""
    outer = _WATCHER.get()
    with watching(lambda done: outer(start + done * (end - start))):
        yield
