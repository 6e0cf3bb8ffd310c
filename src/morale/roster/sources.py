"""Any source of figures to roster rows: which reader it takes, whose side, and which bands."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from morale.base import files, limits
from morale.base.refusal import Ambiguous, Invalid, at
from morale.base.text import folded, listed, quoted, tidy, unknown
from morale.battle.muster import RosterRow
from morale.roster import foundry, spreadsheets, stat_lines, workbook
from morale.roster.notes import Notes

SAMPLE = os.path.join(os.path.dirname(__file__), "abbey.csv")
WARGAME_SAMPLE = os.path.join(os.path.dirname(__file__), "crossing.csv")
MONSTERS = "Monsters"


class Reading(NamedTuple):
    rows: list[RosterRow]
    notes: list[str]

    def then(self, more: "Reading") -> "Reading":
        return Reading(self.rows + more.rows, self.notes + more.notes)


class Roster(NamedTuple):
    data: bytes
    filename: str = ""  # none if it was pasted


def from_file(source: files.Source) -> Roster:
    data = files.read(source, limits.ROSTER_BYTES)
    return Roster(data, "" if source == "-" else os.path.basename(source))


def read(
    rosters: Iterable[Roster],
    side: str | None = None,
    picks: Sequence[str] = (),
    encoding: str | None = None,
    empty_side: str | None = None,
) -> Reading:
    """Rows that name no side join `side`, or else the side that waits for figures, if one does."""
    said: list[str] = []
    found = (row for each in rosters for row in _placed(each, side, empty_side, encoding, said))
    rows = _picked(found, picks) if picks else list(islice(found, limits.FIGURES + 1))
    if len(rows) > limits.FIGURES:
        raise Invalid(f"A battle can have at most {limits.FIGURES:,} figures. Pick some of them.")
    return Reading(rows, said)


def contents(rosters: Iterable[Roster], encoding: str | None = None) -> list[RosterRow]:
    """What there is to pick from: the first row of each name."""
    rows = (row for each in rosters for row in _placed(each, None, None, encoding, []))
    found: dict[str, RosterRow] = {}
    for row in islice(rows, limits.STAT_BLOCKS):
        found.setdefault(folded(row.cells.get("name", "")[: limits.NAME]), row)
    return [row for name, row in found.items() if name]


def _placed(
    roster: Roster, side: str | None, empty_side: str | None, encoding: str | None, said: list[str]
) -> Iterator[RosterRow]:
    """One source's rows, each with its side. What there is to say of it is added to `said`."""
    source, notes, row = tidy(roster.filename) or "The pasted roster", Notes(), None
    default = side or empty_side or os.path.splitext(tidy(roster.filename))[0] or MONSTERS
    with at(source):
        if len(roster.data) > limits.ROSTER_BYTES:
            raise Invalid(f"A roster file can be at most {limits.ROSTER_BYTES // 10**6} MB.")
        for row in _rows(roster.data, encoding, notes):
            own = row.cells.get("side")
            if side and own and folded(own) != folded(side):
                notes.add("Rows that name their own side keep it")
            if row.place == foundry.ONLY_ACTOR:  # its file is named after it, not after a side
                default = side or empty_side or MONSTERS
            yield RosterRow(row.cells | {"side": own or default}, row.place, source)
        if row is None:
            raise Invalid(
                'No figures found. A spreadsheet needs a "name" heading with names under it; '
                "a stat line needs a name and then numbers, as in 5 Orcs (HD 1; hp 4; ML 8). "
                + " ".join(notes.sentences())
            )
    said += notes.sentences()


def _rows(data: bytes, encoding: str | None, notes: Notes) -> Iterator[RosterRow]:
    if data.startswith(b"PK\x03\x04"):
        return workbook.read(data, notes)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise Invalid(
            "This kind of file cannot be read. Save it as xlsx or CSV, or paste its text."
        )
    text, read_as = files.decode(data, encoding)
    if not read_as.startswith(("utf", "ascii")):
        notes.add(f"Not Unicode, so read as {read_as}; if names look wrong, name its encoding")
    if re.match(r'\s*(\[\s*)?\{\s*["}]', text):
        return foundry.read(text, notes)
    table = spreadsheets.sniff(text)
    # A lone heading such as "Monster" may as well stand over stat lines as over a list of names.
    if table and (len(table[1].cells) > 1 or not any(stat_lines.read(text[:20_000], Notes()))):
        return spreadsheets.read_csv(text, *table, notes)
    return stat_lines.read(text, notes)


def _picked(rows: Iterable[RosterRow], picks: Sequence[str]) -> list[RosterRow]:
    """The bands asked for, as `6 Goblin` or `Goblin`, from a bestiary of any length."""
    asked = [re.fullmatch(r"(?:(\d+) ?[x×]? )?(.*)", tidy(pick)) for pick in picks]
    wanted = [(match[1], match[2]) for match in asked if match]
    matches: dict[str, list[RosterRow]] = {_singular(name): [] for _, name in wanted}
    names: list[str] = []
    for row in rows:
        name = row.cells.get("name", "")[: limits.NAME]
        if len(names) < 5_000:
            names.append(name)
        if len(same := matches.get(_singular(name), [])) < limits.FIGURES:
            same.append(row)
    picked = []
    for count, name in wanted:
        near = matches[_singular(name)]
        same = [row for row in near if folded(row.cells["name"]) == folded(name)] or near
        if not same:
            raise unknown("creature", name, names)
        if any(row.cells != same[0].cells for row in same):
            places = listed(f"{row.place} of {row.source}" for row in same)
            raise Ambiguous(f"{quoted(name)} is at {places}, which differ. Rename all but one.")
        picked.append(replace(same[0], cells=same[0].cells | ({"count": count} if count else {})))
    return picked


def _singular(name: str) -> str:
    return folded(name).removesuffix("s")
