"""A morale referee for tabletop role-playing games and wargames."""

from importlib import import_module
from typing import TYPE_CHECKING

from morale.refusal import Ambiguous, Forbidden, Illegal, Invalid, Refusal, StoreTrouble

if TYPE_CHECKING:
    from morale.api import import_battle, new_battle, odds, open_battle, roll
    from morale.referee import Referee, Report
    from morale.roster.sources import SAMPLE

__version__ = "0.1.0"
__all__ = [
    "SAMPLE",
    "Ambiguous",
    "Forbidden",
    "Illegal",
    "Invalid",
    "Referee",
    "Refusal",
    "Report",
    "StoreTrouble",
    "import_battle",
    "new_battle",
    "odds",
    "open_battle",
    "roll",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The API loads on first use, so that each command imports only what it needs."""
        if name not in __all__:
            raise AttributeError(f"module 'morale' has no attribute {name!r}")
        return getattr(
            import_module("morale.roster.sources" if name == "SAMPLE" else "morale.api"), name
        )
