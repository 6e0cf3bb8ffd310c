"""Beginning a battle: from rosters, from the last fight's survivors, or from an export."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple, get_args

from msgspec.structs import replace

from morale.base import limits, text
from morale.base.refusal import Illegal, Invalid, at
from morale.battle import actions, columns, muster, options
from morale.battle import events as ev
from morale.battle.draft import drafting
from morale.battle.log import Log
from morale.battle.naming import find_side, name_ranges, numbered
from morale.battle.rows import RosterRow
from morale.battle.seats import HOST
from morale.battle.state import Battle
from morale.referee import export
from morale.referee.referee import Referee, open_battle, services
from morale.referee.rosters import Rosters
from morale.referee.store import Store
from morale.roster.sources import SAMPLE, WARGAME_SAMPLE, Reading, from_file
from morale.rules import modifiers, shelf
from morale.rules.book import Duty, Rulebook


class Sample(NamedTuple):
    name: str
    roster: str
    rules: tuple[str, ...]
    together: bool


SAMPLES = {
    "raid": Sample("Abbey raid", SAMPLE, shelf.DEFAULTS, together=False),
    "wargame": Sample("The crossing", WARGAME_SAMPLE, ("fff-c", "lion-rampant"), together=True),
}


class SetUp(NamedTuple):
    """All that the terminal, the page and Python can say of a new battle."""

    name: str | None = None  # None for one that is made up
    rosters: Rosters = Rosters()
    sample: str | None = None
    last: str | Referee | None = None  # carry over its rulebooks, its options and `rosters.side`
    rules: Sequence[Rulebook] = ()
    without: Sequence[str] = ()
    together: bool | None = None
    gm: bool | None = None
    secret: bool | None = None
    opponent: str | None = None
    id: str | None = None  # a set-up that is sent twice begins one battle


def begin(setup: SetUp, store: Store, save: bool = False, seed: int | None = None) -> Referee:
    """The battle's referee, with what there is to say of the rosters in its `notes`."""
    id = text.within(text.tidy(setup.id or ""), 100, "An id")
    if save and id and (begun := store.begun_by(id)):
        return open_battle(begun, store, seed=seed)
    rosters, carried, stem = setup.rosters, Reading([], []), "Battle"
    books, ways = shelf.defaults(), actions.SetOptions()
    if rosters.picks and not (rosters.files or setup.sample):
        raise Invalid("There is no roster to pick from. Give the file too.")
    if setup.sample:
        stem, roster, rules, ways.together = SAMPLES[text.one_of("sample", setup.sample, SAMPLES)]
        rosters = rosters._replace(files=[from_file(roster), *rosters.files])
        books = list(map(shelf.built_in, rules))
    if setup.last is not None:
        last = setup.last if isinstance(setup.last, Referee) else open_battle(setup.last, store)
        battle, stem = last.view().battle, last.name
        books = [b for id, b in battle.books.items() if not battle.books.in_play[id].stands_in]
        ways = _options_of(battle)
    books = _rulebooks(books, setup.rules, setup.without)
    if setup.last is not None:
        carried, rosters = _survivors(battle, rosters.side, books), rosters._replace(side=None)
    # The program goes on playing the enemy, whatever the new enemy is called.
    own = {row.cells["side"] for row in carried.rows}
    enemy = ways.opponent if setup.opponent is None and ways.opponent not in own else None
    reading = carried.then(rosters.read(empty_side=enemy))
    sides = {text.folded(row.cells["side"]): row.cells["side"] for row in reading.rows}
    others = sides.keys() - set(map(text.folded, own))
    if enemy and others and text.folded(enemy) not in others:
        ways.opponent = sides[others.pop()] if len(others) == 1 else None
        reading.notes.extend([] if ways.opponent else ["Say which side the program plays now."])
    if any(book.counts_by_band for book in setup.rules):
        ways.together = True
    for key in ("together", "gm", "secret", "opponent"):
        if (chosen := getattr(setup, key)) is not None:
            setattr(ways, key, chosen)
    log = Log()
    with drafting(log, id or "first", HOST, services(seed)) as draft:
        draft.add(ev.Began())
        for book in books:
            duty = book.serves_as
            if second := duty != "neither" and draft.battle.books.serving(duty) is not None:
                draft.notes.append(
                    f"A battle has one {duty}, so {book.name} waits to be asked for."
                )
            options.join(draft, book, stands_in=second)
        options.verify(draft.battle)
        if reading.rows:
            muster.add(draft, reading.rows)
        with at("", "opponent"):
            options.set_options(draft, ways)
    name = _unused(stem, store) if setup.name is None else setup.name
    return _kept(name, log, store if save else None, seed, reading.notes + draft.notes)


def restore(data: bytes, name: str | None, store: Store, save: bool = False) -> Referee:
    """A battle from its JSON export; `name` replaces its own. Of several, it gives the last."""
    if len(battles := export.restore(data)) == 1:
        return _kept(name or battles[0][0], battles[0][1], store if save else None, None, [])
    if not battles:
        raise Invalid("This copy holds no battles.")
    if name or not save:
        raise Invalid(
            "This copy holds several battles, so they must be saved, under their own names."
        )
    notes, here = [], {text.folded(saved.name): saved.name for saved in store.battles()}
    for own, log in battles:
        if (
            text.folded(own) in here
            and store.load(name := here[text.folded(own)]).entries == log.entries
        ):
            notes.append(f"{own} is here already.")
        else:
            store.create(name := _unused(own, store), log.entries)
            notes.append(f"Imported {own}" + ("." if name == own else f", as {name}."))
    return Referee(name or "", store, notes=notes)


def export_all(store: Store) -> bytes:
    names = (saved.name for saved in reversed(store.battles()))
    return export.several(export.whole(name, store.load(name).entries) for name in names)


def _kept(name: str, log: Log, store: Store | None, seed: int | None, notes: list[str]) -> Referee:
    name = text.name(name)
    if store:
        store.create(name, log.entries)
    return Referee(name, store or log, seed=seed, notes=notes)


def _rulebooks(
    usual: list[Rulebook], chosen: Sequence[Rulebook], without: Iterable[str]
) -> list[Rulebook]:
    """Each chosen rulebook replaces the usual one that does its job. The autopilot comes first."""

    def job(book: Rulebook) -> str:
        if book.serves_as != "neither":
            return book.serves_as
        return book.kind if book.is_usual else book.name

    named: dict[str, Rulebook] = {}
    for book in chosen:
        if named.setdefault(text.folded(book.name), book).text != book.text:
            raise Invalid(f"Two different rulebooks are named {book.name}. Rename one.")
    jobs = set(map(job, chosen))
    books = [b for b in usual if job(b) not in jobs and text.folded(b.name) not in named]
    left_out = {name for words in without for name in options.meant_by(words, usual)}
    books = [*(book for book in books if book.name not in left_out), *named.values()]
    return sorted(books, key=lambda book: get_args(Duty).index(book.serves_as))


def _options_of(battle: Battle) -> actions.SetOptions:
    was = battle.options
    opponent = battle.side_names[was.opponent] if was.opponent else None
    return actions.SetOptions(was.together, was.gm, opponent, secret=was.secret)


def _survivors(battle: Battle, words: str | None, books: list[Rulebook]) -> Reading:
    """The side's figures still in the fight, with their wounds and attitudes; and who is not."""
    if not words:
        sides = text.listed((battle.side_names[side] for side in battle.sides()), "or")
        raise Invalid(f"Say who fights on: {sides}.", "side")
    side = find_side(battle, words)
    going: list[RosterRow] = []
    left: dict[str, list[str]] = {}
    lasting = {name for book in books for name in book.marks if book.mark(name).lasts}
    dropped: dict[str, None] = {}
    for figure in battle.figures.values():
        if figure.side == side and figure.in_the_fight:
            # A frenzy, a fright and a breakdown of command all end with the fight.
            fresh = {"state": "still fighting", "temper": figure.temper or "", "orders": ""}
            kept = modifiers.among(figure.modifiers, columns.modifier_books(books))
            dropped.update(dict.fromkeys(name for name in figure.modifiers if name not in kept))
            fresh["modifiers"] = ", ".join(kept)
            if figure.terms:
                terms = modifiers.among(figure.terms, columns.modifier_books(books))
                figure = replace(figure, terms=terms)
            fresh["marks"] = ", ".join(mark for mark in figure.marks if mark in lasting)
            if (above := battle.figures.get(figure.commander or 0)) and not above.in_the_fight:
                fresh["commander"] = ""
            going.append(RosterRow(columns.cells(battle, figure) | fresh, figure.name))
        elif side in (figure.side, battle.home(figure)):
            why = figure.state if figure.side == side else "switched sides"
            left.setdefault(why, []).append(figure.name)
    if not going:
        raise Illegal(f"{battle.side_names[side]} has nobody still in the fight to carry over.")
    groups = [f"{name_ranges(names, len(names))} ({why})" for why, names in left.items()]
    notes = [f"Left behind: {text.listed(groups) or 'nobody'}."]
    if dropped:
        notes.append(f"Modifiers that no rulebook here has, left off: {text.listed(dropped)}.")
    return Reading(going, notes)


def _unused(name: str, store: Store) -> str:
    """After `Room 12` comes `Room 13`."""
    taken = {text.folded(saved.name) for saved in store.battles()}
    stem, number = numbered(name)
    later = (f"{stem[: limits.NAME - 11]} {n}" for n in count((number or 1) + 1))
    return (
        name
        if text.folded(name) not in taken
        else next(each for each in later if text.folded(each) not in taken)
    )
