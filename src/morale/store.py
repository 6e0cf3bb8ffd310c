"""Saved battles, in one SQLite file. Every change is one transaction: all there, or not at all."""

import os
import secrets
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from morale.battle.events import Entry
from morale.refusal import Illegal, Invalid, StoreTrouble
from morale.text import folded, quoted, unknown

FORMAT = 1
_APPLICATION = int.from_bytes(b"MRLE")
_PATIENCE = 30  # seconds to wait for another writer

_SCHEMA = (
    """CREATE TABLE battles (
        id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, folded TEXT NOT NULL UNIQUE,
        current INTEGER NOT NULL DEFAULT 0, played REAL NOT NULL)""",
    """CREATE TABLE entries (
        battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE, number INTEGER NOT NULL,
        entry BLOB NOT NULL, crc INTEGER NOT NULL, PRIMARY KEY (battle, number))""",
    # The host's key is for every battle, so its row names none.
    """CREATE TABLE seats (
        key TEXT PRIMARY KEY, battle INTEGER REFERENCES battles ON DELETE CASCADE,
        seat TEXT NOT NULL)""",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
)
_ENTRIES = "SELECT entry, crc FROM entries WHERE battle = ? ORDER BY number"
# A server reads the same entries for every request.
_decoded = lru_cache(maxsize=20_000)(msgspec.json.Decoder(Entry).decode)
_DAMAGED = "is damaged. Restore it from a backup, or move it aside to begin afresh"
_TROUBLES = {
    "FULL": "cannot grow, because the disk is full. Free some space",
    "IOERR": "cannot be written or read. The disk may be full or failing",
    "READONLY": "is read-only, or its folder is. Make it writable, or set MORALE_HOME",
    "CANTOPEN": "cannot be opened. Its folder may be read-only. Fix that, or set MORALE_HOME",
    "BUSY": "is held by another program. Close that, and try again",
}


class Saved(NamedTuple):
    name: str
    current: bool
    entries: int
    played: float


class Store:
    def __init__(self) -> None:
        if not (home := os.environ.get("MORALE_HOME")):
            from platformdirs import user_data_dir

            home = user_data_dir("morale", appauthor=False)
        self.path = Path(home, "battles.sqlite3")
        self._sound = False

    def battles(self) -> list[Saved]:
        """Most recently played first."""
        with self._open() as db:
            rows = db.execute(
                "SELECT name, current, (SELECT max(number) FROM entries WHERE battle = id), played "
                "FROM battles ORDER BY played DESC"
            )
            return [Saved(name, bool(current), *more) for name, current, *more in rows]

    def find(self, name: str | None) -> str:
        """The battle's name as it was saved. None means the current battle."""
        with self._open() as db:
            return _battle(db, name)[1]

    def create(self, name: str, entries: Iterable[Entry]) -> None:
        with self._open(write=True) as db:
            if db.execute("SELECT 1 FROM battles WHERE folded = ?", [folded(name)]).fetchone():
                raise Illegal(f"A battle is named {quoted(name)} already. Choose another name.")
            db.execute("UPDATE battles SET current = 0")
            values = [name, folded(name), time.time()]
            db.execute("INSERT INTO battles VALUES (NULL, ?, ?, 1, ?)", values)
            id, _ = _battle(db, name)
            for entry in entries:
                _append(db, id, entry)

    def load(self, name: str) -> list[Entry]:
        with self._open() as db:
            rows = db.execute(_ENTRIES, [_battle(db, name)[0]]).fetchall()
        return self._entries(rows)

    @contextmanager
    def writing(self, name: str) -> Iterator[tuple[list[Entry], Callable[[Entry], None]]]:
        """The battle's entries and a way to add one, with every other writer held off."""
        with self._open(write=True) as db:
            id, _ = _battle(db, name)

            def append(entry: Entry) -> None:
                _append(db, id, entry)
                db.execute("UPDATE battles SET played = ? WHERE id = ?", [time.time(), id])

            yield self._entries(db.execute(_ENTRIES, [id]).fetchall()), append

    def pulse(self, name: str | None) -> tuple[int, int]:
        """The battle's number, which no other battle ever has, and the length of its log."""
        with self._open() as db:
            id, _ = _battle(db, name)
            query = "SELECT max(number) FROM entries WHERE battle = ?"
            return id, db.execute(query, [id]).fetchone()[0]

    def use(self, name: str) -> None:
        with self._open(write=True) as db:
            db.execute("UPDATE battles SET current = (id = ?)", [_battle(db, name)[0]])

    def delete(self, name: str) -> None:
        with self._open(write=True) as db:
            db.execute("DELETE FROM battles WHERE id = ?", [_battle(db, name)[0]])

    def keys(self, name: str | None, seats: Iterable[str], afresh: bool = False) -> dict[str, str]:
        """Each seat's key to the battle, made when first asked for. No name means the host's."""
        with self._open(write=True) as db:
            id = _battle(db, name)[0] if name else None
            if afresh:
                db.execute("DELETE FROM seats WHERE battle IS ?", [id])
            known = dict(db.execute("SELECT seat, key FROM seats WHERE battle IS ?", [id]))
            keys = {seat: known.get(seat) or secrets.token_urlsafe(16) for seat in seats}
            fresh = [(key, id, seat) for seat, key in keys.items() if seat not in known]
            db.executemany("INSERT INTO seats VALUES (?, ?, ?)", fresh)
            return keys

    def seat(self, key: str) -> tuple[str, str | None] | None:
        """The seat that a key opens, and the name of the one battle that it is for."""
        with self._open() as db:
            query = "SELECT seat, name FROM seats LEFT JOIN battles ON id = battle WHERE key = ?"
            row = db.execute(query, [key]).fetchone()
            return (row[0], row[1]) if row else None

    def _entries(self, rows: list[tuple[bytes, int]]) -> list[Entry]:
        try:
            entries = [_decoded(blob) for blob, crc in rows if zlib.crc32(blob) == crc]
        except (TypeError, msgspec.DecodeError):
            entries = []
        if not entries or not entries[-1].number == len(entries) == len(rows):
            raise self._trouble(_DAMAGED)
        return entries

    @contextmanager
    def _open(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            if write and not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self.path.touch(mode=0o600)  # it holds the seats' keys
            # Reading never writes: a store that is not there yet reads as an empty one.
            place = self.path if write or self.path.exists() else ":memory:"
            with closing(sqlite3.connect(place, timeout=_PATIENCE, isolation_level=None)) as db:
                db.execute("PRAGMA foreign_keys = ON")
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                if self._is_set_up(db, write):
                    yield db
                elif write:
                    yield _set_up(db)
                else:
                    with closing(sqlite3.connect(":memory:")) as empty:
                        yield _set_up(empty)
                db.execute("COMMIT")
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorname", "SQLITE_").split("_")[1]
            raise self._trouble(_TROUBLES.get(code, _DAMAGED)) from None
        except UnicodeDecodeError:
            raise self._trouble(_DAMAGED) from None
        except OSError as error:
            cure = "Make its folder writable, or set MORALE_HOME"
            raise self._trouble(f"cannot be made ({error.strerror}). {cure}") from None

    def _is_set_up(self, db: sqlite3.Connection, write: bool) -> bool:
        [application] = db.execute("PRAGMA application_id").fetchone()
        [version] = db.execute("PRAGMA user_version").fetchone()
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone() and not version:
            return False
        if version > FORMAT:
            raise self._trouble("was saved by a newer morale. Upgrade morale to open it")
        if (application, version) != (_APPLICATION, FORMAT):
            raise self._trouble(_DAMAGED)
        if write and not self._sound:  # writing to a damaged file could lose more of it
            if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self._trouble(_DAMAGED)
            self._sound = True
        return True

    def _trouble(self, what: str) -> StoreTrouble:
        return StoreTrouble(f"The file of saved battles, {self.path}, {what}. Nothing was changed.")


def _set_up(db: sqlite3.Connection) -> sqlite3.Connection:
    for statement in _SCHEMA:
        db.execute(statement)
    return db


def _battle(db: sqlite3.Connection, name: str | None) -> tuple[int, str]:
    where, values = ("current", []) if name is None else ("folded = ?", [folded(name)])
    if row := db.execute(f"SELECT id, name FROM battles WHERE {where}", values).fetchone():
        return row[0], row[1]
    if name is None:
        raise Invalid("No battle is in use. Begin one with new, or return to one with use.")
    raise unknown("battle", name, [each for [each] in db.execute("SELECT name FROM battles")])


def _append(db: sqlite3.Connection, battle: int, entry: Entry) -> None:
    blob = msgspec.json.encode(entry)
    try:
        _decoded(blob)  # what cannot be read back must never be written
    except msgspec.DecodeError as error:
        raise Invalid(f"This is past what a battle can hold: {error}.") from None
    values = [battle, entry.number, blob, zlib.crc32(blob)]
    db.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", values)
