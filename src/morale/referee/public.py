"""The functions that programs begin from. docs/python.md is their manual."""

from collections.abc import Iterable
from fractions import Fraction

from morale.base import files
from morale.battle import actions
from morale.referee import referee, setup
from morale.referee.quick import LikeFigures, Quick
from morale.referee.referee import Referee, as_list, checked
from morale.referee.reports import Report
from morale.referee.store import Store
from morale.rules import shelf
from morale.rules.steps import Face


def roll(
    count: int = 1,
    *,
    rules: shelf.Rules = "fff-c",
    temper: str | None = None,
    when: Iterable[str] = (),
    modifiers: Iterable[str] = (),
    score: int | None = None,
    hd: str | int | None = None,
    together: bool = False,
    dice: Iterable[Face] | None = None,
    choose: Iterable[str] = (),
    seed: int | None = None,
) -> Report:
    """Check so many like figures, with real dice or the computer's. Nothing is saved."""
    faces = "computer" if dice is None else list(dice)
    how = checked(actions.DiceOptions, dice=faces, choose=as_list(choose), auto=True)
    who = {"count": count, "temper": temper, "score": score, "together": together}
    return _quick(rules, when, modifiers, hd, **who).roll(how, seed)[1]


def odds(
    *,
    rules: shelf.Rules = "fff-c",
    temper: str | None = None,
    when: Iterable[str] = (),
    modifiers: Iterable[str] = (),
    score: int | None = None,
    hd: str | int | None = None,
) -> dict[str, Fraction]:
    """One figure's exact chance of each result."""
    return _quick(rules, when, modifiers, hd, temper=temper, score=score).odds().results


def _quick(
    rules: shelf.Rules,
    when: Iterable[str],
    modifiers: Iterable[str],
    hd: str | int | None,
    **more: object,
) -> Quick:
    more |= {"when": as_list(when), "with": as_list(modifiers), "hd": str(hd) if hd else None}
    return Quick(shelf.rulebook(rules), checked(LikeFigures, **more))


def new_battle(
    name: str,
    *rosters: files.Source,
    rules: Iterable[shelf.Rules] = (),
    without: Iterable[str] = (),
    together: bool | None = None,
    gm: bool | None = None,
    secret: bool | None = None,
    opponent: str | None = None,
    side: str | None = None,
    picks: Iterable[str] = (),
    encoding: str | None = None,
    sample: str | None = None,
    from_battle: str | Referee | None = None,
    save: bool = False,
    seed: int | None = None,
) -> Referee:
    """With `save`, the command and the page see it too; without, it lives in memory."""
    wanted = setup.SetUp(
        name=name,
        rosters=referee.roster_files(rosters, side, picks, encoding),
        sample=sample,
        last=from_battle,
        rules=list(map(shelf.rulebook, as_list(rules))),
        without=as_list(without),
        together=together,
        gm=gm,
        secret=secret,
        opponent=opponent,
    )
    return setup.begin(wanted, Store(), save, seed)


def open_battle(name: str | None = None, *, seed: int | None = None) -> Referee:
    """A saved battle. With no name, the current one."""
    return referee.open_battle(name, Store(), seed=seed)


def import_battle(data: bytes, *, name: str | None = None, save: bool = False) -> Referee:
    """A battle from what `export("json")` gave."""
    return setup.restore(data, name, Store(), save)


def export_all() -> bytes:
    """Every saved battle, for `import_battle` with `save`."""
    return setup.export_all(Store())
