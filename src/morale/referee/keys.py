"""The seats' keys. They are kept apart from the log, out of reach of undo and export."""

import secrets
from collections.abc import Iterable

from morale.base.refusal import Invalid
from morale.battle.seats import HOST, SHARED_SCREEN, Seat
from morale.referee.store import Store

_LABELS = {HOST: "host", SHARED_SCREEN: "view"}


class Deleted(Invalid):
    """The battle that a link was for is no more."""


def keys_for(
    store: Store, battle: str | None, seats: Iterable[Seat], afresh: bool = False
) -> dict[Seat, str]:
    """Each seat's key to the battle, made when first asked for. No battle means the host's."""
    with store.database.writing() as db:
        id = store.row(db, battle).id if battle else None
        if afresh:
            db.execute("DELETE FROM seats WHERE battle IS ?", [id])
        known = dict(db.execute("SELECT seat, key FROM seats WHERE battle IS ?", [id]))
        keys = {}
        for seat in seats:
            if (label := _LABELS.get(seat) or f"side:{seat.side}") not in known:
                known[label] = secrets.token_urlsafe(16)
                db.execute("INSERT INTO seats VALUES (?, ?, ?)", [known[label], id, label])
            keys[seat] = known[label]
        return keys


def host_key(store: Store, afresh: bool = False) -> str:
    return keys_for(store, None, [HOST], afresh)[HOST]


def seat_for(store: Store, key: str) -> tuple[Seat, str | None] | None:
    """The seat that a key opens, and the name of the one battle that it is for."""
    query = "SELECT seat, name FROM seats LEFT JOIN battles ON id = battle WHERE key = ?"
    if not (row := store.database.read(lambda db: db.execute(query, [key]).fetchone())):
        return None
    label, battle = row
    if label == "deleted":
        raise Deleted("The host has deleted this battle. Ask for a link to the next one.")
    side = str(label).removeprefix("side:")
    if side.isdecimal():
        return Seat(int(side)), battle
    return HOST if label == "host" else SHARED_SCREEN, battle
