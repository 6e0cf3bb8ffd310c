"""The referee's answer to an action."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from morale.battle.view import View
from morale.report.news import news
from morale.report.question import Question
from morale.report.rulings import RulingView, are_units, as_json, latest, summary, totals
from morale.report.shown import Status
from morale.report.status import status
from morale.report.story import story


class Report(Struct):
    """What an action did, and how the battle stands after it."""

    happened: list[str]
    rulings: list[RulingView]
    leaderless: list[str]  # sides that have just lost their last leader
    status: Status
    notes: list[str]  # on what was read or assumed; `happened` ends with them
    entry: int | None  # the action's number in the log, if it changed anything

    @classmethod
    def of(
        cls, view: View, entry: int | None, before: Status | None = None, notes: Sequence[str] = ()
    ) -> "Report":
        """On the entry of this number, or on an action that changed nothing."""
        now = status(view)
        before = before or now
        told = story(view, entry, entry) if entry else []
        rulings = [ruling for each in told for ruling in each.rulings]
        if now.waiting or (entry == now.entries and (rulings or told[0].voids)):
            rulings = latest(view)
        led = {side.id for side in before.sides if not side.leaderless}
        said = [words for each in told for words in each.lines]
        said += [words for words in news(before, now) if words not in " ".join(said)]
        leaderless = [side.name for side in now.sides if side.leaderless and side.id in led]
        return cls([*said, *notes], rulings, leaderless, now, list(notes), entry)

    @property
    def totals(self) -> dict[str, int]:
        return totals(self.rulings)

    @property
    def summary(self) -> str:
        return summary(self.rulings)

    @property
    def waiting(self) -> Question | None:
        return self.status.waiting

    def json(self) -> dict[str, Any]:
        return {
            **{
                key: getattr(self, key)
                for key in ("happened", "notes", "entry", "totals", "leaderless")
            },
            "rulings": as_json(self.rulings),
            "unit_totals": totals(self.rulings, units=True) if are_units(self.rulings) else None,
            **{key: getattr(self.status, key) for key in ("entries", "turn", "due", "waiting")},
        }
