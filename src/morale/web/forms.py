"""What the page's forms send: rosters, rulebooks and a battle's set-up."""

from typing import NamedTuple

from msgspec import Struct, field

from morale import limits, rulebooks, text
from morale.battle import actions
from morale.battle.books import Books
from morale.battle.log import Log
from morale.battle.muster import Row
from morale.beginning import begin, books_for, survivors
from morale.refusal import Invalid
from morale.roster.sources import SAMPLE, SAMPLE_NAME, Reading, Roster, read, read_files
from morale.rules.book import Rulebook
from morale.store import Store


class Upload(Struct, forbid_unknown_fields=True):
    name: str
    data: bytes


class Rosters(Struct, kw_only=True, forbid_unknown_fields=True):
    rows: list[dict[str, str]] = []
    paste: str = ""
    files: list[Upload] = []
    side: str = ""
    picks: str = ""  # one to a line
    encoding: str = ""

    def reading(self) -> Reading:
        side = self.side.strip() or None
        picks = [line for line in self.picks.splitlines() if line.strip()][: limits.FIGURES + 1]
        rows = [
            Row(cells | {"side": cells.get("side") or side or ""}, f"band {number}", "The form")
            for number, cells in enumerate(self.rows[: limits.FIGURES + 1], 1)
            if any(cell.strip() for column, cell in cells.items() if column != "side")
        ]
        # Foundry exports one file for each actor, so those files' names are no guide to sides.
        rosters = [Roster(f.data, "" if f.name.endswith(".json") else f.name) for f in self.files]
        if self.paste.strip():
            rosters.append(Roster(self.paste.encode("utf-8-sig")))
        return Reading(rows, []).then(read(rosters, side, picks, self.encoding or None))


class Prepared(NamedTuple):
    name: str
    log: Log
    notes: list[str]


class SetUp(Rosters, kw_only=True):
    name: str = ""
    sample: bool = False
    last: str | None = field(default=None, name="from")
    rules: list[str] = []
    rule_files: list[Upload] = []
    together: bool = False
    gm: bool = False
    opponent: str = ""

    def prepare(self, store: Store) -> Prepared:
        reading, stem = self.reading(), "Battle"
        earlier: Books | tuple[()] = ()
        if self.sample:
            reading, stem = read_files([SAMPLE]).then(reading), SAMPLE_NAME
        if self.last is not None:
            stem = store.find(self.last)
            battle = Log(store.load(stem)).battle
            reading = Reading(*survivors(battle, self.side)).then(reading)
            earlier = battle.books
        if not reading.rows:
            raise Invalid("There are no figures yet. Fill in a band, paste a roster or add a file.")
        ways = actions.Arrange(together=self.together, gm=self.gm, opponent=self.opponent.strip())
        log, notes = begin(books_for(self._rulebooks(), earlier), reading.rows, ways)
        name = text.name(self.name) if self.name.strip() else _unused(stem, store)
        return Prepared(name, log, reading.notes + notes)

    def _rulebooks(self) -> list[Rulebook]:
        """Built-in ones by name only: a request never names a file on this computer."""
        own = [rulebooks.from_bytes(each.name, each.data) for each in self.rule_files]
        chosen = [rulebooks.built_in(name) for name in self.rules if name]
        return own + [book for book in chosen if all(book.kind != mine.kind for mine in own)]


def _unused(name: str, store: Store) -> str:
    taken = {text.folded(saved.name) for saved in store.battles()}
    stem, number = name.rstrip("0123456789").strip()[: limits.NAME - 10] or "Battle", 1
    while text.folded(name) in taken:
        number += 1
        name = f"{stem} {number}"
    return name
