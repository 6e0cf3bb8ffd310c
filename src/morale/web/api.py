"""The JSON API, which the page itself acts through. docs/api.md is its manual."""

from typing import Any, cast
from urllib.parse import quote

from msgspec import Struct

from morale.base import text
from morale.base.refusal import Overtaken, at
from morale.battle import actions
from morale.battle.seats import SHARED_SCREEN, Seat
from morale.referee import keys, setup
from morale.referee.export import FORMATS
from morale.referee.quick import Quick
from morale.report import offers, rulings
from morale.rules import shelf
from morale.rules.book import Rulebook
from morale.web.forms import Form, OptionsForm, QuickForm, RostersForm, SetUpForm, Upload
from morale.web.request import Request, Response

_MOST_BATTLES = 200_000


def act(request: Request) -> object:
    action = request.read(cast(type[actions.Action], actions.Action))
    return request.referee.act(action).json()


def add(request: Request) -> object:
    form = request.read(RostersForm)
    return request.referee.add_rosters(form.rosters(), form.id).json()


def set_options(request: Request) -> object:
    return request.referee.act(request.read(OptionsForm).action()).json()


def rulebooks(request: Request) -> dict[str, Rulebook]:
    """The battle's own, if the request is about a battle, and then the built-in ones."""
    own = {book.name: book for book in offers.rulebooks(request.view)} if request.battle else {}
    return own | {name: shelf.built_in(name) for name in shelf.BUILT_IN if name not in own}


def rulebook(request: Request, name: str | None) -> Rulebook:
    own = {book.name: book for book in offers.rulebooks(request.view)} if request.battle else {}
    name = text.one_of(
        "rulebook", name or next(iter(own), shelf.DEFAULTS[0]), [*own, *shelf.BUILT_IN]
    )
    return own.get(name) or shelf.built_in(name)


def roll(request: Request) -> object:
    form = request.read(QuickForm)
    check = Quick(rulebook(request, form.rules), form)
    _, report = check.roll(form.dice_options(auto=True), form.seed)
    return {
        "rulings": rulings.as_json(report.rulings),
        "totals": report.totals,
    } | check.odds().json()


def status(request: Request) -> object:
    return request.referee.status()


def log(request: Request) -> object:
    return {"log": [line.json() for line in request.referee.log()]}


def odds(request: Request) -> object:
    return request.referee.odds(request.get("side"), request.query.get("when", ())).json()


def advise(request: Request) -> object:
    return request.referee.advise(request.get("side"), pay="pay" in request.query)


def simulate(request: Request) -> object:
    with at("battles"):
        battles = text.whole(request.get("battles", "20000"), 1, _MOST_BATTLES)
    return request.referee.simulate(request.get("side"), request.get("policy", "best"), battles)


def export(request: Request) -> Response:
    referee = request.referee
    format = text.one_of("format", request.get("format", "markdown"), FORMATS)
    return _download(f"{referee.name}.{FORMATS[format]}", referee.export(format))


def export_all(request: Request) -> Response:
    request.seat.need_host("save a copy of every battle")
    return _download("All battles.json", setup.export_all(request.site.store))


def _download(name: str, data: bytes) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(data, "application/octet-stream", headers=headers)


def version(request: Request) -> object:
    number, entries = request.site.store.version(request.battle)
    return {"battle": number, "entries": entries}


def links(request: Request, origin: str, afresh: bool = False) -> list[dict[str, Any]]:
    request.seat.need_host("see or replace the links")
    now = request.referee.status()
    seats = {Seat(side.id): (f"side:{side.name}", side.name) for side in now.sides}
    seats[SHARED_SCREEN] = "view", "Shared screen"
    return [
        {"seat": seats[seat][0], "title": seats[seat][1], "key": key, "url": f"{origin}/?key={key}"}
        for seat, key in keys.keys_for(request.site.store, now.name, seats, afresh).items()
    ]


def seats(request: Request) -> object:
    return {"seats": links(request, request.site.origins[0])}


class _Replace(Struct):
    host: bool = False


def replace_seats(request: Request) -> object:
    request.seat.need_host("replace the links")
    if not request.read(_Replace).host:
        return {"seats": links(request, request.site.origins[0], afresh=True)}
    request.key = keys.host_key(request.site.store, afresh=True)
    return {"key": request.key, "go": request.link(), "notes": ["The host's link is new."]}


def battles(request: Request) -> object:
    request.seat.need_host("list the battles")
    return {"battles": [saved._asdict() for saved in request.site.store.battles()]}


def new_battle(request: Request) -> object:
    request.seat.need_host("begin a battle")
    form = request.read(SetUpForm)
    battle = setup.begin(form.set_up(), request.site.store, save=True)
    needs_links = bool(form.last) and not request.site.pocket
    notes = battle.notes + ["Players need new links, from Seats."] * needs_links
    return {"name": battle.name, "go": request.link(battle=battle.name), "notes": notes}


class _Import(Form):
    files: tuple[Upload]
    name: str = ""


def restore(request: Request) -> object:
    request.seat.need_host("import a battle")
    form = request.read(_Import)
    battle = setup.restore(form.files[0].data, form.name.strip(), request.site.store, save=True)
    return {"name": battle.name, "go": request.link(battle=battle.name), "notes": battle.notes}


class _Named(Form):
    name: str
    seen: int | None = None


def rename(request: Request) -> object:
    request.referee.rename(request.read(_Named).name)
    return {"name": request.referee.name, "go": request.link(battle=request.referee.name)}


def delete(request: Request) -> object:
    request.seat.need_host("delete a battle")
    form, store = request.read(_Named), request.site.store
    name = store.find(form.name)
    if form.seen not in (None, store.version(name)[1]):
        raise Overtaken(f"{name} has been played since this list was shown, so it was not deleted.")
    store.delete(name)
    return {"deleted": name, "go": request.link(battle=None)}
