"""Figures and checks gathered into as few lines as will do."""

from collections import Counter
from typing import NamedTuple, get_args

from msgspec import json
from msgspec.structs import replace

from morale.base.text import listed, spoken
from morale.battle.naming import name_ranges
from morale.report.shown import DueCheck, FigureStatus
from morale.rules.book import State

_NUMBER_COLUMNS = ("hp", "wounds", "morale", "hd", "dx", "damage", "armour")


def number_columns(figures: list[FigureStatus]) -> list[str]:
    """The roster's columns of numbers that any of these figures has something in."""
    return [key for key in _NUMBER_COLUMNS if any(getattr(figure, key) for figure in figures)]


def due_groups(checks: list[DueCheck]) -> list[tuple[str, str, str]]:
    """The side, who is due, and why, in as few lines as will do."""
    groups: dict[tuple[str, str], list[str]] = {}
    for each in checks:
        groups.setdefault((each.side, each.why), []).append(each.unit or each.figure)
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
        {f"under {figure.commander}" if figure.commander else "" for figure in figures},
    )
    marks = [m for m in figures[0].marks if all(m in f.marks for f in figures)] if figures else []
    shared = [words for values in traits if len(values) == 1 for words in values if words]
    return [*map(spoken, marks), *shared]


def alike(figures: list[FigureStatus]) -> list[tuple[str, FigureStatus]]:
    """Figures of a band that differ in nothing but name, as their names and one of them."""
    groups: dict[bytes, list[FigureStatus]] = {}
    for side in by_band(figures).values():
        for figure in (figure for band in side.values() for figure in band):
            groups.setdefault(json.encode(replace(figure, id=0, name="")), []).append(figure)
    return [(name_ranges((f.name for f in same), len(same)), same[0]) for same in groups.values()]


class Unit(NamedTuple):
    """A band as one thing."""

    name: str
    figures: list[FigureStatus]

    @property
    def standing(self) -> list[FigureStatus]:
        return [figure for figure in self.figures if figure.in_the_fight]

    @property
    def strength(self) -> str:
        first = self.figures[0]
        if len(self.figures) > 1:
            began = sum(not figure.absent for figure in self.figures)
            return f"{len(self.standing)} of {began}" if began else "lost in an earlier fight"
        return f"hp {first.hp_left}/{first.hp}" if first.hp else ""

    @property
    def state(self) -> str:
        """As the last of it were."""
        states = {figure.state for figure in self.figures}
        return str(next(state for state in get_args(State) if state in states))

    @property
    def now(self) -> list[str]:
        """Its marks and latest rulings, and whatever else is wrong with it."""
        standing = self.standing
        if not standing:
            return [self.state]
        found = Counter(words for f in standing for words in {*_troubles(f)})
        order = [words for f in standing for words in _troubles(f)]
        some = {w: "" if found[w] == len(standing) else f" ({found[w]})" for w in order if w}
        return [words + how_many for words, how_many in some.items()]

    @property
    def command(self) -> str:
        """Whom it follows, and who follows it."""
        figures, own = self.standing or self.figures, {f.name for f in self.figures} | {self.name}
        above = dict.fromkeys(
            f.commander for f in figures if f.commander and f.commander not in own
        )
        below = [name for figure in self.figures for name in figure.commands if name not in own]
        parts = (
            [f"leads {', '.join(below)}"]
            if below
            else ["leader"] * any(f.role == "leader" for f in figures)
        )
        return "; ".join([*([f"under {listed(above)}"] if above else []), *parts])


def _troubles(figure: FigureStatus) -> list[str]:
    return [*map(spoken, figure.marks), figure.doing or "", figure.breakdown]


def units(figures: list[FigureStatus]) -> dict[str, list[Unit]]:
    """By side."""
    return {
        side: [Unit(*band) for band in bands.items()] for side, bands in by_band(figures).items()
    }


def without_commanders(figures: list[FigureStatus]) -> dict[str, list[FigureStatus]]:
    """Those whose own commander is lost, under what became of it."""
    lost = {f.name for f in figures if f.state != "fighting"}
    sides = {figure.name: figure.side for figure in figures}
    found: dict[str, list[FigureStatus]] = {}
    for figure in figures:
        if (
            figure.because
            and figure.commander
            and (figure.commander in lost or sides[figure.commander] != figure.side)
        ):
            found.setdefault(figure.because, []).append(figure)
    return found
