"""Any source of figures to roster rows: which reader it takes, whose side, and which bands."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from morale import files, limits
from morale.battle.muster import Row
from morale.refusal import Ambiguous, Invalid, at
from morale.roster import foundry, sheets, stat_lines
from morale.roster.notes import Notes
from morale.text import folded, listed, quoted, tidy, unknown

SAMPLE = os.path.join(os.path.dirname(__file__), "abbey.csv")
SAMPLE_NAME = "Abbey raid"


class Reading(NamedTuple):
    rows: list[Row]
    notes: list[str]

    def followed_by(self, others: Iterable["Reading"]) -> "Reading":
        readings = [self, *others]
        return Reading(
            [r for e in readings for r in e.rows], [n for e in readings for n in e.notes]
        )


def read_file(
    source: files.Source,
    side: str | None = None,
    picks: Sequence[str] = (),
    encoding: str | None = None,
) -> Reading:
    data = files.read(source, limits.ROSTER_BYTES)
    name = "" if source == "-" else os.path.basename(source)
    return read_bytes(data, name, side, picks, encoding)


def read_bytes(
    data: bytes,
    filename: str = "",
    side: str | None = None,
    picks: Sequence[str] = (),
    encoding: str | None = None,
) -> Reading:
    """With no file name, the source is taken to be pasted."""
    source, notes = tidy(filename) or "The pasted roster", Notes()
    with at(source):
        if len(data) > limits.ROSTER_BYTES:
            raise Invalid(f"A roster file can be at most {limits.ROSTER_BYTES // 10**6} MB.")
        found = _rows(data, encoding, notes)
        rows = _picked(found, picks) if picks else list(islice(found, limits.FIGURES + 1))
        if len(rows) > limits.FIGURES:
            raise Invalid(
                f"A battle can have at most {limits.FIGURES:,} figures. Take some with --pick."
            )
        if not rows:
            raise Invalid(
                'No figures found. A spreadsheet needs a "name" heading with names under it; '
                "a stat line needs a name and then numbers, as in 5 Orcs (HD 1; hp 4; ML 8). "
                + " ".join(notes.sentences())
            )
    default = side or os.path.splitext(tidy(filename))[0] or "Monsters"
    return Reading(
        [Row(r.cells | {"side": r.cells.get("side") or default}, r.place, source) for r in rows],
        notes.sentences(),
    )


def _rows(data: bytes, encoding: str | None, notes: Notes) -> Iterator[Row]:
    if data.startswith(b"PK\x03\x04"):
        return sheets.read_xlsx(data, notes)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise Invalid(
            "This kind of file cannot be read. Save it as xlsx or CSV, or paste its text."
        )
    text, read_as = files.decode(data, encoding)
    if not read_as.startswith(("utf", "ascii")):
        notes.add(f"Not Unicode, so read as {read_as}; if names look wrong, name its --encoding")
    if re.match(r'\s*(\[\s*)?\{\s*["}]', text):
        return foundry.read(text, notes)
    table = sheets.sniff(text)
    # A lone heading such as "Monster" may as well stand over stat lines as over a list of names.
    if table and (len(table[1].cells) > 1 or not any(stat_lines.read(text[:20_000], Notes()))):
        return sheets.read_csv(text, *table, notes)
    return stat_lines.read(text, notes)


def _picked(rows: Iterable[Row], picks: Sequence[str]) -> list[Row]:
    """The bands asked for, as `6 Goblin` or `Goblin`, from a bestiary of any length."""
    asked = [re.fullmatch(r"(?:(\d+) ?[x×]? )?(.*)", tidy(pick)) for pick in picks]
    wanted = [(match[1], match[2]) for match in asked if match]
    matches: dict[str, list[Row]] = {_singular(name): [] for _, name in wanted}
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
            places = listed(row.place for row in same)
            raise Ambiguous(f"{quoted(name)} is at {places}, which differ. Rename all but one.")
        picked.append(Row(same[0].cells | ({"count": count} if count else {}), same[0].place))
    return picked


def _singular(name: str) -> str:
    return folded(name).removesuffix("s")
