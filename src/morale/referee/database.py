"""The SQLite file. Every change is one transaction: all there, or not at all."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from morale.base.refusal import StoreTrouble

FORMAT = 2
DAMAGED = "is damaged. Restore it from a backup, or move it aside to begin afresh"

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
_TROUBLES = {
    "FULL": "cannot grow, because the disk is full. Free some space",
    "IOERR": "cannot be written or read. The disk may be full or failing",
    "READONLY": "is read-only, or its folder is. Make it writable, or set MORALE_HOME",
    "CANTOPEN": "cannot be opened. Its folder may be read-only. Fix that, or set MORALE_HOME",
    "BUSY": "is held by another program. Close that, and try again",
}


class Database:
    def __init__(self) -> None:
        if not (home := os.environ.get("MORALE_HOME")):
            from platformdirs import user_data_dir

            home = user_data_dir("morale", appauthor=False)
        self.path = Path(home, "battles.sqlite3")
        self._sound = False

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """A writer holds every other writer off until it is done."""
        try:
            with closing(self._begin(write)) as db:
                yield db
                db.execute("COMMIT")
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorname", "SQLITE_").split("_")[1]
            raise self.trouble(_TROUBLES.get(code, DAMAGED)) from None
        except UnicodeDecodeError:
            raise self.trouble(DAMAGED) from None
        except OSError as error:
            cure = "Make its folder writable, or set MORALE_HOME"
            raise self.trouble(f"cannot be written ({error.strerror}). {cure}") from None

    def trouble(self, what: str) -> StoreTrouble:
        return StoreTrouble(f"The file of saved battles, {self.path}, {what}. Nothing was changed.")

    def _begin(self, write: bool) -> sqlite3.Connection:
        if write and not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(mode=0o600)  # it holds the seats' keys
        db = _connect(self.path if self.path.exists() else ":memory:", write)
        try:
            version = self._version(db, write)
        except BaseException:
            db.close()
            raise
        if version == FORMAT:
            return db
        if version == 0 and write:
            return _set_up(db)
        db.close()
        return self._upgraded(write) if version else _set_up(_connect(":memory:", write))

    def _upgraded(self, write: bool) -> sqlite3.Connection:
        from morale.referee import migration

        try:
            with closing(_connect(self.path, write=True)) as db:
                if self._version(db, write=True) < FORMAT:  # unless another program just has
                    migration.keep_a_copy(self.path)
                    migration.upgrade_store(db)
                    db.execute("COMMIT")
        except (sqlite3.OperationalError, OSError, StoreTrouble):
            if write:
                raise
            return migration.upgraded_in_memory(self.path)  # what cannot be written still reads
        return self._begin(write)

    def _version(self, db: sqlite3.Connection, write: bool) -> int:
        """0 for a store that is still to be set up."""
        [application] = db.execute("PRAGMA application_id").fetchone()
        [version] = db.execute("PRAGMA user_version").fetchone()
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone() and not version:
            return 0
        if version > FORMAT:
            raise self.trouble("was saved by a newer morale. Upgrade morale to open it")
        if application != _APPLICATION or version < 1:
            raise self.trouble(DAMAGED)
        if write and not self._sound:  # writing to a damaged file could lose more of it
            if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self.trouble(DAMAGED)
            self._sound = True
        return int(version)


def _connect(place: Path | str, write: bool) -> sqlite3.Connection:
    db = sqlite3.connect(place, timeout=_PATIENCE, isolation_level=None)
    try:
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    except BaseException:
        db.close()
        raise
    return db


def _set_up(db: sqlite3.Connection) -> sqlite3.Connection:
    for statement in _SCHEMA:
        db.execute(statement)
    return db
