"""Before and beside a battle: the front page, setting up, the quick check and the cards."""

from typing import get_args

from morale.battle.seats import HOST
from morale.referee import setup
from morale.referee.quick import Quick
from morale.report.card import card as printed
from morale.report.status import alike, number_columns
from morale.rules import shelf
from morale.rules.book import Role
from morale.rules.facts import FACTS
from morale.web import api
from morale.web.board import scene
from morale.web.forms import QuickForm, RostersForm, SetUpForm
from morale.web.request import Request, Response


def front(request: Request) -> Response:
    if request.seat != HOST or request.battle:
        return request.page("battle.html", **scene(request))
    return request.page("home.html", battles=request.site.store.battles(), **_quick(request))


def new(request: Request) -> Response:
    request.seat.need_host("begin a battle")
    books = list(api.rulebooks(request).values())
    return request.page("new.html", books=books, defaults=shelf.DEFAULTS, roles=get_args(Role))


def reading(request: Request) -> Response:
    """How a form's rosters are read, with nothing saved."""
    if request.battle:
        trial = request.referee.rehearsal()
        present = len(trial.status().figures)
        report = trial.add_rosters(request.read(RostersForm).rosters())
        now, notes = report.status, report.notes
    else:
        trial = setup.begin(request.read(SetUpForm).set_up(), request.site.store)
        present, now, notes = 0, trial.status(), trial.notes
    figures = now.figures[present:]
    groups, numbers = alike(figures), number_columns(figures)
    return request.page("reading.html", groups=groups, numbers=numbers, notes=notes, now=now)


def card(request: Request) -> Response:
    return Response.html(printed(api.rulebook(request, request.get("rules"))))


def _quick(request: Request) -> dict[str, object]:
    book = api.rulebook(request, request.get("rules"))
    facts = {name: book.facts.get(name) or FACTS[name].capitalize() for name in book.known_facts}
    return {"shelf": api.rulebooks(request), "book": book, "facts": facts}


def quick(request: Request) -> Response:
    return request.page("quick.html", **_quick(request))


def ruling(request: Request) -> Response:
    form = request.read(QuickForm)
    check = Quick(api.rulebook(request, form.rules), form)
    _, report = check.roll(form.dice_options(auto=False), form.seed)
    return request.page("ruling.html", report=report, form=form, odds=check.odds())
