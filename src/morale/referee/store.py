"""Saved battles: each one's name and the entries of its log."""

import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import NamedTuple

import msgspec

from morale.base.refusal import Illegal, Invalid, StoreTrouble
from morale.base.shapes import plainly
from morale.base.text import folded, quoted, unknown
from morale.battle.events import Entry
from morale.referee.database import DAMAGED, Database

_ENTRIES = "SELECT entry, crc FROM entries WHERE battle = ? ORDER BY number"
# A server reads the same entries for every request.
_decoded = lru_cache(maxsize=20_000)(msgspec.json.Decoder(Entry).decode)


class Saved(NamedTuple):
    name: str
    current: bool
    entries: int
    played: float


class Store:
    def __init__(self) -> None:
        self.database = Database()

    def battles(self) -> list[Saved]:
        """Most recently played first."""
        with self.database.transaction() as db:
            rows = db.execute(
                "SELECT name, current, (SELECT max(number) FROM entries WHERE battle = id), played "
                "FROM battles ORDER BY played DESC"
            )
            return [Saved(name, bool(current), *more) for name, current, *more in rows]

    def find(self, name: str | None) -> str:
        """The battle's name as it was saved. None means the current battle."""
        with self.database.transaction() as db:
            return find_battle(db, name)[1]

    def create(self, name: str, entries: Iterable[Entry]) -> None:
        with self.database.transaction(write=True) as db:
            _need_free(db, name)
            db.execute("UPDATE battles SET current = 0")
            values = [name, folded(name), time.time()]
            db.execute("INSERT INTO battles VALUES (NULL, ?, ?, 1, ?)", values)
            id, _ = find_battle(db, name)
            for entry in entries:
                _append(db, id, entry)

    def load(self, name: str) -> list[Entry]:
        with self.database.transaction() as db:
            rows = db.execute(_ENTRIES, [find_battle(db, name)[0]]).fetchall()
        return self._entries(rows)

    @contextmanager
    def writing(self, name: str) -> Iterator[tuple[list[Entry], Callable[[Entry], None]]]:
        """The battle's entries and a way to add one, with every other writer held off."""
        with self.database.transaction(write=True) as db:
            id, _ = find_battle(db, name)

            def append(entry: Entry) -> None:
                _append(db, id, entry)
                db.execute("UPDATE battles SET played = ? WHERE id = ?", [time.time(), id])

            yield self._entries(db.execute(_ENTRIES, [id]).fetchall()), append

    def version(self, name: str | None) -> tuple[int, int]:
        """The battle's number, which no other battle ever has, and the length of its log."""
        with self.database.transaction() as db:
            id, _ = find_battle(db, name)
            query = "SELECT max(number) FROM entries WHERE battle = ?"
            return id, db.execute(query, [id]).fetchone()[0]

    def use(self, name: str) -> None:
        with self.database.transaction(write=True) as db:
            db.execute("UPDATE battles SET current = (id = ?)", [find_battle(db, name)[0]])

    def delete(self, name: str) -> None:
        with self.database.transaction(write=True) as db:
            id, _ = find_battle(db, name)
            # Its keys stay, opening nothing, so that whoever holds one can be told why.
            db.execute("UPDATE seats SET battle = NULL, seat = 'deleted' WHERE battle = ?", [id])
            db.execute("DELETE FROM battles WHERE id = ?", [id])

    def rename(self, name: str, new: str) -> None:
        with self.database.transaction(write=True) as db:
            if folded(new) != folded(name):
                _need_free(db, new)
            values = [new, folded(new), find_battle(db, name)[0]]
            db.execute("UPDATE battles SET name = ?, folded = ? WHERE id = ?", values)

    def begun_by(self, id: str) -> str | None:
        """The battle, among the newest, whose first entry has this id."""
        query = "SELECT name, entry, crc FROM battles JOIN entries ON battle = id AND number = 1"
        with self.database.transaction() as db:
            for name, *row in db.execute(f"{query} ORDER BY id DESC LIMIT 10"):
                with suppress(StoreTrouble):
                    if self._entries([(row[0], row[1])])[0].id == id:
                        return str(name)
        return None

    def name_of(self, number: int) -> str | None:
        """The battle that has this number, unless it has been deleted."""
        with self.database.transaction() as db:
            row = db.execute("SELECT name FROM battles WHERE id = ?", [number]).fetchone()
            return row[0] if row else None

    def _entries(self, rows: list[tuple[bytes, int]]) -> list[Entry]:
        try:
            entries = [_decoded(blob) for blob, crc in rows if zlib.crc32(blob) == crc]
        except (TypeError, msgspec.DecodeError):
            entries = []
        if not entries or not entries[-1].number == len(entries) == len(rows):
            raise self.database.trouble(DAMAGED)
        return entries


def find_battle(db: sqlite3.Connection, name: str | None) -> tuple[int, str]:
    where, values = ("current", []) if name is None else ("folded = ?", [folded(name)])
    if row := db.execute(f"SELECT id, name FROM battles WHERE {where}", values).fetchone():
        return row[0], row[1]
    if name is None:
        raise Invalid("No battle is in use. Begin one with new, or return to one with use.")
    raise unknown("battle", name, [each for [each] in db.execute("SELECT name FROM battles")])


def _need_free(db: sqlite3.Connection, name: str) -> None:
    if db.execute("SELECT 1 FROM battles WHERE folded = ?", [folded(name)]).fetchone():
        raise Illegal(f"A battle is named {quoted(name)} already. Choose another name.", "name")


def _append(db: sqlite3.Connection, battle: int, entry: Entry) -> None:
    blob = msgspec.json.encode(entry)
    try:
        _decoded(blob)  # what cannot be read back must never be written
    except msgspec.DecodeError as error:
        raise Invalid(f"This is past what a battle can hold. {plainly(error)}") from None
    values = [battle, entry.number, blob, zlib.crc32(blob)]
    db.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", values)
