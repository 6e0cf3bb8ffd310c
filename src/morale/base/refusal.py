"""The ways the referee says no. Each message names the cause and the cure."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Something was refused, and nothing was changed."""


class Invalid(Refusal):
    """It cannot be read: an unknown name, an impossible face, a broken file."""


class Ambiguous(Invalid):
    """It could mean more than one thing."""


class Illegal(Refusal):
    """It can be read, but makes no sense in the battle as it stands."""


class Forbidden(Refusal):
    """It is not this seat's to do."""


class StoreTrouble(Refusal):
    """The saved battles cannot be read or written."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put the place in front of any refusal raised inside."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"{place}: {refusal}") from None
