"""Roster rows to figures: bands are counted out, and every figure gets a name of its own."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from morale import limits, text
from morale.battle import columns
from morale.battle.books import Books
from morale.battle.figure import Stats
from morale.refusal import Invalid, at
from morale.text import counted, folded, listed, whole


class Row(Struct, frozen=True):
    """One band, as text by column, and where it came from."""

    cells: dict[str, str]
    place: str = "The figure"
    source: str = ""


class Mustered(NamedTuple):
    figures: list[Stats]
    notes: list[str]


def numbered(name: str) -> tuple[str, int | None]:
    """`Viking 8` as `Viking` and 8."""
    match = re.fullmatch(r"(.+) (\d{1,9})", name)
    return (match[1], int(match[2])) if match else (name, None)


class Names:
    """The names in use, and the first spelling of each side and band."""

    def __init__(self, figures: Iterable[Stats]) -> None:
        self._taken: set[str] = set()
        self._highest: dict[str, int] = {}
        self._spellings: dict[tuple[str, str], str] = {}
        for figure in figures:
            self._take(figure.name)
            self.spelled("side", figure.side)
            self.spelled("band", figure.band)

    def spelled(self, what: str, name: str) -> str:
        return self._spellings.setdefault((what, folded(name)), name)

    def taken(self, name: str) -> bool:
        return folded(name) in self._taken

    def give(self, name: str, count: int, exact: bool) -> Iterator[str]:
        """A name used again continues the numbering. An `exact` name stands if it is free."""
        if count == 1 and not self.taken(name) and (exact or folded(name) not in self._highest):
            yield self._take(name)
            return
        stem = numbered(name)[0] if count == 1 else name
        for _ in range(count):
            number = self._highest.get(folded(stem), 0) + 1
            yield self._take(text.name(f"{stem} {number}"))

    def _take(self, name: str) -> str:
        self._taken.add(folded(name))
        stem, number = numbered(folded(name))
        self._highest[stem] = max(self._highest.get(stem, 0), number or 1)
        return name


def muster(rows: Iterable[Row], books: Books, present: list[Stats], first_id: int) -> Mustered:
    names = Names(present)
    figures: list[Stats] = []
    unknowns: dict[str, list[str]] = {}
    for row in rows:
        values: dict[str, Any] = {"temper": books.table.default_temper}
        place = f"{row.source}, {row.place}" if row.source else row.place
        for column, cell in {"name": "", "side": "", **row.cells}.items():
            if column not in columns.SPELLINGS:
                raise Invalid(f"{place}: {text.unknown('column', column, columns.SPELLINGS)}")
            if column in ("name", "side") or (column not in ("count", "hp") and cell.strip()):
                with at(f"{place}, column {column}"):
                    try:
                        values |= columns.read(column, cell, books)
                    except columns.Unreadable:
                        unknowns.setdefault(column, []).append(
                            f"{values['name']} {text.quoted(cell)}"
                        )
        with at(f"{place}, column count"):
            count = _count(row.cells)
            if len(present) + len(figures) + count > limits.FIGURES:
                raise Invalid(f"A battle can have at most {limits.FIGURES:,} figures.")
        with at(f"{place}, column hp"):
            hps = _hit_points(row.cells.get("hp", ""), count, books)
        name, exact = values.pop("name"), "band" in values
        values["side"] = names.spelled("side", values["side"])
        values["band"] = names.spelled("band", values.get("band", name))
        with at(f"{place}, column name"):
            for each, hp in zip(names.give(name, count, exact), hps, strict=True):
                figures.append(Stats(id=first_id + len(figures), name=each, hp=hp, **values))
    notes = [
        f"Could not read {column}, so it is unknown, for {listed(cells)}."
        for column, cells in unknowns.items()
    ]
    return Mustered(figures, notes + _about_scores(figures, books))


def _about_scores(figures: list[Stats], books: Books) -> list[str]:
    scores = [figure.morale for figure in figures if figure.morale]
    if scores and not books.score:
        return ["Morale scores count only with a rulebook that rolls against them, such as bx."]
    if scores and books.score and max(scores) * 8 < books.score.main_dice.totals[-1]:
        return [
            f"These morale scores are very low for {books.score.dice}. Are they another game's?"
        ]
    return []


def _count(cells: dict[str, str]) -> int:
    cell = cells.get("count", "").strip()
    if re.fullmatch(r"[1-9](\d{3,}|\d{0,2}(,\d{3})+)", cell):
        return int(cell.replace(",", "")[:9])  # the limit on figures is the one to name
    return whole(cell, 1, limits.FIGURES) if cell else 1


def _hit_points(cell: str, count: int, books: Books) -> list[Any]:
    cell = text.within(cell, limits.NOTE * 10, "A cell").strip().removesuffix(" each")
    one = re.fullmatch(r"\d+[.,]00?", cell)
    parts = [cell] if one else re.findall(r"[^\s,;/]+", cell) or [""]
    hps = [columns.read("hp", part, books)["hp"] for part in parts]
    if len(hps) not in (1, count):
        raise Invalid(
            f"It has {len(hps)} numbers for {counted(count, 'figure')}. "
            "Give one number, or one for each figure."
        )
    return hps * (count // len(hps))
