"""Figures as players bring them: files, pasted text and filled-in rows."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from morale.base import limits
from morale.base.refusal import Invalid
from morale.battle.rows import RosterRow
from morale.roster.sources import Reading, Roster, read


class Rosters(NamedTuple):
    files: Sequence[Roster] = ()
    rows: Sequence[dict[str, str]] = ()
    side: str | None = None
    picks: Sequence[str] = ()
    encoding: str | None = None
    fixes: Mapping[int, dict[str, str]] = {}  # cells that the player has changed, by row, from 0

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
        found = Reading(rows, []).then(
            read(self.files, self.side, picks, self.encoding, empty_side)
        )
        if missing := self.fixes.keys() - range(len(found.rows)):
            raise Invalid(f"There is no row {min(missing)} to change. Read the roster again.")
        fixed = ((row, self.fixes.get(n, {})) for n, row in enumerate(found.rows))
        kept = [row.changed(fix) for row, fix in fixed if fix.get("count", "").strip() != "0"]
        return Reading(kept, found.notes)
