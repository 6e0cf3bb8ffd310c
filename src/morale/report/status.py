"""The battle as it stands, for the terminal, the page and JSON alike."""

from msgspec import Struct, json
from msgspec.structs import replace

from morale.base.text import spoken
from morale.battle.checks.calls import would_roll
from morale.battle.checks.due import breakdown, due
from morale.battle.conditions import facts_of, headcounts, leaderless
from morale.battle.figure import Figure, Stats
from morale.battle.naming import name_ranges
from morale.battle.state import TURNCOATS, Battle
from morale.battle.view import View
from morale.report.question import Question, question
from morale.rules.chart import Chart
from morale.rules.facts import FACTS, NUMBERS

_NUMBER_COLUMNS = ("hp", "wounds", "morale", "hd", "dx", "damage", "armour")


class FigureStatus(Stats, kw_only=True, omit_defaults=False):
    side: str
    band: str
    score: int | None = None  # what it rolls against, where the battle has such a rulebook
    doing: str | None = None  # its latest ruling, while that lasts
    says: str | None = None
    unusual_temper: str = ""  # its temper, unless that is the rulebook's default
    breakdown: str = ""  # why the autopilot has it
    rises_at: int | None = None  # the healing that stands it up, if only its wounds keep it down

    @property
    def hp_left(self) -> int | None:
        """Below 0 for wounds past the last hit point."""
        return None if self.hp is None else self.hp - self.wounds

    @property
    def is_turncoat(self) -> bool:
        return self.band == TURNCOATS

    def number(self, column: str) -> str:
        value = getattr(self, column)
        return "?" if value is None else str(value)

    @property
    def standing(self) -> str:
        return spoken(self.role) + ("" if self.state == "fighting" else f", {self.state}")

    @property
    def extras(self) -> str:
        """Whatever else the roster says of it that is out of the ordinary."""
        extras = [
            self.unusual_temper,
            self.breakdown,
            f"{self.hexes} hexes" if self.hexes > 1 else "",
            *self.modifiers,
            f"attitude {self.attitude}" if self.attitude else "",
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

    @property
    def count(self) -> str:
        among = f" ({self.turncoats} came over)" if self.turncoats else ""
        gone = f", {self.gone_over} gone over" if self.gone_over else ""
        return f"{self.in_the_fight} of {self.figures}{among} in the fight{gone}"

    @property
    def words(self) -> list[str]:
        return [FACTS[name] for name in self.conditions]


class DueCheck(Struct):
    figure: str
    why: str
    side: str
    rules: str
    lapses: bool  # when the next turn begins


class Status(Struct):
    name: str
    entries: int
    turn: int
    rules: list[str]
    autopilot: str | None  # which of the rules serve as these
    call: str | None
    together: bool
    gm: bool
    opponent: str | None
    sides: list[SideStatus]
    figures: list[FigureStatus]
    due: list[DueCheck]
    waiting: Question | None

    @property
    def ending(self) -> str:
        """Blank for as long as the fight goes on."""
        standing = [side.name for side in self.sides if side.in_the_fight]
        if len(standing) >= min(len(self.sides), 2):
            return ""
        return (
            f"The field is left to {standing[0]}." if standing else "Nobody is left in the fight."
        )

    @property
    def reminder(self) -> str:
        """When the autopilot's checks begin, or which of them the next turn will let go."""
        if lapsing := name_ranges(each.figure for each in self.due if each.lapses):
            return f"If not rolled, the next turn lets this lapse: {lapsing}."
        waiting = (f.name for f in self.figures if f.breakdown and f.state == "fighting")
        loose = "" if self.turn else name_ranges(waiting)
        return loose and f"The autopilot's checks begin in turn 1, for {loose}."

    @property
    def when(self) -> str:
        return f"turn {self.turn}" if self.turn else "contact"


def status(view: View) -> Status:
    battle = view.battle
    books, options, names = battle.books, battle.options, battle.side_names
    autopilot, call = books.serving("autopilot"), books.serving("call")
    return Status(
        name=view.name,
        entries=view.entries,
        turn=battle.turn,
        rules=[book.name for book in books],
        autopilot=books[autopilot].name if autopilot else None,
        call=books[call].name if call else None,
        together=options.together,
        gm=options.gm,
        opponent=names[options.opponent] if options.opponent else None,
        sides=_sides(battle),
        figures=_figures(battle),
        due=[
            DueCheck(e.figure.name, e.why, names[e.figure.side], books[e.book].name, e.lapses)
            for e in due(battle)
        ],
        waiting=question(view),
    )


def _sides(battle: Battle) -> list[SideStatus]:
    books, counts = battle.books, headcounts(battle)
    watched = {fact for book in books for fact in book.triggers}
    watched |= {f for book in books if isinstance(book, Chart) for f in book.columns} - {*NUMBERS}
    has_autopilot, has_call, scored = (
        books.serving("autopilot"),
        books.serving("call"),
        books.scores,
    )

    def side_status(side: int, figures: list[Figure]) -> SideStatus:
        loyal = sum(battle.home(figure) == side for figure in figures)
        return SideStatus(
            id=side,
            name=battle.side_names[side],
            conditions=[f for f, holds in facts_of(counts[side]).items() if holds and f in watched],
            called=bool(has_call) and side in battle.called,
            hirelings=len(would_roll(battle, figures)),
            in_the_fight=sum(figure.in_the_fight for figure in figures),
            figures=len(figures),
            turncoats=len(figures) - loyal,
            gone_over=counts[side].strength - loyal,
            leaderless=bool(has_autopilot) and leaderless(counts[side], figures),
            no_score=[f.name for f in figures if scored and books.score_of(f) is None],
        )

    return [side_status(*each) for each in battle.sides().items()]


def _figures(battle: Battle) -> list[FigureStatus]:
    books, found = battle.books, []
    table, has_autopilot = books.table, books.serving("autopilot")
    for figure in battle.figures.values():
        shown = FigureStatus(
            **{field: getattr(figure, field) for field in Stats.__struct_fields__},
            side=battle.side_names[figure.side],
            band=battle.bands[figure.band].name,
            score=books.score_of(figure),
        )
        shown.modifiers, shown.temper = list(figure.modifiers), books.temper_of(figure)
        if table and shown.temper and shown.temper != table.default_temper:
            shown.unusual_temper = shown.temper
        if has_autopilot and figure.orders != "obeying" and figure.in_the_fight:
            shown.breakdown = breakdown(figure.orders)
        if figure.fell_from and figure.hp:
            shown.rises_at = figure.wounds - figure.hp + 1
        if last := figure.last_outcome:
            outcome = books[last.book].outcomes[last.outcome]
            lasts = last.turn == battle.turn or figure.state != "fighting"
            if lasts and outcome.state == figure.state:
                shown.doing, shown.says = books[last.book].words(last.outcome), outcome.says
        found.append(shown)
    return found


def number_columns(figures: list[FigureStatus]) -> list[str]:
    """The roster's columns of numbers that any of these figures has something in."""
    return [key for key in _NUMBER_COLUMNS if any(getattr(figure, key) for figure in figures)]


def due_groups(checks: list[DueCheck]) -> list[tuple[str, str, str]]:
    """The side, who is due, and why, in as few lines as will do."""
    groups: dict[tuple[str, str], list[str]] = {}
    for each in checks:
        groups.setdefault((each.side, each.why), []).append(each.figure)
    return [(side, name_ranges(names), why) for (side, why), names in groups.items()]


def by_band(figures: list[FigureStatus]) -> dict[str, dict[str, list[FigureStatus]]]:
    """Figures under their side, then their band. Turncoats come last."""
    found: dict[str, dict[str, list[FigureStatus]]] = {}
    for figure in sorted(figures, key=lambda figure: figure.is_turncoat):
        found.setdefault(figure.side, {}).setdefault(figure.band, []).append(figure)
    return found


def what_all_share(figures: list[FigureStatus]) -> list[str]:
    """What can truly be said of a band as a whole."""
    traits = (
        {"" if figure.role == "troop" else spoken(figure.role) for figure in figures},
        {figure.unusual_temper for figure in figures},
        {"" if figure.score is None else f"morale {figure.score}" for figure in figures},
        {figure.breakdown for figure in figures},
    )
    return [words for values in traits if len(values) == 1 for words in values if words]


def alike(figures: list[FigureStatus]) -> list[tuple[str, FigureStatus]]:
    """Figures of a band that differ in nothing but name, as their names and one of them."""
    groups: dict[bytes, list[FigureStatus]] = {}
    for side in by_band(figures).values():
        for figure in (figure for band in side.values() for figure in band):
            groups.setdefault(json.encode(replace(figure, id=0, name="")), []).append(figure)
    return [(name_ranges((f.name for f in same), len(same)), same[0]) for same in groups.values()]


def news(before: Status, after: Status) -> list[str]:
    """Who has fallen or got up, and which conditions have come to hold."""
    was = {figure.id: figure.state for figure in before.figures}
    moved = [f for f in after.figures if was.get(f.id, f.state) != f.state]
    held = {(side.id, name) for side in before.sides for name in side.conditions}
    lists = {
        "Down": name_ranges(figure.name for figure in moved if figure.state == "down"),
        "Up again": name_ranges(figure.name for figure in moved if was[figure.id] == "down"),
    }
    lines = [f"{what}: {who}." for what, who in lists.items() if who]
    for side in after.sides:
        if fresh := [n for n in side.conditions if (side.id, n) not in held and n != "contact"]:
            lines.append(f"{side.name}: {', '.join(FACTS[name] for name in fresh)}.")
    return lines
