"""Before and beside a battle: the front page, setting up, the quick check and the cards."""

import secrets
from typing import get_args

from msgspec import Struct, field
from starlette.responses import Response

from morale import rulebooks
from morale.battle import actions
from morale.battle.muster import muster
from morale.battle.seats import HOST
from morale.quick import Quick
from morale.report.card import card as printed
from morale.report.status import alike, number_columns, shown
from morale.rules.book import Role, Rulebook
from morale.rules.facts import FACTS
from morale.rules.steps import typed_faces
from morale.web.board import scene
from morale.web.forms import Rosters, SetUp
from morale.web.visit import Visit


def front(visit: Visit) -> Response:
    if visit.seat != HOST or visit.battle:
        return visit.page("battle.html", **scene(visit))
    return visit.page("home.html", battles=visit.store.battles(), **_quick(visit))


def new(visit: Visit) -> Response:
    visit.seat.need_host("begin a battle")
    books = list(_shelf(visit).values())
    return visit.page("new.html", books=books, defaults=rulebooks.DEFAULTS, roles=get_args(Role))


def reading(visit: Visit) -> Response:
    """How a form's rosters are read, with nothing saved."""
    if visit.battle:
        battle, form = visit.referee().load().battle, visit.read(Rosters)
        form.side = visit.seat.side or form.side
        rows, notes = form.reading()
        figures, more = muster(rows, battle.books, list(battle.figures.values()), first_id=1)
        notes += more
    else:
        _, log, notes = visit.read(SetUp).prepare(visit.store)
        battle, figures = log.battle, list(log.battle.figures.values())
    seen = [shown(figure, battle.books) for figure in figures]
    groups, numbers = alike(seen), number_columns(seen)
    return visit.page(
        "reading.html", groups=groups, numbers=numbers, notes=notes, books=battle.books
    )


def _shelf(visit: Visit) -> dict[str, Rulebook]:
    """The battle's own rulebooks, if there is a battle, and then the built-in ones."""
    own = {b.name: b for b in visit.referee().load().battle.books} if visit.battle else {}
    return own | {n: rulebooks.built_in(n) for n in rulebooks.BUILT_IN if n not in own}


def _book(visit: Visit, shelf: dict[str, Rulebook], name: str | None) -> Rulebook:
    name = name or (next(iter(shelf)) if visit.battle else rulebooks.DEFAULTS[0])
    return shelf.get(name) or rulebooks.built_in(name)


def card(visit: Visit) -> Response:
    book = _book(visit, _shelf(visit), visit.query.get("rules"))
    return Response(printed(book), media_type="text/html")


def _quick(visit: Visit) -> dict[str, object]:
    shelf = _shelf(visit)
    book = _book(visit, shelf, visit.query.get("rules"))
    facts = {name: book.facts.get(name) or FACTS[name].capitalize() for name in book.known_facts}
    return {"shelf": shelf, "book": book, "facts": facts}


def quick(visit: Visit) -> Response:
    return visit.page("quick.html", **_quick(visit))


class _QuickCheck(Struct, kw_only=True):
    rules: str | None = None
    count: int = 1
    temper: str | None = None
    when: list[str] = []
    modifiers: list[str] = field(default_factory=list, name="with")
    score: int | None = None
    hd: str = ""
    dice: str = ""
    # To answer a pick, the page asks again with the same seed, so nothing need be kept here.
    seed: int = field(default_factory=lambda: secrets.randbits(52))
    choose: list[str] = []


def ruling(visit: Visit) -> Response:
    form = visit.read(_QuickCheck)
    book = _book(visit, _shelf(visit), form.rules)
    check = Quick(
        form.count, book, form.temper, form.when, form.modifiers, form.score, form.hd or None
    )
    how = actions.Rolling(dice=typed_faces(form.dice) or "computer", choose=form.choose)
    _, report = check.roll(how, form.seed)
    return visit.page("ruling.html", report=report, form=form, odds=check.odds())
