"""The functions that programs begin from. docs/python.md is their manual."""

from collections.abc import Iterable
from fractions import Fraction

from morale import archive, files, rulebooks, text
from morale.battle import actions
from morale.battle.log import Log
from morale.beginning import begin, books_for
from morale.quick import Quick
from morale.referee import Referee, Report, many
from morale.refusal import Invalid
from morale.roster.sources import read_files
from morale.store import Store


def roll(
    count: int = 1,
    *,
    rules: rulebooks.Rules = "fff-c",
    temper: str | None = None,
    when: Iterable[str] = (),
    modifiers: Iterable[str] = (),
    score: int | None = None,
    dice: Iterable[int] | None = None,
    choose: Iterable[str] = (),
    seed: int | None = None,
) -> Report:
    """Check so many like figures, with real dice or the computer's. Nothing is saved."""
    faces: actions.Faces = "computer" if dice is None else list(dice)
    if faces != "computer" and not all(isinstance(face, int) for face in faces):
        raise Invalid("Give the dice as a list of whole numbers.")
    how = actions.Rolling(dice=faces, choose=many(choose), auto=True)
    return Quick(count, rules, temper, many(when), many(modifiers), score).roll(how, seed)[1]


def odds(
    *,
    rules: rulebooks.Rules = "fff-c",
    temper: str | None = None,
    when: Iterable[str] = (),
    modifiers: Iterable[str] = (),
    score: int | None = None,
) -> dict[str, Fraction]:
    """One figure's exact chance of each result."""
    return Quick(1, rules, temper, many(when), many(modifiers), score).odds().results


def new_battle(
    name: str,
    *rosters: files.Source,
    rules: Iterable[rulebooks.Rules] = (),
    together: bool = False,
    gm: bool = False,
    opponent: str | None = None,
    save: bool = False,
    seed: int | None = None,
) -> Referee:
    """With `save`, the command and the page see it too; without, it lives in memory."""
    rows = read_files(rosters).rows
    options = actions.Arrange(together=together, gm=gm, opponent=opponent)
    return _kept(name, begin(books_for(many(rules)), rows, options).log, save, seed)


def open_battle(name: str | None = None, *, seed: int | None = None) -> Referee:
    """A saved battle. With no name, the current one."""
    store = Store()
    return Referee(store.find(name), store, seed=seed)


def import_battle(data: bytes, *, name: str | None = None, save: bool = False) -> Referee:
    """A battle from what `export("json")` gave."""
    return _kept(*archive.restore(data, name), save, None)


def _kept(name: str, log: Log, save: bool, seed: int | None) -> Referee:
    name = text.name(name)
    if not save:
        return Referee(name, log, seed=seed)
    Store().create(name, log.entries)
    return open_battle(name, seed=seed)
