"""The saved battles, opened only by the commands that need them."""

from typing import TYPE_CHECKING

from morale.referee.referee import Referee, open_battle

if TYPE_CHECKING:
    from morale.referee.store import Store


def store() -> "Store":
    from morale.referee.store import Store

    return Store()


def referee(battle: str | None, seed: int | None = None) -> Referee:
    return open_battle(battle, store(), seed=seed)
