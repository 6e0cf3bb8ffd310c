"""A table in a page: a creature in each row, in each column, or among its cells."""

from collections.abc import Iterator, Sequence

from morale.battle.rows import RosterRow
from morale.roster import labels, names, prose, spreadsheets, stat_blocks
from morale.roster.notes import Notes

Rows = Sequence[list[str]]

_FROM_THE_LEFT = "A blank cell was given the value on its left, so check the numbers of"


def read(rows: Rows, notes: Notes, title: str, line: int) -> Iterator[RosterRow]:
    place, rows = f"line {line}", [row for row in rows if any(row)]
    if not rows:
        return
    across, down = _core(rows[0]), _core([row[0] for row in rows])
    has_values_beside = any(cell[:1].isdigit() for cell in rows[0][1:])
    header = spreadsheets.find_header(rows[:1])
    if header and not across and not down and len(header.columns) > 1:
        yield from spreadsheets.rows_under(rows, header, notes, delimited=False)
    elif across and (across > 1 or header) and not has_values_beside and across >= down:
        yield from _by_row(rows, title, line, notes)
    elif down and any(_core(column) for column in list(zip(*rows, strict=True))[2::2]):
        pairs = (pair for row in rows for pair in zip(row[::2], row[1::2], strict=False))
        yield from _creature(stat_blocks.fields_of(pairs), title, place, notes)
    elif down > 1:
        yield from _by_column(rows, title, place, notes)
    else:
        text = "\n".join("; ".join(filter(None, row)) for row in rows)
        yield from prose.read(text, notes, title, (), line)


def _core(cells: Sequence[str]) -> int:
    return len({labels.key_of(cell) for cell in cells if len(cell) < 40} & labels.CORE.keys())


def _by_row(rows: Rows, title: str, line: int, notes: Notes) -> Iterator[RosterRow]:
    head, *body = rows
    if not any(labels.key_of(cell) in ("morale", "loyalty") for cell in head):
        notes.add("A table has no column for morale", f"line {line}")
    for number, row in enumerate(body, line + 2):
        fields = stat_blocks.fields_of(zip(head, row, strict=True))
        is_unlabelled = labels.key_of(head[0]) is None and any(map(str.isalpha, row[0]))
        name = row[0] if is_unlabelled else title * (len(body) == 1)
        if fields.keys() - {"name"}:
            yield from _creature(fields, name, f"line {number}", notes)


def _by_column(rows: Rows, title: str, place: str, notes: Notes) -> Iterator[RosterRow]:
    """Markdown cannot span a cell, so a blank one may stand for the value on its left."""
    keys, *creatures = (column for column in zip(*rows, strict=True) if any(column))
    is_headed, left = labels.key_of(keys[0]) is None, stat_blocks.Fields()
    for column in creatures:
        own = stat_blocks.fields_of(zip(keys, column, strict=True))
        doubts = dict.fromkeys(left.keys() & {"hd", "morale"} - own.keys(), _FROM_THE_LEFT)
        left = {key: left[key] for key in doubts} | own
        kind = column[0] if is_headed else ""
        name = (
            names.of_a_kind(title, kind) if creatures[1:] else title or kind or keys[0] * is_headed
        )
        if creatures[1:] and name != kind:
            doubts["name"] = "Named from a heading and a table's column, so check the name of"
        if stat_blocks.is_a_block(left):
            yield from _creature(left, name, place, notes, doubts)


def _creature(
    fields: stat_blocks.Fields,
    title: str,
    place: str,
    notes: Notes,
    doubts: dict[str, str] | None = None,
) -> Iterator[RosterRow]:
    who = names.from_title(fields.get("name") or title)
    if not who.name:
        return notes.add("Numbers with no name before them were not read", place)
    own = {"name": who.name, "count": fields.get("count", who.number)}
    yield stat_blocks.row({"hexes": who.hexes} | fields | own, place, doubts)
