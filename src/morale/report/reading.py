"""A roster's rows as they were read, for a player to look over and change."""

from collections.abc import Sequence
from typing import NamedTuple

from morale.base.text import spoken
from morale.battle import rows
from morale.battle.columns import in_use
from morale.battle.rows import RosterRow
from morale.battle.view import View

_ALWAYS = ("name", "count", "side", "hp")
_NUMBERS = ("morale", "loyalty", "hd", "hexes", "dx", "damage", "armour", "wounds", "role")


class ReadBand(NamedTuple):
    number: int  # of its row, from 0
    cells: dict[str, str]
    doubts: set[str]  # columns
    also: str  # what else its row says


def read_bands(view: View, roster: Sequence[RosterRow]) -> tuple[list[str], list[ReadBand]]:
    """The columns worth showing, and the bands."""
    books = view.battle.books
    doubts = [{*row.doubts, *rows.read(row, books).unread} for row in roster]
    said = {column for row in roster for column, cell in row.cells.items() if cell}.union(*doubts)
    wanted = said | {"morale"}.intersection(in_use(list(books)))
    columns = [*_ALWAYS, *(column for column in _NUMBERS if column in wanted)]

    def also(row: RosterRow) -> str:
        rest = ((key, cell) for key, cell in row.cells.items() if cell and key not in columns)
        return "; ".join(f"{spoken(key)}: {cell}" for key, cell in rest)

    return columns, [ReadBand(n, row.cells, doubts[n], also(row)) for n, row in enumerate(roster)]
