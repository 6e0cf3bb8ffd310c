"""A morale referee for tabletop role-playing games and wargames."""

from importlib import import_module
from typing import TYPE_CHECKING

from morale.base.refusal import Ambiguous, Forbidden, Illegal, Invalid, Refusal, StoreTrouble

if TYPE_CHECKING:
    from morale.referee.public import export_all, import_battle, new_battle, odds, open_battle, roll
    from morale.referee.referee import Referee
    from morale.referee.reports import Report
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
    "export_all",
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
        module = "morale.roster.sources" if name == "SAMPLE" else "morale.referee.public"
        return getattr(import_module(module), name)
