"""The ways the referee says no. Each message names the cause and the cure."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Something was refused, and nothing was changed.

    A message names no option and no control, since every front end shows it. `field` says which
    input is at fault or is wanted, so that each can point to its own.
    """

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.cause, self.field = message, field  # the cause stays bare of any place put before it
        self.row: int | None = None  # of a form with several, from 1


class Invalid(Refusal):
    """It cannot be read: an unknown name, an impossible face, a broken file."""


class Ambiguous(Invalid):
    """It could mean more than one thing."""


class Illegal(Refusal):
    """It can be read, but makes no sense in the battle as it stands."""


class Overtaken(Illegal):
    """It was meant for the battle as it stood before someone else's action."""


class Forbidden(Refusal):
    """It is not this seat's to do."""


class StoreTrouble(Refusal):
    """The saved battles cannot be read or written."""


@contextmanager
def at(place: str, field: str | None = None, row: int | None = None) -> Iterator[None]:
    """Put the place in front of any refusal raised inside."""
    try:
        yield
    except Refusal as refusal:
        refusal.args = (f"{place}: {refusal}" if place else str(refusal),)
        refusal.field, refusal.row = refusal.field or field, refusal.row or row
        raise
