"""A request from a seat, and the response to it. Nothing here knows how either travels."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar
from urllib.parse import parse_qs, urlencode

import msgspec

from morale.base.refusal import Forbidden, Invalid, Refusal
from morale.base.shapes import plainly
from morale.base.text import folded, whole
from morale.battle.seats import HOST, Seat
from morale.battle.view import View
from morale.referee.keys import Deleted, seat_for
from morale.referee.referee import Referee, open_battle
from morale.referee.store import Store
from morale.web.render import render

T = TypeVar("T")


class NoKey(Forbidden):
    """The request has no key, or one that has been replaced."""


class Busy(Refusal):
    """Too many forecasts are waiting."""


class Site(NamedTuple):
    store: Store
    origins: list[str]  # where phones can reach this server, or else where this visitor did
    shared: bool = False
    pocket: bool = False  # the app, on one device: the host's, with no key


class Response(NamedTuple):
    body: bytes
    media_type: str
    status: int = 200
    headers: dict[str, str] = {}

    @classmethod
    def html(cls, page: str, status: int = 200) -> "Response":
        return cls(page.encode(errors="replace"), "text/html", status)

    @classmethod
    def json(cls, data: object, status: int = 200) -> "Response":
        return cls(json.dumps(msgspec.to_builtins(data)).encode(), "application/json", status)


@dataclass
class Request:
    site: Site
    key: str
    seat: Seat
    battle: str | None  # None for the host, when the request names no battle
    query: dict[str, list[str]]
    body: bytes = b""

    def get(self, name: str, default: str = "") -> str:
        return self.query.get(name, [default])[-1]

    @cached_property
    def referee(self) -> Referee:
        return open_battle(self.battle, self.site.store, self.seat)

    @cached_property
    def view(self) -> View:
        return self.referee.view()

    def runs(self, side: str) -> bool:
        return self.seat == HOST or side in self._sides_run

    @cached_property
    def _sides_run(self) -> set[str]:
        return {name for id, name in self.view.battle.side_names.items() if self.view.runs(id)}

    @property
    def side(self) -> str | None:
        return self.view.title if self.seat.side else None

    def read(self, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(self.body, type=shape)
        except msgspec.ValidationError as error:
            raise plainly(error) from None
        except (ValueError, msgspec.DecodeError, RecursionError):
            raise Invalid("The request cannot be read, because it is not whole JSON.") from None

    def link(self, path: str = "/", **query: object) -> str:
        values = {"key": self.key, "battle": self.battle if self.seat == HOST else None, **query}
        if self.site.pocket:  # which has one address, wherever it is put
            values, path = values | {"key": None, "page": path if path != "/" else None}, ""
        return f"{path}?{urlencode({k: v for k, v in values.items() if v is not None})}"

    def page(self, template: str, **values: object) -> Response:
        return Response.html(render(template, request=self, host=self.seat == HOST, **values))


def admit(site: Site, method: str, query: str, key: str) -> Request:
    asked = parse_qs(query, keep_blank_values=True)
    # A link can carry a key, but only a header, which no other site can set, may change things.
    if method == "GET":
        key = key or asked.get("key", [""])[-1]
    if not (found := (HOST, None) if site.pocket else seat_for(site.store, key)):
        raise NoKey("This link has no key, or it has been replaced. Ask the host for a new link.")
    (seat, battle), named = found, asked.get("battle", [""])[-1]
    if battle and folded(named or battle) != folded(battle):
        raise Forbidden("This key is for another battle.")
    # A page knows its battle by number, so that it follows a new name and never takes over an old.
    number = None if battle else asked.get("number", [""])[-1]
    if number and not (battle := site.store.name_of(whole(number, 1, 10**15))):
        raise Deleted("This battle has been deleted.")
    return Request(site, key, seat, battle or named or None, asked)
