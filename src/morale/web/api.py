"""The JSON API, which the page itself acts through. docs/api.md is its manual."""

from typing import Any, cast
from urllib.parse import quote

from msgspec import Struct
from starlette.responses import Response

from morale import archive, text
from morale.battle import actions
from morale.battle.seats import HOST, VIEW, Seat
from morale.refusal import at
from morale.web.forms import Rosters, SetUp, Upload
from morale.web.visit import Visit

_MOST_BATTLES = 200_000


def act(visit: Visit) -> object:
    action = visit.read(cast(type[actions.Action], actions.Action))
    return visit.referee().act(action).json()


def add(visit: Visit) -> object:
    form = visit.read(Rosters)
    form.side = visit.seat.side or form.side
    return visit.referee().act(actions.Add(form.reading().rows)).json()


def status(visit: Visit) -> object:
    return visit.referee().status()


def log(visit: Visit) -> object:
    return {"log": [told.json() for told in visit.referee().log()]}


def odds(visit: Visit) -> object:
    return visit.referee().odds(visit.query.get("side", ""), visit.query.getlist("when")).json()


def advise(visit: Visit) -> object:
    return visit.referee().advise(visit.query.get("side", ""), pay="pay" in visit.query)


def simulate(visit: Visit) -> object:
    query = visit.query
    with at("battles"):
        battles = text.whole(query.get("battles", "20000"), 1, _MOST_BATTLES)
    return visit.referee().simulate(query.get("side", ""), query.get("policy", "best"), battles)


def export(visit: Visit) -> Response:
    referee = visit.referee()
    format = text.one_of("format", visit.query.get("format", "markdown"), archive.FORMATS)
    filename = quote(f"{referee.name}.{archive.FORMATS[format]}", safe="")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{filename}"}
    return Response(referee.export(format), headers=headers, media_type="application/octet-stream")


def links(visit: Visit, origin: str, afresh: bool = False) -> list[dict[str, Any]]:
    visit.seat.need_host("see or replace the links")
    referee = visit.referee()
    seats = [*map(Seat.of, referee.load().battle.sides()), VIEW]
    keys = visit.store.keys(referee.name, [seat.label for seat in seats], afresh)
    return [
        {"seat": s.label, "title": s.title, "key": key, "url": f"{origin}/?key={key}"}
        for s, key in zip(seats, keys.values(), strict=True)
    ]


def seats(visit: Visit) -> object:
    return {"seats": links(visit, visit.origins[0])}


class _Replace(Struct):
    host: bool = False


def replace_seats(visit: Visit) -> object:
    visit.seat.need_host("replace the links")
    if not visit.read(_Replace).host:
        return {"seats": links(visit, visit.origins[0], afresh=True)}
    visit.key = visit.store.keys(None, [HOST.label], afresh=True)[HOST.label]
    return {"key": visit.key, "go": visit.link(), "notes": ["The host's link is new."]}


def battles(visit: Visit) -> object:
    visit.seat.need_host("list the battles")
    return {"battles": [saved._asdict() for saved in visit.store.battles()]}


def new_battle(visit: Visit) -> object:
    visit.seat.need_host("begin a battle")
    form = visit.read(SetUp)
    name, log, notes = form.prepare(visit.store)
    visit.store.create(name, log.entries)
    notes = [*notes, "Players need new links, from Seats."] if form.last else []
    return {"name": name, "go": visit.link(battle=name), "notes": notes}


class _Import(Struct):
    files: tuple[Upload]
    name: str = ""


def restore(visit: Visit) -> object:
    visit.seat.need_host("import a battle")
    form = visit.read(_Import)
    name, log = archive.restore(form.files[0].data, form.name.strip())
    visit.store.create(name, log.entries)
    return {"name": name, "go": visit.link(battle=name)}


class _Delete(Struct):
    name: str


def delete(visit: Visit) -> object:
    visit.seat.need_host("delete a battle")
    name = visit.store.find(visit.read(_Delete).name)
    visit.store.delete(name)
    return {"deleted": name, "go": visit.link(battle=None)}
