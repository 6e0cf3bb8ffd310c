"""Saved battles: each one's name and the entries of its log."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import msgspec

from morale.base.refusal import Illegal, Invalid
from morale.base.shapes import plainly
from morale.base.text import folded, quoted, unknown
from morale.battle.events import Entry
from morale.battle.log import Log
from morale.referee.checksum import checksum
from morale.referee.database import Damaged, Database

_ENTRIES = "SELECT entry, crc FROM entries WHERE battle = ? AND number >= ? ORDER BY number"
# The list of battles is short, so it is read whole, and no index can mislead.
_BATTLES = "SELECT id, name, folded, current, length, played FROM battles NOT INDEXED"
_MOST_KEPT = 32  # logs, since a server reads the same ones for every request
_decoded = msgspec.json.Decoder(Entry).decode


class Saved(NamedTuple):
    name: str
    current: bool
    entries: int
    played: float


class _Row(NamedTuple):
    id: int
    name: str
    folded: str
    current: bool
    length: int  # of its log, so that one which is cut short is noticed
    played: float


class Store:
    def __init__(self) -> None:
        self.database = Database()
        self._logs: dict[int, Log] = {}

    def battles(self) -> list[Saved]:
        """Most recently played first."""
        rows = self.database.read(lambda db: self._rows(db, "ORDER BY played DESC"))
        return [Saved(row.name, bool(row.current), row.length, row.played) for row in rows]

    def find(self, name: str | None) -> str:
        """The battle's name as it was saved. None means the current battle."""
        return self.database.read(lambda db: self.row(db, name)).name

    def version(self, name: str | None) -> tuple[int, int]:
        """The battle's number, which no other battle ever has, and the length of its log."""
        row = self.database.read(lambda db: self.row(db, name))
        return row.id, row.length

    def name_of(self, number: int) -> str | None:
        """The battle that has this number, unless it has been deleted."""
        rows = self.database.read(lambda db: self._rows(db, "WHERE id = ?", number))
        return rows[0].name if rows else None

    def load(self, name: str) -> Log:
        return self.database.read(lambda db: self._log(db, self.row(db, name)))

    def begun_by(self, id: str) -> str | None:
        """The battle, among the newest, whose first entry has this id."""

        def look(db: sqlite3.Connection) -> str | None:
            for row in self._rows(db, "ORDER BY id DESC LIMIT 10"):
                with suppress(Damaged):
                    if self._entries(db, row._replace(length=1), 1, "LIMIT 1")[0].id == id:
                        return row.name
            return None

        return self.database.read(look)

    def create(self, name: str, entries: Iterable[Entry]) -> None:
        with self.database.writing() as db:
            _need_free(db, name)
            db.execute("UPDATE battles SET current = 0")
            values = [name, folded(name), time.time()]
            db.execute("INSERT INTO battles VALUES (NULL, ?, ?, 1, ?, 0)", values)
            id = self.row(db, name).id
            for entry in entries:
                _append(db, id, entry)

    @contextmanager
    def writing(self, name: str) -> Iterator[Log]:
        """With every other writer held off. What is added to the log is saved."""
        with self.database.writing() as db:
            row = self.row(db, name)
            yield (log := self._log(db, row))
            for entry in log.entries[row.length :]:
                _append(db, row.id, entry)

    def use(self, name: str) -> None:
        with self.database.writing() as db:
            db.execute("UPDATE battles SET current = (id = ?)", [self.row(db, name).id])

    def delete(self, name: str) -> None:
        with self.database.writing() as db:
            id = self.row(db, name).id
            # Its keys stay, opening nothing, so that whoever holds one can be told why.
            db.execute("UPDATE seats SET battle = NULL, seat = 'deleted' WHERE battle = ?", [id])
            db.execute("DELETE FROM battles WHERE id = ?", [id])

    def rename(self, name: str, new: str) -> None:
        with self.database.writing() as db:
            if folded(new) != folded(name):
                _need_free(db, new)
            values = [new, folded(new), self.row(db, name).id]
            db.execute("UPDATE battles SET name = ?, folded = ? WHERE id = ?", values)

    def row(self, db: sqlite3.Connection, name: str | None) -> _Row:
        which = ["WHERE current"] if name is None else ["WHERE folded = ?", folded(name)]
        if rows := self._rows(db, *which):
            return rows[0]
        if name is None:
            raise Invalid("No battle is in use. Begin one with new, or return to one with use.")
        raise unknown("battle", name, [row.name for row in self._rows(db, "")])

    def _rows(self, db: sqlite3.Connection, which: str, *values: object) -> list[_Row]:
        rows = list(map(_Row._make, db.execute(f"{_BATTLES} {which}", values)))
        kinds = (int, str, str, int, int, int | float)
        if not all(all(map(isinstance, row, kinds)) for row in rows):
            raise self.database.damaged()
        return rows

    def _log(self, db: sqlite3.Connection, battle: _Row) -> Log:
        """Only what is new is read, if the last entry that is known is still the file's."""
        log, new = self._logs.get(battle.id), None
        if log and len(log.entries) <= battle.length:
            last, *new = self._entries(db, battle, len(log.entries))
            new = new if last == log.entries[-1] else None
        if log is None or new is None:
            log, new = Log(), self._entries(db, battle, 1)
        if new:
            log = log.copy()  # another thread may be copying it
            for entry in new:
                log.append(entry)
            self._logs = dict([*self._logs.items()][-_MOST_KEPT:]) | {battle.id: log}
        return log.copy()

    def _entries(
        self, db: sqlite3.Connection, battle: _Row, first: int, limit: str = ""
    ) -> list[Entry]:
        rows, id = db.execute(f"{_ENTRIES} {limit}", [battle.id, first]).fetchall(), battle.id
        try:
            entries = [_decoded(blob) for blob, crc in rows if checksum(id, blob) == crc]
        except (TypeError, msgspec.DecodeError):
            entries = []
        numbers, wanted = [entry.number for entry in entries], range(first, battle.length + 1)
        if not 0 < len(rows) == len(wanted) or numbers != list(wanted):
            raise self.database.damaged(battle.name)
        return entries


def _need_free(db: sqlite3.Connection, name: str) -> None:
    if db.execute("SELECT 1 FROM battles WHERE folded = ?", [folded(name)]).fetchone():
        raise Illegal(f"A battle is named {quoted(name)} already. Choose another name.", "name")


def _append(db: sqlite3.Connection, battle: int, entry: Entry) -> None:
    blob = msgspec.json.encode(entry)
    try:
        _decoded(blob)  # what cannot be read back must never be written
    except msgspec.DecodeError as error:
        raise Invalid(f"This is past what a battle can hold. {plainly(error)}") from None
    values = [battle, entry.number, blob, checksum(battle, blob)]
    db.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", values)
    now = [entry.number, time.time(), battle]
    db.execute("UPDATE battles SET length = ?, played = ? WHERE id = ?", now)
