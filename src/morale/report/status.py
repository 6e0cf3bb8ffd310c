"""The battle as it stands, for the terminal, the page and JSON alike."""

from msgspec import Struct, json
from msgspec.structs import replace

from morale.battle import checks
from morale.battle.books import Books
from morale.battle.conditions import facts_of, leaderless, tallies
from morale.battle.due import breakdown, due
from morale.battle.figure import Figure, Stats
from morale.battle.naming import named
from morale.battle.state import TURNCOATS, Battle
from morale.report.rulings import Question, question
from morale.rules.facts import FACTS, NUMBERS
from morale.text import spoken

_NUMBER_COLUMNS = ("hp", "wounds", "morale", "hd", "dx", "damage", "armour")


class FigureStatus(Stats, kw_only=True, omit_defaults=False):
    score: int | None = None  # what it rolls against, where the battle has such a rulebook
    doing: str | None = None  # its latest ruling, while that lasts
    says: str | None = None

    @property
    def breakdown(self) -> str:
        return breakdown(self.orders) if self.orders != "obeying" and self.in_the_fight else ""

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
            self.temper if self.temper != "normal" else "",
            self.breakdown,
            f"{self.hexes} hexes" if self.hexes > 1 else "",
            *self.modifiers,
            f"attitude {self.attitude}" if self.attitude else "",
            f"morale {self.morale_note}" if self.morale_note else "",
        ]
        return ", ".join(filter(None, extras))


class SideStatus(Struct):
    name: str
    conditions: list[str]
    called: bool
    hirelings: int  # how many would roll at a call
    in_the_fight: int
    figures: int
    turncoats: int  # of its figures
    gone_over: int  # to other sides, so no longer among its figures
    leaderless: bool
    no_score: list[str]  # figures that the battle's score rulebook never checks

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


class Status(Struct):
    name: str
    entries: int
    turn: int
    rules: list[str]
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
    def when(self) -> str:
        return f"turn {self.turn}" if self.turn else "contact"


def status(name: str, entries: int, battle: Battle) -> Status:
    figures = [shown(figure, battle.books, battle.turn) for figure in battle.figures.values()]
    return Status(
        name=name,
        entries=entries,
        turn=battle.turn,
        rules=[book.name for book in battle.books],
        together=battle.options.together,
        gm=battle.options.gm,
        opponent=battle.opponent() or battle.options.opponent,
        sides=sides(battle),
        figures=figures,
        due=[
            DueCheck(each.figure.name, each.why, each.figure.side, battle.books[each.kind].name)
            for each in due(battle)
        ],
        waiting=question(battle),
    )


def sides(battle: Battle) -> list[SideStatus]:
    books = battle.books
    watched = {*books.chart.columns, *(books.score.triggers if books.score else ())} - {*NUMBERS}
    counted = tallies(battle)
    return [
        SideStatus(
            name=side,
            conditions=[
                f for f, holds in facts_of(counted[side]).items() if holds and f in watched
            ],
            called=side in battle.called,
            hirelings=0 if side in battle.called else len(checks.hirelings(battle, figures)),
            in_the_fight=sum(figure.in_the_fight for figure in figures),
            figures=len(figures),
            turncoats=sum(figure.home != side for figure in figures),
            gone_over=counted[side].strength - sum(figure.home == side for figure in figures),
            leaderless=leaderless(figures),
            no_score=[f.name for f in figures if books.score and books.score_of(f) is None],
        )
        for side, figures in battle.sides().items()
    ]


def shown(figure: Stats, books: Books, turn: int = 0) -> FigureStatus:
    view = FigureStatus(**{field: getattr(figure, field) for field in Stats.__struct_fields__})
    view.score = books.score_of(figure)
    if isinstance(figure, Figure) and (doing := figure.doing):
        book = books[doing.kind]
        outcome = book.outcomes[doing.outcome]
        if outcome.state == figure.state and (doing.turn == turn or figure.state != "fighting"):
            view.doing, view.says = book.words(doing.outcome), outcome.says
    return view


def number_columns(figures: list[FigureStatus]) -> list[str]:
    """The roster's columns of numbers that any of these figures has something in."""
    return [key for key in _NUMBER_COLUMNS if any(getattr(figure, key) for figure in figures)]


def due_groups(checks: list[DueCheck]) -> list[tuple[str, str, str]]:
    """The side, who is due, and why, in as few lines as will do."""
    groups: dict[tuple[str, str], list[str]] = {}
    for each in checks:
        groups.setdefault((each.side, each.why), []).append(each.figure)
    return [(side, named(names), why) for (side, why), names in groups.items()]


def by_band(figures: list[FigureStatus]) -> dict[str, dict[str, list[FigureStatus]]]:
    """Figures under their side, then their band. Turncoats come last."""
    found: dict[str, dict[str, list[FigureStatus]]] = {}
    for figure in sorted(figures, key=lambda figure: figure.band == TURNCOATS):
        found.setdefault(figure.side, {}).setdefault(figure.band, []).append(figure)
    return found


def alike(figures: list[FigureStatus]) -> list[tuple[str, FigureStatus]]:
    """Figures of a band that differ in nothing but name, as their names and one of them."""
    groups: dict[bytes, list[FigureStatus]] = {}
    for side in by_band(figures).values():
        for figure in (figure for band in side.values() for figure in band):
            groups.setdefault(json.encode(replace(figure, id=0, name="")), []).append(figure)
    return [(named((f.name for f in same), len(same)), same[0]) for same in groups.values()]


def news(before: Status, after: Status) -> list[str]:
    """Who has fallen or got up, and which conditions have come to hold."""
    was = {figure.id: figure.state for figure in before.figures}
    moved = [f for f in after.figures if was.get(f.id, f.state) != f.state]
    held = {(side.name, name) for side in before.sides for name in side.conditions}
    lists = {
        "Down": named(figure.name for figure in moved if figure.state == "down"),
        "Up again": named(figure.name for figure in moved if was[figure.id] == "down"),
    }
    lines = [f"{what}: {who}." for what, who in lists.items() if who]
    for side in after.sides:
        if fresh := [n for n in side.conditions if (side.name, n) not in held and n != "contact"]:
            lines.append(f"{side.name}: {', '.join(FACTS[name] for name in fresh)}.")
    return lines
