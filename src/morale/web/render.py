"""Templates to HTML. Everything is escaped, so users' text stays text."""

import json
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlencode

import msgspec
from jinja2 import Environment, ModuleLoader, PackageLoader, StrictUndefined
from markupsafe import Markup

from morale.base.text import counted, listed, percent, spoken
from morale.battle.naming import name_ranges, numbered
from morale.report import chances, rulings
from morale.report.grouping import what_all_share
from morale.report.shown import FigureStatus
from morale.rules.facts import NUMBERS

_COMPILED = Path(__file__).with_name("compiled")  # only in the pocket app, to start sooner
_TEMPLATES = Environment(
    loader=ModuleLoader(_COMPILED) if _COMPILED.is_dir() else PackageLoader("morale.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def _tile(
    figure: FigureStatus, band: str | None, shared: list[str], own: bool, waiting: bool
) -> Markup:
    """Most tiles are as they were before the last action, and are not drawn again."""
    return _drawn(msgspec.json.encode(figure), band, tuple(shared), own, waiting)


@lru_cache(maxsize=4_096)
def _drawn(
    figure: bytes, band: str | None, shared: tuple[str, ...], own: bool, waiting: bool
) -> Markup:
    shown = msgspec.json.decode(figure, type=FigureStatus)
    return Markup(
        render("tile.html", figure=shown, band=band, shared=shared, own=own, waiting=waiting)
    )


_TEMPLATES.filters |= {
    "counted": counted,
    "json": lambda data: msgspec.json.encode(data).decode(),
    "listed": listed,
    "name_ranges": name_ranges,
    "numbered": numbered,
    "percent": percent,
    "margin_in_words": chances.margin_in_words,
    "spoken": spoken,
}
_TEMPLATES.globals |= {
    "act": lambda do, **fields: json.dumps({"do": do, **fields}, separators=(",", ":")),
    "part": lambda name, **query: f"/part/{name}?{urlencode(query)}",
    "tile": _tile,
    "COUNTS": NUMBERS,
    "what_all_share": what_all_share,
    "bars": chances.bars,
    "plural": chances.plural,
    "meanings": rulings.meanings,
    "result_counts": rulings.result_counts,
}


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def compile_templates() -> None:
    _TEMPLATES.compile_templates(_COMPILED, zip=None, ignore_errors=False)
