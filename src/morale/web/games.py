"""The games that a new battle offers, and the fields that a form needs for some rulebooks."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from morale.battle.columns import in_use
from morale.rules.book import Role, Rulebook
from morale.rules.table import Table


class Game(NamedTuple):
    title: str
    about: str
    rules: tuple[str, ...]
    score: str = "Morale"  # what the game calls it
    by_units: bool = False


GAMES = {
    "tft": Game(
        "The Fantasy Trip",
        "Hirelings may desert when the enemy calls on them.",
        ("fff-c", "hirelings"),
    ),
    "bx": Game(
        "B/X or Old-School Essentials",
        "Monsters roll 2d6 against their morale.",
        ("bx", "bx-loyalty", "bx-reaction"),
    ),
    "bf": Game("Basic Fantasy", "Monsters roll 2d6 against their morale.", ("basic-fantasy",)),
    "mb": Game("Mörk Borg", "Foes who fail flee or surrender.", ("mork-borg",)),
    "adnd": Game("AD&D, first edition", "Percentile morale, from hit dice.", ("adnd-1e",)),
    "opr": Game(
        "One Page Rules", "Units test their Quality.", ("fff-c", "opr"), "Quality", by_units=True
    ),
    "lr": Game(
        "Lion Rampant",
        "Units test their Courage.",
        ("fff-c", "lion-rampant"),
        "Courage",
        by_units=True,
    ),
    "other": Game(
        "Another game",
        "Figures with no orders fight, flee or freeze. You can add your own rules.",
        ("fff-c",),
    ),
}


class BandFields(NamedTuple):
    columns: list[str]
    roles: list[str]
    tempers: list[str]  # the default first
    modifiers: dict[str, int]
    marks: list[str]


def band_fields(books: Sequence[Rulebook]) -> BandFields:
    has_call = any(book.serves_as == "call" for book in books)
    table = next((book for book in books if isinstance(book, Table)), None)
    return BandFields(
        columns=in_use(books),
        roles=[role for role in get_args(Role) if has_call or "follower" not in role],
        tempers=list(dict.fromkeys([table.default_temper, *table.tempers])) if table else [],
        marks=list(dict.fromkeys(name for book in books for name in book.marks)),
        modifiers={
            name: book.modifier(name).value
            for book in books
            for name in book.modifiers
            if name not in book.known_facts
        },
    )
