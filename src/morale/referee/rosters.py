"""Figures as players bring them: files, pasted text and filled-in rows."""

from collections.abc import Sequence
from typing import NamedTuple

from morale.base import limits
from morale.battle.muster import RosterRow
from morale.roster.sources import Reading, Roster, read


class Rosters(NamedTuple):
    files: Sequence[Roster] = ()
    rows: Sequence[dict[str, str]] = ()
    side: str | None = None
    picks: Sequence[str] = ()
    encoding: str | None = None

    def read(self, empty_side: str | None = None) -> Reading:
        """`empty_side` is a side that waits for figures."""
        side = self.side or empty_side or ""
        rows = [
            RosterRow(
                cells | {"side": cells.get("side") or side}, f"band {number}", "The form", number
            )
            for number, cells in enumerate(self.rows[: limits.FIGURES + 1], 1)
            if any(cell.strip() for column, cell in cells.items() if column != "side")
        ]
        picks = self.picks[: limits.FIGURES + 1]
        return Reading(rows, []).then(read(self.files, self.side, picks, self.encoding, empty_side))
