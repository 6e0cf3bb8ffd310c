"""Writing out whatever a damaged store still holds. The store is only read."""

import re
from itertools import count
from pathlib import Path

from msgspec import Struct, json

from morale.base import files
from morale.base.refusal import Invalid, Refusal
from morale.base.text import counted
from morale.referee import damage, export
from morale.referee.store import Store


class Rescued(Struct):
    name: str
    file: str | None  # None if nothing of it can be read
    entries: int
    lost: int | None  # later entries; None if the store no longer says how many it had

    @property
    def words(self) -> str:
        saved = counted(self.entries, "action")
        if not self.file:
            return "lost"
        if self.lost is None:
            return f"{saved}; any later ones are lost"
        return f"the first {saved}; {self.lost:,} lost" if self.lost else f"whole, {saved}"


def rescue(store: Store, folder: files.Source) -> list[Rescued]:
    if not (found := damage.battles_in(files.read(store.database.path))):
        raise Invalid(f"No battle can be read in {store.database.path}.")
    files.make_folder(folder)
    return [_write(battle, Path(folder)) for battle in found.values()]


def _write(battle: damage.Found, folder: Path) -> Rescued:
    lost = None if battle.length is None else battle.length - len(battle.entries)
    head = b'{"format": %d, "name": %b' % (battle.format, json.encode(battle.name[:200]))
    data = head + b', "entries": [%b]}\n' % b",".join(battle.entries)
    try:
        export.restore(data)
    except Refusal:
        return Rescued(battle.name, None, 0, battle.length)
    stem = re.sub(r"[^\w -]", "_", battle.name)[:50]
    # Its number keeps clear of an earlier rescue, and of names that Windows reserves.
    path = next(each for n in count(1) if not (each := folder / f"{stem} ({n}).json").exists())
    files.write(path, data, replace=False)
    return Rescued(battle.name, str(path), len(battle.entries), lost)
