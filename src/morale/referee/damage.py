"""What can be had from a damaged store: a sound store with the same battles, or their exports."""

import os
import re
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple

from morale.base.text import folded, tidy
from morale.referee import salvage
from morale.referee.checksum import checksum

_NUMBER = re.compile(rb'\{"number":(\d+),')


class Found(NamedTuple):
    name: str
    entries: list[bytes]  # from the first, for as long as they are sound
    length: int | None  # how many there should be, if that is known
    format: int


def battles_in(data: bytes) -> dict[int, Found]:
    """By number. One whose name is lost is called after that."""
    entries: dict[int, dict[int, bytes]] = {}
    listed: dict[int, tuple[str, int | None]] = {}
    formats: dict[int, int] = {}
    for id, row in salvage.rows(data):
        match row:
            case [int(battle), _, bytes(entry), int(crc)] if number := _NUMBER.match(entry):
                sums = {checksum(battle & 0xFFFFFFFF, entry): 2, zlib.crc32(entry): 1}
                if crc in sums:
                    entries.setdefault(battle, {})[int(number[1])] = entry
                    formats[battle] = sums[crc]
            case [None, bytes(words), bytes(), _, _, *more]:
                known = more[0] if more and isinstance(more[0], int) else None
                listed[id] = tidy(words.decode(errors="replace")), known
    found = {}
    for id in sorted(listed.keys() | entries.keys()):
        name, length = listed.get(id, ("", None))
        own = entries.get(id, {})
        sound = [own[number] for number in takewhile(own.__contains__, count(1))]
        length = max([length or 0, *own]) if length or len(own) > len(sound) else None
        found[id] = Found(name or f"Battle {id}", sound, length, formats.get(id, 2))
    return found


def refill(db: sqlite3.Connection, path: Path) -> None:
    """Fill a new store from the file. A damaged battle keeps its place, and its sound beginning."""
    with closing(sqlite3.connect(path)) as old:
        old.execute("PRAGMA writable_schema = ON")  # or a file that is cut short does not open
        listed = old.execute("SELECT id, name, current, played, length FROM battles").fetchall()
        found = battles_in(path.read_bytes())
        for id, name, current, played, length in listed:
            values = [id, name, folded(name), current, played, length]
            db.execute("INSERT INTO battles VALUES (?, ?, ?, ?, ?, ?)", values)
            entries = enumerate(found[id].entries if id in found else (), 1)
            rows = ((id, number, entry, checksum(id, entry)) for number, entry in entries)
            db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?)", rows)
        with suppress(sqlite3.DatabaseError):  # keys can be made again
            seats = old.execute("SELECT key, battle, seat FROM seats NOT INDEXED")
            db.executemany("INSERT INTO seats VALUES (?, ?, ?)", seats)
        with suppress(sqlite3.DatabaseError):  # a deleted battle's number is never used again
            for [last] in old.execute("SELECT seq FROM sqlite_sequence"):
                db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?)", [int(last)])


def replace(path: Path, db: sqlite3.Connection) -> None:
    """Put the sound store in place of the file, which is kept beside it."""
    unfinished = path.with_suffix(".part")
    try:
        unfinished.unlink(missing_ok=True)
        unfinished.touch(mode=0o600)
        with closing(sqlite3.connect(unfinished)) as new:
            db.backup(new)
        shutil.copy(path, next(free_names(path, "damaged")))
        os.replace(unfinished, path)
    finally:
        unfinished.unlink(missing_ok=True)


def free_names(path: Path, what: str) -> Iterator[Path]:
    """For a copy beside the store, such as `battles-damaged.sqlite3`."""
    names = (f"{path.stem}-{what}{f'-{n}' if n > 1 else ''}{path.suffix}" for n in count(1))
    return (each for each in map(path.with_name, names) if not each.exists())
