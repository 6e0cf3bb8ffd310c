"""In what order things befell each figure, for rules that fire after each new loss or each turn."""

from collections.abc import Iterable

from msgspec.structs import replace

from morale.battle import events as ev
from morale.battle.figure import Figure
from morale.rules.book import IN_THE_FIGHT


class Timeline:
    """Moments count the events that have been replayed. 0 is never."""

    def __init__(self) -> None:
        self.now = self.turn_began = 0
        self.joined: dict[int, int] = {}
        self.rejoined: dict[int, int] = {}  # came back into the fight, or into another band
        self.lost: dict[int, int] = {}
        self.downed: dict[int, int] = {}
        self.wounded: dict[int, int] = {}
        self.marked: dict[int, int] = {}  # by the players
        self.checked: dict[tuple[str, int], int] = {}  # by the rulebook's name, for any edition
        self._at_turn_start: dict[int, Figure] = {}

    def at_turn_start(self, figure: Figure) -> Figure:
        return self._at_turn_start.get(figure.id, figure)

    def last_check(self, book: str, figure: Figure) -> int:
        """A figure owes nothing for what happened before it joined, or while it was away."""
        id = figure.id
        return max(self.checked.get((book, id), 0), self.joined[id], self.rejoined.get(id, 0))

    def begin_turn(self) -> None:
        self.turn_began, self._at_turn_start = self.now, {}

    def note_check(self, book: str, ids: Iterable[int]) -> None:
        self.checked |= {(book, id): self.now for id in ids}

    def note_change(self, event: ev.Effective, figure: Figure, values: ev.Values) -> None:
        """Before the figure is given these values."""
        id = figure.id
        if id not in self._at_turn_start:
            self._at_turn_start[id] = replace(figure)
        # A figure that a ruling cost is no cause for another check.
        now = 0 if isinstance(event, ev.Ruled) and id in event.costs else self.now
        state = values.get("state", "fighting")
        went_over = values.get("left_band") or values.get("left_leading")
        if figure.in_the_fight and (went_over or state not in IN_THE_FIGHT):
            self.lost[id] = now
        is_back = not figure.in_the_fight and values.get("state") in IN_THE_FIGHT
        if (is_back or "band" in values) and not isinstance(event, ev.Corrected):
            self.rejoined[id] = self.now
        if state == "down":
            self.downed[id] = now
        if values.get("wounds", 0) > figure.wounds and not isinstance(event, ev.Corrected):
            self.wounded[id] = now
        if isinstance(event, ev.Edited) and set(values.get("marks", ())) - set(figure.marks):
            self.marked[id] = now
