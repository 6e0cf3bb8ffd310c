"""Before and beside a battle: the front page, setting up, the quick check and the cards."""

from morale.base.refusal import Invalid
from morale.battle.seats import HOST
from morale.referee import setup
from morale.referee.quick import Quick
from morale.report import offers
from morale.report.card import card as printed
from morale.report.reading import read_bands
from morale.roster.sources import contents
from morale.rules import shelf
from morale.web import api
from morale.web.board import scene
from morale.web.forms import QuickForm, RostersForm, SetUpForm
from morale.web.games import GAMES, band_fields
from morale.web.request import Request, Response

_BANDS_SHOWN = 200


def front(request: Request) -> Response:
    if request.seat != HOST or request.battle:
        number, _ = request.site.store.version(request.battle)
        return request.page("battle.html", number=number, **scene(request))
    return request.page("home.html", battles=request.site.store.battles(), **_quick(request))


def new(request: Request) -> Response:
    request.seat.need_host("begin a battle")
    if not (game := GAMES.get(request.get("game"))):
        return request.page("games.html", games=GAMES)
    books = [shelf.built_in(name) for name in game.rules]
    autopilots = [b for b in api.rulebooks(request).values() if b.serves_as == "autopilot"]
    return request.page(
        "new.html",
        game=game,
        books=books,
        autopilots=autopilots,
        without=sorted({"autopilot", "call"} - {book.serves_as for book in books}),
        fields=band_fields(books),
    )


def bestiary(request: Request) -> Response:
    """What a form's files hold, to pick from."""
    rosters = request.read(SetUpForm).rosters()
    if not rosters.files:
        raise Invalid("Paste the bestiary, or choose its file, first.", "paste")
    return request.page("bestiary.html", rows=contents(rosters.files, rosters.encoding))


def reading(request: Request) -> Response:
    """How a form's rosters are read, with nothing saved."""
    form = request.read(RostersForm if request.battle else SetUpForm)
    if isinstance(form, SetUpForm):
        trial = setup.begin(form.set_up(), request.site.store)
        figures, notes, waiting = len(trial.status().figures), trial.notes, None
    else:
        trial = request.referee.rehearsal()
        present, waiting = len(trial.status().figures), trial.view().usual_side
        report = trial.add_rosters(form.rosters())
        figures, notes = len(report.status.figures) - present, report.notes
    as_given = form.rosters()._replace(fixes={})
    columns, bands = read_bands(trial.view(), as_given.read(waiting).rows)
    shown = sorted(sorted(bands, key=lambda band: not band.doubts)[:_BANDS_SHOWN])
    return request.page(
        "reading.html",
        figures=figures,
        columns=columns,
        bands=shown,
        more=len(bands) - len(shown),
        notes=notes,
        books=offers.rulebooks(trial.view()),
    )


def card(request: Request) -> Response:
    book = api.rulebook(request, request.get("rules"))
    return Response.html(printed(book, back=request.link()))


def _quick(request: Request) -> dict[str, object]:
    book = api.rulebook(request, request.get("rules"))
    return {"shelf": api.rulebooks(request), "book": book, "facts": offers.quick_facts(book)}


def quick(request: Request) -> Response:
    return request.page("quick.html", **_quick(request))


def ruling(request: Request) -> Response:
    form = request.read(QuickForm)
    check = Quick(api.rulebook(request, form.rules), form)
    _, report = check.roll(form.dice_options(auto=False), form.seed)
    return request.page("ruling.html", report=report, form=form, odds=check.odds())
