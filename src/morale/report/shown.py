"""The battle as it stands, in the shape that the terminal, the page and JSON all show."""

from collections import Counter

from msgspec import Struct

from morale.base.text import counted, spoken
from morale.battle.figure import Stats
from morale.battle.naming import name_ranges
from morale.battle.state import TURNCOATS
from morale.report.question import Question


class FigureStatus(Stats, kw_only=True, omit_defaults=False):
    side: str
    band: str
    commander: str | None = None
    commands: list[str] = []  # the bands, or the figures, that follow it
    score: int | None = None  # what it rolls against, where the battle has such a rulebook
    doing: str | None = None  # its latest ruling, while that lasts
    says: str | None = None
    unusual_temper: str = ""  # its temper, unless that is the rulebook's default
    breakdown: str = ""  # why the autopilot has it
    because: str = ""  # what is amiss further up the chain of command, if that is why
    rises_at: int | None = None  # the healing that stands it up, if only its wounds keep it down
    absent: bool = False  # out of it since before this fight
    known: str = ""  # of its attitude, in the chart's words
    veiled: bool = False  # a GM hides all but what can be seen, and `wounds` is 1 for any

    @property
    def hp_left(self) -> int | None:
        """Below 0 for wounds past the last hit point."""
        return None if self.hp is None else self.hp - self.wounds

    @property
    def hurt(self) -> str:
        """In words, for one whose hit points are not known."""
        return "" if not self.wounds else "wounded" if self.veiled else counted(self.wounds, "hit")

    @property
    def leads(self) -> bool:
        return self.state == "fighting" and (self.role == "leader" or bool(self.commands))

    @property
    def is_turncoat(self) -> bool:
        return self.band == TURNCOATS

    def number(self, column: str) -> str:
        value = getattr(self, column)
        return "?" if value is None else str(value)

    @property
    def standing(self) -> str:
        if self.veiled:
            return self.state
        return spoken(self.role) + ("" if self.state == "fighting" else f", {self.state}")

    @property
    def extras(self) -> str:
        """Whatever else the roster says of it that is out of the ordinary."""
        extras = [
            self.unusual_temper,
            self.breakdown or (self.orders if self.orders != "obeying" and self.leads else ""),
            f"under {self.commander}" if self.commander else "",
            *map(spoken, self.marks),
            f"{self.hexes} hexes" if self.hexes > 1 else "",
            *self.modifiers,
            f"attitude {self.attitude}" if self.attitude else self.known,
            f"loyalty {self.loyalty}" if self.loyalty else "",
            f"morale {self.morale_note}" if self.morale_note else "",
        ]
        return ", ".join(filter(None, extras))


class SideStatus(Struct):
    id: int
    name: str
    conditions: list[str]
    called: bool
    hirelings: int  # how many would roll at a call
    in_the_fight: int
    figures: int
    turncoats: int  # of its figures
    gone_over: int  # to other sides, so no longer among its figures
    leaderless: bool
    no_score: list[str]  # figures that none of the battle's rulebooks gives a score

    words: list[str]  # for its conditions
    units: list[int] | None  # in a battle of units: how many are in the fight, and of how many

    @property
    def count(self) -> str:
        if not (self.figures or self.gone_over):
            return "no figures yet"
        if self.units:
            return f"{self.units[0]} of {counted(self.units[1], 'unit')} in the fight"
        among = f" ({self.turncoats} came over)" if self.turncoats else ""
        gone = f", {self.gone_over} gone over" if self.gone_over else ""
        return f"{self.in_the_fight} of {self.figures}{among} in the fight{gone}"


class DueCheck(Struct):
    figure: str
    why: str
    side: str
    rules: str
    lapses: bool  # when the next turn begins
    unit: str  # its band, in a battle of units, if all of that is due alike


class Status(Struct):
    name: str
    entries: int
    fight: int
    turn: int
    rules: list[str]
    autopilot: str | None  # which of the rules serve as these
    call: str | None
    together: bool
    by_units: bool
    gm: bool
    secret: bool
    opponent: str | None
    sides: list[SideStatus]
    figures: list[FigureStatus]
    due: list[DueCheck]
    waiting: Question | None

    @property
    def ending(self) -> str:
        """Blank for as long as the fight goes on."""
        standing = [side.name for side in self.sides if side.in_the_fight]
        present = [side for side in self.sides if side.figures or side.gone_over]
        if len(standing) >= min(len(present), 2):
            return ""
        return (
            f"The field is left to {standing[0]}." if standing else "Nobody is left in the fight."
        )

    @property
    def reminder(self) -> str:
        """When the autopilot's checks begin, or which of them the next turn will let go."""
        if lapsing := name_ranges(each.unit or each.figure for each in self.due if each.lapses):
            which = "" if all(each.lapses for each in self.due) else f" for {lapsing}"
            return f"Unrolled checks{which} lapse at the next turn."
        waiting = [f for f in self.figures if f.breakdown and f.state == "fighting"]
        loose = "" if self.turn else self.name_all(waiting)
        return loose and f"The autopilot's checks begin in turn 1, for {loose}."

    def name_all(self, figures: list[FigureStatus]) -> str:
        """In a battle of units, a band by its name if these are all that it has in the fight."""
        sizes = Counter((f.side, f.band) for f in self.figures if f.in_the_fight and self.by_units)
        among = Counter((figure.side, figure.band) for figure in figures)
        return name_ranges(
            f.band if among[f.side, f.band] == sizes[f.side, f.band] else f.name for f in figures
        )

    @property
    def when(self) -> str:
        turn = f"turn {self.turn}" if self.turn else "contact"
        return f"fight {self.fight}, {turn}" if self.fight > 1 else turn
